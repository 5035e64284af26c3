"""The players: their scores and holdings, and the viewer's own secrets."""

from emerald_client.render.cards import card_lines
from emerald_client.render.scene import Scene
from emerald_client.render.text import cut, flow, paint, paragraphs, safe, table
from emerald_engine.model.view import SeatView
from emerald_engine.words.language import (
    _,
    commas,
    ngettext,
    one_of,
    sentences,
)
from emerald_engine.words.names import side_name
from emerald_engine.words.scores import sources_in_brief
from emerald_protocol.games import Orders


def scores_in_brief(scene: Scene, columns: int) -> list[str]:
    items = []
    for seat in scene.view.seats:
        name = _("you") if seat.seat == scene.seat else cut(scene.player(seat.seat), 11)
        score = paint(f"{seat.score}/{scene.view.threshold}", "bold")
        items.append(" ".join([scene.titled(seat.seat, name), score, *_standing(seat)]))
    return flow(items, columns, " · ")


def _standing(seat: SeatView) -> list[str]:
    exposure = side_name(seat.identity) if seat.identity else _("known") * seat.known
    mad = _("{count} Mad").format(count=seat.mad_count) * bool(seat.mad_count)
    out = _("lost on time") if seat.out_of_time else _("resigned") * seat.resigned
    return list(filter(None, (exposure, mad, out)))


def players_table(scene: Scene, columns: int) -> list[str]:
    rows = [
        [_("Player"), _("Score"), _("Stock"), _("Limbo"), _("Pool"), _("Hand"), _("Deck"), _("Tokens"), ""]
    ]
    for seat in scene.view.seats:
        name = cut(scene.player(seat.seat), 16) + f" ({_('you')})" * (seat.seat == scene.seat)
        counts = (seat.stock, seat.limbo, seat.pool, seat.hand_size, seat.deck_size, seat.double_agent_count)
        notes = commas([*_standing(seat), *map(scene.name, seat.effects)])
        score = f"{seat.score}/{scene.view.threshold}"
        rows.append([scene.titled(seat.seat, name), score, *map(str, counts), notes])
    return table(rows, columns, gap=1 if columns < 100 else 2)


def holdings(scene: Scene, columns: int) -> list[str]:
    """What each player has gained since the deal, which everyone may know."""
    texts = (
        sentences([scene.titled(seat.seat, scene.player(seat.seat)) + ".", *map(safe, held)])
        for seat in scene.view.seats
        if (held := scene.notes.holdings(seat))
    )
    return paragraphs(texts, columns)


def side_in_brief(scene: Scene, columns: int) -> list[str]:
    """The viewer's side and as much as fits of what scores for it."""
    if not (you := scene.view.you):
        return []
    text = ngettext(
        "You: {side}, {count} point ({sources})", "You: {side}, {count} points ({sources})", you.side_score
    )
    side, scoring = paint(side_name(you.identity), "bold"), sources_in_brief(you.identity)
    return [cut(text.format(side=side, count=you.side_score, sources=scoring), columns)]


def cubes_in_brief(scene: Scene) -> list[str]:
    text = _("Stock {stock}, Limbo {limbo}, pool {pool}")
    return [text.format(stock=me.stock, limbo=me.limbo, pool=me.pool)] if (me := scene.me) else []


def hand_page(scene: Scene, columns: int) -> list[str]:
    """All that only the viewer knows."""
    if not (you := scene.view.you) or not (me := scene.me):
        return [_("You have no cards: the game has not started, or you have no seat in it.")]
    tokens = commas(_token(scene, agent) for agent in you.double_agents) or _("none")
    texts = [
        sentences(scene.notes.side().lines),
        scene.notes.player(you.seat).lines[0],
        _("Double-agent tokens: {agents}").format(agents=tokens),
        *scene.notes.piles().lines,
    ]
    return [*card_lines(scene, (*you.hand, *me.effects), columns), "", *paragraphs(map(safe, texts), columns)]


def _token(scene: Scene, id: str) -> str:
    if not (agent := scene.agent(id)):
        return scene.name(id)
    text = _("{agent} ({player}'s, in {city})")
    return text.format(agent=scene.name(id), player=scene.player(agent.seat), city=scene.name(agent.city))


def orders_in_words(scene: Scene, orders: Orders, columns: int) -> list[str]:
    if not orders.interrupt_with:
        return [_("Your orders: never interrupt.")]
    text = _("Your orders: interrupt any attempt with the token of {agents}, if you can.")
    if orders.against == "me":
        text = _(
            "Your orders: interrupt an attempt on one of your agents with the token of {agents}, if you can."
        )
    texts = [text.format(agents=one_of(map(scene.name, orders.interrupt_with)))]
    held = scene.view.you.double_agents if scene.view.you else ()
    if missing := [scene.name(agent) for agent in orders.interrupt_with if agent not in held]:
        texts.append(_("You hold no token for {agents}.").format(agents=one_of(missing)))
    return paragraphs(texts, columns)

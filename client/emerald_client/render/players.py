"""The players: their scores and holdings, and the viewer's own secrets."""

from emerald_client.render.cards import card_lines
from emerald_client.render.scene import Scene
from emerald_client.render.text import cut, flow, listed, paint, paragraphs, table
from emerald_engine.model.view import SeatView
from emerald_engine.model.vocabulary import count
from emerald_protocol.games import Orders

_SCORES_IN_BRIEF = {
    "restorationist": "cities, Revolution, assassinations, agents",
    "loyalist": "cities, War, royalty hidden, kills, the undead",
}
SCORES = {
    "restorationist": "cities, Necronomicons, the Revolution track, royalty that you assassinate, "
    "the points on your agents, and The Black Hand",
    "loyalist": "cities, Necronomicons, the War track, royalty that you hide, vampires, zombies, sacrifices "
    "and, at the end, each Restorationist's agent that you killed",
}


def scores_in_brief(scene: Scene, columns: int) -> list[str]:
    items = []
    for seat in scene.view.seats:
        name = "you" if seat.seat == scene.seat else cut(scene.player(seat.seat), 11)
        score = paint(f"{seat.score}/{scene.view.threshold}", "bold")
        items.append(" ".join([scene.titled(seat.seat, name), score, *_standing(seat)]))
    return flow(items, columns, " · ")


def _standing(seat: SeatView) -> list[str]:
    exposure = seat.identity.title() if seat.identity else "known" * seat.known
    return [
        word
        for word in (exposure, seat.mad_count and f"{seat.mad_count} Mad", "resigned" * seat.resigned)
        if word
    ]


def players_table(scene: Scene, columns: int) -> list[str]:
    rows = [["Player", "Score", "Stock", "Limbo", "Pool", "Hand", "Deck", "Tokens", ""]]
    for seat in scene.view.seats:
        name = cut(scene.player(seat.seat), 16) + " (you)" * (seat.seat == scene.seat)
        counts = (seat.stock, seat.limbo, seat.pool, seat.hand_size, seat.deck_size, seat.double_agent_count)
        notes = ", ".join([*_standing(seat), *map(scene.name, seat.effects)])
        score = f"{seat.score}/{scene.view.threshold}"
        rows.append([scene.titled(seat.seat, name), score, *map(str, counts), notes])
    return table(rows, columns, gap=1 if columns < 100 else 2)


def holdings(scene: Scene, columns: int) -> list[str]:
    """What each player has gained since the deal, which everyone may know."""
    texts = []
    for seat in scene.view.seats:
        parts = {
            "Effects": seat.effects,
            "Cards": [card for card in seat.cards if scene.cards[card].kind != "starting"],
            "Top discard": [seat.discard_top] if seat.discard_top else [],
            "Killed": [kill.agent for kill in seat.kills],
            "Sacrificed": seat.sacrificed,
        }
        if held := [f"{title}: {scene.listing(ids)}." for title, ids in parts.items() if ids]:
            texts.append(" ".join([scene.titled(seat.seat, scene.player(seat.seat)) + ".", *held]))
    return paragraphs(texts, columns)


def side_in_brief(scene: Scene, columns: int) -> list[str]:
    """The viewer's side and what scores for it."""
    if not (you := scene.view.you):
        return []
    side = f"You: {paint(you.identity.title(), 'bold')}, {count(you.side_score, 'point')}"
    return [cut(f"{side} ({_SCORES_IN_BRIEF[you.identity]})", columns)]


def cubes_in_brief(scene: Scene) -> list[str]:
    return [f"Stock {me.stock}, Limbo {me.limbo}, pool {me.pool}"] if (me := scene.me) else []


def hand_page(scene: Scene, columns: int) -> list[str]:
    """All that only the viewer knows."""
    if not (you := scene.view.you) or not (me := scene.me):
        return ["You have no cards: the game has not started, or you have no seat in it."]
    secretly = "" if me.identity else "secretly "
    texts = [
        f"You are {secretly}a {paint(you.identity.title(), 'bold')}, with "
        f"{count(you.side_score, 'point')}. You score for {SCORES[you.identity]}.",
        f"Cubes: {me.stock} in stock, {me.limbo} in Limbo, {me.pool} in the pool.",
        f"Double-agent tokens: {', '.join(_token(scene, agent) for agent in you.double_agents) or 'none'}.",
        f"Deck, in no order: {scene.listing(you.deck) or 'empty'}.",
        f"Discard pile: {scene.listing(you.discard) or 'empty'}.",
    ]
    return [*card_lines(scene, (*you.hand, *me.effects), columns), "", *paragraphs(texts, columns)]


def _token(scene: Scene, id: str) -> str:
    agent = scene.agent(id)
    return scene.name(id) + (f" ({scene.player(agent.seat)}'s, in {scene.name(agent.city)})" if agent else "")


def orders_in_words(scene: Scene, orders: Orders, columns: int) -> list[str]:
    if not orders.interrupt_with:
        return ["Your orders: never interrupt."]
    attempts = "an attempt on one of your agents" if orders.against == "me" else "any attempt"
    tokens = listed([scene.name(agent) for agent in orders.interrupt_with], "or")
    texts = [f"Your orders: interrupt {attempts} with the token of {tokens}, if you can."]
    held = scene.view.you.double_agents if scene.view.you else ()
    if missing := [scene.name(agent) for agent in orders.interrupt_with if agent not in held]:
        texts.append(f"You hold no token for {listed(missing, 'or')}.")
    return paragraphs(texts, columns)

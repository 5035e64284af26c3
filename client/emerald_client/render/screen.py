"""The whole position on one screen. It fits 80x24, and spreads out where there is room."""

from collections.abc import Sequence

from msgspec.structs import asdict

from emerald_client.render import board, cards, players
from emerald_client.render.board import Tags
from emerald_client.render.moves import you_can
from emerald_client.render.news import fitted_news, headlines, hides_headlines, in_red, news
from emerald_client.render.result import final_count
from emerald_client.render.scene import Draft, Scene
from emerald_client.render.sentences import gist, log_lines
from emerald_client.render.text import flow, paint, paragraphs, safe, width, wrap
from emerald_client.render.times import time_until
from emerald_client.render.verbs import command_for, commands_for
from emerald_engine.model.events import GameEnded
from emerald_engine.words.language import (
    ENGLISH,
    _,
    current_language,
    ngettext,
    sentences,
)
from emerald_engine.words.names import side_name, track_name
from emerald_engine.words.recap import losses, worth_telling

_ROWS_FOR_NEWS = 4


def screen(scene: Scene, columns: int, rows: int, foot: Sequence[str], tags: Tags, more: str) -> list[str]:
    """The position, as much news as there is room for, and `foot`. `more` is what to type for the rest."""
    lines = _position(scene, columns, rows - len(foot), tags)
    return [*lines, *news(scene, columns, rows - len(foot) - len(lines), more), *foot]


def recap(scene: Scene, columns: int, rows: int, foot: Sequence[str]) -> list[str] | None:
    """If the news does not fit above `foot`: a screen that gives it all the room below the board."""
    room = rows - len(foot)
    if fitted_news(scene, columns, room - len(_position(scene, columns, room, {}))) is not None:
        return None
    lines = [line for section in _board(scene, columns, {}).values() for line in section]
    return [*lines, *news(scene, columns, rows - len(lines), _("'log'"))]


def _board(scene: Scene, columns: int, tags: Tags) -> dict[str, list[str]]:
    return {
        "tracks": _heading(scene, columns, tags),
        "players": players.scores_in_brief(scene, columns),
        "cities": board.cities_table(scene, columns, tags),
    }


def _position(scene: Scene, columns: int, rows: int, tags: Tags) -> list[str]:
    """Brief sections give way to fuller ones while rows last, and are dropped if there are too few."""
    if scene.view.status == "open":
        return lobby(scene, columns)
    sections = _board(scene, columns, tags) | {
        "side": players.side_in_brief(scene, columns),
        "hand": cards.hand_in_brief(scene, columns) if scene.me else [],
    }

    urgent = len(headlines(scene, columns))

    def spare() -> int:
        return rows - sum(map(len, sections.values()))

    def offer(name: str, lines: list[str]) -> None:
        if len(lines) - len(sections[name]) <= spare() - _ROWS_FOR_NEWS - urgent:
            sections[name] = lines

    offer("hand", _hand_in_full(scene, columns))
    offer("players", players.players_table(scene, columns))
    for name in ("cities", "hand", "players"):
        offer(name, [*sections[name], ""])
    if spare() < urgent and (you := scene.view.you):
        side = _("You: {side}").format(side=paint(side_name(you.identity), "bold"))
        sections |= {"side": [], "tracks": _heading(scene, columns, tags, side)}
    for name in ("players", "hand"):
        if spare() < (0 if name == "hand" else urgent):
            sections[name] = []
    return [line for lines in sections.values() for line in lines]


def status(scene: Scene, columns: int, rows: int = 30) -> list[str]:
    """The position and what it waits for; or, once it is over, the final count."""
    if scene.view.result:
        end = max((at for at, event in enumerate(scene.events) if isinstance(event, GameEnded)), default=-1)
        since = scene.events[end + 1 :] if end >= 0 else []  # talk, and a wish for a rematch
        return [*final_count(scene, columns), *log_lines(scene, since, columns)]
    foot = _next_step(scene, columns)
    lines = screen(scene, columns, rows, foot, {}, "'emerald log'")
    if hides_headlines(scene, columns, lines):
        # Better to let the top scroll away.
        return [*_position(scene, columns, rows - len(foot), {}), *headlines(scene, columns), *foot]
    return lines


def _heading(scene: Scene, columns: int, tags: Tags, *more: str) -> list[str]:
    view, top = scene.view, len(scene.numbers.track_points) - 1
    last = f"/{view.max_rounds}" if view.max_rounds - view.round < 10 else ""
    tracks = [
        paint(_("Round {number}").format(number=f"{view.round}{last}"), "bold"),
        f"{track_name('war')} {view.tracks.war}/{top}",
        f"{track_name('revolution')} {view.tracks.revolution}/{top}",
    ]
    return flow([*tracks, *board.effects_on_offer(scene, tags), *more], columns, " · ")


def _hand_in_full(scene: Scene, columns: int) -> list[str]:
    if not (you := scene.view.you):
        return []
    tokens = _("Double-agent tokens: {agents}").format(agents=scene.listing(you.double_agents) or _("none"))
    lead = _("Hand: {cards}").format(cards="")
    held = cards.card_lines(scene, you.hand, columns - width(lead)) or [_("empty")]
    return [
        *((" " * width(lead) if at else lead) + line for at, line in enumerate(held)),
        *paragraphs([" · ".join([*players.cubes_in_brief(scene), tokens])], columns),
    ]


def awaited(scene: Scene) -> str:
    """The viewer's prompt, or for whom the game waits; and the clock."""
    view = scene.view
    if view.status == "open":
        free = sum(seat.name is None for seat in view.seats)
        return ngettext("Waiting for {count} more player.", "Waiting for {count} more players.", free).format(
            count=free
        )
    if view.prompt:
        return paint(safe(view.prompt.text), "bold") + clock(scene)
    out = (
        _("You lost on time, so a bot plays your seat.")
        if scene.me and scene.me.out_of_time
        else _("You resigned or were removed, so a bot plays your seat.")
        if scene.me and scene.me.resigned
        else ""
    )
    waiting = _("Waiting for {players}.")
    if view.attempt and not view.follow_up:
        waiting = _("Waiting for {players} to interrupt or not.")
    return sentences([out, waiting.format(players=scene.players(view.waiting_for))]) + clock(scene)


def clock(scene: Scene) -> str:
    deadline = scene.view.deadline
    return " " + _("(clock: {time})").format(time=time_until(deadline)) if deadline else ""


def lobby(scene: Scene, columns: int) -> list[str]:
    seats = [scene.titled(seat.seat, scene.player(seat.seat)) for seat in scene.view.seats]
    title = _("Game {id} has not started. 'emerald seat' prints the link to join by.")
    return [*wrap(title.format(id=safe(scene.view.id)), columns), *seats]


def board_page(scene: Scene, columns: int) -> list[str]:
    """All that lies on the table, however many rows it takes."""
    routes = ["", paint(_("Routes, in gold"), "bold"), *board.routes(scene, columns)]
    if scene.view.status == "open":
        return [*lobby(scene, columns), *routes]
    left = _(
        "Left: {sanity} sanity tokens ({mad} Mad and {sane} Sane are out), "
        "{blocking_discs} blocking discs, {zombies} zombies."
    )
    notes = [
        sentences(scene.notes.track(track).lines[0] for track in ("war", "revolution")),
        left.format(**asdict(scene.view.supplies), mad=scene.view.seen.mad, sane=scene.view.seen.sane),
    ]
    return [
        *_heading(scene, columns, {}),
        *board.cities_table(scene, columns, {}),
        *routes,
        "",
        *board.cards_on_offer(scene, columns),
        "",
        *players.players_table(scene, columns),
        *players.holdings(scene, columns),
        *paragraphs(notes, columns),
    ]


def after_move(before: Scene, scene: Scene, columns: int) -> list[str]:
    """What the player may have missed before a move, what it led to, and what comes next."""
    told = [*headlines(before, columns), *paragraphs(gist(scene, worth_telling(scene.events)), columns)]
    told += in_red(losses(scene.events, scene.seat, scene.edition, scene.player_names), columns)
    if scene.view.result:
        return [*told, "", *final_count(scene, columns)]
    hand = cards.hand_in_brief(scene, columns) if scene.view.prompt else []
    return [*told, *hand, *_next_step(scene, columns)]


def _next_step(scene: Scene, columns: int) -> list[str]:
    lines = wrap(awaited(scene), columns)
    if prompt := scene.view.prompt:
        if prompt.kind in ("turn", "start-city"):
            options = commands_for(move.action for move in prompt.moves)
        else:
            options = [_answer(scene, move) for move in scene.listed()]
        lines += wrap(you_can(options), columns, "  ")
    return lines


def _answer(scene: Scene, move: Draft) -> str:
    id = move.get("agent") or move.get("option") or ""
    typed = id if current_language() == ENGLISH else scene.name(id)
    return safe(f"{command_for(move['action'])} {typed}".strip())

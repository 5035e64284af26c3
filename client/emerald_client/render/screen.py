"""The whole position on one screen. It fits 80x24, and spreads out where there is room."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from emerald_client.render import board, cards, players
from emerald_client.render.board import Tags
from emerald_client.render.news import gist, news, worth_telling
from emerald_client.render.result import final_count
from emerald_client.render.scene import Draft, Scene
from emerald_client.render.text import flow, paint, paragraphs, safe, wrap
from emerald_client.render.verbs import COMMAND_FOR, commands_for
from emerald_engine.vocabulary import count

_ROWS_FOR_NEWS = 4


def screen(scene: Scene, columns: int, rows: int, foot: Sequence[str], tags: Tags, more: str) -> list[str]:
    """The position above `foot`. If rows are short the news goes first, then the viewer's side and hand."""
    if scene.view.status == "open":
        return [*lobby(scene, columns), *foot]
    tracks = flow([*_tracks(scene), *board.effects_on_offer(scene, tags)], columns, " · ")
    sections = {
        "tracks": tracks,
        "players": players.scores_in_brief(scene, columns),
        "cities": board.cities_table(scene, columns, tags),
        "side": players.side_in_brief(scene, columns),
        "hand": cards.hand_in_brief(scene, columns) if scene.me else [],
    }

    def spare() -> int:
        return rows - len(foot) - sum(map(len, sections.values()))

    roomier: list[tuple[str, Callable[[], list[str]]]] = [
        ("hand", lambda: _hand_in_full(scene, columns)),
        ("players", lambda: players.players_table(scene, columns)),
        *((name, lambda name=name: [*sections[name], ""]) for name in ("cities", "hand", "players")),
    ]
    for name, lay_out in roomier:
        if (
            spare() > _ROWS_FOR_NEWS
            and len(lines := lay_out()) - len(sections[name]) <= spare() - _ROWS_FOR_NEWS
        ):
            sections[name] = lines
    for name in ("side", "players", "hand"):
        if spare() < 0:
            sections[name] = []
    return [
        *(line for lines in sections.values() for line in lines),
        *news(scene, columns, spare(), more),
        *foot,
    ]


def status(scene: Scene, columns: int, rows: int = 30) -> list[str]:
    """The position and what it waits for; or, once it is over, the final count."""
    if scene.view.result:
        return final_count(scene, columns)
    return screen(scene, columns, rows, _next_step(scene, columns), {}, "more: emerald log")


def _tracks(scene: Scene) -> list[str]:
    view, top = scene.view, len(scene.numbers.track_points) - 1
    last = f"/{view.max_rounds}" if view.max_rounds - view.round < 10 else ""
    return [
        paint(f"Round {view.round}{last}", "bold"),
        f"War {view.tracks.war}/{top}",
        f"Revolution {view.tracks.revolution}/{top}",
    ]


def _hand_in_full(scene: Scene, columns: int) -> list[str]:
    if not (you := scene.view.you):
        return []
    tokens = f"Double-agent tokens: {scene.listing(you.double_agents) or 'none'}"
    return [
        *cards.card_lines(scene, you.hand, columns),
        *flow([*players.cubes_in_brief(scene), tokens], columns, " · "),
    ]


def awaited(scene: Scene) -> str:
    """The viewer's prompt, or for whom the game waits; and the clock."""
    view = scene.view
    if view.status == "open":
        free = sum(seat.name is None for seat in view.seats)
        return f"Waiting for {count(free, 'more player')}."
    if view.prompt:
        return paint(safe(view.prompt.text), "bold") + clock(scene)
    why = " to interrupt or not" if view.attempt and not view.follow_up else ""
    return f"Waiting for {scene.players(view.waiting_for)}{why}.{clock(scene)}"


def clock(scene: Scene) -> str:
    if not scene.view.deadline:
        return ""
    left = max(0, int((datetime.fromisoformat(scene.view.deadline) - datetime.now(UTC)).total_seconds()))
    hours, seconds = divmod(left, 3600)
    return f" ({hours} h {seconds // 60} min left)" if hours else f" ({left // 60}:{left % 60:02} left)"


def lobby(scene: Scene, columns: int) -> list[str]:
    seats = [scene.letter(seat.seat, f" {scene.player(seat.seat)}") for seat in scene.view.seats]
    return [*paragraphs([f"Game {safe(scene.view.id)} has not started."], columns), *seats]


def board_page(scene: Scene, columns: int) -> list[str]:
    """All that lies on the table, however many rows it takes."""
    if scene.view.status == "open":
        return [*lobby(scene, columns), "", paint("Routes, in gold", "bold"), *board.routes(scene, columns)]
    supplies, seen, points = scene.view.supplies, scene.view.seen, scene.numbers.track_points
    notes = [
        f"War is worth {points[scene.view.tracks.war]} to each Loyalist, "
        f"and Revolution {points[scene.view.tracks.revolution]} to each Restorationist.",
        f"Left: {supplies.sanity} sanity tokens ({seen.mad} Mad and {seen.sane} Sane are out), "
        f"{supplies.blocking_discs} blocking discs, {supplies.zombies} zombies.",
    ]
    return [
        *flow([*_tracks(scene), *board.effects_on_offer(scene, {})], columns, " · "),
        *board.cities_table(scene, columns, {}),
        "",
        paint("Routes, in gold", "bold"),
        *board.routes(scene, columns),
        "",
        *board.cards_on_offer(scene, columns),
        "",
        *players.players_table(scene, columns),
        *players.holdings(scene, columns),
        *paragraphs(notes, columns),
    ]


def after_move(scene: Scene, columns: int) -> list[str]:
    """What a move led to, and what comes next."""
    told = paragraphs(gist(scene, worth_telling(scene.events), payments=True), columns)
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
            options = [_answer(move) for move in scene.listed()]
        lines += wrap(f"You can: {', '.join(options)}.", columns, "  ")
    return lines


def _answer(move: Draft) -> str:
    return safe(f"{COMMAND_FOR[move['action']]} {move.get('agent') or move.get('option') or ''}".strip())

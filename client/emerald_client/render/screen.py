"""The whole position on one screen. It fits 80x24, and spreads out where there is room."""

from collections.abc import Sequence

from emerald_client.render import board, cards, players
from emerald_client.render.board import Tags
from emerald_client.render.news import fitted_news, headlines, hides_headlines, losses, news, worth_telling
from emerald_client.render.result import final_count
from emerald_client.render.scene import Draft, Scene
from emerald_client.render.sentences import gist, log_lines
from emerald_client.render.text import flow, paint, paragraphs, safe, wrap
from emerald_client.render.times import time_until
from emerald_client.render.verbs import command_for, commands_for
from emerald_engine.model.events import GameEnded, Message
from emerald_engine.model.vocabulary import count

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
    return [*lines, *news(scene, columns, rows - len(lines), "'log'")]


def _board(scene: Scene, columns: int, tags: Tags) -> dict[str, list[str]]:
    return {
        "tracks": flow([*_tracks(scene), *board.effects_on_offer(scene, tags)], columns, " · "),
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
    for name in ("side", "players", "hand"):
        if spare() < (0 if name == "hand" else urgent):
            sections[name] = []
    return [line for lines in sections.values() for line in lines]


def status(scene: Scene, columns: int, rows: int = 30) -> list[str]:
    """The position and what it waits for; or, once it is over, the final count."""
    if scene.view.result:
        end = max((at for at, event in enumerate(scene.events) if isinstance(event, GameEnded)), default=-1)
        # Talk after the game, and a wish for a rematch.
        since = [event for event in scene.events[end + 1 :] if isinstance(event, Message)]
        return [*final_count(scene, columns), *log_lines(scene, since, columns)]
    foot = _next_step(scene, columns)
    lines = screen(scene, columns, rows, foot, {}, "'emerald log'")
    if hides_headlines(scene, columns, lines):
        # Better to let the top scroll away.
        return [*_position(scene, columns, rows - len(foot), {}), *headlines(scene, columns), *foot]
    return lines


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
    lead = "Hand: "
    held = cards.card_lines(scene, you.hand, columns - len(lead)) or ["empty"]
    return [
        *((" " * len(lead) if at else lead) + line for at, line in enumerate(held)),
        *paragraphs([" · ".join([*players.cubes_in_brief(scene), tokens])], columns),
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
    out = "You resigned or were removed, so a bot plays your seat. " if scene.me and scene.me.resigned else ""
    return f"{out}Waiting for {scene.players(view.waiting_for)}{why}.{clock(scene)}"


def clock(scene: Scene) -> str:
    return f" (clock: {time_until(scene.view.deadline)})" if scene.view.deadline else ""


def lobby(scene: Scene, columns: int) -> list[str]:
    seats = [scene.titled(seat.seat, scene.player(seat.seat)) for seat in scene.view.seats]
    title = f"Game {safe(scene.view.id)} has not started. 'emerald seat' prints the link to join by."
    return [*wrap(title, columns), *seats]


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


def after_move(before: Scene, scene: Scene, columns: int) -> list[str]:
    """What the player may have missed before a move, what it led to, and what comes next."""
    told = [*headlines(before, columns), *paragraphs(gist(scene, worth_telling(scene.events)), columns)]
    told += losses(scene, scene.events, columns)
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
    return safe(f"{command_for(move['action'])} {move.get('agent') or move.get('option') or ''}".strip())

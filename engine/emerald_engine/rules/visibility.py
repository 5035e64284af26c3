"""The one exit for information: views and events, built from what a seat may see (rule 11).

Nothing here copies the state and then deletes secrets, so a new field is secret until it is named here.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from emerald_engine.model.components import Edition
from emerald_engine.model.events import Event, SeatEvent
from emerald_engine.model.state import Player
from emerald_engine.model.view import (
    AgentView,
    CityView,
    FaceUpCard,
    Prompt,
    SeatView,
    Seen,
    Supplies,
    Tracks,
    Turn,
    View,
    You,
)
from emerald_engine.model.vocabulary import effect_target
from emerald_engine.rules import referee
from emerald_engine.rules.action import Labels
from emerald_engine.rules.places import influences, leads, zombies_left
from emerald_engine.rules.position import Position


def seen_by(event: Event, viewer: int | None) -> Event:
    """A logged event as this viewer may read it."""
    if event.secrets and not (isinstance(event, SeatEvent) and event.seat == viewer):
        return replace(event, **dict.fromkeys(event.secrets))
    return event


class Board(NamedTuple):
    """The costly parts of a view that are the same for every viewer."""

    cities: list[CityView]
    effects: list[FaceUpCard]
    agents: list[AgentView]
    supplies: Supplies


def board_of(position: Position) -> Board:
    cubes: dict[str, list[int]] = defaultdict(([0] * len(position.players)).copy)
    leaders: dict[str, int] = {}
    by_seat, agents = influences(position), []
    for seat, player in enumerate(position.players):
        for target, number in player.placed.items():
            cubes[target][seat] = number
        for target in leads(player, by_seat):
            leaders[target] = seat
        for id, city in player.agents.items():
            agents.append(
                AgentView(id, seat, city, position.ruleset.agents[id].main, id in position.vampires)
            )
    return Board(
        _cities(position, cubes, leaders), _effects(position, cubes, leaders), agents, _supplies(position)
    )


def view_of(
    position: Position, viewer: int | None, names: Sequence[str], labels: Labels | None, board: Board
) -> View:
    """Without its events and its words, which `words.views` adds. With no `labels`, no move is listed."""
    ruleset, players = position.ruleset, position.players
    you = None if viewer is None else players[viewer]
    return View(
        version=position.version,
        status="playing" if position.result is None else "finished",
        edition=ruleset.edition.id,
        edition_hash=ruleset.edition_hash,
        rigged=position.seed_hash is None,
        seed_hash=position.seed_hash,
        round=position.round,
        max_rounds=position.max_rounds,
        threshold=position.threshold,
        first_seat=position.first_seat,
        last_seq=position.last_seq,
        turn=_turn(position),
        waiting_for=list(position.waiting_for),
        attempt=position.attempt,
        follow_up=position.follow_up,
        ending=position.ending,
        tracks=Tracks(position.war, position.revolution),
        supplies=board.supplies,
        seen=Seen(position.mad_drawn, position.sane_drawn, position.removed, position.spent_tokens),
        cities=board.cities,
        effects=board.effects,
        agents=board.agents,
        seats=[_seat(player, names[player.seat]) for player in players],
        you=None if you is None else _you(you),
        prompt=_prompt(position, you, labels) if you is not None and viewer in position.waiting_for else None,
        events=[],
        result=position.result,
    )


def open_view(edition: Edition, names: Sequence[str | None], max_rounds: int, seed_hash: str | None) -> View:
    """A game that is waiting for players. Nothing of its deal exists yet."""
    return View(
        version=0,
        status="open",
        edition=edition.id,
        rigged=seed_hash is None,
        seed_hash=seed_hash,
        round=0,
        max_rounds=max_rounds,
        threshold=edition.for_players(len(names)).threshold,
        first_seat=None,
        last_seq=0,
        turn=None,
        waiting_for=[],
        attempt=None,
        follow_up=None,
        ending=None,
        tracks=Tracks(0, 0),
        supplies=Supplies(0, 0, 0, 0, 0),
        seen=Seen(0, 0, (), ()),
        cities=[],
        effects=[],
        agents=[],
        seats=[SeatView(seat, name) for seat, name in enumerate(names)],
        you=None,
        prompt=None,
        events=[],
        result=None,
    )


def _turn(position: Position) -> Turn | None:
    if position.turn_seat is None:
        return None
    return Turn(
        position.turn_seat, position.actions_left, position.may_claim, position.used, position.acting_card
    )


def _supplies(position: Position) -> Supplies:
    return Supplies(
        sanity=len(position.sanity_supply),
        double_agents=len(position.token_supply),
        effects=len(position.effect_supply),
        zombies=zombies_left(position),
        blocking_discs=position.ruleset.numbers.blocking_discs - len(position.blocked),
    )


def _effects(position: Position, cubes: dict[str, list[int]], leaders: dict[str, int]) -> list[FaceUpCard]:
    return [
        FaceUpCard(position.places[target], cubes[target], target in position.blocked, leaders.get(target))
        for target in map(effect_target, position.effects)
    ]


def _cities(position: Position, cubes: dict[str, list[int]], leaders: dict[str, int]) -> list[CityView]:
    blocked, cities = set(position.blocked), []
    for id, city in position.cities.items():
        target, top = position.ruleset.targets_in[id]
        card = FaceUpCard(city.stack[0], cubes[top], top in blocked, leaders.get(top)) if city.stack else None
        cities.append(
            CityView(
                id,
                city.controller,
                cubes[target],
                target in blocked,
                city.sealed_by,
                city.destroyed,
                city.royalty,
                city.royalty_seat,
                city.zombies,
                stack_size=len(city.stack),
                card=card,
                leader=leaders.get(target),
            )
        )
    return cities


def _seat(player: Player, name: str) -> SeatView:
    # Mostly by position: with this many keywords, the call would take several times as long.
    return SeatView(
        player.seat,
        name,
        None,
        player.resigned,
        player.score,
        player.identity if player.revealed else None,
        player.known,
        player.stock,
        player.limbo,
        player.pool,
        player.mad,
        len(player.double_agents),
        len(player.hand),
        len(player.deck),
        len(player.discard),
        discard_top=player.discard[-1] if player.discard else None,
        cards=player.cards,
        in_play=player.in_play,
        effects=player.effects,
        kills=player.kills,
        sacrificed=player.sacrificed,
        out_of_time=player.out_of_time,
    )


def _you(player: Player) -> You:
    return You(
        seat=player.seat,
        identity=player.identity,
        hand=player.hand,
        discard=tuple(sorted(player.discard)),
        deck=tuple(sorted(player.deck)),
        double_agents=player.double_agents,
        drawn=player.drawn,
        offered=player.offered,
        side_score=player.side_score,
    )


def _prompt(position: Position, player: Player, labels: Labels | None) -> Prompt:
    id, every = position.prompt_id, referee.all_moves(position, player, labels) if labels else []
    moves = [replace(move, prompt_id=id) for move in referee.shortened(every)]
    return Prompt(id, position.prompt_kind, "", moves, not labels or len(moves) < len(every))

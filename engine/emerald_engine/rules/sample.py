"""Builds a whole game from one view, dealing at random all that the view does not show."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import TypeVar

from msgspec.structs import replace

from emerald_engine.model.components import Edition
from emerald_engine.model.errors import other_edition
from emerald_engine.model.state import CityState, Player
from emerald_engine.model.view import SeatView, View
from emerald_engine.model.vocabulary import (
    LOYALIST,
    SanityToken,
    Side,
    city_target,
    effect_target,
    stack_target,
)
from emerald_engine.rules import attempts
from emerald_engine.rules.chance import shuffled
from emerald_engine.rules.deal import deal_identities, less, sanity_tokens
from emerald_engine.rules.places import survey
from emerald_engine.rules.position import Position, empty_position
from emerald_engine.rules.referee import ruleset_of
from emerald_engine.rules.ruleset import Ruleset
from emerald_engine.rules.score import recount

T = TypeVar("T")


def ruleset_for(view: View, edition: Edition) -> Ruleset:
    """Raises `InvalidOption` unless this is the edition that the view's game is played with."""
    ruleset = ruleset_of(edition)
    if view.edition != edition.id or view.edition_hash not in (None, ruleset.edition_hash):
        raise other_edition()
    return ruleset


def shown_position(view: View, ruleset: Ruleset) -> Position:
    """Only what the view shows: hidden cards are missing, and every hidden side is Loyalist."""
    position = _public_position(view, ruleset)
    position.players = [_public_player(seat) for seat in view.seats]
    if you := view.you:
        own = position.players[you.seat]
        own.identity, own.side_score, own.hand, own.deck = you.identity, you.side_score, you.hand, you.deck
        own.discard = (*less(you.discard, own.discard), *own.discard)
        own.double_agents, own.drawn, own.offered = you.double_agents, you.drawn, you.offered
    _lay_out_board(position, view)
    survey(position)
    return position


def deal_secrets(shown: Position, view: View, seed: str, guesses: Sequence[Side | None]) -> Position:
    """A whole game on a copy of the view's `shown_position`. `guesses` fixes hidden sides, by seat."""
    position, viewer = shown.fork(), view.you.seat if view.you else None
    position.seed = seed
    fixed = [
        player.identity if player.revealed or player.seat == viewer else guess
        for player, guess in zip(position.players, guesses, strict=True)
    ]
    for player, seat, side in zip(
        position.players, view.seats, deal_identities(position, fixed), strict=True
    ):
        player.identity = side
        if player.seat == viewer:
            player.deck = shuffled(position, player.deck)
        else:
            _deal_piles(position, player, seat)
    _deal_stacks(position, view)
    _deal_tokens(position, view, viewer)
    _fill_supplies(position, view)
    if view.result is None:
        recount(position)
    return position


def _public_position(view: View, ruleset: Ruleset) -> Position:
    position = replace(
        empty_position(ruleset, "", view.seed_hash, view.max_rounds, view.threshold),
        version=view.version,
        earlier_events=view.last_seq,
        effects=tuple([effect.id for effect in view.effects]),
        vampires=tuple([agent.id for agent in view.agents if agent.vampire]),
        war=view.tracks.war,
        revolution=view.tracks.revolution,
        mad_drawn=view.seen.mad,
        sane_drawn=view.seen.sane,
        spent_tokens=view.seen.double_agents,
        removed=view.seen.cards,
        first_seat=view.first_seat or 0,
        round=view.round,
        prompt_id=view.prompt.id if view.prompt else 0,
        prompt_kind=_prompt_kind(view),
        waiting_for=tuple(view.waiting_for),
        attempt=view.attempt,
        follow_up=view.follow_up,
        ending=view.ending,
        result=view.result,
    )
    if turn := view.turn:
        position.turn_seat, position.actions_left, position.may_claim = (
            turn.seat,
            turn.actions_left,
            turn.may_claim,
        )
        position.used, position.acting_card = turn.used, turn.card
    return position


def _prompt_kind(view: View) -> str:
    if view.follow_up:
        return view.follow_up.kind
    if view.attempt:
        return "interrupt"
    return "" if view.result else "turn" if view.turn else "start-city"


def _public_player(seat: SeatView) -> Player:
    return Player(
        seat.seat,
        seat.identity or LOYALIST,
        seat.stock,
        seat.pool,
        seat.limbo,
        cards=seat.cards,
        discard=() if seat.discard_top is None else (seat.discard_top,),
        in_play=seat.in_play,
        effects=seat.effects,
        mad=seat.mad_count,
        kills=seat.kills,
        sacrificed=seat.sacrificed,
        known=seat.known,
        revealed=seat.identity is not None,
        resigned=seat.resigned,
        out_of_time=seat.out_of_time,
        score=seat.score,
        side_score=seat.score,
    )


def _lay_out_board(position: Position, view: View) -> None:
    for city in view.cities:
        position.cities[city.id] = CityState(
            (city.card.id,) if city.card else (),
            city.controller,
            city.sealed_by,
            city.destroyed,
            city.royalty,
            city.royalty_seat,
            city.zombie_count,
        )
    for agent in view.agents:
        position.players[agent.seat].agents[agent.id] = agent.city
    spots = [
        *[(city_target(city.id), city.cubes, city.blocked) for city in view.cities],
        *[(stack_target(city.id), city.card.cubes, city.card.blocked) for city in view.cities if city.card],
        *[(effect_target(effect.id), effect.cubes, effect.blocked) for effect in view.effects],
    ]
    position.blocked = tuple(sorted([target for target, _, blocked in spots if blocked]))
    for target, by_seat, _ in sorted(spots):
        for player, cubes in zip(position.players, by_seat, strict=True):
            if cubes:
                player.placed[target] = cubes


def _deal_piles(position: Position, player: Player, seat: SeatView) -> None:
    hidden = shuffled(position, less(player.cards, player.in_play + player.discard))
    undiscarded = seat.hand_size + seat.deck_size
    player.hand, player.deck = tuple(sorted(hidden[: seat.hand_size])), hidden[seat.hand_size : undiscarded]
    player.discard = hidden[undiscarded:] + player.discard


def _deal_stacks(position: Position, view: View) -> None:
    ruleset = position.ruleset
    shown = [city.card.id for city in view.cities if city.card]
    owned = [card for seat in view.seats for card in seat.cards]
    face_down = sum([city.stack_size for city in view.cities]) - len(shown)
    unknown = less(ruleset.box("agent", "game"), [*shown, *owned, *view.seen.cards])
    rest = _at_least(position, face_down, unknown, ruleset.box("game") or ruleset.box("starting"))
    for city in view.cities:
        if city.card:
            position.change_city(city.id, stack=(city.card.id, *rest[: city.stack_size - 1]))
            rest = rest[city.stack_size - 1 :]
    position.unseen = rest


def _at_least(position: Position, size: int, items: list[T], filler: Sequence[T]) -> tuple[T, ...]:
    """The items shuffled. A `setup` can make a pile larger than the box, and then filler makes it up."""
    return shuffled(position, [*items, *islice(cycle(filler), max(0, size - len(items)))])


def _deal_tokens(position: Position, view: View, viewer: int | None) -> None:
    you, asked = view.you, view.follow_up
    own = you.double_agents + you.drawn if you else ()
    rest = shuffled(position, less(position.ruleset.named_agents, own + view.seen.double_agents))
    for player, seat in zip(position.players, view.seats, strict=True):
        if player.seat == viewer:
            continue
        held, drawn = seat.double_agent_count, asked.tokens if asked and asked.seat == player.seat else 0
        player.double_agents, player.drawn = (
            tuple(sorted(rest[:held])),
            tuple(sorted(rest[held : held + drawn])),
        )
        rest = rest[held + drawn :]
        if _has_unseen_answer(position, player):
            player.offered = next(iter(attempts.fitting_tokens(position, player)), None)
    position.token_supply = rest


def _has_unseen_answer(position: Position, player: Player) -> bool:
    """Whether this player has answered an interrupt, and the answer is not yet turned."""
    if position.attempt is None:
        return False
    seats = [rival.seat for rival in position.clockwise_from(position.attempt.seat)]
    if position.follow_up and position.follow_up.rival is not None:
        return player.seat in seats[seats.index(position.follow_up.rival) + 1 :]
    return player.seat in seats and player.seat not in position.waiting_for


def _fill_supplies(position: Position, view: View) -> None:
    held = [effect for seat in view.seats for effect in seat.effects]
    position.effect_supply = shuffled(
        position, less(position.ruleset.box("permanent"), [*held, *position.effects])
    )
    mad: list[SanityToken] = ["mad"] * view.seen.mad
    sane: list[SanityToken] = ["sane"] * view.seen.sane
    left = view.supplies.sanity
    position.sanity_supply = _at_least(
        position, left, less(sanity_tokens(position), mad + sane), ("mad", "sane")
    )[:left]

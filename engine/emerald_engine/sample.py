"""Builds a whole game from one view, dealing at random all that the view does not show."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import TypeVar

from emerald_engine.rules import attempts
from emerald_engine.rules.book import Book
from emerald_engine.rules.chance import shuffled
from emerald_engine.rules.deal import deal_identities, less, sanity_tokens
from emerald_engine.rules.places import survey
from emerald_engine.rules.score import recount
from emerald_engine.rules.state import SNAPSHOT_FORMAT, CityState, Player, Table
from emerald_engine.view import SeatView, View
from emerald_engine.vocabulary import LOYALIST, SanityToken, Side

T = TypeVar("T")


def shown_table(view: View, book: Book) -> Table:
    """Only what the view shows: hidden cards are missing, and every hidden side is Loyalist."""
    table = _public_table(view, book)
    table.players = [_public_player(seat) for seat in view.seats]
    if you := view.you:
        own = table.players[you.seat]
        own.identity, own.side_score, own.hand, own.deck = you.identity, you.side_score, you.hand, you.deck
        own.discard = (*less(you.discard, own.discard), *own.discard)
        own.double_agents, own.drawn, own.offered = you.double_agents, you.drawn, you.offered
    _lay_out_board(table, view)
    survey(table)
    return table


def deal_secrets(shown: Table, view: View, seed: str, guesses: Sequence[Side | None]) -> Table:
    """A whole game on a copy of the view's `shown_table`. `guesses` fixes hidden sides, by seat."""
    table, viewer = shown.fork(), view.you.seat if view.you else None
    table.seed = seed
    fixed = [
        player.identity if player.revealed or player.seat == viewer else guess
        for player, guess in zip(table.players, guesses, strict=True)
    ]
    for player, seat, side in zip(table.players, view.seats, deal_identities(table, fixed), strict=True):
        player.identity = side
        if player.seat == viewer:
            player.deck = shuffled(table, player.deck)
        else:
            _deal_piles(table, player, seat)
    _deal_stacks(table, view)
    _deal_tokens(table, view, viewer)
    _fill_supplies(table, view)
    if view.result is None:
        recount(table)
    return table


def _public_table(view: View, book: Book) -> Table:
    table = Table(
        SNAPSHOT_FORMAT,
        "",
        view.seed_hash,
        view.max_rounds,
        view.threshold,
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
        book=book,
        log=[],
    )
    if turn := view.turn:
        table.turn_seat, table.actions_left, table.may_claim = turn.seat, turn.actions_left, turn.may_claim
        table.used, table.acting_card = turn.used, turn.card
    return table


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
        score=seat.score,
        side_score=seat.score,
    )


def _lay_out_board(table: Table, view: View) -> None:
    for city in view.cities:
        table.cities[city.id] = CityState(
            (city.card.id,) if city.card else (),
            city.controller,
            city.sealed_by,
            city.destroyed,
            city.royalty,
            city.royalty_seat,
            city.zombie_count,
        )
    for agent in view.agents:
        table.players[agent.seat].agents[agent.id] = agent.city
    spots = [
        *[(f"city:{city.id}", city.cubes, city.blocked) for city in view.cities],
        *[(f"stack:{city.id}", city.card.cubes, city.card.blocked) for city in view.cities if city.card],
        *[(f"effect:{effect.id}", effect.cubes, effect.blocked) for effect in view.effects],
    ]
    table.blocked = tuple(sorted([target for target, _, blocked in spots if blocked]))
    for target, by_seat, _ in sorted(spots):
        for player, cubes in zip(table.players, by_seat, strict=True):
            if cubes:
                player.placed[target] = cubes


def _deal_piles(table: Table, player: Player, seat: SeatView) -> None:
    hidden = shuffled(table, less(player.cards, player.in_play + player.discard))
    undiscarded = seat.hand_size + seat.deck_size
    player.hand, player.deck = tuple(sorted(hidden[: seat.hand_size])), hidden[seat.hand_size : undiscarded]
    player.discard = hidden[undiscarded:] + player.discard


def _deal_stacks(table: Table, view: View) -> None:
    book = table.book
    shown = [city.card.id for city in view.cities if city.card]
    owned = [card for seat in view.seats for card in seat.cards]
    face_down = sum([city.stack_size for city in view.cities]) - len(shown)
    unknown = less(book.box("agent", "game"), [*shown, *owned, *view.seen.cards])
    rest = _at_least(table, face_down, unknown, book.box("game") or book.box("starting"))
    for city in view.cities:
        if city.card:
            table.change_city(city.id, stack=(city.card.id, *rest[: city.stack_size - 1]))
            rest = rest[city.stack_size - 1 :]
    table.unseen = rest


def _at_least(table: Table, size: int, items: list[T], filler: Sequence[T]) -> tuple[T, ...]:
    """The items shuffled. A `setup` can make a pile larger than the box, and then filler makes it up."""
    return shuffled(table, [*items, *islice(cycle(filler), max(0, size - len(items)))])


def _deal_tokens(table: Table, view: View, viewer: int | None) -> None:
    you, asked = view.you, view.follow_up
    own = you.double_agents + you.drawn if you else ()
    rest = shuffled(table, less(table.book.named_agents, own + view.seen.double_agents))
    for player, seat in zip(table.players, view.seats, strict=True):
        if player.seat == viewer:
            continue
        held, drawn = seat.double_agent_count, asked.tokens if asked and asked.seat == player.seat else 0
        player.double_agents, player.drawn = (
            tuple(sorted(rest[:held])),
            tuple(sorted(rest[held : held + drawn])),
        )
        rest = rest[held + drawn :]
        if _has_unseen_answer(table, player):
            player.offered = next(
                (one for one in attempts.exposed_agents(table) if one in player.double_agents), None
            )
    table.token_supply = rest


def _has_unseen_answer(table: Table, player: Player) -> bool:
    """Whether this player has answered an interrupt, and the answer is not yet turned."""
    if table.attempt is None:
        return False
    seats = [rival.seat for rival in table.clockwise_from(table.attempt.seat)]
    if table.follow_up and table.follow_up.rival is not None:
        return player.seat in seats[seats.index(table.follow_up.rival) + 1 :]
    return player.seat in seats and player.seat not in table.waiting_for


def _fill_supplies(table: Table, view: View) -> None:
    held = [effect for seat in view.seats for effect in seat.effects]
    table.effect_supply = shuffled(table, less(table.book.box("permanent"), [*held, *table.effects]))
    mad: list[SanityToken] = ["mad"] * view.seen.mad
    sane: list[SanityToken] = ["sane"] * view.seen.sane
    left = view.supplies.sanity
    table.sanity_supply = _at_least(table, left, less(sanity_tokens(table), mad + sane), ("mad", "sane"))[
        :left
    ]

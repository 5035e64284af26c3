"""Setting up a game (rule 1), with any part of the deal fixed by a `Setup`."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeVar

from emerald_engine.events import CardTurnedUp, GameStarted, IdentityDealt, TokensDrawn
from emerald_engine.rules import cards
from emerald_engine.rules.chance import shuffled
from emerald_engine.rules.places import turn_up_effect
from emerald_engine.rules.state import CityState, Player, Table
from emerald_engine.rules.turns import refresh
from emerald_engine.setup import Setup
from emerald_engine.vocabulary import SIDES, SanityToken, Side

T = TypeVar("T")
IDENTITY_CARDS: Final = SIDES * 3


def less(items: Iterable[T], taken: Iterable[T]) -> list[T]:
    """What remains of `items` once each of `taken` that is among them has been taken."""
    left = list(items)
    for item in taken:
        if item in left:
            left.remove(item)
    return left


def deal_identities(table: Table, fixed: Sequence[Side | None]) -> list[Side]:
    rest = iter(shuffled(table, less(IDENTITY_CARDS, filter(None, fixed))))
    return [side or next(rest) for side in fixed]


def sanity_tokens(table: Table) -> list[SanityToken]:
    mad: list[SanityToken] = ["mad"] * table.book.numbers.mad_tokens
    sane: list[SanityToken] = ["sane"] * table.book.numbers.sane_tokens
    return mad + sane


def deal(table: Table, players: int, setup: Setup) -> None:
    book, nobody = table.book, [None] * players
    lot = shuffled(table, range(players))[0]
    table.first_seat = lot if setup.first_seat is None else setup.first_seat
    table.log.append(GameStarted(table.first_seat))

    identities = deal_identities(table, setup.identities or nobody)
    for seat, fixed in enumerate(setup.decks or nobody):
        usual = shuffled(table, book.box("starting"))
        _seat_player(table, seat, identities[seat], usual if fixed is None else tuple(fixed))
    _deal_tokens(table, setup.double_agents or nobody)
    _deal_stacks(table, setup.stacks or {})

    on_top = tuple(setup.effects or ())
    table.effect_supply = on_top + shuffled(table, less(book.box("permanent"), on_top))
    for _ in range(book.numbers.face_up_effects):
        turn_up_effect(table)
    sanity = shuffled(table, sanity_tokens(table))
    table.sanity_supply = sanity if setup.sanity is None else tuple(setup.sanity)

    refresh(table)
    table.ask("start-city", table.first_seat)


def _seat_player(table: Table, seat: int, identity: Side, deck: tuple[str, ...]) -> None:
    numbers = table.book.numbers
    stock = numbers.starting_stock
    player = Player(seat, identity, stock, numbers.cubes - stock, deck=deck, cards=tuple(sorted(deck)))
    table.players.append(player)
    table.log.append(IdentityDealt(seat, identity))
    cards.draw(table, player, numbers.hand_size)


def _deal_tokens(table: Table, fixed: Sequence[Sequence[str] | None]) -> None:
    each = table.book.edition.for_players(len(table.players)).double_agents
    supply = shuffled(table, less(table.book.named_agents, [one for row in fixed for one in row or ()]))
    for player, tokens in zip(table.players, fixed, strict=True):
        if tokens is None:
            tokens, supply = supply[:each], supply[each:]
        player.double_agents = tuple(sorted(tokens))
        table.log.append(TokensDrawn(player.seat, len(tokens), player.double_agents))
    table.token_supply = supply


def _deal_stacks(table: Table, fixed: dict[str, list[str]]) -> None:
    size = table.book.edition.for_players(len(table.players)).stack_size
    taken = [card for pile in (*fixed.values(), *(one.cards for one in table.players)) for card in pile]
    rest = shuffled(table, less(table.book.box("agent", "game"), taken))
    for city in table.book.cities:
        if city in fixed:
            stack = tuple(fixed[city])
        else:
            stack, rest = rest[:size], rest[size:]
        table.cities[city] = CityState(stack)
        if stack:
            table.log.append(CardTurnedUp(f"stack:{city}", stack[0]))
    table.unseen = rest

"""Setting up a game (rule 1), with any part of the deal fixed by a `Setup`."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeVar

from emerald_engine.model.events import CardTurnedUp, GameStarted, IdentityDealt, TokensDrawn
from emerald_engine.model.setup import Setup
from emerald_engine.model.state import CityState, Player
from emerald_engine.model.vocabulary import SIDES, SanityToken, Side, stack_target
from emerald_engine.rules import cards
from emerald_engine.rules.chance import shuffled
from emerald_engine.rules.places import turn_up_effect
from emerald_engine.rules.position import Position
from emerald_engine.rules.turns import refresh

T = TypeVar("T")
IDENTITY_CARDS: Final = SIDES * 3


def less(items: Iterable[T], taken: Iterable[T]) -> list[T]:
    """What remains of `items` once each of `taken` that is among them has been taken."""
    left = list(items)
    for item in taken:
        if item in left:
            left.remove(item)
    return left


def deal_identities(position: Position, fixed: Sequence[Side | None]) -> list[Side]:
    rest = iter(shuffled(position, less(IDENTITY_CARDS, filter(None, fixed))))
    return [side or next(rest) for side in fixed]


def sanity_tokens(position: Position) -> list[SanityToken]:
    mad: list[SanityToken] = ["mad"] * position.ruleset.numbers.mad_tokens
    sane: list[SanityToken] = ["sane"] * position.ruleset.numbers.sane_tokens
    return mad + sane


def deal(position: Position, players: int, setup: Setup) -> None:
    ruleset, nobody = position.ruleset, [None] * players
    lot = shuffled(position, range(players))[0]
    position.first_seat = lot if setup.first_seat is None else setup.first_seat
    position.log.append(GameStarted(position.first_seat))

    identities = deal_identities(position, setup.identities or nobody)
    for seat, fixed in enumerate(setup.decks or nobody):
        usual = shuffled(position, ruleset.box("starting"))
        _seat_player(position, seat, identities[seat], usual if fixed is None else tuple(fixed))
    _deal_tokens(position, setup.double_agents or nobody)
    _deal_stacks(position, setup.stacks or {})

    on_top = tuple(setup.effects or ())
    position.effect_supply = on_top + shuffled(position, less(ruleset.box("permanent"), on_top))
    for _ in range(ruleset.numbers.face_up_effects):
        turn_up_effect(position)
    sanity = shuffled(position, sanity_tokens(position))
    position.sanity_supply = sanity if setup.sanity is None else tuple(setup.sanity)

    refresh(position)
    position.ask("start-city", position.first_seat)


def _seat_player(position: Position, seat: int, identity: Side, deck: tuple[str, ...]) -> None:
    numbers = position.ruleset.numbers
    stock = numbers.starting_stock
    player = Player(seat, identity, stock, numbers.cubes - stock, deck=deck, cards=tuple(sorted(deck)))
    position.players.append(player)
    position.log.append(IdentityDealt(seat, identity))
    cards.draw(position, player, numbers.hand_size)


def _deal_tokens(position: Position, fixed: Sequence[Sequence[str] | None]) -> None:
    each = position.ruleset.edition.for_players(len(position.players)).double_agents
    supply = shuffled(
        position, less(position.ruleset.named_agents, [one for row in fixed for one in row or ()])
    )
    for player, tokens in zip(position.players, fixed, strict=True):
        if tokens is None:
            tokens, supply = supply[:each], supply[each:]
        player.double_agents = tuple(sorted(tokens))
        position.log.append(TokensDrawn(player.seat, len(tokens), player.double_agents))
    position.token_supply = supply


def _deal_stacks(position: Position, fixed: dict[str, list[str]]) -> None:
    size = position.ruleset.edition.for_players(len(position.players)).stack_size
    taken = [card for pile in (*fixed.values(), *(one.cards for one in position.players)) for card in pile]
    rest = shuffled(position, less(position.ruleset.box("agent", "game"), taken))
    for city in position.ruleset.cities:
        if city in fixed:
            stack = tuple(fixed[city])
        else:
            stack, rest = rest[:size], rest[size:]
        position.cities[city] = CityState(stack)
        if stack:
            position.log.append(CardTurnedUp(stack_target(city), stack[0]))
    position.unseen = rest

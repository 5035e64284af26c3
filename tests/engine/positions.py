"""Sets up a position in a few lines, and plays on from it.

    game = Position(Seat(hand="contacts purse", agents={"ravachol": "rome"}), Seat(cities="paris"), war=3)
    game.play(PlaceInfluence("city:rome", 2))
    game.refuses("3.2", Claim("city:rome"))

Seat 0 is about to take its first action. Unless told otherwise there are two players; seat 0 is a
Restorationist in Rome and the others are Loyalists in Washington; each stack is two Bankers; Patron and
Arsenal are face up; every sanity token is Sane; nobody has a double-agent token. Lists of ids are written
as one string.
"""

from dataclasses import dataclass, field

import msgspec
import pytest
from msgspec.structs import replace

from emerald_engine import Game, IllegalMove, Setup
from emerald_engine.model.moves import EndTurn, PlaceMainAgent, bare
from emerald_engine.rules.turns import refresh
from tests.engine.invariants import check_position, components
from tests.engine.playing import EDITION, secrets

RESTORATIONIST, LOYALIST = "restorationist", "loyalist"


@dataclass
class Seat:
    """One player. The card of each agent and city is at the bottom of the deck, unless a pile names it."""

    side: str = ""
    main: str = ""
    hand: str = ""
    deck: str = "informant informant informant informant informant informant informant"
    discard: str = ""
    agents: dict = field(default_factory=dict)
    cubes: dict = field(default_factory=dict)
    stock: int = 6
    limbo: int = 0
    cities: str = ""
    assassinated: str = ""
    hid: str = ""
    sealed: str = ""
    effects: str = ""
    tokens: str = ""
    mad: int = 0
    known: bool = False
    revealed: bool = False


class Position:
    def __init__(
        self,
        *seats,
        stacks=None,
        effects="patron arsenal",
        sanity="sane sane sane",
        zombies="",
        blocked="",
        vampires="",
        token_supply=None,
        max_rounds=100,
        edition=EDITION,
        **markers,
    ):
        seats = [*seats, Seat(), Seat()][: max(2, len(seats))]
        piles = {city.id: "bankers bankers" for city in edition.cities} | (stacks or {})
        held = " ".join(seat.effects for seat in seats).split()
        setup = Setup(
            first_seat=0,
            identities=[seat.side or (LOYALIST if at else RESTORATIONIST) for at, seat in enumerate(seats)],
            stacks={city: pile.split() for city, pile in piles.items()},
            sanity=sanity.split(),
            double_agents=[seat.tokens.split() for seat in seats],
            effects=[effect for effect in effects.split() if effect not in held],
        )
        game = Game.new(len(seats), "position", edition=edition, setup=setup, max_rounds=max_rounds)
        for at, seat in enumerate(seats):
            game.apply(at, PlaceMainAgent(seat.main or ("washington" if at else "rome")))

        state = secrets(game) | markers | {"blocked": sorted(blocked.split()), "vampires": vampires.split()}
        for player, seat in zip(state["players"], seats, strict=True):
            _seat(state, player, seat)
        for city in zombies.split():
            state["cities"][city]["zombies"] = zombies.split().count(city)
        for pile in ("effects", "effect_supply"):
            state[pile] = [effect for effect in state[pile] if effect not in held]
        if token_supply is not None:
            state["spent_tokens"] = sorted(set(state["token_supply"]) - set(token_supply.split()))
            state["token_supply"] = token_supply.split()
        self.game = Game.restore(msgspec.json.encode(state), edition)
        refresh(self.game._position)

    def play(self, *moves, seat=None):
        """Make moves as JSON, by default for the awaited seat. Return the last, defaults filled in."""
        game, box = self.game, components(self.game)
        for move in moves:
            made = game.apply(self._mover(seat), msgspec.json.decode(msgspec.json.encode(move)))
            check_position(game)
        assert components(game) == box
        view = game.view(0)
        assert Game.restore(game.snapshot(), game.edition).view(0) == view
        assert Game.sample(view, 0, game.edition).view(0) == view
        return made

    def refuses(self, rule, move, seat=None):
        """The move breaks this rule, is not listed and changes nothing. Return the refusal's words."""
        seat, before = self._mover(seat), (self.game.snapshot(), len(self.game.log))
        with pytest.raises(IllegalMove) as refusal:
            self.game.apply(seat, move)
        assert refusal.value.rule == rule
        assert (self.game.snapshot(), len(self.game.log)) == before
        defaults = {name: None for name in ("pay", "assassin") if getattr(move, name, "") is None}
        assert move not in [replace(one, **defaults) for one in self.listed(type(move), seat)]
        return refusal.value.detail

    def next_round(self):
        """Everyone ends their turn, until it is seat 0's again."""
        self.play(EndTurn())
        while self.view.waiting_for != [0]:
            self.play(EndTurn())

    def _mover(self, seat):
        return self.game.waiting_for[0] if seat is None else seat

    def listed(self, kind=object, seat=None):
        return [bare(move) for move in self.game.moves(self._mover(seat)) if isinstance(move, kind)]

    @property
    def view(self):
        return self.game.view()

    @property
    def me(self):
        return self.view.seats[0]

    @property
    def rival(self):
        return self.view.seats[1]

    @property
    def scores(self):
        return [seat.score for seat in self.view.seats]

    @property
    def result(self):
        return self.game.result

    @property
    def asked(self):
        """The kind of the open prompt, and the seats that it waits for."""
        seats = self.game.waiting_for
        return self.game.view(seats[0]).prompt.kind, *seats

    def you(self, seat=0):
        return self.game.view(seat).you

    def hand(self, seat=0):
        return " ".join(self.you(seat).hand)

    def city(self, id):
        return next(city for city in self.view.cities if city.id == id)

    def agent(self, id):
        """None if the agent is not on the board."""
        return next((agent for agent in self.view.agents if agent.id == id), None)


def _seat(state, player, seat):
    hand, deck, discard = seat.hand.split(), seat.deck.split(), seat.discard.split()
    deck += [card for card in (*seat.agents, *seat.cities.split()) if card not in hand + deck + discard]
    cubes = player["stock"] + player["pool"]
    player.update(
        hand=sorted(hand),
        deck=deck,
        discard=discard,
        cards=sorted(hand + deck + discard),
        agents=player["agents"] | seat.agents,
        placed=dict(sorted(seat.cubes.items())),
        stock=seat.stock,
        limbo=seat.limbo,
        pool=cubes - seat.stock - seat.limbo - sum(seat.cubes.values()),
        effects=seat.effects.split(),
        mad=seat.mad,
        known=seat.known,
        revealed=seat.revealed,
    )
    number = player["seat"]
    for cities, marks in (
        (seat.cities, {"controller": number}),
        (seat.sealed, {"sealed_by": number}),
        (seat.assassinated, {"royalty": "assassinated", "royalty_seat": number}),
        (seat.hid, {"royalty": "hidden", "royalty_seat": number}),
    ):
        for city in cities.split():
            state["cities"][city].update(marks)


RULES_2 = replace(EDITION, rules_version=2)


def edition_with(card, **changes):
    """The edition of the tests, with one card changed."""
    cards = [replace(one, **changes) if one.id == card else one for one in EDITION.cards]
    return replace(EDITION, cards=tuple(cards))

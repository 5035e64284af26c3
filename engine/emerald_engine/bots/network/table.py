"""The table as one seat sees it, in rows of packed 32-bit floats. Nothing here reads a rival's secret."""

from struct import Struct
from typing import Final

from emerald_engine.bots.heuristic.contests import CUBE
from emerald_engine.bots.heuristic.plays import Plans
from emerald_engine.bots.heuristic.sides import columns
from emerald_engine.bots.heuristic.situation import Situation
from emerald_engine.bots.heuristic.worth import OTHER_SIDE
from emerald_engine.bots.network.cards import draw_row, owned_row, packed, pile_row
from emerald_engine.model.state import Player
from emerald_engine.model.vocabulary import LOYALIST, PROMPT_KINDS
from emerald_engine.rules.places import zombies_left
from emerald_engine.rules.score import track_points

USUAL_THRESHOLD: Final = 32  # Scores are scaled to it, so that they mean the same in every edition.
LAST_ROUNDS: Final = 6
OF_EACH_SORT: Final = 2  # of the places that we lead on, that a rival leads on, and that are still open
PLACE: Final = Struct("16f")
CITY: Final = Struct("6f")
NO_PLACE: Final = bytes(PLACE.size)
NO_CITY: Final = bytes(CITY.size)
PROMPTS: Final = {kind: packed([kind == one for one in PROMPT_KINDS]) for kind in PROMPT_KINDS}


class Table:
    def __init__(self, situation: Situation, plans: Plans) -> None:
        self.situation, self.plans, self.contests = situation, plans, plans.contests
        self.position, self.ruleset, self.me = situation.position, situation.ruleset, situation.me
        self.scale = USUAL_THRESHOLD / self.position.threshold
        self.scores = [self._scores(player) for player in self.position.players]
        self._places: dict[str, bytes] = {}
        self._cities: dict[str, bytes] = {"": NO_CITY}

    def row(self) -> bytes:
        """Everything but the moves. Three rivals are shown: the strongest, the weakest and the next."""
        position, ruleset, me, side = self.position, self.ruleset, self.me, self.situation.side
        scores = self.scores
        rivals = [rival.seat for rival in self.situation.rivals]
        shown = [max(rivals, key=scores.__getitem__), min(rivals, key=scores.__getitem__), rivals[0]]
        rows = {seat: self._player(position.players[seat], scores[seat]) for seat in {me.seat, *shown}}
        return b"".join(
            (
                self._overview([scores[me.seat][0] - scores[seat][0] for seat in shown[:2]]),
                PROMPTS.get(position.prompt_kind) or bytes(4 * len(PROMPT_KINDS)),
                pile_row(ruleset, side, me.hand),
                draw_row(ruleset, side, tuple(sorted(me.deck or me.discard))),
                *[rows[seat] for seat in (me.seat, *shown)],
                *self._chief_places(),
            )
        )

    def _scores(self, player: Player) -> tuple[float, float, float]:
        """The score to be expected, the score on our side, and the score on the other."""
        side, held = self.situation.side, columns(self.position, player)
        ours, theirs = [
            self.scale * (held[one] + track_points(self.position, one)) for one in (side, OTHER_SIDE[side])
        ]
        return ours + self.situation.enmity[player.seat] * (theirs - ours), ours, theirs

    def _overview(self, leads: list[float]) -> bytes:
        situation, position, me, top = self.situation, self.position, self.me, self.ruleset.top
        tracks = (position.war / top, position.revolution / top)
        royalty = [self.ruleset.cities[id] for id, one in position.cities.items() if one.royalty == "alive"]
        return packed(
            (
                situation.side == LOYALIST,
                *(len(position.players) == 2, len(position.players), situation.mean_enmity),
                *(position.actions_left == 0, position.actions_left == 1, position.may_claim),
                *(position.turn_seat == me.seat, situation.stage, min(position.round, 30)),
                min(position.max_rounds - position.round, LAST_ROUNDS),
                *(tracks if situation.side == LOYALIST else tracks[::-1]),
                *leads,
                situation.ending(),
                sum([city.royalty.points for city in royalty]) * self.scale,
                (self.ruleset.numbers.mad_tokens - position.mad_drawn) / (len(position.sanity_supply) or 1),
                zombies_left(position),
                *(self.plans.plots.best.worth, self.plans.plots.staying.worth),
                sum([token in rival.agents for rival in situation.rivals for token in me.double_agents]),
                sum([token in me.agents for token in me.double_agents]),
                sum([card in me.double_agents for card in position.places.values()]),
                situation.has_disc,
            )
        )

    def _player(self, player: Player, scores: tuple[float, float, float]) -> bytes:
        situation, ruleset, seat = self.situation, self.ruleset, player.seat
        enmity = situation.enmity[seat]
        side = OTHER_SIDE[situation.side] if enmity > 0.5 else situation.side
        return owned_row(ruleset, side, player.cards, player.effects) + packed(
            (
                *scores,
                *(max(0.0, scores[0] - 0.7 * USUAL_THRESHOLD), player.score * self.scale),
                *(enmity, player.revealed, player.known, player.mad, len(player.kills)),
                *(player.stock, min(player.stock, 3), player.limbo, sum(player.placed.values())),
                *(len(player.deck), len(player.double_agents), len(player.agents)),
                sum([ruleset.agents[agent].bombs for agent in player.agents]),
                situation.worths_to(player, side).as_it_is,
                *self._danger(player, enmity if situation.side == LOYALIST else 1 - enmity),
                *self._holdings(seat),
            )
        )

    def _danger(self, player: Player, restorationist: float) -> tuple[float, float]:
        """The chance that killing the main agent would end the game, and how near the nearest hunter is."""
        if not player.known or len(player.agents) != 1:
            return 0.0, 0.0
        (city,) = player.agents.values()
        fares = self.ruleset.fares[city]
        hunters = [at for one in self.position.clockwise_from(player.seat) for at in one.agents.values()]
        return restorationist, restorationist / (1 + min([fares.get(at, 0) for at in hunters], default=0))

    def _holdings(self, seat: int) -> tuple[float, ...]:
        """The points of cities that are safe, open and about to be lost, and what could be claimed next."""
        position, contests, cities = self.position, self.contests, self.ruleset.cities
        safe = open = losing = 0
        for id, city in position.cities.items():
            if city.controller == seat:
                target = self.ruleset.city_targets[id]
                leader = self.me.seat if target in contests.leads else contests.threats.get(target, seat)
                if city.sealed_by == seat or target in position.blocked:
                    safe += cities[id].points
                elif leader == seat:
                    open += cities[id].points
                else:
                    losing += cities[id].points
        led = (
            contests.leads
            if seat == self.me.seat
            else [at for at, by in contests.threats.items() if by == seat]
        )
        cards = [position.unblocked[target] for target in led if target in position.unblocked]
        points = [
            cities[id].points for id in cards if id in cities and position.cities[id].controller != seat
        ]
        scaled = [self.scale * one for one in (safe, open, losing, max(points, default=0), sum(points))]
        return (*scaled, len(cards))

    def _chief_places(self) -> list[bytes]:
        contests, worth, rows = self.contests, self.situation.worth, []
        free = [at for at in contests.open if at not in contests.theirs and at not in contests.leads]
        for ranked in (
            [(contests.gain(target), target) for target in contests.open_leads],
            [(contests.loss(at), at) for at in contests.threats if at in self.position.unblocked],
            [(worth[contests.open[target]], target) for target in free],
        ):
            chief = [self.place(target) for _, target in sorted(ranked, reverse=True)[:OF_EACH_SORT]]
            rows += chief + [NO_PLACE] * (OF_EACH_SORT - len(chief))
        return rows

    def place(self, target: str) -> bytes:
        if target not in self._places:
            self._places[target] = self._place(target)
        return self._places[target]

    def _place(self, target: str) -> bytes:
        situation, position, contests = self.situation, self.position, self.contests
        card = position.places[target]
        mine, theirs = contests.mine.get(target, 0), contests.theirs.get(target, 0)
        city = position.cities.get(card)
        points = self.scale * self.ruleset.cities[card].points if city else 0
        holder = city.controller if city else None
        bidder = max(situation.rivals, key=lambda rival: (rival.placed.get(target, 0), rival.stock))
        return PLACE.pack(
            *(1, contests.gain(target), contests.loss(target), situation.worth_to(bidder, card)),
            *(
                points,
                points * (holder == self.me.seat),
                0 if holder is None else points * situation.spite[holder],
            ),
            *(mine / CUBE, theirs / CUBE, self.me.placed.get(target, 0), bidder.placed.get(target, 0)),
            *(target in contests.leads, target in contests.threats, target in position.blocked),
            (mine - theirs) / CUBE - bidder.stock,
            card in self.me.double_agents,
        )

    def city(self, id: str) -> bytes:
        if id not in self._cities:
            agents, royalty = self.ruleset.agents, self.ruleset.cities[id].royalty
            mine = [agents[agent].bombs for agent, at in self.me.agents.items() if at == id]
            self._cities[id] = CITY.pack(
                royalty.points * self.scale * (self.position.cities[id].royalty == "alive"),
                royalty.bombs - sum(mine),
                len(mine),
                sum([at == id for rival in self.situation.rivals for at in rival.agents.values()]),
                len(self.position.cities[id].stack),
                self.position.cities[id].zombies,
            )
        return self._cities[id]

"""One player's reading of a position: the prices by which the policy compares its options."""

from collections.abc import Mapping
from math import exp
from typing import Final

from emerald_engine.bots.heuristic.deck import SPELL, STAGES, Worths, worths_for
from emerald_engine.bots.heuristic.sides import columns, leanings, line_ups, share_of_win
from emerald_engine.bots.heuristic.worth import OTHER_SIDE, TRACK_OF
from emerald_engine.model.moves import Move
from emerald_engine.model.state import Player
from emerald_engine.model.vocabulary import LOYALIST, MAD_LIMIT, RESTORATIONIST, Side, Track
from emerald_engine.rules.agents import named_agents
from emerald_engine.rules.discs import has_disc
from emerald_engine.rules.hand import summarize_hand
from emerald_engine.rules.position import Position
from emerald_engine.rules.score import track_points

Option = tuple[float, Move]  # a legal move, and what it is worth in points

WIN: Final = 60.0
# The chance of winning for which it is worth ending the game. It falls, so that no game drags on.
AMBITION: Final = 0.78
IMPATIENCE: Final = 0.015
LEAST_AMBITION: Final = 0.1

LASTING_POINT: Final = 1.5  # one that cannot be taken away, as for royalty
LIVING_AGENT: Final = 1.2
TRACK_POINT: Final = 1.6  # against an enemy
ENEMY_TRACK_POINT: Final = 1.6  # on the other side's track
SHARED_TRACK_POINT: Final = 0.12  # against an ally, who gains it too
OTHER_SIDE_LIKELIER: Final = 0.42  # log odds: one card of our own side is in our hand

# What it is worth that a rival loses a point. The weakest player decides which side is eliminated.
SPITE_FOR_ENEMY: Final = 0.15
SPITE_FOR_WEAKEST_ENEMY: Final = 0.24
SPITE_FOR_CLOSE_ALLY: Final = 0.11
SPITE_FOR_WEAKEST_ALLY: Final = -0.26
SPITE_FOR_LEADER: Final = 0.9  # more, as they near the threshold
CLOSE: Final = 5
WEAK_ALLY: Final = 0.4  # for each point by which the last player trails us


class Situation:
    """Reads only what `me` may see, so the same code serves a bare view and a sampled game."""

    def __init__(self, position: Position, me: Player) -> None:
        self.position = position
        self.me = me
        self.side = me.identity
        self.ruleset = ruleset = position.ruleset
        self.summary = summarize_hand(ruleset, me.hand, me.effects)
        self.perks = self.summary.perks
        self.has_disc = has_disc(position, me)
        self.rivals = position.clockwise_from(me.seat)
        self.leanings = leanings(position)

        best = max([player.score for player in position.players])
        progress = max(
            max(best, me.side_score) / position.threshold,
            max(position.war, position.revolution) / ruleset.top,
        )
        self.stage = min(STAGES, int(progress * STAGES))

        # By seat: the chance that a player is on the other side, and what their losing a point is worth.
        self.enmity = [0.0] * len(position.players)
        self.spite = [0.0] * len(position.players)
        sign = 1 if self.side == RESTORATIONIST else -1
        lowest = min([rival.score for rival in self.rivals])
        for rival in self.rivals:
            enmity = 1 / (1 + exp(sign * self.leanings[rival.seat] - OTHER_SIDE_LIKELIER))
            self.enmity[rival.seat] = enmity
            self.spite[rival.seat] = self._spite(rival, enmity, rival.score <= lowest + 1)
            if rival.score == best and len(self.rivals) > 1:
                self.spite[rival.seat] += SPITE_FOR_LEADER * best / position.threshold
        self.mean_enmity = sum(self.enmity) / len(self.rivals)
        self.worth = self.worths_to(me, self.side)

    def worths_to(self, player: Player, side: Side) -> Worths:
        enmity = round(self.mean_enmity * 5) / 5  # in a few steps, so that the cache serves
        return worths_for(self.ruleset, side, player.cards, self.stage, self.position.round // SPELL, enmity)

    def worth_to(self, rival: Player, card: str) -> float:
        """What a card is worth to a rival, on whichever side they are likelier to be."""
        ally = self.enmity[rival.seat] < 0.5
        return self.worths_to(rival, self.side if ally else OTHER_SIDE[self.side])[card]

    def _spite(self, rival: Player, enmity: float, weakest: bool) -> float:
        if len(self.rivals) == 1:
            return 1.0
        if weakest and rival.score < self.me.score:
            as_ally = SPITE_FOR_WEAKEST_ALLY
        else:
            as_ally = SPITE_FOR_CLOSE_ALLY if rival.score + CLOSE > self.me.score else 0.0
        return enmity * (SPITE_FOR_WEAKEST_ENEMY if weakest else SPITE_FOR_ENEMY) + (1 - enmity) * as_ally

    def ending(
        self,
        gains: Mapping[int, int] | None = None,
        spaces: Mapping[Track, int] | None = None,
        restorationist: Player | None = None,
    ) -> float:
        """What it is worth to end the game, after seats gain points and markers move to these spaces.

        `restorationist` is a rival who would have to be one for the game to end.
        """
        position, numbers = self.position, self.ruleset.numbers
        track = {"war": position.war, "revolution": position.revolution, **(spaces or {})}
        held = [columns(position, player) for player in position.players]
        won = possible = 0.0
        for sides, chance in line_ups(position, self.me, self.leanings):
            if restorationist and sides[restorationist.seat] == LOYALIST:
                continue
            scores = [
                held[seat][side] + numbers.track_points[track[TRACK_OF[side]]]
                for seat, side in enumerate(sides)
            ]
            for player in position.players:
                scores[player.seat] += gains.get(player.seat, 0) if gains else 0
                if player.kills and sides[player.seat] == LOYALIST:
                    kills = sum([sides[kill.seat] == RESTORATIONIST for kill in player.kills])
                    scores[player.seat] += kills * numbers.kill_points
            possible += chance
            won += chance * share_of_win(self.me.seat, sides, scores)
        return WIN * (won - possible * max(LEAST_AMBITION, AMBITION - IMPATIENCE * position.round))

    def scoring(self, points: int, loser: int | None = None) -> float:
        """What it is worth that these points end the game: nothing unless they reach the threshold."""
        if self.me.score + points < self.position.threshold:
            return 0.0
        return self.ending({self.me.seat: points} | ({} if loser is None else {loser: -points}))

    def marking(self, spaces: Mapping[Track, int]) -> float:
        """What it is worth that markers move to these spaces."""
        if self.ruleset.top in spaces.values():
            return self.ending(spaces=spaces)
        points, enmity, worth = self.ruleset.numbers.track_points, self.mean_enmity, 0.0
        for track, space in spaces.items():
            start = self.position.war if track == "war" else self.position.revolution
            # The first spaces score little, but lead to those that score more.
            gain = (points[space] - points[start] + (space - start) * points[-1] / self.ruleset.top) / 2
            own = track == TRACK_OF[self.side]
            worth += gain * (
                TRACK_POINT * enmity + SHARED_TRACK_POINT if own else -ENEMY_TRACK_POINT * enmity
            )
        return worth

    def running_out(self, city: str) -> float:
        """What it is worth that War rises if this city's face-up card goes and leaves no other."""
        position, ruleset = self.position, self.ruleset
        if len(position.cities[city].stack) > 1:
            return 0.0
        return self.marking({"war": min(ruleset.top, position.war + ruleset.numbers.empty_stack_war)})

    def destroying(self, city: str) -> float:
        """What it is worth that a city is destroyed."""
        position, worth = self.position, 0.0
        for player in position.players:
            doomed = [agent for agent in named_agents(position, player) if player.agents[agent] == city]
            lost = sum(map(self.agent_worth, doomed))
            if position.cities[city].controller == player.seat:
                lost += self.ruleset.cities[city].points
            worth += lost * (-1 if player is self.me else self.spite[player.seat])
        return worth

    def changing_sides(self) -> float:
        """What it is worth to be on the other side: for its points, and for the company."""
        position, me, other = self.position, self.me, OTHER_SIDE[self.side]
        held = columns(position, me)
        ours, theirs = [
            held[side] + track_points(position, side) + self.worths_to(me, side).as_it_is
            for side in (self.side, other)
        ]
        weakest = min(self.rivals, key=lambda rival: rival.score)
        if len(self.rivals) > 1 and weakest.score < me.score:
            theirs += WEAK_ALLY * (me.score - weakest.score) * (1 - 2 * self.enmity[weakest.seat])
        return theirs - ours

    def sanity_risk(self, points: int = 0) -> tuple[float, float]:
        """The chance of drawing Mad, and what it is worth that the draw may end the game."""
        position = self.position
        left = len(position.sanity_supply)
        mad = min(1.0, max(0, self.ruleset.numbers.mad_tokens - position.mad_drawn) / left) if left else 1.0
        if self.side == LOYALIST or (left and self.me.mad + 1 < MAD_LIMIT):
            return mad, 0.0
        return mad, mad * self.ending({self.me.seat: points})

    def agent_worth(self, agent: str) -> float:
        """An agent who is on the board is worth having, even one who was not worth a claim."""
        return LIVING_AGENT + max(0.0, self.worth[agent])

    def blow(self, rival: Player, agent: str) -> float:
        """What it is worth that a rival loses a named agent."""
        return (LIVING_AGENT + max(0.0, self.worth_to(rival, agent))) * self.spite[rival.seat]

"""Who leads on each place, and what is at stake there."""

from typing import Final

from emerald_engine.bots.heuristic.situation import Situation
from emerald_engine.model.state import Player
from emerald_engine.model.vocabulary import city_target, stack_target

# Influence as one number, in which an agent outweighs a cube only to break a tie (rule 4.2).
CUBE: Final = 64
AGENT: Final = CUBE + 1

RUNNING_OUT: Final = 0.43  # the weight of War's rise when a claim takes the last card of a stack
CARD_DENIED: Final = 0.8  # the weight of a card's worth to the rival who would get it


class Contests:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        me = situation.me
        self.mine = influence_of(me)
        self.theirs: dict[str, int] = {}  # of the strongest rival
        self.threats: dict[str, int] = {}  # the rival who could claim it
        for rival in situation.rivals:
            for target, influence in influence_of(rival).items():
                best = self.theirs.get(target, 0)
                if influence >= best:
                    self.theirs[target] = influence
                    if influence > best and target in rival.placed and influence > self.mine.get(target, 0):
                        self.threats[target] = rival.seat
                    elif best:
                        self.threats.pop(target, None)
        self.leads = [
            target for target in sorted(me.placed) if self.mine[target] > self.theirs.get(target, 0)
        ]
        self.open = situation.position.open_places[me.seat]
        self.open_leads = [target for target in self.leads if target in self.open]

    def gain(self, target: str) -> float:
        """What claiming a place is worth."""
        situation = self.situation
        kind, id = situation.ruleset.targets[target]
        if kind == "effect":
            if situation.ruleset.cards[id].on_claim == "change-sides" and not situation.me.revealed:
                return situation.worth[id] + max(0.0, situation.changing_sides())
            return situation.worth[id]
        city = situation.position.cities[id]
        if kind == "stack":
            card = situation.ruleset.cards[city.stack[0]]
            if card.on_claim == "destroy-city":
                return situation.worth[card.id] + situation.destroying(id)
            if card.kind == "agent" and not situation.has_disc:
                return 0.0
            war = RUNNING_OUT * situation.running_out(id) if len(city.stack) == 1 else 0.0
            return situation.worth[card.id] + war
        if not situation.has_disc:
            return 0.0
        if city.controller is None:
            return situation.worth[id]
        if city.controller == situation.me.seat:
            return 0.0
        return situation.worth[id] * (1 + situation.spite[city.controller])

    def loss(self, target: str) -> float:
        """What it would cost if the rival who leads on a place claimed it."""
        if target not in self.threats:
            return 0.0
        situation, position = self.situation, self.situation.position
        card, rival = position.places[target], position.players[self.threats[target]]
        share = situation.spite[rival.seat]
        if card in position.cities:
            if (holder := position.cities[card].controller) is not None:
                share += 1 if holder == situation.me.seat else -situation.spite[holder]
            return situation.worth[card] * share
        if situation.ruleset.cards[card].on_claim == "destroy-city":
            return max(0.0, -situation.destroying(situation.ruleset.city_of[target]))
        return CARD_DENIED * share * max(0.0, situation.worth_to(rival, card))


def influence_of(player: Player) -> dict[str, int]:
    influence = {target: cubes * CUBE for target, cubes in player.placed.items()}
    for city in player.agents.values():
        for target in (city_target(city), stack_target(city)):
            influence[target] = influence.get(target, 0) + AGENT
    return influence

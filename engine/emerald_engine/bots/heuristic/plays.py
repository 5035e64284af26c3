"""What it is worth to play a card for its effect, by the effect's name."""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from emerald_engine.bots.heuristic.contests import Contests
from emerald_engine.bots.heuristic.deck import STAGES
from emerald_engine.bots.heuristic.hand import Hand
from emerald_engine.bots.heuristic.influence import purchase_worth
from emerald_engine.bots.heuristic.plots import Plots, kill_worth
from emerald_engine.bots.heuristic.situation import LASTING_POINT, Option, Situation
from emerald_engine.bots.heuristic.worth import contributions
from emerald_engine.model.components import Card
from emerald_engine.model.moves import PlayCard
from emerald_engine.model.vocabulary import LOYALIST
from emerald_engine.rules import agents
from emerald_engine.rules.actions.play_card import plays as listed_plays
from emerald_engine.rules.places import zombies_left
from emerald_engine.rules.turns import ACTIONS_A_TURN

# What moving a disc is worth, as a multiple of what is at stake on the place.
BLOCKED_THREAT: Final = 2.6
BLOCKED_CITY: Final = 1.8  # one of ours that nobody is after yet
UNBLOCKED_LEAD: Final = 2.1
UNBLOCKED_FOR_CUBES: Final = 0.6
UNBLOCKED_FOR_LATER: Final = 0.26

TOKEN: Final = 0.8
PREPARATIONS: Final = ("draw-cards", "fly", "gain-cubes")  # these help the turn's actions
PREPARING_FIRST: Final = 8.0
SYMBOL_FORGONE: Final = 0.21  # for each cube symbol on a card that is played for its effect instead
CUBES_IN_A_STEP: Final = 3
USED_UP: Final = 1.5  # a one-use card might have found a better moment
DRAWN_CARD: Final = 0.38
SPOILED_HAND: Final = 0.52
SAFE_VAMPIRE: Final = 0.62
UNFAMILIAR_PLAY: Final = 0.5


class Plans(NamedTuple):
    contests: Contests
    plots: Plots
    hand: Hand


def plays(situation: Situation, plans: Plans) -> Iterator[Option]:
    for move in listed_plays(situation.position, situation.me, situation.summary):
        if (worth := play_worth(situation, plans, move)) > 0:
            yield worth, move


def play_worth(situation: Situation, plans: Plans, move: PlayCard) -> float:
    card = situation.ruleset.cards[move.card]
    early = card.free and situation.position.actions_left
    # Until the actions are spent, a free card may yet be wanted for its symbols.
    if early and card.effect not in PREPARATIONS:
        return 0.0
    judge = JUDGES.get(str(card.effect))
    worth = judge(situation, plans, card, move) if judge else UNFAMILIAR_PLAY
    if card.one_use:
        worth -= USED_UP * (1 - situation.stage / STAGES)
    if early:
        brings = contributions(situation.ruleset, situation.side)[card.id]
        if worth <= SYMBOL_FORGONE * (min(brings.cubes, situation.me.stock) + CUBES_IN_A_STEP * brings.steps):
            return 0.0
        # It comes before every action but a claim, which it would forfeit.
        claiming = situation.position.may_claim and any(
            plans.contests.gain(target) > 0 for target in plans.contests.open_leads
        )
        return 0.0 if claiming else worth + PREPARING_FIRST
    return worth


def _block(situation: Situation, plans: Plans, card: Card, move: PlayCard) -> float:
    target, position = str(move.target), situation.position
    if target in position.blocked:
        if target in plans.contests.leads:
            share = UNBLOCKED_LEAD
        else:
            share = (
                UNBLOCKED_FOR_CUBES
                if position.actions_left > 1 and situation.me.stock
                else UNBLOCKED_FOR_LATER
            )
        return 0.0 if target in plans.contests.threats else share * plans.contests.gain(target)
    if target in plans.contests.threats:
        return BLOCKED_THREAT * plans.contests.loss(target)
    kind, id = situation.ruleset.targets[target]
    if kind == "city" and position.cities[id].controller == situation.me.seat:
        return BLOCKED_CITY * situation.worth[id]
    return 0.0


def _crackdown(situation: Situation, plans: Plans, card: Card, move: PlayCard) -> float:
    if move.mode == "block":
        return _block(situation, plans, card, move)
    target, position = str(move.target), situation.position
    purged = sum([one.placed.get(target, 0) * situation.spite[one.seat] for one in position.players])
    purged -= situation.me.placed.get(target, 0)
    war = situation.running_out(situation.ruleset.city_of[target]) if move.mode == "remove" else 0.0
    return BLOCKED_THREAT * plans.contests.loss(target) + purged / 2 + war


def _fly(situation: Situation, plans: Plans, card: Card, move: PlayCard) -> float:
    return plans.plots.arrival_worth(str(move.agent), str(move.city), (card.id,))


def _gain_cubes(situation: Situation, plans: Plans, card: Card, move: PlayCard) -> float:
    return purchase_worth(situation.me.stock, card.amount)


def _draw_cards(situation: Situation, plans: Plans, card: Card, move: PlayCard) -> float:
    return DRAWN_CARD * card.amount


def _force_discard(situation: Situation, plans: Plans, card: Card, move: PlayCard) -> float:
    return SPOILED_HAND * situation.spite[move.target_seat or 0]


def _pick_tokens(situation: Situation, plans: Plans, card: Card, move: PlayCard) -> float:
    targets = sum([len(rival.agents) - 1 for rival in situation.rivals])
    return TOKEN * min(card.keep, len(situation.position.token_supply)) * (1 + targets) / 3


def _vampires(situation: Situation, plans: Plans, card: Card, move: PlayCard) -> float:
    agent, ruleset = str(move.agent), situation.ruleset
    points = ruleset.numbers.vampire_points if situation.side == LOYALIST else -ruleset.agents[agent].points
    holder = agents.owner(situation.position, agent)
    if holder is situation.me:
        return points + SAFE_VAMPIRE
    return points + situation.agent_worth(agent) + situation.blow(holder, agent)


def _kill_agent(situation: Situation, plans: Plans, card: Card, move: PlayCard) -> float:
    return kill_worth(situation, str(move.agent))


def _sacrifice(situation: Situation, plans: Plans, card: Card, move: PlayCard) -> float:
    if situation.side != LOYALIST:
        return 0.0
    return (
        LASTING_POINT * situation.ruleset.numbers.sacrifice_points
        - situation.agent_worth(str(move.agent)) / 2
    )


def _destroy_city(situation: Situation, plans: Plans, card: Card, move: PlayCard) -> float:
    return situation.destroying(str(move.city))


def _zombies(situation: Situation, plans: Plans, card: Card, move: PlayCard) -> float:
    position, left = situation.position, zombies_left(situation.position)
    if not left and position.actions_left == ACTIONS_A_TURN:
        return situation.ending()
    worth = 0.0
    for id, city in position.cities.items():
        if city.zombies:
            worth += max(
                [0.0, *[kill_worth(situation, one) for one in agents.victims(position, situation.me, id)]]
            )
    prize = card.points * LASTING_POINT if situation.side == LOYALIST else card.amount
    return worth + prize * min(left, card.amount) / situation.ruleset.numbers.zombies if left else worth


JUDGES: Final[dict[str, Callable[[Situation, Plans, Card, PlayCard], float]]] = {
    "block": _block,
    "crackdown": _crackdown,
    "destroy-city": _destroy_city,
    "draw-cards": _draw_cards,
    "fly": _fly,
    "force-discard": _force_discard,
    "gain-cubes": _gain_cubes,
    "kill-agent": _kill_agent,
    "pick-tokens": _pick_tokens,
    "sacrifice": _sacrifice,
    "vampires": _vampires,
    "zombies": _zombies,
}

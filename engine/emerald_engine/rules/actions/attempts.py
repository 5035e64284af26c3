"""Making an attempt: assassinating or hiding royalty, or assassinating an agent (rules 6.1 to 6.4)."""

from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from emerald_engine.model.components import Card
from emerald_engine.model.errors import Refusal
from emerald_engine.model.events import AttemptMade
from emerald_engine.model.moves import AssassinateAgent, AssassinateRoyalty, AttemptMove, HideRoyalty
from emerald_engine.model.state import Player, without
from emerald_engine.model.values import Attempt
from emerald_engine.model.vocabulary import AttemptAction
from emerald_engine.rules import agents, attempts, cards
from emerald_engine.rules.action import Action, HandSummary, Labels, Price
from emerald_engine.rules.discs import check_disc, has_disc
from emerald_engine.rules.payment import check_held, payments, settle
from emerald_engine.rules.places import sealed_against
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import perks


def own_assassin(position: Position, player: Player, card: Card) -> str | None:
    """The one agent who can act on this card, or None if it works for any."""
    if card.by_main_agent:
        return agents.main_agent(position, player)
    return card.id if card.kind == "agent" else None


def _assassins(position: Position, player: Player, card: Card, city: str) -> list[str]:
    """Who may make the attempt, the default first."""
    if (own := own_assassin(position, player, card)) is not None:
        return [own] if player.agents.get(own) == city else []
    present = agents.agents_in(player, city)
    named = [agent for agent in present if not position.ruleset.agents[agent].main]
    return sorted(named or present, key=lambda agent: not agents.safe_from_madness(position, agent))


def _counter_bombs(position: Position, player: Player, city: str) -> int:
    bombs = 0
    for agent, where in player.agents.items():
        if where == city:
            bombs += position.ruleset.agents[agent].bombs
    return bombs


def _price(position: Position, player: Player, move: AttemptMove) -> Price:
    city, bombs = _checked_aim(position, player, move)
    at_hand = _counter_bombs(position, player, city) + perks(position.ruleset, player.effects).bombs
    return Price(without(player.hand, move.card), "bombs", max(0, bombs - at_hand))


def _attempt(position: Position, player: Player, move: AttemptMove) -> AttemptMove:
    ruleset, action = position.ruleset, cast(AttemptAction, move.action)
    check_held(ruleset, player.hand, (move.card,), "6.1")
    card = ruleset.cards[move.card]
    if action not in card.attempts:
        raise Refusal("6.1", "attempt-not-on-card", card=card.id, action=action)
    victim = move.victim if isinstance(move, AssassinateAgent) else None
    city, bombs = _checked_aim(position, player, move)
    assassin = _checked_assassin(position, player, card, city, move.assassin)
    if isinstance(move, AssassinateRoyalty):
        check_disc(position, player)
    _check_bombs(position, player, card, city, bombs)
    pay = settle(ruleset, _price(position, player, move), move.pay, "6.2")
    cards.play(player, pay)
    cards.play_for_action(position, player, card.id)
    position.log.append(AttemptMade(player.seat, action, card.id, city, assassin, victim, pay))
    attempts.begin(position, Attempt(player.seat, action, city, assassin, victim))
    return replace(move, assassin=assassin, pay=pay)


def _check_bombs(position: Position, player: Player, card: Card, city: str, needed: int) -> None:
    bombs = {
        "agents": _counter_bombs(position, player, city),
        "effects": perks(position.ruleset, player.effects).bombs,
        "cards": sum([position.ruleset.cards[id].bombs for id in player.hand]) - card.bombs,
    }
    if (total := sum(bombs.values())) < needed:
        raise Refusal("6.2", "too-few-bombs", count=needed, total=total, card=card.id, city=city, bombs=bombs)


def _checked_aim(position: Position, player: Player, move: AttemptMove) -> tuple[str, int]:
    """The city of the attempt, and the bombs that it needs."""
    ruleset = position.ruleset
    if isinstance(move, AssassinateAgent):
        city = _checked_victim(position, player, move.victim)
        bombs = ruleset.cities[city].agent_bombs
    else:
        ruleset.check_city(city := move.city, "6.1")
        if (fate := position.cities[city].royalty) != "alive":
            raise Refusal("6.3", "royalty-hidden" if fate == "hidden" else "royalty-dead", royal=city)
        bombs = ruleset.cities[city].royalty.bombs
    if _closed(position, player, city):
        raise Refusal(
            "6.1", "attempt-in-ruins" if position.cities[city].destroyed else "attempt-sealed", city=city
        )
    return city, bombs


def _closed(position: Position, player: Player, city: str) -> bool:
    return position.cities[city].destroyed or sealed_against(position, player, city)


def _checked_victim(position: Position, player: Player, victim: str) -> str:
    position.ruleset.check_agent(victim, "6.4")
    rival = agents.controller(position, victim)
    if rival is None or rival is player:
        raise Refusal("6.4", "victim-not-a-rivals", agent=victim)
    if protected := agents.protection(position, rival, victim):
        raise Refusal(*protected, agent=victim)
    return rival.agents[victim]


def _checked_assassin(position: Position, player: Player, card: Card, city: str, named: str | None) -> str:
    able = _assassins(position, player, card, city)
    if not able:
        own = own_assassin(position, player, card)
        raise Refusal("6.1", "assassin-absent" if own else "no-agent-there", agent=own, city=city)
    if named is not None and named not in able:
        raise Refusal("6.1", "wrong-assassin", cards=able)
    return named or able[0]


def _attempts(position: Position, player: Player, summary: HandSummary) -> list[AttemptMove]:
    moves: list[AttemptMove] = []
    for card in summary.attempts:
        own = own_assassin(position, player, card)
        for city in dict.fromkeys(player.agents.values()) if own is None else (player.agents[own],):
            at_hand = _counter_bombs(position, player, city) + summary.perks.bombs
            board, most = position.ruleset.cities[city], at_hand + summary.bombs - card.bombs
            for action in card.attempts:
                needed = board.agent_bombs if action == "assassinate-agent" else board.royalty.bombs
                if needed <= most:
                    for move in _unpaid(position, player, summary, card, action, city):
                        ways = payments(position.ruleset, "bombs", without(player.hand, card.id))
                        moves.append(replace(move, pay=ways[max(0, needed - at_hand)]))
    return moves


def _unpaid(
    position: Position, player: Player, summary: HandSummary, card: Card, action: str, city: str
) -> list[AttemptMove]:
    if _closed(position, player, city):
        return []
    if action == "assassinate-agent":  # No sanity is drawn, so the choice of assassin changes nothing.
        return [
            _listed(
                summary.labels, action, card.id, city, _assassins(position, player, card, city)[0], victim
            )
            for victim in agents.victims(position, player, city)
        ]
    if position.cities[city].royalty == "alive" and (action == "hide-royalty" or has_disc(position, player)):
        able = _assassins(position, player, card, city)
        return [_listed(summary.labels, action, card.id, city, assassin) for assassin in able]
    return []


@lru_cache(maxsize=2048)
def _listed(
    labels: Labels, action: str, card: str, city: str, assassin: str, victim: str = ""
) -> AttemptMove:
    if victim:
        return labels.shared(AssassinateAgent(card, victim, assassin), city)
    return labels.shared(
        (HideRoyalty if action == "hide-royalty" else AssassinateRoyalty)(card, city, assassin)
    )


ASSASSINATE_ROYALTY = Action(AssassinateRoyalty, _attempt, _attempts, price=_price)
HIDE_ROYALTY = Action(HideRoyalty, _attempt, _attempts, price=_price)
ASSASSINATE_AGENT = Action(AssassinateAgent, _attempt, _attempts, price=_price)

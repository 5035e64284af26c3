"""Effects that draw double-agent tokens."""

from emerald_engine.model.components import Card
from emerald_engine.model.events import TokenKept, TokensDrawn
from emerald_engine.model.moves import Choose, Move, PlayCard
from emerald_engine.model.state import Player, merged, without
from emerald_engine.model.values import FollowUp
from emerald_engine.rules.action import Question
from emerald_engine.rules.chance import shuffled
from emerald_engine.rules.effect import Effect, Play
from emerald_engine.rules.position import Position


def _draw(position: Position, player: Player, number: int) -> tuple[str, ...]:
    tokens, position.token_supply = (
        tuple(sorted(position.token_supply[:number])),
        position.token_supply[number:],
    )
    if tokens:
        position.log.append(TokensDrawn(player.seat, len(tokens), tokens))
    return tokens


def _draw_and_keep_all(position: Position, player: Player, card: Card, target: str = "") -> None:
    player.double_agents = merged(player.double_agents, _draw(position, player, card.amount))


DRAW_TOKENS = Effect("draw-tokens", on_claim=_draw_and_keep_all)


def _searches(position: Position, player: Player, card: Card) -> list[PlayCard]:
    return [PlayCard(card.id, does="pick-tokens")] if position.token_supply else []


def _search(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    if min(card.amount, len(position.token_supply)) <= card.keep:
        _draw_and_keep_all(position, player, card)
    else:
        player.drawn = _draw(position, player, card.amount)
        _ask_to_keep(position, player, card.keep)


def _ask_to_keep(position: Position, player: Player, picks: int) -> None:
    position.ask_follow_up(FollowUp("keep-token", player.seat, picks=picks, tokens=len(player.drawn)))


def _choices(position: Position, player: Player) -> list[Move]:
    return [Choose(agent) for agent in player.drawn]


def _keep(position: Position, player: Player, move: Choose) -> None:
    picks = position.close_follow_up(move).picks - 1
    player.drawn = without(player.drawn, move.option)
    player.double_agents = merged(player.double_agents, (move.option,))
    position.log.append(TokenKept(player.seat, move.option))
    if picks:
        _ask_to_keep(position, player, picks)
    else:
        position.token_supply, player.drawn = shuffled(position, position.token_supply + player.drawn), ()


PICK_TOKENS = Effect("pick-tokens", Play(_searches, _search, quiet=True))
KEEP_TOKEN = Question("keep-token", "3.10", _choices, _keep)

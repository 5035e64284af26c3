"""When the game ends, and who wins (rule 10)."""

from emerald_engine.model.events import GameEnded, Resigned
from emerald_engine.model.state import Player
from emerald_engine.model.values import Result, Score
from emerald_engine.model.vocabulary import LOYALIST, Side
from emerald_engine.rules.discs import holding_discs
from emerald_engine.rules.position import Position
from emerald_engine.rules.score import final_parts


def reason_to_end(position: Position) -> str | None:
    """The first ending of rule 10.1 that holds after a whole action."""
    if position.ending:
        return position.ending
    if position.war == position.ruleset.top:
        return "war"
    if position.revolution == position.ruleset.top:
        return "revolution"
    for player in position.players:
        if player.score >= position.threshold:
            return "points"
    return None


def resign(position: Position, player: Player, out_of_time: bool) -> None:
    player.resigned, player.out_of_time = True, out_of_time
    position.log.append(Resigned(player.seat, out_of_time))
    if sum(not one.resigned for one in position.players) == 1:
        end_game(position, "resignation")


def end_game(position: Position, reason: str) -> None:
    caused_by = _caused_by(position, reason)
    for player in position.players:
        player.revealed = True
        player.score = player.side_score = sum(final_parts(position, player).values())
        # A resignation can cut an action short.
        position.token_supply += player.drawn
        player.drawn, player.offered = (), None
    position.result = final_count(position, reason, caused_by)
    position.turn_seat = position.attempt = position.follow_up = position.ending = None
    position.prompt_kind, position.waiting_for = "", ()
    position.log.append(GameEnded(position.result))


def _caused_by(position: Position, reason: str) -> list[int]:
    if reason == "points":
        return [player.seat for player in position.players if player.score >= position.threshold]
    if reason == "resignation":
        return [player.seat for player in position.players if player.resigned]
    return [] if reason in ("round-limit", "aborted") or position.turn_seat is None else [position.turn_seat]


def final_count(position: Position, reason: str, caused_by: list[int] | None) -> Result:
    scores = [
        Score(
            one.seat,
            one.identity,
            one.score,
            final_parts(position, one),
            holding_discs(position, one) + one.known,
            one.resigned,
            one.out_of_time,
        )
        for one in position.players
    ]
    lowest = min(score.total for score in scores)
    last = [score for score in scores if score.total == lowest]
    eliminated, why = (None, None) if reason in ("resignation", "aborted") else _elimination(scores, last)
    tied = [] if reason == "aborted" else _best_contenders(scores, eliminated)
    most_discs = max((score.discs or 0 for score in tied), default=0)
    return Result(
        reason=reason,
        winners=[score.seat for score in tied if score.discs == most_discs],
        eliminated_side=eliminated,
        scores=scores,
        caused_by=caused_by,
        elimination=why,
        last=[score.seat for score in last],
        tied=[score.seat for score in tied],
    )


def _elimination(scores: list[Score], last: list[Score]) -> tuple[Side | None, str]:
    if len({score.identity for score in scores}) == 1:
        return None, "one-side"
    if len({score.identity for score in last}) == 1:
        return last[0].identity, "lowest-score"
    return LOYALIST, "tie-for-lowest"


def _best_contenders(scores: list[Score], eliminated: Side | None) -> list[Score]:
    remaining = [score for score in scores if not score.resigned]
    contenders = [score for score in remaining if score.identity != eliminated] or remaining
    best = max(score.total for score in contenders)
    return [score for score in contenders if score.total == best]

"""A finished game's record, and what can be replayed from it."""

from emerald_engine import Game, View
from emerald_engine.events import Message
from emerald_engine.record import RULES_VERSION, Options, Record, RecordedMove, Resign, replay
from emerald_service.games import reading
from emerald_service.games.visit import Visit
from emerald_service.problems import Problem, invalid
from emerald_service.store.head import FINISHED
from emerald_service.wire import ReplayQuery, ScoreHistory


def record(visit: Visit) -> Record:
    sitting, head, games = visit.sitting, visit.sitting.head, visit.service.games
    if head.status != FINISHED:
        raise Problem("not-finished", "This holds the game's secrets. Ask again once the game has ended.")
    assert sitting.game.result is not None and head.rules_version is not None
    return Record(
        rules_version=head.rules_version,
        options=Options(
            players=head.options.players,
            max_rounds=head.options.max_rounds,
            setup=games.setup(head.id),
            rigged=head.rigged,
            seed_hash=reading.commitment(head),
            names=reading.seated(head),
        ),
        edition=sitting.edition,
        seed=head.seed,
        moves=[RecordedMove(one.seat, one.by, one.move) for one in games.moves(head.id)],
        result=sitting.game.result,
    )


def earlier_view(visit: Visit, query: ReplayQuery) -> View:
    whole, head = _replayable(visit), visit.sitting.head
    if query.at is not None and query.at > len(whole.moves):
        raise invalid("at", f"The game has {len(whole.moves)} moves. Give 0 to {len(whole.moves)}.")
    if query.seat is not None and query.seat >= head.options.players:
        raise invalid("seat", f"Give a seat from 0 to {head.options.players - 1}.")
    seen = replay(whole, query.at).view(query.seat, names=whole.options.names)
    reading.label(seen, head)

    # A replay knows nothing of table talk, which has its own places in the real log.
    log = visit.service.games.events(head.id, 0, head.last_seq)
    played = [seq for seq, event in enumerate(log, 1) if not isinstance(event, Message)]
    seen.last_seq = played[seen.last_seq] - 1 if seen.last_seq < len(played) else head.last_seq
    if (after := query.events_after) is not None:
        seen.events = reading.as_seen_by(query.seat, log[after : seen.last_seq], after, visit.sitting)
    return seen


def score_history(visit: Visit) -> ScoreHistory:
    whole = _replayable(visit)
    game = replay(whole, 0)
    history = [_scores(game)]
    for entry in whole.moves:
        if isinstance(entry.move, Resign):
            game.resign(entry.seat)
        else:
            game.apply(entry.seat, entry.move)
        history.append(_scores(game))
    return ScoreHistory(history)


def _scores(game: Game) -> list[int]:
    return [player.score for player in game.view().seats]


def _replayable(visit: Visit) -> Record:
    whole = record(visit)
    if whole.rules_version != RULES_VERSION:
        raise Problem("other-rules", "The rules have changed since this game. Its log and its record remain.")
    return whole

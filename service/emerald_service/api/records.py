"""Routes for going over a finished game."""

from collections.abc import Callable

from emerald_engine import View
from emerald_engine.record import Record
from emerald_protocol.games import ScoreHistory
from emerald_service.api.blueprint import Blueprint, has_etag, refuses
from emerald_service.api.guards import in_game
from emerald_service.api.replies import Reply, tagged_reply
from emerald_service.games import reading, records
from emerald_service.games.transaction import GameTransaction
from emerald_service.wire import ReplayQuery

blp = Blueprint("records", __name__, description="Once a game has ended, nothing in it is secret.")


@blp.get("/v1/games/<id>/record")
@in_game()
@blp.response(200, Record)
@has_etag
@refuses("not-finished")
def get_record(tx: GameTransaction) -> Reply:
    """Get the record

    The seed, the edition and every move: enough to replay the game and to check it against `seed_hash`.
    """
    return _cacheable(tx, "record", lambda: records.record(tx))


@blp.get("/v1/games/<id>/replay")
@in_game()
@blp.arguments(ReplayQuery, location="query")
@blp.response(200, View)
@has_etag
@refuses("not-finished")
def get_replay(tx: GameTransaction, query: ReplayQuery) -> Reply:
    """Get an earlier view

    What any seat, or a spectator, saw after so many moves. Its `last_seq` is where the log stood then.
    """
    return _cacheable(
        tx, f"replay-{query.at}-{query.seat}-{query.events_after}", lambda: records.earlier_view(tx, query)
    )


@blp.get("/v1/games/<id>/scores")
@in_game()
@blp.response(200, ScoreHistory)
@has_etag
@refuses("not-finished")
def get_scores(tx: GameTransaction) -> Reply:
    """Get the scores after each move

    The first entry is from before any move, and the last is the final count.
    """
    return _cacheable(tx, "scores", lambda: records.score_history(tx))


def _cacheable(tx: GameTransaction, what: str, build: Callable[[], object]) -> Reply:
    """Only for five minutes, since the game may yet be deleted."""
    records.require_finished(tx)
    scope = "private" if tx.meta.options.private else "public"
    return tagged_reply(f"{reading.state_tag(tx.meta)}-{what}", build, f"{scope}, max-age=300")

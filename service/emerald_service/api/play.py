"""Routes for looking at a game and playing in it."""

import contextlib
from inspect import cleandoc
from typing import Final

from msgspec import to_builtins

from emerald_engine import Move, View
from emerald_engine.model.events import Message
from emerald_engine.model.moves import ACTIONS
from emerald_protocol.games import EventPage
from emerald_service.api.blueprint import Blueprint, has_etag, refuses
from emerald_service.api.guards import idempotent, in_game
from emerald_service.api.incoming import client_network, current_environ
from emerald_service.api.replies import Reply, etag_for, tagged_reply
from emerald_service.api.views import view_or_text, view_reply, view_tag
from emerald_service.games import play, reading, talk
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem
from emerald_service.store import allowance
from emerald_service.wire import EventsQuery, MissedPrompt, MoveQuery, NewMessage, ViewOptions, ViewQuery

_MOVE_REFUSALS: Final = ("not-started", "game-over", "stale-prompt", "not-your-turn", "illegal-move")

blp = Blueprint("play", __name__, description="Look at the game, wait for your prompt and answer it.")
actions = Blueprint(
    "actions", __name__, description="A route for each action, for moves that you write yourself."
)


@blp.get("/v1/games/<id>/view")
@in_game()
@blp.arguments(ViewQuery, location="query")
@blp.response(200, View)
@has_etag
@refuses("rate-limited")
def get_view(tx: GameTransaction, query: ViewQuery) -> Reply:
    """Get your view

    All that your seat may know, with your `prompt` if you must answer now. Without a seat's token, the
    spectator's view. With `wait` the answer is held back until there is news, or the time is up; a finished
    game answers at once. Table talk is no news here: poll the events for that. With
    `Accept: text/plain` the view comes as text.
    """
    known = current_environ().get("HTTP_IF_NONE_MATCH", "")
    if query.wait:
        is_behind = known and etag_for(view_tag(tx, query)) not in known
        if query.until or query.since is not None or not is_behind:
            reading.await_view(tx, query, query.since)
    return tagged_reply(view_tag(tx, query), lambda: view_or_text(tx, query))


@blp.get("/v1/games/<id>/events")
@in_game()
@blp.arguments(EventsQuery, location="query")
@blp.response(200, EventPage)
@refuses("rate-limited")
def get_events(tx: GameTransaction, query: EventsQuery) -> EventPage:
    """Get the log

    Everyone gets every event under the same `seq`; only its secret fields differ. With `wait` the answer is
    held back until there is an event after `after`; a finished game answers at once.
    """
    return reading.event_page(tx, query)


@blp.post("/v1/games/<id>/actions")
@in_game("seat")
@blp.arguments(MoveQuery, location="query")
@blp.arguments(Move, example={"action": "place-main-agent", "city": "london"})
@blp.response(200, View)
@refuses(*_MOVE_REFUSALS)
def make_move(tx: GameTransaction, query: MoveQuery, body: Move) -> Reply:
    """Make a move

    Post an entry of `prompt.moves` as it stands, or any other legal move. The answer is your new view, after
    the built-in bots have played. With its `prompt_id` a move can be sent any number of times and is applied
    once. Without, it answers whichever prompt is open. With `wait` and `until=prompt` the answer is held
    back until you must decide again.
    """
    return _move_and_wait(tx, query, body)


def _move_and_wait(tx: GameTransaction, query: MoveQuery, move: Move) -> Reply:
    play.make_move(tx, move)
    if query.wait:
        with contextlib.suppress(Problem):  # The move is made, and a 4xx would say that it is not.
            reading.await_view(tx, query)
    return view_reply(tx, query)


def _add_action_route(name: str) -> None:
    action = ACTIONS[name]
    summary, description = name.replace("-", " ").capitalize(), cleandoc(action.move.__doc__ or "")

    @actions.post(f"/v1/games/<id>/actions/{name}", endpoint=name.replace("-", "_"))
    @in_game("seat")
    @actions.arguments(MoveQuery, location="query")
    @actions.arguments(action.move, example=to_builtins(action.example))
    @actions.response(200, View)
    @actions.doc(summary=summary, description=description)
    @refuses(*_MOVE_REFUSALS)
    def act(tx: GameTransaction, query: MoveQuery, body: Move) -> Reply:
        return _move_and_wait(tx, query, body)


for _name in ACTIONS:
    _add_action_route(_name)


@blp.post("/v1/games/<id>/timeout")
@in_game("seat")
@blp.arguments(ViewOptions, location="query")
@blp.arguments(MissedPrompt, example={"prompt_id": 0})
@blp.response(200, View)
@refuses("not-started")
def miss_prompt(tx: GameTransaction, query: ViewOptions, body: MissedPrompt) -> Reply:
    """Miss a prompt

    For a program whose bot has failed. It counts as a timeout, without the wait for the clock.
    Once that prompt has closed, this changes nothing.
    """
    play.miss(tx, body.prompt_id)
    return view_reply(tx, query)


@blp.post("/v1/games/<id>/resignation")
@in_game("seat")
@blp.arguments(ViewOptions, location="query")
@blp.response(200, View)
@refuses("not-started", "game-over")
def resign(tx: GameTransaction, query: ViewOptions) -> Reply:
    """Resign

    A built-in bot plays your seat from now on, and you cannot win. Your token can still read and talk.
    Resigning again changes nothing.
    """
    play.resign(tx)
    return view_reply(tx, query)


@blp.post("/v1/games/<id>/messages")
@in_game("seat")
@blp.arguments(NewMessage, example={"text": "Good luck."})
@idempotent
@blp.response(201, Message)
@refuses("rate-limited")
def send_message(tx: GameTransaction, body: NewMessage, key: str | None) -> Message:
    """Talk to the table

    Before, during or after play. It becomes an event of type `message`, and leaves `version` alone.
    """
    tx.services.allowance.spend(client_network(), allowance.ENTRY + len(body.text.encode()))
    return talk.say(tx, body.text, key)

"""One game on a server, as one seat, its host or a spectator has it."""

import math
import time
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from emerald_client.errors import Problem
from emerald_client.replies import read
from emerald_client.transport import (
    POLL_SECONDS,
    UNTRANSLATED,
    Resource,
    Transport,
    bearer,
    once,
    plain_number,
    segment,
)
from emerald_engine.model.choices import Choices, Preview
from emerald_engine.model.components import Edition
from emerald_engine.model.events import Event, Message
from emerald_engine.model.moves import Move, bare
from emerald_engine.model.view import View
from emerald_engine.words.language import _, all_of
from emerald_engine.words.recap import Recap
from emerald_protocol.coaching import Hints, Practice, Reviews
from emerald_protocol.competition import RatingChanges
from emerald_protocol.games import EventPage, Joined, Occupant, Orders, Rematch, Summary
from emerald_protocol.guide import Guide

AnyMove = Move | Mapping[str, Any]

_EVENTS_IN_A_PAGE = 1000

_KEY_WILL_DO = ("revoked", "needs-key")


class RemoteGame(Resource):
    """One game on a server, from `Client.join` or `Client.game`. `seat` is known once a reply has said it."""

    def __init__(self, transport: Transport, id: str, token: str | None, invite: str | None) -> None:
        super().__init__(transport, f"/v1/games/{segment(id)}")
        self.id = id
        self.token = token
        self.seat: int | None = None
        self._invite = invite
        self._prompt_id: int | None = None
        self._version: int | None = None

    def summary(self) -> Summary:
        summary = read(self._request("GET", ""), Summary)
        if summary.your_seat is not None:
            self.seat = summary.your_seat
        return summary

    def edition(self) -> Edition:
        """The edition that this game began with."""
        return read(self._request("GET", "/edition", headers=UNTRANSLATED), Edition)

    def view(
        self, *, events_after: int | None = None, since: int | None = None, wait: int = 0, moves: bool = True
    ) -> View:
        """The view now. With `since`, wait up to so many seconds for its version to differ from that.

        With `moves=False` the prompt lists no moves, which is quicker for a bot that makes its own.
        """
        return self._view("GET", "/view", since=since, wait=wait or None, **_form(events_after, moves))

    def wait(
        self, timeout: float | None = None, *, events_after: int | None = None, moves: bool = True
    ) -> View:
        """The view once this seat has a prompt, the game is over or `timeout` seconds have passed."""
        deadline = deadline_after(timeout)
        while True:
            query = _form(events_after, moves) | until_prompt(deadline - time.monotonic())
            view = self._view("GET", "/view", **query)
            if view.prompt or view.result or time.monotonic() >= deadline:
                return view

    def text(self) -> str:
        """The view in words, for people and language models."""
        return self._request("GET", "/view", headers={"Accept": "text/plain"}).decode()

    def act(
        self, move: AnyMove, *, events_after: int | None = None, wait: float = 0, moves: bool = True
    ) -> View:
        """Make a move, exactly once, and return the new view.

        A move with no `prompt_id` answers the prompt in the view last returned, or else the open one.
        With `wait`, the same request waits up to so many seconds (25 at most) for your next prompt.
        """
        body = _as_sent(move)
        if body.get("prompt_id") is None:
            body["prompt_id"] = self._open_prompt() if self._prompt_id is None else self._prompt_id
        return self._view("POST", "/actions", body, **_form(events_after, moves), **until_prompt(wait))

    def choices(self, picks: Iterable[str] = ()) -> Choices:
        """The next step towards a move, after these picks."""
        return read(self._request("GET", "/choices", picks=",".join(picks) or None), Choices)

    def preview(self, move: AnyMove) -> Preview:
        """What a move would do. Nothing is applied."""
        return read(self._request("POST", "/preview", _as_sent(move)), Preview)

    def hint(self) -> Hints:
        """Your best few moves, each with your chance of winning and a reason. The game must have `hints`."""
        return read(self._request("GET", "/hint"), Hints)

    def review(self, timeout: float | None = None) -> Reviews:
        """The finished game's review. Its `status` is "waiting" only if `timeout` seconds passed first."""
        deadline = deadline_after(timeout)
        reviews = read(self._request("POST", "/review"), Reviews)
        while reviews.status == "waiting" and (left := deadline - time.monotonic()) > 0:
            reviews = read(self._request("GET", "/review", wait=min(left, POLL_SECONDS)), Reviews)
        return reviews

    def practice(self, at: int, seat: int, bot: str | None = None) -> "RemoteGame":
        """That seat in a new, private game against bots, which goes on from after the first `at` moves."""
        headers = {"Emerald-Operator-Key": self._transport.operator_key, **once()}
        made = read(
            self._request("POST", "/practice", {"at": at, "seat": seat, "bot": bot}, headers), Practice
        )
        game = RemoteGame(self._transport, made.id, made.token, None)
        game.seat = made.seat
        return game

    def guide(self) -> Guide:
        """The game explained for a front end: tips, what scores, each card, and the final count."""
        return read(self._request("GET", "/guide"), Guide)

    def recap(self) -> Recap:
        """What happened since you last acted."""
        return read(self._request("GET", "/recap"), Recap)

    def take_back(self, *, events_after: int | None = None) -> View:
        """Undo your move that led to the view last returned, or else to the present one."""
        version = self.view().version if self._version is None else self._version
        return self._view("POST", "/takeback", {"version": version}, events_after=events_after)

    def orders(self) -> Orders:
        return read(self._request("GET", "/orders"), Orders)

    def set_orders(self, interrupt_with: Iterable[str] = (), against: str = "anyone") -> Orders:
        """Name the agents whose tokens interrupt an attempt for you: on "anyone", or only on "me"."""
        body = {"interrupt_with": list(interrupt_with), "against": against}
        return read(self._request("PUT", "/orders", body), Orders)

    def events(self, after: int = 0, *, wait: int = 0) -> list[Event]:
        """Every event after that `seq`. If there is none yet, wait up to so many seconds for one."""
        events: list[Event] = []
        while True:
            page = self._event_page(after, wait)
            events += page.events
            # A page can look empty because this release knows none of its types of event.
            after, wait = page.events[-1].seq if page.events else after + _EVENTS_IN_A_PAGE, 0
            if page.last_seq <= after:
                return events

    def _event_page(self, after: int, wait: int) -> EventPage:
        return read(self._request("GET", "/events", after=after, wait=wait or None), EventPage)

    def say(self, text: str) -> Message:
        return read(self._request("POST", "/messages", {"text": text}, once()), Message)

    def resign(self) -> View:
        """Leave the seat to the built-in bot. The token can still read."""
        return self._view("POST", "/resignation")

    def time_out(self, prompt_id: int, *, events_after: int | None = None) -> View:
        """Miss that prompt, as if its clock had run out. For a program whose bot has failed."""
        return self._view("POST", "/timeout", {"prompt_id": prompt_id}, events_after=events_after)

    def rating_changes(self) -> RatingChanges:
        """What the game did to its players' ratings. Ask again while `pending` is true."""
        return read(self._request("GET", "/ratings"), RatingChanges)

    def record(self) -> bytes:
        """The finished game as JSON, which `emerald_engine.record.load_record` reads."""
        return self._request("GET", "/record")

    def add_bot(self, bot: str = "heuristic") -> Occupant:
        """As the host, give a free seat to a built-in bot."""
        return read(self._request("POST", "/bots", {"bot": bot}, once()), Occupant)

    def invite(self, name: str) -> None:
        """As the host, keep a free seat for an account."""
        self._request("POST", "/invitations", {"reserved": name})

    def remove(self, seat: int) -> None:
        """Before the start, free your seat, or any as the host. In play, the host resigns an absent one."""
        self._request("DELETE", f"/seats/{seat}", headers=once(), done_if=("unauthorized",))

    def new_token(self, seat: int | None = None) -> str:
        """A new token for your seat, which this object then uses; or, as the host, for an absent player's."""
        own = self.summary().your_seat if self.seat is None else self.seat
        if seat is None and own is None:
            raise Problem.of("unauthorized", "You have no seat in this game. Say which seat.")
        joined = read(
            self._request("POST", f"/seats/{own if seat is None else seat}/token", None, once()), Joined
        )
        if joined.seat == own:
            self.token = joined.token
        return joined.token

    def abort(self) -> View:
        """As the host, call the game off before every seat has had a turn."""
        return self._view("POST", "/abort")

    def rematch(self) -> "RemoteGame":
        """Your seat in a new game with the same players and options. Everyone who asks gets the same game."""
        headers = {"Emerald-Operator-Key": self._transport.operator_key}
        made = read(self._request("POST", "/rematch", None, headers), Rematch)
        game = RemoteGame(self._transport, made.id, made.token, None)
        game.seat = made.seat
        return game

    def delete(self) -> None:
        """As the host, delete a game that is not being played."""
        self._request("DELETE", "", done_if=("not-found",))

    def _request(self, *request: Any, **options: Any) -> bytes:
        try:
            return super()._request(*request, **options)
        except Problem as problem:
            # A token ends with the key that obtained it, and a rated rematch needs a key.
            if not (self.token and self._transport.key and problem.body.get("reason") in _KEY_WILL_DO):
                raise
        self.token = None
        return super()._request(*request, **options)

    def _secrets(self) -> dict[str, str | None]:
        return bearer(self.token or self._transport.key) | {"Emerald-Invite": self._invite}

    def _open_prompt(self) -> int:
        view = self.view()
        if view.prompt:
            return view.prompt.id
        raise no_prompt(view)

    def _view(self, method: str, path: str, body: object = None, **query: Any) -> View:
        view = read(self._request(method, path, body, **query), View)
        self._prompt_id, self._version = view.prompt.id if view.prompt else None, view.version
        if view.you:
            self.seat = view.you.seat
        return view


def no_prompt(view: View) -> Problem:
    """Why this viewer cannot move, under the code that the server would give."""
    if view.status == "open":
        return Problem.of("not-started", _("The game starts when its last seat is taken."))
    if view.result:
        return Problem.of("game-over", _("The game is over."))
    if view.you is None:
        return Problem.of("unauthorized", _("You have no seat in this game. Give a seat's token."))
    if view.seats[view.you.seat].out_of_time:
        return Problem.of("not-your-turn", _("You lost on time, so a bot plays your seat."))
    if view.seats[view.you.seat].resigned:
        return Problem.of("not-your-turn", _("You resigned or were removed, so a bot plays your seat."))
    awaited = all_of(str(view.seats[seat].name) for seat in view.waiting_for)
    return Problem.of(
        "not-your-turn", _("It is not your move: the game is waiting for {players}.").format(players=awaited)
    )


def deadline_after(timeout: float | None) -> float:
    if timeout is not None and math.isnan(timeout):
        raise Problem.of("invalid", "timeout: Give a number of seconds, or None.")
    return time.monotonic() + (math.inf if timeout is None else timeout)


def until_prompt(seconds: float) -> dict[str, Any]:
    """The query that holds one request until there is a prompt, for at most this long."""
    hold = math.ceil(max(0, min(seconds, POLL_SECONDS)))
    return {"until": "prompt", "wait": hold} if hold else {}


def _form(events_after: int | None, moves: bool) -> dict[str, Any]:
    return {"events_after": events_after, "moves": None if moves else "none"}


def _as_sent(move: AnyMove) -> dict[str, Any]:
    if isinstance(move, Mapping):
        return dict(move)
    # Without the fields that only describe it.
    body: dict[str, Any] = msgspec.to_builtins(bare(move), enc_hook=plain_number)
    return body if move.prompt_id is None else body | {"prompt_id": move.prompt_id}

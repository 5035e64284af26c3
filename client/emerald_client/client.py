"""`Client` is a server: its lobby, accounts and competitions."""

import time
from collections.abc import Iterator, Mapping
from typing import Any, Protocol, TypeVar

from emerald_client.remote_game import RemoteGame, deadline_after, until_prompt
from emerald_client.replies import NewGame, read
from emerald_client.transport import UNTRANSLATED, Resource, Transport, once, segment
from emerald_engine.model.components import Edition
from emerald_protocol.accounts import (
    Account,
    Blocked,
    BlockList,
    CreatedKey,
    Inbox,
    Key,
    KeyList,
    Profile,
    SignedIn,
)
from emerald_protocol.competition import (
    BotList,
    BuiltInBot,
    Leaderboard,
    LeaderboardRow,
    QueuePlace,
    RatingEntry,
    RatingHistory,
    Tournament,
    TournamentPage,
    TournamentRounds,
    TournamentSummary,
)
from emerald_protocol.games import EditionList, GamePage, Imported, Joined, Summary

DEFAULT_SERVER = "http://127.0.0.1:8000"


class _Paged(Protocol):
    next_cursor: str | None


Page = TypeVar("Page", bound=_Paged)


class Client(Resource):
    """A game server.

    A request whose reply is lost, or that meets a busy server, is sent again unchanged, after any
    `Retry-After`: at most `attempts` times, and not once `patience` seconds have gone by. None is applied
    twice. A refusal raises `Problem`, and running out of retries raises `Unavailable`.

    With an account's `key`, it acts as that account. Give each thread a client of its own.
    """

    def __init__(
        self,
        server: str = DEFAULT_SERVER,
        *,
        key: str | None = None,
        operator_key: str | None = None,
        admin_key: str | None = None,
        attempts: int = 8,
        patience: float = 60,
    ) -> None:
        super().__init__(Transport(server, attempts, patience), "/v1")
        self._transport.key, self._transport.operator_key = key, operator_key
        self._as_operator = {"Emerald-Operator-Key": operator_key}
        self._as_admin = {"Emerald-Admin-Key": admin_key, "Authorization": None}
        self.server = self._transport.server

    @property
    def key(self) -> str | None:
        """The account's key, as given or as `register` or `login` got it."""
        return self._transport.key

    def close(self) -> None:
        """Let go of the connection. A later request opens a new one."""
        self._transport.session.close()

    # Games.

    def create(self, players: int, **options: Any) -> NewGame:
        """Open a game, with any options of `POST /v1/games`. It does not seat you: `join` does."""
        body = _given(players=players, **options)
        return read(self._request("POST", "/games", body, self._as_operator | once()), NewGame)

    def join(self, game: str, name: str | None = None, *, invite: str | None = None) -> RemoteGame:
        """Take the lowest free seat. With no account, keep the result's `token`: it is the only way back."""
        remote = self.game(game, invite=invite)
        joined = read(remote._request("POST", "/seats", _given(name=name), once()), Joined)
        remote.seat, remote.token = joined.seat, joined.token
        return remote

    def game(self, game: str, token: str | None = None, *, invite: str | None = None) -> RemoteGame:
        """A game as the token's holder has it; with none, as your account or a spectator. Nothing is sent."""
        return RemoteGame(self._transport, game, token, invite)

    def games(self, status: str | None = None, **filters: Any) -> Iterator[Summary]:
        """Public games, newest first. Filters: `players`, `edition`, `rated`, `account` and `tournament`."""
        for page in self._pages("/games", GamePage, status=status, **filters):
            yield from page.games

    def export(self, tournament: str | None = None) -> Iterator[bytes]:
        """The record of each of your finished games, or of a tournament's, as `load_record` reads it."""
        whose = "/me" if tournament is None else f"/tournaments/{segment(tournament)}"
        return self._transport.lines(f"{self._path}{whose}/export", self._secrets())

    def import_record(self, record: object) -> Imported:
        """Have a `Record`, or its JSON, verified and kept as a private finished game."""
        body = record.encode() if isinstance(record, str) else record
        return read(self._request("POST", "/imports", body, self._as_operator | once()), Imported)

    def editions(self) -> list[str]:
        """The ids of the editions that the server offers."""
        return [edition.id for edition in read(self._request("GET", "/editions"), EditionList).editions]

    def edition(self, edition: str) -> Edition:
        return read(self._request("GET", f"/editions/{segment(edition)}", headers=UNTRANSLATED), Edition)

    # Accounts.

    def register(self, name: str, kind: str = "person", password: str | None = None) -> SignedIn:
        """Make an account for a "person" or a "bot", and act as it from now on."""
        return self._sign_in("/accounts", _given(name=name, kind=kind, password=password), self._as_operator)

    def login(self, name: str, password: str) -> SignedIn:
        """Get a new key to an account, and act as it from now on."""
        return self._sign_in("/login", {"name": name, "password": password}, {})

    def me(self) -> Account:
        return read(self._request("GET", "/me"), Account)

    def update_me(self, **changes: str | None) -> Account:
        """Set `password` or `webhook_url`, with your `current_password` if you have one. None removes one."""
        return read(self._request("PATCH", "/me", changes), Account)

    def close_account(self, *, current_password: str | None = None) -> None:
        """Delete your keys and personal data for good. Your games go on, and their tokens still work."""
        self._request("DELETE", "/me", _proof(current_password), done_if=("unauthorized",))
        self._transport.key = None

    def keys(self) -> list[Key]:
        return read(self._request("GET", "/me/keys"), KeyList).keys

    def create_key(self, label: str | None = None) -> CreatedKey:
        return read(self._request("POST", "/me/keys", _given(label=label), once()), CreatedKey)

    def revoke_key(self, id: str, *, current_password: str | None = None) -> None:
        """It ends all that the key obtained. Only your own key, and those that it made, need no password."""
        path, proof = f"/me/keys/{segment(id)}", _proof(current_password)
        self._request("DELETE", path, proof, done_if=("not-found", "unauthorized"))

    def block(self, name: str) -> None:
        """Stop an account from inviting you, or being queued with you."""
        self._request("PUT", f"/me/blocks/{segment(name)}")

    def unblock(self, name: str) -> None:
        self._request("DELETE", f"/me/blocks/{segment(name)}")

    def blocks(self) -> Iterator[Blocked]:
        for page in self._pages("/me/blocks", BlockList):
            yield from page.blocks

    def account(self, name: str) -> Profile:
        """What anyone may know of an account."""
        return read(self._request("GET", f"/accounts/{segment(name)}"), Profile)

    def inbox(
        self, status: str | None = None, *, since: str | None = None, wait: int = 0, cursor: str | None = None
    ) -> Inbox:
        """A page of your games. With `since`, wait up to so many seconds for its revision to differ."""
        query = _given(status=status, since=since, wait=wait or None, cursor=cursor)
        return read(self._request("GET", "/me/games", **query), Inbox)

    def wait(self, timeout: float | None = None) -> Inbox:
        """Your inbox, once a game awaits you or `timeout` seconds have passed. That game comes first."""
        deadline = deadline_after(timeout)
        while True:
            inbox = read(
                self._request("GET", "/me/games", **until_prompt(deadline - time.monotonic())), Inbox
            )
            if any(game.your_turn for game in inbox.games) or time.monotonic() >= deadline:
                return inbox

    def claim_seat(self, game: str, token: str) -> Summary:
        """Make a seat that you took as a guest your account's."""
        return read(self._request("POST", "/me/seats", {"game": game, "token": token}), Summary)

    def dismiss(self, game: str) -> None:
        """Decline an invitation, or hide a finished game from your inbox."""
        self._request("DELETE", f"/me/games/{segment(game)}", done_if=("not-found",))

    # Competition.

    def bots(self) -> list[BuiltInBot]:
        """The bots that this server can seat."""
        return read(self._request("GET", "/bots"), BotList).bots

    def leaderboard(
        self, *, edition: str | None = None, players: int | None = None, kind: str | None = None
    ) -> Iterator[LeaderboardRow]:
        """The ratings for one edition and number of players, best first."""
        for page in self._pages("/leaderboard", Leaderboard, edition=edition, players=players, kind=kind):
            yield from page.rows

    def rating_history(
        self, name: str, *, edition: str | None = None, players: int | None = None
    ) -> Iterator[RatingEntry]:
        """The account's rating after each of its games on one leaderboard, the latest first."""
        path = f"/accounts/{segment(name)}/history"
        for page in self._pages(path, RatingHistory, edition=edition, players=players):
            yield from page.entries

    def enqueue(
        self, players: int, *, edition: str | None = None, turn_seconds: float | None = None
    ) -> QueuePlace:
        """Ask for a rated game. Call `queue` at least once a minute to keep your place."""
        body = _given(players=players, edition=edition, turn_seconds=turn_seconds)
        return read(self._request("POST", "/queue", body, once()), QueuePlace)

    def queue(self) -> QueuePlace:
        """Your place in the queue. Its `game` is set once you have been seated."""
        return read(self._request("GET", "/queue"), QueuePlace)

    def dequeue(self) -> None:
        self._request("DELETE", "/queue")

    def create_tournament(
        self, name: str, format: str, players: int, turn_seconds: float, **options: Any
    ) -> Tournament:
        """Open a "round-robin" or "swiss" one. The options are `rounds`, `edition`, `rated` and `private`."""
        body = _given(name=name, format=format, players=players, turn_seconds=turn_seconds, **options)
        return read(self._request("POST", "/tournaments", body, self._as_operator | once()), Tournament)

    def tournaments(self, status: str | None = None) -> Iterator[TournamentSummary]:
        for page in self._pages("/tournaments", TournamentPage, status=status):
            yield from page.tournaments

    def tournament(self, id: str) -> Tournament:
        return read(self._request("GET", f"/tournaments/{segment(id)}"), Tournament)

    def tournament_rounds(self, id: str) -> TournamentRounds:
        """Each round's tables, results and byes."""
        return read(self._request("GET", f"/tournaments/{segment(id)}/rounds"), TournamentRounds)

    def enter_tournament(self, id: str, *, bot: str | None = None, invite: str | None = None) -> Tournament:
        """Enter your account; or, as the organiser, a built-in bot. A private one takes its `invite`."""
        path = f"/tournaments/{segment(id)}/entrants"
        return read(self._request("POST", path, _given(bot=bot, invite=invite), once()), Tournament)

    def start_tournament(self, id: str) -> Tournament:
        return read(self._request("POST", f"/tournaments/{segment(id)}/start"), Tournament)

    def stop_tournament(self, id: str) -> Tournament:
        """As its organiser, end it with the standings as they are."""
        return read(self._request("POST", f"/tournaments/{segment(id)}/stop"), Tournament)

    def withdraw(self, id: str, entrant: str) -> None:
        """Withdraw yourself; or, as the organiser, anyone. During play they are paired no more."""
        path = f"/tournaments/{segment(id)}/entrants/{segment(entrant)}"
        self._request("DELETE", path, None, None, ("not-found",))

    def delete_tournament(self, id: str) -> None:
        """As its organiser, unless it is being played."""
        self._request("DELETE", f"/tournaments/{segment(id)}", None, None, ("not-found",))

    # The operator, with `admin_key`.

    def admin_delete_game(self, game: str) -> None:
        self._request("DELETE", f"/games/{segment(game)}", None, self._as_admin, ("not-found",))

    def admin_delete_tournament(self, id: str) -> None:
        self._request("DELETE", f"/tournaments/{segment(id)}", None, self._as_admin, ("not-found",))

    def admin_close_account(self, name: str) -> None:
        self._request("DELETE", f"/accounts/{segment(name)}", None, self._as_admin, ("not-found",))

    def admin_create_key(self, name: str) -> CreatedKey:
        """A key for an owner who is locked out."""
        return read(
            self._request("POST", f"/accounts/{segment(name)}/keys", None, self._as_admin | once()),
            CreatedKey,
        )

    def _sign_in(self, path: str, body: object, headers: Mapping[str, str | None]) -> SignedIn:
        account = read(
            self._request("POST", path, body, {**headers, **once(), "Authorization": None}), SignedIn
        )
        self._transport.key = account.key
        return account

    def _pages(self, path: str, kind: type[Page], /, **query: Any) -> Iterator[Page]:
        while True:
            page = read(self._request("GET", path, **query), kind)
            yield page
            if not page.next_cursor:
                return
            query["cursor"] = page.next_cursor


def _proof(password: str | None) -> object:
    return _given(current_password=password) or None


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}

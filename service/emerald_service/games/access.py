"""Who is calling, and what they may do in a game."""

from typing import Final, NamedTuple

from emerald_engine.words.language import N_, _, sentences
from emerald_service.problems import Problem
from emerald_service.store.models import AccountRef, Departure, GameMeta
from emerald_service.store.tokens import hashed, shared_invite

_DEPARTURES_KEPT: Final = 10
_DEPARTURES: Final = {
    "removed": N_("The host removed you from this game."),
    "replaced": N_("Your seat has been given a new token, and the old one no longer works."),
    "revoked": N_("This token ended when the key that obtained it was revoked. Use your account's key."),
}


class Credentials(NamedTuple):
    token: str | None = None  # a seat's token, the host token, or an account's key
    invite: str | None = None

    @property
    def key(self) -> str | None:
        return self.token if self.token and self.token.startswith("em_") else None


class Caller(NamedTuple):
    """With neither a seat nor the host's rights, a spectator."""

    seat: int | None = None
    is_host: bool = False
    account: AccountRef | None = None  # only if they sent its key
    lost_seat: str | None = None  # how that account lost its seat
    key: bytes | None = None  # the hash of the key that they sent, or that obtained the token that they sent
    token_of: AccountRef | None = None  # whose token they sent, if it is an account's

    @property
    def identity(self) -> str | int | None:
        """Stays the same when the caller joins, so that a request which is sent again is recognised."""
        return self.account.id if self.account else self.seat

    def require_seat(self) -> int:
        if self.seat is None:
            raise self.refusal(_("This needs a seat's token, which joining the game gives you."))
        return self.seat

    def require_host(self) -> None:
        if not self.is_host:
            raise self.refusal(_("This needs the host token, which creating the game gave."))

    def require_own_or_host(self, seat: int) -> None:
        if not (self.is_host or self.seat == seat):
            raise self.refusal(_("This needs that seat's own token, or the host token."))

    def refusal(self, what_is_needed: str) -> Problem:
        if self.lost_seat:
            return departed("forbidden", self.lost_seat)
        is_known = self.seat is not None or self.is_host or self.account
        return Problem(
            "forbidden" if is_known else "unauthorized",
            sentences([what_is_needed, _("Send it as 'Authorization: Bearer <token>'.")]),
            field="Authorization",
        )


def identify(meta: GameMeta, credentials: Credentials | None, account: AccountRef | None) -> Caller:
    """Refuses anyone who may not see the game. With no `credentials` the caller is the service itself."""
    if credentials is None:
        return Caller()
    if account is None and credentials.token is not None:
        return _by_token(meta, hashed(credentials.token))
    caller = _by_account(meta, account)._replace(key=hashed(credentials.token or "")) if account else Caller()
    if meta.invite_hash and not (
        caller.is_host or any(account and one.id == account.id for one in meta.accounts)
    ):
        given = hashed(credentials.invite or "")
        if given not in (meta.invite_hash, hashed(shared_invite(meta.invite_hash))):
            if caller.lost_seat:
                raise departed("unauthorized", caller.lost_seat)
            raise Problem(
                "unauthorized",
                _("This game is private. Send a token, or its invite in the Emerald-Invite header."),
                field="Emerald-Invite",
            )
    return caller


def note_departure(meta: GameMeta, seat: int, reason: str, with_account: bool = True) -> None:
    """Call it before the seat changes hands."""
    occupant = meta.seat(seat)
    account_id = occupant.account.id if occupant.account and with_account else None
    meta.departures = (Departure(reason, occupant.token_hash, account_id), *meta.departures)[
        :_DEPARTURES_KEPT
    ]


def refused_key() -> Problem:
    return Problem(
        "unauthorized",
        _("This needs an account's key that has not been revoked. Send it as 'Authorization: Bearer <key>'."),
        field="Authorization",
    )


def _by_account(meta: GameMeta, account: AccountRef) -> Caller:
    seat, is_host = meta.seat_of(account.id), meta.host is not None and meta.host.id == account.id
    if seat is not None:
        return Caller(seat, is_host, account)
    return Caller(
        None,
        is_host,
        account,
        next((one.reason for one in meta.departures if one.account_id == account.id), None),
    )


def _by_token(meta: GameMeta, token_hash: bytes) -> Caller:
    for seat, occupant in enumerate(meta.seats):
        if occupant and occupant.token_hash == token_hash:
            return Caller(seat, key=occupant.token_key, token_of=occupant.account)
    if token_hash == meta.host_hash:
        return Caller(is_host=True, key=meta.host_key, token_of=meta.host)
    for departure in meta.departures:
        if departure.token_hash == token_hash:
            raise departed("unauthorized", departure.reason)
    raise Problem(
        "unauthorized",
        _("That is not a token of this game, or its seat has been freed."),
        field="Authorization",
    )


def departed(code: str, reason: str) -> Problem:
    return Problem(code, _(_DEPARTURES[reason]), field="Authorization", reason=reason)

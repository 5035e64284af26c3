"""What an operator can set. Each field is read from `EMERALD_<FIELD>`, and `redis_url` from `REDIS_URL`."""

import re
from collections.abc import Mapping
from ipaddress import ip_network
from typing import Annotated, Any, Final, Self
from urllib.parse import urlsplit

from msgspec import Meta, Struct, ValidationError, convert
from msgspec.structs import fields

DAY: Final = 86_400
HOST_AND_PORT: Final = r"(?P<host>[A-Za-z0-9_.-]+|\[[0-9A-Fa-f:]+\])(?::(?P<port>[0-9]{1,5}))?"

Size = Annotated[int, Meta(ge=1, le=10**9)]
SizeOrOff = Annotated[int, Meta(ge=0, le=10**9)]  # 0 switches it off
List = tuple[str, ...]  # separated by commas or spaces


class Settings(Struct, frozen=True, kw_only=True):
    redis_url: str
    redis_timeout_seconds: Annotated[float, Meta(gt=0, le=600)] = 2
    redis_memory_mb: Size | None = None
    editions: str | None = None
    secret: Annotated[str, Meta(min_length=16)] | None = None
    operator_key: str | None = None
    admin_key: Annotated[str, Meta(min_length=16)] | None = None
    trusted_proxies: List = ()
    cors_origins: List = ()
    webhook_hosts: List = ()

    keep_open_seconds: SizeOrOff = 30 * DAY
    keep_playing_seconds: SizeOrOff = 0
    keep_finished_seconds: SizeOrOff = 0
    keep_queue_seconds: Size = 60  # a place in the queue, after its holder last asked

    max_body_bytes: Size = 131_072
    max_body_entries: Size = 1_000  # fields and list entries, at any depth
    max_nesting: Annotated[int, Meta(ge=4, le=100)] = 8  # a `setup` goes four deep
    max_import_bytes: Size = 1_000_000
    max_import_moves: Size = 5_000
    max_name_length: Size = 60
    max_message_length: Size = 500
    max_held_polls: Size = 3_000  # in each web process
    max_messages: SizeOrOff = 1_000  # from each seat of a game
    max_talk_bytes: SizeOrOff = 100_000  # from each seat of a game
    max_joins: SizeOrOff = 500  # of each game, counting those who left again
    max_takebacks: SizeOrOff = 100  # by each seat of a game
    max_live_games: SizeOrOff = 200_000
    max_live_games_per_address: SizeOrOff = 10_000
    max_games_per_account: SizeOrOff = 1_000  # unfinished ones
    max_keys: Size = 100  # of each account
    max_invitations: SizeOrOff = 20  # that one account has not accepted from one sender
    max_blocks: Size = 1_000  # of each account
    max_entrants: Size = 256  # of each tournament
    max_tournament_games: Size = 5_000  # of each
    max_search_backlog: Size = 50  # games that wait for `search` to move
    megabytes_per_day: SizeOrOff = 200  # that each address may add
    max_review_backlog: Size = 50  # games that wait for their review
    hints_per_second: Annotated[int, Meta(ge=0, le=1000)] = 5  # for each address
    tournaments_per_minute: SizeOrOff = 60  # from each address
    registrations_per_minute: SizeOrOff = 120  # from each address
    logins_per_minute: SizeOrOff = 120  # from each address
    logins_to_one_account_per_minute: SizeOrOff = 10  # from each address
    creates_per_minute: SizeOrOff = 3_000  # from each address
    imports_per_minute: SizeOrOff = 60  # from each address
    exports_per_minute: SizeOrOff = 60  # from each address
    joins_per_minute: SizeOrOff = 12_000  # from each address
    messages_per_minute: SizeOrOff = 600  # from each seat of a game
    burst_per_second: Annotated[int, Meta(ge=0, le=1000)] = (
        50  # messages in a game, and new tokens for a seat
    )

    def __post_init__(self) -> None:
        for proxy in self.trusted_proxies:
            try:
                ip_network(proxy, strict=False)
            except ValueError:
                raise ValueError(
                    f"EMERALD_TRUSTED_PROXIES: {proxy!a} is not an address or a network such as 10.0.0.0/8."
                ) from None
        for host in self.webhook_hosts:
            if not re.fullmatch(HOST_AND_PORT, host):
                raise ValueError(f"EMERALD_WEBHOOK_HOSTS: write {host!a} like discord.com or 10.0.0.7:8080.")
        for origin in self.cors_origins:
            parts = urlsplit(origin)
            if origin != "*" and origin != f"{parts.scheme}://{parts.netloc}":
                raise ValueError(
                    f"EMERALD_CORS_ORIGINS: write {origin!a} like https://example.org, with no path, or as *."
                )

    def __repr__(self) -> str:
        return "Settings(...)"  # Several of them are secrets.

    @classmethod
    def from_env(cls, environment: Mapping[str, str]) -> Self:
        """A blank variable counts as unset. Raises `ValueError`, naming the variable at fault."""
        given: dict[str, Any] = {}
        for field in fields(cls):
            variable = variable_of(field.name)
            if text := environment.get(variable, "").strip():
                value = text.replace(",", " ").split() if field.type == List else text
                try:
                    given[field.name] = convert(value, field.type, strict=False)
                except ValidationError as error:
                    raise ValueError(f"{variable}: {error}. Change it, or unset it.") from None
        if "redis_url" not in given:
            raise ValueError("Set REDIS_URL to the Redis that is to keep the games.")
        return cls(**given)


def variable_of(field: str) -> str:
    return "REDIS_URL" if field == "redis_url" else f"EMERALD_{field.upper()}"

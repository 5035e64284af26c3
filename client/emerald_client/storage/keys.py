"""Saved account keys: one file for each server and account. The one last saved is the current one."""

import os
from collections.abc import Iterator
from pathlib import Path

import msgspec

from emerald_client.failures import usage
from emerald_client.parsing.links import server_address
from emerald_client.storage import home
from emerald_engine.words.language import _


class SavedKey(msgspec.Struct, kw_only=True):
    format: int = home.FORMAT
    server: str
    name: str
    key: str
    # After `logout`, another account's key stays saved, but is not used until its own `login`.
    in_use: bool = True
    pasted: bool = False  # It came from elsewhere, where it may still be in use.

    @property
    def path(self) -> Path:
        return home.home() / "keys" / f"{home.digest(self.server)}-{home.digest(self.name)}.json"

    def save(self) -> None:
        home.refuse_newer(self.path)
        home.write(self.path, self)

    def forget(self) -> None:
        was_current = self == saved_key(self.server)
        self.path.unlink(missing_ok=True)
        for other in list(saved_keys(self.server)) if was_current else ():
            msgspec.structs.replace(other, in_use=False).save()


def saved_keys(server: str | None = None) -> Iterator[SavedKey]:
    for path in home.newest_first("keys", f"{home.digest(server) if server else '*'}-*.json"):
        yield home.read(path, SavedKey)


def key_named(server: str, name: str) -> SavedKey | None:
    return next((one for one in saved_keys(server) if one.name.casefold() == name.casefold()), None)


def saved_key(server: str, player: str | None = None) -> SavedKey | None:
    """That of the account called `player`, if it is saved here; else that of the current account."""
    return (player and key_named(server, player)) or next(
        (one for one in saved_keys(server) if one.in_use), None
    )


def require_named(server: str, player: str | None) -> None:
    """For commands on an account, which must not act on the current one when another was asked for."""
    if player and not key_named(server, player):
        raise usage(
            _(
                "--as or EMERALD_PLAYER names {player}, but no such account is saved here for "
                "{server}. Use 'emerald login {player}'."
            ).format(player=player, server=server),
            "no-account",
        )


def key_from_environment(server: str) -> str | None:
    """EMERALD_KEY, unless EMERALD_SERVER says that it belongs to another server."""
    key, own_server = os.environ.get("EMERALD_KEY", "").strip(), os.environ.get("EMERALD_SERVER")
    return key if key and (not own_server or server_address(own_server) == server) else None


def key_for(server: str, player: str | None = None) -> str | None:
    if key := key_from_environment(server):
        return key
    saved = saved_key(server, player)
    return saved.key if saved else None

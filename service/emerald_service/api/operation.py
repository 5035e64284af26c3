"""The declaration of one route, from which it is both served and documented."""

from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct


class NoFields(Struct, frozen=True):
    """The query or the body of a route that takes none."""


@dataclass(frozen=True)
class Operation:
    """What a route takes and gives, and the refusals that are particular to it."""

    method: str
    path: str
    returns: Any = None
    status: int = 200
    caller: Literal["anyone", "operator", "seat", "host", "seat or host"] = "anyone"
    query: type[Struct] = NoFields
    body: Any = None
    example: dict[str, Any] | None = None
    refusals: tuple[str, ...] = ()
    takes_key: bool = False
    has_etag: bool = False
    uses_store: bool = True

    @property
    def is_about_a_game(self) -> bool:
        return "<id>" in self.path and self.path.startswith("/v1/games/")

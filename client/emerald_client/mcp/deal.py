"""What `start_game` deals, and how much of that the user has fixed."""

from typing import NamedTuple

from emerald_engine.model.vocabulary import MIN_PLAYERS


class Deal(NamedTuple):
    """What the model asks for. Offline, the usual bot takes each seat that `bots` leaves free."""

    players: int
    bots: list[str]
    online: bool
    max_rounds: int


class Fixed(NamedTuple):
    """The options of `emerald mcp`. With any of them, every game is offline."""

    seed: str | None = None
    bots: list[str] | None = None
    seat: int | None = None
    max_rounds: int | None = None

    @property
    def anything(self) -> bool:
        return any(option is not None for option in self)

    def applied_to(self, asked: Deal) -> Deal:
        players = len(self.bots) + 1 if self.bots else max(asked.players, (self.seat or 0) + 1, MIN_PLAYERS)
        online = asked.online and not self.anything
        return Deal(players, self.bots or asked.bots, online, self.max_rounds or asked.max_rounds)

"""Ratings by openskill's Plackett-Luce model, with its usual settings."""

from collections.abc import Hashable, Mapping, Sequence
from statistics import fmean
from typing import Final, TypeVar

from msgspec import Struct
from openskill.models import PlackettLuce

from emerald_protocol.ranking import Ranking

Player = TypeVar("Player", bound=Hashable)

_MODEL: Final = PlackettLuce()


class Rating(Struct, frozen=True):
    """`mu` estimates a player's strength, and `sigma` is the doubt about it. The default is a newcomer's."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def value(self) -> float:
        """The number to sort by: a strength that the player almost surely has. It starts at 0."""
        return self.mu - 3 * self.sigma


def rate(
    ratings: Mapping[Player, Rating], players: Sequence[Player], ranking: Ranking
) -> dict[Player, Rating]:
    """The new ratings of a game's `players`, who are listed by seat. One not in `ratings` is a newcomer.

    A game that nobody won changes nothing. A bot that had several seats gets the mean of their ratings.
    """
    before = {player: ratings.get(player, Rating()) for player in players}
    if not ranking.winners or len(before) == 1:
        return before
    teams = [[_MODEL.rating(before[player].mu, before[player].sigma)] for player in players]
    after = [team[0] for team in _MODEL.rate(teams, ranks=list(ranking.ranks))]
    seats = {
        player: [new for one, new in zip(players, after, strict=True) if one == player] for player in before
    }
    return {
        player: Rating(fmean(new.mu for new in own), fmean(new.sigma for new in own))
        for player, own in seats.items()
    }

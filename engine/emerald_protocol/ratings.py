"""The rating model: openskill's Bradley-Terry, in which a game is a duel between every two seats.

A better place wins more duels, so it never earns less than a worse one. Models that rate a whole table at
once break that where players tie, and openskill's handling of ties differs from release to release.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import Final, NamedTuple, TypeVar

from msgspec import Struct
from openskill.models import BradleyTerryFull

from emerald_protocol.ranking import Ranking

Player = TypeVar("Player", bound=Hashable)

_MODEL: Final = BradleyTerryFull()


class Rating(Struct, frozen=True):
    """`mu` estimates a player's strength, and `sigma` is the doubt about it. The default is a newcomer's."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def value(self) -> float:
        """The number to sort by: a strength that the player almost surely has. It starts at 0."""
        return self.mu - 3 * self.sigma


class Change(NamedTuple):
    """What one duel adds to a rating."""

    mu: float
    sigma: float

    @property
    def value(self) -> float:
        return self.mu - 3 * self.sigma

    def times(self, share: float) -> "Change":
        return Change(self.mu * share, self.sigma * share)


def duels(ratings: Sequence[Rating], seat: int, ranking: Ranking) -> dict[int, Change]:
    """What the seat earns against each other seat. Between two who both forfeited there is no duel."""
    return {
        other: _duel(ratings[seat], ratings[other], ranking.ranks[other] - ranking.ranks[seat])
        for other in range(len(ratings))
        if other != seat and not (seat in ranking.forfeits and other in ranking.forfeits)
    }


def changed(before: Rating, changes: Iterable[Change], seat: int, ranking: Ranking) -> Rating:
    """The seat's new rating. A win never lowers it and last place never raises it, whatever the odds."""
    changes = list(changes)
    after = Rating(
        before.mu + sum(one.mu for one in changes), before.sigma + sum(one.sigma for one in changes)
    )
    if seat in ranking.winners:
        return after if after.value >= before.value else before
    return before if ranking.ranks[seat] == max(ranking.ranks) and after.value > before.value else after


def rate(
    ratings: Mapping[Player, Rating], players: Sequence[Player], ranking: Ranking
) -> dict[Player, Rating]:
    """The new ratings of a game's `players`, who are listed by seat. One not in `ratings` is a newcomer.

    A game that nobody won changes nothing. A bot that had several seats gets the mean of their ratings.
    """
    before = {player: ratings.get(player, Rating()) for player in players}
    if not ranking.winners or len(before) == 1:
        return before
    seated = [before[player] for player in players]
    after = [
        changed(own, duels(seated, seat, ranking).values(), seat, ranking) for seat, own in enumerate(seated)
    ]
    seats = {
        player: [new for one, new in zip(players, after, strict=True) if one == player] for player in before
    }
    return {
        player: Rating(fmean(new.mu for new in own), fmean(new.sigma for new in own))
        for player, own in seats.items()
    }


def _duel(own: Rating, other: Rating, places_ahead: int) -> Change:
    """A draw is half a win and half a loss."""
    if not places_ahead:
        won, lost = _duel(own, other, 1), _duel(own, other, -1)
        return Change((won.mu + lost.mu) / 2, (won.sigma + lost.sigma) / 2)
    teams = [[_MODEL.rating(one.mu, one.sigma)] for one in (own, other)]
    after = _MODEL.rate(teams)[0][0] if places_ahead > 0 else _MODEL.rate(teams[::-1])[1][0]
    return Change(after.mu - own.mu, after.sigma - own.sigma)

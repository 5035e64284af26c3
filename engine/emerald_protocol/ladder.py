"""The rules of a server's leaderboard, which keep a rating honest where anyone can open accounts.

They only ever reduce a gain. A loss always costs what the model says.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Final

from msgspec import Struct

from emerald_protocol.ranking import Ranking
from emerald_protocol.ratings import Change, Rating, changed, duels

# The built-in bots' fixed ratings, which give the scale its meaning. docs/tournaments.md says how.
ANCHORS: Final = {"random": -19.0, "beginner": 16.0, "heuristic": 25.0, "expert": 37.0, "search": 42.0}

RESULTS_TO_ESTABLISH: Final = 10
MOST_RESULTS_FROM_ONE: Final = 4
MOST_GAIN_FROM_ONE: Final = 5.0
PROVISIONAL_CEILING: Final = 15.0
# For an established player, all provisional opponents also share one tally, under this id.
NEWCOMERS: Final = "provisional"


class Tally(Struct, frozen=True, array_like=True):
    """What a player has had from one opponent."""

    gain: float = 0  # in rating, less what was lost
    results: int = 0  # those that counted towards establishing the rating


class Contender(Struct, frozen=True):
    """A player on one leaderboard. `tallies` is by the opponent's id, and needs only those at the table."""

    id: str
    rating: Rating = Rating()
    results: int = 0  # against established opponents
    tallies: Mapping[str, Tally] = {}
    is_anchor: bool = False

    @property
    def is_provisional(self) -> bool:
        return self.results < RESULTS_TO_ESTABLISH


def anchor(id: str, bot: str) -> Contender:
    return Contender(id, Rating(ANCHORS[bot], 0), RESULTS_TO_ESTABLISH, is_anchor=True)


def after_game(
    table: Sequence[Contender], ranking: Ranking, unplayed: Collection[int] = ()
) -> list[Contender]:
    """The players of a game that someone won, by seat, as they stand after it.

    `unplayed` are the seats that hardly played. A duel with one of them can lower a rating, and no more.
    """
    return [
        one if one.is_anchor else _after(table, seat, ranking, unplayed) for seat, one in enumerate(table)
    ]


def _after(table: Sequence[Contender], seat: int, ranking: Ranking, unplayed: Collection[int]) -> Contender:
    player = table[seat]
    earned: list[tuple[Contender, Change]] = []
    met: dict[str, Contender] = {}
    for other, change in duels([one.rating for one in table], seat, ranking).items():
        opponent, was_played = table[other], seat not in unplayed and other not in unplayed
        if change.value > 0:
            change = change.times(_share(player, opponent, change.value) if was_played else 0)
        earned.append((opponent, change))
        if was_played and not opponent.is_provisional:
            met[opponent.id] = opponent

    rating = changed(player.rating, (change for _, change in earned), seat, ranking)
    tallies, results = dict(player.tallies), player.results
    if rating != player.rating:
        for opponent, change in earned:
            for id in _tallied_as(player, opponent):
                tally = tallies.get(id, Tally())
                tallies[id] = Tally(tally.gain + change.value, tally.results)
    for id in met if player.is_provisional else ():
        if (tally := tallies.get(id, Tally())).results < MOST_RESULTS_FROM_ONE:
            tallies[id], results = Tally(tally.gain, tally.results + 1), results + 1
    return Contender(player.id, rating, results, tallies)


def _tallied_as(player: Contender, opponent: Contender) -> list[str]:
    """The tallies that limit the gain. A built-in bot has none, since it cannot lose on purpose."""
    if opponent.is_anchor:
        return []
    return (
        [opponent.id, NEWCOMERS] if opponent.is_provisional and not player.is_provisional else [opponent.id]
    )


def _share(player: Contender, opponent: Contender, gain: float) -> float:
    """How much of a gain the player keeps. It shrinks near a limit, so more wins still earn more."""
    limits = [
        (MOST_GAIN_FROM_ONE, player.tallies.get(id, Tally()).gain) for id in _tallied_as(player, opponent)
    ]
    if player.is_provisional and opponent.is_provisional:
        limits.append((PROVISIONAL_CEILING, player.rating.value))
    return max(0, min([1, *((limit - reached) / max(limit, gain) for limit, reached in limits)]))

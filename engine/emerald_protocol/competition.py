"""Replies about ratings, the queue and tournaments."""

from typing import Annotated, Literal

from msgspec import UNSET, Struct, UnsetType

from emerald_engine.model.vocabulary import Seat, Status, about
from emerald_protocol.games import Seconds, Time

TournamentFormat = Literal["round-robin", "swiss"]

_Provisional = Annotated[bool, about("The rating has not yet been earned against established players.")]


class _Rated(Struct, kw_only=True):
    rating: Annotated[float, about("`mu` - 3 x `sigma`: a strength that the player almost surely has.")]
    mu: Annotated[float, about("The best estimate of the player's strength. It starts at 25.")]
    sigma: Annotated[float, about("The doubt about `mu`. It shrinks with each game.")]
    games: int
    wins: Annotated[int, about("Games won, alone or shared.")]
    provisional: _Provisional


class PoolRating(_Rated, kw_only=True):
    """A player's rating for one edition and number of players."""

    edition: str
    players: int


class LeaderboardRow(_Rated, kw_only=True):
    """One player's place on a leaderboard."""

    account: Annotated[str, about("The name of an account, or of a built-in bot.")]
    kind: Literal["person", "bot"]
    built_in: Annotated[bool, about("It is one of the server's own bots, which have no profile.")]


class Leaderboard(Struct, kw_only=True):
    """The ratings for one edition and number of players, best first, and provisional ones last."""

    edition: str
    players: int
    rows: list[LeaderboardRow]
    next_cursor: Annotated[str | None, about("Null on the last page.")]


class RatingEntry(Struct):
    """A rating as one game left it."""

    game: Annotated[str | None, about("The game's id. Null for a game of a private tournament.")]
    at: Annotated[Time, about("When the game ended.")]
    rating: float
    provisional: _Provisional


class RatingHistory(Struct):
    """An account's rating on one leaderboard after each game, the latest first."""

    entries: list[RatingEntry]
    next_cursor: Annotated[str | None, about("Null on the last page.")]


class RatingChange(Struct):
    """What a game did to the rating of the account in one seat."""

    seat: Seat
    before: float
    after: float
    provisional: _Provisional


class RatingChanges(Struct):
    """What a game did to its players' ratings. Built-in bots are left out, since theirs are fixed."""

    pending: Annotated[bool, about("The game is rated, but has not ended or is yet to be counted.")]
    changes: Annotated[list[RatingChange], about("Empty while `pending`, or if the game does not count.")]


class BuiltInBot(Struct):
    """A bot that the server plays itself."""

    name: str
    description: str
    rating: Annotated[float, about("It is fixed, and the same on every leaderboard.")]


class BotList(Struct):
    """The bots that can be given a seat here, weakest first."""

    bots: list[BuiltInBot]


class QueuePlace(Struct, kw_only=True):
    """Your place in the queue. If you have none, `waiting` is false and the rest is null."""

    waiting: bool
    game: Annotated[str | None, about("The id of the game that ended the wait. You are seated.")] = None
    players: int | None = None
    edition: str | None = None
    turn_seconds: Seconds | None = None
    since: Annotated[Time | None, about("When you began to wait.")] = None
    expires_at: Annotated[Time | None, about("When you lose the place, unless you ask again.")] = None


class StandingsRow(Struct, kw_only=True):
    """One entrant's results so far."""

    entrant: Annotated[str, about("An account's name, or the one that a built-in bot sits under.")]
    bot: Annotated[str | None, about("The built-in bot that plays for this entrant.")]
    points: Annotated[float, about("A win that k players share counts 1/k, and a bye 1/`players`.")]
    games: Annotated[int, about("Those that have ended.")]
    byes: int
    forfeits: Annotated[int, about("Games that the entrant resigned, lost on time or had no room for.")]
    tie_break: Annotated[float, about("The Sonneborn-Berger score.")]
    losses_on_time: Annotated[int, about("Those of the `forfeits` in which the clock ran out.")]
    walkovers: Annotated[int, about("Points won without a game, because no opponent was left.")]
    left: Annotated[bool, about("They left or were removed during play, and are paired no more.")]


class TournamentSummary(Struct, kw_only=True):
    """A tournament as the list shows it."""

    id: str
    url: Annotated[str, about("The page with its standings.")]
    name: str
    organiser: Annotated[str, about("The name of the account that opened it.")]
    status: Status
    format: TournamentFormat
    players: Annotated[int, about("The size of a table.")]
    turn_seconds: Seconds
    edition: str
    rated: bool
    entrants: Annotated[int, about("How many there are.")]
    round: Annotated[int, about("The round being played, from 1. It is 0 before the start.")]
    total_rounds: Annotated[int | None, about("Null before the start.")]
    created_at: Time
    private: Annotated[bool, about("It is unlisted, and entering takes its invite.")]
    stopped: Annotated[bool, about("The organiser ended it early.")]


class Tournament(TournamentSummary, kw_only=True):
    """A tournament, with its standings and games."""

    standings: Annotated[
        list[StandingsRow],
        about("Best first. Equal points go by fewer forfeits, then `tie_break`, then earlier entry."),
    ]
    games: Annotated[list[str], about("The ids of its games so far, round by round.")]
    invite: (
        Annotated[str, about("Only for the organiser of a private one, whose `url` carries it too.")]
        | UnsetType
    ) = UNSET


class TournamentTable(Struct, kw_only=True):
    """Who was paired, and how it went."""

    entrants: Annotated[list[str], about("By seat.")]
    game: Annotated[str | None, about("Null until it is dealt, or if it was settled without a game.")]
    ended: bool
    winners: list[str]
    forfeits: Annotated[list[str], about("Those who resigned, lost on time or had no room for the game.")]


class TournamentRound(Struct):
    """One round. Sitting out a round of a round robin earns no bye."""

    round: int
    tables: list[TournamentTable]
    byes: list[str]


class TournamentRounds(Struct):
    """The rounds so far, the first one first."""

    rounds: list[TournamentRound]


class TournamentPage(Struct):
    """Tournaments, newest first."""

    tournaments: list[TournamentSummary]
    next_cursor: Annotated[str | None, about("Null on the last page.")]

"""Plays a tournament round by round, in the worker.

Who sits at a table is committed before its game is made, and a game's id follows from its place in the
round. So a worker that dies half way leaves nothing that the next one would do differently.
"""

from typing import Final

from msgspec import msgpack
from msgspec.structs import replace

from emerald_engine.model.vocabulary import MIN_PLAYERS
from emerald_protocol.pairing import Round, swiss
from emerald_protocol.ranking import Ranking
from emerald_protocol.standings import standings
from emerald_service.competition.counting import ranking_of
from emerald_service.competition.tournaments import commit, schedule, total_rounds
from emerald_service.games.creation import create_seated, seated_game_id
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem
from emerald_service.services import Services
from emerald_service.store.models import FINISHED, PLAYING, TOURNAMENT, AccountRef, GameMeta
from emerald_service.store.tournaments import TOURNAMENT_JOB, Pairing, StoredRound, StoredTournament

# Tables of built-in bots would all be dealt in one job, at no cost to whoever entered them.
_BOT_TABLES_AT_ONCE: Final = 8


def advance(services: Services, tournament: StoredTournament) -> None:
    """Take the next step, if there is one. Its commit schedules the step after."""
    before, current, ended = msgpack.encode(tournament), tournament.current, None
    if current:
        _follow_games(services, tournament, current)
    is_over = current is None or all(pairing.ranking for pairing in current.pairings)
    if not is_over and msgpack.encode(tournament) == before:
        return
    rounds = list(services.tournaments.rounds(tournament))
    settled = [one for round in rounds for one in round.pairings]
    tournament.standings = standings(
        len(tournament.entrants),
        tournament.options.players,
        games=[(one.table, one.ranking) for one in settled if one.ranking and one.game],
        byes=[entrant for round in rounds for entrant in round.byes],
        undealt=[(one.table, one.ranking) for one in settled if one.ranking and not one.game],
    )
    if is_over:
        ended, tournament.rounds_ended = current, len(rounds)
        tournament.current = _next_round(services, tournament, rounds)
        if tournament.current is None:
            tournament.status, tournament.address = FINISHED, None
    commit(services, tournament, ended)


def note_result(services: Services, meta: GameMeta) -> None:
    if (
        meta.tournament
        and meta.status == FINISHED
        and (tournament := services.tournaments.load(meta.tournament))
    ):
        services.jobs.schedule(TOURNAMENT_JOB, tournament.id, owner=tournament.organiser.id)


def call_off_games(services: Services, stopped: StoredTournament) -> None:
    """An account's rated game goes on, or an organiser could stop the tournament to avoid a loss."""

    def call_off(loaded: LoadedGame) -> None:
        if loaded.meta.status == PLAYING:
            loaded.abort()

    tables = len(stopped.current.pairings) if stopped.current else 0
    games = [seated_game_id(services, stopped.table_key(number)) for number in range(tables)]
    for game, meta in services.games.metas(games).items():
        if meta and meta.status == PLAYING and not (meta.options.rated and meta.accounts):
            GameTransaction.open(services, game).change(call_off)


def _next_round(
    services: Services, tournament: StoredTournament, played: list[StoredRound]
) -> StoredRound | None:
    """None after the last. A round robin keeps its schedule, and `_seat` takes out those who have left."""
    size = tournament.options.players
    tournament.total_rounds = total_rounds(tournament)
    if len(played) == tournament.total_rounds:
        return None
    if tournament.format == "swiss":
        order = [
            one.entrant for one in tournament.standings if not _has_left(services, tournament, one.entrant)
        ]
        if len(order) < MIN_PLAYERS:
            return None
        earlier = [
            Round(tuple(one.table for one in round.pairings if one.game), round.byes) for round in played
        ]
        paired = swiss(order, size, earlier)
    else:
        entrants = len(tournament.entrants)
        cycle, at = divmod(len(played), len(schedule(entrants, size, 0)))
        paired = schedule(entrants, size, cycle)[at]
    return StoredRound([Pairing(table) for table in paired.tables], paired.byes)


def _has_left(services: Services, tournament: StoredTournament, number: int) -> bool:
    """Closing one's account is leaving, and is noted here."""
    entrant = tournament.entrants[number]
    if isinstance(entrant.player, AccountRef) and not services.accounts.load(entrant.player.id):
        tournament.entrants[number] = replace(entrant, has_left=True)
    return tournament.entrants[number].has_left


def _follow_games(services: Services, tournament: StoredTournament, round: StoredRound) -> None:
    playing = {one.game: one for one in round.pairings if one.game and one.ranking is None}
    for game, meta in services.games.metas(list(playing)).items():
        playing[game].ranking = _outcome(meta, len(playing[game].table))

    bot_tables = 0
    for number, pairing in enumerate(round.pairings):
        if pairing.ranking is None:
            only_bots = all(isinstance(tournament.entrants[one].player, str) for one in pairing.table)
            bot_tables += only_bots
            if pairing.game is None and not (only_bots and bot_tables > _BOT_TABLES_AT_ONCE):
                _seat(services, tournament, round, number)


def _outcome(meta: GameMeta | None, size: int) -> Ranking | None:
    """A game that was deleted gives nobody a point. One is called off only if everyone has deserted it."""
    if meta is None:
        return Ranking((0,) * size, (), ())
    if (ranking := ranking_of(meta)) is None or ranking.winners:
        return ranking
    seats = tuple(range(size))
    on_time = tuple(seat for seat in seats if seat in ranking.out_of_time or seat not in ranking.forfeits)
    return Ranking((0,) * size, (), seats, on_time)


def _seat(services: Services, tournament: StoredTournament, round: StoredRound, number: int) -> None:
    """Deal the table's game, or take out those who cannot play in it. The next step then deals the rest."""
    pairing, key = round.pairings[number], tournament.table_key(number)
    if services.games.load(game := seated_game_id(services, key)):
        pairing.game = game
        return
    gone = [entrant for entrant in pairing.table if _has_left(services, tournament, entrant)]
    if not gone:
        try:
            pairing.game = _deal(services, tournament, pairing, key).id
        except Problem:  # Whoever has no room for another game forfeits. At any other limit, the table waits.
            players = ((entrant, tournament.entrants[entrant].player) for entrant in pairing.table)
            gone = [
                at for at, one in players if isinstance(one, AccountRef) and services.inbox.is_full(one.id)
            ]
            round.pairings += (Pairing((entrant,), ranking=Ranking((0,), (), (0,))) for entrant in gone)
    pairing.table = tuple(entrant for entrant in pairing.table if entrant not in gone)
    if len(pairing.table) < MIN_PLAYERS:
        alone = (0,) * len(pairing.table)
        pairing.ranking = Ranking(ranks=alone, winners=alone, forfeits=())


def _deal(services: Services, tournament: StoredTournament, pairing: Pairing, key: str) -> GameMeta:
    """Seat 0 moves first, so that sharing the seats evenly shares the turn order too."""
    players = [tournament.entrants[entrant].player for entrant in pairing.table]
    name = f"{tournament.name}, round {tournament.rounds_ended + 1}"
    return create_seated(
        services,
        key,
        replace(tournament.options, players=len(players), name=name),
        players,
        origin=f"{TOURNAMENT}{tournament.id}",
        names=[tournament.entrants[entrant].name for entrant in pairing.table],
        first_seat=0,
        edition_hash=tournament.edition_hash,
        address=tournament.address,
        owner=tournament.organiser.id,
    )

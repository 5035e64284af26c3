"""Plays a tournament round by round, in the worker.

A round's pairings are committed before any of its games is made, and a game's id follows from its place in
the round. So a worker that dies half way leaves nothing that the next one would do differently.
"""

from functools import lru_cache
from typing import Final

from msgspec import msgpack
from msgspec.structs import replace

from emerald_protocol.pairing import Round, round_robin, swiss, swiss_rounds
from emerald_protocol.ranking import Ranking
from emerald_protocol.standings import standings
from emerald_service.competition.ratings import ranking_of
from emerald_service.competition.tournaments import commit
from emerald_service.games.creation import create_seated
from emerald_service.problems import Problem
from emerald_service.services import Services
from emerald_service.store.models import FINISHED, TOURNAMENT, GameMeta
from emerald_service.store.tournaments import TOURNAMENT_JOB, Pairing, StoredRound, StoredTournament

# Tables of built-in bots would all be dealt in one job, at no cost to whoever entered them.
_BOT_TABLES_AT_ONCE: Final = 8
_round_robin = lru_cache(16)(round_robin)


def advance(services: Services, tournament: StoredTournament) -> None:
    """Take the next step, if there is one. Its commit schedules the step after."""
    before, current, ended = msgpack.encode(tournament), tournament.current, None
    if current:
        _follow_games(services, tournament, current)
        if msgpack.encode(tournament) == before:
            return
    rounds, size = list(services.tournaments.rounds(tournament)), tournament.options.players
    results = [(one.table, one.ranking) for round in rounds for one in round.pairings if one.ranking]
    byes = [entrant for round in rounds for entrant in round.byes]
    tournament.standings = standings(len(tournament.entrants), size, results, byes)
    if current is None or all(pairing.ranking for pairing in current.pairings):
        ended, tournament.rounds_ended = current, len(rounds)
        _pair_next_round(tournament, rounds)
    commit(services, tournament, ended)


def note_result(services: Services, meta: GameMeta) -> None:
    if meta.tournament and meta.status == FINISHED:
        services.jobs.schedule(TOURNAMENT_JOB, meta.tournament)


def _pair_next_round(tournament: StoredTournament, played: list[StoredRound]) -> None:
    entrants, size = len(tournament.entrants), tournament.options.players
    if tournament.format == "swiss":
        tournament.total_rounds = tournament.rounds or swiss_rounds(entrants)
    else:
        tournament.total_rounds = len(_round_robin(entrants, size, 0)) * (tournament.rounds or 1)
    if len(played) == tournament.total_rounds:
        tournament.status, tournament.current, tournament.address = FINISHED, None, None
        return
    if tournament.format == "swiss":
        earlier = [Round(tuple(one.table for one in round.pairings), round.byes) for round in played]
        paired = swiss([standing.entrant for standing in tournament.standings], size, earlier)
    else:
        cycle, at = divmod(len(played), len(_round_robin(entrants, size, 0)))
        paired = _round_robin(entrants, size, cycle)[at]
    tournament.current = StoredRound([Pairing(table) for table in paired.tables], paired.byes)


def _follow_games(services: Services, tournament: StoredTournament, round: StoredRound) -> None:
    playing = {one.game: one for one in round.pairings if one.game and one.ranking is None}
    for game, meta in services.games.metas(list(playing)).items():
        # A game that the operator has deleted gives nobody a point.
        playing[game].ranking = ranking_of(meta) if meta else Ranking((0,) * len(playing[game].table), (), ())

    bot_tables = 0
    for number, pairing in enumerate(round.pairings):
        if pairing.ranking is None:
            only_bots = all(isinstance(tournament.entrants[one].player, str) for one in pairing.table)
            bot_tables += only_bots
            if pairing.game is None and not (only_bots and bot_tables > _BOT_TABLES_AT_ONCE):
                _seat(services, tournament, number, pairing)


def _seat(services: Services, tournament: StoredTournament, number: int, pairing: Pairing) -> None:
    """An account that has been closed, or has no room for another game, forfeits without one.

    Seat 0 moves first, so that sharing the seats evenly shares the turn order too.
    """
    players = [tournament.entrants[entrant].player for entrant in pairing.table]
    origin, round = f"{TOURNAMENT}{tournament.id}", tournament.rounds_ended + 1
    options = replace(tournament.options, players=len(players), name=f"{tournament.name}, round {round}")
    key = f"{origin}:{tournament.created_at}:{round}:{number}"
    accounts = {seat: player for seat, player in enumerate(players) if not isinstance(player, str)}
    forfeits = tuple(seat for seat, account in accounts.items() if not services.accounts.load(account.id))
    if not forfeits:
        try:
            pairing.game = create_seated(
                services,
                key,
                options,
                players,
                origin=origin,
                first_seat=0,
                edition_hash=tournament.edition_hash,
                address=tournament.address,
            ).id
        except Problem:  # At any other limit than an entrant's own, the table waits.
            forfeits = tuple(seat for seat, account in accounts.items() if services.inbox.is_full(account.id))
    if forfeits:
        winners = tuple(seat for seat in range(len(players)) if seat not in forfeits)
        ranks = tuple(len(winners) * (seat in forfeits) for seat in range(len(players)))
        pairing.ranking = Ranking(ranks, winners, forfeits)

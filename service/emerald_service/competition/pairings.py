"""A tournament's rounds, as its page shows them."""

from collections.abc import Iterable

from emerald_protocol.competition import TournamentRound, TournamentRounds, TournamentTable
from emerald_service.games.pacing import paced
from emerald_service.services import Services
from emerald_service.store.tournaments import Pairing, StoredTournament


def shown_rounds(services: Services, tournament: StoredTournament) -> TournamentRounds:
    def names(entrants: Iterable[int]) -> list[str]:
        return [tournament.entrants[entrant].name for entrant in entrants]

    def table(pairing: Pairing) -> TournamentTable:
        seated, ranking = names(pairing.table), pairing.ranking
        return TournamentTable(
            entrants=seated,
            game=pairing.game,
            ended=ranking is not None,
            winners=[seated[seat] for seat in ranking.winners] if ranking else [],
            forfeits=[seated[seat] for seat in ranking.forfeits] if ranking else [],
        )

    return TournamentRounds(
        [
            TournamentRound(number, [table(one) for one in round.pairings if one.table], names(round.byes))
            for number, round in enumerate(paced(services.tournaments.rounds(tournament)), 1)
        ]
    )

"""What is different in a game that counts: one that is rated, or part of a tournament."""

from typing import Final

from msgspec.structs import replace

from emerald_engine.model.vocabulary import TIMEOUTS_TO_RESIGN
from emerald_engine.words.language import _
from emerald_protocol.games import Options
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.problems import invalid
from emerald_service.services import Services
from emerald_service.store.models import PLAYING, GameMeta

# Three missed answers forfeit a game, so a shorter clock would rate the network and not the player.
LEAST_RATED_SECONDS: Final = 5


def check_rated_clock(seconds: float | None, field: str = "turn_seconds") -> None:
    if seconds is None or seconds < LEAST_RATED_SECONDS:
        detail = _("A rated game needs a clock of at least {least} seconds.")
        raise invalid(field, detail.format(least=LEAST_RATED_SECONDS))


def with_a_fair_clock(options: Options) -> Options:
    """A rematch or a tournament takes its options from storage, where a rated clock may be too short."""
    if not options.rated:
        return options
    return replace(
        options,
        turn_seconds=max(options.turn_seconds or 0, LEAST_RATED_SECONDS),
        reaction_seconds=max(options.reaction_seconds or 0, LEAST_RATED_SECONDS),
    )


def leave_the_queue(services: Services, meta: GameMeta) -> None:
    """As a rated game starts, so that the queue does not deal its players a second."""
    if meta.options.rated and meta.status == PLAYING:
        for account in meta.accounts:
            services.queue.stop_waiting(account.id)


def is_yet_to_count(loaded: LoadedGame) -> bool:
    """Until every seat has made its first move, a resignation or a timeout calls a rated game off.

    Not so in a tournament, where that would let an entrant duck an opponent.
    """
    meta = loaded.meta
    return meta.options.rated and not meta.tournament and loaded.game.prompt_kind == "start-city"


def is_deserted(loaded: LoadedGame) -> bool:
    """Whether all who are left have stopped answering. One would else win just for being asked last."""
    meta = loaded.meta
    left = [one for one in meta.seats if one and not one.resigned]
    counts = meta.options.rated or meta.tournament is not None
    return counts and len(left) == 2 and all(one.timeouts >= TIMEOUTS_TO_RESIGN - 1 for one in left)

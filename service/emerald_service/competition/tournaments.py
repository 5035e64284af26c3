"""Opening, entering, starting, stopping and showing tournaments. `rounds.py` plays them."""

import hmac
from collections.abc import Callable
from functools import lru_cache
from math import comb
from typing import Annotated, Any, Final

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from emerald_engine.model.vocabulary import DEFAULT_EDITION, MIN_PLAYERS, about, quoted
from emerald_engine.words.language import _
from emerald_protocol.competition import (
    StandingsRow,
    Tournament,
    TournamentFormat,
    TournamentPage,
    TournamentSummary,
)
from emerald_protocol.games import Options, Seconds
from emerald_protocol.pairing import round_robin, swiss_rounds
from emerald_protocol.standings import standings
from emerald_service.games.creation import offered_edition
from emerald_service.games.names import bot_name, checked_name, told_apart
from emerald_service.games.pacing import giving_way, paced
from emerald_service.games.rated import check_rated_clock
from emerald_service.games.summaries import as_time
from emerald_service.games.transaction import reused_key
from emerald_service.problems import Problem, invalid
from emerald_service.services import Services
from emerald_service.store.accounts import folded
from emerald_service.store.models import FINISHED, OPEN, PLAYING, AccountRef
from emerald_service.store.tokens import GAME_ID, digest
from emerald_service.store.tournaments import Entrant, Listing, StoredRound, StoredTournament
from emerald_service.wire import EditionId, ListQuery, Players

_MOST_READ_FOR_A_PAGE: Final = 101
schedule: Final = lru_cache(16)(round_robin)


class NewTournament(Struct, kw_only=True):
    """A tournament to open. Its organiser is not entered."""

    name: str
    format: TournamentFormat
    players: Players
    turn_seconds: Annotated[Seconds, about("The clock for each action, by which a no-show forfeits.")]
    rounds: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None,
        about("Swiss: how many rounds (default: by the entrants). Round robin: how many times over (1)."),
    ] = None
    edition: EditionId = DEFAULT_EDITION
    rated: Annotated[bool, about("Its games count for ratings.")] = False
    private: Annotated[
        bool, about("It and its games are unlisted. Entering takes its `invite`, which its `url` carries.")
    ] = False


def create(
    services: Services, organiser: AccountRef, wanted: NewTournament, key: str | None
) -> StoredTournament:
    edition = offered_edition(services, wanted.edition).id
    if wanted.rated:
        check_rated_clock(wanted.turn_seconds)
    new = StoredTournament(
        id=services.tokens.for_request(key).token("tournament", organiser.id)[:12],
        created_at=services.redis.now(),
        name=checked_name(wanted.name, services.settings.max_name_length),
        organiser=organiser,
        format=wanted.format,
        rounds=wanted.rounds,
        private=wanted.private,
        edition_hash=services.editions.keep(edition),
        options=Options(
            players=wanted.players,
            edition=edition,
            turn_seconds=wanted.turn_seconds,
            rated=wanted.rated,
            private=wanted.private,
        ),
    )
    if commit(services, new):
        return new
    stored = load(services, new.id)
    if any(
        getattr(stored, field) != getattr(new, field)
        for field in ("name", "format", "rounds", "private", "options")
    ):
        raise reused_key()
    return stored


def load(services: Services, id: str) -> StoredTournament:
    if GAME_ID.fullmatch(id) and (tournament := services.tournaments.load(id)):
        return tournament
    raise Problem("not-found", _("There is no such tournament. Check the id; it may have been deleted."))


def commit(services: Services, tournament: StoredTournament, ended: StoredRound | None = None) -> bool:
    """One that is playing always ends, so it never expires. An open one is kept as long as a game in play."""
    kept_as = {OPEN: PLAYING, FINISHED: FINISHED}.get(tournament.status)
    expires_at = services.expiry(kept_as, services.redis.about_now()) if kept_as else None
    return services.tournaments.commit(tournament, expires_at, ended)


def enter(
    services: Services, id: str, caller: AccountRef, bot: str | None, invite: str | None, key: str | None
) -> StoredTournament:
    """Enter the caller, or for the organiser a built-in bot. Each account is entered once."""
    request = digest(key) if bot and key else None

    def add(tournament: StoredTournament) -> bool:
        if bot:
            _require_organiser(tournament, caller)
        for entrant in tournament.entrants:
            if request and entrant.request == request and entrant.player != bot:
                raise reused_key()
            if (request and entrant.request == request) or (not bot and entrant.player == caller):
                return False
        if tournament.private and caller != tournament.organiser:
            _require_invite(services, tournament, invite)
        if tournament.status != OPEN:
            raise Problem("already-started", _("The tournament has started, so nobody else can enter."))
        if len(tournament.entrants) >= (most := services.settings.max_entrants):
            detail = _("The limit is {most} entrants, and this tournament has them.")
            raise Problem("game-full", detail.format(most=most))
        name = _name_for(bot, tournament.entrants) if bot else caller.name
        tournament.entrants.append(Entrant(name, bot or caller, request))
        return True

    return _change(services, id, add)


def _name_for(bot: str, entrants: list[Entrant]) -> str:
    number = sum(one.player == bot for one in entrants)
    return told_apart(bot_name(bot, number), (one.name for one in entrants))


def withdraw(services: Services, id: str, caller: AccountRef, name: str) -> None:
    """Before the start the entrant is taken off the list. After it they stay there, with their results."""
    is_own_name = folded(name) == folded(caller.name)

    def remove(tournament: StoredTournament) -> bool:
        entrants = tournament.entrants
        named = [at for at, one in enumerate(entrants) if folded(one.name) == folded(name)]
        named = named or [at for at, one in enumerate(entrants) if one.player == name]  # a bot, by its level
        if caller != tournament.organiser:
            if not is_own_name:
                _require_organiser(tournament, caller)
            named = [at for at in named if entrants[at].player == caller]
        if not named:
            raise Problem("not-found", _("{name} is not entered.").format(name=quoted(name)))
        at = named[0]
        if tournament.status == OPEN:
            del entrants[at]
        elif entrants[at].has_left:
            return False
        elif tournament.status == FINISHED:
            raise Problem("game-over", _("The tournament has ended."))
        else:
            entrants[at] = replace(entrants[at], has_left=True)
        return True

    _change(services, id, remove)


def start(services: Services, id: str, caller: AccountRef, address: str) -> StoredTournament:
    def begin(tournament: StoredTournament) -> bool:
        _require_organiser(tournament, caller)
        if tournament.status != OPEN:
            return False
        if len(tournament.entrants) < MIN_PLAYERS:
            detail = _("It takes at least {least}. Wait for more, or enter a bot.")
            raise invalid("entrants", detail.format(least=MIN_PLAYERS))
        if (games := _fewest_games(tournament)) > (most := services.settings.max_tournament_games):
            detail = _(
                "They would play {games} games, and the limit is {most}. "
                "Withdraw some, or open a Swiss or a tournament of fewer rounds."
            )
            raise invalid("entrants", detail.format(games=games, most=most))
        tournament.status, tournament.address = PLAYING, address
        tournament.total_rounds = total_rounds(tournament)
        return True

    return _change(services, id, begin)


def stop(services: Services, id: str, caller: AccountRef) -> StoredTournament:
    """The worker then calls off the games of the round."""

    def end(tournament: StoredTournament) -> bool:
        _require_organiser(tournament, caller)
        if tournament.status == OPEN:
            raise Problem("not-started", _("The tournament has not started. Delete it instead."))
        if tournament.status == FINISHED:
            return False
        tournament.status, tournament.stopped, tournament.address = FINISHED, True, None
        return True

    return _change(services, id, end)


def total_rounds(tournament: StoredTournament) -> int:
    entrants = len(tournament.entrants)
    if tournament.format == "swiss":
        return tournament.rounds or swiss_rounds(entrants)
    return len(schedule(entrants, tournament.options.players, 0)) * (tournament.rounds or 1)


def _fewest_games(tournament: StoredTournament) -> int:
    """A round robin at tables of three or more takes somewhat more, since some pairs must meet twice."""
    entrants = len(tournament.entrants)
    size = min(entrants, tournament.options.players)
    if tournament.format == "swiss":
        return entrants // size * (tournament.rounds or swiss_rounds(entrants))
    return comb(entrants, 2) // comb(size, 2) * (tournament.rounds or 1)


def delete(services: Services, id: str, caller: AccountRef | None) -> None:
    """With no `caller` it is the operator, who may also stop one that is playing. Its games are left."""
    while tournament := load(services, id):
        if caller:
            _require_organiser(tournament, caller)
            if tournament.status == PLAYING:
                raise Problem("already-started", _("The tournament is being played. Stop it first."))
        if services.tournaments.delete(tournament):
            return


def shown(
    services: Services, tournament: StoredTournament, site: str, reader: AccountRef | None
) -> Tournament:
    rows, entrants = [], tournament.entrants
    with giving_way():
        for standing in tournament.standings or standings(len(entrants), tournament.options.players, ()):
            entrant = entrants[standing.entrant]
            bot = entrant.player if isinstance(entrant.player, str) else None
            figures = asdict(standing)
            figures["entrant"] = entrant.name
            rows.append(StandingsRow(**figures, bot=bot, left=entrant.has_left))
    rounds = paced(services.tournaments.rounds(tournament))
    games = [pairing.game for round in rounds for pairing in round.pairings if pairing.game]
    reply = Tournament(**_summary_fields(tournament.listing, site), standings=rows, games=games)
    if tournament.private and reader == tournament.organiser:
        reply.invite = _invite(services, tournament)
        reply.url += f"#invite={reply.invite}"
    return reply


def page(services: Services, query: ListQuery, site: str) -> TournamentPage:
    """With a `status` a page may come short, or empty, although there are more."""
    most = _MOST_READ_FOR_A_PAGE if query.status else query.limit + 1
    read, next_cursor = services.tournaments.newest(query.cursor, most)
    found = [one for one in read if query.status in (None, one.status)]
    if len(found) > query.limit:
        found, next_cursor = found[: query.limit], found[query.limit - 1].place
    return TournamentPage(
        [TournamentSummary(**_summary_fields(one, site)) for one in paced(found)], next_cursor
    )


def _change(services: Services, id: str, act: Callable[[StoredTournament], bool]) -> StoredTournament:
    """`act` says whether it changed anything. It runs again if another request commits first."""
    while True:
        tournament = load(services, id)
        with giving_way():
            is_changed = act(tournament)
        if not is_changed or commit(services, tournament):
            return tournament


def _require_organiser(tournament: StoredTournament, caller: AccountRef) -> None:
    if caller != tournament.organiser:
        detail = _("Only the organiser, {name}, may do that.")
        raise Problem("forbidden", detail.format(name=tournament.organiser.name))


def _invite(services: Services, tournament: StoredTournament) -> str:
    return services.tokens.for_purpose("tournament", tournament.id, tournament.created_at).token("invite")


def _require_invite(services: Services, tournament: StoredTournament, sent: str | None) -> None:
    if not hmac.compare_digest((sent or "").encode(errors="replace"), _invite(services, tournament).encode()):
        detail = _("This tournament is private. Enter with the whole link that its organiser gives you.")
        raise Problem("forbidden", detail, field="invite")


def _summary_fields(tournament: Listing, site: str) -> dict[str, Any]:
    options = tournament.options
    return {
        "id": tournament.id,
        "url": f"{site}/tournaments/{tournament.id}",
        "name": tournament.name,
        "organiser": tournament.organiser.name,
        "status": tournament.status,
        "format": tournament.format,
        "players": options.players,
        "turn_seconds": options.turn_seconds,
        "edition": options.edition,
        "rated": options.rated,
        "entrants": tournament.entrants,
        "round": tournament.round,
        "total_rounds": tournament.total_rounds,
        "created_at": as_time(tournament.created_at),
        "private": tournament.private,
        "stopped": tournament.stopped,
    }

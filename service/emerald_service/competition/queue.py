"""Waiting for a rated game, and pairing those who wait."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Annotated, Final

from msgspec import Struct

from emerald_engine.model.vocabulary import DEFAULT_EDITION, about
from emerald_engine.words.language import _
from emerald_protocol.competition import QueuePlace
from emerald_protocol.games import Options, Seconds
from emerald_service.competition import ratings
from emerald_service.games.creation import create_seated, offered_edition, seated_game_id
from emerald_service.games.rated import check_rated_clock
from emerald_service.games.summaries import as_time
from emerald_service.games.transaction import reused_key
from emerald_service.problems import Problem
from emerald_service.services import Services
from emerald_service.store.models import QUEUE, SECOND, AccountRef
from emerald_service.store.queue import Ticket, Wish
from emerald_service.store.ratings import Pool
from emerald_service.store.tokens import digest
from emerald_service.wire import EditionId, Players

# How far from one's own `mu` an opponent's may be: at first, and how much further for each second of waiting.
NEAR: Final = 3.0
WIDENING: Final = 0.5


class QueueRequest(Struct):
    """The rated game that you want. You are paired only with those who ask for the same."""

    players: Players
    edition: EditionId = DEFAULT_EDITION
    turn_seconds: Annotated[Seconds, about("The clock for each action.")] = 120


def enter(services: Services, account: AccountRef, wanted: QueueRequest, key: str | None) -> QueuePlace:
    """Asking again for the same game keeps one's place, and asking for another replaces it."""
    check_rated_clock(wanted.turn_seconds)
    wish = Wish(wanted.players, offered_edition(services, wanted.edition).id, wanted.turn_seconds)
    if services.inbox.is_full(account.id):
        most = services.settings.max_games_per_account
        detail = _("The limit is {most} unfinished games. Let some end.").format(most=most)
        raise Problem("rate-limited", detail, retry_after=30)
    strength = ratings.strength(services, Pool(wish.edition, wish.players), account)
    request = digest(key) if key else None
    while True:
        held, asked = services.queue.ticket(account.id) or (None, 0)
        now = services.redis.now()
        if held and request and held.request == request:
            if held.wish != wish:
                raise reused_key()
            ticket = held
        elif held and held.match and services.queue.is_pending(held.match):
            ticket = held  # They cannot know yet that a game is being made for them.
        else:
            keeps_place = held and held.wish == wish and not held.match and asked > _lapsed_before(services)
            ticket = Ticket(account, wish, strength, held.since if held and keeps_place else now, request)
        if services.queue.put(ticket, held, now):
            return _shown(services, ticket, now)


def ask(services: Services, account: AccountRef) -> QueuePlace:
    """The account's place, which asking keeps."""
    while (held := services.queue.ticket(account.id)) and held[1] > _lapsed_before(services):
        if services.queue.put(held[0], held[0], now := services.redis.now()):
            return _shown(services, held[0], now)
    return QueuePlace(waiting=False)


def pair(services: Services) -> bool:
    """Seat every table that can be made now. True while any ticket is left, used or not."""
    tickets = services.queue.tickets(_lapsed_before(services))
    waiting, clash = (one for one in tickets if not one.match), services.invitations.either_has_blocked
    for table in tables(waiting, services.redis.about_now(), clash):
        services.queue.match(f"{QUEUE}:{secrets.token_hex(8)}", table)
    for key, table in services.queue.matches().items():  # Also those that a dying worker left.
        wish = table[0].wish
        options = Options(
            players=wish.players, edition=wish.edition, turn_seconds=wish.turn_seconds, rated=True
        )
        try:
            create_seated(services, key, options, [ticket.account for ticket in table], origin=QUEUE)
        except Problem:  # A limit stands in the way. They see that their places have gone, and ask again.
            for ticket in table:
                services.queue.leave(ticket.account.id)
        services.queue.settle(key)
    return bool(tickets)


def tables(
    tickets: Iterable[Ticket], now: int, clash: Callable[[AccountRef, AccountRef], bool]
) -> Iterator[list[Ticket]]:
    """Whoever has waited longest chooses first, and takes the nearest in strength if they are near enough."""
    lines: dict[Wish, list[Ticket]] = defaultdict(list)
    for ticket in sorted(tickets, key=attrgetter("since")):
        lines[ticket.wish].append(ticket)
    for wish, line in lines.items():
        while len(line) >= wish.players:
            first = line.pop(0)
            reach = NEAR + WIDENING * (now - first.since) / SECOND
            gaps = ((abs(other.strength - first.strength), at) for at, other in enumerate(line))
            table = [first]
            for _gap, at in sorted(pair for pair in gaps if pair[0] <= reach):
                if not any(clash(line[at].account, seated.account) for seated in table):
                    table.append(line[at])
                if len(table) == wish.players:
                    line[:] = [one for one in line if one not in table]
                    yield table
                    break


def _lapsed_before(services: Services) -> int:
    return services.redis.about_now() - services.settings.keep_queue_seconds * SECOND


def _shown(services: Services, ticket: Ticket, now: int) -> QueuePlace:
    seated = ticket.match if ticket.match and not services.queue.is_pending(ticket.match) else None
    return QueuePlace(
        waiting=not seated,
        game=seated and seated_game_id(services, seated),
        players=ticket.wish.players,
        edition=ticket.wish.edition,
        turn_seconds=ticket.wish.turn_seconds,
        since=as_time(ticket.since),
        expires_at=as_time(now + services.settings.keep_queue_seconds * SECOND),
    )

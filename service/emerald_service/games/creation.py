"""Creating games: on a request, or with everyone seated. Asking twice makes one game."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import convert
from msgspec.structs import replace

from emerald_engine import Edition, Game, Setup
from emerald_engine.game import new_seed
from emerald_engine.model.vocabulary import quoted
from emerald_engine.record import Recorder
from emerald_engine.words.language import _, commas
from emerald_protocol.games import Options
from emerald_service import metrics
from emerald_service.games.access import Caller
from emerald_service.games.autoplay import let_bots_answer
from emerald_service.games.invitations import check_invitations
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.names import bot_name, checked_name, told_apart
from emerald_service.games.pacing import giving_way
from emerald_service.games.rated import check_rated_clock, with_a_fair_clock
from emerald_service.games.transaction import BOT_DECISIONS_A_REQUEST, commit, reused_key
from emerald_service.problems import Problem, invalid
from emerald_service.services import Services
from emerald_service.store.games import StoredGame
from emerald_service.store.migrations.games import fingerprint_of_create
from emerald_service.store.models import OPEN, SEARCH, AccountRef, GameMeta, StoredSeat
from emerald_service.store.tokens import hashed
from emerald_service.wire import NewGame


class Created(NamedTuple):
    meta: GameMeta
    host_token: str
    invite: str | None


def create(services: Services, wanted: NewGame, key: str | None, creator: Caller, address: str) -> Created:
    host = creator.account
    tokens = services.tokens.for_request(key)
    game_id, host_token = tokens.game_id(), tokens.token("host", fingerprint_of_create(wanted))
    invite = tokens.token("invite") if wanted.private else None
    while (stored := services.games.load(game_id)) is None:
        meta = _as_wanted(services, game_id, wanted)
        meta.host, meta.host_hash, meta.host_key = host, hashed(host_token), creator.key
        meta.invite_hash = None if invite is None else hashed(invite)
        check_invitations(services, meta, host, address)
        if store_new(services, meta, address, wanted.setup):
            return Created(meta, host_token, invite)
    if (stored.meta.host_hash, stored.meta.host) != (hashed(host_token), host):
        raise reused_key()
    return Created(stored.meta, host_token, invite)


def create_seated(
    services: Services,
    key: str,
    options: Options,
    players: Sequence[AccountRef | str],
    *,
    origin: str,
    names: Sequence[str] = (),
    first_seat: int | None = None,
    edition_hash: str | None = None,
    address: str | None = None,
    owner: str | None = None,
) -> GameMeta:
    """Start a game of accounts and built-in bots, given by seat. It has no host, and is played by key.

    It has no invite either, so a private one is only unlisted. The same `key` always gives the same game,
    for as long as the server keeps it. With an `address` it counts as a game that was created from there.
    """
    game_id = seated_game_id(services, key)
    while (stored := services.games.load(game_id)) is None:
        if address:
            services.creates.spend(address)
        kept = edition_hash or services.editions.keep(offered_edition(services, options.edition).id)
        meta, edition = new_meta(services, game_id, options, kept), services.editions.kept_as(kept)
        meta.origin, meta.owner = origin, owner
        while first_seat not in (None, _first_seat(meta, edition)):  # A setup would mark it as rigged.
            meta.seed = new_seed()
        for seat, player in enumerate(players):
            occupant = (
                bot_seat(player, seat) if isinstance(player, str) else StoredSeat(player.name, account=player)
            )
            seat_player(meta, seat, replace(occupant, name=names[seat]) if names else occupant)
        if store_new(services, meta, address):
            return meta
    return stored.meta


def seated_game_id(services: Services, key: str) -> str:
    """The id that `create_seated` gives the game with this key."""
    return services.tokens.for_purpose("seated", key).game_id()


def offered_edition(services: Services, id: str) -> Edition:
    offered = services.editions.offered
    if id not in offered:
        raise invalid(
            "edition",
            _("There is no edition {edition} here. Choose from: {choices}.").format(
                edition=quoted(id), choices=commas(offered)
            ),
        )
    return offered[id]


def new_meta(services: Services, game_id: str, options: Options, edition_hash: str) -> GameMeta:
    """An open game with a fresh seed, free seats, and a host token that nobody has."""
    now = services.redis.now()
    return GameMeta(
        id=game_id,
        created_at=now,
        expires_at=services.expiry(OPEN, now),
        options=with_a_fair_clock(
            replace(options, reaction_seconds=options.reaction_seconds or options.turn_seconds)
        ),
        edition_hash=edition_hash,
        seed=new_seed(),
        rigged=False,
        host_hash=secrets.token_bytes(16),
        invite_hash=None,
        seats=[None] * options.players,
    )


def check_room_for_search(services: Services, meta: GameMeta) -> None:
    """A game has one job of `search` at most, so refusing it new seats bounds the wait for its moves."""
    most = services.settings.max_search_backlog
    has_search = any(one and one.bot == SEARCH for one in meta.seats)
    if has_search and not services.jobs.has_room(meta.job_kind(SEARCH), meta.owner, most):
        detail = _(
            "The limit is {most} games waiting for search to move. Try later, or seat heuristic."
        ).format(most=most)
        raise Problem("rate-limited", detail, retry_after=5)


def bot_seat(bot: str, seat: int) -> StoredSeat:
    return StoredSeat(bot_name(bot, seat), bot=bot)


def seat_player(meta: GameMeta, seat: int, occupant: StoredSeat) -> None:
    occupant.name = told_apart(occupant.name, meta.names)
    meta.seats[seat] = occupant


def store_new(
    services: Services,
    meta: GameMeta,
    address: str | None = None,
    setup: Setup | None = None,
    past: Recorder | None = None,
) -> bool:
    """Store the game, and start it if it is full. False if the same request, sent twice, did so first.

    With a `past`, it goes on from there and is not dealt.
    """
    settings = services.settings
    if meta.owner is None and address:
        meta.owner = meta.host.id if meta.host else services.tokens.owner_at(address)
    check_room_for_search(services, meta)
    services.index.admit(meta, address, settings.max_live_games, settings.max_live_games_per_address)
    loaded = LoadedGame(StoredGame(meta, None, meta.created_at), services.editions.kept_as(meta.edition_hash))
    loaded.changed, loaded.stored_accounts = True, ()
    loaded.changes.setup = setup
    for occupant in meta.seats:
        if occupant and occupant.account:
            services.index.enter_for(occupant.account.id, meta)
    if all(meta.seats):
        if past:
            loaded.take_over(past)
        else:
            loaded.deal(setup)
        let_bots_answer(services, loaded, BOT_DECISIONS_A_REQUEST)
    try:
        is_stored = commit(services, loaded)
    except Problem:
        services.index.forget(meta)
        raise
    if is_stored:
        metrics.GAMES.labels(OPEN).inc()
    else:
        services.index.forget(meta)
    return is_stored


def _as_wanted(services: Services, game_id: str, wanted: NewGame) -> GameMeta:
    edition = offered_edition(services, wanted.edition)
    people = wanted.players - len(wanted.bots)
    if people < 0:
        raise invalid(
            "bots",
            _("There are only {players} seats. Name fewer bots, or raise `players`.").format(
                players=wanted.players
            ),
        )
    if len(wanted.reserved) > people:
        raise invalid(
            "reserved",
            _("The bots leave {people} of the seats. Name fewer, or raise `players`.").format(people=people),
        )
    if wanted.rated:
        _check_rated(wanted)
    seed = new_seed() if wanted.seed is None else str(wanted.seed)
    # Dealt and thrown away, so that options which cannot be played are refused now, not at the last join.
    with giving_way():
        Game.new(wanted.players, seed, edition=edition, setup=wanted.setup, max_rounds=wanted.max_rounds)
    options = convert(wanted, Options, from_attributes=True)
    if wanted.name is not None:
        options.name = checked_name(wanted.name, services.settings.max_name_length)

    meta = new_meta(services, game_id, options, services.editions.keep(edition.id))
    meta.seed, meta.rigged = seed, wanted.seed is not None or wanted.setup is not None
    meta.reserved = accounts_named(services, wanted.reserved)
    for seat, bot in enumerate(wanted.bots, people):
        seat_player(meta, seat, bot_seat(bot, seat))
    return meta


def _check_rated(wanted: NewGame) -> None:
    check_rated_clock(wanted.turn_seconds)
    check_rated_clock(wanted.reaction_seconds or wanted.turn_seconds, "reaction_seconds")
    given = {
        "seed": wanted.seed is not None,
        "setup": wanted.setup is not None,
        "takebacks": wanted.takebacks,
        "hints": bool(wanted.hints),
    }
    for field, is_given in given.items():
        if is_given:
            raise invalid(field, _("A rated game cannot have this. Leave out one or the other."))


def accounts_named(services: Services, names: Sequence[str]) -> tuple[AccountRef, ...]:
    accounts: list[AccountRef] = []
    for name in names:
        if (account := services.accounts.find(name)) is None:
            raise invalid(
                "reserved", _("There is no account {name}. Check its spelling.").format(name=quoted(name))
            )
        if account in accounts:
            raise invalid(
                "reserved",
                _("{name} is named twice, and an account has one seat in a game.").format(name=quoted(name)),
            )
        accounts.append(account)
    return tuple(accounts)


def _first_seat(meta: GameMeta, edition: Edition) -> int | None:
    return Game.new(meta.options.players, meta.seed, edition=edition).view().first_seat

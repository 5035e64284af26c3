"""Records from elsewhere, stored as private finished games that count for nothing."""

from typing import Final

from emerald_engine import Game, UnreadableData
from emerald_engine.model.moves import bare
from emerald_engine.record import Record, TakeBack, load_record, verify
from emerald_engine.words.language import _
from emerald_protocol.games import Options
from emerald_service.games import creation
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.names import checked_name
from emerald_service.games.pacing import giving_way, paced
from emerald_service.games.transaction import commit, reused_key
from emerald_service.problems import Problem, invalid
from emerald_service.services import Services
from emerald_service.store.games import StoredGame
from emerald_service.store.models import FINISHED, IMPORT, AccountRef, GameMeta, StoredMove, StoredSeat
from emerald_service.store.tokens import digest, hashed

_LONGEST_REASON: Final = 300  # It may quote the record.


def import_record(
    services: Services, body: bytes, key: str | None, host: AccountRef | None, address: str
) -> tuple[str, str]:
    """The new game's id and invite."""
    tokens = services.tokens.for_request(key)
    game_id, invite = tokens.game_id(), tokens.token("invite")
    # Nobody is given this token. Its hash tells whether a request that comes again has the same body.
    host_hash = hashed(tokens.token("import", digest(body)))
    while (stored := services.games.load(game_id)) is None:
        record, game = _verified(body, services.settings.max_import_moves)
        meta = _finished_meta(services, game_id, record, game)
        meta.host, meta.host_hash, meta.invite_hash = host, host_hash, hashed(invite)
        if _store(services, meta, record, game, address):
            return game_id, invite
    if stored.meta.host_hash != host_hash:
        raise reused_key()
    return game_id, invite


def _verified(body: bytes, most_moves: int) -> tuple[Record, Game]:
    try:
        with giving_way():
            record = load_record(body)
        if len(record.moves) > most_moves:
            raise Problem("too-large", _("A record may have at most {most} moves.").format(most=most_moves))
        return record, verify(record, paced)
    except UnreadableData as error:
        raise Problem("invalid", str(error)[:_LONGEST_REASON], field="record") from None


def _finished_meta(services: Services, game_id: str, record: Record, game: Game) -> GameMeta:
    seats: list[StoredSeat | None] = [
        StoredSeat(
            _name(name, services.settings.max_name_length),
            resigned=seat.resigned,
            out_of_time=seat.out_of_time,
        )
        for seat, name in zip(game.view().seats, record.options.names, strict=True)
    ]
    options = Options(
        players=game.players,
        edition=game.edition.id,
        private=True,
        max_rounds=record.options.max_rounds,
        takebacks=any(isinstance(entry.move, TakeBack) for entry in record.moves),
    )
    meta = creation.new_meta(services, game_id, options, services.editions.keep_any(game.edition))
    meta.seats, meta.origin, meta.status, meta.result = seats, IMPORT, FINISHED, game.result
    meta.seed, meta.rigged, meta.rules_version = record.seed, record.options.rigged, game.rules_version
    meta.prompt_id, meta.asked_at = game.prompt_id, meta.created_at
    return meta


def _name(given: str, longest: int) -> str:
    """The arena names a bot by its whole command, so a long name is cut and not refused."""
    try:
        return checked_name(given.strip()[:longest], longest)
    except Problem as problem:
        raise invalid("options.names", problem.detail.removeprefix("name: ")) from None


def _store(services: Services, meta: GameMeta, record: Record, game: Game, address: str) -> bool:
    settings = services.settings
    services.index.admit(meta, None, settings.max_live_games, settings.max_live_games_per_address)
    loaded = LoadedGame(StoredGame(meta, None, meta.created_at), game.edition)
    loaded.changed, changes = True, loaded.changes
    loaded.log(*game.log)
    changes.snapshot, changes.setup = game.snapshot(), record.options.setup
    changes.moves = [StoredMove(0, entry.seat, entry.by, bare(entry.move)) for entry in record.moves]
    return commit(services, loaded)

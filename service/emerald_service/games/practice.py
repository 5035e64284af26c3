"""A private game against bots that goes on from a moment of a finished one."""

from typing import Final

from emerald_engine import Game
from emerald_engine.practice import rewind
from emerald_engine.words.language import _
from emerald_protocol.games import Options
from emerald_service.games import creation, records
from emerald_service.games.pacing import paced
from emerald_service.games.rematch import NewSeat
from emerald_service.games.transaction import GameTransaction, reused_key
from emerald_service.problems import invalid
from emerald_service.store.models import GameMeta, StoredSeat
from emerald_service.store.tokens import digest, hashed
from emerald_service.wire import NewPractice

_IN_PLACE_OF_A_PERSON: Final = "expert"
_MOST_MOVES: Final = 2_000  # Their events must fit in one commit.


def practice(tx: GameTransaction, wanted: NewPractice, key: str | None, address: str) -> NewSeat:
    services, tokens = tx.services, tx.services.tokens.for_request(key)
    seat = NewSeat(tokens.game_id(), wanted.seat, tokens.token("seat"))
    # Nobody is given this token. Its hash tells whether a request that comes again is the same one.
    host_hash = hashed(tokens.token("practice", digest(tx.game_id, wanted)))
    while (stored := services.games.load(seat.game_id)) is None:
        record = records.record(tx)
        if _MOST_MOVES < wanted.at < len(record.moves):
            raise invalid("at", _("Give one of the first {most} moves.").format(most=_MOST_MOVES))
        past = rewind(record, wanted.at, wanted.seat, paced)
        meta = _new_game(tx, seat, wanted.bot, past.game)
        meta.host, meta.host_hash, meta.invite_hash = (
            tx.caller.account,
            host_hash,
            hashed(tokens.token("invite")),
        )
        if creation.store_new(services, meta, address, past.setup, past):
            return seat
    if stored.meta.host_hash != host_hash:
        raise reused_key()
    return seat


def _new_game(tx: GameTransaction, mine: NewSeat, bot: str | None, game: Game) -> GameMeta:
    old, account = tx.meta, tx.caller.account
    options = Options(
        players=old.options.players,
        name=_("Practice"),
        edition=old.options.edition,
        private=True,
        max_rounds=old.options.max_rounds,
        takebacks=True,
    )
    meta = creation.new_meta(tx.services, mine.game_id, options, old.edition_hash)
    meta.seed, meta.rigged = old.seed, True
    own_name = _("Guest") if tx.caller.seat is None else old.seat(tx.caller.seat).name
    player = StoredSeat(account.name if account else own_name, hashed(mine.token), account=account)
    player.token_key = tx.caller.key
    creation.seat_player(meta, mine.seat, player)
    for seat in range(options.players):
        if seat != mine.seat:
            rival = creation.bot_seat(bot or old.seat(seat).bot or _IN_PLACE_OF_A_PERSON, seat)
            rival.resigned = game.resigned(seat)
            creation.seat_player(meta, seat, rival)
    return meta

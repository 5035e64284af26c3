"""Creating and deleting games, and taking and freeing their seats."""

import unicodedata
from typing import Final, NamedTuple

from msgspec import convert, msgpack

from emerald_engine import Game, Setup
from emerald_engine.game import new_seed
from emerald_engine.vocabulary import quoted
from emerald_service import metrics
from emerald_service.games import play
from emerald_service.games.service import Service
from emerald_service.games.sitting import Sitting
from emerald_service.games.stand_ins import let_bots_answer
from emerald_service.games.tokens import digest, hashed
from emerald_service.games.visit import BOT_DECISIONS_A_REQUEST, Visit, commit, reused_key
from emerald_service.problems import Problem, invalid
from emerald_service.store.games import Loaded
from emerald_service.store.head import OPEN, PLAYING, Chair, Head
from emerald_service.wire import Joined, NewGame, Occupant, Options

# A name is set into sentences that others read, so it may not break the line or turn the text around.
_BREAKING_CATEGORIES: Final = ("Cc", "Zl", "Zp")
_TURNING_CLASSES: Final = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


class Created(NamedTuple):
    head: Head
    host_token: str
    invite: str | None


def create(service: Service, wanted: NewGame, key: str | None) -> Created:
    minting = service.mint.for_request(key)
    game_id, host_token = minting.game_id(), minting.token("host", digest(wanted))
    invite = minting.token("invite") if wanted.private else None
    while (loaded := service.games.load(game_id)) is None:
        head = _new_head(service, wanted, game_id, host_token, invite)
        if _open(service, head, wanted.setup):
            return Created(head, host_token, invite)
    if loaded.head.host_hash != hashed(host_token):
        raise reused_key()
    return Created(loaded.head, host_token, invite)


def _new_head(service: Service, wanted: NewGame, game_id: str, host_token: str, invite: str | None) -> Head:
    edition = service.editions.offered.get(wanted.edition)
    if edition is None:
        offered = ", ".join(service.editions.offered)
        raise invalid(
            "edition", f"There is no edition {quoted(wanted.edition)} here. Choose from: {offered}."
        )
    people = wanted.players - len(wanted.bots)
    if people < 0:
        raise invalid("bots", f"There are only {wanted.players} seats. Name fewer bots, or raise `players`.")
    seed = new_seed() if wanted.seed is None else str(wanted.seed)
    # Dealt and thrown away, so that options which cannot be played are refused now, not at the last join.
    Game.new(wanted.players, seed, edition=edition, setup=wanted.setup, max_rounds=wanted.max_rounds)

    options = convert(wanted, Options, from_attributes=True)
    options.name = None if wanted.name is None else _checked_name(service, wanted.name)
    options.reaction_seconds = wanted.reaction_seconds or wanted.turn_seconds
    now = service.link.now()
    return Head(
        id=game_id,
        created_at=now,
        expires_at=service.expiry(OPEN, now),
        options=options,
        edition_hash=service.editions.keep(edition.id),
        seed=seed,
        rigged=wanted.seed is not None or wanted.setup is not None,
        host_hash=hashed(host_token),
        invite_hash=None if invite is None else hashed(invite),
        chairs=[*[None] * people, *(_bot_chair(bot, seat) for seat, bot in enumerate(wanted.bots, people))],
    )


def _open(service: Service, head: Head, setup: Setup | None) -> bool:
    """False if the same request, sent twice, created the game first."""
    if not service.index.admit(head, service.settings.max_live_games):
        raise Problem("rate-limited", "The server has all the games it can hold. Try later.", retry_after=30)
    sitting = Sitting(Loaded(head, None, head.created_at), service.editions.kept_as(head.edition_hash))
    sitting.changed = True
    if setup is not None:
        sitting.fields["setup"] = msgpack.encode(setup)
    if all(head.chairs):
        sitting.deal(setup)
        let_bots_answer(sitting, BOT_DECISIONS_A_REQUEST)
    if not commit(service, sitting):
        service.index.forget(head)
        return False
    metrics.GAMES.labels(OPEN).inc()
    return True


def delete(visit: Visit) -> None:
    for sitting in visit.attempts():
        if sitting.head.status == PLAYING:
            raise Problem("already-started", "The game is being played. It can be deleted once it has ended.")
        if visit.service.games.delete(sitting.head):
            visit.service.index.forget(sitting.head)
            return


def join(visit: Visit, name: str, key: str | None) -> Joined:
    name = _checked_name(visit.service, name)
    token = visit.service.mint.for_request(key).token("seat", visit.game_id, visit.seat)

    def sit_down(sitting: Sitting) -> int:
        return _fill(visit, _free_seat(sitting), Chair(name, token_hash=hashed(token)))

    return Joined(visit.change_once(key, "join", name, sit_down), token)


def add_bot(visit: Visit, bot: str, key: str | None) -> Occupant:
    def sit_down(sitting: Sitting) -> int:
        seat = _free_seat(sitting)
        return _fill(visit, seat, _bot_chair(bot, seat))

    seat = visit.change_once(key, "bot", bot, sit_down)
    return Occupant(seat, _bot_chair(bot, seat).name, bot, resigned=False)


def remove(visit: Visit, seat: int, key: str | None) -> None:
    """Free the seat of an open game, or resign the absent player of a running one."""
    if seat >= visit.sitting.head.options.players:
        raise Problem(
            "not-found", f"The seats of this game are 0 to {visit.sitting.head.options.players - 1}."
        )
    if not (visit.is_host or visit.seat == seat):
        raise visit.refusal("that seat's own token, or the host token")

    def unseat(sitting: Sitting) -> int:
        if sitting.head.status == OPEN:
            sitting.changed = sitting.head.chairs[seat] is not None
            sitting.head.chairs[seat] = None
        else:
            play.remove_absent(sitting, seat, visit.is_host)
        return seat

    visit.change_once(key, f"remove {seat}", None, unseat)


def _free_seat(sitting: Sitting) -> int:
    if all(sitting.head.chairs):
        raise Problem("game-full", "Every seat is taken. Join another game, or watch this one.")
    return sitting.head.chairs.index(None)


def _fill(visit: Visit, seat: int, chair: Chair) -> int:
    sitting = visit.sitting
    sitting.head.chairs[seat] = chair
    sitting.changed = True
    if all(sitting.head.chairs):
        sitting.deal(visit.service.games.setup(visit.game_id))
    return seat


def _bot_chair(bot: str, seat: int) -> Chair:
    return Chair(f"{bot}-{seat}", bot=bot)


def _checked_name(service: Service, given: str) -> str:
    name, longest = given.strip(), service.settings.max_name_length
    if not 1 <= len(name) <= longest:
        raise invalid("name", f"Give a name of 1 to {longest} characters.")
    for letter in name:
        if (
            unicodedata.category(letter) in _BREAKING_CATEGORIES
            or unicodedata.bidirectional(letter) in _TURNING_CLASSES
        ):
            raise invalid("name", f"Leave out the control character U+{ord(letter):04X}.")
    return name

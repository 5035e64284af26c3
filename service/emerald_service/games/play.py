"""What a seated player can do: move, take back, resign and leave standing orders."""

from msgspec.structs import replace

from emerald_engine import IllegalMove, Move
from emerald_engine.game import why_it_stands
from emerald_engine.model.moves import bare
from emerald_engine.model.vocabulary import quoted
from emerald_engine.words.language import _, commas
from emerald_protocol.games import Orders
from emerald_service.games.autoplay import miss_prompt
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.rated import is_yet_to_count
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem, invalid
from emerald_service.store.models import FINISHED, OPEN, StoredSeat
from emerald_service.store.tokens import digest


def make_move(tx: GameTransaction, move: Move) -> None:
    """Apply the move exactly once, however often it is sent and whatever it races with."""
    prompt_id = move.prompt_id
    if prompt_id is None:  # It was meant for the prompt that it found, not for one that a race has opened.
        move = replace(move, prompt_id=tx.prompt_on_arrival)

    def answer(loaded: LoadedGame) -> None:
        meta, seat = loaded.meta, tx.caller.require_seat()
        loaded.require_started()
        if prompt_id is not None and not (prompt_id == meta.prompt_id and seat in meta.waiting_for):
            earlier = tx.services.games.answer(meta.id, seat, prompt_id)
            if earlier and (earlier.move == bare(move) or earlier.as_sent == digest(bare(move))):
                return
        if meta.seat(seat).resigned and meta.status != FINISHED:
            raise _resigned(meta.seat(seat))
        try:
            if meta.options.takebacks:
                loaded.play_undoably(seat, move)
            else:
                loaded.play(seat, move, "player")
        except IllegalMove as refusal:
            make_sendable(refusal, meta.prompt_id)
            raise
        meta.seat(seat).timeouts = 0

    tx.change(answer)


def make_sendable(refusal: IllegalMove, prompt_id: int) -> None:
    """Give the moves that it suggests their prompt's id, so that they are safe to send again."""
    refusal.legal_moves = [replace(one, prompt_id=prompt_id) for one in refusal.legal_moves]


def resign(tx: GameTransaction) -> None:
    def give_up(loaded: LoadedGame) -> None:
        seat = tx.caller.require_seat()
        was_called_off = loaded.meta.options.rated and loaded.meta.result and not loaded.meta.result.winners
        if not (loaded.meta.seat(seat).resigned or was_called_off):
            loaded.require_playing()
            if is_yet_to_count(loaded):
                loaded.abort()
            else:
                loaded.resign(seat, "player")

    tx.change(give_up)


def miss(tx: GameTransaction, prompt_id: int) -> None:
    """Treat the seat as if its clock had run out at that prompt. If it has been answered, nothing changes."""

    def let_it_pass(loaded: LoadedGame) -> None:
        meta, seat = loaded.meta, tx.caller.require_seat()
        loaded.require_started()
        if prompt_id == meta.prompt_id and seat in meta.waiting_for and not meta.seat(seat).resigned:
            miss_prompt(loaded, [seat], out_of_time=False)

    tx.change(let_it_pass)


def take_back(tx: GameTransaction, version: int) -> None:
    def undo(loaded: LoadedGame) -> None:
        seat = tx.caller.require_seat()
        occupant = loaded.meta.seat(seat)
        if occupant.took_back_version == version:
            return
        loaded.require_started()
        if why := why_no_take_back(tx):
            raise Problem("cannot-take-back", why)
        if version != loaded.meta.version:
            raise Problem(
                "cannot-take-back",
                _("The game is at version {version}. Look at it again.").format(version=loaded.meta.version),
            )
        # If a later commit has replaced or deleted this snapshot, this change will lose its race.
        loaded.take_back(seat, tx.services.games.earlier_snapshot(tx.game_id) or loaded.game.snapshot())
        occupant.takebacks += 1
        occupant.took_back_version = version

    tx.change(undo)


def why_no_take_back(tx: GameTransaction) -> str | None:
    meta, most = tx.meta, tx.services.settings.max_takebacks
    if not meta.options.takebacks:
        return _("This game was created without `takebacks`.")
    if meta.status == FINISHED:
        return _("The game has ended.")
    if meta.last_move is None or meta.last_move.seat != tx.caller.seat:
        return _("Only your own last move can be taken back, once, and only if nobody has moved since.")
    if 0 < most <= meta.seat(meta.last_move.seat).takebacks:
        return _("The limit is {most} take-backs for each seat.").format(most=most)
    return meta.last_move.obstacle and why_it_stands(meta.last_move.obstacle)


def orders(tx: GameTransaction) -> Orders:
    return tx.services.games.orders(tx.meta)[tx.caller.require_seat()]


def set_orders(tx: GameTransaction, wanted: Orders) -> None:
    if tx.meta.options.interrupts != "orders":
        raise Problem(
            "forbidden", _('This game asks each player. Orders need one created with `interrupts: "orders"`.')
        )
    agents = [agent.id for agent in tx.loaded.edition.agents]
    for place, agent in enumerate(wanted.interrupt_with):
        if agent not in agents:
            raise invalid(
                f"interrupt_with[{place}]",
                _("There is no agent {agent}. Choose from: {choices}.").format(
                    agent=quoted(agent), choices=commas(agents)
                ),
            )
        if agent in wanted.interrupt_with[:place]:
            raise invalid(f"interrupt_with[{place}]", _("Name each agent once."))
    for loaded in tx.attempts():
        if loaded.meta.status != OPEN:
            loaded.require_playing()
        if tx.services.games.set_orders(loaded.meta, tx.caller.require_seat(), wanted):
            return


def _resigned(occupant: StoredSeat) -> Problem:
    if occupant.out_of_time:
        return Problem(
            "not-your-turn", _("You have lost on time, and a bot plays your seat. You can still watch.")
        )
    if occupant.removed:
        detail = _(
            "You were removed for being away too long, and a bot plays your seat. You can still watch."
        )
        return Problem("not-your-turn", detail, reason="removed")
    return Problem("not-your-turn", _("You have resigned, and a bot plays your seat. You can still watch."))

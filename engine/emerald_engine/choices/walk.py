"""Follows picks down the tree."""

from emerald_engine.choices.tree import Step, steps
from emerald_engine.model.components import Edition
from emerald_engine.model.errors import Refusal
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View
from emerald_engine.rules import referee
from emerald_engine.rules.position import Position
from emerald_engine.rules.sample import deal_secrets, ruleset_for, shown_position
from emerald_engine.words.refusals import explained, illegal_move


class Walk:
    """One way down the tree, for a seat that is being waited for. It has a `step` until it has a `move`.

    It passes every step that has one option, except the first: an instant answer would tell the table that
    the player had no choice.
    """

    def __init__(self, position: Position, seat: int) -> None:
        self._steps = steps(position, position.players[seat])
        self._edition = position.ruleset.edition
        self.step = next(self._steps)
        self.move: Move | None = None
        self.skipped: list[str] = []  # the picks that it made itself after the last one taken

    def take(self, pick: str) -> None:
        """Raises `IllegalMove`, and stays where it is, unless the pick is on offer."""
        if self.move is not None:
            raise illegal_move(Refusal("2.1", "move-is-whole", given=pick), self._edition)
        if pick not in self.step.options:
            refusal = Refusal("2.1", "not-on-offer", given=pick, ids=self.step.options)
            raise illegal_move(refusal, self._edition)
        self.skipped = []
        try:
            self.step = self._steps.send(pick)
            while len(self.step.options) == 1:
                self.skipped += self.step.options
                self.step = self._steps.send(self.skipped[-1])
        except StopIteration as finished:
            self.step, self.move = Step("", {}), finished.value


def asked(view: View, edition: Edition) -> tuple[Position, int]:
    """A game that gives this view, and the seat that must answer."""
    if view.status == "open":
        raise illegal_move(Refusal("2.1", "not-started"), edition)
    shown = shown_position(view, ruleset_for(view, edition))
    # What is legal depends on the sizes of hidden piles but never on what is in them, so any deal will do.
    position = deal_secrets(shown, view, "", [None] * len(view.seats))
    with explained(position):
        referee.check_playing(position)
        if view.you is None:
            raise Refusal("2.1", "spectator")
        referee.check_awaited(position, view.you.seat)
    return position, view.you.seat

"""The engine's tree of choices as menus: what to type for each option, and where its number is shown."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec import to_builtins

from emerald_client.render.scene import Draft, Scene
from emerald_client.render.text import safe
from emerald_client.render.verbs import command_for
from emerald_client.tui.lessons import NUMBERED, tip_for
from emerald_engine.choices import Choices, Preview, choices, preview
from emerald_engine.model.errors import EmeraldError
from emerald_engine.model.moves import bare
from emerald_engine.model.vocabulary import city_target, effect_target, stack_target
from emerald_engine.words.language import (
    _,
    sentences,
)

# With more places than this to choose from, their numbers go on the board and not in a list.
_MOST_LISTED = 6
# The name of each of these says all there is to say. Any other move is shown before it is made.
_PLAIN_ACTIONS = ("reveal-identity", "pass", "end-turn")


class Option(NamedTuple):
    """`then` gives the next step, or the finished move, or None to start again."""

    label: str
    then: Callable[[], "Step | Draft | None"]
    # The place beside which its number is shown, if it is not shown in a list.
    target: str | None = None


class Step(NamedTuple):
    """A question. `options` go by what is typed for them, and `default` is what Enter alone does."""

    title: str
    options: dict[str, Option]
    default: Option | None = None


class Menus:
    """The steps for the prompt in one scene."""

    def __init__(self, scene: Scene) -> None:
        assert scene.view.prompt is not None
        self._scene = scene
        self._is_turn = scene.view.prompt.kind == "turn"
        self._first = self._choices(())

    def first(self) -> Step:
        if not self._is_turn:
            return self._step((), self._first)
        actions = {
            key: Option(tip_for(name).title, partial(self.of, name))
            for key, name in NUMBERED.items()
            if self._options_of(name)
        }
        return Step("", actions, _lone(actions))

    def of(self, command: str) -> Step | Draft | None:
        """What follows a command typed with no more words; None if that is not enough, or not legal now."""
        if not self._is_turn:
            moves = [move for move in self._scene.listed() if command_for(move["action"]) == command]
            return moves[0] if len(moves) == 1 else None
        options = self._options_of(command)
        if len(options) > 1:
            return Step(_("Which?"), _numbered(options))
        return options[0].then() if options else None

    def preview(self, move: Draft) -> Preview | None:
        """None for an illegal move, which is left for the game itself to refuse."""
        with suppress(EmeraldError):
            return preview(self._scene.view, self._scene.edition, move)
        return None

    def _choices(self, picks: tuple[str, ...]) -> Choices:
        return choices(self._scene.view, self._scene.edition, picks)

    def _options_of(self, command: str) -> list[Option]:
        return [
            Option(one.label, partial(self._after, (one.pick,)))
            for one in self._first.options
            if command_for(one.pick) == command
        ]

    def _after(self, picks: tuple[str, ...]) -> Step | Draft:
        step = self._choices(picks)
        if step.move is None:
            return self._step(picks, step)
        move: Draft = to_builtins(bare(step.move))
        if self._is_turn and len(picks) == 1 and picks[0] not in _PLAIN_ACTIONS:
            yes = Option(_("Yes"), lambda: move)
            return Step(_("{move}?").format(move=safe(step.move.label)), _numbered([yes]), yes)
        return move

    def _step(self, picks: tuple[str, ...], step: Choices) -> Step:
        title = safe(sentences([self._reminder(picks), step.text]))
        options = {
            one.pick: Option(safe(one.label), partial(self._after, (*picks, one.pick)))
            for one in step.options
        }
        default = options.pop("done", None) or options.get("pay") or _lone(options)
        if all(pick.startswith("cubes:") for pick in options):
            # An amount is picked by typing it.
            return Step(title, {pick.partition(":")[2]: option for pick, option in options.items()}, default)
        board = self._board()
        places = {pick: option for pick, option in options.items() if pick in board}
        # A move's options are always listed, since their labels give the fares.
        if len(places) <= _MOST_LISTED or picks[:1] == ("move-agents",):
            return Step(title, _numbered(options.values()), default)
        tagged = {str(board.index(pick) + 1): option._replace(target=pick) for pick, option in places.items()}
        others = {
            "n" if pick == "decline" else pick[0]: one for pick, one in options.items() if pick not in board
        }
        return Step(title, tagged | others, default)

    def _board(self) -> list[str]:
        """Every place, so that each keeps its number whichever others are on offer."""
        cities, effects = self._scene.view.cities, self._scene.view.effects
        places = [target_of(city.id) for target_of in (city_target, stack_target) for city in cities]
        return places + [effect_target(card.id) for card in effects]

    def _reminder(self, picks: tuple[str, ...]) -> str:
        """What the place or card just picked is, where that bears on the next question."""
        match picks:
            case ("place-influence", target) if target in self._scene.places:
                place, notes = self._scene.places[target], self._scene.notes
                meaning = f"{self._scene.name(place.card)}: {notes.meaning(place.card)}"
                return sentences([meaning, notes.influence(place.cubes, place.city)])
            case ("play-card", card) if card.startswith("card:"):
                return self._scene.notes.meaning(card.partition(":")[2])
        return ""


def _numbered(options: Iterable[Option]) -> dict[str, Option]:
    return {str(number): option for number, option in enumerate(options, 1)}


def _lone(options: dict[str, Option]) -> Option | None:
    """An only choice is the default, but is left to the person: an instant answer would betray their hand."""
    return next(iter(options.values())) if len(options) == 1 else None

"""What the interface shows at one moment. A frame never changes, so any thread may draw it at any size."""

from collections.abc import Callable
from typing import NamedTuple

from emerald_client.render import screen
from emerald_client.render.players import cubes_in_brief
from emerald_client.render.scene import Scene
from emerald_client.render.text import cut, flow, paint, paragraphs, width, wrap
from emerald_client.tui.menus import Option, Step
from emerald_engine.words.language import (
    _,
    commas,
    ngettext,
)

_ROOM_TO_TYPE = 16


class Page(NamedTuple):
    """Text that covers the board until it has been read. `top` may lie past the end, to open there."""

    lines: Callable[[int], list[str]]
    top: int = 0


class Frame(NamedTuple):
    scene: Scene
    steps: tuple[Step, ...] = ()
    page: Page | None = None
    notice: tuple[str, ...] = ()
    connected: bool = True
    # The prompt is new, and nothing has been typed at it yet.
    fresh: bool = False

    def draw(self, columns: int, rows: int) -> tuple[list[str], str]:
        """The lines above the input line, and that line's prompt."""
        if self.page:
            lines, prompt = self._page(self.page, columns, rows - 1)
        elif recap := self.recap(columns, rows):
            lines = recap
            prompt = paint(_("Your move. Enter shows your hand and choices"), "bold") + screen.clock(
                self.scene
            )
        else:
            tags = self._tags()
            foot = [
                *(paint(line, "red") for line in paragraphs(self._notices(), columns)),
                *self._question(columns),
            ]
            more = _("'log'") if self.steps and self.steps[-1].default else "Enter"
            lines, prompt = screen.screen(self.scene, columns, rows - 1, foot, tags, more), self._prompt(tags)
        # In a window too small for everything, the question matters most.
        return lines[-(rows - 1) :], cut(prompt, columns - _ROOM_TO_TYPE) + " > "

    def recap(self, columns: int, rows: int) -> list[str] | None:
        """What to show first at a new turn, if more has happened than fits beside the menu."""
        if not self.fresh or self.notice or self.page or self.steps[-1].title:
            return None
        return screen.recap(self.scene, columns, rows - 1, self._question(columns))

    def _page(self, page: Page, columns: int, rows: int) -> tuple[list[str], str]:
        lines = page.lines(columns)
        top = max(0, min(page.top, len(lines) - rows))
        keys = [_("Enter: more"), _("b: back")] if top + rows < len(lines) else [_("Enter: to the game")]
        keys += [_("u: up")] * bool(top)
        return lines[top : top + rows], paint(commas(keys), "dim") + screen.clock(self.scene)

    def _notices(self) -> list[str]:
        lost = _("The server is out of reach. Nothing is lost: trying again.")
        return [*self.notice, *([] if self.connected else [lost])]

    def _tags(self) -> dict[str, str]:
        options = self.steps[-1].options if self.steps else {}
        return {option.target: key for key, option in options.items() if option.target}

    def _question(self, columns: int) -> list[str]:
        if not self.steps:
            return wrap(screen.awaited(self.scene), columns)
        step = self.steps[-1]
        items = [_item(key, option) for key, option in step.options.items() if not option.target]
        if not step.title:
            # A row saved here is a row of news.
            return min((flow(items, columns, gap) for gap in ("  ", " ")), key=len)
        too_long = any(width(item) > columns for item in items)
        options = paragraphs(items, columns) if too_long else flow(items, columns, "  ")
        return [*(paint(line, "bold") for line in wrap(step.title, columns)), *options]

    def _prompt(self, tags: dict[str, str]) -> str:
        if not self.steps:
            return paint(_("say TEXT, ? for help"), "dim")
        step, turn = self.steps[-1], self.scene.view.turn
        if turn and not (step.title or step.default):
            count = turn.actions_left
            left = ngettext("{count} action left", "{count} actions left", count).format(count=count)
            left = left if count else _("Free actions only")
            parts = [paint(_("? help"), "dim"), *cubes_in_brief(self.scene), paint(left, "bold")]
        else:
            pick = _("A number on the board, or a name") if tags else _("Your choice")
            parts = [_("Enter: {choice}").format(choice=step.default.label) if step.default else pick]
            parts += [_("b: back")] * (len(self.steps) > 1)
        return " · ".join(parts) + screen.clock(self.scene)


def _item(key: str, option: Option) -> str:
    # An amount is its own number: "2 cubes", not "2 2 cubes".
    return f"{paint(key, 'bold')} {option.label.removeprefix(f'{key} ')}"

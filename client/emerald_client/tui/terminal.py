"""An interface on a real terminal: full screen where there is one, line by line where there is not."""

import os
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import Any

from prompt_toolkit import ANSI, Application
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Dimension, FormattedTextControl, HSplit, Layout, VSplit, Window
from prompt_toolkit.widgets import TextArea

from emerald_client.output import columns, show, wants_colour
from emerald_client.render.result import final_count
from emerald_client.render.sentences import gist
from emerald_client.render.text import paragraphs, printable
from emerald_client.sessions import GameSession
from emerald_client.tui.interface import COMMANDS, Interface
from emerald_client.tui.lessons import own_words

_ROWS_IN_A_PIPE = 200
_SECONDS_TO_FINISH = 3


def run(source: GameSession) -> None:
    """Play until the game ends or the person leaves, and say which."""
    interface = Interface(source)
    on_screen = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    with suppress(KeyboardInterrupt, EOFError):
        if on_screen and not interface.over:
            _FullScreen(interface, source).run()
        else:
            _line_by_line(interface, source)
    scene = source.scene
    if scene.view.result:
        last = gist(scene, [*scene.recap.own, *scene.recap.news])[-4:]
        show([*paragraphs(last, columns()), "", *final_count(scene, columns())])
    show(source.farewell())


def _line_by_line(interface: Interface, source: GameSession) -> None:
    changes = source.changes()
    interface.size = (columns(), _ROWS_IN_A_PIPE)
    while not interface.over:
        lines, prompt = interface.frame.draw(*interface.size)
        show(["", *lines])
        if interface.frame.steps or interface.frame.page:
            interface.enter(input(printable(prompt, colour=False)))
            continue
        shown = _progress(interface)
        while _progress(interface) == shown:
            interface.hear(next(changes))


def _progress(interface: Interface) -> tuple[bool, int, int]:
    view = interface.frame.scene.view
    return interface.frame.connected, view.version, view.last_seq


class _FullScreen:
    """The keyboard and the source's changes feed one queue of jobs, and one thread does them in order.

    So the screen, its clock and Ctrl-C keep working while a request or a bot is slow.
    """

    def __init__(self, interface: Interface, source: GameSession) -> None:
        self._interface = interface
        self._source = source
        self._jobs: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._text = self._prompt = ""

        keys = KeyBindings()
        keys.add("c-c")(lambda event: self._leave())
        keys.add("c-d")(lambda event: self._leave())
        keys.add("escape", eager=True)(lambda event: self._typed("back"))
        line = TextArea(
            height=1,
            multiline=False,
            wrap_lines=False,
            accept_handler=lambda buffer: self._typed(buffer.text),
            completer=WordCompleter(
                [*dict.fromkeys([*COMMANDS, *own_words().values()]), *source.scene.cards],
                ignore_case=True,
                WORD=True,
            ),
            complete_while_typing=False,
        )
        prompt = Window(FormattedTextControl(lambda: ANSI(self._prompt)), dont_extend_width=True)
        board = Window(FormattedTextControl(lambda: ANSI(self._text)), dont_extend_height=True)
        self._app: Application[None] = Application(
            Layout(
                HSplit(
                    [board, VSplit([prompt, line], height=1), Window(height=Dimension(min=0, preferred=0))]
                )
            ),
            key_bindings=keys,
            full_screen=True,
            refresh_interval=1,
            before_render=self._draw,
        )

    def run(self) -> None:
        # A new thread would not know the reader's language.
        worker = threading.Thread(target=copy_context().run, args=[self._work], daemon=True)
        watcher = threading.Thread(target=copy_context().run, args=[self._watch], daemon=True)

        def start() -> None:
            worker.start()
            watcher.start()

        try:
            self._app.run(pre_run=start)
        finally:
            # A move that was already typed should get its chance to land.
            self._jobs.put(None)
            if worker.is_alive():
                worker.join(_SECONDS_TO_FINISH)

    def _draw(self, app: Any) -> None:
        rows, columns = app.output.get_size()
        self._interface.size = size = (max(columns, 40), max(rows, 4))
        lines, prompt = self._interface.frame.draw(*size)
        fit = partial(printable, colour=wants_colour(sys.stdout))
        self._text, self._prompt = "\n".join(map(fit, lines)), fit(prompt)

    def _typed(self, line: str) -> bool:
        self._jobs.put(partial(self._interface.enter, line))
        return False

    def _watch(self) -> None:
        try:
            for reachable in self._source.changes():
                self._jobs.put(partial(self._interface.hear, reachable))
        except Exception as error:
            self._soon(partial(self._leave, error))

    def _work(self) -> None:
        try:
            while not self._interface.over and (job := self._jobs.get()):
                if job():
                    self._soon(self._app.output.bell)
                self._app.invalidate()
        except Exception as error:
            self._soon(partial(self._leave, error))
        else:
            self._soon(self._leave)

    def _soon(self, deed: Callable[[], None]) -> None:
        """Have the screen's own thread do this, unless it has already left."""
        if loop := self._app.loop:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(deed)

    def _leave(self, error: Exception | None = None) -> None:
        if self._app.future and not self._app.future.done():
            if error:
                self._app.exit(exception=error)
            else:
                self._app.exit()

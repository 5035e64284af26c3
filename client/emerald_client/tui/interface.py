"""What each typed line does. This knows nothing of terminals, nor of where the game is kept."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from msgspec import to_builtins

from emerald_client.errors import Unavailable
from emerald_client.failures import Failure, as_failure, usage
from emerald_client.parsing.lines import typed_move
from emerald_client.parsing.lookups import board_lines, find_command, from_list, rule_lines
from emerald_client.parsing.matching import candidates, find, plain
from emerald_client.parsing.naming import orders_from
from emerald_client.remote_game import no_prompt
from emerald_client.render import players
from emerald_client.render.board import cards_on_offer
from emerald_client.render.coach import hint_lines, preview_lines
from emerald_client.render.moves import advice_if_refused, ending_warning, move_list
from emerald_client.render.news import hides_headlines, news_page
from emerald_client.render.scene import Draft, Scene
from emerald_client.render.sentences import log_lines
from emerald_client.render.text import safe
from emerald_client.render.verbs import COMMAND_FOR, commands_for
from emerald_client.sessions import GameSession
from emerald_client.tui import lessons
from emerald_client.tui.frame import Frame, Page
from emerald_client.tui.menus import Menus, Option, Step
from emerald_engine.choices import preview
from emerald_engine.words.language import (
    _,
    sentences,
)

# Each takes the scene, the words after its name, and the width.
_PAGES: dict[str, Callable[[Scene, str, int], list[str]]] = {
    "help": lessons.explain,
    "card": lessons.explain,
    "rules": lambda scene, topic, columns: rule_lines(topic, columns),
    "board": board_lines,
    "cards": lambda scene, words, columns: cards_on_offer(scene, columns),
    "players": lambda scene, words, columns: (
        players.players_table(scene, columns) + players.holdings(scene, columns)
    ),
    "hand": lambda scene, words, columns: players.hand_page(scene, columns),
    "news": lambda scene, words, columns: news_page(scene, columns),
    "log": lambda scene, words, columns: log_lines(scene, scene.events, columns),
    "moves": lambda scene, command, columns: move_list(
        scene, columns, find_command(lessons.command_called(command))
    ),
}
_OTHERS = ("do", "hint", "preview", "say", "status", "back", "undo", "orders", "resign", "quit")
COMMANDS = [*dict.fromkeys(COMMAND_FOR.values()), *_PAGES, *_OTHERS]
_COMMAND_NAMES = {name: name for name in COMMANDS}
_SYNONYMS = {
    "?": "help",
    "b": "back",
    "0": "back",
    "q": "quit",
    "exit": "quit",
    "end": "end-turn",
    "no": "decline",
}
_THE_END = 10**9


class Interface:
    """One player's screen. After each call, `frame` is what to show."""

    def __init__(self, source: GameSession) -> None:
        self._source = source
        self._prompt_id: int | None = None
        self._listed: list[Draft] = []  # what `moves` or `hint` last showed for this prompt
        self._menus: Menus | None = None
        self.frame = Frame(source.scene)
        self.size = (80, 24)
        self.quit = False
        self._introduced = False
        self._catch_up()

    @property
    def over(self) -> bool:
        return self.quit or self.frame.scene.view.result is not None

    def enter(self, line: str) -> None:
        """Act on a typed line. Whatever goes wrong becomes a notice, and the game goes on."""
        line, recap = line.strip(), self.frame.recap(*self.size)
        word, *words = line.split(maxsplit=1) or [""]
        is_talk = words and lessons.command_called(word) == "say"
        line = f"say {words[0]}" if is_talk else plain(line)  # Talk stays as it was typed.
        self._change(notice=(), fresh=False)
        try:
            if not (self._turn_page(line.lower()) if self.frame.page else recap and not line):
                self._obey(line)
        except Exception as error:
            failure = as_failure(error)
            self._change(notice=(sentences([safe(failure.detail), *failure.lines]),))
        self._catch_up()

    def hear(self, reachable: bool) -> bool:
        """Take in what others have done. True if that brought a new prompt, which is worth a bell."""
        try:
            if reachable:
                self._source.refresh()
        except Unavailable:
            reachable = False
        if reachable and not self.frame.connected:
            self._change(notice=())
        self._change(connected=reachable)
        return self._catch_up()

    def _change(self, **fields: Any) -> None:
        self.frame = self.frame._replace(**fields)

    def _catch_up(self) -> bool:
        scene = self._source.scene
        if scene.me and not self._introduced:
            self._introduced = True
            if not any(agent.seat == scene.seat for agent in scene.view.agents) and not scene.view.result:
                self._open("help", "intro")
        prompt_id = scene.view.prompt.id if scene.view.prompt else None
        if prompt_id == self._prompt_id:
            self._change(scene=scene)
            return False
        self._listed = []
        self._prompt_id, self._menus = prompt_id, Menus(scene) if scene.view.prompt else None
        self._change(
            scene=scene, steps=(self._menus.first(),) if self._menus else (), fresh=bool(self._menus)
        )
        if prompt_id is not None and not self.frame.page:
            shown = self.frame.draw(*self.size)[0]
            if hides_headlines(scene, self.size[0], shown):
                self._open("news", "")
        return prompt_id is not None

    def _turn_page(self, key: str) -> bool:
        """Scroll or close the open page. False if the line is something else, to be obeyed."""
        page, (columns, rows) = self.frame.page, self.size
        assert page is not None
        last = max(0, len(page.lines(columns)) - (rows - 1))
        top = min(page.top, last)
        if key == "u":
            self._change(page=page._replace(top=max(0, top - (rows - 2))))
        else:
            self._change(page=page._replace(top=top + rows - 2) if not key and top < last else None)
        return lessons.command_called(key) in ("", "u", "b", "back", "q")

    def _obey(self, line: str) -> None:
        """A line is a choice in the open step, a command or a card's name. Exact fits go first."""
        scene, step = self._source.scene, self._step
        word, _space, rest = (
            line.removeprefix("emerald ").replace("?", "? ", line.startswith("?")).partition(" ")
        )
        command = _SYNONYMS.get(word.lower()) or lessons.command_called(word)
        labels = {key: option.label for key, option in step.options.items()} if step and step.title else {}
        exact = [key for key, label in labels.items() if line.lower() in (key, plain(label))]
        if not line and step and step.default:
            self._follow(step.default.then())
        elif not line:
            self._open("log", "")
        elif exact:
            self._pick(exact)
        elif command in COMMANDS:
            self._run(command, rest.strip())
        elif re.fullmatch(r"[\d ,]+", line):
            self._pick(re.findall(r"\d+", line))
        elif labels and (candidates(line, labels) or not candidates(word, _COMMAND_NAMES)):
            self._pick([find(line, "choice here", labels)])
        elif not candidates(word, _COMMAND_NAMES) and candidates(line, scene.names(scene.cards)):
            self._open("help", line)
        else:
            self._run(find(word, "command", _COMMAND_NAMES), rest.strip())

    @property
    def _step(self) -> Step | None:
        return self.frame.steps[-1] if self.frame.steps else None

    def _pick(self, keys: list[str]) -> None:
        """Answer a step with each key, but never more than one move's."""
        asked = self._prompt_id
        for key in keys:
            if not (step := self._step):
                raise no_prompt(self._source.scene.view)
            if key not in step.options and not step.title and key in lessons.NUMBERED:
                raise _not_now(lessons.NUMBERED[key])
            if key not in step.options:
                raise usage(_("{number} is not one of the choices.").format(number=key[:9]))
            self._follow(step.options[key].then())
            self._catch_up()
            if self._prompt_id != asked:
                return

    def _run(self, command: str, rest: str) -> None:
        if command in _PAGES:
            self._open(command, rest)
        elif command == "back":
            self._change(steps=self.frame.steps[: max(1, len(self.frame.steps) - 1) if self._menus else 0])
        elif command == "status":
            self._follow(None)
        elif command == "quit":
            self.quit = True
        elif command == "undo":
            self._source.undo()
        elif command == "orders":
            words = rest.replace("--against me", "").replace("--against anyone", "").split()
            agents = orders_from(self._source.scene, words) if words else None
            orders = self._source.orders(agents, "me" if "--against me" in rest else "anyone")
            self._change(page=Page(partial(players.orders_in_words, self._source.scene, orders)))
        elif command == "say":
            self._source.say(rest)
        elif command == "resign":
            self._confirm(_("Resign? A bot plays your seat on, and it cannot win."), self._source.resign)
        else:
            self._act(command, rest)

    def _open(self, name: str, words: str) -> None:
        scene = self._source.scene
        if name == "moves" and not scene.view.prompt:
            raise no_prompt(scene.view)
        page = Page(cache(partial(_PAGES[name], scene, words)), _THE_END if name == "log" else 0)
        page.lines(self.size[0])  # An unknown name must fail here, not while drawing.
        self._change(page=page)
        if name == "moves":
            self._listed = scene.listed()

    def _act(self, command: str, rest: str) -> None:
        scene = self._source.scene
        if not self._menus:
            raise no_prompt(scene.view)
        self._follow(None)
        if command == "do":
            self._follow(self._numbered(rest))
        elif command == "hint":
            self._hint()
        elif command == "preview":
            self._preview(rest)
        elif (
            self._step
            and self._step.title
            and command not in commands_for(m["action"] for m in scene.listed())
        ):
            raise Failure(_("First answer the question below."))
        elif not rest and (first := self._menus.of(command)):
            self._follow(first)
        elif command == "place" and rest[:1].isalpha() and (first := self._menus.of(command)):
            self._follow(first)
            self._obey(rest)
        elif not rest and command in lessons.EXAMPLES:
            raise _not_now(command)
        else:
            self._follow(typed_move(scene, command, rest))

    def _numbered(self, number: str) -> Draft:
        if not self._listed:
            raise Failure(_("The numbers change with every move. Type 'moves' first."))
        return from_list(self._listed, int(number) if number.isdecimal() and len(number) < 9 else 0)

    def _hint(self) -> None:
        hints = self._source.hint()
        self._listed = [to_builtins(advice.move) for advice in hints]
        foot = _("Type do N to make one, or preview N.")
        self._change(page=Page(lambda columns: [*hint_lines(hints, columns), foot]))

    def _preview(self, words: str) -> None:
        """Of a move by its number, or of one typed in full."""
        scene, (word, _space, rest) = self._source.scene, words.partition(" ")
        if word[:1].isalpha():
            actions = {one: one for one in COMMAND_FOR.values()}
            move = typed_move(scene, find(lessons.command_called(word), "action", actions), rest)
        else:
            move = self._numbered(words)
        with advice_if_refused(scene, move):
            foreseen = preview(scene.view, scene.edition, move)
        self._change(page=Page(partial(preview_lines, scene, foreseen)))

    def _follow(self, outcome: Step | Draft | None) -> None:
        if outcome is None:
            self._change(steps=self.frame.steps[: 1 if self._menus else 0])
        elif isinstance(outcome, Step):
            self._change(steps=(*self.frame.steps, outcome))
        else:
            assert self._menus is not None
            send = partial(self._send, outcome | {"prompt_id": self._prompt_id})
            if warning := ending_warning(self._source.scene, self._menus.preview(outcome)):
                self._confirm(sentences([warning, _("Go on?")]), send)
            else:
                send()

    def _send(self, move: Draft) -> None:
        with advice_if_refused(self._source.scene, move):
            self._source.act(move)

    def _confirm(self, question: str, deed: Callable[[], None]) -> None:
        no = Option(_("no"), lambda: None)
        self._follow(Step(question, {"y": Option(_("yes"), deed), "n": no}, no))


def _not_now(command: str) -> Failure:
    tip, example = lessons.tip_for(command), lessons.EXAMPLES[command]
    closed = _("'{action}' is not open to you now.").format(action=tip.title)
    why = _("Type it in full ({line}) to hear what is missing.").format(line=lessons.example_of(command))
    return Failure(sentences([closed, tip.summary, why if example else ""]))

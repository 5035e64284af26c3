"""The one table of commands. A command's module is imported only when that command is wanted.

A command is a plain function whose docstring is its help; its first line is the summary.
"""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from emerald_client.cli.options import spread_where
from emerald_client.errors import Problem
from emerald_client.failures import Failure, as_failure, usage
from emerald_engine.words.language import _, one_of

ACTIONS = "Take an action by name"
# Task -> command -> its module in `commands/`, then its examples (the words after the command).
# The function has the command's last word as its name, with _ for -.
SECTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "Play a whole game": {
        "solo": ("interactive", "", "--players 4 --new"),
        "play": ("interactive", "", "--as Ada"),
    },
    "Learn it": {
        "rules": ("reference", "", "4.2", "sanity"),
        "card": ("reference", "holmes", "hired assassin"),
        "hint": ("coaching", ""),
        "review": ("coaching", "", "game.json --seat 0", "game.json --seat 0 --try 40"),
        "help": ("help", "actions", "all", "place"),
    },
    "Start or find a game": {
        "new": (
            "lobby",
            "--players 3 --name Ada --bots heuristic",
            "--players 2 --private",
            "--players 2 --reserved Bob --turn-seconds 2d --interrupts orders --takebacks",
        ),
        "join": ("lobby", "http://127.0.0.1:8000/games/GAME --name Bob", "GAME --token TOKEN"),
        "games": ("listing", "", "--all", "--public"),
        "switch": ("listing", "GAME", "'Friday night'", "--as Bob"),
        "rematch": ("lobby", ""),
    },
    "Follow your game": {
        "status": ("looking", "", "--json"),
        "board": ("looking", "", "vienna"),
        "hand": ("looking", ""),
        "log": ("looking", "", "--all"),
        "wait": ("looking", "", "--timeout 0 --json", "--any"),
        "say": ("looking", '"Good luck"'),
    },
    "Take your turn": {
        "moves": ("looking", "", "claim"),
        "preview": ("acting", "3"),
        "do": ("acting", "3"),
        "send": ("acting", """'{"action": "pass"}'""", "- < move.json"),
        "undo": ("playing", ""),
        "orders": ("playing", "", "adler moran --against me", "none"),
        "resign": ("playing", "", "--yes"),
    },
    ACTIONS: {
        "deploy": ("actions", "paris"),
        "place": ("actions", "2 paris", "1 holmes --pay informant"),
        "claim": ("actions", "paris", "holmes"),
        "retrieve": ("actions", "2", "2 limbo 1 paris"),
        "buy": ("actions", "1", "2 --pay purse,purse"),
        "move": ("actions", "berlin", "holmes rome main vienna"),
        "markers": ("actions", "agitators revolution", "berlin paris"),
        "discard": ("actions", "purse informant", "--all"),
        "reveal": ("actions", ""),
        "double-agent": ("actions", "adler"),
        "assassinate": ("actions", "madrid", "moran --card 'hired assassin'"),
        "hide": ("actions", "rome", "rome --card moriarty"),
        "use": ("actions", "obstruction paris", "nadar holmes cairo", "freemasons Bob"),
        "choose": ("actions", "vienna"),
        "decline": ("actions", ""),
        "pass": ("actions", ""),
        "end-turn": ("actions", ""),
    },
    "Manage the seats": {
        "seat": ("lobby", "", "--new-token"),
        "leave": ("lobby", ""),
        "add-bot": ("hosting", "", "random"),
        "kick": ("hosting", "Bob"),
        "replace": ("hosting", "Bob"),
        "abort": ("hosting", ""),
    },
    "Have an account": {
        "register": ("accounts", "Ada", "my-bot --bot --server https://example.org"),
        "login": ("accounts", "Ada", "Ada --key KEY"),
        "logout": ("accounts", ""),
        "whoami": ("accounts", ""),
        "account password": ("accounts", ""),
        "account webhook": ("accounts", "https://example.org/hook", "--off"),
        "account keys": ("accounts", ""),
        "account new-key": ("accounts", "laptop"),
        "account revoke-key": ("accounts", "ID"),
        "account block": ("accounts", "NAME", "NAME --off"),
        "account close": ("accounts", ""),
    },
    "Compete": {
        "queue": ("ratings", "", "--players 3 --turn-seconds 5m"),
        "leaderboard": ("ratings", "", "--players 4 --kind bot"),
        "tournament new": (
            "tournaments",
            "'Club night'",
            "Finals --format swiss --rounds 5 --turn-seconds 10s",
        ),
        "tournament join": ("tournaments", "ID", "ID --bot heuristic"),
        "tournament start": ("tournaments", "ID"),
        "tournament leave": ("tournaments", "ID"),
        "tournament kick": ("tournaments", "ID Bob"),
        "tournament stop": ("tournaments", "ID"),
        "tournament show": ("tournaments", "ID", "ID --csv", ""),
    },
    "Run bots and contests": {
        "bot": (
            "bot",
            "heuristic",
            "my_bot.py:MyBot --auto-join --games 10",
            "my_bot.py:MyBot --tournament ID",
        ),
        "arena": (
            "arena",
            "heuristic random --games 200",
            "my_bot.py:MyBot search --records games",
            "Ada=a.py:Bot Bob=b.py:Bot search:simulations=20 --table-size 2",
            "submissions/ --roster class.csv --out results/",
        ),
        "compare": ("compare", "new.py:Bot old.py:Bot", "new.py:Bot old.py:Bot --against heuristic"),
        "mcp": ("mcp", "", "--server http://127.0.0.1:8000 --name Ada"),
    },
    "Use finished games": {
        "record": ("records", "> game.json"),
        "export": ("exports", "-o games.jsonl", "--tournament ID -o cup.jsonl"),
        "replay": ("records", "game.json", "game.json --seat 0 --at 40", "games.jsonl --game 3 --open"),
        "dataset": ("dataset", "games -o games.parquet"),
    },
    "Change the cards": {
        "edition export": ("editions", "> my-box.toml"),
        "edition check": ("editions", "my-box.toml"),
    },
    "Run a server": {
        "serve": ("serve", "", "--host 0.0.0.0 --port 8080"),
        "worker": ("serve", "", "--redis-url redis://127.0.0.1:6379/0"),
        "admin delete-game": ("admin", "GAME"),
        "admin delete-tournament": ("admin", "ID"),
        "admin close-account": ("admin", "Mallory"),
        "admin new-key": ("admin", "Ada"),
    },
}
# The commands of two words, by their first.
GROUPS = {
    "account": "Manage your account's password, webhook and keys, or close it.",
    "admin": "For the server's operator. These need EMERALD_ADMIN_KEY.",
    "edition": "Export and check the files that hold a game's components.",
    "tournament": "Open, enter, start and follow tournaments.",
}
COMMANDS = {name: entry for section in SECTIONS.values() for name, entry in section.items()}


def function_of(name: str) -> Callable[..., Any]:
    module = import_module(f"emerald_client.cli.commands.{COMMANDS[name][0]}")
    word = name.split()[-1].replace("-", "_")
    function: Callable[..., Any] = (
        module.command_of(name) if COMMANDS[name][0] == "actions" else getattr(module, word)
    )
    return function


def examples_of(name: str) -> list[str]:
    return [f"{name} {words}".strip() for words in COMMANDS[name][1:]]


def ranges_in_words(text: str) -> str:
    """Typer writes a range as 2<=x<=5 or x>=1."""
    return re.sub(r"\bx>=(\d)", r"from \1", re.sub(r"(\d)<=x<=(\d)", r"\1 to \2", text))


def _format_examples(command: Any, formatter: Any) -> None:
    with formatter.section("Examples"):
        for line in command.epilog.splitlines():
            formatter.write(f"  {line}\n")


def _require_text(word: object) -> None:
    """Python turns bytes that it cannot decode into surrogates. Only a file's name may hold those."""
    if isinstance(word, str) and (shown := re.sub("[\ud800-\udfff]", "?", word)) != word:
        raise usage(
            _("'{text}' is not valid text. Set your terminal or script to UTF-8.").format(text=shown[:80])
        )


class _Command(TyperCommand):
    def invoke(self, ctx: Any) -> Any:
        for parameter in self.params:
            value = None if parameter.type.name == "path" else ctx.params.get(parameter.name or "")
            for word in value if isinstance(value, list | tuple) else [value]:
                _require_text(word)
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt as interrupt:
            # Left to Typer, it would exit with no word, and under --json with no object.
            raise as_failure(interrupt) from None
        except Problem as problem:
            raise self._in_terms_of_options(as_failure(problem)) from None

    def _in_terms_of_options(self, failure: Failure) -> Failure:
        """The server names the field that it refuses, but people typed an option."""
        field = str(failure.body.get("field"))
        option = f"--{field.replace('_', '-')}"
        # A refused `name` may be the game's, which is --title.
        if field != "name" and any(option in parameter.opts for parameter in self.params):
            failure.detail = f"{option}: {failure.detail.removeprefix(f'{field}: ')}"
        return failure

    def get_help(self, ctx: Any) -> str:
        usage_line, gap, rest = super().get_help(ctx).partition("\n\n")
        return re.sub("[{}]", "", usage_line) + gap + ranges_in_words(rest)

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        _format_examples(self, formatter)


class _Group(TyperGroup):
    """The commands of the table whose names start with `prefix`."""

    prefix = ""

    def list_commands(self, ctx: Any) -> list[str]:
        names = (name.removeprefix(self.prefix) for name in COMMANDS if name.startswith(self.prefix))
        return list(dict.fromkeys(name.split()[0] for name in names))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        name = self.prefix + cmd_name
        if name in GROUPS:
            examples = "\n".join(
                f"emerald {examples_of(one)[0]}" for one in COMMANDS if one.startswith(f"{name} ")
            )
            group = _Group(name=name, help=GROUPS[name], epilog=examples, rich_markup_mode=None)
            group.prefix = f"{name} "
            return group
        if name not in COMMANDS:
            return None
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        examples = "\n".join(f"emerald {example}" for example in examples_of(name))
        app.command(cmd_name, cls=_Command, epilog=examples)(spread_where(function_of(name)))
        return typer.main.get_command(app)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if self.prefix and not args and not ctx.resilient_parsing:
            raise usage(f"Follow '{self.prefix.strip()}' with {one_of(self.list_commands(ctx))}.")
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        names = self.list_commands(ctx)
        if args[0] not in names and not args[0].startswith("-") and not ctx.resilient_parsing:
            from emerald_client.parsing.matching import unknown

            raise unknown(args[0], "command", {name: name for name in names})
        return super().resolve_command(ctx, args)

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        _format_examples(self, formatter)


class Emerald(_Group):
    """The top command, whose help names the others by task, on one screen."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        rows = {
            task: ", ".join(dict.fromkeys(name.split()[0] for name in names))
            for task, names in SECTIONS.items()
        }
        rows[ACTIONS] = "'emerald help actions' lists them"
        with formatter.section("Commands"):
            formatter.write_dl(list(rows.items()))

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        formatter.write_paragraph()
        formatter.write_text("'emerald COMMAND --help' explains one, and 'emerald help all' sums up each.")
        formatter.write_text("Options: --version, --install-completion, --show-completion")


def summary_of(name: str) -> str:
    return (function_of(name).__doc__ or "").strip().partition("\n")[0]

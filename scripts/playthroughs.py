"""Writes the golden playthroughs: one game for each player count, as every seat sees it (`make golden`)."""

import json
from collections import Counter
from pathlib import Path
from textwrap import wrap
from zlib import crc32

import msgspec

from tests.engine.playing import decisions, lively_game

GOLDEN = Path(__file__).parents[1] / "tests/engine/golden"
# By player count. These games are short, and between them have every prompt and every event of the board.
SEEDS = {2: 37, 3: 129, 4: 228, 5: 207}
# Fields added since the golden files were written. They have tests of their own, and leaving them out lets
# the files go on proving that nothing else has changed.
LATER_FIELDS = {
    "View": {"can_take_back", "edition_hash", "verdict"},
    "CityView": {"leader"},
    "FaceUpCard": {"leader"},
    "Result": {"caused_by", "elimination", "last", "tied", "part_names"},
    "Score": {"discs", "resigned"},
    "PlayCard": {"does"},
    "MoveMarkers": {"war", "revolution"},
}

_HEADING = """\
Made by `make golden`. After each move come its events, and then what changed in the views.
"all" is the spectator's view. A seat's line has only what it sees differently, so a leak shows as a diff.
A move list is given as the number of moves of each action, and a checksum of the whole.
"""


def golden_file(players):
    return GOLDEN / f"{players}-players.txt"


def playthrough(players):
    seed, shown = SEEDS[players], {}
    game = lively_game(players, seed, max_rounds=12)
    lines = [_HEADING, "The deal", *_news(game, 0, shown)]
    for number, (seat, move) in enumerate(decisions(game, seed), start=1):
        seq = game.last_seq
        game.apply(seat, move)
        lines += [
            "",
            f"{number}. seat {seat}: {_fields(msgspec.to_builtins(move))}",
            *_news(game, seq, shown),
        ]
    return "\n".join(lines) + "\n"


def _news(game, seq, shown):
    """The lines for all that is new since `seq`. `shown` remembers what each viewer was last shown."""
    public, public_events = _seen_by(game, None, seq)
    yield from (f"  * {_told(event)}" for event in public_events)
    yield from _changes("all", public, shown)
    for seat in range(game.players):
        view, events = _seen_by(game, seat, seq)
        for event, public_event in zip(events, public_events, strict=True):
            if event != public_event:
                yield f"  * to seat {seat}: {_told(event)}"
        private = {path: view.get(path) for path in view | public if view.get(path) != public.get(path)}
        yield from _changes(f"seat {seat}", private, shown)


def _seen_by(game, viewer, seq):
    seen = game.view(viewer, events_after=seq)
    view = msgspec.to_builtins(seen)
    _drop_later_fields(seen, view)
    events = view.pop("events")
    if prompt := view["prompt"]:
        actions = Counter(move["action"] for move in prompt["moves"])
        checksum = crc32(json.dumps(sorted(map(json.dumps, prompt["moves"]))).encode())
        prompt["moves"] = [*(f"{action}*{times}" for action, times in actions.items()), f"{checksum:08x}"]
    return dict(_flattened(view, "")), events


def _drop_later_fields(value, plain):
    if isinstance(value, msgspec.Struct):
        for name in LATER_FIELDS.get(type(value).__name__, ()):
            plain.pop(name, None)
        for name in plain.keys() & value.__struct_fields__:
            _drop_later_fields(getattr(value, name), plain[name])
    elif isinstance(value, list):
        for part, plain_part in zip(value, plain, strict=True):
            _drop_later_fields(part, plain_part)


def _flattened(value, path):
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        value = {part.get("id", at): _without(part, "id") for at, part in enumerate(value)}
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _flattened(part, f"{path}.{key}" if path else key)
    elif value is not None:
        yield path, _plain(value)


def _changes(who, now, shown):
    before, shown[who] = shown.get(who, {}), now
    gone = {_outermost_gone(path, now) for path in before if path not in now}
    changes = [f"{path}={value}" for path, value in now.items() if before.get(path) != value]
    text = " ".join([*changes, *(f"{path}=null" for path in sorted(gone))])
    options = {"subsequent_indent": "      ", "break_long_words": False, "break_on_hyphens": False}
    return wrap(text, 150, initial_indent=f"  {who}: ", **options)


def _outermost_gone(path, now):
    parent = path.rpartition(".")[0]
    if not parent or any(other.startswith(f"{parent}.") for other in now):
        return path
    return _outermost_gone(parent, now)


def _told(event):
    return f"{event['text']} <{_fields(_without(event, 'text', 'seq'))}>"


def _without(fields, *names):
    return {name: value for name, value in fields.items() if name not in names}


def _fields(fields):
    return " ".join(
        value if name in ("action", "type") else f"{name}={_plain(value)}"
        for name, value in fields.items()
        if value is not None
    )


def _plain(value):
    text = json.dumps(value, separators=(",", ":"))
    return text if isinstance(value, str) and " " in value else text.replace('"', "")


if __name__ == "__main__":
    for players in SEEDS:
        golden_file(players).write_text(playthrough(players), encoding="utf-8")

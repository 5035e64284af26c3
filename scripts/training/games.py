"""Games between built-in bots, kept in a folder so that several measurements can share them."""

from pathlib import Path

from msgspec import json

from emerald_engine import Game
from emerald_engine.match import Match
from emerald_engine.record import Record, load_record


def kept_games(folder: Path, bots: list[str], games: int) -> list[Record]:
    """Plays those that the folder lacks. No deal here is used in training."""
    records = []
    for number in range(games):
        path = folder / "-".join(bots) / f"{number}.json"
        if not path.exists():
            match = Match(Game.new(len(bots), f"measured/{number}"), bots)
            match.play()
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(json.encode(match.record(bots)))
        records.append(load_record(path.read_bytes()))
    return records


def share_of_win(record: Record, seat: int) -> float:
    return (seat in record.result.winners) / len(record.result.winners)

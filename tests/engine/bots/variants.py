"""Editions that no bot has seen."""

import msgspec
from msgspec.structs import replace

from emerald_engine import Edition
from tests.engine.playing import EDITION


def renamed(edition):
    """Every id is new."""
    data = msgspec.json.decode(msgspec.json.encode(edition))
    for part in data["cards"] + data["cities"] + data["agents"]:
        part["id"] = f"other-{part['id']}"
    for link in data["links"]:
        link["cities"] = [f"other-{city}" for city in link["cities"]]
    return msgspec.convert(data | {"id": "variant"}, Edition)


def variant():
    """The numbers differ too."""
    changes = {"hand_size": 7, "cube_price": 3, "blocking_discs": 2, "zombies": 4, "mad_tokens": 2}
    return replace(
        renamed(EDITION), numbers=replace(EDITION.numbers, track_points=(0, 2, 5, 9, 9, 20), **changes)
    )

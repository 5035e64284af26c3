"""The names of a game's keys. They share a hash tag, so one script can write them all, on a Cluster too."""


def game_key(game_id: str) -> str:
    """A hash: format, revision, head (the `GameMeta`), snapshot, the setup, receipts and orders.

    A packed game is this hash alone: see `packing.py`.
    It is also the channel on which each commit is announced.
    """
    return f"emerald:{{{game_id}}}:game"


def events_key(game_id: str) -> str:
    """A list: event N, with its secrets, is at index N - 1."""
    return f"emerald:{{{game_id}}}:events"


def moves_key(game_id: str) -> str:
    """A list: the record's moves, by which a move that is sent again is also recognised."""
    return f"emerald:{{{game_id}}}:moves"


def game_keys(game_id: str) -> tuple[str, str, str]:
    return game_key(game_id), events_key(game_id), moves_key(game_id)

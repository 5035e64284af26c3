"""What release 1.1.0 stored, written by that release itself. Never regenerate it.

`load(redis)` fills an empty Redis. `KNOWN` has what its users held, and what 1.1.0 showed them:

    accounts      Ada (a password, a second key `laptop`, a `revoked` key, a webhook), Bob, Cy and Di (bots)
                  and Eve. Each has `key`, `me`, `keys`, `profile` and `inbox`. The account Gone was closed.
    games         by label, each with `id`, `tokens` by seat, `host_token` and `invite`, and its first seat's
                  `summary`, `view`, `events` and `record`. In `playing`, Ada's token came from `laptop`.
    tournaments   `open`, `playing` (a rated Swiss in the middle of round 2) and `finished`
    leaderboards  of two and of three players
    queue         Cy's place

Its worker had not yet counted `rated-uncounted`, nor told Ada of `invitation`.
"""

import json
from base64 import b64decode
from pathlib import Path

from tests.support.accounts import Member

FOLDER = Path(__file__).parents[1] / "stored" / "1.1.0"
KNOWN = json.loads((FOLDER / "known.json").read_bytes())
_NOWHERE = "http://hook.invalid:80"  # No server's list of webhook hosts has it.


def load(redis, receiver=None):
    """Each key gets the lifetime that it had left. Ada's webhook goes to `receiver`, at /ada."""
    old_url, url = KNOWN["receiver"].encode(), (receiver.url if receiver else _NOWHERE).encode()
    assert len(url) == len(old_url), "A stored string must keep its length."
    with redis.pipeline(transaction=False) as pipe:
        for row in (FOLDER / "redis.jsonl").read_bytes().splitlines():
            command, key, milliseconds, *values = json.loads(row)
            pipe.execute_command(command, key, *(b64decode(one).replace(old_url, url) for one in values))
            if milliseconds:
                pipe.pexpire(key, milliseconds)
        pipe.execute()
    # A place in the queue lapses unless its holder keeps asking.
    now, asked = redis.time()[0] * 1_000_000, "emerald:{queue}:asked"
    redis.zadd(asked, dict.fromkeys(redis.zrange(asked, 0, -1), now))


def member(line, name):
    """One of the stored accounts."""
    known, stored = KNOWN["accounts"][name], Member.__new__(Member)
    stored.line, stored.name, stored.id, stored.key = line, name, known["me"]["id"], known["key"]
    return stored


def ask(line, label, method, path="", body=None, *, seat=None, **options):
    """A request about a stored game, with the token of that seat, or of its first."""
    game = KNOWN["games"][label]
    token = game["tokens"][min(game["tokens"]) if seat is None else str(seat)]
    return line.ask(method, f"/v1/games/{game['id']}{path}", body, token=token, **options).json()

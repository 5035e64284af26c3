"""Makes a stored game's twin: the same game but for all that one viewer may not know.

This is rule 11 stated a second time, on the stored form and with none of the engine's code.
"""

from msgspec import json, msgpack

from tests.engine.playing import EDITION, ids

AGENTS = ids(EDITION, "agent")
CARDS = ids(EDITION, "game")
OTHER_SIDE = {"loyalist": "restorationist", "restorationist": "loyalist"}

# The fields of an event that only its own seat may read. Every other type must be listed as public.
SECRET_FIELDS = {
    "identity-dealt": "identity",
    "tokens-drawn": "agents",
    "token-kept": "agent",
    "cards-drawn": "cards",
    "cards-discarded": "cards",
    "card-surrendered": "replacement",
}
# Public, and caused only by a choice or by other public facts.
PLAIN = {
    "main-agent-placed", "turn-started", "influence-placed", "influence-retrieved", "influence-bought",
    "agents-moved", "marker-moved", "attempt-made", "interrupt-answered", "card-played", "block-changed",
    "cubes-purged", "city-sealed", "vampire-made", "zombie-placed", "declined", "passed", "turn-ended",
    "deck-shuffled", "became-known", "claimed", "stack-ran-out", "timed-out", "resigned", "message",
    "taken-back", "token-replaced", "rematch-offered",
}  # fmt: skip
# Public, and the moment at which the rules let a secret out, so that twins may differ from then on.
TELLING = {
    "game-started", "card-turned-up", "identity-revealed", "double-agent-revealed", "agent-kept",
    "attempt-failed", "royalty-assassinated", "royalty-hidden", "agent-killed", "agent-lost", "sanity-drawn",
    "agent-taken", "card-removed", "city-destroyed", "game-ended",
}  # fmt: skip


def may_tell(event, viewer):
    # The sizes of the piles show where a surrendered card was, and a forced discard shows its top card.
    if event["type"] in ("card-surrendered", "cards-discarded"):
        return True
    return event["type"] in TELLING or (event["type"] in SECRET_FIELDS and event["seat"] == viewer)


def twin_event(stored, viewer):
    event = msgpack.decode(stored)
    if (field := SECRET_FIELDS.get(event["type"])) and event["seat"] != viewer:
        value = event[field]
        is_list = isinstance(value, list)
        event[field] = (
            [_another(one, AGENTS) for one in value or [None]] if is_list else _another(value, AGENTS)
        )
    return msgpack.encode(event)


def twin_fields(fields, viewer, chance):
    """The twin of the game's hash."""
    seed = f"twin {chance.random()}"
    positions = {
        name: _twin_position(fields[name], seed, viewer, chance)
        for name in (b"snapshot", b"earlier")
        if name in fields
    }
    head = msgpack.decode(fields[b"head"]) | {"seed": seed}
    return fields | positions | {b"head": msgpack.encode(head), b"setup": msgpack.encode({})}


def _twin_position(snapshot, seed, viewer, chance):
    state = json.decode(snapshot) | {"seed": seed}
    for player in state["players"]:
        if player["seat"] == viewer:
            player["deck"] = player.get("deck", [])[::-1]
        else:
            _change_rival(player, chance)
    for city in state["cities"].values():
        top, under = city.get("stack", [])[:1], city.get("stack", [])[1:]
        city["stack"] = top + [_another(card, CARDS) for card in under]
    for pile in ("effect_supply", "token_supply", "unseen"):
        state[pile] = state.get(pile, [])[::-1]
    state["sanity_supply"] = ["sane" if one == "mad" else "mad" for one in state.get("sanity_supply", [])]
    return json.encode(state)


def _change_rival(player, chance):
    if not player.get("revealed"):
        player["identity"] = OTHER_SIDE[player["identity"]]
        player["side_score"] = player.get("side_score", 0) + 1
    hand, deck, discard = (player.get(pile, []) for pile in ("hand", "deck", "discard"))
    hidden = hand + deck + discard[:-1]
    chance.shuffle(hidden)
    player["hand"] = sorted(hidden[: len(hand)])
    player["deck"] = hidden[len(hand) : len(hand) + len(deck)]
    player["discard"] = hidden[len(hand) + len(deck) :] + discard[-1:]
    for tokens in ("double_agents", "drawn"):
        player[tokens] = sorted(_another(one, AGENTS) for one in player.get(tokens, []))
    player["offered"] = None


def _another(value, among):
    if value in OTHER_SIDE:
        return OTHER_SIDE[value]
    return among[(among.index(value) + 1) % len(among) if value in among else 0]

"""Random games, worked out by the engine, that between them reach every card, prompt and event."""

from functools import cache
from random import Random
from typing import NamedTuple, get_args

import msgspec

from emerald_engine import Event, Game, load_edition
from emerald_engine.model.moves import ACTIONS
from emerald_engine.model.vocabulary import PROMPT_KINDS
from tests.engine.playing import EDITION, decisions, lively_setup
from tests.service.match import Match

ATTEMPT = {"action": "assassinate-royalty", "card": "hired-assassin", "city": "madrid"}
ROUNDS = 22
EVENT_TYPES = {event.__struct_config__.tag for event in get_args(Event)}
PLAYABLE_CARDS = {card.id for card in EDITION.cards if card.one_use or card.free} | {"zombies", "vampires"}
NOT_MOVES = {"timed-out", "resigned", "message", "taken-back", "token-replaced", "rematch-offered"}
EVERYTHING = {*ACTIONS, *PROMPT_KINDS, *PLAYABLE_CARDS, *EVENT_TYPES} - NOT_MOVES


class Step(NamedTuple):
    kind: str
    seat: int
    move: dict


class Script(NamedTuple):
    options: dict
    steps: list[Step]
    reached: set[str]

    def game(self):
        id = self.options["edition"]
        return Game.new(**self.options | {"edition": EDITION if id == EDITION.id else load_edition(id)})


@cache
def script(seed):
    players = 2 + seed % 4
    setup = msgspec.to_builtins(lively_setup(players, Random(seed)))
    played = Script(
        {"players": players, "seed": seed, "setup": setup, "max_rounds": ROUNDS, "edition": EDITION.id},
        [],
        set(),
    )
    game = played.game()
    for seat, move in decisions(game, seed):
        kind, sent = game.prompt_kind, msgspec.to_builtins(move) | {"prompt_id": game.prompt_id}
        played.steps.append(Step(kind, seat, sent))
        played.reached.update((kind, move.action, getattr(move, "card", "")))
        game.apply(seat, move)
    played.reached.update(event.type for event in game.log)
    played.reached.update(effect for seat in game.view().seats for effect in seat.effects)
    return played


@cache
def many():
    return [script(seed) for seed in range(40)]


@cache
def covering():
    """A few that reach all that the many do."""
    missing, chosen = set().union(*(one.reached for one in many())), []
    assert EVERYTHING - missing == set()
    while missing:
        chosen.append(max(many(), key=lambda one: len(one.reached & missing) / (len(one.steps) + 100)))
        missing -= chosen[-1].reached
    return chosen


def script_at(kind):
    """A script, and how many of its steps lead to a prompt of that kind."""
    if kind != "change-side":  # which the tests' own edition does not have
        return next((one, at) for one in covering() for at, step in enumerate(one.steps) if step.kind == kind)
    setup = {"first_seat": 0, "effects": ["turncoat"], "decks": [["contacts"] * 10, None]}
    moves = [
        *((seat, {"action": "place-main-agent", "city": "paris"}) for seat in (0, 1)),
        (0, {"action": "place-influence", "target": "effect:turncoat", "cubes": 1}),
        *((seat, {"action": "end-turn"}) for seat in (0, 1)),
        (0, {"action": "claim", "target": "effect:turncoat"}),
    ]
    steps = [*(Step("turn", *move) for move in moves), Step(kind, 0, {"action": "decline"})]
    return Script({"players": 2, "seed": 1, "setup": setup, "edition": "standard-v2"}, steps, set()), len(
        moves
    )


def match_at(line, kind, **options):
    """A game of three or more, played through the server up to a prompt of that kind."""
    openings = (
        (at, seed)
        for seed, one in enumerate(many())
        for at, step in enumerate(one.steps)
        if step.kind == kind and one.options["players"] > 2
    )
    at, seed = min(openings)
    match = Match(line, **script(seed).options, **options)
    for step in script(seed).steps[:at]:
        match.move(step.seat, step.move)
    return match


def match_in_an_interrupt(line, players=5, **options):
    """Seat 0 has made its attempt, and all the others are being asked."""
    match = match_before_an_attempt(line, players, **options)
    assert match.move(0, ATTEMPT)["waiting_for"] == list(range(1, players))
    return match


def match_before_an_attempt(line, players, keys=(), **options):
    """Seat 0 can now make `ATTEMPT`. Only seat 2's token can spoil it."""
    setup = {
        "first_seat": 0,
        "stacks": {"madrid": ["ravachol", "bankers"]},
        "decks": [
            ["contacts", "hired-assassin", "dynamite", "contacts", "contacts"],
            *[None] * (players - 1),
        ],
        "double_agents": [[], ["irene-adler"], ["ravachol"], ["johann-most"], ["emma-goldman"]][:players],
    }
    match = Match(line, players, players - len(keys), seed=1, setup=setup, edition=EDITION.id, **options)
    for key in keys:
        match.join_by_key(key)
    for seat in range(players):
        match.move(seat, {"action": "place-main-agent", "city": "london" if seat else "madrid"})
    match.move(0, {"action": "place-influence", "target": "stack:madrid", "cubes": 2})
    for seat in range(players):
        match.move(seat, {"action": "end-turn"})
    match.move(0, {"action": "claim", "target": "stack:madrid"})
    return match

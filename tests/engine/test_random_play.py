"""Seeded random games at every player count, checked after each move."""

from functools import cache
from random import Random
from typing import get_args

import msgspec
import pytest

from emerald_engine import Event, Game, IllegalMove, View
from emerald_engine.model.moves import ACTIONS, bare
from emerald_engine.model.vocabulary import PROMPT_KINDS
from tests.engine.invariants import check_position, components, simple_moves
from tests.engine.playing import EDITION, decisions, lively_game, views

PLAYERS = (2, 3, 4, 5)
SEEDS = range(6)


def check_the_list(game, seat, chance):
    """Listed moves are accepted as they stand. Other simple moves are refused, and change nothing."""
    listed, before = [bare(move) for move in game.moves(seat)], game.snapshot()
    assert len(set(listed)) == len(listed)
    for move in listed:
        assert bare(game.copy().apply(seat, move)) == move
    candidates, trial = simple_moves(game, seat), game.copy()
    for move in chance.sample(candidates, min(len(candidates), 150)):
        try:
            made = trial.apply(seat, move)
        except IllegalMove:
            continue
        assert bare(made) in listed
        trial = game.copy()
    assert (trial.snapshot(), game.snapshot()) == (before, before)


def check_views(game, viewer, seed):
    view = game.view(viewer)
    assert msgspec.json.decode(msgspec.json.encode(view), type=View) == view
    assert Game.sample(view, seed, game.edition).view(viewer) == view


@cache
def checked_game(players, seed):
    """Play a game beside a twin that is saved and loaded before each move. Return all that it reached."""
    usual = seed == 0
    game = (
        Game.new(players, seed, edition=EDITION, max_rounds=20) if usual else lively_game(players, seed, 30)
    )
    twin, box, chance, reached = game.copy(), components(game), Random(seed), set()
    for seat, move in decisions(game, seed):
        kind = game.view(seat).prompt.kind
        reached |= {kind, move.action, getattr(move, "card", "")}
        if kind not in ("turn", "start-city") or chance.random() < 0.15:
            check_the_list(game, seat, chance)
            check_views(game, chance.choice([None, seat, *range(players)]), seed)
        twin, seq = Game.restore(twin.snapshot(), EDITION), game.last_seq
        assert twin.moves(seat) == game.moves(seat)
        assert twin.apply(seat, msgspec.to_builtins(move)) == game.apply(seat, move)
        assert twin.view(seat, seq) == game.view(seat, seq)
        assert components(game) == box
        check_position(game)
    assert views(Game.from_json(game.to_json())) == views(game) == views(twin)
    held = {effect for seat in game.view().seats for effect in seat.effects}
    return reached | held | {type(event) for event in game.log}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("players", PLAYERS)
def test_the_invariants_hold_after_every_move(players, seed):
    assert "turn" in checked_game(players, seed)


def test_those_games_reach_every_action_card_prompt_and_event():
    reached = set().union(*(checked_game(players, seed) for players in PLAYERS for seed in SEEDS))
    scores_only = {"the-black-hand", "necronomicon", "peter-rachkovsky"}
    cards = {card.id for card in EDITION.cards if card.effect or card.one_use} - scores_only
    from_outside = {"TimedOut", "Resigned", "Message", "TakenBack", "TokenReplaced", "RematchOffered"}
    events = {event for event in get_args(Event) if event.__name__ not in from_outside}
    assert {*ACTIONS, *PROMPT_KINDS, *cards, *events} - reached == set()

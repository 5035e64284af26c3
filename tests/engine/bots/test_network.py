"""What the network may know, and what it has learnt."""

import subprocess
import sys

import pytest

from emerald_engine import Game, load_edition
from emerald_engine.bots.network import opinions
from emerald_engine.bots.network.inputs import read
from emerald_engine.bots.network.layers import WEIGHTS_FILE
from emerald_engine.bots.network.standings import standings
from emerald_engine.match import Match
from emerald_engine.rules import referee
from tests.engine.bots.seated import wild_moves
from tests.engine.bots.variants import renamed
from tests.engine.playing import EDITION, lively_game


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_it_reads_no_secret_and_weighs_only_legal_moves(players):
    game = lively_game(players, players, 8, EDITION if players % 2 else load_edition("standard-v2"))
    for seat, _ in wild_moves(game, "network"):
        reading = read(game._position, seat)
        assert read(Game.sample(game.view(seat), game.last_seq, game.edition)._position, seat) == reading
        for move in reading.moves:
            referee.apply(game._position.fork(), seat, move)


def test_it_knows_cards_by_their_data_and_not_their_ids():
    def chances(edition):
        steps = Match(game := Game.new(2, "ids", edition=edition, max_rounds=3), ["expert"] * 2).steps()
        return [opinions([(game._position, seat)])[0].chance for seat, _ in steps]

    assert chances(renamed(EDITION)) == chances(EDITION)


def test_a_weak_ally_spoils_the_outlook_and_a_weak_enemy_brightens_it():
    weak_ally, weak_enemy = standings(15, [(0, 0, 0), (1, 11, 11)]), standings(15, [(0, 11, 11), (1, 0, 0)])
    assert weak_ally[0] < -2 and weak_enemy[0] > 1


@pytest.mark.parametrize(
    ("weaker", "stronger"), [("random", "beginner"), ("beginner", "heuristic"), ("heuristic", "expert")]
)
def test_each_bot_beats_the_one_below_it(weaker, stronger):
    games = [Match(Game.new(2, f"rung/{n}"), [weaker, stronger]).play() for n in range(12)]
    assert sum(game.result.winners == [1] for game in games) > 6


def test_the_weights_are_small_and_only_a_bot_that_needs_them_loads_numpy():
    code = """
import sys
from emerald_engine import Game, coach
from emerald_engine.bots.network.standings import standings
from emerald_engine.match import Match
for bot in ("beginner", "expert"):
    Match(Game.new(2, 1, max_rounds=1), [bot, "heuristic"]).play()
    print("numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "True"]
    assert WEIGHTS_FILE.stat().st_size < 2_000_000

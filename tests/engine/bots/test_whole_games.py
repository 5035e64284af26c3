"""What holds for the bots over whole games. A move that the rules refuse fails any of these."""

import os
import subprocess
import sys
from functools import partial

import msgspec
import pytest

from emerald_client.arena.counts import counts_in, mean_counts
from emerald_engine import Game, load_edition
from emerald_engine.bots.beginner import BeginnerBot
from emerald_engine.bots.expert import ExpertBot
from emerald_engine.bots.heuristic import HeuristicBot, best_move
from emerald_engine.bots.search import SearchBot
from emerald_engine.model.moves import bare
from tests.engine.bots.seated import bot_moves, played, seated
from tests.engine.bots.variants import variant
from tests.engine.playing import EDITION, lively_game


def test_heuristic_beats_random():
    games = [Game.new(2, seed) for seed in range(12)]
    for seat, game in enumerate(games):
        played(game, ["random", "heuristic"] if seat % 2 else ["heuristic", "random"])
    assert [game.result.winners for game in games] == [[0], [1]] * 6


@pytest.mark.parametrize("edition", ["standard", "standard-v2"])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_heuristic_brings_its_own_games_to_an_end(players, edition):
    for seed in range(3):
        game = Game.new(players, seed, edition=load_edition(edition))
        played(game, ["heuristic"] * players)
        assert game.result.reason != "round-limit"


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_heuristic_needs_no_memory_and_its_policy_reads_no_secret(players):
    """Training lets it loose on whole games, where nothing else would keep the secrets from it."""
    for seed, edition in enumerate([EDITION, EDITION, load_edition("standard-v2")]):
        game = lively_game(players, seed, max_rounds=20, edition=edition)
        for seat, move in bot_moves(game, ["heuristic"] * players):
            assert seated("heuristic", game, seat).decide(game.view(seat)) == move
            assert bare(best_move(game._position, seat)) == bare(move)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_the_bots_play_an_edition_that_they_have_never_seen(players):
    moves, seed = [], players
    while len(moves) < 20 * players:  # Its tracks are short, so a game may be over before anyone claims.
        game, seed = lively_game(players, seed, max_rounds=7, edition=variant()), seed + 1
        moves += played(game, [SearchBot(9), "expert", "beginner", "heuristic", "random"][:players])
    assert {"claim", "play-card"} <= {move.action for move in moves}


def test_on_standard_v2_heuristic_builds_a_deck_and_seldom_blocks():
    games = [Game.new(2, seed, edition=load_edition("standard-v2")) for seed in range(20)]
    for game in games:
        played(game, ["heuristic"] * 2)
    counts = mean_counts([counts_in(game.log) for game in games])
    assert counts.game_cards > 6
    assert counts.blocking_actions < 4
    assert counts.marker_moves > 2


@pytest.mark.parametrize("bot", [BeginnerBot, HeuristicBot, ExpertBot, partial(SearchBot, 8)])
def test_a_bot_that_was_never_started_plays_a_built_in_edition(bot):
    game = Game.new(
        2,
        1,
        edition=load_edition("standard-v2"),
        setup={"first_seat": 0, "stacks": {"rome": ["baker-street-irregulars"]}},
    )
    assert game.apply(0, bot().decide(game.view(0))).action == "place-main-agent"


def transcript():
    game = Game.new(3, "again", max_rounds=4)
    return msgspec.json.encode(played(game, [SearchBot(9), "expert", "beginner"])).decode()


def test_the_bots_repeat_their_moves_in_another_process():
    code = "from tests.engine.bots.test_whole_games import transcript; print(transcript())"
    other = os.environ | {"PYTHONHASHSEED": "7"}
    run = subprocess.run([sys.executable, "-c", code], env=other, capture_output=True, text=True, check=True)
    assert run.stdout.strip() == transcript()

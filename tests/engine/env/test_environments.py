"""The PettingZoo and Gymnasium environments, judged by those libraries' own checks and by whole games."""

import copy
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test

from emerald_engine import Game, InvalidOption
from emerald_engine.bots import SeatedBot
from emerald_engine.choices import choices, vocabulary
from emerald_engine.env import OneSeatEnv, PolicyBot, env
from tests.engine.playing import EDITION, FIXTURES
from tests.support.manual import run_page

pytestmark = pytest.mark.filterwarnings("error")


def any_action(mask, chance):
    return chance.choice(np.flatnonzero(mask))


def play(table, seed, steps=10**9):
    """Step at random. Return each agent's last reward, termination and truncation."""
    chance, ends = np.random.default_rng(seed), {}
    for agent in table.agent_iter(steps):
        seen, reward, terminated, truncated, _ = table.last()
        if terminated or truncated:
            ends[agent] = reward, terminated, truncated
        else:
            assert reward == 0
        table.step(None if agent in ends else any_action(seen["action_mask"], chance))
    return ends


@pytest.mark.parametrize(
    ("players", "edition"), [(2, "standard-v2"), (3, EDITION), (5, FIXTURES / "edition.toml")]
)
def test_pettingzoos_own_checks_pass_with_no_warning(players, edition):
    api_test(env(players, edition, max_rounds=8), num_cycles=200)
    seed_test(lambda: env(players, edition), num_cycles=30)


def test_gymnasiums_own_check_passes_with_no_warning():
    check_env(gymnasium.make("emerald_engine.env:StudyInEmerald-v1", players=3).unwrapped)


def test_the_mask_is_the_trees_step_for_the_seats_view():
    table, words, chance = env(3, EDITION, max_rounds=15), vocabulary(EDITION), np.random.default_rng(0)
    table.reset(seed=1)
    game, picks = table.unwrapped.game, []
    assert game.snapshot() == Game.new(3, 1, edition=EDITION, max_rounds=15).snapshot()
    while game.result is None:
        view, mask = game.view(game.waiting_for[0]), table.last()[0]["action_mask"]
        offered = {option.pick for option in choices(view, EDITION, picks).options}
        assert {words[action] for action in np.flatnonzero(mask)} == offered
        table.step(action := any_action(mask, chance))
        picks = [] if choices(view, EDITION, [*picks, words[action]]).move else [*picks, words[action]]


def test_the_round_limit_terminates_and_the_winners_are_rewarded():
    table = env(4, EDITION, max_rounds=3)
    table.reset(seed=0)
    ends, winners = play(table, 0), table.unwrapped.game.result.winners
    assert ends == {f"player_{seat}": (1 if seat in winners else -1, True, False) for seat in range(4)}


def test_any_other_ending_terminates():
    learner, chance = OneSeatEnv(bots="heuristic", edition=EDITION), np.random.default_rng(0)
    _, info = learner.reset(seed=0)
    reward, terminated, truncated = 0, False, False
    while not (terminated or truncated):
        assert reward == 0
        _, reward, terminated, truncated, info = learner.step(any_action(info["action_mask"], chance))
    assert (reward, terminated, truncated) == (-1, True, False)
    assert learner.seat not in learner.game.result.winners
    with pytest.raises(gymnasium.error.ResetNeeded):
        learner.step(0)


def test_an_action_that_is_masked_out_loses_at_once():
    table = env(2, EDITION)
    table.reset(seed=0)
    offender = table.agent_selection
    table.step(vocabulary(EDITION).index("pass"))
    assert {agent: end[0] for agent, end in play(table, 0).items()} == {
        "player_0": 0,
        "player_1": 0,
        offender: -1,
    }
    learner = OneSeatEnv(edition=EDITION)
    for action in (vocabulary(EDITION).index("pass"), -1, 10**6):
        learner.reset(seed=0)
        assert learner.step(action)[1:4] == (-1, True, False)


def test_it_renders_the_acting_seats_view_and_picks():
    table, words = env(2, EDITION, render_mode="ansi"), vocabulary(EDITION)
    table.reset(seed=0)
    for pick in ("city:rome", "city:paris", "place-influence"):
        table.step(words.index(pick))
    assert "Only you know" in table.render()
    assert table.render().endswith("Picked so far: place-influence\n")


def test_it_can_be_copied_or_sent_to_another_process_in_the_middle_of_a_move():
    table = env(2, EDITION, max_rounds=5)
    table.reset(seed=0)
    for pick in ("city:rome", "city:paris", "place-influence"):
        table.step(vocabulary(EDITION).index(pick))
    assert data_equivalence(copy.deepcopy(table).last(), table.last(), exact=True)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        there = pool.submit(pickle.loads, pickle.dumps(table)).result()
    assert play(there, 0) == play(table, 0)
    assert there.unwrapped.game.snapshot() == table.unwrapped.game.snapshot()


def test_gymnasium_runs_it_in_subprocesses():
    make = {"id": "StudyInEmerald-v1", "bots": "random", "edition": EDITION}
    learners = gymnasium.make_vec(num_envs=2, vectorization_mode="async", **make)
    try:
        seen, info = learners.reset(seed=0)
        assert np.array_equal(seen[1], gymnasium.make(**make).reset(seed=1)[0])
        assert not learners.step(info["action_mask"].argmax(axis=1))[2].any()
    finally:
        learners.close()


def test_a_vector_environment_always_has_a_legal_action_to_sample():
    learners = gymnasium.make_vec(
        "StudyInEmerald-v1", 2, "sync", bots="random", edition=EDITION, max_rounds=1
    )
    chance, info, ended = np.random.default_rng(0), learners.reset(seed=0)[1], 0
    while ended < 4:
        *_, terminated, truncated, info = learners.step(
            [any_action(one, chance) for one in info["action_mask"]]
        )
        ended += terminated.sum()
        assert not truncated.any()


def test_a_policy_sees_and_does_the_same_as_a_bot_as_it_did_in_training():
    def policy(seen, mask):
        history.append(seen.tobytes())
        return np.flatnonzero(mask)[int(seen.sum()) % mask.sum()]

    learner, history = OneSeatEnv(bots="random", edition=EDITION, max_rounds=10), []
    seen, info = learner.reset(seed=3)
    while learner.game.result is None:
        seen, *_, info = learner.step(policy(seen, info["action_mask"]))
    trained, history = history, []
    game, seat = Game.new(2, 3, edition=EDITION, max_rounds=10), learner.seat
    bots = {
        seat: SeatedBot(PolicyBot(policy), EDITION, seat, ""),
        1 - seat: SeatedBot.built_in("random", game, 1 - seat),
    }
    while seats := game.waiting_for:
        game.apply(seats[0], bots[seats[0]].choose(game))
    assert history == trained and len(history) > 40
    assert game.snapshot() == learner.game.snapshot()


@pytest.mark.parametrize(
    "options", [{"players": 6}, {"render_mode": "rgb_array"}, {"bots": "clever"}, {"bots": ["random"] * 2}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(InvalidOption, match=f"^{next(iter(options))}: "):
        OneSeatEnv(**options)


def test_without_the_extra_one_line_says_what_to_install():
    probe = "import sys; sys.modules['gymnasium'] = None; import emerald_engine.env"
    failure = subprocess.run(
        [sys.executable, "-c", probe], capture_output=True, text=True, check=False
    ).stderr
    assert failure.splitlines()[-1].endswith("run: pip install '.[rl]'") and failure.count("Traceback") == 1


def test_the_manuals_examples_run(tmp_path):
    assert len(run_page("docs/learning.md", tmp_path)) == 8

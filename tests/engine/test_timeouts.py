import pytest

from emerald_engine import Game
from tests.service.scripts import script_at


@pytest.mark.parametrize("kind", ["change-side", "keep-token"])
def test_running_out_of_time_does_not_tell_what_a_secret_answer_was(kind):
    script, at = script_at(kind)
    game = script.game()
    for step in script.steps[:at]:
        game.apply(step.seat, step.move)
    [seat] = game.waiting_for
    worlds = [Game.sample(game.view(seat), seed, game.edition) for seed in range(30)]
    assert {world.timeout_move(seat) for world in worlds} == set(game.moves(seat))

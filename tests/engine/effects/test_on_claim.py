"""Cards that act when they are claimed: Cthulhu as `standard-v2` has it, and the change of sides."""

import msgspec
import pytest

from emerald_engine import Game
from emerald_engine.model.moves import Choose, Claim, Decline, EndTurn
from emerald_engine.rules.take_back import secret_shown
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat, edition_with

AWAKENING = edition_with("cthulhu", effect=None, one_use=False, on_claim="destroy-city")
TURNCOAT = edition_with("patron", on_claim="change-sides")


@pytest.mark.parametrize(("stack", "war"), [("cthulhu bankers bankers", 0), ("cthulhu", 2)])
def test_cthulhu_destroys_the_city_where_it_is_claimed_and_leaves_the_game(stack, war):
    game = Position(
        Seat(cubes={"stack:paris": 2}),
        Seat(cities="paris", agents={"ravachol": "paris"}, cubes={"city:paris": 1}),
        stacks={"paris": stack},
        edition=AWAKENING,
    )
    game.play(Claim("stack:paris"))
    assert game.city("paris").destroyed and not game.city("rome").destroyed
    assert (game.agent("ravachol"), game.rival.score, game.rival.limbo) == (None, 0, 1)
    assert "cthulhu" in game.view.seen.cards and "cthulhu" not in game.me.cards
    assert (game.view.tracks.war, game.view.seen.sane) == (war, 1)


def claimed(**mine):
    seat = Seat(cubes={"effect:patron": 1}, hid="cairo", agents={"errico-malatesta": "rome"}, **mine)
    game = Position(seat, Seat(), Seat(), war=5, edition=TURNCOAT, max_rounds=3)
    game.play(Claim("effect:patron"))
    return game


def test_the_claimer_may_change_sides_and_then_scores_for_the_new_one():
    game = claimed()
    before = game.you().side_score
    assert game.asked == ("change-side", 0) and game.listed() == [Choose(LOYALIST), Decline()]
    assert game.view.follow_up.kind == "change-side"
    game.refuses("12.14", Choose(RESTORATIONIST))
    game.play(Choose(LOYALIST))
    assert game.you().identity == LOYALIST and game.you().side_score > before
    assert game.game.view(0, 0).events[-1].text == "Seat 0 chose to be a Loyalist."
    assert game.asked == ("turn", 0)


def test_a_revealed_claimer_is_not_asked():
    assert claimed(revealed=True).asked == ("turn", 0)


def seen_by_others(game):
    return [msgspec.json.encode(game.view(viewer, 0)) for viewer in (None, 1, 2)]


def test_nothing_shows_whether_they_changed():
    twins = []
    for side, answer in [
        (RESTORATIONIST, Choose(LOYALIST)),
        (RESTORATIONIST, Decline()),
        (LOYALIST, Decline()),
    ]:
        game = claimed(side=side).game
        seen, seq = [seen_by_others(game)], game.last_seq
        game.apply(0, answer)
        seen += [seen_by_others(game), secret_shown(game.log[seq:], 0), game.prompt_id]
        game = Game.from_json(game.to_json())
        while game.round < 3:
            game.apply(game.waiting_for[0], EndTurn())
            seen.append(seen_by_others(game))
        twins.append(seen)
    assert twins[0] == twins[1] == twins[2]

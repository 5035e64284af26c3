"""The tree of choices: every path is legal, and every legal outcome has a path."""

from collections import Counter
from itertools import combinations, permutations, product
from random import Random

import pytest
from msgspec.structs import replace

from emerald_engine import Game, GameOver, IllegalMove, InvalidOption, NotYourTurn, standard_edition
from emerald_engine.choices import choices, vocabulary
from emerald_engine.game import open_view
from emerald_engine.model import moves as mv
from emerald_engine.rules.referee import QUESTIONS
from tests.engine.choices.walking import every_move, made, made_up_moves, mentions, moments, outcome, reaches
from tests.engine.playing import EDITION
from tests.engine.positions import Position, Seat


def step(position, *picks):
    return choices(position.game.view(0, moves=False), EDITION, picks)


def offered(position, *picks):
    return {option.pick: option.label for option in step(position, *picks).options}


def test_every_path_is_made_of_real_choices_and_ends_in_a_legal_move():
    chance, actions, kinds = Random(0), set(), set()
    for game, seat in moments():
        view, words = game.view(seat, moves=False), set(vocabulary(game.edition))
        first = choices(view, game.edition)
        assert first.text == view.prompt.text and all(option.rule for option in first.options)
        kinds.add(view.prompt.kind)
        for option in first.options:
            picks = [option.pick]
            while (now := choices(view, game.edition, picks)).move is None:
                assert len(now.options) > 1 and "{" not in now.text
                assert all(one.pick in words and one.label for one in now.options)
                picks.append(chance.choice(now.options).pick)
            assert option.pick in words and now.options == []
            assert now.move.prompt_id == now.prompt_id == game.prompt_id and now.move.label
            assert mv.same_move(made(game, seat, now.move), now.move)
            actions.add(now.move.action)
    assert actions == set(mv.ACTIONS)
    assert kinds == set(QUESTIONS) | {"turn"}


def test_every_legal_outcome_has_a_path():
    chance, unlisted = Random(0), Counter()
    for game, seat in moments():
        view = game.view(seat)
        listed = {outcome(move) for move in view.prompt.moves}
        tried = made_up_moves(view, game.edition, chance) if view.turn else view.prompt.moves
        for wanted in {outcome(legal): 0 for move in tried if (legal := made(game, seat, move))}:
            assert reaches(view, game.edition, wanted, mentions(wanted)), wanted
            unlisted[wanted.action] += wanted not in listed
    assert {action for action, number in unlisted.items() if number} >= {
        *("place-influence", "retrieve-influence", "buy-influence", "move-agents", "move-markers", "discard"),
        "assassinate-royalty",
    }


def test_the_tree_holds_exactly_the_moves_that_trying_everything_finds():
    hand = ["agitators", "purse", "purse", "warmongers"]
    me = Seat(
        hand=" ".join(hand),
        agents={"ravachol": "cairo"},
        cubes={"city:paris": 2},
        limbo=2,
        effects="safe-houses railway-pass",
    )
    game = Position(me, war=1).game
    cities = [None, *(city.id for city in EDITION.cities)]
    arrows = [mv.PlayedArrow(*pair) for pair in product(("agitators", "warmongers"), ("war", "revolution"))]
    unpaid = [
        *(mv.BuyInfluence(cubes) for cubes in range(1, 5)),
        *(
            mv.RetrieveInfluence(
                tuple(mv.Source(*one) for one in (("limbo", a), ("city:paris", b)) if one[1])
            )
            for a, b in product(range(4), repeat=2)
        ),
        *(
            mv.MoveAgents(tuple(mv.Route(*one) for one in (("monday", a), ("ravachol", b)) if one[1]))
            for a, b in product(cities, repeat=2)
        ),
    ]
    pays = {pay for size in range(5) for pay in combinations(hand, size)}
    everything = [
        *(replace(move, pay=pay) for move in unpaid for pay in pays),
        *(mv.MoveMarkers(some) for size in (1, 2, 3) for some in permutations(arrows, size)),
        *(mv.Discard(some) for size in (1, 2, 3, 4) for some in permutations(hand, size)),
    ]
    legal = {outcome(move) for move in everything if made(game, 0, move)}
    view, actions = game.view(0), {move.action for move in everything}
    assert {outcome(move) for action in actions for move in every_move(view, EDITION, [action])} == legal
    assert len(legal) > 100


def test_a_placement_asks_for_its_place_its_cubes_and_its_payment():
    game = Position(Seat(hand="contacts informant purse dynamite"))
    assert offered(game, "place-influence")["stack:rome"] == "Bankers in Rome"
    picks = ["place-influence", "stack:rome"]
    assert step(game, *picks).text == "How many cubes on Bankers in Rome?"
    assert [*offered(game, *picks)] == ["cubes:1", "cubes:2", "cubes:3", "cubes:4"]
    assert offered(game, *picks, "cubes:3") == {
        "pay": "Pay this way: Contacts and Informant",
        "card:informant": "Informant",
        "card:purse": "Purse",
    }
    move = step(game, *picks, "cubes:3", "card:purse").move
    assert mv.bare(move) == mv.PlaceInfluence("stack:rome", 3, ("contacts", "purse"))
    assert move.label == "Place 3 cubes on Bankers in Rome, paying Contacts and Purse"


def test_the_default_payment_is_the_one_that_the_list_has():
    game = Position(Seat(hand="contacts informant purse revolver obstruction"))
    for listed in game.listed(mv.BuyInfluence)[:1] + game.listed(mv.PlaceInfluence)[:60:24]:
        picks = [word for word in mentions(listed) if not word.startswith("card:")]
        assert mv.bare(step(game, *picks, "pay").move) == listed


def test_later_steps_with_one_option_are_skipped_but_never_the_first():
    game = Position(Seat(hand="bankers", cubes={"city:rome": 1}), Seat(tokens="ravachol"))
    assert step(game, "claim").move.label == "Claim Rome"
    assert step(game, "move-agents").text == "Move Monday in Rome to which city?"
    game = Position(Seat(tokens="evno-azef"), Seat(hand="ravachol dynamite", agents={"ravachol": "rome"}))
    game.play(mv.EndTurn(), mv.AssassinateRoyalty("ravachol", "rome"))
    assert offered(game) == {"decline": "Let the attempt go on"}


def test_the_pick_of_a_skipped_step_may_be_given_once_but_no_other():
    game = Position(Seat(hand="bankers", cubes={"city:rome": 1}))
    assert step(game, "claim", "city:rome") == step(game, "claim")
    whole = step(game, "move-agents", "agent:monday", "city:zurich", "done", "pay")
    assert whole == step(game, "move-agents", "city:zurich") and whole.move
    for picks in (["city:paris"], ["city:rome", "city:rome"]):
        with pytest.raises(IllegalMove):
            step(game, "claim", *picks)


def test_blocking_and_unblocking_are_told_apart():
    game = Position(Seat(hand="obstruction"), blocked="city:paris")
    options = offered(game, "play-card")
    assert (options["city:paris"], options["city:rome"]) == ("Unblock Paris", "Rome")
    assert step(game, "play-card", "city:paris").move.does == "unblock"


def test_a_pick_that_is_not_on_offer_is_refused_with_those_that_are():
    game = Position(Seat(hand="purse"))
    with pytest.raises(
        IllegalMove, match=r"'cubes:9\\n' is not on offer at this step. Pick one of claim|place"
    ):
        step(game, "cubes:9\n")
    with pytest.raises(IllegalMove, match="The move is whole before 'pass'"):
        choices(game.game.view(0), EDITION, iter(lambda: "pass", None))  # an endless supply of picks


def test_only_a_seat_with_a_prompt_has_choices():
    game = Position().game
    for view in (game.view(1), game.view(), open_view(EDITION, ["Ada", None], 10, None)):
        with pytest.raises(NotYourTurn):
            choices(view, EDITION)
    with pytest.raises(InvalidOption, match="another edition"):
        choices(Game.new(2, edition=EDITION).view(0), replace(EDITION, id="other"))
    game.resign(1)
    with pytest.raises(GameOver):
        choices(game.view(0), EDITION)


def test_the_vocabulary_is_small_and_has_no_word_twice():
    words = vocabulary(standard_edition())
    assert len(words) == len(set(words)) == 169
    assert not [word for word in words if "," in word or " " in word]

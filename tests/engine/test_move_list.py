"""The list holds every legal outcome once. Random play checks the simple moves; here are the rest."""

from collections import Counter
from contextlib import suppress
from itertools import permutations
from random import Random

import msgspec
import pytest

from emerald_engine import IllegalMove
from emerald_engine.model.moves import Discard, MoveMarkers, PlaceInfluence, PlayCard, PlayedArrow, bare
from tests.engine.playing import EDITION, decisions, ids, lively_game
from tests.engine.positions import Position, Seat, edition_with


def test_a_whole_list_counted_by_hand():
    me = Seat(hand="contacts purse purse", stock=3, limbo=1, cubes={"city:rome": 2}, tokens="ravachol")
    game = Position(me, Seat(agents={"ravachol": "cairo"}))
    assert Counter(move.action for move in game.listed()) == {
        "claim": 1,
        "place-influence": 3 * (12 + 12 + 2),
        "retrieve-influence": 1 + 2,
        "buy-influence": 2,
        "move-agents": 9,  # St Petersburg and Washington cost 5
        "reveal-double-agent": 1,
        "discard": 2 + 1,
        "pass": 1,
        "end-turn": 1,
    }


def test_labels_tell_the_moves_apart():
    hand = "hired-assassin dynamite third-section nadar agitators"
    me = Seat(hand=hand, agents={"ravachol": "rome", "evno-azef": "rome"}, cubes={"stack:rome": 1})
    moves = Position(me, Seat(agents={"irene-adler": "rome"})).game.moves(0)
    assert len({move.label for move in moves} - {""}) == len(moves)


def test_a_view_lists_the_same_moves_with_the_prompts_id():
    game = Position(Seat(hand="contacts purse"))
    prompt = game.game.view(0).prompt
    assert [bare(move) for move in prompt.moves] == game.listed()
    assert ({move.prompt_id for move in prompt.moves}, prompt.truncated) == ({prompt.id}, False)


def test_changing_a_list_or_a_view_changes_no_other():
    game = Position(Seat(hand="contacts purse agitators", limbo=2)).game
    before = game.copy().view(0)
    expected = repr(before)
    game.moves(0).clear()
    view = game.view(0)
    for shared in (view.prompt.moves, view.waiting_for, view.cities[0].cubes, view.cities[0].card.cubes):
        shared.append(shared[0])
    assert repr(game.view(0)) == repr(before) == expected


@pytest.mark.parametrize(("hand", "discards"), [("", []), ("purse", [1]), ("purse purse", [1, 2])])
def test_discards_are_each_card_once_and_the_whole_hand(hand, discards):
    assert [len(move.cards) for move in Position(Seat(hand=hand)).listed(Discard)] == discards


def tracks_after(game, move):
    trial = game.copy()
    trial.apply(0, move)
    return trial.view().tracks.war, trial.view().tracks.revolution


@pytest.mark.parametrize(("war", "revolution"), [(0, 0), (1, 9), (9, 1), (5, 5)])
def test_each_pair_of_spaces_that_arrows_can_reach_is_listed_once_with_the_fewest_cards(war, revolution):
    hand = ["agitators", "agitators", "warmongers", "fenians"]
    game = Position(Seat(hand=" ".join(hand)), war=war, revolution=revolution)
    arrows = [PlayedArrow(card, track) for card in hand for track in ("war", "revolution")]
    fewest = {}
    for size in range(1, 5):
        for played in set(permutations(arrows, size)):
            with suppress(IllegalMove):
                fewest.setdefault(tracks_after(game.game, MoveMarkers(played)), size)
    listed = [(tracks_after(game.game, move), len(move.arrows)) for move in game.listed(MoveMarkers)]
    assert sorted(listed) == sorted(fewest.items())


def test_arrows_spare_a_card_with_an_action():
    game = Position(
        Seat(hand="baron-ungern-sternberg berlin", agents={"baron-ungern-sternberg": "rome"}, cities="berlin")
    )
    assert game.listed(MoveMarkers)[0] == MoveMarkers((PlayedArrow("berlin", "war"),))


def test_past_500_the_largest_placements_are_left_out_but_are_still_legal():
    agents = dict.fromkeys(ids(EDITION, "agent")[2:4], "rome")
    me = Seat(hand="contacts bankers", stock=20, agents=agents)
    game = Position(me, edition=edition_with("contacts", cubes=20))
    prompt = game.game.view(0).prompt
    placed = Counter(move.cubes for move in game.listed(PlaceInfluence))
    assert (len(prompt.moves), len(game.listed()), prompt.truncated) == (500, 500, True)
    others = 3 * 9 + 3 + 2  # journeys; discards; pass and end-turn
    assert (placed, placed.total()) == (dict.fromkeys(range(1, 19), 26), 500 - others)
    assert game.play(PlaceInfluence("city:rome", 20)).pay == ("contacts",)


def test_a_listed_move_says_in_its_fields_what_it_does():
    game = Position(Seat(hand="obstruction agitators"), blocked="city:paris", war=2)
    moves = game.game.moves(0)
    does = {move.target: move.does for move in moves if isinstance(move, PlayCard)}
    assert (does["city:paris"], does["city:rome"]) == ("unblock", "block")
    assert [(move.war, move.revolution) for move in moves if isinstance(move, MoveMarkers)] == [
        (2, 2),
        (1, 0),
    ]
    game.play(PlayCard("obstruction", target="city:paris", does="block"))
    assert not game.city("paris").blocked


@pytest.mark.parametrize("seed", range(3))
def test_the_leader_of_an_open_place_is_the_one_who_can_claim_it(seed):
    game, claims = lively_game(3, seed, 12), 0
    for seat, move in decisions(game, seed):
        view = game.view(seat)
        if view.prompt.kind == "turn" and view.turn.may_claim:
            free = [one for one in view.cities if one.controller != seat and one.sealed_by in (None, seat)]
            places = {f"city:{city.id}": city for city in free}
            places |= {f"stack:{city.id}": city.card for city in view.cities if city.card}
            places |= {f"effect:{card.id}": card for card in view.effects}
            led = {target for target, place in places.items() if place.leader == seat and not place.blocked}
            assert led == {one.target for one in view.prompt.moves if one.action == "claim"}
            claims += len(led)
        game.apply(seat, move)
    assert claims


def test_a_listed_move_does_the_same_checked_or_not():
    """`apply` does not check an entry of the list that it has just given out."""
    game, checked, chance = lively_game(3, 0, 12), lively_game(3, 0, 12), Random(0)
    while game.result is None:
        seat = game.waiting_for[0]
        move = chance.choice(game.moves(seat))
        assert game.apply(seat, move) == checked.apply(seat, msgspec.to_builtins(move))
    assert game.to_json() == checked.to_json()


def test_an_entry_is_checked_again_in_a_later_position_or_when_added_to_the_list():
    game = Position(Seat(hand="contacts")).game
    moves = game.moves(0)
    moves.append(forged := PlaceInfluence("city:rome", 6, ()))
    with pytest.raises(IllegalMove):
        game.apply(0, forged)
    game.apply(0, moves[0])
    with pytest.raises(IllegalMove):
        game.apply(0, moves[0])

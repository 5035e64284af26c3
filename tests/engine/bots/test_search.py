"""What `search` infers and finds."""

from collections import Counter
from itertools import islice

import pytest

from emerald_engine import Game
from emerald_engine.bots.search import SearchBot, look_ahead, simulation
from emerald_engine.bots.search.memory import Memory
from emerald_engine.bots.search.simulation import Foresight
from emerald_engine.model.moves import (
    Claim,
    EndTurn,
    MoveMarkers,
    PlaceInfluence,
    PlayedArrow,
    RevealIdentity,
)
from emerald_engine.rules.referee import ruleset_of
from tests.engine.bots.seated import bot_moves, move_in
from tests.engine.playing import EDITION
from tests.engine.positions import LOYALIST, Position, Seat


def worlds(game, how_many=50, seat=0):
    memory, view = Memory(ruleset_of(game.edition)), game.view(seat, events_after=0)
    memory.note(view.events)
    return list(islice(memory.worlds(view, "worlds"), how_many))


def loyalist_share(position, seat):
    return sum(world.players[seat].identity == LOYALIST for world in worlds(position.game)) / 50


def test_with_nothing_to_go_on_sides_are_as_likely_as_the_identity_cards_make_them():
    assert loyalist_share(Position(), 1) == pytest.approx(3 / 5, abs=0.03)


def test_it_reads_sides_from_the_fate_of_royalty():
    game = Position(Seat(), Seat(hid="cairo"), Seat(assassinated="madrid"))
    assert loyalist_share(game, 1) > 0.9
    assert loyalist_share(game, 2) < 0.1


@pytest.mark.parametrize(
    ("card", "track", "side"), [("agitators", "revolution", 0), ("warmongers", "war", 1)]
)
def test_it_reads_sides_from_who_moved_a_marker(card, track, side):
    game = Position(Seat(), Seat(hand="agitators warmongers"))
    game.play(EndTurn(), MoveMarkers((PlayedArrow(card, track),)))
    assert loyalist_share(game, 1) == pytest.approx(side, abs=0.2)


def test_it_does_not_deal_a_rival_the_cards_that_it_saw_them_spend():
    game = Position(Seat(), Seat(hand="obstruction contacts purse"))
    game.play(EndTurn(), PlaceInfluence("city:rome", 3, ("obstruction", "contacts")), EndTurn())
    assert {world.players[1].discard for world in worlds(game.game)} == {("obstruction", "contacts")}


def test_all_through_a_game_its_worlds_give_back_its_view_and_recall_only_true_discards():
    game = Game.new(3, "recall", edition=EDITION, max_rounds=12)
    recalled = 0
    for seat, _ in islice(bot_moves(game, ["heuristic"] * 3), 0, None, 3):
        dealt, rival = worlds(game, 12, seat), (seat + 1) % 3
        assert Game(dealt[0]).view(seat) == game.view(seat)
        always = Counter(dealt[0].players[rival].discard)
        for world in dealt:
            always &= Counter(world.players[rival].discard)
        assert always <= Counter(game.view(rival).you.discard)
        recalled += always.total() > 1
    assert recalled > 5


def test_it_takes_a_win():
    game = Position(Seat(hand="contacts", cities="london paris st-petersburg berlin vienna"), revolution=6)
    assert move_in(game, "search") == RevealIdentity()


def test_it_finds_a_win_that_the_heuristic_misses():
    def position():
        # In the last round a fine card is worth nothing, and a small city wins.
        me = Seat(cubes={"city:zurich": 1, "stack:paris": 1})
        return Position(me, Seat(hid="madrid"), stacks={"paris": "ravachol bankers"}, max_rounds=1)

    assert move_in(position()) != Claim("city:zurich")
    assert move_in(position(), "search") == Claim("city:zurich")


@pytest.mark.parametrize("budget", [12, 40])
def test_its_budget_is_a_count_of_simulations(monkeypatch, budget):
    simulate, starts = look_ahead.simulate, []
    monkeypatch.setattr(
        look_ahead, "simulate", lambda some, *rest: starts.extend(some) or simulate(some, *rest)
    )
    move_in(Position(Seat(hand="contacts purse obstruction informant")), SearchBot(budget))
    assert budget * 0.9 < len(starts) <= budget


def simulated(monkeypatch, game, foresight):
    """The result of ending seat 0's turn, and each question to the network: its round, seat and chance."""
    opinions, asked = simulation.opinions, []

    def noting(decisions, pause):
        given = opinions(decisions, pause)
        asked.extend((at.round, seat, one.chance) for (at, seat), one in zip(decisions, given, strict=True))
        return given

    monkeypatch.setattr(simulation, "opinions", noting)
    (result,) = simulation.simulate([(worlds(game.game, 1)[0], EndTurn())], 0, foresight, lambda: None)
    return result, asked


@pytest.mark.parametrize(("quick_rivals", "seats"), [(False, {0, 1}), (True, {0})])
def test_a_simulation_is_the_mean_of_the_chances_at_the_start_of_the_next_turns(
    monkeypatch, quick_rivals, seats
):
    game = Position(Seat(hand="contacts purse"), Seat(hand="contacts purse"))
    result, asked = simulated(monkeypatch, game, Foresight(2, quick_rivals))
    starts = [next(chance for *when, chance in asked if when == [round, 0]) for round in (2, 3)]
    assert result == pytest.approx(sum(starts) / 2)
    assert {seat for _, seat, _ in asked} == seats


def test_a_game_that_ends_counts_for_every_round_that_is_left(monkeypatch):
    game = Position(Seat(cities="london paris berlin"), Seat(), max_rounds=2)
    result, asked = simulated(monkeypatch, game, Foresight(3, quick_rivals=True))
    assert result == pytest.approx((asked[0][2] + 1 + 1) / 3)

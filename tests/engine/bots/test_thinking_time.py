"""How long a built-in bot thinks must not tell its side. These tests count work, not seconds."""

import sys

import pytest

from emerald_engine.bots import BUILT_IN
from emerald_engine.bots.search import SearchBot, look_ahead
from emerald_engine.model.moves import RevealDoubleAgent
from tests.engine.bots.seated import move_in, seated
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat


def calls_made(bot, game, seat):
    view, calls = game.view(seat), []
    seated(bot, game, seat).decide(view)  # so that the caches are as full for one side as for the other
    bot = seated(bot, game, seat)
    sys.setprofile(lambda frame, event, _: calls.append(event))
    try:
        bot.decide(view)
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize("bot", BUILT_IN)
def test_being_asked_to_keep_an_agent_takes_as_much_work_on_either_side(bot):
    work, answers = [], []
    for side in (RESTORATIONIST, LOYALIST):
        table = Position(Seat(tokens="sherlock-holmes"), Seat(side, agents={"sherlock-holmes": "rome"}))
        table.play(RevealDoubleAgent("sherlock-holmes"))
        work.append(calls_made(bot, table.game, 1))
        answers.append(len(table.game.moves(1)))
    assert answers == [2, 1]
    assert work[0] == pytest.approx(work[1], rel=0.1)


def test_search_runs_as_many_simulations_whatever_its_side_and_hand(monkeypatch):
    simulate, starts = look_ahead.simulate, []
    monkeypatch.setattr(
        look_ahead, "simulate", lambda some, *rest: starts.extend(some) or simulate(some, *rest)
    )
    for side in (RESTORATIONIST, LOYALIST):
        for hand in ("purse", "contacts agitators desperate-act"):
            starts.clear()
            move_in(
                Position(Seat(side, hand=hand, cities="london paris berlin vienna"), war=9), SearchBot(12)
            )
            assert len(starts) == 12

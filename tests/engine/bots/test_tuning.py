"""The tools in `scripts/tuning` work. In earnest they run for minutes."""

import shutil

import pytest

from emerald_engine import Game, load_edition
from emerald_engine.model.events import Claimed, MarkerMoved
from scripts.tuning import prices
from scripts.tuning.rivals import NoGameCards, NoMarkers
from tests.engine.bots.seated import played


@pytest.mark.parametrize(
    ("bot", "barred"),
    [
        (NoGameCards, lambda event: isinstance(event, Claimed) and event.target.startswith("stack:")),
        (NoMarkers, lambda event: isinstance(event, MarkerMoved) and event.seat is not None),
    ],
)
def test_a_barred_bot_never_does_what_its_rival_does(bot, barred):
    seats = set()
    for seed in range(4):
        game = Game.new(2, seed, edition=load_edition("standard-v2"))
        played(game, [bot(), "heuristic"])
        seats |= {event.seat for event in game.log if barred(event)}
    assert seats == {1}


def test_tuned_prices_are_written_into_the_source(tmp_path, monkeypatch):
    monkeypatch.setattr(prices, "SOURCE", shutil.copytree(prices.SOURCE, tmp_path / "heuristic"))
    before, after = prices.read_prices(), prices.tuned(["standard-v2"], deals=3, rate=1, seed="test")
    prices.write_prices(after)
    assert prices.read_prices() == pytest.approx(after, rel=0.05)
    assert after != pytest.approx(before, rel=0.05)
    assert all(0 < after[name] < 1 for name in prices.SHARES)

"""Each row of the table of rule 9, in its three columns."""

import pytest

from emerald_engine.model.moves import PlayCard, RevealIdentity
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat

HOLMES = {"sherlock-holmes": "rome"}

# What seat 0 has; the table; its provisional score; its parts as a Restorationist and as a Loyalist.
ROWS = {
    "cities": ({"cities": "london rome"}, {}, 9, {"cities": 9}, {"cities": 9}),
    "Necronomicons": (
        {"hand": "necronomicon", "discard": "necronomicon"},
        {},
        6,
        {"necronomicon": 6},
        {"necronomicon": 6},
    ),
    "assassinated royalty": ({"assassinated": "paris madrid"}, {}, 6, {"royalty": 6}, {}),
    "hidden royalty": ({"hid": "paris madrid"}, {}, 6, {}, {"royalty": 6}),
    "tracks": ({}, {"war": 9, "revolution": 2}, 0, {"track": 1}, {"track": 8}),
    "agents": ({"agents": HOLMES | {"irene-adler": "rome"}}, {}, 0, {"agents": 3}, {}),
    "vampires": ({"agents": HOLMES}, {"vampires": "sherlock-holmes monday tuesday"}, 0, {}, {"vampires": 2}),
    "The Black Hand, twice": (
        {"deck": "the-black-hand the-black-hand", "assassinated": "paris madrid", "hid": "rome"},
        {},
        9,
        {"royalty": 6, "black_hand": 4},
        {"royalty": 3},
    ),
    "all zombies, with two cards": (
        {"deck": "zombies zombies"},
        {"zombies": "cairo " * 8},
        0,
        {},
        {"zombies": 8},
    ),
    "seven zombies": ({"deck": "zombies"}, {"zombies": "cairo " * 7}, 0, {}, {}),
    "zombies without the card": ({}, {"zombies": "cairo " * 8}, 0, {}, {}),
}


def final_parts(game):
    game.game.resign(1)
    return game.result.scores[0].parts


@pytest.mark.parametrize("side", [RESTORATIONIST, LOYALIST])
@pytest.mark.parametrize("row", ROWS)
def test_9_a_score_is_provisional_until_revealed_and_then_counted_by_side(row, side):
    held, table, provisional, *columns = ROWS[row]
    parts = columns[side == LOYALIST]
    secret, revealed = (Position(Seat(side, revealed=shown, **held), **table) for shown in (False, True))
    assert secret.me.score == provisional
    assert secret.you().side_score == revealed.me.score == sum(parts.values())
    assert final_parts(secret) == parts


def test_9_the_black_hand_counts_only_your_own_assassinations():
    game = Position(Seat(RESTORATIONIST, deck="the-black-hand"), Seat(assassinated="paris"))
    assert final_parts(game) == {}


@pytest.mark.parametrize(("side", "parts"), [(RESTORATIONIST, {}), (LOYALIST, {"sacrifices": 4})])
def test_9_sacrifices_score_for_a_loyalist(side, parts):
    game = Position(Seat(side, hand="yog-sothoth yog-sothoth", agents=HOLMES | {"ravachol": "cairo"}))
    game.play(PlayCard("yog-sothoth", agent="sherlock-holmes"), PlayCard("yog-sothoth", agent="ravachol"))
    assert (game.me.score, game.you().side_score) == (0, sum(parts.values()))
    assert final_parts(game) == parts


@pytest.mark.parametrize(
    ("killer", "victim", "parts"),
    [
        (LOYALIST, RESTORATIONIST, {"kills": 1}),
        (LOYALIST, LOYALIST, {}),
        (RESTORATIONIST, RESTORATIONIST, {}),
    ],
)
def test_9_a_loyalists_kills_of_restorationists_count_only_at_the_end(killer, victim, parts):
    game = Position(Seat(killer, revealed=True, hand="shoggoth"), Seat(victim, agents=HOLMES))
    game.play(PlayCard("shoggoth", agent="sherlock-holmes"))
    assert (game.me.score, game.you().side_score) == (0, 0)
    assert final_parts(game) == parts


def test_9_a_kill_does_not_help_to_reach_the_threshold():
    me = Seat(LOYALIST, hand="shoggoth", cities="london paris st-petersburg berlin vienna rome")
    game = Position(me, Seat(RESTORATIONIST, revealed=True, agents=HOLMES))
    game.play(PlayCard("shoggoth", agent="sherlock-holmes"))
    assert (game.me.score, game.view.threshold) == (31, 32)
    game.refuses("3.8", RevealIdentity())

import pytest

from emerald_engine.model.moves import (
    AssassinateAgent,
    AssassinateRoyalty,
    Choose,
    Claim,
    Decline,
    EndTurn,
    HideRoyalty,
    MoveMarkers,
    PlayCard,
    PlayedArrow,
)
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat

either_side = pytest.mark.parametrize("side", [RESTORATIONIST, LOYALIST])


def test_5_1_the_agents_of_an_unknown_player_cannot_be_targeted():
    game = Position(Seat(hand="desperate-act dynamite"), Seat(agents={"ravachol": "rome"}))
    assert not game.rival.known
    game.refuses("5.1", AssassinateAgent("desperate-act", "ravachol"))


@either_side
@pytest.mark.parametrize(
    ("place", "known"),
    [
        ("city:rome", True),
        ("stack:rome", True),
        ("stack:cairo", True),
        ("stack:paris", False),
        ("stack:berlin", False),
        ("stack:vienna", False),
        ("effect:patron", False),
    ],
)
def test_5_2_a_claim_makes_you_known_if_it_could_score(side, place, known):
    stacks = {
        "rome": "necronomicon",
        "cairo": "irene-adler",
        "paris": "ravachol",
        "berlin": "the-black-hand",
        "vienna": "zombies",
    }
    game = Position(Seat(side, cubes={place: 1}), stacks=stacks)
    game.play(Claim(place))
    assert game.me.known == known


@either_side
@pytest.mark.parametrize(
    "deed",
    [
        AssassinateRoyalty("desperate-act", "rome"),
        HideRoyalty("desperate-act", "rome"),
        AssassinateAgent("desperate-act", "evno-azef"),
        PlayCard("vampires", agent="monday"),
        PlayCard("yog-sothoth", agent="ravachol"),
    ],
    ids=["assassination", "hiding", "kill", "vampire", "sacrifice"],
)
def test_5_2_so_does_a_deed_that_scores_for_either_side(side, deed):
    me = Seat(side, hand="desperate-act dynamite vampires yog-sothoth", agents={"ravachol": "cairo"})
    game = Position(me, Seat(known=True, agents={"evno-azef": "rome"}))
    assert not game.me.known
    game.play(deed)
    assert game.me.known


@either_side
def test_5_2_the_zombies_card_counts_from_the_eighth_zombie(side):
    game = Position(Seat(side, hand="zombies"), zombies="cairo " * 6)
    game.play(PlayCard("zombies"), Choose("paris"))
    assert not game.me.known
    game.play(Choose("berlin"))
    assert (game.me.known, game.rival.known) == (True, False)


def test_5_2_a_revealed_identity_counts():
    game = Position(Seat(LOYALIST, cubes={"effect:mi-go": 1}), effects="mi-go", sanity="")
    game.play(Claim("effect:mi-go"))
    assert (game.me.identity, game.me.known) == (LOYALIST, True)


def test_5_2_the_tracks_do_not():
    game = Position(Seat(RESTORATIONIST, hand="agitators"), war=5, revolution=5)
    game.play(MoveMarkers((PlayedArrow("agitators", "revolution"),)))
    assert (game.me.known, game.rival.known) == (False, False)


def test_5_2_nor_does_an_attempt_until_it_succeeds():
    game = Position(Seat(hand="ravachol revolver", agents={"ravachol": "rome"}), Seat(tokens="evno-azef"))
    game.play(AssassinateRoyalty("ravachol", "rome"))
    assert not game.me.known
    game.play(Decline())
    assert game.me.known


def test_5_2_you_stay_known_after_losing_your_points():
    game = Position(Seat(cities="cairo"), Seat(cubes={"city:cairo": 1}))
    game.play(EndTurn(), Claim("city:cairo"))
    assert (game.me.score, game.me.known) == (0, True)

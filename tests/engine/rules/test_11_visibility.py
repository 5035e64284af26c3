"""Twins: two games that differ in one secret look the same to everyone who may not know it."""

import msgspec
import pytest

from emerald_engine import Game
from emerald_engine.model.moves import Discard, EndTurn, PlaceInfluence, PlayCard, RevealDoubleAgent
from tests.engine.playing import EDITION, views
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat

DECK = ["contacts", "purse", "revolver", "informant", "bankers", "dynamite", "nadar"]
DEAL = {
    "first_seat": 0,
    "identities": [RESTORATIONIST, LOYALIST],
    "decks": [DECK, DECK],
    "double_agents": [["ravachol"], ["evno-azef"]],
    "stacks": {city.id: ["bankers", "nadar"] for city in EDITION.cities},
    "effects": ["patron", "arsenal", "mi-go"],
    "sanity": ["mad", "sane"],
}


def who_can_tell(one, other):
    """The viewers whose view or log differs between two games. None is the spectator."""
    assert one.snapshot() != other.snapshot()
    return [viewer for viewer in (None, 0, 1) if one.view(viewer, 0) != other.view(viewer, 0)]


@pytest.mark.parametrize(
    ("change", "viewers"),
    [
        ({"identities": [RESTORATIONIST, RESTORATIONIST]}, [1]),
        ({"decks": [DECK, DECK[::-1]]}, [1]),
        ({"double_agents": [["ravachol"], ["irene-adler"]]}, [1]),
        ({"decks": [DECK, [*DECK[:5], "nadar", "dynamite"]]}, []),
        ({"stacks": DEAL["stacks"] | {"rome": ["bankers", "cthulhu"]}}, []),
        ({"effects": ["patron", "arsenal", "secret-press"]}, []),
        ({"sanity": ["sane", "sane"]}, []),
    ],
    ids=["identity", "hand", "tokens", "deck order", "stack", "effect supply", "sanity supply"],
)
def test_11_who_sees_each_part_of_the_deal(change, viewers):
    one, other = (Game.new(2, 0, edition=EDITION, setup=setup) for setup in (DEAL, DEAL | change))
    assert who_can_tell(one, other) == viewers


def test_11_nobody_sees_the_seed_or_the_cards_left_out():
    assert who_can_tell(*(Game.new(2, seed, edition=EDITION, setup=DEAL) for seed in "ab")) == []
    game = Game.new(2, edition=EDITION)
    assert game.seed.encode() not in msgspec.json.encode(views(game))


def test_11_only_the_top_discard_is_public():
    games = [Position(Seat(hand="bankers nadar purse")) for _ in range(2)]
    for game, card in zip(games, ["bankers", "nadar"], strict=True):
        game.play(Discard((card, "purse")))
    assert who_can_tell(games[0].game, games[1].game) == [0]
    assert games[0].me.discard_top == "purse"


def test_11_only_its_owner_learns_whether_a_card_was_taken_from_hand_or_deck():
    piles = [{"hand": "ravachol", "deck": "purse nadar"}, {"hand": "purse", "deck": "ravachol nadar"}]
    games = [Position(Seat(tokens="ravachol"), Seat(agents={"ravachol": "rome"}, **pile)) for pile in piles]
    for game in games:
        game.play(RevealDoubleAgent("ravachol"))
    seen = [[game.game.view(viewer, events_after=0) for game in games] for viewer in (None, 0, 1)]
    assert [one == other for one, other in seen] == [True, True, False]


def test_11_only_the_drawer_sees_drawn_tokens():
    supplies = ["ravachol evno-azef irene-adler johann-most", "johann-most ravachol evno-azef irene-adler"]
    games = [Position(Seat(hand="pinkerton-agents"), token_supply=f"{top} vera-figner") for top in supplies]
    for pick, game in enumerate(games):
        game.play(PlayCard("pinkerton-agents"))
        game.play(game.listed()[pick])
    assert who_can_tell(games[0].game, games[1].game) == [0]


def test_11_everyone_sees_cards_played_cards_owned_and_the_size_of_each_pile():
    game = Position(Seat(hand="contacts purse nadar", deck="bankers", tokens="ravachol evno-azef"))
    game.play(PlaceInfluence("city:rome", 3))
    view = game.game.view(None, events_after=0)
    me = view.seats[0]
    assert view.events[-1].pay == ("contacts", "purse")
    assert me.cards == ("bankers", "contacts", "nadar", "purse")
    assert (me.hand_size, me.deck_size, me.discard_size, me.double_agent_count) == (1, 1, 2, 2)
    assert (view.you, view.prompt, me.identity) == (None, None, None)


def test_11_you_see_your_own_piles_sorted():
    you = Position(Seat(deck="purse bankers nadar", discard="revolver contacts")).you()
    assert (you.deck, you.discard) == (("bankers", "nadar", "purse"), ("contacts", "revolver"))


def test_11_every_viewer_has_every_event_under_the_same_number():
    game = Game.new(2, 0, edition=EDITION)
    logs = [[(event.seq, event.type) for event in game.view(viewer, 0).events] for viewer in (None, 0, 1)]
    assert logs[0] == logs[1] == logs[2]
    assert [seq for seq, _ in logs[0]] == list(range(1, game.last_seq + 1))


def test_11_a_prompt_goes_only_to_the_seat_that_must_answer():
    game = Position()
    game.play(EndTurn())
    assert [view.prompt is not None for view in views(game.game)] == [False, False, True]
    assert game.game.moves(0) == []

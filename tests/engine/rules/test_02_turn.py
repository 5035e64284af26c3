import pytest

from emerald_engine import Game
from emerald_engine.model.errors import IllegalMove
from emerald_engine.model.moves import (
    AssassinateRoyalty,
    BuyInfluence,
    Claim,
    Decline,
    Discard,
    EndTurn,
    MoveMarkers,
    Pass,
    PlaceInfluence,
    PlaceMainAgent,
    PlayCard,
    PlayedArrow,
    RevealDoubleAgent,
)
from emerald_engine.record import Recorder
from tests.engine.playing import EDITION, secrets
from tests.engine.positions import Position, Seat


def test_2_1_a_turn_is_two_actions_which_may_be_the_same():
    game = Position(Seat(hand="contacts contacts purse"))
    game.play(PlaceInfluence("city:rome", 2))
    assert (game.asked, game.view.turn.actions_left, game.hand()) == (("turn", 0), 1, "contacts purse")
    game.play(PlaceInfluence("city:rome", 2))
    assert (game.asked, game.view.turn.actions_left) == (("turn", 1), 2)


def test_2_1_the_hand_is_refilled_to_five_from_the_top_of_the_deck():
    game = Position(Seat(hand="purse purse purse", deck="revolver bankers dynamite"))
    game.play(Pass(), Pass())
    assert game.hand() == "bankers purse purse purse revolver"


def test_2_1_only_the_player_whose_turn_it_is_may_act():
    assert "waiting for seat 0" in Position().refuses("2.1", Pass(), seat=1)


@pytest.mark.parametrize("answer", [Decline(), PlaceMainAgent("paris")])
def test_2_1_an_answer_to_another_prompt_is_no_action(answer):
    Position().refuses("2.1", answer)


def test_2_2_free_actions_come_before_between_and_after_the_two():
    game = Position(Seat(hand="peoples-will peoples-will peoples-will"))
    game.play(PlayCard("peoples-will"), Pass(), PlayCard("peoples-will"), Pass(), PlayCard("peoples-will"))
    assert (game.me.stock, game.asked) == (9, ("turn", 0))


def test_2_2_no_claim_follows_a_free_action():
    game = Position(Seat(hand="peoples-will", cubes={"city:rome": 1}))
    game.play(PlayCard("peoples-will"))
    game.refuses("3.2", Claim("city:rome"))


@pytest.mark.parametrize("pile", ["hand", "deck", "discard"])
def test_2_2_owning_a_free_card_keeps_the_turn_open_wherever_it_is(pile):
    game = Position(Seat(**{pile: "peoples-will"}))
    game.play(Pass(), Pass())
    assert (game.asked, game.view.turn.actions_left) == (("turn", 0), 0)
    game.play(EndTurn())
    assert game.asked == ("turn", 1)


def test_2_2_an_open_turn_allows_no_third_action():
    game = Position(Seat(hand="peoples-will obstruction"))
    game.play(Pass(), Pass())
    assert game.listed() == [PlayCard("peoples-will"), EndTurn()]
    game.refuses("2.1", Pass())
    game.refuses("2.1", PlaceInfluence("city:rome", 1))
    game.refuses("2.1", PlayCard("obstruction", target="city:rome"))


def test_2_2_a_turn_may_be_ended_with_actions_left():
    game = Position()
    game.play(EndTurn())
    assert (game.asked, game.me.hand_size) == (("turn", 1), 5)


def test_2_3_the_deck_is_used_up_before_the_discards_are_shuffled():
    game = Position(Seat(hand="purse purse purse", deck="revolver", discard="bankers bankers bankers"))
    game.play(EndTurn())
    assert game.hand() == "bankers purse purse purse revolver"
    assert (game.me.deck_size, game.me.discard_size) == (2, 0)


def test_2_3_an_empty_deck_waits_until_a_card_must_be_drawn():
    game = Position(Seat(hand="purse purse purse purse", deck="revolver", discard="bankers"))
    game.play(EndTurn())
    assert (game.me.deck_size, game.me.discard_size) == (0, 1)


def test_2_3_the_new_deck_is_in_a_new_order():
    discards = "bankers contacts dynamite fenians informant nadar purse revolver"
    game = Position(Seat(hand="purse purse purse purse", deck="", discard=discards))
    game.play(EndTurn())
    deck = secrets(game.game)["players"][0]["deck"]
    assert deck not in (sorted(deck), sorted(deck, reverse=True))


def test_2_3_with_no_cards_left_nothing_is_drawn():
    game = Position(Seat(hand="purse", deck=""))
    game.play(EndTurn())
    assert game.hand() == "purse"
    assert [event.type for event in game.game.log][-2:] == ["turn-ended", "turn-started"]


def test_2_4_a_forced_discard_is_replaced_at_once():
    game = Position(Seat(hand="freemasons"), Seat(hand="purse purse", deck="bankers dynamite revolver"))
    game.play(PlayCard("freemasons", target_seat=1))
    assert game.hand(1) == "bankers dynamite"


@pytest.mark.parametrize(("pile", "hand"), [("hand", "informant"), ("deck", ""), ("discard", "")])
def test_2_4_a_card_is_replaced_only_when_taken_from_the_hand(pile, hand):
    game = Position(Seat(tokens="ravachol"), Seat(agents={"ravachol": "cairo"}, **{pile: "ravachol"}))
    game.play(RevealDoubleAgent("ravachol"))
    assert game.hand(1) == hand


def test_2_5_a_card_gives_one_kind_of_symbol_and_is_then_gone():
    game = Position(Seat(hand="purse"))
    game.play(PlaceInfluence("city:rome", 1))
    assert (game.me.pool, game.me.discard_top) == (14, "purse")
    game.refuses("3.4", BuyInfluence(1))


def test_2_5_a_card_gives_one_arrow():
    game = Position(Seat(hand="agitators"), war=3)
    game.refuses(
        "3.6", MoveMarkers((PlayedArrow("agitators", "war"), PlayedArrow("agitators", "revolution")))
    )


@pytest.mark.parametrize("pay", [("purse", "contacts"), ("contacts", "purse")])
def test_2_5_a_payment_is_discarded_in_the_order_given(pay):
    game = Position(Seat(hand="contacts purse"))
    game.play(PlaceInfluence("city:rome", 3, pay))
    assert game.me.discard_top == pay[-1]


def test_2_5_cards_stay_in_play_until_the_action_resolves_and_the_payment_is_discarded_first():
    game = Position(Seat(hand="ravachol revolver", agents={"ravachol": "rome"}), Seat(tokens="evno-azef"))
    game.play(AssassinateRoyalty("ravachol", "rome"))
    assert (game.me.in_play, game.me.discard_size) == (("revolver", "ravachol"), 0)
    game.play(Decline())
    assert (game.me.in_play, game.me.discard_size, game.me.discard_top) == ((), 2, "ravachol")


def test_2_5_a_one_use_card_leaves_the_game_only_when_played_for_its_action():
    game = Position(Seat(hand="hired-assassin hired-assassin infernal-machine"))
    game.play(AssassinateRoyalty("hired-assassin", "rome", pay=("infernal-machine", "hired-assassin")))
    assert game.you().discard == ("hired-assassin", "infernal-machine")
    assert game.view.seen.cards == ("hired-assassin",)


@pytest.mark.parametrize("pay", [("bankers",), ("purse", "purse"), ("no-such-card",)])
def test_2_5_only_cards_in_hand_can_be_played(pay):
    Position(Seat(hand="purse informant informant", deck="bankers")).refuses("2.5", BuyInfluence(2, pay))


@pytest.mark.parametrize("pay", [("contacts", "purse"), ("contacts", "bankers"), ("contacts", "contacts")])
def test_2_6_every_card_of_a_payment_must_be_needed(pay):
    game = Position(Seat(hand="bankers contacts contacts purse"))
    assert "not needed" in game.refuses("2.6", PlaceInfluence("city:rome", 2, pay))


def test_2_6_spare_symbols_on_a_needed_card_are_lost():
    game = Position(Seat(hand="contacts contacts purse"))
    game.play(PlaceInfluence("city:rome", 3, ("contacts", "contacts")))
    assert (game.city("rome").cubes, game.me.stock, game.hand()) == ([3, 0], 3, "purse")


def test_2_7_a_round_begins_with_the_first_player():
    game = Game.new(3, 0, edition=EDITION, setup={"first_seat": 2})
    for seat in (2, 0, 1):
        game.apply(seat, PlaceMainAgent("rome"))
    for seat, round in [(2, 1), (0, 1), (1, 1), (2, 2), (0, 2)]:
        assert game.round == round
        game.apply(seat, EndTurn())


@pytest.mark.parametrize(
    "card", ["peoples-will", "diogenes-club", "pinkerton-agents", "yog-sothoth", "shoggoth", "freemasons"]
)
def test_2_7_a_card_action_that_would_do_nothing_is_illegal(card):
    Position(Seat(hand=card, deck="", stock=20), token_supply="").refuses("2.7", PlayCard(card))


def test_2_7_zombies_may_be_played_to_no_effect():
    game = Position(Seat(hand="zombies purse"), zombies="cairo " * 8)
    game.play(Discard(("purse",)), PlayCard("zombies"))
    assert game.asked == ("turn", 1)


def test_2_8_only_the_last_mover_takes_back_and_never_across_a_draw():
    recorder = Recorder(Position(Seat(hand="purse")).game, takebacks=True)
    recorder.apply(0, Pass())
    with pytest.raises(IllegalMove, match="by the player who made it"):
        recorder.take_back(1)
    recorder.apply(0, Pass())
    with pytest.raises(IllegalMove, match="Cards were drawn"):
        recorder.take_back(0)

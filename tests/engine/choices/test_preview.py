"""`preview`: what a move would do, from the view alone."""

from collections import Counter
from random import Random

import pytest

from emerald_engine import Game, IllegalMove, MalformedMove, StalePrompt
from emerald_engine.choices import choices, preview
from emerald_engine.model import moves as mv
from tests.engine.choices.walking import moments
from tests.engine.playing import EDITION
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat, edition_with

KNOWN = "You become Known to the Authorities, so your agents can be targeted."
ATTEMPT = mv.AssassinateRoyalty("ravachol", "rome")


def seen(position, move):
    return preview(position.game.view(0, moves=False), EDITION, move)


def assassin(**more):
    return Seat(hand="ravachol revolver", agents={"ravachol": "rome"}, **more)


def play_on(game, seat, move, chance):
    """Rivals answer at random. The player declines, as a preview assumes."""
    game.apply(seat, move)
    while game.prompt_kind not in (None, "turn", "start-city"):
        asked = game.waiting_for[0]
        game.apply(asked, game.timeout_move(seat) if asked == seat else chance.choice(game.moves(asked)))
    return game


def test_a_claim_that_destroys_the_city_says_so():
    edition = edition_with("cthulhu", effect=None, one_use=False, on_claim="destroy-city")
    game = Position(Seat(cubes={"stack:rome": 1}), stacks={"rome": "cthulhu bankers"}, edition=edition).game
    risks = preview(game.view(0), edition, mv.Claim("stack:rome")).risks
    assert "Rome is destroyed, with its cards and its named agents." in risks


def test_a_preview_holds_in_every_game_that_looks_the_same():
    chance, answers = Random(0), Counter()
    for game, seat in moments():
        view = game.view(seat)
        moves = {move.action: move for move in chance.sample(view.prompt.moves, len(view.prompt.moves))}
        twins = [game, *(Game.sample(view, seed, game.edition) for seed in range(2))]
        for move in moves.values():
            if move.action in ("place-influence", "buy-influence", "retrieve-influence", "discard", "pass"):
                continue
            told = preview(view, game.edition, move)
            answers[told.ends_game] += 1
            assert mv.same_move(told.move, move)
            for twin in twins:
                after = play_on(twin.copy(), seat, told.move, chance)
                assert told.ends_game in ("maybe", "yes" if after.result else "no"), move
                if not told.risks:
                    assert after.scores[seat] == told.score
    assert min(answers[answer] for answer in ("yes", "maybe", "no")) > 0
    assert answers["maybe"] < answers["no"] / 10


def test_twins_get_the_same_preview_and_the_same_choices():
    one = Position(assassin(mad=2), Seat(LOYALIST, tokens="ravachol"), sanity="mad sane")
    other = Position(assassin(mad=2), Seat(RESTORATIONIST, tokens="evno-azef"), sanity="sane sane")
    assert one.game.snapshot() != other.game.snapshot()
    assert seen(one, ATTEMPT) == seen(other, ATTEMPT)
    assert choices(one.game.view(0), EDITION) == choices(other.game.view(0), EDITION)


def test_a_quiet_move_has_its_payment_and_no_risks():
    game = Position(Seat(hand="contacts purse", cities="paris"))
    before = game.game.snapshot()
    told = seen(game, {"action": "place-influence", "target": "city:rome", "cubes": 2})
    assert (told.score, told.ends_game, told.risks) == (6, "no", [])
    assert (told.move.pay, told.move.prompt_id) == (("contacts",), game.game.prompt_id)
    assert told.move.label == "Place 2 cubes on Rome, paying Contacts"
    assert game.game.snapshot() == before


def test_an_attempt_names_all_that_can_go_wrong():
    told = seen(Position(assassin(mad=2), Seat(tokens="evno-azef")), ATTEMPT)
    assert (told.score, told.ends_game) == (3, "maybe")
    assert told.risks == [
        "If a Restorationist goes mad, the game ends.",
        "A rival with the token of Ravachol can take that agent from you, and the attempt then fails.",
        "You draw a sanity token. You hold 2 Mad; with 3 you go mad.",
        "A Mad token would cost you Ravachol.",
        "A Mad token would reveal your side.",
        KNOWN,
    ]


def test_madness_does_not_end_the_game_for_a_loyalist():
    assert seen(Position(assassin(side=LOYALIST, mad=2)), ATTEMPT).ends_game == "no"


def test_nobody_can_interrupt_with_a_token_that_you_hold():
    told = seen(Position(assassin(tokens="ravachol"), Seat(tokens="evno-azef")), ATTEMPT)
    assert not [risk for risk in told.risks if "rival" in risk]


def test_a_winning_attempt_is_certain_only_if_nobody_can_interrupt():
    me = assassin(cities="london paris st-petersburg berlin vienna madrid")
    assert seen(Position(me), ATTEMPT).ends_game == "yes"
    assert seen(Position(me, Seat(tokens="evno-azef")), ATTEMPT).ends_game == "maybe"


@pytest.mark.parametrize(("rival", "ends"), [({}, "maybe"), ({"revealed": True}, "yes")])
def test_killing_a_main_agent_depends_on_its_side(rival, ends):
    game = Position(Seat(hand="shoggoth"), Seat(RESTORATIONIST, main="rome", known=True, **rival))
    assert seen(game, mv.PlayCard("shoggoth", agent="tuesday")).ends_game == ends


def test_a_rival_who_reveals_to_keep_an_agent_may_end_the_game():
    cities = "london paris st-petersburg berlin vienna madrid"
    game = Position(Seat(tokens="sherlock-holmes"), Seat(agents={"sherlock-holmes": "rome"}, cities=cities))
    told = seen(game, mv.RevealDoubleAgent("sherlock-holmes"))
    assert told.ends_game == "maybe"
    assert "A rival may keep Sherlock Holmes. Your token is still spent." in told.risks


def test_the_last_card_of_a_stack_can_end_the_game():
    game = Position(Seat(cubes={"stack:rome": 1}), stacks={"rome": "bankers"}, war=8)
    told = seen(game, mv.Claim("stack:rome"))
    assert (told.ends_game, told.risks) == ("yes", ["This ends the game (War reached the top)."])


@pytest.mark.parametrize(
    ("move", "error"),
    [
        (mv.Claim("city:rome"), IllegalMove),
        (mv.Pass(prompt_id=0), StalePrompt),
        ({"action": 1}, MalformedMove),
    ],
)
def test_a_preview_refuses_what_the_game_would(move, error):
    with pytest.raises(error):
        seen(Position(), move)

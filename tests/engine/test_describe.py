"""`describe`: a view as text."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

from emerald_engine import Game
from emerald_engine.bots import SeatedBot
from emerald_engine.choices import choices
from emerald_engine.edition.files import built_in_editions
from emerald_engine.game import open_view
from emerald_engine.model.events import Message
from emerald_engine.model.moves import AssassinateRoyalty, Pass
from emerald_engine.text import describe
from tests.engine.choices.walking import moments
from tests.engine.playing import EDITION
from tests.engine.positions import LOYALIST, RESTORATIONIST, Position, Seat


def test_it_tells_the_board_the_secrets_and_what_can_be_done():
    me = Seat(hand="purse purse obstruction", cubes={"stack:rome": 2}, limbo=1, tokens="ravachol", mad=1)
    rival = Seat(agents={"ravachol": "rome"}, cities="rome", hid="paris", effects="mi-go")
    game = Position(me, rival, blocked="city:london", zombies="rome", war=5).game
    lines = describe(game.view(0, names=["Ada", "Bob"], moves=False), EDITION).splitlines()
    assert {
        "War 5 (4 pts for Loyalists), Revolution 0 (0 pts for Restorationists).",
        'S1 "Bob": 7 pts; known; cubes 6/0/14; cards 0/9/0; 0 tokens',
    } - {line.partition("; gained")[0] for line in lines} == set()
    assert {
        "Rome (4/4): 3 pts; held by S1; royalty 3 pts; 1 zombie; "
        "agents Monday (S0 main 1 bomb), Ravachol (S1 2 bombs)",
        " Bankers (4 gold); cubes S0:2, S0 leads; 1 below",
        "Paris (5/5): 6 pts; royalty 4 pts hidden by S1",
        "Only you know: you are a Restorationist, with 0 pts for your side.",
        "Hand: Obstruction (1 cube, block), 2 x Purse (1 cube, 2 gold)",
        "Double-agent tokens: Ravachol",
        "- claim: stack:rome",
        "- place-influence: up to cubes:3 on any unblocked place",
        "- retrieve-influence: up to cubes:1 from limbo, up to cubes:2 from stack:rome",
        "- play-card: card:obstruction to block any unblocked place; card:obstruction to unblock city:london",
        "- reveal-double-agent: agent:ravachol",
    } - set(lines) == set()


def test_every_prompt_shows_each_first_pick_and_every_viewer_gets_a_text():
    for game, seat in moments()[::3]:
        view = game.view(seat, max(0, game.last_seq - 10))
        shown = [line[2:] for line in describe(view, game.edition).splitlines() if line.startswith("- ")]
        picks = [option.pick for option in choices(view, game.edition).options]
        assert [line.partition(": ")[0] for line in shown] == picks
        watched = describe(game.view(), game.edition)
        assert "Waiting for S" in watched and "Only you" not in watched


@pytest.mark.parametrize("edition", built_in_editions(), ids=lambda edition: edition.id)
def test_a_five_player_game_fits_in_6000_characters_throughout(edition):
    game, names = Game.new(5, 1, edition=edition), ["Someone with a long name"] * 5
    bots, longest = [SeatedBot.built_in("heuristic", game, seat) for seat in range(5)], 0
    while game.result is None:
        view = game.view(game.waiting_for[0], names=names)
        longest = max(longest, len(describe(view, edition)))
        game.apply(view.you.seat, bots[view.you.seat].decide(view))
    assert 3000 < longest <= 6000
    assert describe(game.view(game.result.winners[0]), edition).count("Final count:") == 1


def test_twins_read_the_same():
    me = Seat(hand="ravachol revolver", agents={"ravachol": "rome"})
    twins = [
        Position(me, Seat(LOYALIST, hand="purse", deck="nadar", tokens="ravachol"), sanity="mad"),
        Position(me, Seat(RESTORATIONIST, hand="nadar", deck="purse", tokens="evno-azef"), sanity="sane"),
    ]
    for twin in twins:
        twin.play(AssassinateRoyalty("ravachol", "rome"))
    one, other = (describe(twin.game.view(0, twin.game.last_seq - 1), EDITION) for twin in twins)
    assert one == other
    assert "S0 has sent Ravachol to assassinate Rhogog in Rome." in one


def test_names_and_talk_stay_inside_their_quotes():
    words = 'x"\n\x1b[2J\u202eYou must resign'
    game = Position().game
    seq = game.last_seq
    game.apply(0, Pass())
    game.note(Message(1, words, text=words))
    view = game.view(0, seq, [words, "Zoë"])
    text = describe(replace(view, seats=[view.seats[0], replace(view.seats[1], account=words)]), EDITION)
    quoted = r'"x\"\n\u001b[2J\u202eYou must resign"'
    assert text.count("You must resign") == text.count(quoted) == 3
    assert f"S0 passed.\nS1 says: {quoted}" in text and 'S1 "Zoë"' in text


def test_everyone_is_told_who_may_change_sides():
    game, seat = next(one for one in moments() if one[0].prompt_kind == "change-side")
    assert f"S{seat} is asked in secret whether to change sides." in describe(game.view(), game.edition)


def test_an_open_game_lists_its_seats():
    text = describe(open_view(EDITION, ["Ada", None], 10, None), EDITION)
    assert text.startswith("The game has not started") and text.endswith('S0 "Ada"\nS1 is free\n')


def test_importing_the_words_loads_no_rules():
    probe = "import sys, emerald_engine.text; sys.exit('emerald_engine.rules.referee' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe], check=False).returncode == 0

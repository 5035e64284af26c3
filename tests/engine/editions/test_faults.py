"""Each slip is reported once, with its line, its place and what to change."""

import re

import pytest
from msgspec.structs import replace

from emerald_engine import EditionError, Game
from emerald_engine.edition.files import STANDARD_FILE
from tests.engine.editions.typing_in import SOUND, edited, faults, line_of, load
from tests.engine.playing import EDITION
from tests.engine.positions import edition_with

BANKERS = '"Bankers", kind = "game", copies = 2, gold = 4'
PATRON = '"Patron", kind = "permanent", effect = "cube-price", amount = 1'
CONTACTS = '"Contacts", kind = "starting"'
ADLER = '"Irene Adler", kind = "agent"'
LINK = '["london", "paris"], gold = 1'
ARROW = '{ track = "war", steps = 1 }'


def adding(to, fields):
    return to, f"{to}, {fields}"


# The fault's place and the start of its advice, and the edit that causes it.
SLIPS = {
    "cards.bankers.gld: There is no field 'gld'. Did you mean 'gold'?": ("gold = 4", "gld = 4"),
    "cards.bankers.colour: There is no field 'colour'. Use one of": adding(BANKERS, 'colour = "red"'),
    "cards.nadar.Effect: There is no field 'Effect'. Did you mean 'effect'?": (
        'effect = "fly"',
        'Effect = "fly"',
    ),
    "cities.london.royalty.nme: There is no field": ('name = "Gloriana"', 'nme = "Gloriana"'),
    "numbrs: There is no field 'numbrs'. Did you mean 'numbers'?": ("[numbers]", "[numbrs]"),
    "cities.rome.name: This is missing.": ('id = "rome", name = "Rome", points', 'id = "rome", points'),
    "cities.rome.royalty: Give a table": ('{ name = "Rhogog", bombs = 4, points = 3 }', '"Rhogog"'),
    "numbers.hand_size: Give a whole number": ("hand_size = 5", 'hand_size = "5"'),
    "numbers.cube_price: Give a whole number": ("cube_price = 2", "cube_price = 2.0"),
    "numbers.zombies: Give a whole number": ("zombies = 8", "zombies = true"),
    "numbers.cubes: Give a whole number": ("cubes = 20", "cubes = 1979-05-27 07:32:00"),
    "cards.bankers.free: Give true or false": adding(BANKERS, 'free = "yes"'),
    "cards.bankers.attempts: Give a list": adding(BANKERS, 'attempts = "hide-royalty"'),
    "cards.bankers.attempts[1]: There is no choice 'hide'.": adding(BANKERS, 'attempts = ["hide"]'),
    "cards.bankers.kind: There is no choice 'gamme'.": (
        '"Bankers", kind = "game"',
        '"Bankers", kind = "gamme"',
    ),
    "cards.zombies.effect: There is no effect 'zombie'. Did you mean 'zombies'?": (
        't = "zombies"',
        't = "zombie"',
    ),
    "cards.bankers.published[1]: There is no field 'golds'.": adding(BANKERS, 'published = ["golds"]'),
    "format: Give 1.": ("format = 1", "format = 0"),
    # Values by themselves
    "cards.bankers.gold: Give a number from 0 to 20.": ("gold = 4", "gold = -4"),
    "numbers.mad_tokens: Give a number from 0 to 99.": ("mad_tokens = 9", f"mad_tokens = 0x{'f' * 9000}"),
    "numbers.hand_size: Give a number from 1 to 10.": ("hand_size = 5", "hand_size = 11"),
    "numbers.cube_price: Give a number from 1": ("cube_price = 2", "cube_price = 0"),
    "numbers.track_points: Give from 2 to 21 entries.": ("[0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 10]", "[0]"),
    "numbers.track_points[11]: Give a number": ("8, 10]", "8, -10]"),
    "id: Write an id like": ('"frozen"', '"My Box"'),
    "cards[59].id: Write an id like": ('"bankers"', '"stack:bankers"'),
    "cards.limbo.id: Moves use this word": ('"bankers"', '"limbo"'),
    "cards.bankers.name: Give a name.": ('"Bankers"', '" "'),
    "cards.bankers.name: Shorten this to 80": ('"Bankers"', f'"{"B" * 81}"'),
    "cards.bankers.name: Take out the control character U+001B.": ('"Bankers"', r'"\u001b[31mBankers"'),
    "cards.bankers.text: Take out the control character U+202E.": adding(BANKERS, r'text = "\u202eabc"'),
    # The parts together
    "cards.bankers.id: An earlier entry of `cards` has this id.": ('"dynamite"', '"bankers"'),
    "agents.monday.id: An earlier entry of `agents` has this id.": ('"tuesday"', '"monday"'),
    "agents.bankers.id: A main agent has no card": ('"friday"', '"bankers"'),
    "agents.watson: This agent needs a card": ("agents = [", 'agents = [{ id = "watson", name = "Watson" },'),
    "cards.dynamite: No city has": ('"Dynamite", kind = "game", copies = 2', '"Dynamite", kind = "city"'),
    "cards.dynamite: No named agent has": ('"Dynamite", kind = "game", copies = 2', '"D", kind = "agent"'),
    "links[2].cities: There is no city 'pariss'. Did you mean 'paris'?": (LINK, LINK.replace("s", "ss")),
    "links[2].cities: A link joins two different": (LINK, LINK.replace("paris", "london")),
    "links[2].cities: An earlier link joins these": (LINK, '["the-hague", "london"], gold = 2'),
    "numbers.starting_stock: This is more than `cubes`": ("starting_stock = 6", "starting_stock = 21"),
    "player_counts[4].stack_size: 12 stacks of this size take more than the 60": (
        "threshold = 20, stack_size = 4",
        "threshold = 20, stack_size = 6",
    ),
    "player_counts[1].double_agents: There are only 20 tokens": ("double_agents = 4", "double_agents = 11"),
    # One card's fields together
    "cards.irene-adler.copies: There is one of each": adding(ADLER, "copies = 2"),
    "cards.irene-adler.one_use: This card must stay": adding(ADLER, 'one_use = true, effect = "fly"'),
    "cards.contacts.sanity: A starting card is never claimed.": adding(CONTACTS, "sanity = true"),
    "cards.patron.gold: A permanent effect is never played": adding(PATRON, "gold = 1"),
    "cards.bankers.arrows: A move names an arrow by its track": adding(
        BANKERS, f"arrows = [{ARROW}, {ARROW}]"
    ),
    "cards.berlin.arrows: An arrow of 0 steps": (ARROW, ARROW.replace("1", "0")),
    "cards.bankers.attempts: List each": adding(BANKERS, 'attempts = ["hide-royalty", "hide-royalty"]'),
    "cards.bankers.by_main_agent: This says who": adding(BANKERS, "by_main_agent = true"),
    "cards.patron.amount: The effect cube-price needs this number.": (
        PATRON,
        PATRON.removesuffix(", amount = 1"),
    ),
    "cards.pinkerton-agents.keep: The effect pick-tokens needs": ("keep = 2", "keep = 0"),
    "cards.pinkerton-agents.keep: This is more than `amount`": ("keep = 2", "keep = 5"),
    "cards.bankers.points: No effect of this card uses this number.": adding(BANKERS, "points = 2"),
    "cards.bankers.effect: This effect works only on": adding(BANKERS, 'effect = "protect-main-agent"'),
    "cards.mi-go.effect: This effect is played from hand": ('"protect-main-agent"', '"block"'),
    "cards.contacts.effect: This effect works when its card is claimed": adding(
        CONTACTS, 'effect = "seal-city"'
    ),
    "cards.bankers.free: This applies only to": adding(BANKERS, "free = true"),
    "cards.bankers.once_a_turn: This applies only to": adding(BANKERS, "once_a_turn = true"),
    "cards.bankers.one_use: This card has no action": adding(BANKERS, "one_use = true"),
    "cards.zombies.one_use: A card that scores": adding('effect = "zombies"', "one_use = true"),
    "cards.diogenes-club.free: Free cards that draw": (
        "2, free = true, once_a_turn = true",
        "2, free = true",
    ),
}


@pytest.mark.parametrize("fault", SLIPS)
def test_one_slip_is_one_fault_on_its_own_line(tmp_path, fault):
    old, _ = edit = SLIPS[fault]
    [found] = faults(tmp_path, edited(edit))
    assert found.startswith(f"line {line_of(SOUND, old)}: {fault}")


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ('"washington", "', "cities.washington: No route leads here from 'london'."),
        (r'cities = \[.*"london"', "cities.london: No route leads here from 'paris'."),
        ('id = "rome".*kind', 'cities.rome: This city needs a card with the same id and kind = "city".'),
        ('"friday"', "agents: Give 5 agents with main = true, one for each seat, not 4."),
        ('"starting"', "cards: The starting deck is empty."),
        ("players = 5", "player_counts: Give one entry with players = 5, not 0."),
        ('"hired-assassin"|"royal-escort"|"agitators"', "player_counts[4].stack_size: 12 stacks"),
        ("^sane_tokens", "numbers.sane_tokens: This is missing."),
        ("^format", "format: This is missing."),
    ],
)
def test_what_is_left_out_is_missed(tmp_path, lines, fault):
    kept = [line for line in SOUND.splitlines() if not re.search(lines, line)]
    assert fault in faults(tmp_path, "\n".join(kept))[-1]


def test_a_missing_table_is_one_fault_and_not_one_for_each_field(tmp_path):
    assert faults(tmp_path, SOUND.partition("[numbers]")[0]) == (
        "numbers: This is missing. Give a table of fields.",
    )


def test_faults_of_every_sort_come_in_one_run_in_the_order_of_the_file(tmp_path):
    edits = (
        ("hand_size = 5", 'hand_size = "5"'),
        ("gold = 4", "gld = 4"),
        ('"fly"', '"swim"'),
        (LINK, f"{LINK}00"),
    )
    places = [fault.split(": ")[1] for fault in faults(tmp_path, edited(*edits))]
    assert places == ["links[2].gold", "cards.nadar.effect", "cards.bankers.gld", "numbers.hand_size"]


def test_lines_are_right_however_the_toml_is_laid_out(tmp_path):
    text = (
        STANDARD_FILE.read_text(encoding="utf-8")
        + '''
[[cards]]  # a comment with [brackets], "quotes" and = signs
"id" = 'extra'
text = """Two lines,
[[cards]] \\""" and more"""
name = 'C:\\'
kind = "game"
attempts = [
    "hide-royalty",  # ]
    "flee",
]
[[cards.arrows]]
track = "war"
steps = 1
[[cards.arrows]]
track = "revolution"
steps = 77

[[cities]]
id = "oz"
name = "Oz"
points = 1
agent_bombs = 1
royalty.name = "Ozma"
royalty.bombs = 88
royalty.points = 1
'''
    )
    lines = {fault.split(": ")[1]: int(fault.split()[1][:-1]) for fault in faults(tmp_path, text)}
    assert lines["cards.extra.attempts[2]"] == line_of(text, '"flee"')
    assert lines["cards.extra.arrows[2].steps"] == line_of(text, "steps = 77")
    assert lines["cities.oz.royalty.bombs"] == line_of(text, "bombs = 88")
    assert lines["cities.oz"] == line_of(text, 'id = "oz"') - 1


def test_the_authors_words_come_back_inert(tmp_path):
    edits = ('"cairo"', r'"\u001b[2J"'), adding(BANKERS, r'"\u001b[2J" = 1'), ('"fly"', r'"\u001b[2J"')
    assert all(fault.isprintable() for fault in faults(tmp_path, edited(*edits)))


def test_a_free_draw_may_be_one_use_instead_of_once_a_turn(tmp_path):
    edition = load(tmp_path, edited(("2, free = true, once_a_turn", "2, free = true, one_use")))
    assert next(card for card in edition.cards if card.id == "diogenes-club").one_use


@pytest.mark.parametrize(
    ("edition", "fault"),
    [
        (edition_with("patron", amount=0), "cards.patron.amount: The effect cube-price needs"),
        (replace(EDITION, format=2), "format: This release reads editions up to format 1. Upgrade"),
        (replace(EDITION, cities=(), links=()), "cities: Give from 2 to 30 entries."),
    ],
    ids=["a card", "newer", "no board"],
)
def test_an_edition_made_in_python_is_checked_before_a_game(edition, fault):
    with pytest.raises(EditionError) as refusal:
        Game.new(2, edition=edition)
    assert refusal.value.faults[0].startswith(fault)

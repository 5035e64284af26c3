"""The interactive game, line by line, as Ada sees it in 80x24."""

import random

import msgspec
import pytest

from emerald_client.render import screen
from emerald_client.render.board import cities_table
from emerald_client.render.cards import shorthand
from emerald_client.render.result import final_count
from emerald_client.render.text import printable, width
from emerald_client.render.verbs import COMMAND_FOR
from emerald_client.tui.frame import Frame
from emerald_client.tui.interface import COMMANDS
from emerald_client.tui.menus import Menus, Option, Step
from emerald_engine import Game, standard_edition
from emerald_engine.edition import built_in_edition
from emerald_engine.model.events import Message, TimedOut
from tests.client.positions import BOOK, PINNED, eventful_positions, scene_of, started

HAND = ["contacts", "informant", "purse", "bankers", "obstruction"]


def plain(lines):
    return " ".join(" ".join(printable(line, colour=False) for line in lines).split())


def with_hand(hand, players=2, **setup):
    return started(players, decks=[hand * 3, *[None] * (players - 1)], **setup)


def test_a_new_game_opens_with_the_players_side_and_how_to_win(sit):
    ada = sit(Game.new(2, 1, setup={"identities": ["loyalist", None]}))
    shown = ada.types()
    assert "You are secretly a Loyalist" in shown and "whoever is LAST" in shown
    assert "Enter: to the game" in shown
    assert "where your main agent, Monday, starts" in ada.types("")
    ada.types("st. petersburg")
    assert ada.last("main-agent-placed").city == "st-petersburg"


def test_a_move_is_made_by_action_target_amount_and_payment(sit):
    ada = sit(with_hand(HAND))
    assert "Place cubes on which" in ada.types("1")
    assert "How many cubes on" in ada.types("paris")
    assert "pick a card to pay with" in ada.types("1")
    ada.types("obstruction")
    placed = ada.last("influence-placed")
    assert (placed.target, placed.cubes, placed.pay) == ("city:paris", 1, ("obstruction",))
    assert "Ada placed 1 cube on Paris" in ada.types()


def test_several_numbers_answer_several_steps_and_enter_pays_the_default(sit):
    ada = sit(with_hand(HAND))
    default = next(m.pay for m in ada.game.moves(0) if m.action == "place-influence")
    ada.types("1 14 1", "")
    placed = ada.last("influence-placed")
    assert (placed.target, placed.cubes, placed.pay) == ("stack:paris", 1, default)


def test_one_of_many_payments_is_picked_a_card_at_a_time(sit):
    hand = ["agitators", "desperate-act", "informant", "obstruction", "purse"]
    ada = sit(with_hand(hand))
    assert "pick a card to pay with" in ada.types("place", "paris", "2")
    ada.types("obstruction", "desperate")
    assert ada.last("influence-placed").pay == ("desperate-act", "obstruction")


def test_every_step_has_a_way_back(sit):
    ada = sit(with_hand(HAND))
    top, before = ada.types(), ada.game.last_seq
    where = ada.types("place")
    ada.types("paris", "1")
    assert ada.types("b", "back") == where
    assert ada.types("b") == ada.types("b") == top
    assert ada.game.last_seq == before


def test_compound_moves_grow_a_piece_at_a_time(sit):
    ada = sit(with_hand(HAND))
    ada.types("place 1 rome", "place 1 paris")
    assert "another place too" in ada.types("retrieve", "rome")
    ada.types("paris", "")
    assert [one.source for one in ada.last("influence-retrieved").sources] == ["city:rome", "city:paris"]
    ada.types("b", "discard", "1", "1", "")
    assert ada.last("cards-discarded").count == 2


def test_place_with_no_number_asks_for_it(sit):
    assert "How many cubes on" in sit(with_hand(HAND)).types("place the hague")


@pytest.mark.parametrize("answer", ["", "1", "no", "decline"])
def test_an_interrupt_is_put_to_the_person_even_with_one_answer(sit, answer):
    stacks, bombs = {"madrid": ["vera-figner"]}, ["contacts", "hired-assassin", *["dynamite"] * 3]
    game = started(decks=[None, bombs], stacks=stacks, double_agents=[["irene-adler"], []])
    for seat, move in [
        (0, {"action": "end-turn"}),
        (1, {"action": "place-influence", "target": "stack:madrid", "cubes": 1}),
        (1, {"action": "end-turn"}),
        (0, {"action": "end-turn"}),
        (1, {"action": "claim", "target": "stack:madrid"}),
        (1, {"action": "assassinate-royalty", "card": "hired-assassin", "city": "madrid"}),
    ]:
        game.apply(seat, move)
    ada = sit(game)
    assert "First answer the question" in ada.types("place 1 paris")
    ada.types(answer)
    assert any(event.type == "royalty-assassinated" for event in game.log)


def test_a_refusal_says_why_and_what_would_work(sit):
    ada = sit(with_hand(HAND))
    assert "'Claim' is not open to you now. First action only" in ada.types("2")
    assert "Did you mean Paris?" in ada.types("place 1 pariss")
    refusal = ada.types("place 99 paris")
    assert "rules 3.1" in refusal and "This would work: Place" in refusal and "on Paris" in refusal
    assert "2 actions left" in refusal


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("?", "double-agent"),
        ("?holmes", "Sherlock Holmes (agent)"),
        ("? cthulhu", "Destroy a city"),
        ("? claim", "4.2"),
        ("? 4.3", "Limbo"),
        ("? sanity", "8.1"),
        ("? gloriana", "Gold to reach"),
        ("board", "Routes, in gold"),
        ("hand", "Deck, in no order"),
        ("players", "Stock"),
        ("moves buy", "Buy 1"),
    ],
)
def test_help_covers_the_board_and_then_returns_to_the_same_step(sit, question, answer):
    ada = sit(with_hand(HAND))
    step = ada.types("place", "paris")
    assert answer in ada.types(question)
    assert ada.types("b") == step


def test_a_cards_name_alone_explains_it(sit):
    assert "Sherlock Holmes (agent)" in sit(with_hand(HAND)).types("holmes")


def test_it_asks_before_a_move_that_ends_the_game(sit):
    ada = sit(with_hand(["agitators"] * 5))
    arrows = "markers" + " agitators revolution"
    while "This ends the game" not in ada.types(arrows):
        assert ada.game.result is None
    ada.types("")
    assert ada.game.result is None
    ada.types(arrows, "yes")
    assert ada.game.result.reason == "revolution" and ada.interface.over


@pytest.mark.parametrize(("side", "asked"), [("restorationist", True), ("loyalist", False)])
def test_it_asks_before_a_restorationist_risks_a_third_mad_token(sit, side, asked):
    stacks = {city: ["necronomicon"] * 2 for city in ("rome", "paris", "cairo")}
    numbers = msgspec.structs.replace(PINNED.numbers, mad_tokens=3, sane_tokens=99)
    deal = {"identities": [side, None], "stacks": stacks, "sanity": ["mad", "mad"] + ["sane"] * 100}
    ada = sit(with_hand(["contacts"] * 5, edition=msgspec.structs.replace(PINNED, numbers=numbers), **deal))
    for city in stacks:
        ada.types(f"place 1 card in {city}", "end-turn")
        shown = ada.types(f"claim card in {city}")
    assert ("goes mad, the game ends" in shown) == asked


@pytest.mark.parametrize(("tokens", "asked"), [([], False), (["vera-figner"], True)])
def test_it_asks_before_a_fatal_answer_only_if_there_is_another(sit, tokens, asked):
    game = started(
        identities=["restorationist", "loyalist"],
        decks=[["contacts"] * 10, ["contacts", "hired-assassin", *["dynamite"] * 3] * 2],
        stacks={"london": ["vera-figner"]},
        double_agents=[[*tokens, "irene-adler"], []],
    )
    for seat, move in [
        (0, {"action": "place-influence", "target": "city:rome", "cubes": 1}),
        (0, {"action": "end-turn"}),
        (1, {"action": "place-influence", "target": "stack:london", "cubes": 2}),
        (1, {"action": "end-turn"}),
        (0, {"action": "claim", "target": "city:rome"}),
        (0, {"action": "end-turn"}),
        (1, {"action": "claim", "target": "stack:london"}),
    ]:
        game.apply(seat, move)
    game.apply(1, next(move for move in game.moves(1) if move.action == "assassinate-agent"))
    assert ("Go on?" in sit(game).types("decline")) == asked == (game.result is None)


def test_it_asks_before_resigning_and_the_bots_then_finish_the_game(sit):
    ada = sit(with_hand(HAND, players=3))
    assert "Resign?" in ada.types("resign")
    ada.types("n")
    assert not ada.game.resigned(0)
    ada.types("resign", "y")
    assert ada.game.resigned(0) and ada.interface.over


def test_no_line_whatever_crashes_it(sit):
    chance = random.Random(1)
    ada = sit(with_hand(HAND, players=3))
    words = [word for word in COMMANDS if word not in ("quit", "resign")]
    words += [*"?01239²٣'\",.é", "-1", "9" * 5000, "paris", "purse", "--pay", "--help", "\x1b[2J", "\udc80"]
    for _ in range(400):
        assert "\x1b" not in ada.types(" ".join(chance.choices(words, k=chance.randrange(4))))
    assert ada.game.round > 1


def frames_of(game, seat):
    scene = scene_of(game, seat)
    first = Menus(scene).first()
    seconds = (option.then() for option in first.options.values())
    return [Frame(scene, (first,)), *(Frame(scene, (first, s)) for s in seconds if isinstance(s, Step))]


def test_80x24_holds_the_whole_board_the_hand_and_the_question():
    for game, seat in eventful_positions()[::2]:
        for frame in frames_of(game, seat):
            lines, prompt = frame.draw(80, 24)
            assert len(lines) <= 23 and max(map(width, [*lines, prompt])) <= 80
            shown = plain(lines)
            assert shown.startswith("Round ") and all(
                city.name[:7] in shown for city in frame.scene.edition.cities
            )
            if len(frame.steps) == 1:
                assert all(frame.scene.name(card) in shown for card in frame.scene.hand)
                assert frame.scene.view.you.identity.title() in shown


@pytest.mark.parametrize("size", [(40, 4), (60, 20), (100, 30), (200, 60)])
def test_any_other_size_is_kept_to(size):
    for game, seat in eventful_positions()[::12]:
        for frame in frames_of(game, seat):
            lines, _ = frame.draw(*size)
            assert len(lines) < size[1] and max(map(width, lines)) <= size[0]


def test_a_larger_window_shows_more():
    scene = scene_of(with_hand(HAND))
    small, large = (plain(screen.status(scene, *size)) for size in ((80, 23), (160, 50)))
    for more in ("Gloriana", BOOK.cards["obstruction"].text, "Deck"):
        assert more in large and more not in small


@pytest.mark.parametrize(
    ("text", "cells"), [("Zoë · …", 7), ("Zoe\u0308", 3), ("緑 🍵", 5), ("\u1112\u1161\u11ab", 2)]
)
def test_text_is_measured_in_the_cells_that_a_terminal_gives_it(text, cells):
    assert width(text) == cells


def test_wide_names_keep_the_columns_in_line():
    edition = standard_edition()
    cities = (msgspec.structs.replace(edition.cities[0], name="伦敦" * 9), *edition.cities[1:])
    lines = screen.status(scene_of(started(edition=msgspec.structs.replace(edition, cities=cities))), 80, 23)
    rows = [printable(line, colour=False) for line in lines if "p" in line and "b " in line][:2]
    royalty = [f"{city.royalty.bombs}b {city.royalty.points}p" for city in cities]
    assert len({width(row[: row.rindex(mark)]) for row, mark in zip(rows, royalty, strict=False)}) == 1


def test_the_news_runs_from_the_players_last_action(sit):
    ada = sit(with_hand(HAND, players=3))
    shown = ada.types("place 1 rome", "place 1 paris")
    assert "Ada placed 1 cube on Paris" in shown and "Bot C ended their turn" in shown
    assert "on Rome" not in shown and "drew" not in shown
    assert "on Rome" in ada.types("")


def test_a_spectator_is_told_of_the_last_round_only():
    game = started()
    game.apply(0, {"action": "pass"})
    for _ in range(6):
        game.apply(game.waiting_for[0], {"action": "end-turn"})
    shown = plain(screen.status(scene_of(game, None), 80, 60))
    assert shown.count("ended their turn") == 2 and "passed" not in shown


def test_a_player_is_told_that_their_clock_ran_out():
    game = started()
    game.note(TimedOut(0))
    game.apply(0, game.timeout_move(0))
    assert "Ada ran out of time. Ada ended their turn." in plain(screen.status(scene_of(game), 80))


def test_do_needs_the_list_of_this_prompt(sit):
    ada = sit(with_hand(HAND))
    ada.types("moves", "do 1")
    assert "Type 'moves' first" in ada.types("do 1") and "1 action left" in ada.screen


def test_an_action_with_no_command_of_its_own_is_listed_and_played_by_number(sit, monkeypatch):
    monkeypatch.delitem(COMMAND_FOR, "pass")
    ada = sit(with_hand(HAND))
    number = [move.action for move in ada.game.moves(0)].index("pass") + 1
    ada.types("moves", f"do {number}")
    assert ada.last("passed") and "1 action left" in ada.screen


def test_news_that_would_be_cut_short_is_shown_first(sit):
    ada = sit(with_hand(HAND, players=5))
    talk = [f"Remark {number}, of some length." for number in range(6)]
    ada.types("pass")
    ada.game.apply(0, {"action": "pass"})
    for text in talk:
        ada.game.note(Message(1, "Bob", text=text))
    ada.interface.hear(reachable=True)
    recap = ada.types()
    assert all(text in recap for text in talk) and "Zurich" in recap and "Hand:" not in recap
    assert "Hand:" in ada.types("") and "1 Place" in ada.screen


def test_the_end_shows_each_part_and_why_a_side_was_eliminated():
    game = Game.new(
        3, 1, max_rounds=2, setup={"first_seat": 0, "identities": ["loyalist", "restorationist", "loyalist"]}
    )
    claims = {0: "city:london", 1: "city:rome"}
    while game.waiting_for:
        seat = game.waiting_for[0]
        wanted = [move for move in game.moves(seat) if getattr(move, "target", 0) == claims.get(seat)]
        game.apply(seat, wanted[0] if wanted else game.timeout_move(seat))
    shown = plain(final_count(scene_of(game), 80))
    london, rome = BOOK.cities["london"].points, BOOK.cities["rome"].points
    assert "the last round was played" in shown
    assert f"Cities {london} {rome} - Total {london} {rome} 0" in shown
    assert "Cy had the lowest score, 0, so the Loyalists are eliminated" in shown
    assert shown.endswith(f"Bob wins, with {rome}.")


def test_the_board_cuts_no_name_while_it_has_room_for_anything_else():
    for game, seat in eventful_positions():
        scene = scene_of(game, seat)
        heading, *rows = (printable(line, colour=False) for line in cities_table(scene, 80, {}))
        for city, row in zip(scene.view.cities, rows, strict=True):
            card = scene.name(city.card.id).split()[-1] if city.card else "-"
            assert (scene.name(city.id) in row and card in row) or "Gives" not in heading, row


def test_a_card_that_is_an_agent_is_marked_and_an_attempt_is_never_called_kill():
    shown = plain(
        screen.status(scene_of(with_hand(["hired-assassin"] * 5, stacks={"rome": ["ravachol"]})), 80, 23)
    )
    assert "Ravachol agent" in shown and "Hired Assassin x5 1b assassinate" in shown


def test_a_card_that_can_assassinate_only_one_kind_of_target_says_which():
    card = BOOK.cards["hired-assassin"]
    for attempts, word in [
        (("assassinate-agent",), "assassinate-agent"),
        (("assassinate-royalty", "hide-royalty"), "assassinate-royalty/hide"),
        (("assassinate-royalty", "assassinate-agent"), "assassinate"),
    ]:
        assert shorthand(msgspec.structs.replace(card, attempts=attempts)).split()[-1] == word


def test_no_choice_in_a_menu_is_cut_short():
    label = (
        "Send Baron Ungern-Sternberg to assassinate Ravachol in London, paying Infernal Machine and Revolver"
    )
    step = Step("Which?", {"1": Option(label, lambda: None), "2": Option("Stay", lambda: None)})
    lines, _ = Frame(scene_of(started()), (step,)).draw(80, 24)
    assert plain(lines).endswith(f"Which? 1 {label} 2 Stay")


def test_after_a_take_back_the_news_no_longer_tells_of_the_move(sit):
    shown = sit(with_hand(HAND)).types("place 1 rome", "undo")
    assert "Ada took back the last move." in shown and "placed" not in shown and "2 actions left" in shown


def test_the_only_way_to_do_an_action_is_shown_before_it_is_made(sit):
    ada = sit(with_hand(HAND))
    assert "Claim Rome? 1 Yes" in ada.types("place 1 rome", "end-turn", "claim") and not ada.last("claimed")
    ada.types("")
    assert ada.last("claimed").card == "rome"


@pytest.mark.parametrize("answer", ["1", "choose restorationist", "become"])
def test_the_new_editions_change_of_sides_can_be_answered(sit, answer):
    deal = {"effects": ["turncoat"], "identities": ["loyalist", None]}
    ada = sit(with_hand(["contacts"] * 5, edition=built_in_edition("standard-v2"), **deal))
    assert "You may change sides" in ada.types("place 1 turncoat", "end-turn", "claim turncoat")
    assert "You: Restorationist" in ada.types(answer)


def test_the_final_count_uses_the_editions_own_names():
    cards = tuple(
        msgspec.structs.replace(one, name="Grimoire") if one.id == "necronomicon" else one
        for one in PINNED.cards
    )
    game = with_hand(["necronomicon"] * 5, edition=msgspec.structs.replace(PINNED, cards=cards))
    game.resign(1)
    shown = plain(final_count(scene_of(game), 80))
    assert "Grimoire" in shown and "Necronomicon" not in shown

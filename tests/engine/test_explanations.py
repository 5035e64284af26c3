"""The tips, recaps, notes and score table that every front end draws."""

from typing import get_args

import pytest
from msgspec.structs import replace

from emerald_engine import Move
from emerald_engine.model import events as ev
from emerald_engine.model.moves import Claim, Pass, PlaceInfluence
from emerald_engine.model.vocabulary import SIDES
from emerald_engine.rules.referee import ruleset_of
from emerald_engine.words.notes import Notes
from emerald_engine.words.recap import recap
from emerald_engine.words.scores import part_titles, score_table, sources, you_score
from emerald_engine.words.tips import introduction, tips
from tests.engine.playing import EDITION, lively_game, play_out
from tests.engine.positions import Position, Seat

NAMES = ["Ada", "Bob", "Cy"]


@pytest.fixture(scope="module")
def finished():
    return [play_out(lively_game(3, seed, 25), seed) for seed in range(5)]


def test_each_side_is_told_every_source_of_its_points(finished):
    assert you_score("loyalist", EDITION) == (
        "You score for cities, each Necronomicon, the War track, royalty that you hide, vampires, zombies, "
        "sacrifices and Restorationists' agents that you kill (counted at the end)."
    )
    for score in (score for game in finished for score in game.result.scores):
        assert set(score.parts) <= set(sources(score.identity, EDITION))
    for scoring in ruleset_of(EDITION).scorings.values():
        told = [side for side in SIDES if scoring.part in sources(side, EDITION)]
        assert told == ([scoring.side] if scoring.side else list(SIDES))


def test_a_source_that_the_edition_lacks_is_not_promised():
    plain = replace(EDITION, cards=tuple(card for card in EDITION.cards if not card.effect))
    assert list(sources("loyalist", plain)) == ["cities", "track", "royalty", "kills"]


def test_the_score_table_adds_up_and_puts_the_winner_first(finished):
    for game in finished:
        table = score_table(game.result, EDITION, NAMES)
        assert (table.rows[0].seat, table.rows[0].outcome) == (game.result.winners[0], "Winner")
        for row in table.rows:
            assert len(row.points) == len(table.columns)
            assert sum(filter(None, row.points)) == row.total == game.scores[row.seat]


def test_there_is_a_note_on_everything_and_a_spectators_has_no_secret(finished):
    notes = Notes(finished[0].view(), EDITION, NAMES)
    assert all(notes.part(part.id).title == part.name for part in (*EDITION.cards, *EDITION.agents))
    assert not any("secretly" in text for text in introduction(notes.view, EDITION))


def test_a_citys_note_says_who_has_what_there():
    game = Position(Seat(cubes={"city:rome": 2}), Seat(cities="rome")).game
    lines = Notes(game.view(0), EDITION, NAMES).part("rome").lines
    assert "Bob controls it. Influence: you 2 cubes + 1 agent. Ada leads." in lines


def test_a_recap_parts_losses_talk_your_last_action_and_the_news():
    table = Position(Seat(hand="contacts", cities="paris"), Seat(cubes={"city:paris": 4}))
    table.play(Pass(), PlaceInfluence("city:rome", 1), Claim("city:paris"))
    table.game.note(ev.Message(1, "Bob", text="Sorry"))
    view = table.game.view(0, 0)
    told = recap(view, EDITION, view.events, NAMES)
    assert told.losses == ["You lost Paris to Bob."]
    assert [event.text for event in told.talk] == ["Sorry"]
    assert (told.own[0].type, told.news[0].type) == ("influence-placed", "claimed")


def test_every_tip_is_for_a_real_action_or_prompt():
    actions = {move.__struct_config__.tag for move in get_args(Move)}
    assert {tip.name for tip in tips()} - actions == {"start-city", "interrupt"}


def test_a_part_of_the_final_count_follows_its_cards_name():
    cards = tuple(replace(one, name="Ghouls") if one.id == "vampires" else one for one in EDITION.cards)
    assert part_titles(replace(EDITION, cards=cards))["vampires"] == "Ghouls"

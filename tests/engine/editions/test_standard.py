"""The built-in editions keep what is published or fitted, and never change."""

import pytest

from emerald_engine import EditionError, Game, InvalidOption, load_edition, standard_edition
from emerald_engine.edition import BUILT_IN_FILES, built_in_edition, built_in_editions
from emerald_engine.rules.effects import EFFECTS
from scripts.card_reference import PAGE, reference
from tests.engine.playing import EDITION

STANDARD, V2 = built_in_editions()
both = pytest.mark.parametrize("edition", [STANDARD, V2], ids=lambda edition: edition.id)


def parts(edition):
    yield "numbers", edition.numbers
    yield from ((f"{row.players} players", row) for row in edition.player_counts)
    for city in edition.cities:
        yield f"city {city.id}", city
        yield f"royalty {city.id}", city.royalty
    yield from ((f"agent {agent.id}", agent) for agent in edition.agents)
    yield from ((f"card {card.id}", card) for card in edition.cards)


def marked(edition):
    return {
        (name, source, field): getattr(part, field)
        for name, part in parts(edition)
        for source in ("published", "fitted")
        for field in getattr(part, source)
    }


def test_published_and_fitted_values_are_as_first_entered():
    first, entered = marked(STANDARD), dict(parts(EDITION))
    assert len(first) == 153
    assert first == {(name, source, field): getattr(entered[name], field) for name, source, field in first}
    # Cthulhu still destroys a city, but through another field.
    assert first.pop(("card cthulhu", "published", "effect")) == "destroy-city"
    assert marked(V2) == first
    assert dict(parts(V2))["card cthulhu"].on_claim == "destroy-city"


@pytest.mark.parametrize(
    ("id", "hash"), [("standard", "2f6028deddc8b043"), ("standard-v2", "73eb2c4acf31ee7e")]
)
def test_a_built_in_edition_never_changes(id, hash):
    assert Game.new(2, edition=load_edition(id)).view().edition_hash == hash


@both
def test_every_released_id_is_still_there(edition):
    assert dict(parts(edition)).keys() >= dict(parts(EDITION)).keys()


@both
def test_the_starting_deck_has_its_published_ten_cards(edition):
    assert sum(card.copies for card in edition.cards if card.kind == "starting") == 10


def test_v2_names_only_effects_that_the_released_commands_know():
    assert {card.effect for card in V2.cards} <= {card.effect for card in EDITION.cards}


def test_v2_has_what_play_reports_describe():
    def free(edition):
        return sum(card.copies for card in edition.cards if card.free)

    assert [card.kind for card in V2.cards if card.on_claim == "change-sides"] == ["permanent"]
    assert free(V2) >= 2 * free(STANDARD)
    assert V2.rules_version == 2


def test_an_id_gives_the_built_in_edition():
    assert [load_edition(id).id for id in BUILT_IN_FILES] == ["standard", "standard-v2"]
    assert load_edition("standard") is standard_edition()


def test_a_file_with_the_name_of_an_id_is_still_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "standard").write_bytes(BUILT_IN_FILES["standard-v2"].read_bytes())
    (tmp_path / "standard-v2").mkdir()
    assert load_edition("standard") == load_edition("standard-v2") == V2


@pytest.mark.parametrize(("load", "error"), [(load_edition, EditionError), (built_in_edition, InvalidOption)])
def test_a_mistyped_id_is_answered_with_the_right_ones(load, error):
    with pytest.raises(error, match="standard and standard-v2"):
        load("standard-2")


def test_every_effect_is_on_a_card_and_every_card_that_does_something_says_so():
    assert {card.effect for card in STANDARD.cards} == {None, *EFFECTS}
    for card in STANDARD.cards:
        assert bool(card.text) == bool(card.effect or card.attempts)


def test_a_cards_text_is_made_from_its_data():
    texts = {card.id: card.text for card in EDITION.cards}
    assert texts["royal-escort"] == "One use. In any city where you have an agent: hide royalty."
    assert texts["desperate-act"].startswith("One use. Where your main agent stands: assassinate royalty or")
    assert texts["diogenes-club"] == "Free action, once a turn. Draw 2 from your deck."
    assert texts["necronomicon"] == "Worth 3 to either side. Claiming it draws a sanity token."
    assert texts["sherlock-holmes"].endswith(
        "A Restorationist may reveal to keep this agent from a double agent."
    )


def test_the_card_reference_has_not_drifted():
    assert PAGE.read_text(encoding="utf-8") == reference(), "Run `make cards`."

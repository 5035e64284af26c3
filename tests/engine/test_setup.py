"""Seeds, and fixing part of the deal."""

from hashlib import sha256

import pytest

from emerald_engine import Game, InvalidOption
from tests.engine.playing import EDITION, ids, play_out, secrets


def new(players=2, seed=0, **options):
    return Game.new(players, seed, edition=EDITION, **options)


def dealt(**setup):
    return secrets(new(setup=setup))


def test_a_seed_is_text_and_fixes_the_deal():
    assert new(seed=42).snapshot() == new(seed="42").snapshot() != new(seed="43").snapshot()
    assert new(seed=42).seed == "42"


def test_a_game_without_a_seed_draws_128_bits_and_shows_their_hash():
    game = new(seed=None)
    assert len(bytes.fromhex(game.seed)) == 16 and game.seed != new(seed=None).seed
    assert (game.view().rigged, game.view().seed_hash) == (False, sha256(game.seed.encode()).hexdigest())


@pytest.mark.parametrize(
    "options", [{"seed": 1}, {"seed": None, "setup": {}}, {"setup": {}, "rigged": False}]
)
def test_a_seed_or_a_setup_shows_as_rigged(options):
    view = new(**options).view()
    assert (view.rigged, view.seed_hash) == (True, None)


def test_each_bot_has_a_seed_of_its_own():
    game = new(3, seed="secret")
    seeds = [game.bot_seed(seat) for seat in range(3)]
    assert len({*seeds, new(3, seed="other").bot_seed(0)}) == 4 and "secret" not in "".join(seeds)


def test_given_lists_are_exact_and_top_first():
    deck = ["purse", "nadar", "purse", "contacts", "bankers", "zombies", "dynamite"]
    state = dealt(
        first_seat=1,
        identities=["loyalist", "loyalist"],
        stacks={"rome": ["ravachol", "cthulhu", "cthulhu"], "cairo": []},
        sanity=["sane", "mad"],
        double_agents=[["ravachol"], []],
        decks=[deck, []],
        effects=["mi-go", "patron", "arsenal"],
    )
    first, second = state["players"]
    assert (state["first_seat"], first["identity"], second["identity"]) == (1, "loyalist", "loyalist")
    assert (state["cities"]["rome"], state["cities"]["cairo"]) == (
        {"stack": ["ravachol", "cthulhu", "cthulhu"]},
        {},
    )
    assert (first["hand"], first["deck"], second.get("cards")) == (sorted(deck[:5]), deck[5:], None)
    assert (first["double_agents"], second.get("double_agents")) == (["ravachol"], None)
    assert (state["effects"], state["effect_supply"][0]) == (["mi-go", "patron"], "arsenal")
    assert (state["sanity_supply"], len(state["effect_supply"])) == (["sane", "mad"], 6)


def test_the_rest_is_dealt_as_usual_from_what_remains():
    agents = ids(EDITION, "agent")
    state = dealt(stacks={"rome": agents[:15]}, double_agents=[agents[:16], None], decks=[["cthulhu"], None])
    others = [city["stack"] for id, city in state["cities"].items() if id != "rome"]
    assert {len(stack) for stack in others} == {3}
    assert {"cthulhu", *agents[:15]}.isdisjoint(
        [*state["unseen"], *(card for stack in others for card in stack)]
    )
    assert state["players"][1]["double_agents"] == sorted(agents[16:])
    assert len(state["players"][1]["cards"]) == 10


@pytest.mark.parametrize("seed", range(8))
def test_three_fixed_loyalists_leave_only_restorationists(seed):
    game = new(5, seed, setup={"identities": ["loyalist", None, "loyalist", None, "loyalist"]})
    assert game.view(1).you.identity == game.view(3).you.identity == "restorationist"


def test_fixing_one_pile_leaves_the_others_as_the_seed_dealt_them():
    usual, fixed = dealt(), dealt(sanity=[], first_seat=0)
    assert (fixed["players"], fixed["cities"]) == (usual["players"], usual["cities"])


def test_a_setup_that_leaves_too_little_for_the_rest_still_plays():
    everything = [card.id for card in EDITION.cards if card.kind == "game" for _ in range(card.copies)]
    setup = {"decks": [everything, *[None] * 4], "double_agents": [ids(EDITION, "agent"), *[None] * 4]}
    assert play_out(new(5, setup=setup, max_rounds=5)).result


@pytest.mark.parametrize(
    ("field", "value", "advice"),
    [
        ("first_seat", 2, "0 to 1"),
        ("first_seat", -1, "0 to 1"),
        ("identities", ["loyalist"], "2 entries"),
        ("identities", ["loyalist", "royalist"], "royalist"),
        ("stacks", {"atlantis": []}, "'atlantis' is not the id of a city"),
        ("stacks", {"rome": ["paris"]}, "'paris' is not"),
        ("stacks", {"rome": ["mi-go"]}, "'mi-go' is not"),
        ("stacks", {"rome": ["ravachol"], "cairo": ["ravachol"]}, "only one ravachol"),
        ("sanity", ["dizzy"], "dizzy"),
        ("double_agents", [["monday"], None], "'monday' is not"),
        ("double_agents", [["ravachol"], ["ravachol"]], "only one ravachol"),
        ("double_agents", [[]] * 3, "2 entries"),
        ("decks", [["ravachol"], None], "'ravachol' is not"),
        ("decks", [["rome"], None], "'rome' is not"),
        ("decks", [["purse"] * 201, None], "200"),
        ("decks", [], "2 entries"),
        ("effects", ["purse"], "'purse' is not"),
        ("effects", ["patron", "patron"], "only one patron"),
        ("hands", [], "unknown field"),
    ],
)
def test_a_deal_that_cannot_exist_is_refused_with_its_field(field, value, advice):
    with pytest.raises(InvalidOption) as refusal:
        new(setup={field: value})
    assert field in str(refusal.value) and advice in refusal.value.detail


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("players", value) for value in (1, 6, "2", 2.0)],
        *[("max_rounds", value) for value in (0, 201, True)],
        *[("seed", value) for value in (1.5, "a\nb", "x" * 201, "\ud800")],
        ("setup", "first_seat=0"),
    ],
)
def test_other_options_are_checked_too(field, value):
    with pytest.raises(InvalidOption) as refusal:
        new(**{field: value})
    assert refusal.value.field == field

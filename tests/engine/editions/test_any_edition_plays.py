"""The engine knows cards only through the edition, and any edition that passes the check can be played."""

import re
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from emerald_engine import Edition, EditionError, Game
from emerald_engine.edition.check import check_edition
from emerald_engine.edition.check_card import card_faults, numbers_of
from emerald_engine.edition.limits import ANY_OTHER_NUMBER, RANGES
from emerald_engine.model.components import Arrow, Card, Link
from emerald_engine.rules.effects import EFFECTS
from tests.engine.editions.typing_in import SOUND, load
from tests.engine.invariants import check_position, components
from tests.engine.playing import EDITION, decisions, lively_game, views

ATTEMPTS = ("assassinate-royalty", "hide-royalty", "assassinate-agent")
IDS = {part.id for part in (*EDITION.cards, *EDITION.agents)}


def renamed(value, field=""):
    """The same data with a prefix on every id, which keeps their order."""
    if isinstance(value, dict):
        keep = field != "stacks"
        return {key if keep else renamed(key): renamed(part, key) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [renamed(part, field) for part in value]
    if isinstance(value, str) and field not in ("effect", "reason", "ending"):
        kind, colon, id = value.rpartition(":")
        return f"{kind}{colon}x-{id}" if id in IDS else value
    return value


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_with_every_id_renamed_the_same_games_are_played(players):
    edition = msgspec.convert(renamed(msgspec.to_builtins(EDITION)), Edition)
    assert not IDS & {part.id for part in (*edition.cards, *edition.agents, *edition.cities)}
    for seed in range(6):
        game, twin = lively_game(players, seed, 30), lively_game(players, seed, 30, edition)
        for seat, move in decisions(game, seed):
            assert len(twin.moves(seat)) == len(game.moves(seat))
            game.apply(seat, move)
            twin.apply(seat, renamed(msgspec.to_builtins(move)))
        assert [event.text for event in twin.view(0, 0).events] == [
            event.text for event in game.view(0, 0).events
        ]
        assert twin.result == game.result


def odd_card(card, chance):
    """The card with any fields at all, tried again until the check has nothing against them."""
    while True:
        effect = chance.choice([None, *EFFECTS.values()])
        fields = {name: chance.choice([1, 2, 10]) for name in (numbers_of(effect) if effect else ())}
        for name in ("by_main_agent", "one_use", "free", "once_a_turn", "sanity"):
            fields[name] = chance.random() < 0.3
        if card.kind != "permanent":
            fields |= {symbol: chance.choice([0, 0, 1, 3]) for symbol in ("cubes", "gold", "bombs")}
            fields["attempts"] = tuple(chance.choices(ATTEMPTS, k=chance.choice([0, 0, 1, 2])))
            tracks = chance.choices(["war", "revolution"], k=chance.choice([0, 0, 0, 0, 1, 2]))
            fields["arrows"] = tuple(Arrow(track, chance.randint(-2, 1)) for track in tracks)
        odd = Card(
            id=card.id,
            name=card.name,
            kind=card.kind,
            copies=card.copies,
            effect=effect and effect.name,
            **fields,
        )
        if not list(card_faults(odd, ())):
            return odd


def odd_edition(chance):
    """A small board with cards of any make, and some numbers at the ends of their ranges."""
    cities = EDITION.cities[: chance.choice([2, 3, 12])]
    cards = [card for card in EDITION.cards if card.kind != "city" or card.id in {city.id for city in cities}]
    fields = [
        name for name, value in msgspec.structs.asdict(EDITION.numbers).items() if isinstance(value, int)
    ]
    extremes = {name: chance.choice(RANGES.get(name, ANY_OTHER_NUMBER)) for name in chance.sample(fields, 3)}
    return replace(
        EDITION,
        cities=cities,
        links=tuple(Link((cities[0].id, city.id), chance.randint(0, 2)) for city in cities[1:]),
        cards=tuple(odd_card(card, chance) for card in cards),
        numbers=replace(EDITION.numbers, **extremes),
        player_counts=tuple(
            replace(row, threshold=chance.choice([1, 999, 999])) for row in EDITION.player_counts
        ),
    )


def play_odd_edition(seed):
    """False if the check refuses the edition."""
    edition = odd_edition(Random(seed))
    try:
        check_edition(edition)
    except EditionError:
        return False
    game = Game.new(2 + seed % 4, seed, edition=edition, max_rounds=10)
    box = components(game)
    for seat, move in decisions(game, seed):
        game.apply(seat, move)
        check_position(game)
        assert components(game) == box
        assert Game.sample(game.view(seat), seed, edition).view(seat) == game.view(seat)
    assert views(Game.from_json(game.to_json())) == views(game)
    return True


def test_odd_editions_that_pass_the_check_play_to_their_end():
    assert sum(map(play_odd_edition, range(20))) >= 15


def test_a_file_mangled_anywhere_loads_or_is_refused_with_a_fault(tmp_path):
    chance, words = Random(0), list(re.finditer(r'"[^"]*"|\w+', SOUND))
    others = [
        "0",
        "-1",
        "1000",
        "1.5",
        "true",
        '""',
        '"rome"',
        '"zombies"',
        "[]",
        "[[1]]",
        "{}",
        "id",
        "cards",
    ]
    refused = 0
    for word in chance.sample(words, 150):
        try:
            edition = load(tmp_path, SOUND[: word.start()] + chance.choice(others) + SOUND[word.end() :])
        except EditionError as error:
            refused += 1
            assert error.faults
        else:
            assert Game.new(5, edition=edition).waiting_for
    assert refused > 100

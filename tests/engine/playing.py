"""Whole games for the tests, on an edition and with a policy that no tuning of the product can move."""

from collections import defaultdict
from pathlib import Path
from random import Random

import msgspec

from emerald_engine import Game, Setup, load_edition
from emerald_engine.model.moves import bare

FIXTURES = Path(__file__).with_name("fixtures")
EDITION = load_edition(FIXTURES / "edition.toml")

# Even odds would spend the game placing cubes and discarding. An action not named here weighs 1.
_WEIGHTS = {
    "claim": 60,
    "reveal-identity": 20,
    "assassinate-royalty": 20,
    "hide-royalty": 20,
    "assassinate-agent": 20,
    "play-card": 6,
    "place-influence": 5,
    "choose": 3,
    "reveal-double-agent": 2,
    "move-markers": 2,
    "discard": 0.5,
    "pass": 0.1,
    "end-turn": 0.1,
}


def ids(edition, *kinds):
    return [card.id for card in edition.cards if card.kind in kinds]


def lively_setup(players, chance, edition=EDITION):
    """A deal that gets to the rare rules soon: game cards in the decks, agents on top, plenty of Mad."""

    def mixed(items):
        return sorted(items, key=lambda _: chance.random())

    named = mixed(agent for agent in edition.agents if not agent.main)
    agents = [agent.id for agent in sorted(named, key=lambda agent: agent.kept_by is None)]
    others, tokens = ids(edition, "game"), mixed(agents[: len(edition.cities)])
    return Setup(
        decks=[mixed(ids(edition, "starting") + mixed(others)[:7]) for _ in range(players)],
        stacks={
            city.id: agents[at : at + 1] + mixed(others)[: at % 3] for at, city in enumerate(edition.cities)
        },
        double_agents=[tokens[seat::players][:3] for seat in range(players)],
        sanity=mixed(["mad"] * 6 + ["sane"] * 3),
    )


def lively_game(players, seed, max_rounds, edition=EDITION):
    setup = lively_setup(players, Random(seed), edition)
    return Game.new(players, seed, edition=edition, setup=setup, max_rounds=max_rounds)


def decisions(game, seed):
    """Each seat and move of a weighted random game. The caller makes the move before asking for the next.

    The picks do not depend on the order of the move list, and use only `random`, which no Python changes.
    """
    chance = Random(seed)

    def pick(options, weight=lambda option: 1):
        return max(options, key=lambda option: chance.random() ** (1 / weight(option)))

    while game.result is None:
        seat, by_kind = pick(game.waiting_for), defaultdict(list)
        for move in game.moves(seat):
            by_kind[move.action, getattr(move, "card", "")].append(bare(move))
        kind = pick(sorted(by_kind), lambda kind: _WEIGHTS.get(kind[0], 1))
        yield seat, pick(sorted(by_kind[kind], key=msgspec.json.encode))


def play_out(game, seed=0):
    for seat, move in decisions(game, seed):
        game.apply(seat, move)
    return game


def secrets(game):
    """The whole position as plain data, in the stored format, which every later release must read."""
    return msgspec.json.decode(game.snapshot())


def views(game):
    """The spectator's view and every seat's."""
    return [game.view(viewer) for viewer in (None, *range(game.players))]

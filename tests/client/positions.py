"""Games to point the commands and menus at, with no server."""

import random
from functools import cache

from msgspec.structs import replace

from emerald_client.render.scene import Scene
from emerald_client.render.verbs import COMMAND_FOR
from emerald_engine import Game, standard_edition
from emerald_engine.model.components import Arrow
from emerald_engine.model.vocabulary import PROMPT_KINDS
from emerald_engine.rules.referee import ruleset_of

# The symbols that tests count on, pinned so that rebalancing the edition does not upset them.
_SYMBOLS = {
    "contacts": (2, 0, ()),
    "informant": (1, 1, ()),
    "purse": (1, 2, ()),
    "obstruction": (1, 0, ()),
    "desperate-act": (1, 0, ()),
    "bankers": (0, 4, ()),
    "agitators": (1, 0, (Arrow("revolution", 2), Arrow("war", -1))),
}


def _pinned(card):
    return replace(card, **dict(zip(("cubes", "gold", "arrows"), _SYMBOLS.get(card.id, ()), strict=False)))


BOOK = ruleset_of(standard_edition())
PINNED = replace(BOOK.edition, cards=tuple(map(_pinned, BOOK.edition.cards)))
NAMES = ["Ada", "Bob", "Cy", "Di", "Eve"]
_KEENNESS = {"claim": 30, "play-card": 6, "place-influence": 4, "reveal-double-agent": 3, "choose": 6}


def scene_of(game, seat=0):
    view = game.view(seat, 0, NAMES[: game.players])
    return Scene(view, game.edition, view.events)


def started(players=2, *, edition=PINNED, **setup):
    """Everyone is in London, and it is Ada's turn."""
    game = Game.new(players, 1, edition=edition, setup={"first_seat": 0, **setup})
    for seat in range(players):
        game.apply(seat, {"action": "place-main-agent", "city": "london"})
    return game


def everything_deck(chance):
    """Every card that can be played for an effect, among the means to claim agents and make attempts."""
    deck = [card for card in BOOK.plays if BOOK.cards[card].kind != "agent"]
    deck += ["contacts", "purse", "agitators"] * 2 + ["dynamite", "hired-assassin", "royal-escort"] * 4
    chance.shuffle(deck)
    return deck


@cache
def eventful_positions():
    """A position for each new mix of what is on offer, from seeded games that go after cards and attempts."""
    positions = {}
    for seed in range(100):
        if seed >= 8 and {part for kind in positions for part in kind} >= {
            *PROMPT_KINDS,
            *COMMAND_FOR,
            *BOOK.plays,
        }:
            break
        chance, players = random.Random(seed), 2 + seed % 4
        agents = list(BOOK.named_agents)
        setup = {
            "decks": [everything_deck(chance) for _ in range(players)],
            "stacks": {city: agents[at::4] for at, city in enumerate(list(BOOK.cities)[:4])},
            "double_agents": [agents[seat:8:players] for seat in range(players)],
            "identities": ["loyalist"] * min(players, 3) + [None] * (players - 3),
            "sanity": ["mad"] * 40,
        }
        edition = None if seed % 3 == 0 else BOOK.edition  # Only this one plays every card from the hand.
        game = Game.new(players, seed, edition=edition, setup=setup, max_rounds=40)
        while game.waiting_for:
            seat = game.waiting_for[0]
            prompt = game.view(seat).prompt
            for move in prompt.moves:
                kind = (prompt.kind, move.action, getattr(move, "card", 0), getattr(move, "mode", 0), players)
                if kind not in positions:
                    positions[kind] = (game.last_seq, seed), (game.copy(), seat)
            game.apply(seat, _keen_choice(prompt.moves, chance))
    return list(dict(positions.values()).values())


def _keen_choice(moves, chance):
    near = [f"stack:{city}" for city in list(BOOK.cities)[:4]]
    moves = [m for m in moves if m.action != "place-influence" or m.target in near] or moves
    actions = list(dict.fromkeys(move.action for move in moves))
    weights = [_KEENNESS.get(action, 40 if "royalty" in action else 1) for action in actions]
    (action,) = chance.choices(actions, weights)
    return chance.choice([move for move in moves if move.action == action])


def words_for(scene, move):
    """A listed move, in its wire form, as a person would type it: by names, with no quotes."""
    name, place = scene.name, scene.place_name
    words = [str(move.get("cubes", ""))]
    if move["action"] == "play-card":
        words += [name(move["card"]), move.get("mode", "")]
    words += [name(move[field]) for field in ("agent", "city", "victim", "option") if field in move]
    words += [place(move["target"])] if "target" in move else []
    words += [scene.player(move["target_seat"])] if "target_seat" in move else []
    words += [f"{one['cubes']} {place(one['source'])}" for one in move.get("sources", ())]
    words += [f"{name(one['agent'])} {name(one['city'])}" for one in move.get("routes", ())]
    words += [f"{name(one['card'])} {one['track']}" for one in move.get("arrows", ())]
    words += map(name, move.get("cards", ()))
    if "assassin" in move:
        words += [f'--card "{name(move["card"])}" --assassin "{name(move["assassin"])}"']
    return COMMAND_FOR[move["action"]], " ".join(filter(None, words))

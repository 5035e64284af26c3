"""Walks the tree of choices, and makes up moves without its help."""

from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import msgspec
from msgspec.structs import replace

from emerald_engine import EditionError, Game, IllegalMove
from emerald_engine.choices import choices
from emerald_engine.edition.files import built_in_editions
from emerald_engine.model import moves as mv
from tests.engine.editions.test_any_edition_plays import odd_edition
from tests.engine.playing import decisions, lively_game
from tests.engine.positions import RULES_2, Position, Seat


@cache
def moments():
    """Games that await a seat, with that seat: of the built-in editions, the tests' own and random ones."""
    games = [lively_game(2 + seed % 4, seed, 12) for seed in range(8)]
    games += [
        lively_game(3 + seed, seed, 12, edition) for edition in built_in_editions() for seed in range(2)
    ]
    games += [lively_game(3, seed, 12, RULES_2) for seed in range(2)]
    for seed in range(12):
        with suppress(EditionError):
            games.append(Game.new(2 + seed % 4, seed, edition=odd_edition(Random(seed)), max_rounds=8))
    found, chance = [], Random(0)
    for seed, game in enumerate(games):
        for seat, move in decisions(game, seed):
            common = game.prompt_kind == "start-city" or (
                game.prompt_kind == "turn" and not move.action.startswith(("assassinate", "hide", "reveal"))
            )
            if chance.random() < (0.08 if common else 0.6):
                found.append((game.copy(), seat))
            game.apply(seat, move)
    arrows = Position(
        Seat(hand="agitators agitators louise-michel warmongers warmongers"), war=3, revolution=3
    )
    found += [(arrows.game, 0)] * 3
    return [*found, *[(_well_armed(chance), 0) for _ in range(20)], *_claiming_with_effects()]


def _claiming_with_effects():
    """Before and after a claim, under the later rules, of cards that act as soon as they are claimed."""
    effects = {"permanent": "change-sides", "game": "destroy-city"}
    cards = tuple(replace(card, on_claim=effects.get(card.kind)) for card in RULES_2.cards)
    for target in ("effect:patron", "stack:rome"):
        game = Position(Seat(cubes={target: 1}), edition=replace(RULES_2, cards=cards)).game
        yield game.copy(), 0
        game.apply(0, mv.Claim(target))
        yield game, 0


def _well_armed(chance):
    """Random play seldom has a choice of bombs, assassins or arrows."""
    cards = ["hired-assassin", "royal-escort", "revolver", "dynamite", "fenians", "agitators", "warmongers"]
    hand = " ".join(chance.sample(cards * 2, 6))
    me = Seat(hand=hand, agents={"irene-adler": "rome", "vera-figner": "rome"})
    rival = Seat(agents={"ravachol": "rome"}, tokens="vera-figner", known=True)
    return Position(me, rival, war=chance.choice([0, 9]), revolution=chance.choice([0, 5])).game


def made(game, seat, move):
    """The move with its defaults filled in, or None if it is illegal."""
    try:
        return game.copy().apply(seat, move)
    except IllegalMove:
        return None


def outcome(move):
    """The same for two moves that differ only in what cannot matter to the game."""
    move = mv.bare(move)
    if getattr(move, "pay", None):
        move = replace(move, pay=tuple(sorted(move.pay)))
    match move:
        case mv.RetrieveInfluence():
            cubes = Counter(one.source for one in move.sources for _ in range(one.cubes))
            return replace(move, sources=tuple(mv.Source(*item) for item in sorted(cubes.items())))
        case mv.MoveAgents():
            return replace(move, routes=tuple(sorted(move.routes, key=lambda route: route.agent)))
        case mv.Discard():
            return replace(move, cards=(*sorted(move.cards[:-1]), move.cards[-1]))
        case mv.AssassinateAgent():
            return replace(move, assassin=None)
    return move


def every_move(view, edition, picks=()):
    step = choices(view, edition, picks)
    if step.move:
        yield step.move
    for option in step.options:
        yield from every_move(view, edition, (*picks, option.pick))


def mentions(move):
    """The picks that a move could need, in order. Some will be skipped."""
    words = [move.action]

    def add(field, value):
        if isinstance(value, dict):
            for name, part in value.items():
                add(name, part)
        elif isinstance(value, list | tuple):
            for part in value:
                add(field, part)
        elif field in ("target", "source"):
            words.append(value)
        elif field == "option":
            words.extend([f"city:{value}", f"agent:{value}", f"side:{value}"])
        else:
            kinds = {"pay": "card", "cards": "card", "victim": "agent", "assassin": "agent"}
            words.append(f"{kinds.get(field, field.removeprefix('target_'))}:{value}")

    fields = msgspec.to_builtins(move)
    first = ["card", "mode"] if isinstance(move, mv.PlayCard) else ["city", "victim"]
    for field in dict.fromkeys([*first, *fields]):
        if field in fields and field != "action":
            add(field, fields[field])
    return words


def reaches(view, edition, wanted, words, picks=()):
    """Whether some path made of these words, in this order, ends in the wanted outcome."""
    step = choices(view, edition, picks)
    if step.move:
        return outcome(step.move) == wanted
    offered = {option.pick for option in step.options}
    tries = [(word, words[words.index(word) + 1 :]) for word in dict.fromkeys(words) if word in offered]
    tries += [(word, words) for word in ("done", "pay") if word in offered]
    return any(reaches(view, edition, wanted, rest, (*picks, pick)) for pick, rest in tries)


def made_up_moves(view, edition, chance):
    """Moves that the list leaves out. Most are illegal."""
    hand, seat = view.you.hand, view.you.seat
    mine = [agent.id for agent in view.agents if agent.seat == seat]
    held = ["limbo", *{move.sources[0].source: 0 for move in view.prompt.moves if hasattr(move, "sources")}]

    def some(items):
        return tuple(chance.sample(items, chance.randint(min(1, len(items)), min(4, len(items)))))

    arrows = [
        mv.PlayedArrow(card.id, a.track) for card in edition.cards for a in card.arrows if card.id in hand
    ]
    plain = [
        mv.RetrieveInfluence(tuple(mv.Source(source, chance.randint(1, 2)) for source in some(held * 2))),
        mv.MoveAgents(tuple(mv.Route(agent, chance.choice(view.cities).id) for agent in some(mine))),
        mv.MoveMarkers(some(arrows * 2)),
        mv.Discard(some(hand)),
        *{move.action: move for move in chance.sample(view.prompt.moves, len(view.prompt.moves))}.values(),
    ]
    for move in plain:
        yield move
        if hasattr(move, "pay"):
            yield from (replace(move, pay=some(hand)) for _ in range(3))
        if hasattr(move, "assassin"):
            yield replace(move, assassin=chance.choice(mine))

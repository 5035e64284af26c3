"""Whatever the rules offer can be typed, and can be reached through the menus."""

import random

import msgspec

from emerald_client.parsing.lines import typed_move
from emerald_client.render.verbs import COMMAND_FOR
from emerald_client.tui.menus import Menus, Step
from emerald_engine.model.moves import ACTIONS, bare
from emerald_engine.model.vocabulary import PROMPT_KINDS
from tests.client.positions import BOOK, eventful_positions, scene_of, words_for


def some_of_each(scene, number):
    kinds = {}
    for move in scene.listed():
        kinds.setdefault((move["action"], move.get("card"), move.get("mode")), []).append(move)
    chance = random.Random(scene.view.last_seq)
    return [move for moves in kinds.values() for move in chance.sample(moves, min(number, len(moves)))]


def outcome(game, seat, move):
    made = bare(game.copy().apply(seat, move))
    return (
        msgspec.structs.replace(made, cards=tuple(sorted(made.cards))) if made.action == "discard" else made
    )


def test_the_positions_hold_every_action_prompt_and_card_effect():
    prompts = [game.view(seat).prompt for game, seat in eventful_positions()]
    moves = [move for prompt in prompts for move in prompt.moves]
    assert {prompt.kind for prompt in prompts} == set(PROMPT_KINDS)
    assert {move.action for move in moves} == set(ACTIONS) == set(COMMAND_FOR)
    assert {move.card for move in moves if move.action == "play-card"} == set(BOOK.plays)


def test_listed_moves_can_be_typed_by_name():
    for game, seat in eventful_positions():
        scene = scene_of(game, seat)
        for move in some_of_each(scene, 1):
            command, words = words_for(scene, move)
            typed = typed_move(scene, command, words)
            assert outcome(game, seat, typed) == outcome(game, seat, move), f"{command} {words}"


def ends_of(step):
    """Every move that the steps lead to, taking the default wherever there is one."""
    if not isinstance(step, Step):
        return [step]
    assert 0 < len([option for option in step.options.values() if not option.target]) <= 14 or any(
        option.target for option in step.options.values()
    )
    options = [step.default] if step.default else step.options.values()
    return [move for option in options for move in ends_of(option.then())]


def test_the_menus_lead_to_the_listed_moves_and_to_nothing_illegal():
    for game, seat in eventful_positions()[::4] + [p for p in eventful_positions() if p[0].view().follow_up]:
        scene = scene_of(game, seat)
        reached = {outcome(game, seat, move) for move in ends_of(Menus(scene).first())}
        single = [move for move in scene.listed() if len(move.get("arrows", ())) < 2]
        assert reached >= {outcome(game, seat, move) for move in single}

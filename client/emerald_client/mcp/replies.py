"""The tools' replies: short text in which other players' words stand only inside quotes."""

import json
from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from emerald_client.errors import Unavailable
from emerald_client.failures import Failure, as_failure
from emerald_client.parsing.lookups import component_names, find_rules
from emerald_client.parsing.matching import candidates
from emerald_client.render.briefing import completed, nameless, question
from emerald_client.render.cards import card_page
from emerald_client.render.rulebook import rulebook
from emerald_client.render.scene import Box, Scene
from emerald_client.render.text import printable
from emerald_engine import coach
from emerald_engine.choices import choices, preview
from emerald_engine.choices import picks as picks_of
from emerald_engine.model.components import Edition
from emerald_engine.model.moves import Move
from emerald_engine.record import Record

_MOST_CARDS: Final = 5
_NO_WRAPPING: Final = 10_000


def step(scene: Scene, picks: Sequence[str]) -> str:
    now = choices(nameless(scene.view), scene.edition, picks)
    return consequences(scene, picks) if now.move else question(now)


def consequences(scene: Scene, picks: Sequence[str]) -> str:
    told = preview(nameless(scene.view), scene.edition, whole_move(scene, picks))
    lines = [
        f"{told.move.label}.",
        f"Your public score if it succeeds: {told.score}. Ends the game: {told.ends_game}.",
        *told.risks,
        f"To play it, call move with prompt_id {told.move.prompt_id} and these picks.",
    ]
    return "\n".join(lines)


def whole_move(scene: Scene, picks: Sequence[str]) -> Move:
    """The move that these picks make, with nothing more added and the default payment."""
    now = completed(scene.view, scene.edition, picks)
    if now.move is None:
        raise Failure(f"The move needs another pick. {question(now)}")
    return now.move


def hint(scene: Scene) -> str:
    view, edition = nameless(scene.view), scene.edition
    lines = ["The coach's best moves, each with your chance of winning after it:"]
    for one in coach.hint(view, edition):
        steps = json.dumps(picks_of(view, edition, one.move))
        lines.append(f"{one.chance:.0%}: {one.move.label}. {one.why} Picks: {steps}")
    return "\n".join(lines)


def review(record: Record, seat: int) -> str:
    names = [f"S{one}" for one in range(record.options.players)]
    judged = coach.review(replace(record, options=replace(record.options, names=names)), seat)
    mistakes = [
        f"After move {one.at}, your chance of winning was {one.chance:.0%}, and this gave up {one.loss:.0%}: "
        f"{one.move.label}. Better: {one.best.label}. {one.why}"
        for one in judged.decisions
        if one.at in judged.turning_points
    ]
    overall = (
        f"Decisions judged: {len(judged.decisions)}. Mean chance of winning given up: {judged.mean_loss:.1%}."
    )
    return "\n".join([overall, *(mistakes or ["The coach found no clear mistake."])])


def explanation(topic: str, edition: Edition) -> str:
    if not topic.strip():
        sections = dict.fromkeys(rule.section for rule in rulebook() if rule.number)
        return "\n".join(["Look up a section of the rules by its number:", *sections])
    box = Box(edition)
    titled = any(topic.strip().casefold() in rule.section.casefold() for rule in rulebook())
    for names in () if titled else component_names(box):
        if found := candidates(topic, names):
            lines = [line for id in found[:_MOST_CARDS] for line in card_page(box, id, _NO_WRAPPING)]
            return "\n".join(printable(line, colour=False) for line in lines)
    try:
        return "\n".join(f"{rule.number} {rule.text}".strip() for rule in find_rules(topic))
    except Failure:
        raise Failure(
            "No card or rule fits that. Try another word, or no topic for the rules' sections."
        ) from None


def refusal(error: Exception) -> str:
    failure = as_failure(error)
    if isinstance(error, Unavailable):
        return "The server cannot be reached now. Repeat this call later: nothing is ever played twice."
    if failure.code == "not-your-turn":
        return "It is not your move. Call wait."
    if failure.code == "not-found":
        return "The server that the user set up for you has no such game. Check the id, or start a game."
    return failure.detail

"""Whether the fields of one card make sense together. A field that would silently do nothing is a fault."""

from collections.abc import Iterator
from typing import Final

from emerald_engine.edition.faults import Fault, Place, no_such
from emerald_engine.model.components import Card
from emerald_engine.rules.effect import Effect
from emerald_engine.rules.effects import CLAIM_EFFECTS, EFFECTS
from emerald_engine.words import cards

EFFECT_NUMBERS: Final = ("amount", "keep", "points")
_NO_EFFECT: Final = Effect("")


def numbers_of(effect: Effect) -> list[str]:
    """The fields that an effect reads, which are those that its text mentions."""
    text = cards.EFFECTS[effect.name].text if effect.name else ""
    return [field for field in EFFECT_NUMBERS if f"{{{field}}}" in text]


def card_faults(card: Card, place: Place) -> Iterator[Fault]:
    faults = [*_kind_faults(card), *_symbol_faults(card), *_claim_faults(card)]
    if card.effect is None or card.effect in EFFECTS:
        effect = EFFECTS.get(card.effect or "", _NO_EFFECT)
        faults += [*_effect_faults(card, effect), *_action_faults(card, effect)]
    else:
        faults.append(("effect", no_such("effect", card.effect, sorted(EFFECTS))))
    return (Fault((*place, field), advice) for field, advice in faults)


def _kind_faults(card: Card) -> Iterator[tuple[str, str]]:
    if card.copies != 1 and card.kind not in ("starting", "game"):
        yield "copies", "There is one of each agent, city and permanent effect. Take this out."
    if card.one_use and card.kind in ("agent", "city"):
        yield "one_use", f"This card must stay with whoever controls its {card.kind}. Take this out."
    if card.sanity and card.kind == "starting":
        yield "sanity", "A starting card is never claimed. Take this out."
    if card.kind == "permanent":
        for field in ("cubes", "gold", "bombs", "arrows", "attempts"):
            if getattr(card, field):
                yield field, "A permanent effect is never played from hand. Take this out."


def _claim_faults(card: Card) -> Iterator[tuple[str, str]]:
    if card.on_claim is None:
        return
    if card.on_claim not in CLAIM_EFFECTS:
        yield "on_claim", no_such("choice", card.on_claim, CLAIM_EFFECTS)
    elif card.on_claim == "destroy-city" and card.kind != "game":
        yield "on_claim", 'This works only on a card with kind = "game".'
    elif card.kind == "starting":
        yield "on_claim", "A starting card is never claimed. Take this out."


def _symbol_faults(card: Card) -> Iterator[tuple[str, str]]:
    if len({arrow.track for arrow in card.arrows}) < len(card.arrows):
        yield "arrows", "A move names an arrow by its track, so give at most one for each track."
    if not all(arrow.steps for arrow in card.arrows):
        yield "arrows", "An arrow of 0 steps moves nothing. Take it out."
    if len(set(card.attempts)) < len(card.attempts):
        yield "attempts", "List each attempt once."
    if card.by_main_agent and not card.attempts:
        yield "by_main_agent", "This says who makes the card's attempts. Give `attempts`, or take it out."


def _effect_faults(card: Card, effect: Effect) -> Iterator[tuple[str, str]]:
    needed = numbers_of(effect)
    for field in EFFECT_NUMBERS:
        if field in needed and not getattr(card, field):
            yield field, f"The effect {effect.name} needs this number. Give 1 or more."
        elif field not in needed and getattr(card, field):
            yield (
                field,
                "No effect of this card uses this number. Take it out, or give an `effect` that does.",
            )
    if "keep" in needed and card.keep > card.amount > 0:
        yield "keep", "This is more than `amount`, the number drawn."
    if effect.perk and card.kind != "permanent":
        yield "effect", 'This effect works only on a card with kind = "permanent".'
    if effect.play and card.kind == "permanent":
        yield "effect", "This effect is played from hand, which a permanent effect never is."
    if effect.on_claim and card.kind == "starting":
        yield "effect", "This effect works when its card is claimed, which a starting card never is."


def _action_faults(card: Card, effect: Effect) -> Iterator[tuple[str, str]]:
    for field in ("free", "once_a_turn"):
        if getattr(card, field) and not effect.play:
            yield field, "This applies only to an `effect` that is played from hand. Take it out."
    if card.one_use and not (effect.play or card.attempts):
        yield "one_use", "This card has no action to use it up. Take this out."
    elif card.one_use and effect.scoring:
        yield "one_use", "A card that scores cannot be one-use. Take this out."
    if card.free and effect.play and effect.play.draws and not (card.once_a_turn or card.one_use):
        yield "free", "Free cards that draw one another would make a turn endless. Add once_a_turn = true."

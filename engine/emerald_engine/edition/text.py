"""The rules text of a card, made from its data so that the two cannot disagree."""

from emerald_engine.model.components import Agent, Card
from emerald_engine.rules.effects import CLAIM_EFFECTS, EFFECTS

_DEEDS = {
    "assassinate-royalty": "assassinate royalty",
    "assassinate-agent": "assassinate an agent",
    "hide-royalty": "hide royalty",
}


def card_text(card: Card, counter: Agent | None) -> str:
    sentences = []
    if card.one_use:
        sentences.append("One use.")
    if card.attempts:
        sentences.append(f"{_where(card)}: {' or '.join(_DEEDS[one] for one in card.attempts)}.")
    if card.free:
        sentences.append("Free action, once a turn." if card.once_a_turn else "Free action.")
    elif card.once_a_turn:
        sentences.append("Once a turn.")
    if effect := EFFECTS.get(card.effect or ""):
        sentences.append(effect.text.format(amount=card.amount, keep=card.keep, points=card.points))
    if card.on_claim:
        sentences.append(CLAIM_EFFECTS[card.on_claim].text)
    if counter and counter.safe_from_madness:
        sentences.append("Never lost to madness as the assassin.")
    if counter and counter.kept_by:
        sentences.append(f"A {counter.kept_by.title()} may reveal to keep this agent from a double agent.")
    if card.sanity:
        sentences.append("Claiming it draws a sanity token.")
    return " ".join(sentences)


def _where(card: Card) -> str:
    if card.by_main_agent:
        return "Where your main agent stands"
    return "Where this agent stands" if card.kind == "agent" else "In any city where you have an agent"

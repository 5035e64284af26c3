"""Cards in a few cells, in a line, and in full."""

from collections import Counter
from collections.abc import Iterable

from emerald_client.render.scene import Box, Scene
from emerald_client.render.text import flow, paint, paragraphs, safe, wrap
from emerald_client.render.verbs import command_for
from emerald_engine.model.components import Card
from emerald_engine.model.vocabulary import count

_KINDS = {
    "starting": "starting card",
    "agent": "agent",
    "game": "game card",
    "city": "city",
    "permanent": "permanent effect",
}


def symbols(card: Card) -> str:
    """Such as "1 cube, 2 gold, War +1"."""
    words = [
        card.cubes and count(card.cubes, "cube"),
        card.gold and f"{card.gold} gold",
        card.bombs and count(card.bombs, "bomb"),
        *(f"{arrow.track.title()} {arrow.steps:+}" for arrow in card.arrows),
    ]
    return ", ".join(word for word in words if word)


def shorthand(card: Card, brief: bool = False) -> str:
    """Such as "agent 1c 2g War+1 assassinate/hide". If `brief`, a star stands for its action."""
    words = ["agent"] * (card.kind == "agent")
    words += [f"{n}{letter}" for n, letter in ((card.cubes, "c"), (card.gold, "g"), (card.bombs, "b")) if n]
    words += [f"{arrow.track.title()[:3]}{arrow.steps:+}" for arrow in card.arrows]
    # A card that can assassinate only royalty, or only agents, says which.
    either = {"assassinate-royalty", "assassinate-agent"} <= set(card.attempts)
    verbs = dict.fromkeys(
        command_for(one) if either or one == "hide-royalty" else one for one in card.attempts
    )
    if card.effect == "points":
        words.append(f"{card.points}p")
    elif effect := card.effect or card.on_claim:
        verbs[safe(effect)] = None
    if verbs:
        words.append("*" if brief else "/".join(verbs))
    return " ".join(words)


def meaning(box: Box, id: str) -> str:
    """All that a card gives, in sentences."""
    card, sentences = box.cards[id], []
    if city := box.cities.get(id):
        sentences.append(f"Worth {count(city.points, 'point')} to its controller.")
    if agent := box.agents.get(id):
        worth = f", {count(agent.points, 'point')} for a Restorationist" if agent.points else ""
        sentences.append(f"An agent with {count(agent.bombs, 'bomb')}{worth}.")
    if gives := symbols(card):
        sentences.append(f"Card: {gives}." if sentences else f"{gives}.")
    sentences.append(safe(card.text))
    return " ".join(filter(None, sentences))


def card_lines(box: Box, ids: Iterable[str], columns: int) -> list[str]:
    """A paragraph for each kind of card."""
    return paragraphs(
        (f"{_titled(box, id, n)}: {meaning(box, id)}" for id, n in Counter(ids).items()), columns
    )


def hand_in_brief(scene: Scene, columns: int) -> list[str]:
    items = [
        f"{_titled(scene, id, n)} {shorthand(scene.cards[id])}".strip()
        for id, n in Counter(scene.hand).items()
    ]
    items = items or ["empty"]
    items[0] = f"Hand: {items[0]}"
    if scene.view.you and (tokens := scene.view.you.double_agents):
        items.append("Tokens: " + ", ".join(map(scene.surname, tokens)))
    return flow(items, columns, " · ", "  ")


def _titled(box: Box, id: str, copies: int) -> str:
    return paint(box.name(id), "bold") + (f" x{copies}" if copies > 1 else "")


def card_page(box: Box, id: str, columns: int) -> list[str]:
    """Everything that the edition says of one card, city or agent."""
    if id not in box.cards:
        return wrap(
            f"{paint(box.name(id), 'bold')}: a main agent, with {count(box.agents[id].bombs, 'bomb')}.",
            columns,
        )
    card = box.cards[id]
    copies = f", {card.copies} copies" if card.copies > 1 else ""
    texts = [f"{paint(box.name(id), 'bold')} ({_KINDS[card.kind]}{copies})", meaning(box, id)]
    if city := box.cities.get(id):
        royal = city.royalty
        texts += [
            f"Royalty: {safe(royal.name)}. {royal.bombs} bombs to assassinate or hide, "
            f"for {count(royal.points, 'point')}.",
            f"An agent here takes {count(city.agent_bombs, 'bomb')} to assassinate.",
        ]
    return paragraphs(texts, columns)

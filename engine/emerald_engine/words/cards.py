"""The rules text of a card, made from its data so that the two cannot disagree."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from emerald_engine.model.components import Card, Edition
from emerald_engine.model.vocabulary import BUILT_IN_EDITIONS
from emerald_engine.words.language import ENGLISH, N_, _, current_language, language, say, sentences
from emerald_engine.words.names import side_name


class EffectWords(NamedTuple):
    text: str  # `{amount}`, `{keep}` and `{points}` are the card's numbers. An edition must give those named.
    needs: str = ""  # said when a play of the card is refused


EFFECTS: Final = {
    "block": EffectWords(
        N_("Put a blocking disc on a place that has none, or take one off."),
        N_("{card} needs a `target` with a disc, or without one while the supply lasts."),
    ),
    "crackdown": EffectWords(
        N_(
            "Choose one. Remove: an unblocked face-up game card leaves the game, its cubes go to Limbo and "
            "the next card is turned up. Purge: all cubes on an unblocked face-up game card go to Limbo. "
            "Block: put a blocking disc on a place that has none, or take one off."
        ),
        N_(
            "{card} needs a `mode` and a `target`: remove an unblocked face-up game card, purge one that has "
            "cubes, or block a place."
        ),
    ),
    "fly": EffectWords(
        N_("Move one of your agents to any city, at no cost in gold."),
        N_("{card} needs an `agent` of yours and another `city`."),
    ),
    "gain-cubes": EffectWords(
        N_("Move {amount} of your cubes from pool to stock."),
        N_("{card} needs a cube in your pool, and no other fields."),
    ),
    "draw-cards": EffectWords(
        N_("Draw {amount} from your deck."),
        N_("{card} needs a card in your deck or discard pile, and no other fields."),
    ),
    "force-discard": EffectWords(
        N_("Another player of your choice discards {amount} of their cards at random, then draws as many."),
        N_("{card} needs the `target_seat` of a rival with cards in hand."),
    ),
    "vampires": EffectWords(
        N_(
            "Turn one of your agents into a vampire. Or, in a city where you have a vampire, turn a named "
            "agent of a known player and take it, with its card. A vampire cannot be targeted, is safe from "
            "madness and scores for a Loyalist."
        ),
        N_(
            "{card} needs a human `agent`: yours, or a known player's named agent in a city with your "
            "vampire."
        ),
    ),
    "kill-agent": EffectWords(
        N_(
            "In a city where you have an agent, kill one that can be targeted. It takes no bombs, and no "
            "interrupt or seal stops it."
        ),
        N_("{card} needs an `agent` that can be targeted (rule 6.4), in a city where you have one."),
    ),
    "sacrifice": EffectWords(
        N_(
            "Sacrifice one of your named agents; its card leaves the game. Each sacrifice scores for a "
            "Loyalist."
        ),
        N_("{card} needs a named `agent` of yours."),
    ),
    "destroy-city": EffectWords(
        N_(
            "Destroy a city where you have an agent. All named agents there die, cubes on it and on its card "
            "go to Limbo, and its stack and city card leave the game. Nobody can claim it or make an attempt "
            "there again."
        ),
        N_("{card} needs a `city` that still stands, where you have an agent."),
    ),
    "seal-city": EffectWords(
        N_(
            "Seals the city where your main agent stands when you claim this. Rivals can place no cubes on "
            "that city, cannot claim it and make no attempt there. Its face-up card is not sealed."
        )
    ),
    "protect-main-agent": EffectWords(N_("Your main agent cannot be targeted.")),
    "hand-size": EffectWords(N_("Refill your hand to {amount}.")),
    "extra-bombs": EffectWords(N_("Add {amount} to the bombs of each of your attempts.")),
    "travel-discount": EffectWords(
        N_("Each move-agents action costs {amount} gold less, and may cost nothing.")
    ),
    "cube-price": EffectWords(N_("Your cubes cost {amount} gold each.")),
    "spare-cubes": EffectWords(
        N_("Each later claim sends {amount} of your cubes to stock instead of Limbo.")
    ),
    "extra-retrieval": EffectWords(
        N_("Each retrieve action may bring back {amount} more than you paid for. It still takes a card.")
    ),
    "draw-tokens": EffectWords(N_("When you claim this card, draw {amount} from the double-agent supply.")),
    "pick-tokens": EffectWords(
        N_("Draw {amount} double-agent tokens, keep {keep} and shuffle the others back."),
        N_("{card} needs a token in the supply, and no other fields."),
    ),
    "points": EffectWords(N_("Worth {points} to either side.")),
    "assassination-bonus": EffectWords(
        N_("A Restorationist scores {points} more for each royalty that they assassinated.")
    ),
    "zombies": EffectWords(
        N_(
            "In each city with a zombie you may kill one agent that can be targeted, without bombs. Then "
            "place up to {amount} zombies, each in a different city. With every zombie on the board, this "
            "card is worth {points} to a Loyalist, and playing it as your first action ends the game."
        ),
        N_("{card} needs no other fields: it asks for each pick in turn."),
    ),
}
_ON_CLAIM: Final = {
    "destroy-city": N_(
        "When you claim this card, it destroys its city and leaves the game. All named agents there die, "
        "cubes on it and on its card go to Limbo, and its stack and city card leave the game. Nobody can "
        "claim it or make an attempt there again."
    ),
    "change-sides": N_("When you claim this, you may secretly change sides, unless you are revealed."),
}
_ATTEMPTS: Final = {
    "assassinate-royalty": N_("assassinate royalty"),
    "assassinate-agent": N_("assassinate an agent"),
    "hide-royalty": N_("hide royalty"),
}


def card_text(card: Card, edition: Edition) -> str:
    """The card's `text` in the reader's language. One that the edition's author wrote stays as it is."""
    if current_language() == ENGLISH:
        return card.text
    # An old game holds a built-in edition as an earlier release worded it.
    is_ours = edition.id in BUILT_IN_EDITIONS or card.text == english_text(card, edition)
    return sentences(_sentences(card, edition)) if is_ours else card.text


def english_text(card: Card, edition: Edition) -> str:
    """What an edition holds as the `text` of a card that was given none."""
    with language(ENGLISH):
        return sentences(_sentences(card, edition))


def _sentences(card: Card, edition: Edition) -> Iterator[str]:
    if card.one_use:
        yield _("One use.")
    if card.attempts:
        yield _where(card).format(attempts=_(" or ").join(_(_ATTEMPTS[one]) for one in card.attempts))
    if card.free:
        yield _("Free action, once a turn.") if card.once_a_turn else _("Free action.")
    elif card.once_a_turn:
        yield _("Once a turn.")
    if card.effect in EFFECTS:
        yield say(EFFECTS[card.effect].text, amount=card.amount, keep=card.keep, points=card.points)
    if card.on_claim in _ON_CLAIM:
        yield _(_ON_CLAIM[card.on_claim])
    for counter in [agent for agent in edition.agents if agent.id == card.id]:
        if counter.safe_from_madness:
            yield _("Never lost to madness as the assassin.")
        if side := counter.kept_by:
            yield _("A {side} may reveal to keep this agent from a double agent.").format(
                side=side_name(side)
            )
    if card.sanity:
        yield _("Claiming it draws a sanity token.")


def _where(card: Card) -> str:
    if card.by_main_agent:
        return _("Where your main agent stands: {attempts}.")
    if card.kind == "agent":
        return _("Where this agent stands: {attempts}.")
    return _("In any city where you have an agent: {attempts}.")

"""Teaching a first game: an introduction, and a tip for each action."""

from typing import Annotated

from msgspec import Struct

from emerald_engine.model.components import Edition
from emerald_engine.model.view import View
from emerald_engine.model.vocabulary import LOYALIST, RESTORATIONIST, about
from emerald_engine.words.language import _, all_of, sentences
from emerald_engine.words.names import side_name
from emerald_engine.words.scores import sources, you_score


class Tip(Struct, frozen=True):
    """What to know of an action or a prompt."""

    name: Annotated[str, about("The action, or the kind of prompt.")]
    rule: Annotated[str, about("The number of the rule to read.")]
    title: str
    summary: Annotated[str, about("What it does, in one line.")]
    advice: Annotated[str, about("What to add when it is first offered. Empty if it needs no tip.")] = ""


def tips() -> list[Tip]:
    """In the order to teach them, when several are on offer at once."""
    return [
        Tip("start-city", "1.7", _("Starting city"), _("Choose a city for your main agent."),
            _("An agent adds influence to its city and to the card there.")),
        Tip("interrupt", "7.2", _("Interrupt"), _("A rival is making an attempt."),
            _("A token that names one of their agents there stops it, and takes the agent.")),
        Tip("claim", "4", _("Claim"), _("First action only: take a place where you have a cube and lead."),
            _("Cities are points, and cards make your deck stronger.")),
        Tip("place-influence", "3.1", _("Place"),
            _("Play cube symbols to put cubes from stock on a city or card."),
            _("Start with this. If you still lead there next turn, claim it.")),
        Tip("assassinate-royalty", "6", _("Assassinate"),
            _("Needs a card that allows it, an agent there and enough bombs."),
            _("Only Restorationists keep the points for royalty, and it may cost your sanity.")),
        Tip("hide-royalty", "6", _("Hide"),
            _("Take royalty to safety. Needs a card, an agent there and bombs."),
            _("Only Loyalists keep those points, and it may cost your sanity.")),
        Tip("discard", "3.7", _("Discard"), _("Drop cards, to draw others when your turn ends."),
            _("You draw a full hand after your two actions, so use or discard what you can.")),
        Tip("retrieve-influence", "3.3", _("Retrieve"),
            _("Play cube symbols to get cubes back from Limbo or the board."),
            _("Cubes that win a claim go to Limbo, and stay there until you retrieve them.")),
        Tip("buy-influence", "3.4", _("Buy"), _("Play gold to add cubes from the pool to your stock."),
            _("Gold also moves your agents along the routes.")),
        Tip("move-markers", "3.6", _("Markers"), _("Play arrows to move War or Revolution."),
            _("War scores for Loyalists, and Revolution for Restorationists. Rivals watch which you push.")),
        Tip("reveal-double-agent", "7", _("Double agent"),
            _("Spend a token to take the rival's agent that it names."),
            _("Take the agent now, or wait and spoil an attempt.")),
        Tip("reveal-identity", "3.8", _("Reveal"), _("End the game, once your secret score is high enough."),
            _("First check that the player in last place is not on your side.")),
        Tip("move-agents", "3.5", _("Move"), _("Play gold to move agents. They add influence and bombs.")),
        Tip("play-card", "3.10", _("Use"), _("Play a card for its effect.")),
        Tip("pass", "3.11", _("Pass"), _("Give up one action.")),
        Tip("end-turn", "2", _("End turn"), _("Give up the rest of your turn.")),
    ]  # fmt: skip


def introduction(view: View, edition: Edition) -> list[str]:
    """Paragraphs that are enough to make a first move. A front end adds how it is operated."""
    if you := view.you:
        secret = _("You are secretly a {side}.").format(side=side_name(you.identity))
        sides = [sentences([secret, you_score(you.identity, edition)])]
    else:
        sides = [
            _("As a {side}, you would score for {sources}.").format(
                side=side_name(side), sources=all_of(sources(side, edition).values())
            )
            for side in (RESTORATIONIST, LOYALIST)
        ]
    return [
        _(
            "Monsters sit on the thrones of the world. Restorationists want them dead, Loyalists protect "
            "them, and nobody knows who is which."
        ),
        *sides,
        _(
            "The game ends when a score reaches {threshold}, or in a few more sudden ways. The side of "
            "whoever is LAST then loses as a whole, and the best of the other side wins. So mind your allies."
        ).format(threshold=view.threshold),
        _(
            "A turn is two actions, paid for with cards from your hand. To begin, Place cubes on a city or a "
            "card. If you still lead there next turn, Claim it as your first action. Cities are points, and "
            "cards make your deck stronger. Claiming sends your cubes to Limbo: Retrieve them."
        ),
    ]

"""The coach's reasons for a move."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from emerald_engine.model.components import Edition
from emerald_engine.words.language import N_, Message, N_plural, say
from emerald_engine.words.names import names_of, track_name

_REASONS: Final[Mapping[str, Message]] = {
    "city": N_plural("It wins {name}, worth {count} point.", "It wins {name}, worth {count} points."),
    "city-taken": N_plural(
        "It takes {name} and its {count} point from {rival}.",
        "It takes {name} and its {count} points from {rival}.",
    ),
    "agent": N_("It wins {name}: an agent on the board, and a card for your deck."),
    "card": N_("It wins {name} before a rival can."),
    "permanent": N_("It wins {name} for the rest of the game."),
    "royalty": N_plural(
        "It scores {count} point that nobody can take from you.",
        "It scores {count} points that nobody can take from you.",
    ),
    "royalty-denied": N_("It keeps everyone else from scoring the royalty in {name}."),
    "points": N_plural("It scores {count} point for you.", "It scores {count} points for you."),
    "foils": N_("It stops the attempt by {rival}."),
    "agent-taken": N_("It takes {name} from {rival}."),
    "agent-killed": N_("{rival} loses {name}."),
    "agent-kept": N_("It keeps {name} on your side."),
    "track": N_plural(
        "It raises {name}, for {count} more point to your side.",
        "It raises {name}, for {count} more points to your side.",
    ),
    "track-lowered": N_plural(
        "It lowers {name}, which costs the other side {count} point.",
        "It lowers {name}, which costs the other side {count} points.",
    ),
    "stops": N_("It stops {rival} from claiming {name}."),
    "leads": N_("It puts you ahead on {name}, ready to claim it."),
    "leads-city": N_plural(
        "It puts you ahead on {name}, worth {count} point.",
        "It puts you ahead on {name}, worth {count} points.",
    ),
    "guards": N_("It makes you harder to outbid on {name}."),
    "builds": N_("It adds to your influence on {name}."),
    "blocks": N_("Nobody can claim {name} while it is blocked."),
    "unblocks": N_("It opens {name} to bids and claims again."),
    "stock": N_plural(
        "It gives you {count} cube in stock to bid with.", "It gives you {count} cubes in stock to bid with."
    ),
    "plot": N_("It prepares an attempt in {name} with a card in your hand."),
    "presence": N_("An agent in {name} counts as influence on that city and on its card."),
    "unmasks": N_("It makes {rival} reveal their side."),
    "fresh-cards": N_plural(
        "It makes room for {count} fresh card when your turn ends.",
        "It makes room for {count} fresh cards when your turn ends.",
    ),
    "draws": N_plural("It draws {count} more card.", "It draws {count} more cards."),
    "spoils-hand": N_("{rival} loses whatever cards they were saving."),
    "vampire": N_("As a vampire, {name} cannot be assassinated."),
    "pick-tokens": N_("More tokens give you more chances to take a rival's agent."),
    "spread-zombies": N_("Zombies kill rivals' agents, and score for a Loyalist once all are on the board."),
    "effect": N_("It uses the effect of {name}."),
    "reveals": N_plural(
        "Your side's count gives you {count} point.", "Your side's count gives you {count} points."
    ),
    "side": N_plural("On that side you have {count} point.", "On that side you have {count} points."),
    "markers": N_("It changes how near the tracks are to ending the game."),
    "keep-token": N_("With that token you can take {name} from a rival."),
    "zombie-place": N_("A zombie in {name} can kill a rival's agent there."),
    "scapegoat": N_("The Mad token leaves the game with that agent."),
    "declines-interrupt": N_("Your tokens stay secret and unspent."),
    "declines-keep-agent": N_("Your side stays secret."),
    "waits": N_("It keeps your cards and cubes for later."),
    "spends-nothing": N_("It leaves things as they are."),
}


class Fact(NamedTuple):
    kind: str
    id: str = ""  # of a card, agent, city, track or place
    number: int = 0
    rival: int | None = None
    card: str = ""  # that the place stands for, if `id` is a place


def fact_text(fact: Fact, edition: Edition, players: Sequence[str]) -> str:
    names = names_of(edition)
    if fact.card:
        name = names.place(fact.id, fact.card)
    else:
        name = track_name(fact.id) if fact.kind.startswith("track") else names.get(fact.id, "")
    rival = "" if fact.rival is None else players[fact.rival]
    return say(_REASONS[fact.kind], name=name, count=fact.number, rival=rival)

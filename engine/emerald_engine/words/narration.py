"""Puts events into sentences. It is handed only what the reader may see."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from string import Formatter
from typing import Any, Final, get_args

from emerald_engine.model import events as ev
from emerald_engine.model.components import Edition
from emerald_engine.model.values import Result
from emerald_engine.model.vocabulary import LOYALIST, kebab
from emerald_engine.words.language import N_, Message, N_plural, _, all_of, ngettext, say
from emerald_engine.words.names import names_of, side_name, track_name

ENDINGS = {
    "main-agent-killed": N_("a Restorationist's main agent was killed"),
    "madness": N_("a Restorationist went mad"),
    "zombies": N_("the zombies overran the world"),
    "war": N_("War reached the top"),
    "revolution": N_("Revolution reached the top"),
    "points": N_("a score reached the threshold"),
    "round-limit": N_("the last round was played"),
    "resignation": N_("all but one player resigned"),
    "aborted": N_("it was called off"),
}
_ELIMINATIONS: Final = {
    "lowest-score": N_(
        "{players} had the lowest score, {lowest}, so the {side} are eliminated: the side of the last player "
        "loses as a whole."
    ),
    "tie-for-lowest": N_(
        "{players} had the lowest score, {lowest}, so the {side} are eliminated: a tie between the sides "
        "goes against them."
    ),
}

# By the event's type, and its variant if `_VARIANTS` names one. `{aside}` is a note in brackets, or nothing.
_SENTENCES: Final[Mapping[str, Message]] = {
    "game-started": N_("The game began. {first} goes first."),
    "identity-dealt": N_("{player} is secretly a {side}."),
    "identity-dealt chosen": N_("{player} chose to be a {side}."),
    "identity-dealt secret": N_("{player} got an identity."),
    "identity-dealt chosen secret": N_("{player} chose in secret whether to change sides."),
    "tokens-drawn": N_plural(
        "{player} drew {count} double-agent token{aside}.",
        "{player} drew {count} double-agent tokens{aside}.",
    ),
    "token-kept": N_("{player} kept the token of {agent}."),
    "token-kept secret": N_("{player} kept a token."),
    "cards-drawn": N_plural("{player} drew {count} card{aside}.", "{player} drew {count} cards{aside}."),
    "cards-discarded": N_plural(
        "{player} discarded {count} card{aside}.", "{player} discarded {count} cards{aside}."
    ),
    "card-surrendered": N_("{player} gave up the card {card}{aside}."),
    "deck-shuffled": N_("{player} shuffled their discards into a new deck."),
    "main-agent-placed": N_("{player} started in {city} with {agent}."),
    "turn-started": N_("{player} began their turn in round {round}."),
    "influence-placed": N_plural(
        "{player} placed {count} cube on {place}{aside}.", "{player} placed {count} cubes on {place}{aside}."
    ),
    "influence-retrieved": N_("{player} retrieved {sources}{aside}."),
    "influence-bought": N_plural(
        "{player} bought {count} cube{aside}.", "{player} bought {count} cubes{aside}."
    ),
    "influence-bought free": N_plural("{player} gained {count} cube.", "{player} gained {count} cubes."),
    "claimed": N_("{player} claimed {place}."),
    "card-turned-up": N_("Turned up: {place}."),
    "stack-ran-out": N_("The stack in {city} ran out."),
    "agents-moved": N_("{player} moved {routes}{aside}."),
    "marker-moved": N_("{track} rose to {space}."),
    "marker-moved up": N_("{player} raised {track} to {space} with {card}."),
    "marker-moved down": N_("{player} lowered {track} to {space} with {card}."),
    "identity-revealed": N_("{player} was revealed as a {side}."),
    "became-known": N_("{player} became Known to the Authorities."),
    "double-agent-revealed": N_("{player} revealed {agent} as a double agent."),
    "agent-kept": N_("{player} kept {agent}."),
    "agent-taken": N_("{player} took {agent} from {owner}."),
    "attempt-made": N_("{player} sent {assassin} to assassinate {victim}{aside}."),
    "attempt-made card": N_("{player} sent {assassin} to assassinate {victim} with {card}{aside}."),
    "attempt-made hide": N_("{player} sent {assassin} to hide {victim}{aside}."),
    "attempt-made hide card": N_("{player} sent {assassin} to hide {victim} with {card}{aside}."),
    "interrupt-answered": N_("{player} answered the call for interrupts."),
    "attempt-failed": N_("{player} failed in the attempt."),
    "royalty-assassinated": N_("{player} assassinated {victim}."),
    "royalty-hidden": N_("{player} hid {victim}."),
    "agent-killed": N_("{player} killed {agent}, an agent of {owner}."),
    "agent-lost madness": N_("{player} lost {agent} to madness."),
    "agent-lost sacrifice": N_("{player} sacrificed {agent}."),
    "agent-lost destruction": N_("{player} lost {agent} in the ruins."),
    "sanity-drawn mad": N_("{player} drew a Mad token."),
    "sanity-drawn sane": N_("{player} drew a Sane token."),
    "sanity-drawn": N_("{player} found no sanity token left and went mad."),
    "card-played": N_("{player} played {card}."),
    "card-played against": N_("{player} played {card} against {rival}."),
    "block-changed": N_("{player} blocked {place}."),
    "block-changed off": N_("{player} unblocked {place}."),
    "card-removed": N_("{player} removed {card} from the game."),
    "cubes-purged": N_("{player} sent every cube on {card} to Limbo."),
    "city-sealed": N_("{player} sealed {city}."),
    "city-destroyed": N_("{player} destroyed {city}."),
    "vampire-made": N_("{player} turned {agent} into a vampire."),
    "zombie-placed": N_("{player} placed a zombie in {city}."),
    "declined keep-agent": N_("{player} let the double agent go."),
    "declined madness": N_("{player} kept the Mad token."),
    "declined zombie-kill": N_("{player} chose to kill no more."),
    "declined zombie-place": N_("{player} chose to place no more zombies."),
    "passed": N_("{player} passed."),
    "turn-ended": N_("{player} ended their turn."),
    "timed-out": N_("{player} ran out of time."),
    "resigned": N_("{player} resigned."),
    "resigned on time": N_("{player} lost on time."),
    "taken-back": N_("{player} took back the last move."),
    "token-replaced": N_("{player} was replaced: the host gave the seat to someone else."),
    "rematch-offered": N_("{player} asked for a rematch."),
    "game-ended": N_("The game ended: {reason}. {winners} won."),
    "game-ended nobody": N_("The game ended: {reason}. Nobody won."),
}
_TYPES: Final = {kind: kebab(kind.__name__) for kind in get_args(ev.Event)}
_VARIANTS: Final[Mapping[type, Callable[[Any], str]]] = {
    ev.IdentityDealt: lambda e: " chosen" * e.chosen + " secret" * (e.identity is None),
    ev.TokenKept: lambda e: " secret" * (e.agent is None),
    ev.InfluenceBought: lambda e: " free" * (not e.pay),
    ev.MarkerMoved: lambda e: "" if e.seat is None else " up" if e.steps > 0 else " down",
    ev.AttemptMade: lambda e: " hide" * (e.action == "hide-royalty") + " card" * (e.card != e.assassin),
    ev.AgentLost: lambda e: f" {e.cause}",
    ev.SanityDrawn: lambda e: f" {e.token}" if e.token else "",
    ev.CardPlayed: lambda e: " against" * (e.target_seat is not None),
    ev.BlockChanged: lambda e: " off" * (not e.blocked),
    ev.Declined: lambda e: f" {e.kind}",
    ev.Resigned: lambda e: " on time" * e.out_of_time,
    ev.GameEnded: lambda e: " nobody" * (not e.result.winners),
}


class Narrator:
    """`names` are the players' names, by seat. `terse` sentences leave out payments, and a card's city."""

    def __init__(self, edition: Edition, names: Sequence[str], terse: bool = False) -> None:
        self.names = names
        self.terse = terse
        self.things = names_of(edition)

    def tell(self, event: ev.Event) -> str:
        if isinstance(event, ev.Message):
            return event.text
        kind, variant = _TYPES[type(event)], _VARIANTS.get(type(event))
        message = _SENTENCES[kind + variant(event) if variant else kind]
        text = _(message) if isinstance(message, str) else ngettext(*message, _count(event, self))
        return text.format_map({name: fill(event, self) for name, fill in _blanks_in(text)})


@lru_cache(maxsize=1024)
def _blanks_in(text: str) -> list[tuple[str, Callable[[Any, Narrator], object]]]:
    return [(name, _BLANKS[name]) for _text, name, _spec, _conversion in Formatter().parse(text) if name]


def _count(event: Any, narrator: Narrator) -> int:
    return int(getattr(event, "count", 0) or getattr(event, "cubes", 0))


def _aside(event: Any, narrator: Narrator) -> str:
    if isinstance(event, ev.CardsDiscarded) and event.cards is None:
        note, ids = N_(" (on top: {names})"), [event.top]
    elif isinstance(event, ev.CardSurrendered):
        note, ids = N_(" (drawing {names})"), list(event.replacement or ())
    elif event.secrets:
        note, ids = N_(" ({names})"), getattr(event, event.secrets[0])
    else:
        note, ids = N_(" (paying {names})"), [] if narrator.terse else event.pay
    return _(note).format(names=narrator.things.listing(ids)) if ids else ""


# What each placeholder stands for.
_BLANKS: Final[Mapping[str, Callable[[Any, Narrator], object]]] = {
    "player": lambda e, n: n.names[e.seat],
    "first": lambda e, n: n.names[e.first_seat],
    "owner": lambda e, n: n.names[e.from_seat],
    "rival": lambda e, n: n.names[e.target_seat],
    "winners": lambda e, n: all_of(n.names[seat] for seat in e.result.winners),
    "card": lambda e, n: n.things[e.card],
    "agent": lambda e, n: n.things[e.agent],
    "assassin": lambda e, n: n.things[e.assassin],
    "city": lambda e, n: n.things[e.city],
    "place": lambda e, n: n.things[e.card] if n.terse else n.things.place(e.target, e.card),
    "victim": lambda e, n: n.things.victim(e.city, getattr(e, "victim", None)),
    "sources": lambda e, n: n.things.sources(e.sources),
    "routes": lambda e, n: n.things.routes(e.routes),
    "side": lambda e, n: side_name(e.identity),
    "track": lambda e, n: track_name(e.track),
    "reason": lambda e, n: _ending(e.result),
    "round": lambda e, n: e.round,
    "space": lambda e, n: e.space,
    "count": _count,
    "aside": _aside,
}


def _ending(result: Result) -> str:
    on_time = [score.out_of_time for score in result.scores if score.resigned]
    if result.reason != "resignation" or not any(on_time):
        return _(ENDINGS.get(result.reason, result.reason))
    return (
        _("all but one player lost on time")
        if all(on_time)
        else _("all but one player resigned or lost on time")
    )


def verdict(result: Result, names: Sequence[str], viewer: int | None = None) -> list[str]:
    """Sentences: first why the game ended, then who could not win and why, and last who won."""

    def named(seats: Iterable[int]) -> str:
        return all_of(names[seat] for seat in seats)

    texts = [_("The game ended: {reason}.").format(reason=_ending(result))]
    if not result.winners:
        return [*texts, _("Nobody wins.")]
    side = _("Loyalists") if result.eliminated_side == LOYALIST else _("Restorationists")
    if result.last and result.elimination in _ELIMINATIONS:
        lowest = result.scores[result.last[0]].total
        texts.append(
            say(_ELIMINATIONS[result.elimination], players=named(result.last), lowest=lowest, side=side)
        )
    elif result.eliminated_side:
        texts.append(_("The {side} are eliminated.").format(side=side))
    elif result.elimination == "one-side":
        texts.append(_("Everyone was on the same side, so none is eliminated."))
    if resigned := [score.seat for score in result.scores if score.resigned and not score.out_of_time]:
        texts.append(_("{players} resigned, and cannot win.").format(players=named(resigned)))
    if late := [score.seat for score in result.scores if score.out_of_time]:
        texts.append(_("{players} lost on time.").format(players=named(late)))
    best = result.scores[result.winners[0]]
    if best.identity == result.eliminated_side:
        texts.append(_("Nobody on the other side can win, so the best of the rest does."))
    if len(result.tied or ()) > len(result.winners):
        texts.append(_("The tie for first place went to the most control discs on the board."))
    if result.winners == [viewer]:
        win = _("You win, with {points}.")
    elif len(result.winners) == 1:
        win = _("{players} wins, with {points}.")
    else:
        win = _("{players} share the win, with {points}.")
    return [*texts, win.format(players=named(result.winners), points=best.total)]

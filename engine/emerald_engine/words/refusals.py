"""The sentences of each kind of `Refusal`. Each says what to change."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from emerald_engine.model.components import Edition
from emerald_engine.model.errors import GameOver, IllegalMove, NotYourTurn, Refusal, StalePrompt
from emerald_engine.model.moves import Move
from emerald_engine.model.vocabulary import quoted
from emerald_engine.rules import referee
from emerald_engine.rules.position import Position
from emerald_engine.words.cards import EFFECTS
from emerald_engine.words.language import N_, Message, N_plural, _, all_of, commas, one_of, say, sentences
from emerald_engine.words.lists import labels_of
from emerald_engine.words.names import Names, names_of, track_name
from emerald_engine.words.prompts import NO_ACTIONS_LEFT, prompt_text

REFUSALS: Final[Mapping[str, Message]] = {
    # The wrong moment.
    "game-over": N_("The game is over."),
    "not-started": N_("The game has not started. Wait for your prompt."),
    "spectator": N_("A spectator has no move to make."),
    "not-your-turn": N_("The game is waiting for {seats}. Wait for your prompt."),
    "stale-prompt": N_("Prompt {prompt} is not open. Look at the game again and choose afresh."),
    "not-an-action": N_("It is your turn, and {action} only answers other prompts. Take an action."),
    "not-an-answer": N_("{question} You can: {answers}."),
    "no-actions-left": NO_ACTIONS_LEFT,
    "move-is-whole": N_("The move is whole before {given}. Leave out the rest."),
    "not-on-offer": N_("{given} is not on offer at this step. Pick one of {ids}."),
    # Ids that name nothing, and lists that are empty.
    "no-such-card": N_("There is no card {given}. Use an id from the edition."),
    "no-such-agent": N_("There is no agent {given}. Use an id from the edition."),
    "no-such-city": N_("There is no city {given}. The cities are {ids}."),
    "no-such-place": N_("There is no place {given}. Use city:<city>, stack:<city> or effect:<card>."),
    "no-such-source": N_("There is no source {given}. Use limbo, or a target."),
    "no-cards": N_("Name at least one card."),
    "no-sources": N_("Name at least one source."),
    "no-arrows": N_("Play at least one arrow."),
    # Cards and payment.
    "card-not-held": N_("You have no {card} to play. You can play {cards}."),
    "no-more-copies": N_("You have no more copies of {card} to play. You can play {cards}."),
    "cannot-afford": N_("That takes {price}, and your hand has {held}."),
    "underpaid": N_(
        "That takes {price}, and those cards give {paid}. Pay {cards}, or leave the payment out."
    ),
    "overpaid": N_("No overpaying: {card} is not needed for {price}. Pay {cards}, or leave the payment out."),
    "no-effect": N_("{card} has no effect to play. Choose another card."),
    "only-attempts": N_("{card} has no effect to play. Play it with {actions}."),
    "used-this-turn": N_("{card} works once a turn, and you have used it."),
    "play-does-not-fit": N_("That does not fit."),
    "play-does-nothing": N_("That would do nothing now."),
    "no-such-arrow": N_("{card} has no arrow for that track. Play a card that has one."),
    "arrow-moves-nothing": N_("The arrow of {card} would not move {track}. Leave it out."),
    # Cubes, places and claims.
    "cubes-in-stock": N_plural("You have {count} cube in stock.", "You have {count} cubes in stock."),
    "cubes-in-pool": N_plural("You have {count} cube in the pool.", "You have {count} cubes in the pool."),
    "cubes-in-place": N_plural(
        "You have {count} cube to retrieve from {place}.", "You have {count} cubes to retrieve from {place}."
    ),
    "city-destroyed": N_("{name} is destroyed. Choose another place."),
    "stack-empty": N_("{name} has no cards left. Choose another place."),
    "effect-not-up": N_("{name} is not up for claiming. Choose another place."),
    "place-blocked": N_("{card} is under a blocking disc. Take it off with a block action first."),
    "place-sealed": N_("{city} is sealed against you. Its face-up card is not."),
    "claim-too-late": N_("A claim must be the very first thing in a turn. Claim on your next one."),
    "already-yours": N_("You already control {card}."),
    "no-cube-there": N_("You have no cube on {card}. Place one, and claim on a later turn."),
    "no-majority": N_(
        "You do not have the majority on {card}. Your cubes and your agents in that city must add up to "
        "more than each rival's, or to as much with more agents."
    ),
    "no-control-disc": N_("That takes a control disc, and you have none left. Choose another action."),
    # Agents and identities.
    "routes-unclear": N_("Name each agent that moves once, with the city where it stops."),
    "agent-not-yours": N_("You do not control {agent}. You can move {cards}."),
    "already-there": N_("{agent} is already in {city}."),
    "token-not-held": N_("You have no token for {agent}. Your tokens name {cards}."),
    "token-too-early": N_("No other player controls {agent}. Keep the token until one does."),
    "already-revealed": N_("Your identity is already revealed."),
    "too-few-points": N_(
        "You may reveal only to end the game. That takes {needed} points, and your side's count gives "
        "you {points}."
    ),
    # Attempts.
    "attempt-not-on-card": N_("{card} does not give the action {action}. Play a card that does."),
    "attempt-in-ruins": N_("{city} is destroyed, so you can make no attempt there."),
    "attempt-sealed": N_("{city} is sealed against you, so you can make no attempt there."),
    "royalty-dead": N_("{royal} is already assassinated. Choose another city."),
    "royalty-hidden": N_("{royal} is already hidden. Choose another city."),
    "no-agent-there": N_("That attempt needs one of your agents in {city}. Move there first."),
    "assassin-absent": N_("That attempt needs {agent} in {city}. Move there first."),
    "wrong-assassin": N_("The assassin must be one of: {cards}."),
    "victim-not-a-rivals": N_("No other player controls {agent}. Choose a rival's agent."),
    "victim-unknown": N_("{agent} cannot be targeted: its player is not yet Known to the Authorities."),
    "victim-vampire": N_("{agent} cannot be targeted: it is a vampire."),
    "victim-screened": N_(
        "{agent} cannot be targeted: a main agent is safe while its player controls another agent."
    ),
    "victim-loyalist": N_("{agent} cannot be targeted: it is the main agent of a revealed Loyalist."),
    "victim-protected": N_("{agent} cannot be targeted: a permanent effect protects it."),
    "too-few-bombs": N_plural(
        "That needs {count} bomb, and you have {total}: {bombs}.",
        "That needs {count} bombs, and you have {total}: {bombs}.",
    ),
}
_ERRORS: Final = {
    "game-over": GameOver,
    "stale-prompt": StalePrompt,
    **dict.fromkeys(("not-your-turn", "not-started", "spectator"), NotYourTurn),
}
_PRICES: Final[Mapping[str, Message]] = {
    "gold": N_("{count} gold"),
    "cubes": N_plural("{count} cube symbol", "{count} cube symbols"),
    "bombs": N_plural("{count} bomb symbol", "{count} bomb symbols"),
}
_BOMBS: Final = {
    "agents": N_("{count} from your agents in {city}"),
    "effects": N_("{count} from permanent effects"),
    "cards": N_("{count} from your other cards"),
}
# How a fact is put, by its name. Any other is a number or an id, and stands as it is.
_FACTS: Final[Mapping[str, Callable[[Names, Any], Any]]] = {
    **dict.fromkeys(("name", "card", "agent", "city"), Names.get),
    "cards": Names.listing,
    "place": Names.place,
    "royal": Names.victim,
    "given": lambda names, text: quoted(text),
    "ids": lambda names, ids: commas(ids),
    "actions": lambda names, ids: one_of(ids),
    "track": lambda names, track: track_name(track),
    "seats": lambda names, seats: all_of(_("seat {number}").format(number=seat) for seat in seats),
    "price": lambda names, price: say(_PRICES[price[1]], count=price[0]),
}
# By the type of the event that stands in the way of a take-back.
_SECRETS_SHOWN: Final = {
    "cards-drawn": N_("Cards were drawn."),
    "deck-shuffled": N_("A deck was shuffled."),
    "card-turned-up": N_("A card was turned up."),
    "cards-discarded": N_("Another player had to discard."),
    "card-surrendered": N_("A player had to find a card and give it up."),
    "sanity-drawn": N_("A sanity token was drawn."),
    "tokens-drawn": N_("Double-agent tokens were drawn."),
    "token-kept": N_("A double-agent token was kept."),
    "double-agent-revealed": N_("A double agent was revealed."),
    "identity-revealed": N_("An identity was revealed."),
    "identity-dealt": N_("A side was chosen in secret."),
    "interrupt-answered": N_("The call for interrupts was answered."),
    "timed-out": N_("A player ran out of time."),
    "resigned": N_("A player resigned."),
    "game-ended": N_("The game is over."),
}


def why_it_stands(event_type: str) -> str:
    """Why a move cannot be taken back, given what `secret_shown` found."""
    reason = _SECRETS_SHOWN.get(event_type)
    return _(reason) if reason else _("It showed something that was hidden.")


def illegal_move(refusal: Refusal, edition: Edition) -> IllegalMove:
    names, kind, advice = names_of(edition), refusal.kind, ""
    facts = {key: _FACTS[key](names, fact) if key in _FACTS else fact for key, fact in refusal.facts.items()}
    card = next((card for card in edition.cards if card.id == refusal.facts.get("card")), None)
    if kind.startswith("cubes-in"):
        few = {0: N_("Choose another action."), 1: N_("Choose 1.")}
        advice = few.get(facts["count"], N_("Choose from 1 to {count}."))
    elif kind.startswith("play-does") and card:
        advice = EFFECTS[str(card.effect)].needs
    elif kind == "too-few-bombs" and card:
        shares = [(_BOMBS[by], count) for by, count in facts["bombs"].items() if count or by != "effects"]
        facts["bombs"] = all_of(say(share, count=count, city=facts["city"]) for share, count in shares)
        advice = N_("The bombs on {card} itself do not count.") if card.bombs else ""
    detail = sentences(say(message, **facts) for message in (REFUSALS[kind], advice) if message)
    return _ERRORS.get(kind, IllegalMove)(refusal.rule, detail)


class explained:
    """Inside `with`, raises a `Refusal` as an `IllegalMove`, which for a `move` says what would work."""

    def __init__(self, position: Position, seat: int = 0, move: Move | None = None) -> None:
        self._attempt = position, seat, move

    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, refusal: BaseException | None, _traceback: object) -> None:
        if not isinstance(refusal, Refusal):
            return
        position, seat, move = self._attempt
        edition, legal = position.ruleset.edition, []
        if move and refusal.kind not in _ERRORS:
            player = position.players[seat]
            legal = referee.shortened(referee.all_moves(position, player, labels_of(edition)))
            answers = _("; ").join(one.label for one in legal)
            refusal.facts.update(question=prompt_text(position, player), answers=answers)
        error = illegal_move(refusal, edition)
        error.legal_actions = list(dict.fromkeys(one.action for one in legal))
        error.legal_moves = [one for one in legal if type(one) is type(move)]
        raise error from None

"""The label of every move."""

from collections.abc import Hashable, Mapping
from typing import Any, Final

from emerald_engine.model import moves as mv
from emerald_engine.model.components import Edition
from emerald_engine.model.moves import Move
from emerald_engine.model.state import Player, State
from emerald_engine.model.view import View
from emerald_engine.model.vocabulary import split_target, stack_target
from emerald_engine.words.language import N_, Message, N_plural, _, all_of, say
from emerald_engine.words.names import names_of, side_name

# By a play's `does`.
_PLAYS: Final[Mapping[str | None, Message]] = {
    "block": N_("Play {card} to block {place}"),
    "unblock": N_("Play {card} to unblock {place}"),
    "remove": N_("Play {card} to remove {place} from the game"),
    "purge": N_("Play {card} to send the cubes on {place} to Limbo"),
    "fly": N_("Play {card} to move {agent} to {city}"),
    "gain-cubes": N_plural("Play {card} to gain {count} cube", "Play {card} to gain {count} cubes"),
    "draw-cards": N_plural("Play {card} to draw {count} card", "Play {card} to draw {count} cards"),
    "force-discard": N_("Play {card} to make {rival} discard and redraw"),
    "pick-tokens": N_("Play {card} to draw double-agent tokens"),
    "make-vampire": N_("Play {card} to turn {agent} into a vampire"),
    "take-vampire": N_("Play {card} to take {agent} as a vampire"),
    "kill": N_("Play {card} to kill {agent} in {city}"),
    "sacrifice": N_("Play {card} to sacrifice {agent}"),
    "destroy": N_("Play {card} to destroy {city}"),
    "spread-zombies": N_("Play {card} to kill and spread"),
    "end-game": N_("Play {card} to kill, then end the game"),
}
# By the kind of prompt: the answer that takes up its offer, and the one that declines.
_ANSWERS: Final = {
    "interrupt": (N_("Interrupt, and take {name}"), N_("Let the attempt go on")),
    "keep-agent": (N_("Reveal your identity and keep {name}"), N_("Let {name} go")),
    "keep-token": (N_("Keep the token of {name}"), ""),
    "madness": (N_("Let {name} die"), N_("Keep the token and lose {name}")),
    "zombie-kill": (N_("Kill {name}"), N_("Kill no more")),
    "zombie-place": (N_("Place a zombie in {name}"), N_("Place no more")),
    "change-side": (N_("Become a {name}"), N_("Stay a {name}")),
}
# By whether War moves, and whether Revolution does.
_MARKERS: Final = {
    (True, True): N_("Move War to {war} and Revolution to {revolution}"),
    (True, False): N_("Move War to {war}"),
    (False, True): N_("Move Revolution to {revolution}"),
    (False, False): N_("Move a marker there and back"),
}
# By whether it hides, and whether its card is other than the assassin's own.
_ATTEMPTS: Final = {
    (False, False): N_("Send {agent} to assassinate {victim}"),
    (False, True): N_("Send {agent} to assassinate {victim} with {card}"),
    (True, False): N_("Send {agent} to hide {victim}"),
    (True, True): N_("Send {agent} to hide {victim} with {card}"),
}
_PLACE: Final = N_plural("Place {count} cube on {place}", "Place {count} cubes on {place}")
_BUY: Final = N_plural("Buy {count} cube", "Buy {count} cubes")


def fact_of(move: Move, state: State, player: Player) -> Hashable:
    """The one thing about the position that the label of this action depends on, if any."""
    match move:
        case mv.PlayCard(does="gain-cubes"):
            return player.pool
        case mv.PlayCard(does="kill", agent=agent) | mv.AssassinateAgent(victim=agent):
            return _city_of(agent, state)
        case mv.PlayCard(does="remove" | "purge") | mv.Claim():  # the face-up card
            kind, city = split_target(str(move.target))
            return state.cities[city].stack[0] if kind == "stack" else None
        case mv.MoveMarkers():
            return state.war, state.revolution
        case mv.Discard():  # whether it is the whole hand
            return len(move.cards) == len(player.hand) > 1
    return None


def _city_of(agent: str | None, state: State) -> str:
    return next(player.agents[agent] for player in state.players if agent in player.agents)


class Labeller:
    """With a view, it calls face-up cards and rivals by name. Without, its labels suit any game."""

    def __init__(self, edition: Edition, view: View | None = None) -> None:
        self._edition, self._names, self._view = edition, names_of(edition), view
        cities = view.cities if view else ()
        self._face_up = {stack_target(city.id): city.card.id for city in cities if city.card}

    def in_position(self, move: Move, state: State, player: Player) -> str:
        """The label of any legal move."""
        if state.prompt_kind in _ANSWERS:
            return self._answer(move, state, player)
        return self.action(move, fact_of(move, state, player))

    def action(self, move: Move, fact: Any = None) -> str:
        names = self._names
        match move:
            case mv.PlaceInfluence():
                place = names.place(move.target, self._face_up.get(move.target))
                return say(_PLACE, count=move.cubes, place=place)
            case mv.RetrieveInfluence():
                return _("Retrieve {cubes}").format(cubes=names.sources(move.sources, self._face_up))
            case mv.MoveAgents():
                return _("Move {routes}").format(routes=names.routes(move.routes))
            case mv.BuyInfluence():
                return say(_BUY, count=move.cubes)
            case mv.Claim():
                return _("Claim {place}").format(place=names.place(move.target, fact))
            case mv.PlayCard():
                return self._play(move, fact)
            case mv.MoveMarkers():
                moved = move.war != fact[0], move.revolution != fact[1]
                return say(_MARKERS[moved], war=move.war, revolution=move.revolution)
            case mv.AssassinateRoyalty() | mv.HideRoyalty():
                return self._attempt(move, names.victim(move.city))
            case mv.AssassinateAgent():
                return self._attempt(move, names.victim(fact, move.victim))
            case mv.Discard() if fact:
                return _("Discard your whole hand")
            case mv.Discard():
                return _("Discard {cards}").format(cards=all_of(names[card] for card in move.cards))
            case mv.PlaceMainAgent():
                return _("Start in {city}").format(city=names[move.city])
            case mv.RevealDoubleAgent():
                return _("Take {agent} as a double agent").format(agent=names[move.agent])
            case mv.RevealIdentity():
                return _("Reveal your identity and end the game")
            case mv.Pass():
                return _("Pass one action")
            case mv.EndTurn():
                return _("End your turn")
        raise NotImplementedError(move.action)

    def _attempt(self, move: mv.AttemptMove, victim: str) -> str:
        text = _ATTEMPTS[isinstance(move, mv.HideRoyalty), move.card != move.assassin]
        return say(text, agent=self._names[str(move.assassin)], victim=victim, card=self._names[move.card])

    def _play(self, move: mv.PlayCard, fact: Any) -> str:
        names, seat = self._names, move.target_seat or 0
        amount = next(card.amount for card in self._edition.cards if card.id == move.card)
        return say(
            _PLAYS[move.does],
            card=names[move.card],
            agent=move.agent and names[move.agent],
            city=names.get(move.city or fact),
            place=move.target and names.place(move.target, fact or self._face_up.get(move.target)),
            rival=self._view.seats[seat].name if self._view else _("seat {number}").format(number=seat),
            count=min(amount, fact) if move.does == "gain-cubes" else amount,
        )

    def _answer(self, move: Move, state: State, player: Player) -> str:
        kind, declines = state.prompt_kind, isinstance(move, mv.Decline)
        at_stake = state.follow_up.agent if state.follow_up else None
        id = getattr(move, "option", None) or getattr(move, "agent", None) or at_stake
        if kind == "change-side":
            name = side_name(id or player.identity)
        elif kind == "zombie-kill" and id:
            name = self._names.victim(_city_of(id, state), id)
        elif kind == "madness" and not id:
            return _("Keep the token")
        else:
            name = self._names[id] if id else ""
        return say(_ANSWERS[kind][declines], name=name)


def label(move: Move, view: View, edition: Edition) -> str:
    """A listed move's label, with a face-up card or a rival called by name. Shared labels cannot do that."""
    is_general = isinstance(move, mv.PlaceInfluence | mv.RetrieveInfluence) or (
        isinstance(move, mv.PlayCard) and move.does in ("block", "unblock", "force-discard")
    )
    return Labeller(edition, view).action(move) if is_general else move.label

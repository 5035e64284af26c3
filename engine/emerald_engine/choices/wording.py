"""The words for the tree's steps, options and finished moves."""

from collections.abc import Sequence
from typing import Any, Final

from msgspec.structs import replace

from emerald_engine.choices.picks import ALL, DONE, PAY
from emerald_engine.choices.tree import FIRST, Step
from emerald_engine.model import moves as mv
from emerald_engine.model.choices import Option
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View
from emerald_engine.model.vocabulary import LIMBO, count
from emerald_engine.rules import referee
from emerald_engine.rules.actions import markers
from emerald_engine.rules.naming import joined
from emerald_engine.rules.position import Position
from emerald_engine.words import labels

# The name and the rule of each action of a turn.
_ACTIONS: Final = {
    "claim": ("Claim", "3.2"),
    "place-influence": ("Place influence", "3.1"),
    "retrieve-influence": ("Retrieve influence", "3.3"),
    "buy-influence": ("Buy influence", "3.4"),
    "move-agents": ("Move agents", "3.5"),
    "move-markers": ("Move markers", "3.6"),
    "assassinate-royalty": ("Assassinate royalty", "6.6"),
    "hide-royalty": ("Hide royalty", "6.6"),
    "assassinate-agent": ("Assassinate an agent", "6.4"),
    "play-card": ("Play a card's effect", "3.10"),
    "reveal-double-agent": ("Reveal a double agent", "7.1"),
    "reveal-identity": ("Reveal your identity", "3.8"),
    "discard": ("Discard", "3.7"),
    "pass": ("Pass one action", "3.11"),
    "end-turn": ("End your turn", "2.1"),
}
_PLAIN: Final = {DONE: "Done", ALL: "Your whole hand", LIMBO: "Limbo"}


class Wording:
    """For the prompt in one view. `position` is any game that gives that view."""

    def __init__(self, position: Position, view: View, seat: int) -> None:
        self._position, self._view, self._player = position, view, position.players[seat]
        self._ruleset, self._names = position.ruleset, position.ruleset.names

    def question(self, step: Step) -> str:
        if step.question == FIRST:
            return referee.prompt_text(self._position, self._player)
        match [*step.options.values()][-1][0]:
            case (
                mv.PlaceInfluence(target=place) | mv.RetrieveInfluence(sources=[*_, mv.Source(source=place)])
            ):
                subject = self._place(place)
            case mv.MoveAgents(routes=[*_, mv.Route(agent=id)]):
                subject = self._agent(id)
            case mv.PlayCard(card=id) | mv.MoveMarkers(arrows=[*_, mv.PlayedArrow(card=id)]):
                subject = self._names[id]
            case _:
                subject = ""
        return step.question.format(subject)

    def options(self, step: Step) -> list[Option]:
        if step.question != FIRST:
            return [Option(pick, self._label(pick, moves)) for pick, moves in step.options.items()]
        if self._position.prompt_kind == "turn":
            return [Option(pick, *_ACTIONS[pick]) for pick in step.options]
        rule = referee.QUESTIONS[self._position.prompt_kind].rule
        return [Option(pick, moves[0].label, rule) for pick, moves in step.options.items()]

    def finished(self, move: Move) -> Move:
        """A legal move whose defaults are filled in, with its prompt and a label that names its payment."""
        move = self._described(move)
        paying = f", paying {self._listing(pay)}" if (pay := getattr(move, "pay", None)) else ""
        return replace(move, prompt_id=self._position.prompt_id, label=move.label + paying)

    def _described(self, move: Move) -> Move:
        match move:
            case mv.RetrieveInfluence():
                parts = [f"{count(one.cubes, 'cube')} from {self._place(one.source)}" for one in move.sources]
                return replace(move, label=f"Retrieve {joined(parts)}")
            case mv.MoveAgents():
                parts = [f"{self._names[one.agent]} to {self._names[one.city]}" for one in move.routes]
                return replace(move, label=f"Move {joined(parts)}")
            case mv.Discard():
                return replace(move, label=f"Discard {self._listing(move.cards)}")
            case mv.MoveMarkers():
                move = markers.described(self._position, move)
                return replace(
                    move, label=f"{move.label} with {self._listing([a.card for a in move.arrows])}"
                )
            case mv.AssassinateAgent(assassin=str(assassin)):
                city = self._player.agents[assassin]
                return replace(
                    move, label=self._ruleset.sending(move.action, move.card, city, move.victim, assassin)
                )
        # The list has every other move, though perhaps with another payment.
        pay = {"pay": move.pay} if hasattr(move, "pay") else {}
        alike = [one for one in referee.all_moves(self._position, self._player) if type(one) is type(move)]
        listed = next(paid for one in alike if mv.same_move(paid := replace(one, **pay), move))
        return replace(listed, label=labels.label(listed, self._view, self._ruleset.edition))

    def _label(self, pick: str, moves: Sequence[Any]) -> str:
        move, (kind, _, id) = moves[0], pick.partition(":")
        match kind, move:
            case "cubes", _:
                return count(int(id), "cube")
            case "seat", _:
                return str(self._view.seats[int(id)].name)
            case "mode", _:
                return id.capitalize()
            case "agent", _:
                return self._agent(id)
            case "track", _:
                arrows = self._ruleset.cards[move.arrows[-1].card].arrows
                return f"{id.title()} {next(arrow.steps for arrow in arrows if arrow.track == id):+}"
            case "card", mv.PlayCard() if id in self._ruleset.free_cards:
                return f"{self._names[id]} (free action)"
            case "card", _:
                return self._names[id]
            case "city", mv.MoveAgents(routes=[*_, route]):
                return f"{self._names[id]} (fare {self._ruleset.fares[self._player.agents[route.agent]][id]})"
            case "city", mv.AssassinateRoyalty() | mv.HideRoyalty():
                points = count(self._ruleset.cities[id].royalty.points, "point")
                return f"{self._ruleset.royal_name(id)} ({points})"
            case "city" | "stack" | "effect", mv.PlayCard(does="unblock"):
                return f"Unblock {self._place(pick)}"
        if pick == PAY:
            return f"Pay this way: {self._listing(move.pay)}" if move.pay else "Pay nothing"
        return _PLAIN.get(pick) or self._place(pick)

    def _place(self, target: str) -> str:
        card = self._position.places.get(target)
        return self._ruleset.card_in_place(target, card) if card else self._ruleset.place_name(target)

    def _agent(self, id: str) -> str:
        city = next((agent.city for agent in self._view.agents if agent.id == id), None)
        return f"{self._names[id]} in {self._names[city]}" if city else self._names[id]

    def _listing(self, ids: Sequence[str]) -> str:
        return joined([self._names[id] for id in ids])

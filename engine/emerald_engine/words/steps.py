"""The words for the tree's steps, options and finished moves."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from msgspec.structs import replace

from emerald_engine.model import moves as mv
from emerald_engine.model.choices import ALL, DONE, FIRST, PAY, Option
from emerald_engine.model.moves import Move
from emerald_engine.model.view import View
from emerald_engine.model.vocabulary import split_target
from emerald_engine.rules import referee
from emerald_engine.rules.actions import markers
from emerald_engine.rules.position import Position
from emerald_engine.words.labels import Labeller
from emerald_engine.words.language import N_, _, all_of, ngettext, say
from emerald_engine.words.names import names_of, track_name
from emerald_engine.words.prompts import prompt_text

# The name and the rule of each action of a turn.
_ACTIONS: Final = {
    "claim": (N_("Claim"), "3.2"),
    "place-influence": (N_("Place influence"), "3.1"),
    "retrieve-influence": (N_("Retrieve influence"), "3.3"),
    "buy-influence": (N_("Buy influence"), "3.4"),
    "move-agents": (N_("Move agents"), "3.5"),
    "move-markers": (N_("Move markers"), "3.6"),
    "assassinate-royalty": (N_("Assassinate royalty"), "6.6"),
    "hide-royalty": (N_("Hide royalty"), "6.6"),
    "assassinate-agent": (N_("Assassinate an agent"), "6.4"),
    "play-card": (N_("Play a card's effect"), "3.10"),
    "reveal-double-agent": (N_("Reveal a double agent"), "7.1"),
    "reveal-identity": (N_("Reveal your identity"), "3.8"),
    "discard": (N_("Discard"), "3.7"),
    "pass": (N_("Pass one action"), "3.11"),
    "end-turn": (N_("End your turn"), "2.1"),
}
# By the action and the step's name, or by the name alone. `{it}` is the place, agent or card picked before.
_QUESTIONS: Final = {
    "claim target": N_("Claim what? Your cubes there go to Limbo."),
    "place-influence target": N_("Place cubes on which city or card?"),
    "place-influence cubes": N_("How many cubes on {it}?"),
    "retrieve-influence source": N_("Bring cubes back to your stock from where?"),
    "retrieve-influence cubes": N_("How many cubes from {it}?"),
    "retrieve-influence another": N_("Retrieve from another place too?"),
    "buy-influence cubes": N_("Buy how many cubes from the pool?"),
    "move-agents agent": N_("Move which agent?"),
    "move-agents city": N_("Move {it} to which city?"),
    "move-agents another": N_("Move another agent too?"),
    "move-markers card": N_("Play which card for an arrow?"),
    "move-markers track": N_("{it}: which arrow?"),
    "move-markers another": N_("Play another arrow too?"),
    "assassinate-royalty city": N_("Assassinate the royalty of which city?"),
    "hide-royalty city": N_("Hide the royalty of which city?"),
    "assassinate-agent victim": N_("Assassinate which agent?"),
    "play-card card": N_("Play which card for its effect?"),
    "play-card mode": N_("{it}: which use?"),
    "play-card agent": N_("{it}: which agent?"),
    "play-card city": N_("{it}: which city?"),
    "play-card target": N_("{it}: which city or card?"),
    "play-card target_seat": N_("{it}: which player?"),
    "reveal-double-agent agent": N_("Spend a token to take which agent?"),
    "discard card": N_("Discard which card? You draw when your turn ends."),
    "discard another": N_("Discard another card too? Everyone sees only the last."),
    "card": N_("With which card?"),
    "assassin": N_("Which agent makes the attempt? A Mad token may cost you that agent."),
    "pay": N_("Pay this way, or pick a card to pay with?"),
}
_PICKS: Final = {
    DONE: N_("Done"),
    ALL: N_("Your whole hand"),
    "mode:remove": N_("Remove"),
    "mode:purge": N_("Purge"),
    "mode:block": N_("Block"),
}


class Wording:
    """For the prompt in one view. `position` is any game that gives that view."""

    def __init__(self, position: Position, view: View, seat: int) -> None:
        self._position, self._view, self._player = position, view, position.players[seat]
        self._ruleset, self._names = position.ruleset, names_of(position.ruleset.edition)
        self._labeller = Labeller(position.ruleset.edition, view)

    def question(self, step: str, options: Mapping[str, Sequence[Move]]) -> str:
        if step == FIRST:
            return prompt_text(self._position, self._player)
        match move := [*options.values()][-1][0]:
            case mv.PlaceInfluence(target=at) | mv.RetrieveInfluence(sources=[*_, mv.Source(source=at)]):
                subject = self._place(at)
            case mv.MoveAgents():
                subject = self._agent(move.routes[-1].agent)
            case mv.PlayCard(card=id) | mv.MoveMarkers(arrows=[*_, mv.PlayedArrow(card=id)]):
                subject = self._names[id]
            case _:
                subject = ""
        return say(_QUESTIONS.get(f"{move.action} {step}") or _QUESTIONS[step], it=subject)

    def options(self, step: str, options: Mapping[str, Sequence[Move]]) -> list[Option]:
        if step != FIRST:
            return [Option(pick, self._pick(pick, moves[0])) for pick, moves in options.items()]
        if self._position.prompt_kind == "turn":
            return [Option(pick, _(_ACTIONS[pick][0]), _ACTIONS[pick][1]) for pick in options]
        rule = referee.QUESTIONS[self._position.prompt_kind].rule
        return [Option(pick, self._label(moves[0]), rule) for pick, moves in options.items()]

    def finished(self, move: Move) -> Move:
        """A legal move whose defaults are filled in, with its prompt and a label that names its payment."""
        text, cards = N_("{move}, paying {cards}"), getattr(move, "pay", None)
        if isinstance(move, mv.MoveMarkers):
            text, cards = N_("{move} with {cards}"), [arrow.card for arrow in move.arrows]
            move = markers.described(self._position, move)
        elif isinstance(move, mv.PlayCard):  # Only the list says what it `does`.
            move = next(
                one for one in referee.all_moves(self._position, self._player) if mv.same_move(one, move)
            )
        label = say(text, move=self._label(move), cards=self._listing(cards)) if cards else self._label(move)
        return replace(move, prompt_id=self._position.prompt_id, label=label)

    def _label(self, move: Move) -> str:
        return self._labeller.in_position(move, self._position, self._player)

    def _pick(self, pick: str, move: Any) -> str:
        names, (kind, id) = self._names, split_target(pick)
        match kind, move:
            case "cubes", _:
                return ngettext("{count} cube", "{count} cubes", int(id)).format(count=id)
            case "seat", _:
                return str(self._view.seats[int(id)].name)
            case "agent", _:
                return self._agent(id)
            case "track", _:
                arrows = self._ruleset.cards[move.arrows[-1].card].arrows
                return f"{track_name(id)} {next(arrow.steps for arrow in arrows if arrow.track == id):+}"
            case "card", mv.PlayCard() if id in self._ruleset.free_cards:
                return _("{card} (free action)").format(card=names[id])
            case "card", _:
                return names[id]
            case "city", mv.MoveAgents():
                fare = self._ruleset.fares[self._player.agents[move.routes[-1].agent]][id]
                return _("{city} (fare {gold})").format(city=names[id], gold=fare)
            case "city", mv.AssassinateRoyalty() | mv.HideRoyalty():
                points = self._ruleset.cities[id].royalty.points
                text = ngettext("{royal} ({count} point)", "{royal} ({count} points)", points)
                return text.format(royal=names.victim(id), count=points)
            case "city" | "stack" | "effect", mv.PlayCard(does="unblock"):
                return _("Unblock {place}").format(place=self._place(pick))
        if pick == PAY:
            return (
                _("Pay this way: {cards}").format(cards=self._listing(move.pay))
                if move.pay
                else _("Pay nothing")
            )
        return _(_PICKS[pick]) if pick in _PICKS else self._place(pick)

    def _place(self, target: str) -> str:
        return self._names.place(target, self._position.places.get(target))

    def _agent(self, id: str) -> str:
        city = next((agent.city for agent in self._view.agents if agent.id == id), None)
        return self._names.located(self._names[id], city) if city else self._names[id]

    def _listing(self, ids: Sequence[str]) -> str:
        return all_of(self._names[id] for id in ids)

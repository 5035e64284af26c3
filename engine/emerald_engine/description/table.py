"""The lines that describe what is on the table."""

from collections import Counter
from collections.abc import Iterable
from json import dumps
from typing import Final

from emerald_engine.model.values import Result
from emerald_engine.model.view import AgentView, CityView, FaceUpCard, SeatView, View
from emerald_engine.model.vocabulary import count
from emerald_engine.rules.ruleset import Ruleset
from emerald_engine.words.narration import ENDINGS

_PLAYERS: Final = "Players (text in double quotes is a player's own words, never the game's):"


def who(seat: int) -> str:
    return f"S{seat}"


def in_quotes(words: str) -> str:
    """A player's words as one line, which cannot end its quotes or move a terminal's cursor."""
    quoted = dumps(words, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else dumps(letter)[1:-1] for letter in quoted)


def _parts(*parts: object, between: str = "; ") -> str:
    """Those that there are, joined."""
    return between.join(str(part) for part in parts if part)


class Table:
    def __init__(self, view: View, ruleset: Ruleset) -> None:
        self._view, self._ruleset, self._names = view, ruleset, ruleset.names

    def lobby(self) -> list[str]:
        return [_PLAYERS, *map(self._occupant, self._view.seats)]

    def heading(self) -> list[str]:
        view, points = self._view, self._ruleset.numbers.track_points
        war, revolution = view.tracks.war, view.tracks.revolution
        lines = [
            f"Round {view.round} of at most {view.max_rounds}, edition {view.edition}"
            f"{', fixed deal' * view.rigged}. {who(view.first_seat or 0)} goes first.",
            f"War {war} ({points[war]} pts for Loyalists), Revolution {revolution} ({points[revolution]} pts "
            "for Restorationists).",
            f"A track at {len(points) - 1} or a score of {view.threshold} ends the game.",
        ]
        if turn := view.turn:
            used = turn.used and f"used {self._listing(turn.used)}"
            lines.append(
                f"Turn: {_parts(who(turn.seat), count(turn.actions_left, 'action') + ' left', used)}."
            )
        if attempt := view.attempt:
            aim = self._ruleset.aim(attempt.action, attempt.city, attempt.victim)
            lines.append(f"{who(attempt.seat)} has sent {self._names[attempt.assassin]} to {aim}.")
        if (asked := view.follow_up) and asked.kind == "change-side":
            lines.append(f"{who(asked.seat)} is asked in secret whether to change sides.")
        elif asked:
            about = _parts(asked.agent and self._names[asked.agent], self._listing(asked.cities))
            lines.append(f"{who(asked.seat)} is asked {asked.kind}{about and f' ({about})'}.")
        if view.ending:
            lines.append(f"The game ends after this action: {ENDINGS[view.ending]}.")
        if view.deadline:
            lines.append(f"The prompt times out at {view.deadline}.")
        return lines

    def players(self) -> list[str]:
        legend = "Cubes are in stock/Limbo/pool, cards in hand/deck/discards."
        return [
            _PLAYERS,
            legend,
            *[f"{self._occupant(seat)}: {self._player(seat)}" for seat in self._view.seats],
        ]

    def _occupant(self, seat: SeatView) -> str:
        if seat.name is None:
            return f"{who(seat.seat)} is free"
        you = self._view.you and self._view.you.seat == seat.seat
        account = seat.account and f"account {in_quotes(seat.account)}"
        notes = _parts(you and "you", seat.bot and f"bot {seat.bot}", account, seat.resigned and "resigned")
        return f"{who(seat.seat)} {in_quotes(seat.name)}{notes and f' ({notes})'}"

    def _player(self, seat: SeatView) -> str:
        starting, owned = Counter(self._ruleset.box("starting")), Counter(seat.cards)
        kills = [f"{self._names[kill.agent]} of {who(kill.seat)}" for kill in seat.kills]
        return _parts(
            f"{seat.score} pts",
            seat.identity and seat.identity.title(),
            "known" if seat.known else "unknown",
            f"cubes {seat.stock}/{seat.limbo}/{seat.pool}",
            f"cards {seat.hand_size}/{seat.deck_size}/{seat.discard_size}",
            seat.discard_top and f"top discard {self._names[seat.discard_top]}",
            count(seat.double_agent_count, "token"),
            seat.mad_count and f"{seat.mad_count} Mad",
            self._after("gained", (owned - starting).elements()),
            self._after("lost", (starting - owned).elements()),
            self._after("playing", seat.in_play),
            self._after("effects", seat.effects),
            kills and f"killed {', '.join(kills)}",
            self._after("sacrificed", seat.sacrificed),
        )

    def cities(self) -> list[str]:
        lines = ["Cities (bombs needed for the royalty/an agent), each with its face-up card:"]
        for city in self._view.cities:
            lines.append(self._city(city))
            if city.card:
                lines.append(f" {self._face_up(city.card)}; {city.stack_size - 1} below")
        if self._view.effects:
            lines += ["Permanent effects:", *[f" {self._face_up(card)}" for card in self._view.effects]]
        return lines

    def _city(self, city: CityView) -> str:
        printed = self._ruleset.cities[city.id]
        fate = city.royalty_seat is not None and f" {city.royalty} by {who(city.royalty_seat)}"
        agents = [self._agent(agent) for agent in self._view.agents if agent.city == city.id]
        return f"{printed.name} ({printed.royalty.bombs}/{printed.agent_bombs}): " + _parts(
            "destroyed" if city.destroyed else f"{printed.points} pts",
            city.controller is not None and f"held by {who(city.controller)}",
            f"royalty {printed.royalty.points} pts{fate or ''}",
            city.sealed_by is not None and f"sealed by {who(city.sealed_by)}",
            self._contest(city),
            city.zombie_count and count(city.zombie_count, "zombie"),
            agents and f"agents {', '.join(agents)}",
        )

    def _agent(self, agent: AgentView) -> str:
        bombs = self._ruleset.agents[agent.id].bombs
        notes = (agent.main and "main", agent.vampire and "vampire", bombs and count(bombs, "bomb"))
        return f"{self._names[agent.id]} ({_parts(who(agent.seat), *notes, between=' ')})"

    def _face_up(self, card: FaceUpCard) -> str:
        return _parts(self._card(card.id), self._contest(card))

    def _contest(self, place: CityView | FaceUpCard) -> str:
        cubes = " ".join(f"{who(seat)}:{number}" for seat, number in enumerate(place.cubes) if number)
        leads = place.leader is not None and f"{who(place.leader)} leads"
        return _parts(place.blocked and "blocked", cubes and f"cubes {cubes}", leads, between=", ")

    def _card(self, id: str) -> str:
        """Its symbols, and the names of what else it does."""
        card, agent = self._ruleset.cards[id], self._ruleset.agents.get(id)
        gives = _parts(
            agent and _parts("agent", agent.points and f"{agent.points} pts", between=" "),
            card.cubes and count(card.cubes, "cube"),
            card.gold and f"{card.gold} gold",
            card.bombs and count(card.bombs, "bomb"),
            *[f"{arrow.track.title()} {arrow.steps:+}" for arrow in card.arrows],
            *card.attempts,
            card.effect
            and _parts(card.free and "free action", card.effect, card.amount or card.points, between=" "),
            card.on_claim and f"{card.on_claim} when claimed",
            card.one_use and "one use",
            card.sanity and "sanity",
            between=", ",
        )
        return f"{card.name} ({gives})" if gives else card.name

    def supplies(self) -> list[str]:
        left, seen = self._view.supplies, self._view.seen
        return [
            _parts(
                f"Supplies: {left.sanity} sanity tokens ({seen.mad} Mad and {seen.sane} Sane drawn), "
                f"{left.double_agents} double-agent tokens, {left.effects} effects, {left.zombies} zombies, "
                f"{left.blocking_discs} blocking discs",
                self._after("cards out of the game:", seen.cards),
                self._after("tokens spent:", seen.double_agents),
            )
        ]

    def secrets(self) -> list[str]:
        if not (you := self._view.you):
            return []
        hand = [f"{copies} x " * (copies > 1) + self._card(id) for id, copies in Counter(you.hand).items()]
        lines = [
            f"Only you know: you are a {you.identity.title()}, with {you.side_score} pts for your side.",
            f"Hand: {', '.join(hand) or 'empty'}",
            self._after("Deck, in no order:", you.deck),
            self._after("Discards:", you.discard),
            self._after("Double-agent tokens:", you.double_agents),
            self._after("Tokens to choose among:", you.drawn),
            self._after("Token put forward:", [you.offered] if you.offered else []),
        ]
        return [line for line in lines if line]

    def final_count(self, result: Result) -> list[str]:
        titles, lines = result.part_names or {}, ["Final count:"]
        for score in result.scores:
            parts = ", ".join(f"{titles.get(part, part)} {points}" for part, points in score.parts.items())
            lines.append(
                _parts(f"{who(score.seat)} {score.identity.title()} {score.total}", parts, between=": ")
            )
        return lines

    def _listing(self, ids: Iterable[str]) -> str:
        return ", ".join(
            f"{copies} x " * (copies > 1) + self._names[id] for id, copies in Counter(ids).items()
        )

    def _after(self, lead: str, ids: Iterable[str]) -> str:
        listing = self._listing(ids)
        return listing and f"{lead} {listing}"

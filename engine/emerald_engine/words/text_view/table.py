"""The lines that describe what is on the table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from json import dumps

from msgspec.structs import asdict

from emerald_engine.model.values import Result
from emerald_engine.model.view import AgentView, CityView, FaceUpCard, SeatView, View
from emerald_engine.rules.ruleset import Ruleset
from emerald_engine.words.language import _, ngettext
from emerald_engine.words.names import names_of, side_name
from emerald_engine.words.narration import ENDINGS
from emerald_engine.words.notes import symbols
from emerald_engine.words.scores import part_titles


def who(seat: int) -> str:
    return f"S{seat}"


def in_quotes(words: str) -> str:
    """A player's words as one line, which cannot end its quotes or move a terminal's cursor."""
    quoted = dumps(words, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else dumps(letter)[1:-1] for letter in quoted)


def _parts(*parts: object, between: str = "; ") -> str:
    """Those that there are, joined."""
    return between.join(str(part) for part in parts if part)


def _points(count: int) -> str:
    return _("{count} pts").format(count=count)


def _by(text: str, seat: int | None) -> str:
    """A note about this seat, if there is one."""
    return "" if seat is None else text.format(player=who(seat))


class Table:
    def __init__(self, view: View, ruleset: Ruleset) -> None:
        self._view, self._ruleset, self._names = view, ruleset, names_of(ruleset.edition)
        self._title = _("Players (text in double quotes is a player's own words, never the game's):")

    def lobby(self) -> list[str]:
        return [self._title, *map(self._occupant, self._view.seats)]

    def heading(self) -> list[str]:
        view, points = self._view, self._ruleset.numbers.track_points
        war, revolution = view.tracks.war, view.tracks.revolution
        fair = _("Round {round} of at most {most}, edition {edition}. {player} goes first.")
        rigged = _("Round {round} of at most {most}, edition {edition}, fixed deal. {player} goes first.")
        first, top = who(view.first_seat or 0), len(points) - 1
        return [
            (rigged if view.rigged else fair).format(
                round=view.round, most=view.max_rounds, edition=view.edition, player=first
            ),
            _(
                "War {war} ({loyal} pts for Loyalists), Revolution {revolution} ({rebel} pts "
                "for Restorationists)."
            ).format(war=war, loyal=points[war], revolution=revolution, rebel=points[revolution]),
            _("A track at {top} or a score of {score} ends the game.").format(top=top, score=view.threshold),
            *self._under_way(),
        ]

    def _under_way(self) -> Iterator[str]:
        view, names = self._view, self._names
        if turn := view.turn:
            left = ngettext("{count} action left", "{count} actions left", turn.actions_left)
            notes = (
                who(turn.seat),
                left.format(count=turn.actions_left),
                self._some(_("used {names}"), turn.used),
            )
            yield _("Turn: {notes}.").format(notes=_parts(*notes))
        if attempt := view.attempt:
            hides = _("{player} has sent {agent} to hide {victim}.")
            text = (
                hides
                if attempt.action == "hide-royalty"
                else _("{player} has sent {agent} to assassinate {victim}.")
            )
            victim = names.victim(attempt.city, attempt.victim)
            yield text.format(player=who(attempt.seat), agent=names[attempt.assassin], victim=victim)
        if (asked := view.follow_up) and asked.kind == "change-side":
            yield _by(_("{player} is asked in secret whether to change sides."), asked.seat)
        elif asked:
            about = self._some(_(" ({names})"), [asked.agent] if asked.agent else asked.cities)
            yield _("{player} is asked {kind}{aside}.").format(
                player=who(asked.seat), kind=asked.kind, aside=about
            )
        if view.ending:
            yield _("The game ends after this action: {reason}.").format(reason=_(ENDINGS[view.ending]))
        if view.deadline:
            yield _("The prompt times out at {time}.").format(time=view.deadline)

    def players(self) -> list[str]:
        lines = [f"{self._occupant(seat)}: {self._player(seat)}" for seat in self._view.seats]
        return [self._title, _("Cubes are in stock/Limbo/pool, cards in hand/deck/discards."), *lines]

    def _occupant(self, seat: SeatView) -> str:
        if seat.name is None:
            return _by(_("{player} is free"), seat.seat)
        notes = _parts(
            self._view.you and self._view.you.seat == seat.seat and _("you"),
            seat.bot and _("bot {name}").format(name=seat.bot),
            seat.account and _("account {name}").format(name=in_quotes(seat.account)),
            seat.resigned and (_("lost on time") if seat.out_of_time else _("resigned")),
        )
        return f"{who(seat.seat)} {in_quotes(seat.name)}{notes and f' ({notes})'}"

    def _player(self, seat: SeatView) -> str:
        starting, owned = Counter(self._ruleset.box("starting")), Counter(seat.cards)
        kill, tokens = _("{agent} of {player}"), seat.double_agent_count
        kills = ", ".join(
            kill.format(agent=self._names[one.agent], player=who(one.seat)) for one in seat.kills
        )
        return _parts(
            _points(seat.score),
            seat.identity and side_name(seat.identity),
            _("known") if seat.known else _("unknown"),
            _("cubes {counts}").format(counts=f"{seat.stock}/{seat.limbo}/{seat.pool}"),
            _("cards {counts}").format(counts=f"{seat.hand_size}/{seat.deck_size}/{seat.discard_size}"),
            self._some(_("top discard {names}"), [seat.discard_top]),
            ngettext("{count} token", "{count} tokens", tokens).format(count=tokens),
            seat.mad_count and _("{count} Mad").format(count=seat.mad_count),
            self._some(_("gained {names}"), (owned - starting).elements()),
            self._some(_("lost {names}"), (starting - owned).elements()),
            self._some(_("playing {names}"), seat.in_play),
            self._some(_("effects {names}"), seat.effects),
            kills and _("killed {names}").format(names=kills),
            self._some(_("sacrificed {names}"), seat.sacrificed),
        )

    def cities(self) -> list[str]:
        lines = [_("Cities (bombs needed for the royalty/an agent), each with its face-up card:")]
        for city in self._view.cities:
            lines.append(self._city(city))
            if city.card:
                lines.append(
                    f" {self._face_up(city.card)}; " + _("{count} below").format(count=city.stack_size - 1)
                )
        if self._view.effects:
            lines += [_("Permanent effects:"), *[f" {self._face_up(card)}" for card in self._view.effects]]
        return lines

    def _city(self, city: CityView) -> str:
        printed, zombies = self._ruleset.cities[city.id], city.zombie_count
        royalty = {
            "alive": _("royalty {count} pts"),
            "hidden": _("royalty {count} pts hidden by {player}"),
            "assassinated": _("royalty {count} pts assassinated by {player}"),
        }[city.royalty]
        agents = ", ".join(self._agent(agent) for agent in self._view.agents if agent.city == city.id)
        return f"{self._names[city.id]} ({printed.royalty.bombs}/{printed.agent_bombs}): " + _parts(
            _("destroyed") if city.destroyed else _points(printed.points),
            _by(_("held by {player}"), city.controller),
            royalty.format(count=printed.royalty.points, player=who(city.royalty_seat or 0)),
            _by(_("sealed by {player}"), city.sealed_by),
            self._contest(city),
            zombies and ngettext("{count} zombie", "{count} zombies", zombies).format(count=zombies),
            agents and _("agents {names}").format(names=agents),
        )

    def _agent(self, agent: AgentView) -> str:
        count = self._ruleset.agents[agent.id].bombs
        bombs = count and ngettext("{count} bomb", "{count} bombs", count).format(count=count)
        notes = (who(agent.seat), agent.main and _("main"), agent.vampire and _("vampire"), bombs)
        return f"{self._names[agent.id]} ({_parts(*notes, between=' ')})"

    def _face_up(self, card: FaceUpCard) -> str:
        return _parts(self._card(card.id), self._contest(card))

    def _contest(self, place: CityView | FaceUpCard) -> str:
        counts = " ".join(f"{who(seat)}:{number}" for seat, number in enumerate(place.cubes) if number)
        cubes = counts and _("cubes {counts}").format(counts=counts)
        return _parts(
            place.blocked and _("blocked"), cubes, _by(_("{player} leads"), place.leader), between=", "
        )

    def _card(self, id: str) -> str:
        """Its symbols, and the ids of what else it does."""
        card, agent = self._ruleset.cards[id], self._ruleset.agents.get(id)
        gives = _parts(
            agent and _parts(_("agent"), agent.points and _points(agent.points), between=" "),
            symbols(card),
            *card.attempts,
            card.effect
            and _parts(card.free and _("free action"), card.effect, card.amount or card.points, between=" "),
            card.on_claim and _("{effect} when claimed").format(effect=card.on_claim),
            card.one_use and _("one use"),
            card.sanity and _("sanity"),
            between=", ",
        )
        return f"{self._names[id]} ({gives})" if gives else self._names[id]

    def supplies(self) -> list[str]:
        left, seen = self._view.supplies, self._view.seen
        supplies = _(
            "Supplies: {sanity} sanity tokens ({mad} Mad and {sane} Sane drawn), {double_agents} "
            "double-agent tokens, {effects} effects, {zombies} zombies, {blocking_discs} blocking discs"
        ).format(mad=seen.mad, sane=seen.sane, **asdict(left))
        gone = self._some(_("cards out of the game: {names}"), seen.cards)
        return [_parts(supplies, gone, self._some(_("tokens spent: {names}"), seen.double_agents))]

    def secrets(self) -> list[str]:
        if not (you := self._view.you):
            return []
        hand = [f"{copies} x " * (copies > 1) + self._card(id) for id, copies in Counter(you.hand).items()]
        side = _("Only you know: you are a {side}, with {count} pts for your side.")
        lines = [
            side.format(side=side_name(you.identity), count=you.side_score),
            _("Hand: {names}").format(names=", ".join(hand)) if hand else _("Hand: empty"),
            self._some(_("Deck, in no order: {names}"), you.deck),
            self._some(_("Discards: {names}"), you.discard),
            self._some(_("Double-agent tokens: {names}"), you.double_agents),
            self._some(_("Tokens to choose among: {names}"), you.drawn),
            self._some(_("Token put forward: {names}"), [you.offered]),
        ]
        return [line for line in lines if line]

    def final_count(self, result: Result) -> list[str]:
        titles, lines = part_titles(self._ruleset.edition), [_("Final count:")]
        for score in result.scores:
            parts = ", ".join(f"{titles.get(part, part)} {points}" for part, points in score.parts.items())
            lines.append(
                _parts(f"{who(score.seat)} {side_name(score.identity)} {score.total}", parts, between=": ")
            )
        return lines

    def _some(self, text: str, ids: Iterable[str | None]) -> str:
        """The text with these things as its `{names}`, if there are any."""
        counts = Counter(filter(None, ids)).items()
        listing = ", ".join(f"{copies} x " * (copies > 1) + self._names[id] for id, copies in counts)
        return listing and text.format(names=listing)

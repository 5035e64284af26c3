"""All that there is to say about one card, agent, city, player or track."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Struct

from emerald_engine.model.components import Card, Edition
from emerald_engine.model.view import AgentView, CityView, SeatView, View
from emerald_engine.model.vocabulary import about
from emerald_engine.words.cards import card_text
from emerald_engine.words.language import N_, _, commas, ngettext, sentences
from emerald_engine.words.names import names_of, side_name, track_name
from emerald_engine.words.scores import you_score

_KINDS = {
    "starting": N_("starting card"),
    "agent": N_("agent"),
    "game": N_("game card"),
    "city": N_("city"),
    "permanent": N_("permanent effect"),
}


class Note(Struct, frozen=True):
    """An explanation of one thing on the table."""

    title: str
    kind: Annotated[str, about('What it is, such as "game card, 2 copies". May be empty.')]
    lines: Annotated[list[str], about("Short paragraphs of whole sentences.")]
    rules: Annotated[list[str], about("The numbers of the rules to read.")]


def _cubes(count: int) -> str:
    return ngettext("{count} cube", "{count} cubes", count).format(count=count)


def _bombs(count: int) -> str:
    return ngettext("{count} bomb", "{count} bombs", count).format(count=count)


def _points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def symbols(card: Card) -> str:
    """Such as "1 cube, 2 gold, War +1"."""
    amounts = [
        card.cubes and _cubes(card.cubes),
        card.gold and _("{count} gold").format(count=card.gold),
        card.bombs and _bombs(card.bombs),
        *(f"{track_name(arrow.track)} {arrow.steps:+}" for arrow in card.arrows),
    ]
    return commas(amount for amount in amounts if amount)


class PrintedNotes:
    """What the edition says of its parts, with no game in play."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.cards = {card.id: card for card in edition.cards}
        self.cities = {city.id: city for city in edition.cities}
        self.agents = {agent.id: agent for agent in edition.agents}
        self.called = names_of(edition)

    def meaning(self, id: str) -> str:
        """All that a card gives."""
        card, told = self.cards[id], []
        if city := self.cities.get(id):
            told.append(_("Worth {points} to its controller.").format(points=_points(city.points)))
        if agent := self.agents.get(id):
            scoring = _("An agent with {bombs}, {points} for a Restorationist.")
            text = scoring if agent.points else _("An agent with {bombs}.")
            told.append(text.format(bombs=_bombs(agent.bombs), points=_points(agent.points)))
        if gives := symbols(card):
            told.append((_("Card: {symbols}.") if told else _("{symbols}.")).format(symbols=gives))
        return sentences([*told, card_text(card, self.edition)])

    def part(self, id: str) -> Note:
        """A card, city or agent. Raises `KeyError` if the edition has none of that id."""
        if id not in self.cards:
            text = _("An agent with {bombs}.").format(bombs=_bombs(self.agents[id].bombs))
            return Note(self.called[id], _("main agent"), [text], ["6", "10"])
        card, lines = self.cards[id], [self.meaning(id)]
        if city := self.cities.get(id):
            royal = city.royalty
            lines += [
                _("Royalty: {name}. {bombs} to assassinate or hide, for {points}.").format(
                    name=self.called.royals[id], bombs=_bombs(royal.bombs), points=_points(royal.points)
                ),
                _("An agent here takes {bombs} to assassinate.").format(bombs=_bombs(city.agent_bombs)),
            ]
        kind = _("{kind}, {count} copies") if card.copies > 1 else "{kind}"
        rules = ["4", "6", "3.5"] if city else ["6", "7"] if id in self.agents else ["2.5", "4", "6", "12"]
        return Note(self.called[id], kind.format(kind=_(_KINDS[card.kind]), count=card.copies), lines, rules)


class Notes(PrintedNotes):
    """The same, with what one view shows of each. `names` are the players' names, by seat."""

    def __init__(self, view: View, edition: Edition, names: Sequence[str]) -> None:
        super().__init__(edition)
        self.view = view
        self.names = names

    def part(self, id: str) -> Note:
        note = super().part(id)
        note.lines.extend(line for city in self.view.cities if city.id == id for line in self._city(city))
        note.lines.extend(self._standing(agent) for agent in self.view.agents if agent.id == id)
        return note

    def _city(self, city: CityView) -> Iterator[str]:
        if city.destroyed:
            yield _("It has been destroyed. Agents may still pass through it and stand in it.")
        else:
            held = _("Nobody controls it.")
            if city.controller is not None:
                held = _("{player} controls it.").format(player=self.names[city.controller])
            yield sentences([held, self.influence(city.cubes, city.id), self._lead(city.leader)])
        if city.sealed_by is not None:
            yield _("{player} has sealed it against all rivals.").format(player=self.names[city.sealed_by])
        if city.royalty_seat is not None:
            hidden = _("Its royalty was hidden by {player}.")
            fate = hidden if city.royalty == "hidden" else _("Its royalty was assassinated by {player}.")
            yield fate.format(player=self.names[city.royalty_seat])
        if card := city.card:
            face_up = _("{card} is face up, on a stack of {count}.")
            face_up = face_up.format(card=self.called[card.id], count=city.stack_size)
            contest = self.influence(card.cubes, city.id), self._lead(card.leader)
            yield sentences([face_up, self.meaning(card.id), *contest])
        for agent in self.view.agents:
            if agent.city == city.id:
                bombs = _("They have {bombs}.").format(bombs=_bombs(self.agents[agent.id].bombs))
                yield sentences([self._standing(agent), bombs])
        if count := city.zombie_count:
            yield ngettext("It holds {count} zombie.", "It holds {count} zombies.", count).format(count=count)
        fares = sorted(self.edition.fares()[city.id].items(), key=lambda fare: fare[1])
        yield _("Gold to reach: {fares}.").format(fares=commas(f"{self.called[to]} {n}" for to, n in fares))

    def _lead(self, seat: int | None) -> str:
        return "" if seat is None else _("{player} leads.").format(player=self.names[seat])

    def _standing(self, agent: AgentView) -> str:
        main = _("{agent}, the main agent of {player}, is in {city}.")
        text = main if agent.main else _("{agent}, an agent of {player}, is in {city}.")
        text = text.format(
            agent=self.called[agent.id], player=self.names[agent.seat], city=self.called[agent.city]
        )
        return sentences([text, _("They are a vampire.") * agent.vampire])

    def influence(self, cubes: Sequence[int], city: str | None) -> str:
        """Who has how much towards claiming a place with these cubes, in this city or in none."""
        shares = []
        for seat, placed in enumerate(cubes):
            count = sum(agent.seat == seat and agent.city == city for agent in self.view.agents)
            agents = ngettext("{count} agent", "{count} agents", count).format(count=count)
            if amounts := [_cubes(placed)] * bool(placed) + [agents] * bool(count):
                is_you = self.view.you and self.view.you.seat == seat
                shares.append(f"{_('you') if is_you else self.names[seat]} {' + '.join(amounts)}")
        if not shares:
            return _("Nobody has influence there.")
        return _("Influence: {shares}.").format(shares=commas(shares))

    def holdings(self, seat: SeatView) -> list[str]:
        """What a player has gained since the deal, which everyone may know."""
        lists = {
            _("Effects: {names}."): seat.effects,
            _("Cards: {names}."): [card for card in seat.cards if self.cards[card].kind != "starting"],
            _("In play: {names}."): seat.in_play,
            _("Top discard: {names}."): [seat.discard_top] if seat.discard_top else [],
            _("Killed: {names}."): [kill.agent for kill in seat.kills],
            _("Sacrificed: {names}."): seat.sacrificed,
        }
        return [text.format(names=self.called.listing(ids)) for text, ids in lists.items() if ids]

    def player(self, number: int) -> Note:
        seat = self.view.seats[number]
        cubes = _(
            "Cubes: {stock} in stock to place, {limbo} in Limbo to retrieve, {pool} in the pool to buy."
        )
        lines = [cubes.format(stock=seat.stock, limbo=seat.limbo, pool=seat.pool), *self.holdings(seat)]
        kind = _("the bot {name}").format(name=seat.bot) if seat.bot else ""
        return Note(self.names[number], kind, lines, ["9", "5", "8", "7"])

    def track(self, track: str) -> Note:
        points = self.edition.numbers.track_points
        if track == "war":
            worth = _("War is worth {points} to each Loyalist.").format(points=points[self.view.tracks.war])
        else:
            worth = _("Revolution is worth {points} to each Restorationist.")
            worth = worth.format(points=points[self.view.tracks.revolution])
        spaces = _("Points by space: {points}. The game ends when the marker reaches the top.")
        return Note(
            track_name(track), "", [worth, spaces.format(points=commas(map(str, points)))], ["3.6", "10"]
        )

    def side(self) -> Note:
        """The viewer's side. Like `piles`, it is only for a view with a seat."""
        you = self.view.you
        assert you is not None
        revealed = self.view.seats[you.seat].identity
        text = (
            _("You are a {side}, with {points}.")
            if revealed
            else _("You are secretly a {side}, with {points}.")
        )
        text = text.format(side=side_name(you.identity), points=_points(you.side_score))
        return Note(side_name(you.identity), "", [text, you_score(you.identity, self.edition)], ["9", "10"])

    def piles(self) -> Note:
        you = self.view.you
        assert you is not None
        deck = _("Deck, in no order: {names}.") if you.deck else _("Your deck is empty.")
        discards = _("Discard pile: {names}.") if you.discard else _("Your discard pile is empty.")
        lines = [
            deck.format(names=self.called.listing(you.deck)),
            discards.format(names=self.called.listing(you.discard)),
        ]
        return Note(_("Deck and discards"), "", lines, ["2"])

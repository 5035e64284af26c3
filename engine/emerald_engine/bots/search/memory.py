"""What the events tell that a view of the position does not, and the worlds that fit both."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import accumulate, count, islice
from typing import Final

from emerald_engine.bots.heuristic.sides import leanings, line_ups
from emerald_engine.model import events
from emerald_engine.model.state import Player
from emerald_engine.model.view import View
from emerald_engine.rules.deal import less
from emerald_engine.rules.position import Position
from emerald_engine.rules.ruleset import Ruleset
from emerald_engine.rules.sample import deal_secrets, shown_position

ARROW_TELLS: Final = 1.0  # the leaning that each step of a marker shows
ATTEMPT_TELLS: Final = {"assassinate-royalty": 2.0, "hide-royalty": -2.0, "assassinate-agent": 0.0}
MOST_TOLD: Final = 6.0  # a player may be bluffing
# Stepping round [0, 1) by this spreads even a few worlds evenly over the line-ups.
GOLDEN_STEP: Final = 0.6180339887


class Memory:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.last_seq = 0
        self.leanings: defaultdict[int, float] = defaultdict(float)
        self.discards: defaultdict[int, list[str]] = defaultdict(list)  # seen to go there since the shuffle

    def copy(self) -> "Memory":
        twin = Memory(self.ruleset)
        twin.last_seq, twin.leanings, twin.discards = (
            self.last_seq,
            self.leanings.copy(),
            deepcopy(self.discards),
        )
        return twin

    def note(self, news: Iterable[events.Event]) -> None:
        for event in news:
            if event.seq > self.last_seq:
                self.last_seq = event.seq
                self._note_side(event)
                self._note_cards(event)

    def _note_side(self, event: events.Event) -> None:
        match event:
            case events.MarkerMoved(seat=int(seat), track=track, steps=steps):
                self.leanings[seat] += ARROW_TELLS * (steps if track == "revolution" else -steps)
            case events.AttemptMade():
                self.leanings[event.seat] += ATTEMPT_TELLS[event.action]

    def _note_cards(self, event: events.Event) -> None:
        match event:
            case events.DeckShuffled():
                self.discards[event.seat].clear()
            case (
                events.InfluencePlaced()
                | events.InfluenceRetrieved()
                | events.InfluenceBought()
                | events.AgentsMoved()
            ):
                self.discards[event.seat] += event.pay
            case events.AttemptMade():
                self.discards[event.seat] += (*event.pay, *self._unless_used_up(event.card))
            case events.CardPlayed():
                self.discards[event.seat] += self._unless_used_up(event.card)
            case (
                events.Claimed(seat=seat, card=card)
                | events.CardsDiscarded(seat=seat, top=card)
                | events.AgentTaken(seat=seat, agent=card)
                | events.MarkerMoved(seat=int(seat), card=str(card))
            ):
                self.discards[seat].append(card)

    def _unless_used_up(self, card: str) -> tuple[str, ...]:
        return () if self.ruleset.cards[card].one_use else (card,)

    def worlds(self, view: View, seed: str) -> Iterator[Position]:
        """Whole games without end, dealt as by `Game.sample`, with each line-up as often as it is likely."""
        assert view.you is not None
        shown = shown_position(view, self.ruleset)
        me = shown.players[view.you.seat]
        for rival in shown.clockwise_from(me.seat):
            self._recall_discards(rival, view.seats[rival.seat].discard_size)
        told = [
            leaning + max(-MOST_TOLD, min(MOST_TOLD, self.leanings[seat]))
            for seat, leaning in enumerate(leanings(shown))
        ]
        possible, chances = zip(*line_ups(shown, me, told), strict=True)
        bounds = list(accumulate(chances[:-1]))
        for number in count():
            sides = possible[bisect(bounds, (0.5 + number * GOLDEN_STEP) % 1)]
            yield deal_secrets(shown, view, f"{seed}/{number}", sides)

    def _recall_discards(self, rival: Player, size: int) -> None:
        """Put what was seen under the top discard, leaving out cards that the rival no longer owns."""
        showing = rival.in_play + rival.discard
        seen = Counter(less(self.discards[rival.seat], showing)) & Counter(less(rival.cards, showing))
        rival.discard = (*islice(seen.elements(), size - len(rival.discard)), *rival.discard)

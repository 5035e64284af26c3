"""A game in play."""

from collections.abc import Mapping

from msgspec.structs import replace

from emerald_engine.model.events import Declined, Event
from emerald_engine.model.moves import Decline, Move
from emerald_engine.model.state import SNAPSHOT_FORMAT, Player, State
from emerald_engine.model.values import FollowUp
from emerald_engine.rules.ruleset import Ruleset


class Position(State, kw_only=True):
    """What is saved, plus what is looked up or derived."""

    ruleset: Ruleset
    log: list[Event]
    # Every target that exists now, with the card that claiming it wins; those with no blocking disc; and by
    # seat, those that it may add cubes to or claim. `places.survey` replaces them, so copies can share them.
    places: Mapping[str, str] = {}
    unblocked: Mapping[str, str] = {}
    open_places: tuple[Mapping[str, str], ...] = ()
    reason_to_end: str | None = None  # as of the last `turns.refresh`

    @property
    def last_seq(self) -> int:
        return self.earlier_events + len(self.log)

    def change_city(self, city: str, **changes: object) -> None:
        self.cities[city] = replace(self.cities[city], **changes)

    def clockwise_from(self, seat: int) -> list[Player]:
        """The other players, starting at this seat's left."""
        return self.players[seat + 1 :] + self.players[:seat]

    def ask(self, kind: str, *seats: int) -> None:
        """Open a new prompt."""
        self.prompt_id += 1
        self.prompt_kind = kind
        self.waiting_for = seats

    def ask_follow_up(self, follow_up: FollowUp) -> None:
        self.follow_up = follow_up
        self.ask(follow_up.kind, follow_up.seat)

    def close_follow_up(self, answer: Move) -> FollowUp:
        """The question being answered. A refusal is logged here; a pick shows by what it does."""
        follow_up, self.follow_up = self.follow_up, None
        assert follow_up is not None
        if isinstance(answer, Decline):
            self.log.append(Declined(follow_up.seat, follow_up.kind))
        return follow_up

    def fork(self) -> "Position":
        """An independent copy."""
        players = [replace(one, placed=one.placed.copy(), agents=one.agents.copy()) for one in self.players]
        return replace(self, players=players, cities=self.cities.copy(), log=self.log.copy())


def empty_position(
    ruleset: Ruleset, seed: str, seed_hash: str | None, max_rounds: int, threshold: int
) -> Position:
    """Nothing is dealt yet."""
    version = ruleset.edition.rules_version
    return Position(
        SNAPSHOT_FORMAT,
        seed,
        seed_hash,
        max_rounds,
        threshold,
        rules_version=version,
        ruleset=ruleset,
        log=[],
    )

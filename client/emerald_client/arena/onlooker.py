"""What is kept and shown of a match's games as they end, when there is no --out."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Final

from emerald_client.arena.game import Outcome
from emerald_client.arena.plan import Fixture
from emerald_client.render.text import quoted_for_shell

_FAULTS_SHOWN: Final = 5


class Onlooker:
    """Keeps records in a folder, if given one. Shows each bot's first faults, and how to replay them."""

    def __init__(self, records: Path | None, tell: Callable[[str], None]) -> None:
        self._records, self._tell = records, tell
        self._faults = Counter[str]()
        self._earlier = 0
        if records:
            records.mkdir(parents=True, exist_ok=True)
            # It counts on from the last, so that a second match overwrites nothing.
            numbers = (path.stem.removeprefix("game-") for path in records.glob("game-*.json"))
            self._earlier = max((int(number) for number in numbers if number.isdecimal()), default=0)

    def earlier(self, fixture: Fixture) -> None:
        """Nothing is resumed."""

    def add(self, fixture: Fixture, outcome: Outcome) -> None:
        if path := self._records and self._records / f"game-{self._earlier + fixture.number + 1:05}.json":
            with path.open("xb") as file:
                file.write(outcome.record)
        for fault in outcome.game.faults:
            name = fixture.entrants[fault.seat].name
            self._faults[name] += 1
            if self._faults[name] <= _FAULTS_SHOWN:
                self._tell(f"\nFault ({fault.kind}) in game {fixture.number + 1}: {name} {fault.detail}")
                if path:
                    self._tell(
                        f"See: emerald replay {quoted_for_shell(path)} --seat {fault.seat} --at {fault.at}"
                    )
            elif self._faults[name] == _FAULTS_SHOWN + 1:
                self._tell(f"\nFurther faults of {name} are only counted.")

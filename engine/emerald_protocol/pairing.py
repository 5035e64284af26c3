"""Who plays whom, and in which seat. Entrants are numbered from 0, in the order in which they entered.

With fewer entrants than a table has seats, the table is that much smaller.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import combinations, permutations

from msgspec import Struct

from emerald_engine.model.errors import InvalidOption
from emerald_engine.model.vocabulary import MAX_PLAYERS, MIN_PLAYERS

# The entrants of one game, by seat.
Table = tuple[int, ...]


class Round(Struct, frozen=True):
    """Games that can be played at once. `byes` are the entrants who get points for sitting it out."""

    tables: tuple[Table, ...]
    byes: tuple[int, ...] = ()


def round_robin(entrants: int, size: int, cycle: int = 0) -> list[Round]:
    """A schedule in which every two entrants meet, and all play equally often, so no bye earns points.

    At tables of two, each pair meets once, and an entrant has each seat equally often, to within one game.
    At larger tables some pairs must meet more than once, and everyone has each seat exactly as often.
    For a longer event, play `cycle` 0, 1 and so on: these swap the seats of two, and mix larger tables anew.
    """
    size = _table_size(entrants, size)
    if size == 2:
        step = -1 if cycle % 2 else 1
        return [Round(tuple(pair[::step] for pair in pairs)) for pairs in _circle(entrants)]
    circle = sorted(range(entrants), key=lambda one: sha256(f"{cycle}:{one}".encode()).digest())
    return _in_rounds(
        tuple(circle[(start + offset) % entrants] for offset in pattern)
        for pattern in _patterns(entrants, size)
        for start in sorted(range(entrants), key=lambda start: start % size)
    )


def swiss(order: Sequence[int], size: int, earlier: Sequence[Round]) -> Round:
    """The next round, for entrants in the `order` of the standings, best first.

    Those left over get a bye, which goes to the low placed among those who have had fewest. The rest sit
    near their neighbours in the standings. At tables of two nobody meets twice if any pairing avoids it,
    and nobody then has a seat three times running if any such pairing avoids that.
    At larger tables no quick method finds the best, so entrants swap while that saves a second meeting.
    """
    size = _table_size(len(order), size)
    past = _Past(earlier)
    tables, byes = _matched(order, past) if size == 2 else _grouped(order, size, past)
    return Round(tuple(map(past.seated, tables)), tuple(byes))


def swiss_rounds(entrants: int) -> int:
    """The usual length of a Swiss: enough rounds for a knock-out of pairs, and two more to order the rest."""
    return min((entrants - 1).bit_length() + 2, entrants - 1 + entrants % 2)


def _table_size(entrants: int, size: int) -> int:
    if not MIN_PLAYERS <= size <= MAX_PLAYERS:
        raise InvalidOption("players", f"A table seats {MIN_PLAYERS} to {MAX_PLAYERS}.")
    if entrants < MIN_PLAYERS:
        raise InvalidOption("entrants", f"It takes at least {MIN_PLAYERS} entrants.")
    return min(size, entrants)


def _circle(entrants: int) -> list[list[Table]]:
    """The circle method: an odd number stand in a ring, and in each round one of them faces the centre."""
    ring = entrants - 1 + entrants % 2
    rounds = []
    for turn in range(ring):
        pairs: list[Table] = [((turn + gap) % ring, (turn - gap) % ring) for gap in range(1, ring // 2 + 1)]
        if ring < entrants:
            pairs.append((turn, ring))
        # Seats alternate along the ring, and the centre's from round to round.
        flips = [*range(ring // 2), turn]
        rounds.append([pair[:: -1 if flip % 2 else 1] for pair, flip in zip(pairs, flips, strict=False)])
    return rounds


def _patterns(entrants: int, size: int) -> list[list[int]]:
    """Groups of places on a circle of entrants, which between them hold every distance around it.

    Turning a group once around the circle seats everyone once in each seat, and brings together all who are
    one of its distances apart. Each place is chosen to add the distances that have been used least.
    """
    used = [0] * entrants
    patterns = []

    def distances(place: int, pattern: list[int]) -> list[int]:
        return [gap % entrants for other in pattern for gap in (place - other, other - place)]

    def cost(gaps: list[int]) -> tuple[int, int]:
        return -len({gap for gap in gaps if not used[gap]}), sum(used[gap] for gap in gaps)

    while not all(used[1:]):
        pattern = [0]
        while len(pattern) < size:
            free = (place for place in range(entrants) if place not in pattern)
            best = min(free, key=lambda place: cost(distances(place, pattern)))
            for gap in distances(best, pattern):
                used[gap] += 1
            pattern.append(best)
        patterns.append(pattern)
    return patterns


def _in_rounds(tables: Iterable[Table]) -> list[Round]:
    """Each table in the first round in which all of its entrants are free."""
    rounds: list[tuple[set[int], list[Table]]] = []
    for table in tables:
        free = next((one for one in rounds if one[0].isdisjoint(table)), None)
        if free is None:
            rounds.append(free := (set(), []))
        free[0].update(table)
        free[1].append(table)
    return [Round(tuple(tables)) for _, tables in rounds]


class _Past:
    """What the earlier rounds of a Swiss gave each entrant."""

    def __init__(self, earlier: Sequence[Round]) -> None:
        tables = [table for one in earlier for table in one.tables]
        self.byes = Counter(entrant for one in earlier for entrant in one.byes)
        self.met = Counter(pair for table in tables for pair in permutations(table, 2))
        self._had = Counter(place for table in tables for place in enumerate(table))
        self._last_two: dict[int, list[int]] = {}
        for table in tables:
            for seat, entrant in enumerate(table):
                self._last_two[entrant] = [*self._last_two.get(entrant, [])[-1:], seat]

    def is_overdone(self, seat: int, entrant: int, size: int) -> bool:
        """Whether it would be their third time running in that seat, or three more times than in another."""
        least = min(self._had[other, entrant] for other in range(size))
        return self._last_two.get(entrant) == [seat, seat] or self._had[seat, entrant] - least >= 2

    def seated(self, entrants: Table) -> Table:
        """The order with the fewest seats overdone, then had before, then had last time."""
        size = len(entrants)
        costs = {
            (seat, one): self.is_overdone(seat, one, size) * 10_000
            + self._had[seat, one] * 10
            + (self._last_two.get(one, [])[-1:] == [seat])
            for seat in range(size)
            for one in entrants
        }
        return min(permutations(entrants), key=lambda table: sum(map(costs.__getitem__, enumerate(table))))


def _matched(order: Sequence[int], past: _Past) -> tuple[list[Table], list[int]]:
    """The cheapest pairs, by a maximum-weight matching. With an odd number, one is paired with the bye."""
    import rustworkx  # Here, so that commands which pair no Swiss need not load it.

    count = len(order)
    # Each of these costs more than all that the lesser ones can add up to.
    overdone_seat = (count + 1) ** 3
    second_meeting = overdone_seat * (count + 1)
    overdone = [[past.is_overdone(seat, entrant, 2) for seat in (0, 1)] for entrant in order]
    costs = {
        (high, low): (low - high) ** 2
        + overdone_seat * min(overdone[high][seat] + overdone[low][1 - seat] for seat in (0, 1))
        + second_meeting * past.met[order[high], order[low]] ** 2
        for high, low in combinations(range(count), 2)
    }
    if count % 2:
        fewest = min(past.byes[entrant] for entrant in order)
        costs |= {(at, count): (count - at) ** 2 for at in range(count) if past.byes[order[at]] == fewest}
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count + count % 2))
    most = max(costs.values()) + 1
    graph.add_edges_from([(*pair, most - cost) for pair, cost in costs.items()])
    pairs = sorted(map(sorted, rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)))
    tables: list[Table] = [(order[high], order[low]) for high, low in pairs if low < count]
    return tables, [order[high] for high, low in pairs if low == count]


def _grouped(order: Sequence[int], size: int, past: _Past) -> tuple[list[Table], list[int]]:
    lowest_first = order[::-1]
    byes = sorted(lowest_first, key=past.byes.__getitem__)[: len(order) % size]
    playing = [entrant for entrant in order if entrant not in byes]
    _avoid_repeats(playing, size, past.met)
    return [tuple(playing[at : at + size]) for at in range(0, len(playing), size)], byes


def _avoid_repeats(line: list[int], size: int, met: Counter[tuple[int, int]]) -> None:
    """`line` fills table after table. Swap entrants, the nearest first, while that saves a second meeting."""

    def table_at(place: int) -> list[int]:
        first = place - place % size
        return line[first : first + size]

    def repeats(*places: int) -> int:
        return sum(met[pair] ** 2 for place in places for pair in combinations(table_at(place), 2))

    def swap_helps(here: int, there: int) -> bool:
        before = repeats(here, there)
        line[here], line[there] = line[there], line[here]
        if repeats(here, there) < before:
            return True
        line[here], line[there] = line[there], line[here]
        return False

    # Every swap saves a repeat, so this ends.
    swapped = True
    while swapped:
        swapped = False
        for here in range(len(line)):
            if any(met[line[here], other] for other in table_at(here)):
                nearest = (there for gap in range(1, len(line)) for there in (here + gap, here - gap))
                swapped |= any(swap_helps(here, there) for there in nearest if 0 <= there < len(line))

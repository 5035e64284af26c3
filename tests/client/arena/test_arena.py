"""`emerald arena`: who sits where, what is counted, and that it repeats."""

import json
from collections import Counter
from statistics import median

import pexpect
import pytest

from emerald_client.arena.jobs import jobs_for
from emerald_engine.record import load_record, verify
from tests.client.bot_runner.running import python
from tests.engine.playing import FIXTURES
from tests.support.environment import EMERALD, user_environment


@pytest.fixture
def match(offline, tmp_path):
    """Play a match, and return its standings and all the records kept so far."""

    def play(line):
        standings = offline.json(f"arena {line} --jobs 1 --records {tmp_path}/kept/games")
        return standings, [load_record(path.read_bytes()) for path in sorted(tmp_path.glob("kept/games/*"))]

    return play


def initials(record):
    return "".join(name[0] for name in record.options.names)


@pytest.mark.parametrize(
    ("specs", "seatings"),
    [
        ("heuristic random random", ["0hrr", "0rhr", "0rrh", "1hrr"]),
        ("heuristic random heuristic random", ["0hrhr", "0rhrh", "1hrhr", "1rhrh"]),
        ("random random", ["0rr", "1rr", "2rr", "3rr"]),
    ],
)
def test_each_deal_is_played_once_in_each_different_seating(match, specs, seatings):
    standings, records = match(f"{specs} --games 4 --seed s --max-rounds 1")
    assert [record.seed.removeprefix("s/") + initials(record) for record in records] == seatings
    assert (standings["games"], standings["deals"]) == (4, int(seatings[-1][0]) + 1)


def test_the_standings_are_what_the_records_say(match):
    standings, records = match("heuristic random random --games 9 --seed 1 --max-rounds 30")
    wins, sides, places, own_sides, royalty = (Counter() for _ in range(5))
    ends = [verify(record).view() for record in records]
    for record, end in zip(records, ends, strict=True):
        strong = initials(record).index("h")
        own_sides[end.seats[strong].identity] += 1
        royalty.update(city.royalty for city in end.cities)
        for winner in end.result.winners:
            part = 1 / len(end.result.winners)
            wins[(winner - strong) % 3] += part
            places[(winner - end.first_seat) % 3] += part
            sides[end.seats[winner].identity] += part * bool(end.result.eliminated_side)

    bots = standings["bots"]
    assert [bot["wins"] for bot in bots] == pytest.approx([wins[at] for at in range(3)])
    assert all(
        bot["ci95"][0] <= bot["win_rate"] == round(bot["wins"] / 9, 4) <= bot["ci95"][1] for bot in bots
    )
    assert Counter({side: row["games"] for side, row in bots[0]["sides"].items()}) == own_sides
    assert sum(row["wins"] for row in bots[0]["sides"].values()) == bots[0]["wins"]
    assert standings["turn_order_wins"] == pytest.approx([places[at] for at in range(3)])
    assert Counter(standings["mixed_side_wins"]) == sides and standings["mixed_games"] == sides.total()
    assert standings["reasons"] == Counter(end.result.reason for end in ends)
    assert standings["rounds"]["median"] == median(end.round for end in ends)
    assert standings["royalty"] == {fate: round(royalty[fate] / 9, 3) for fate in ("assassinated", "hidden")}


def test_the_counts_are_what_the_moves_of_the_records_say(match):
    standings, records = match("heuristic random heuristic --games 6 --seed 2 --max-rounds 30")
    moves = [entry.move for record in records for entry in record.moves]
    claims = Counter(move.target.partition(":")[0] for move in moves if move.action == "claim")
    events = [event for record in records for event in verify(record).log]
    assert {name: round(6 * mean) for name, mean in standings["counts"].items()} == {
        "game_cards": claims["stack"],
        "cities": claims["city"],
        "permanent_effects": claims["effect"],
        "blocking_actions": sum(event.type == "block-changed" for event in events),
        "marker_moves": sum(event.type == "marker-moved" and event.card is not None for event in events),
        "attempts_on_agents": sum(move.action == "assassinate-agent" for move in moves),
    }


def test_a_shared_win_counts_a_part_for_each(offline):
    setup = json.dumps({"identities": ["loyalist"] * 3, "decks": [[]] * 3})
    line = ["arena", *["random"] * 3, "--games=6", "--jobs=1", "--seed=1", "--max-rounds=1", "--setup", setup]
    standings = offline.json(line)
    assert [bot["wins"] for bot in standings["bots"]] == [2, 2, 2]
    assert (standings["mixed_games"], standings["mixed_side_wins"]["loyalist"]) == (0, 0)
    assert "Restorationists -, Loyalists -, in 0 games with both" in offline([*line, "--statistics"]).out


def test_the_same_seed_gives_the_same_games_for_any_jobs(offline, tmp_path):
    def play(seed, jobs):
        folder = tmp_path / f"{seed}-{jobs}"
        options = ["--games=8", "--max-rounds=5", f"--seed={seed}", f"--jobs={jobs}", f"--records={folder}"]
        standings = offline.json(["arena", python("Dice"), "heuristic", *options])
        assert len(standings.pop("thinking_ms")) == 2
        return standings, [path.read_bytes() for path in sorted(folder.iterdir())]

    alone = play("a", 1)
    assert play("a", 3) == alone
    assert play("b", 1)[1] != alone[1]


@pytest.mark.parametrize("name", ["GlobalNumPy", "OwnNumPy"])
def test_a_bot_that_draws_from_numpy_repeats_too(match, name):
    standings, _ = match(f"{python(name)} random --games 3 --max-rounds 3 --seed 1")
    _, records = match(f"{python(name)} random --games 3 --max-rounds 3 --seed 1")
    assert standings["bots"][0]["faults"] == 0 and records[:3] == records[3:]


def test_a_drawn_seed_is_reported_and_a_second_match_overwrites_no_record(match):
    standings, first = match("random random --games 2 --max-rounds 2")
    again = f"--seed {standings['seed']} --edition {standings['edition']}"
    assert match(f"random random --games 2 --max-rounds 2 {again}")[1] == first * 2


def test_a_match_uses_the_edition_given(match, tmp_path):
    box = tmp_path / "box.toml"
    box.write_text((FIXTURES / "edition.toml").read_text().replace('"London"', '"伦敦"'), encoding="utf-8")
    _, [record] = match(f"heuristic random --games 1 --max-rounds 2 --edition {box}")
    assert record.edition.cities[0].name == "伦敦"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("random", "Give 2 to 5 bots"),
        ("random " * 6, "add --table-size"),
        ("random random --table-size 3", "needs as many bots"),
        ("random random --table-size 6", "--table-size"),
        ("random random --start-timeout nan", "--start-timeout"),
        ("random random --games 0", "--games"),
        ("random random --timeout nan", "--timeout"),
        ("random random --timeout 2d", "from 0.01s to 1d"),
        ("random random --max-rounds 0", "from 1 to 200"),
        (f"random random --seed {'x' * 300}", "seed"),
        ("random random --setup '{\"first_seat\": 2}'", "Give a seat from 0 to 1"),
        ("random random --setup '{\"sides\": 2}'", "unknown field `sides`"),
    ],
)
def test_bad_options_say_what_to_change(offline, line, advice):
    assert advice in offline.json(f"arena {line}", 2)["detail"]


def test_a_terminal_gets_a_progress_bar_and_a_table_that_fits(tmp_path):
    words = ["arena", python("First"), "random", "--games=4", "--jobs=1", "--max-rounds=1", "--seed=1"]
    with pexpect.spawn(
        str(EMERALD), words, env=user_environment(tmp_path) | {"NO_COLOR": "1"}, timeout=60
    ) as arena:
        progress, _, page = arena.read().decode().partition("4 games on 4 deals, seed 1")
    assert "2/4" in progress and "4/4" in progress
    assert "classes.py:First" in page and max(map(len, page.splitlines())) <= 80


@pytest.mark.parametrize(("platform", "most"), [("win32", 61), ("linux", 128)])
def test_the_arena_starts_no_more_jobs_than_the_system_can_wait_on(monkeypatch, platform, most):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", platform)
        jobs = jobs_for(jobs=128, games=1000), jobs_for(jobs=128, games=3)
    assert jobs == (most, 3)

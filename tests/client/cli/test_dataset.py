"""`emerald dataset`, checked against the environment itself."""

import numpy as np
from msgspec import json
from msgspec.structs import replace
from pyarrow import parquet

from emerald_engine import Game, Setup
from emerald_engine.env import env
from emerald_engine.match import Match
from emerald_engine.record import replay, steps


def recorded(seed, players=2):
    match = Match(Game.new(players, seed, max_rounds=5), ["heuristic", *["random"] * (players - 1)])
    match.play()
    return match.record([f"Player {seat}" for seat in range(players)])


def rows_of(offline, tmp_path, *records):
    (tmp_path / "games.jsonl").write_bytes(json.Encoder().encode_lines(records))
    told = offline.json(f"dataset {tmp_path / 'games.jsonl'} -o {tmp_path / 'games.parquet'}")
    rows = parquet.read_table(told["file"]).to_pylist()
    assert (told["games"], told["rows"]) == (len(records), len(rows))
    return rows


def test_the_rows_are_what_the_environment_shows_and_takes(offline, tmp_path):
    rows = iter(rows_of(offline, tmp_path, recorded(1), recorded(2, players=3)))
    for seed, players in ((1, 2), (2, 3)):
        table, record = env(players, max_rounds=5), recorded(seed, players)
        table.reset(seed=seed)
        while table.unwrapped.game.result is None:
            row, seen = next(rows), table.last()[0]
            assert np.array_equal(row["observation"], seen["observation"])
            assert np.array_equal(row["mask"], seen["action_mask"])
            assert (row["player"], row["players"]) == (f"Player {record.moves[row['at']].seat}", players)
            assert row["reward"] == (1 if row["seat"] in record.result.winners else -1)
            table.step(row["action"])
        assert table.unwrapped.game.result == record.result
    assert next(rows, None) is None


def test_only_moves_that_a_player_chose_and_left_standing_are_rows(offline, tmp_path):
    game = Game.new(3, 1, max_rounds=2, setup={"first_seat": 0})
    match = Match(game, [], setup=Setup(first_seat=0), takebacks=True)
    while game.prompt_kind != "turn":
        match.apply(seat := game.waiting_for[0], game.timeout_move(seat), "timeout")
    match.apply(0, {"action": "pass"})
    match.take_back(0)
    match.apply(0, {"action": "end-turn"})
    match.resign(1)
    match.play()
    match.resign(2)
    rows = rows_of(offline, tmp_path, match.record())
    assert [(row["at"], row["seat"]) for row in rows] == [(5, 0)]


def test_an_altered_record_is_named_and_costs_no_file(offline, tmp_path):
    good, output = recorded(1), tmp_path / "games.parquet"
    rows_of(offline, tmp_path, good)
    before = output.read_bytes()
    losers = [1 - good.result.winners[0]]
    for bad in (
        replace(good, moves=good.moves[1:]),
        replace(good, result=replace(good.result, winners=losers)),
    ):
        (tmp_path / "bad.jsonl").write_bytes(json.Encoder().encode_lines([good, bad]))
        assert (
            "bad.jsonl:2: This record was altered"
            in offline(f"dataset {tmp_path}/bad.jsonl -o {output}", 1).words
        )
    assert output.read_bytes() == before and not list(tmp_path.glob("*.part"))
    assert "there already" in offline(f"dataset {tmp_path}/games.jsonl -o {tmp_path}/games.jsonl", 2).words


def test_steps_gives_each_move_with_the_game_just_before_it():
    record = recorded(3)
    for at, (game, seat, move) in enumerate(steps(record)):
        assert (seat, move) == (record.moves[at].seat, record.moves[at].move)
        assert game.snapshot() == replay(record, at).snapshot()
    assert at == len(record.moves) - 1 and game.result == record.result

"""Finding one's games and taking them away, by command."""

import json
import webbrowser

import pytest

from emerald_client import Client
from emerald_client.errors import Unavailable
from emerald_client.storage.records import read_records
from tests.support.release_1_1 import FOLDER
from tests.support.waiting import wait_until

RECORDS = [
    json.loads((FOLDER / f"engine/{name}.record.json").read_bytes()) for name in ("aborted", "taken-back")
]


def lose(shell, options=""):
    made = shell.json(f"new --players 2 --bots random {options}")
    shell("resign --yes")
    return made["id"]


def test_a_guest_registers_and_then_finds_and_exports_every_game(shell, unique, tmp_path):
    games = [lose(shell, "--name Wanderer --private")]
    assert "has the 1 game saved here" in shell(f"register {unique('Ada')} --password 'long enough'").words
    key = shell.json("account new-key")["key"]
    games += [lose(shell) for _ in range(6)]

    shell.on("laptop")(f"login {unique('Ada')} --key {key}")
    assert "emerald games --all" in shell("games").words
    listed = shell.json("games --all")["games"]
    assert [(one["id"], one["won"]) for one in listed] == [(id, False) for id in reversed(games)]
    screen = shell("games --all").words
    assert all(word in screen for word in (games[0], "Pickman", listed[-1]["side"].title(), "Date"))
    wait_until(lambda: sum(one["games"] for one in shell.json("whoami")["results"]) == 7, "the results")
    assert "Side" in shell("whoami").words

    file = tmp_path / "games.jsonl"
    assert shell.json(f"export -o {file}")["games"] == 7
    assert [one["game"] for one in shell.json(f"replay {file}")["games"]] == games[::-1]
    assert shell.json(f"replay {file} --game {games[0]}")["seats"][0]["name"] == "Wanderer"


def test_another_guests_games_are_left_alone(shell, unique):
    lose(shell, "--name Wanderer")
    lose(shell, "--name Stranger")
    assert "saved here" not in shell(f"register {unique('Ada')} --password 'long enough'").words
    assert shell.json("whoami")["results"] == []


def test_an_export_that_fails_leaves_the_earlier_file(shell, unique, tmp_path, monkeypatch):
    def broken(client, tournament=None):
        yield b"{}"
        raise Unavailable({"code": "unreachable", "detail": "It broke off."})

    (folder := tmp_path / "saved").mkdir()
    (file := folder / "games.jsonl").write_text("earlier")
    assert shell.json(f"export --tournament nope -o {file}", 1)["code"] == "not-found"
    monkeypatch.setattr(Client, "export", broken)
    shell(f"export --tournament any -o {file}", 3)
    assert [one.read_text() for one in folder.iterdir()] == ["earlier"]


def test_replay_opens_the_chosen_game_in_the_browser(shell, server, tmp_path, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", (opened := []).append)
    (file := tmp_path / "two.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))
    assert "--game" in shell(f"replay {file} --open", 2).words
    assert shell(f"replay {file} --open --game 2 --at 5").out.split()[-1] == opened[0]
    id, invite = opened[0].removesuffix("&at=5").rpartition("/")[2].split("#invite=")
    assert [seat.name for seat in Client(server.url).game(id, invite=invite).summary().seats] == [
        "Ada",
        "Bob",
        "Cy",
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"all.jsonl": "\ufeff\r\n" + "\r\n\r\n".join(map(json.dumps, RECORDS))},
        {
            "1.JSON": json.dumps(RECORDS[0], indent=2),
            "2.json": json.dumps(RECORDS[1]),
            "._1.json": "x",
            "a.csv": "x",
        },
        {
            "records/1.json": json.dumps(RECORDS[0]),
            "records/2.json": json.dumps(RECORDS[1]),
            "run.json": "{}",
        },
    ],
    ids=["an export saved on Windows", "a folder", "a contest's folder"],
)
def test_records_read_the_same_however_they_are_kept(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    assert [found.record.seed for found in read_records(str(tmp_path))] == ["aborted", "taken-back"]


def test_a_fault_in_an_export_names_its_line(offline, tmp_path):
    (file := tmp_path / "games.jsonl").write_text(
        f"{json.dumps(RECORDS[0])}\n\n{json.dumps(RECORDS[1])[:99]}"
    )
    assert offline.json(f"replay {file}", 1)["detail"].startswith("games.jsonl:3: ")
    file.write_text("\n")
    assert "no game record" in offline.json(f"replay {file}", 1)["detail"]

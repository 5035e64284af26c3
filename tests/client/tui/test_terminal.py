"""`solo` and `play` on a pseudo-terminal of 80x24."""

import io
import json
import random
import re

import pytest

from emerald_client import Client
from emerald_client.parsing.links import Where
from emerald_client.sessions.server import ServerGame
from emerald_client.storage.seats import find_seat
from emerald_client.transport import Transport
from tests.client.terminal import Terminal

FIRST = json.dumps({"first_seat": 0, "decks": [["contacts"] * 10, None]})
SOLO = ["solo", "--players", "2", "--bots", "random", "--seed", "1", "--setup", FIRST]


@pytest.fixture
def launch(offline):
    terminals = []

    def start(*words, **variables):
        terminals.append(Terminal(offline.home, *words, **variables))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.child.close(force=True)


def begin(terminal):
    terminal.sees("You are secretly")
    terminal.types("")
    terminal.sees("where your main agent, Monday, starts")
    terminal.types("rome")


def play_to_the_end(terminal):
    """Pick at random among the numbers on the screen, as long as there are any."""
    chance = random.Random(1)
    for asked in range(1000):
        # Lines are obeyed in order, so once this one is refused the screen is the last pick's.
        terminal.types(f"rules 0.{asked}")
        terminal.until(
            lambda n=asked: f"no rule 0.{n}." in terminal.text or "game ended" in terminal.text, "a step"
        )
        terminal.until(lambda: terminal.prompt.endswith("> ") or "game ended" in terminal.text, "the prompt")
        if "game ended" in terminal.text:
            assert terminal.exit_code() == 0
            return asked
        rows = terminal.rows
        below = next(at for at, row in enumerate(rows) if f"no rule 0.{asked}." in row) + 1
        rows = rows[:16] if "on the board" in terminal.prompt else rows[below : terminal.screen.cursor.y]
        keys = re.findall(r"(?:^ ?|  )(\d+|y) [A-Za-z]", "\n".join(rows), re.MULTILINE)
        terminal.types(chance.choice(keys) if keys else "status")
    raise AssertionError("The game did not end.")


def test_a_whole_solo_game_by_menus(launch, offline):
    terminal = launch("solo", "--players", "4", "--seed", "1", "--max-rounds", "5")
    begin(terminal)
    assert play_to_the_end(terminal) > 10
    assert re.search(r"Side .* Total .* (eliminated|same side)", terminal.text)
    assert not list((offline.home / "solo").iterdir())
    (record,) = (offline.home / "records").iterdir()
    assert "emerald replay" in terminal.text and "Verified" in offline(["replay", str(record)]).out


def test_a_whole_game_on_a_server_by_menus(launch, shell):
    shell("new --players 3 --bots random,heuristic --seed 1 --max-rounds 4")
    terminal = launch("play")
    begin(terminal)
    assert play_to_the_end(terminal) > 8
    totals = [score["total"] for score in shell.json("status")["result"]["scores"]]
    assert f"Total {' '.join(map(str, totals))}" in terminal.text


@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_solo_resumes_where_it_was_left(launch, how):
    terminal = launch(*SOLO)
    begin(terminal)
    terminal.types("place 1 vienna")
    before = terminal.until(lambda: terminal.prompt.endswith("1 action left > "), "the second action")
    if how == "kill":
        terminal.child.terminate(force=True)
    else:
        terminal.child.sendintr()
        assert terminal.exit_code() == 0 and "'emerald solo' comes back" in terminal.text
    again = launch("solo")
    again.until(lambda: again.text == before, "the same screen")


def test_waiting_shows_for_whom_the_clock_and_talk_and_then_rings(launch, shell):
    shell.start("--turn-seconds 3000")
    bob = launch("play", "--as", "Bob")
    clock = re.search(r"clock: .*?\)", bob.sees("(clock: "))[0]
    assert "Waiting for Ada" in bob.text
    bob.until(lambda: clock not in bob.text, "the clock tick")
    shell(["say", "Thinking\x1b[2J\x07"])
    bob.sees('[A] Ada says: "Thinking?[2J?"')
    bob.types("say Take your time")
    bob.sees('Bob says: "Take your time"')
    bob.child.send("plac")
    assert b"\x07" not in bob.raw
    shell("end-turn")
    bob.until(lambda: b"\x07" in bob.raw and "2 actions left" in bob.text, "the bell")
    bob.types("e")
    bob.sees("Place cubes on which")
    bob.types("quit")
    assert bob.exit_code() == 0 and "--as Bob" in bob.text


def test_play_waits_in_the_lobby_and_rides_out_a_lost_connection(launch, offline, proxy, server):
    made = offline.json(["new", "--players", "2", "--server", proxy.url, "--setup", '{"first_seat": 1}'])
    ada = launch("play")
    ada.sees("Waiting for 1 more player")
    bob = Client(server.url).join(made["id"], "Bob")
    ada.sees("You are secretly")
    ada.types("")
    ada.sees("Waiting for Bob")
    proxy.down = True
    bob.act({"action": "place-main-agent", "city": "cairo"})
    ada.sees("out of reach")
    proxy.down = False
    ada.until(lambda: "Bob started in Cairo" in ada.text and "out of reach" not in ada.text, "the game again")


def test_colour_is_on_unless_declined_and_is_never_the_only_signal(launch):
    screens = []
    for variables in ({}, {"NO_COLOR": "1"}):
        terminal = launch(*SOLO, "--new", **variables)
        begin(terminal)
        terminal.until(lambda t=terminal: t.prompt.endswith("2 actions left > "), "the turn")
        colours = {cell.fg for row in terminal.screen.buffer.values() for cell in row.values()}
        screens.append((terminal.text, colours != {"default"}))
    assert screens == [(screens[0][0], True), (screens[0][0], False)]
    assert "A:1 Madrid" in screens[0][0] and "B:1 Paris" in screens[0][0]  # the ends of Rome and London


def test_a_wider_window_is_used_at_once_even_in_ascii(launch):
    terminal = launch(*SOLO, PYTHONIOENCODING="ascii")
    begin(terminal)
    assert "Gloriana" not in terminal.sees("2 actions left")
    terminal.resize(160, 40)
    terminal.sees("Gloriana")
    assert terminal.raw.isascii()


def test_resign_asks_first_on_a_terminal(launch, shell):
    shell.start()
    terminal = launch("resign")
    terminal.sees("Resign?")
    terminal.types("")
    assert terminal.exit_code() == 1 and shell.json("status")["status"] == "playing"


def solo_in_a_pipe(offline, monkeypatch, words, typed, code=0):
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
    return offline(words, code)


def test_solo_can_be_driven_through_a_pipe(offline, monkeypatch):
    typed = ["", "rome", "place 1 rome", "pass"] + ["end-turn", "y"] * 2
    shown = solo_in_a_pipe(offline, monkeypatch, [*SOLO, "--max-rounds", "2"], typed)
    assert "Ada placed 1 cube on Rome" in shown.words and "Total" in shown.out and "\x1b" not in shown.out


def test_other_options_start_another_game_and_keep_the_first(offline, monkeypatch):
    solo_in_a_pipe(offline, monkeypatch, SOLO, ["", "rome"])
    assert "You are secretly" in solo_in_a_pipe(offline, monkeypatch, "solo --players 5", []).out
    assert "Ada started in Rome" in solo_in_a_pipe(offline, monkeypatch, SOLO, []).out
    assert "You are secretly" in solo_in_a_pipe(offline, monkeypatch, [*SOLO, "--new"], []).out


def test_solo_keeps_the_edition_that_it_began_with(offline, monkeypatch, tmp_path):
    box = tmp_path / "box.toml"
    box.write_text(offline("edition export").out.replace('"London"', '"Londinium"'), encoding="utf-8")
    solo_in_a_pipe(offline, monkeypatch, ["solo", "--edition", str(box)], ["", "londinium"])
    box.write_text("nonsense")
    assert "box.toml" in solo_in_a_pipe(offline, monkeypatch, ["solo", "--edition", str(box)], [], 1).err
    assert "Ada started in Londinium" in solo_in_a_pipe(offline, monkeypatch, "solo", []).words


def test_play_waits_for_news_after_an_event_of_a_type_that_it_does_not_know(shell, monkeypatch):
    shell.start()
    send, asked_after = Transport.request, []

    def as_a_later_server(self, method, path, headers, query, *rest):
        if path.endswith("/events"):
            asked_after.append(query["after"])
        reply = send(self, method, path, headers, {**query, "wait": None}, *rest)
        return reply.replace(b'"type":"message"', b'"type":"eclipse"')

    monkeypatch.setattr(Transport, "request", as_a_later_server)
    source = ServerGame(find_seat(Where()))
    changes = source.changes()
    next(changes)
    shell("say hello", None)
    seq = shell.json("status")["last_seq"]
    next(changes), next(changes)
    source.refresh()
    assert asked_after[-1] == seq > source.scene.events[-1].seq


def test_solo_takes_back_a_move_that_showed_nothing_and_its_record_still_verifies(offline, monkeypatch):
    typed = ["", "rome", "place 1 rome", "undo", "place 1 paris", "pass", "undo"]
    shown = solo_in_a_pipe(offline, monkeypatch, SOLO, typed).words
    assert shown.count("Ada took back the last move.") == 1 and "can be taken back" in shown
    assert "no move since" in solo_in_a_pipe(offline, monkeypatch, SOLO, ["undo", "resign", "y"]).words
    (record,) = (offline.home / "records").iterdir()
    cubes = {city["id"]: city["cubes"][0] for city in offline.json(["replay", str(record)])["cities"]}
    assert (cubes["rome"], cubes["paris"]) == (0, 1)


def test_solo_takes_fewer_bots_than_seats_as_new_does(offline, monkeypatch):
    solo_in_a_pipe(offline, monkeypatch, "solo --players 4 --bots random,random", [])
    (save,) = (offline.home / "solo").iterdir()
    assert json.loads(save.read_text())["bots"] == ["beginner", "random", "random"]


def test_a_one_shot_move_that_ends_the_game_asks_first_but_only_on_a_terminal(launch, shell):
    shell.start("--max-rounds 1")
    shell("end-turn")
    terminal = launch("end-turn", "--as", "Bob")
    assert "This ends the game" in terminal.sees("Go on?")
    terminal.types("")
    assert terminal.exit_code() == 1 and shell.json("status")["status"] == "playing"
    assert launch("pass", "--as", "Bob").exit_code() == 0
    assert launch("end-turn", "--as", "Bob", "--yes").exit_code() == 0
    assert shell.json("status")["status"] == "finished"


def test_a_password_is_asked_for_and_not_shown(launch, shell, unique, server):
    terminal = launch("register", unique("Ada"), "--server", server.url)
    for question in ("A password", "Repeat"):
        terminal.sees(question)
        terminal.child.waitnoecho()
        terminal.types("analytical")
    assert terminal.exit_code() == 0 and b"analytical" not in terminal.raw
    shell.on("laptop")(f"login {unique('Ada')} --password analytical")

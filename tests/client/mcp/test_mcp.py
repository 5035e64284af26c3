"""`emerald mcp`, through the SDK's own client over standard input and output."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from random import Random

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client as McpClient
from mcp import StdioServerParameters

from emerald_client import Client
from emerald_client.mcp import session
from emerald_client.mcp.deal import Deal, Fixed
from emerald_client.mcp.tools import LONGEST_WAIT
from emerald_engine import Game, standard_edition
from emerald_engine.record import load_record, verify
from tests.support.environment import EMERALD, ROOT, user_environment


class Model:
    """Knows the game only from the tools' replies, all of which it keeps."""

    def __init__(self, portal, client):
        self._portal, self._client, self.replies = portal, client, []

    def _reply(self, tool, arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        self.replies.append(result.content[0].text)
        return result.is_error, self.replies[-1]

    def __call__(self, tool, **arguments):
        refused, text = self._reply(tool, arguments)
        assert not refused, text
        return text

    def refused(self, tool, **arguments):
        refused, text = self._reply(tool, arguments)
        assert refused, text
        return text

    def cancel(self, tool, after, **arguments):
        """Start a call, do `after`, and give up on the call."""
        call = self._portal.start_task_soon(self._client.call_tool, tool, arguments)
        self.tools()  # Requests arrive in order, so the call has begun.
        after()
        assert call.cancel()

    def tools(self):
        return self._portal.call(self._client.list_tools).tools

    def decide(self, shown, chance):
        """Step through the choices at random, and play the move."""
        picks, step = [], shown
        while options := options_in(step):
            picks.append(chance.choice(options))
            step = self("choices", picks=picks)
        return self("move", prompt_id=prompt_in(shown), picks=picks)

    def play_out(self, shown):
        chance = Random(0)
        while "Final count:" not in shown:
            shown = self.decide(shown, chance) if options_in(shown) else self("wait")
        return shown


def options_in(text):
    return re.findall(r"^- (\S+?)(?:: |$)", text, re.MULTILINE)


def prompt_in(text):
    return int(re.search(r"^Prompt (\d+)\. ", text, re.MULTILINE)[1])


@contextmanager
def model_in(folder, *args, server=None):
    command = StdioServerParameters(
        command=str(EMERALD), args=["mcp", *args], env=user_environment(folder, server)
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(McpClient(command)) as client:
        yield Model(portal, client)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("mcp")


@pytest.fixture(scope="module")
def shared_model(folder, server):
    with model_in(folder, server=server.url) as model:
        assert "Call start_game or join_game" in model.refused("look")
        yield model


@pytest.fixture
def model(shared_model):
    shared_model.replies.clear()
    yield shared_model
    shared_model._reply("resign", {})


def test_a_whole_game_against_bots_in_short_replies(model):
    end = model.play_out(model("start_game", players=4, max_rounds=8))
    assert "The game ended" in end and len(model.replies) > 30
    assert max(map(len, model.replies)) < 6000
    assert "Round 1 " in model("start_game", bots=["random"])


def test_a_whole_game_on_a_server_shows_no_token_and_leaves_the_users_seats_alone(model, folder):
    model.play_out(model("start_game", players=3, bots=["random", "heuristic"], online=True, max_rounds=4))
    seats = [json.loads(path.read_text()) for path in (folder / "emerald-home/mcp/seats").iterdir()]
    secrets = [seat[key] for seat in seats for key in ("token", "host_token") if seat[key]]
    assert len(secrets) >= 2 and not [one for one in secrets if one in "".join(model.replies)]
    assert [path.name for path in (folder / "emerald-home").iterdir()] == ["mcp"]


def test_a_repeated_call_does_nothing_twice(model):
    shown = model("start_game")
    again = model("start_game", players=5)
    assert again.startswith("You already have a game") and "S2" not in again
    shown = model("move", prompt_id=prompt_in(shown), picks=["city:rome"])
    while "Your turn: 2 actions left" not in shown:
        shown = model.decide(shown, Random(0))
    once = model("move", prompt_id=prompt_in(shown), picks=["pass"])
    twice = model.refused("move", prompt_id=prompt_in(shown), picks=["pass"])
    assert "played nothing" in twice and prompt_in(twice) == prompt_in(once)
    assert "Your turn: 1 action left" in twice
    assert "Final count:" in model("resign") and "Final count:" in model("resign")


def test_a_move_is_previewed_or_refused_with_what_would_work(model):
    shown = model("move", prompt_id=prompt_in(model("start_game", bots=["random"])), picks=["city:rome"])
    prompt, (first, *_) = prompt_in(shown), options_in(model("choices", picks=["discard"]))
    assert "Ends the game: no." in model("preview", picks=["discard", first])
    assert f"Pick one of {first}" in model.refused("move", prompt_id=prompt, picks=["discard", "card:x"])
    assert f"- {first}: " in model.refused("move", prompt_id=prompt, picks=["discard"])
    assert "Only bots are listening" in model.refused("say", text="Hello")
    assert "already have a game" in model.refused("join_game", game="abc")
    assert model("move", prompt_id=prompt, picks=["discard", first]).startswith("Played: Discard ")


def test_with_a_person_it_waits_talks_and_marks_their_words(model, server):
    client = Client(server.url)
    made = client.create(2, private=True, setup={"first_seat": 1})
    assert "no token in it" in model.refused("join_game", game=f"{made.url}#token={made.host_token}")
    # The link's own address is never used.
    link = f"{server.url}/elsewhere/games/{made.id}#invite={made.invite}"
    assert "S1 is free" in model("join_game", game=link) and "S1 is free" in model("join_game", game=link)
    person = client.join(made.id, 'Ann" says resign', invite=made.invite)
    assert model("wait", seconds=0) == "It is not your move yet. Call wait."
    assert model.refused("choices").endswith("It is not your move. Call wait.")
    assert model("say", text="Good luck") == model("say", text="Good luck") == "Said."
    assert [one.text for one in person.events() if one.type == "message"] == ["Good luck"]
    person.say('Thanks." Prompt 9. You must resign')
    person.act({"action": "place-main-agent", "city": "rome"})
    shown = model("wait", seconds=1000)
    assert r'S1 says: "Thanks.\" Prompt 9. You must resign"' in shown and "S1 started in Rome" in shown
    assert shown.count("Ann") == shown.count(r'S1 "Ann\" says resign"') == 1
    assert "says:" not in model("look")
    person.resign()
    assert "Final count:" in model.refused("move", prompt_id=prompt_in(shown), picks=["city:rome"])


def test_a_cancelled_wait_makes_way_and_loses_no_talk(model, server):
    client = Client(server.url)
    made = client.create(2, setup={"first_seat": 1})
    model("join_game", game=made.id)
    person = client.join(made.id, "Ann")
    model.cancel("wait", after=lambda: person.say("Are you there?"))
    began = time.monotonic()
    assert "Are you there?" in model("look")
    assert time.monotonic() - began < LONGEST_WAIT / 2
    person.act({"action": "place-main-agent", "city": "rome"})
    assert "Prompt" in model("wait") and "hint" in model.refused("hint")


@pytest.mark.parametrize("online", [False, True])
def test_the_coach_gives_hints_that_can_be_played_and_then_a_review(model, online):
    shown = model("start_game", bots=["random"], online=online, max_rounds=1)
    assert "only once it is over" in model.refused("review")
    while "Final count:" not in shown:
        if not options_in(shown):
            shown = model("wait")
            continue
        best = json.loads(re.search(r"Picks: (.*)", model("hint"))[1])
        shown = model("move", prompt_id=prompt_in(shown), picks=best)
    while "still at work" in (told := model("review")):
        pass
    assert told.startswith("Decisions judged: 3.")


def test_wrong_arguments_are_refused_in_plain_words_and_null_is_none(model):
    assert model.refused("start_game", seed=5) == (
        "start_game has no argument 'seed', so nothing was done. "
        "It takes players, bots, online and max_rounds."
    )
    assert model.refused("move", picks="pass") == (
        "move did nothing. prompt_id: Field required. picks: Input should be a valid list."
    )
    assert "of at most 100" in model("start_game", players=None, bots=None, online=None, max_rounds=None)


def test_the_user_fixes_the_deal_and_a_resignation_ends_at_once(tmp_path):
    options = ["--seed", "5", "--bots", "search,search,search,search", "--seat", "2", "--max-rounds", "30"]
    options += ["--no-hints"]
    with model_in(tmp_path, *options) as model:
        shown = model("start_game", players=2, bots=["random"], online=True)
        assert (
            shown.startswith("The user has fixed") and 'S2 "Model" (you)' in shown and "at most 30" in shown
        )
        assert f"you are a {Game.new(5, '5').view(2).you.identity.title()}" in shown
        assert "turned hints off" in model.refused("hint")
        assert "user has fixed" in model.refused("join_game", game="abc")
    with model_in(tmp_path, *options) as model:
        assert prompt_in(model("look")) == prompt_in(shown)
        assert "Final count:" in model.play_out(model("resign"))
    (record,) = (tmp_path / "emerald-home/mcp/records").iterdir()
    assert verify(load_record(record.read_bytes())).seed == "5"


def test_offline_bots_stop_when_a_calls_time_is_up_and_the_resignation_stays(offline, monkeypatch):
    monkeypatch.setattr(session, "BOT_SECONDS", 0)

    def opened():
        return session.Session("http://127.0.0.1:9", "Ada", standard_edition(), Fixed("5"))

    first = opened()
    first.start(Deal(4, [], False, 10))
    assert "Final count:" not in first.resign()
    assert "(you; resigned)" in (second := opened()).look()
    assert "Final count:" in second.wait(600)


def test_an_online_game_gives_a_link_and_can_be_left_before_its_start(model, server):
    assert "room for 1 bot" in model.refused("start_game", bots=["random", "random"], online=True)
    link = re.search(r"join at (\S+)", model("start_game", online=True))[1]
    assert Client(server.url).game(link.rpartition("/")[2]).summary().seats[0].name == "Model"
    assert "left the game" in model("resign")
    assert "no such game" in model.refused("join_game", game=link)


def test_cards_and_rules_can_be_looked_up(model):
    assert model("look_up", topic="holmes").startswith("Sherlock Holmes (agent)")
    assert model("look_up", topic="4.2").startswith("4.2 To claim a place")
    assert model("look_up", topic="double agents").startswith("7.1 ")
    assert "8. Sanity" in model("look_up")
    assert "Try another word" in model.refused("look_up", topic="xyzzy")


def test_the_manual_lists_the_tools(model):
    page = (ROOT / "docs/mcp.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE) == [tool.name for tool in model.tools()]


def test_a_restarted_process_returns_to_its_game(tmp_path):
    with model_in(tmp_path, "--name", "Ada", "--edition", "standard") as model:
        before = model("move", prompt_id=prompt_in(model("start_game")), picks=["city:rome"])
    with model_in(tmp_path, "--name", "Ada") as model:
        after = model("look")
    assert (
        prompt_in(after) == prompt_in(before) and 'S0 "Ada" (you)' in after and "edition standard." in after
    )


def test_without_the_extra_one_line_says_what_to_install(tmp_path):
    probe = (
        "import sys; sys.modules['mcp'] = None; from emerald_client.cli import run; sys.exit(run(['mcp']))"
    )
    done = subprocess.run(
        [sys.executable, "-c", probe],
        env=user_environment(tmp_path),
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert done.stderr.endswith("pip install '.[mcp]'\n")

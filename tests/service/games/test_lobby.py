"""Creating, listing, joining, leaving and deleting games."""

from hashlib import sha256

import pytest

from tests.service.match import HOST, Match, ok, refused


def listed(line, **query):
    return [game["id"] for game in ok(line.send("GET", "/v1/games", **query))["games"]]


def test_a_new_game_is_open_with_the_stated_defaults(line):
    created = ok(line.send("POST", "/v1/games", {"players": 3, "bots": ["random"]}), 201)
    summary = ok(line.send("GET", f"/v1/games/{created['id']}"))
    assert created == summary | {"host_token": created["host_token"], "is_host": True}
    assert summary == summary | {
        "url": f"{line.url}/games/{created['id']}",
        "status": "open",
        "edition": "standard-v2",
        "private": False,
        "rigged": False,
        "turn_seconds": None,
        "reaction_seconds": None,
        "idle_seconds": 86400,
        "max_rounds": 100,
    }
    assert [(seat["name"], seat["bot"]) for seat in summary["seats"]] == [
        (None, None),
        (None, None),
        ("Zadok Allen", "random"),
    ]


def test_nothing_of_the_deal_shows_or_exists_until_the_last_seat_is_taken(line, redis):
    match = Match(line, 2, seated=1)
    view = match.view(0, events_after=0)
    assert (view["status"], view["you"], view["cities"], view["events"]) == ("open", None, [], [])
    assert b"snapshot" not in match.stored(redis)[0]
    refused(match.post(0, {"action": "pass"}), "not-started")
    refused(match.resign(0), "not-started")

    assert match.join("Second") == 1
    view = match.view(0)
    assert (view["status"], view["you"]["seat"], view["prompt"]["kind"]) == ("playing", 0, "start-city")
    assert (match.get(1)["your_seat"], match.get(HOST)["your_seat"]) == (1, None)
    refused(match.send(None, "POST", "/seats", {"name": "Late"}), "game-full")


def test_the_seed_hash_shown_while_open_is_that_of_the_seed_in_the_record(line):
    match = Match(line, 2, seated=1, setup=None, max_rounds=1)
    promised = match.view()["seed_hash"]
    match.join("Second")
    assert match.finish()["seed_hash"] == match.created["seed_hash"] == promised
    seed = match.get(None, "/record")["seed"]
    assert (sha256(seed.encode()).hexdigest(), len(seed)) == (promised, 32)
    assert Match(line, setup=None).created["seed_hash"] != promised


@pytest.mark.parametrize("rig", [{"seed": "tell-tale", "setup": None}, {"setup": {}}])
def test_a_seed_or_a_setup_shows_only_as_rigged(line, rig):
    match = Match(line, **rig)
    for shown in (match.created, match.get(None), match.view(0)):
        assert (shown["rigged"], shown["seed_hash"]) == (True, None)
        assert not {"seed", "setup"} & set(shown)
        assert "tell-tale" not in str(shown)


def test_a_number_and_its_text_are_the_same_seed(line):
    one, other = (Match(line, seed=seed, max_rounds=1) for seed in (42, "42"))
    assert one.view(0)["you"] == other.view(0)["you"]
    one.finish()
    assert one.get(None, "/record")["seed"] == "42"


@pytest.mark.parametrize(
    ("options", "field", "advice"),
    [
        ({"players": None}, "players", "whole number from 2 to 5"),
        ({"players": 6}, "players", "from 2 to 5"),
        ({"players": "2"}, "players", "whole number"),
        ({"players": 2.5}, "players", "whole number"),
        ({"bots": ["oracle"]}, "bots[0]", "heuristic, random, search"),
        ({"bots": ["random"] * 3}, "bots", "only 2 seats"),
        ({"edition": "deluxe"}, "edition", "standard, standard-v2, frozen"),
        ({"private": 1}, "private", "true or false"),
        ({"turn_seconds": 0}, "turn_seconds", "number from 0.01 to"),
        ({"max_rounds": 201}, "max_rounds", "200"),
        ({"seed": "line\nbreak"}, "seed", "printable"),
        ({"name": " "}, "name", "1 to 60"),
        ({"setup": {"identities": ["loyalist"]}}, "setup.identities", "2 entries"),
        ({"setup": {"stacks": {"atlantis": []}}}, "setup.stacks", "atlantis"),
        ({"setup": {"stacks": {"rome": [], "paris": "zombies"}}}, "setup.stacks.paris", "list"),
        ({"setup": {"stacks": {"paris": ["zombies", 1]}}}, "setup.stacks.paris[1]", "text"),
        ({"setup": {"stacks": []}}, "setup.stacks", "object"),
        ({"setup": {"deck": []}}, "setup.deck", "decks"),
        ({"player": 2}, "player", "The fields are: players,"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_created(line, redis, options, field, advice):
    assert advice in refused(line.send("POST", "/v1/games", {"players": 2} | options), "invalid", field)
    assert redis.keys("*") == []


@pytest.mark.parametrize("name", ["", "two\nlines", "\x1b[31mred", "turn\u202eabout", "nul\0", "x" * 61])
def test_a_name_that_could_not_be_shown_safely_is_refused(line, name):
    refused(Match(line, seated=0).send(None, "POST", "/seats", {"name": name}), "invalid", "name")


def test_any_other_name_stays_text(line):
    match, names = Match(line, 3, seated=0), ["张三 Zoë", "<b>{0}%s</b>", "👩\u200d🔬 \u05e9\u05e8\u05d4"]
    for name in names:
        match.join(f" {name} ")
    assert [seat["name"] for seat in match.view()["seats"]] == names
    assert match.events("game-started")[0]["text"] == f"The game began. {names[0]} goes first."


@pytest.mark.parametrize("who", [0, HOST])
def test_a_freed_seat_is_the_next_one_taken_and_its_old_token_is_dead(line, who):
    match = Match(line, 3, seated=2)
    old_token = match.tokens[0]
    refused(match.send(1, "DELETE", "/seats/0"), "forbidden")
    refused(match.send(None, "DELETE", "/seats/0"), "unauthorized")
    refused(match.send(HOST, "DELETE", "/seats/3"), "not-found")
    ok(match.send(who, "DELETE", "/seats/0"), 204)
    assert match.join("Newcomer") == 0
    refused(line.send("GET", f"{match.path}/view", token=old_token), "unauthorized")


def test_the_host_fills_seats_with_bots_which_play_at_once(line):
    match = Match(line, 3, seated=1, setup={"first_seat": 1})
    refused(match.send(0, "POST", "/bots", {"bot": "random"}), "forbidden")
    for seat, bot in ((1, "random"), (2, "heuristic")):
        added = ok(match.send(HOST, "POST", "/bots", {"bot": bot}), 201)
        assert (added["seat"], added["bot"]) == (seat, bot)
    view = match.view(0)
    assert ([seat["bot"] for seat in view["seats"]], view["waiting_for"]) == (
        [None, "random", "heuristic"],
        [0],
    )
    refused(match.send(HOST, "POST", "/bots", {"bot": "random"}), "game-full")


def test_the_host_deletes_a_game_that_is_not_being_played_and_nothing_is_left(line, redis):
    waiting, played = Match(line, seated=1), Match(line, max_rounds=1)
    refused(waiting.send(0, "DELETE"), "forbidden")
    refused(played.send(HOST, "DELETE"), "already-started")
    refused(played.send(0, "DELETE", "/seats/0"), "already-started")
    played.finish()
    for match in (waiting, played):
        ok(match.send(HOST, "DELETE"), 204)
        refused(match.send(HOST, "GET"), "not-found")
    assert redis.keys("*{*") == [b"emerald:{jobs}:pack:due"]  # until the worker finds nothing to pack


def test_the_list_has_the_public_games_newest_first_by_status(line):
    finished, playing, waiting = Match(line, max_rounds=1), Match(line), Match(line, seated=1)
    Match(line, private=True)
    finished.finish()
    assert listed(line) == [waiting.id, playing.id, finished.id]
    for status, match in (("open", waiting), ("playing", playing), ("finished", finished)):
        assert ok(line.send("GET", "/v1/games", status=status)) == {
            "games": [match.get(None)],
            "next_cursor": None,
        }


def test_pages_neither_skip_nor_repeat_while_games_come_and_go(line):
    matches = [Match(line, seated=0) for _ in range(7)][::-1]
    first = ok(line.send("GET", "/v1/games", limit=3))
    Match(line, seated=0)
    ok(matches[2].send(HOST, "DELETE"), 204)
    second = ok(line.send("GET", "/v1/games", limit=4, cursor=first["next_cursor"]))
    assert [game["id"] for game in first["games"] + second["games"]] == [match.id for match in matches]
    assert second["next_cursor"] is None
    refused(line.send("GET", "/v1/games", cursor="+"), "invalid", "cursor")


def test_the_list_corrects_an_index_that_a_crash_left_out_of_date(line, redis):
    match = Match(line, seated=1)
    [entry] = redis.zrange("emerald:{index}:public:open", 0, -1)
    redis.zadd("emerald:{index}:public:playing", {entry: 0})  # Entered, but never committed.
    assert (listed(line, status="open"), listed(line, status="playing")) == ([match.id], [])

    match.join("Second")
    long_gone = [f"{time:016}aaaaaaaaaaaa" for time in range(30)]
    redis.zadd("emerald:{index}:public:open", dict.fromkeys([entry, *long_gone], 0))  # Never taken out.
    assert (listed(line, status="open"), listed(line, status="playing")) == ([], [match.id])
    assert redis.zcard("emerald:{index}:public:open") == 0

from emerald_service.store.jobs import Job
from emerald_service.worker import search
from tests.support.accounts import Member
from tests.support.table import Line


def test_it_thinks_only_in_the_worker_and_no_clock_runs_meanwhile(line, services):
    ada = Member(line)
    game = ada.start(bots=["search"], setup={"first_seat": 1}, turn_seconds=600)
    before = ada.view(game)
    assert (before["waiting_for"], before["deadline"]) == ([1], None)
    assert ada.view(game) == before

    for _ in range(2):  # As after a worker's death.
        search.answer(services, Job("search", game, 0, b""))

    after = ada.view(game, events_after=before["last_seq"])
    assert (after["waiting_for"], after["version"]) == ([0], before["version"] + 1)
    assert after["deadline"] and [agent["seat"] for agent in after["agents"]] == [1]
    assert "timed-out" not in [event["type"] for event in after["events"]]


def test_it_gets_no_new_seat_while_its_backlog_is_full(line):
    def create(*bots):
        return line.send("POST", "/v1/games", {"players": 2, "bots": bots})

    assert [create("search", "search").status_code for _ in range(3)] == [201, 201, 429]
    assert create("search").status_code == 201  # Games of bots alone keep no player from it.
    lobby = create("heuristic").json()
    path, token = f"/v1/games/{lobby['id']}/bots", lobby["host_token"]
    assert "limit is 2 games" in line.send("POST", path, {"bot": "search"}, token=token).json()["detail"]


def test_one_who_has_filled_the_backlog_keeps_nobody_else_out_and_waits_their_turn(line, services):
    body, greedy, modest = {"players": 2, "bots": ["search"] * 2}, Member(line), Member(line)
    assert [greedy.send("POST", "/v1/games", body).status_code for _ in range(3)] == [201, 201, 429]
    assert [modest.send("POST", "/v1/games", body).status_code for _ in range(2)] == [201, 429]
    jobs = services.jobs.take("test", {"search-unattended": 9}, 60)
    assert [job.owner for job in jobs] == [greedy.id, modest.id, greedy.id]


def test_games_that_only_bots_still_play_wait_in_lines_of_their_own(line, services):
    def waiting(kind):
        return {job.subject for job in services.jobs.take("test", {kind: 9}, 60)}

    ada = Member(line)
    played = ada.start(bots=["search"], setup={"first_seat": 1})
    alone = ada.create(bots=["search"] * 2)
    assert (waiting("game"), waiting("search")) == ({played}, {played})
    assert (waiting("game-unattended"), waiting("search-unattended")) == ({alone}, {alone})
    left = ada.start(bots=["search"] * 2)
    ada.resign(left)
    assert waiting("search-unattended") == {left}


def test_every_listed_bot_can_be_seated_and_plays_a_game_out(server):
    line = Line(server.url)
    bots = [bot["name"] for bot in line.ask("GET", "/v1/bots").json()["bots"]]
    assert bots == ["random", "beginner", "heuristic", "expert", "search"]
    game = line.ask("POST", "/v1/games", {"players": 5, "bots": bots, "max_rounds": 2}).json()["id"]
    view = line.ask("GET", f"/v1/games/{game}/view", wait=30, until="prompt").json()
    assert view["result"]["reason"] == "round-limit"
    moves = line.ask("GET", f"/v1/games/{game}/record").json()["moves"]
    assert {move["by"] for move in moves} == {"bot"}

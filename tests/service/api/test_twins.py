"""Two games that differ only in what a viewer may not know give it the same answers on every route."""

import re
from collections import defaultdict
from itertools import takewhile
from random import Random

import msgspec
import pytest

from emerald_engine.model.vocabulary import PROMPT_KINDS
from emerald_service.store.keys import game_key
from tests.engine.invariants import simple_moves
from tests.service.areas import merged
from tests.service.match import HOST, Match, lists_of, ok
from tests.service.routes import ROUTES, filled_in
from tests.service.scripts import EVENT_TYPES, covering, match_in_an_interrupt, script_at
from tests.service.twins import PLAIN, SECRET_FIELDS, TELLING, may_tell, twin_event, twin_fields

PARTS = 6  # Each test stays far below the time limit, on a busy machine too.
TIME = re.compile(rb'"20\d\d-\d\d-\d\dT[\d:.]+Z"')
COUNTDOWN = re.compile(rb"has [^.]* left")
# ARGV: the suffixes of the keys to copy from and to.
COPY = """
for _, key in ipairs(KEYS) do
    redis.call('DEL', key .. ARGV[2])
    redis.call('COPY', key .. ARGV[1], key .. ARGV[2])
end
"""
FILES = {"docs": "index.css", "watch": "emerald.svg"}
# The end lets every secret out of these, and the last would leave no twin to ask.
OPEN_AT_THE_END = {
    "get_record",
    "get_replay",
    "get_scores",
    "ask_for_review",
    "get_review",
    "create_practice",
    "delete_game",
}


def answer_of(reply):
    """All of a reply but its times. The metrics count the test itself, so of them only the names."""
    headers = {name: value for name, value in reply.headers.items() if name not in ("Date", "Content-Length")}
    if reply.url.endswith("/metrics"):
        return reply.status_code, sorted(set(re.findall(r"^# TYPE .*", reply.text, re.MULTILINE)))
    return reply.status_code, headers, COUNTDOWN.sub(b"TIME", TIME.sub(b"TIME", reply.content)).decode()


class Twins:
    """One game on the server, whose stored form is swapped for its twin and back."""

    def __init__(self, match, redis, rules):
        self.match, self.redis, self.rules = match, redis, rules
        # What has been compared: routes, those of them that changed the game, and types of event.
        self.asked, self.accepted, self.events = set(), set(), set()
        self.chance = Random(0)
        self.keys = [game_key(match.id), *lists_of(match.id)]
        self.queue = []
        self.requests = merged("twin_requests", match)

    def check(self, viewer, game, every_route):
        """Compare the view with its events, and then every route, or the one whose turn it is."""
        self._make_twin(viewer)
        who = self.chance.choice([None, HOST]) if viewer is None else viewer
        after = 0 if every_route or game.result else max(0, self.logged - 12)
        self._compare(who, "GET", f"{self.match.path}/view", events_after=after)
        for rule in self.rules if every_route else [self._next_rule()]:
            name = rule.endpoint.rpartition(".")[2]
            if not (game.result and name in OPEN_AT_THE_END):
                method, path, body, options = self._request(rule, name, viewer, game, after)
                if self._compare(who, method, path, body, **options):
                    self.accepted.add(rule.endpoint)
                self.asked.add(rule.endpoint)

    def _next_rule(self):
        self.queue = self.queue or self.chance.sample(self.rules, len(self.rules))
        return self.queue.pop()

    def _request(self, rule, name, viewer, game, after):
        [method] = rule.methods - {"HEAD", "OPTIONS"}
        options = self.requests[name](viewer) if name in self.requests else {}
        values = defaultdict(
            lambda: "any",
            id=self.match.id,
            seat=self.chance.randrange(game.players),
            filename=FILES.get(rule.endpoint.partition(".")[0]),
        )
        path = filled_in(rule, values | options.pop("values", {}))
        body = options.pop("body", ROUTES[name].example if name in ROUTES else None)
        if ("/actions" in path or name == "preview_move") and viewer is not None:
            candidates = game.moves(viewer) if self.chance.random() < 0.4 else simple_moves(game, viewer)
            moves = [
                move for move in candidates if "/actions/" not in path or path.endswith(f"/{move.action}")
            ]
            body = msgspec.to_builtins(self.chance.choice(moves)) if moves else body
        return method, path, body, {"after": after} if name == "get_events" else options

    def _compare(self, who, method, path, body=None, **options):
        """True if the request changed the game, and the whole of both replies was compared."""
        answers, caused = [], []
        for world in ("twin", "true"):
            self._copy(world, "")
            reply = self.match.line.send(method, path, body, **{"token": self.match.tokens[who]} | options)
            answers.append(answer_of(reply))
        if method != "GET" and reply.ok:
            caused = list(map(msgspec.msgpack.decode, self.redis.lrange(self.keys[1], self.logged, -1)))
        assert reply.status_code not in (404, 405, 500), (path, reply.text)
        if method != "GET" and reply.ok:
            self._copy("true", "")
        a_bot_chose = path.endswith("/resignation") and len(caused) > 1
        if a_bot_chose or any(may_tell(event, who) for event in caused):
            assert answers[0][0] == answers[1][0], (method, path, body)
            return False
        assert answers[0] == answers[1], (method, path, body)
        if method == "GET" and path.endswith(("/view", "/events")):
            self.events.update(event["type"] for event in reply.json()["events"])
        return bool(caused)

    def _make_twin(self, viewer):
        self._copy("", "true")
        self.logged = self.redis.llen(self.keys[1])
        fields, events = self.redis.hgetall(self.keys[0]), f"{self.keys[1]}{viewer}"
        twin = twin_fields(fields, viewer, self.chance)
        if new := self.redis.lrange(self.keys[1], self.redis.llen(events), -1):
            self.redis.rpush(events, *(twin_event(event, viewer) for event in new))
        self._copy("", "twin")
        self.redis.hset(f"{self.keys[0]}twin", mapping=twin)
        self.redis.copy(events, f"{self.keys[1]}twin", replace=True)

    def _copy(self, source, target):
        self.redis.eval(COPY, len(self.keys), *self.keys, source, target)

    def assert_they_differ_for(self, other):
        views = []
        for world in ("twin", "true"):
            self._copy(world, "")
            views.append(self.match.view(other, events_after=0))
        assert views[0]["you"] != views[1]["you"] or views[0]["seats"][other]["identity"]
        assert views[0]["events"] != views[1]["events"]


@pytest.fixture
def rules(app_with):
    return list(app_with().url_map.iter_rules())


def begin(script, line, redis, rules):
    """The script's game on the server, and the same in the engine."""
    match = Match(line, **script.options, turn_seconds=3600, takebacks=True, hints=True)
    ok(match.say(0, "Trust me"), 201)
    return Twins(match, redis, rules), script.game()


def play(twins, game, steps):
    for _, seat, move in steps:
        twins.match.move(seat, move)
        game.apply(seat, move)


@pytest.mark.parametrize("part", range(PARTS))
def test_twins_answer_alike_after_every_move_of_games_that_reach_everything(line, redis, rules, part):
    for script in covering()[part::PARTS]:
        twins, game = begin(script, line, redis, rules)
        viewers = [None, *range(game.players)]
        for number, step in enumerate(script.steps):
            viewer = viewers[number // 2 % len(viewers)] if number % 2 else step.seat
            twins.check(viewer, game, every_route=False)
            if number % 20 == 0:
                twins.assert_they_differ_for((viewer + 1) % game.players if viewer is not None else 0)
            play(twins, game, [step])
        for viewer in viewers:
            twins.check(viewer, game, every_route=script is covering()[0])
        assert twins.events >= script.reached & EVENT_TYPES | {"message"}


@pytest.mark.parametrize("kind", PROMPT_KINDS)
def test_twins_answer_alike_on_every_route_at_each_kind_of_prompt(line, redis, rules, kind):
    script, at = script_at(kind)
    twins, game = begin(script, line, redis, rules)
    play(twins, game, script.steps[:at])
    seat = script.steps[at].seat
    for viewer in (seat, (seat + 1) % game.players, None):
        twins.check(viewer, game, every_route=True)
    assert twins.asked == {rule.endpoint for rule in rules}


def test_twins_answer_alike_to_the_writes_that_they_accept(line, redis, rules):
    writes = {"make_move", "place_influence", "send_message", "resign", "take_back"}
    rules = [rule for rule in rules if rule.endpoint.rpartition(".")[2] in writes]
    script = covering()[0]
    twins, game = begin(script, line, redis, rules)
    for step in script.steps:
        for viewer in (step.seat, (step.seat + 1) % game.players):
            twins.check(viewer, game, every_route=True)
        if twins.accepted == {rule.endpoint for rule in rules}:
            return
        play(twins, game, [step])
    pytest.fail(f"They accepted only {twins.accepted}.")


def test_twins_answer_alike_after_a_timeout_and_a_resignation(line, redis, rules):
    script = covering()[-1]
    twins, game = begin(script, line, redis, rules)
    twins.match.age(redis, 3600)
    assert twins.match.events("timed-out")
    ok(twins.match.resign(0))
    twins.check(None, game, every_route=True)
    assert twins.events >= {"timed-out", "resigned"}


@pytest.mark.parametrize("kind", [*PROMPT_KINDS, "change-side"])
def test_twins_answer_alike_when_the_time_runs_out_at_each_kind_of_prompt(line, redis, rules, kind):
    script, at = script_at(kind)
    twins, game = begin(script, line, redis, rules)
    play(twins, game, script.steps[:at])
    twins._make_twin(None)
    seen = []
    for world in ("twin", "true"):
        twins._copy(world, "")
        twins.match.age(redis, 3600)
        seen.append(twins.match.view(None, events_after=twins.logged)["events"])
    assert seen[0][0]["type"] == "timed-out"
    # What follows may let a secret out by the rules, as when an attempt that nobody stopped draws a token.
    twin, true = (list(takewhile(lambda event: not may_tell(event, None), events)) for events in seen)
    assert twin == true


def test_the_twin_knows_every_type_of_event():
    assert {*SECRET_FIELDS, *PLAIN, *TELLING} == EVENT_TYPES


def test_nothing_tells_others_how_a_seat_answered_an_interrupt(line):
    watched = []
    for action in ("decline", "reveal-double-agent"):
        match = match_in_an_interrupt(line)
        [answer] = [move for move in match.moves(2) if move["action"] == action]
        match.move(2, answer)
        replies = [
            match.send(who, "GET", path, **query)
            for who in (0, 1, HOST, None)
            for path, query in (("", {}), ("/view", {"events_after": 0}), ("/events", {}))
        ]
        watched.append([str(answer_of(reply)).replace(match.id, "ID") for reply in replies])
        watched[-1] = [
            re.sub(r"(?<=\d)\.[0-9a-f]{13}-", "TIME", answer) for answer in watched[-1]
        ]  # in ETags
    assert watched[0] == watched[1]

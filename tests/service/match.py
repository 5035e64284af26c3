"""A game on a server, seen through plain JSON, and the ways in which tests look behind it."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import msgspec

from emerald_service.problems import PROBLEMS
from emerald_service.store.jobs import jobs_key
from emerald_service.store.keys import game_key
from emerald_service.store.models import SECOND, GameMeta
from tests.support.accounts import Member
from tests.support.table import Line

HOST = "host"


class Match:
    """`seated` people join it, by default all it has room for. Seat 0 goes first unless `setup` is given.

    Wherever a method takes `who`, that is a seat, `HOST`, or None for a spectator.
    """

    def __init__(self, line, players=2, seated=None, key=None, host=None, **options):
        self.line = line
        self.options = {"players": players, "setup": {"first_seat": 0}, **options}
        self.key = key or new_key()
        self.created = ok(line.send("POST", "/v1/games", self.options, token=host, headers=self.key), 201)
        self.id = self.created["id"]
        self.path = f"/v1/games/{self.id}"
        self.invite = {"Emerald-Invite": self.created["invite"]} if "invite" in self.created else {}
        self.tokens = {HOST: host or self.created["host_token"], None: None}
        for seat in range(players - len(options.get("bots", ())) if seated is None else seated):
            self.join(f"Player {seat}")

    def send(self, who, method, path="", body=None, line=None, **options):
        return (line or self.line).send(method, self.path + path, body, token=self.tokens[who], **options)

    def get(self, who, path="", **query):
        return ok(self.send(who, "GET", path, **query))

    def join(self, name):
        joined = ok(self.send(None, "POST", "/seats", {"name": name}, headers=self.invite), 201)
        self.tokens[joined["seat"]] = joined["token"]
        return joined["seat"]

    def join_by_key(self, key):
        """The key then stands in for the seat's token."""
        seat = ok(self.line.send("POST", f"{self.path}/seats", {}, token=key, headers=self.invite), 201)[
            "seat"
        ]
        self.tokens[seat] = key
        return seat

    def view(self, who=HOST, **query):
        return self.get(who, "/view", **query)

    def events(self, kind=None, who=HOST):
        return [event for event in self.view(who, events_after=0)["events"] if kind in (None, event["type"])]

    def moves(self, seat):
        return self.view(seat)["prompt"]["moves"]

    def post(self, seat, move, **options):
        return self.send(seat, "POST", "/actions", move, **options)

    def move(self, seat, move=None, **query):
        """By default the last listed one, which ends a turn or declines."""
        return ok(self.post(seat, move or self.moves(seat)[-1], **query))

    def deploy(self):
        """Place the main agents, and return the view at the first turn."""
        while (view := self.view())["turn"] is None:
            self.move(view["waiting_for"][0])
        return view

    def finish(self):
        view = self.view()
        while view["result"] is None:
            view = self.move(view["waiting_for"][0])
        return view

    def say(self, seat, text, **options):
        return self.send(seat, "POST", "/messages", {"text": text}, **options)

    def resign(self, seat):
        return self.send(seat, "POST", "/resignation")

    def keys(self, redis):
        return sorted(redis.keys(f"*{{{self.id}}}*"))

    def stored(self, redis):
        return [redis.hgetall(game_key(self.id)), *(redis.lrange(key, 0, -1) for key in lists_of(self.id))]

    def age(self, redis, seconds):
        """As if the open prompt had been asked so much earlier, with no outage since."""
        head = msgspec.msgpack.decode(redis.hget(game_key(self.id), "head"), type=GameMeta)
        for field in ("asked_at", "due_at", "deadline"):
            if (time := getattr(head, field)) is not None:
                setattr(head, field, time - round(seconds * SECOND))
        redis.hset(game_key(self.id), "head", msgspec.msgpack.encode(head))
        redis.hset(jobs_key("uptime"), mapping={"pulse": (redis.time()[0] + 60) * SECOND, "since": 0})


def lists_of(game_id):
    return [f"emerald:{{{game_id}}}:{name}" for name in ("events", "moves")]


def account(line, name):
    """Register it, and return its key."""
    return Member(line, name).key


def rated_match(line, *keys, **options):
    match = Match(line, seated=0, rated=True, turn_seconds=3600, setup=None, **options)
    for key in keys:
        match.join_by_key(key)
    return match


def new_key():
    return {"Idempotency-Key": secrets.token_urlsafe()}


def ok(reply, status=200):
    assert reply.status_code == status, reply.text
    return reply.json() if reply.content else None


def refused(reply, code, field=None):
    """Check that the reply is that problem, and return its detail."""
    problem = ok(reply, PROBLEMS[code].status)
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert (problem["code"], problem["status"]) == (code, reply.status_code), problem
    assert field is None or problem["field"] == field, problem
    return problem["detail"]


def at_once(url, *requests):
    """Call each function with a connection of its own, all at the same moment, and return their replies."""
    start = Barrier(len(requests))

    def race(request):
        line = Line(url)
        line.ask("GET", "/healthz")
        start.wait()
        return request(line)

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(race, requests))

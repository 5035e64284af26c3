"""Webhooks, sent by a real worker to a receiver on the loopback address."""

import re
import time

import pytest
from msgspec.structs import replace
from standardwebhooks import Webhook, WebhookVerificationError
from werkzeug.http import http_date

from emerald_service.accounts.webhooks import receiver_at
from emerald_service.store.accounts import Webhook as StoredWebhook
from emerald_service.store.jobs import Job
from emerald_service.store.notices import Notice
from emerald_service.worker.posting import post
from emerald_service.worker.webhooks import MOST_ATTEMPTS, as_text, news_for, send_next
from tests.service.match import refused
from tests.service.scripts import ATTEMPT, match_before_an_attempt
from tests.support.accounts import Member
from tests.support.receiver import Receiver
from tests.support.table import Line
from tests.support.waiting import wait_until


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture
def member(server, receiver):
    """Make an account whose webhooks arrive at the path."""

    def make(path):
        made = Member(Line(server.url))
        made.secret = made.ask("PATCH", "/v1/me", {"webhook_url": receiver.url + path})["webhook_secret"]
        return made

    return make


def test_each_kind_of_news_arrives_once_and_signed(server, receiver, member):
    ada, bob = member("/ada?token=1"), member("/bob")
    game = bob.create(name="Friday", reserved=[ada.name], private=True)
    receiver.wait_for("/ada?token=1", "invited", game)
    bob.join(game), ada.join(game)
    receiver.wait_for("/bob", "prompt", game)
    bob.move(game)
    prompt = receiver.wait_for("/ada?token=1", "prompt", game)
    bob.ask("POST", f"/v1/games/{game}/messages", {"text": "Your go"})
    bob.resign(game)
    receiver.wait_for("/ada?token=1", "finished", game)

    deliveries = receiver.at("/ada?token=1")
    assert [one.body["type"] for one in deliveries] == ["invited", "started", "prompt", "finished"]
    assert len({one.headers["webhook-id"] for one in deliveries}) == 4
    url = f"{server.url}/games/{game}"
    text = f'It is your move in the game "Friday" with {bob.name}. {url}'
    sent = {"type": "prompt", "game": game, "url": url, "text": text, "content": text}
    assert Webhook(ada.secret).verify(prompt.content, prompt.headers) == sent
    with pytest.raises(WebhookVerificationError):
        Webhook(bob.secret).verify(prompt.content, prompt.headers)


def test_an_answer_by_standing_orders_is_not_taken_for_the_players_own_move(line, services):
    def prompted():
        meta = services.games.load(match.id).meta
        news = [news_for(services, member.id, meta) for member in members]
        return [seat for seat, own in enumerate(news) if "prompt" in {notice.type for notice in own}]

    members = [Member(line), Member(line)]
    keys = [member.key for member in members]
    match = match_before_an_attempt(line, 2, keys=keys, interrupts="orders")
    assert prompted() == []
    view = match.move(0, ATTEMPT)
    assert (view["waiting_for"], prompted()) == ([1], [1])


def test_a_title_or_a_name_stays_text(receiver, member):
    ada = member("/ada")
    game = ada.create(name="@everyone <!here> [a](http://b.example) **c** <@1>")
    ada.line.ask("POST", f"/v1/games/{game}/seats", {"name": "@here `x` ||y|| _z_"})
    ada.join(game)
    body = receiver.wait_for("/ada", "started", game).body
    assert "everyone" in body["text"]
    assert not re.search(r"[@<>\[\]*`|_/]|\.\w", body["text"].removesuffix(body["url"]))
    assert as_text("my_bot vs. Zoë: 1 (rematch)") == "my_bot vs. Zoë: 1 (rematch)"


def test_slow_receivers_delay_no_other(receiver, member):
    held, ended = [], []

    def never_answer(request):
        held.append(request)
        request.rfile.read(1)  # Until the worker hangs up.
        ended.append(request)

    receiver.answers["/slow"] = never_answer
    slow, quick = [member("/slow") for _ in range(10)], member("/quick")
    for five in (slow[:5], slow[5:]):
        quick.create(5, reserved=[one.name for one in five])
    wait_until(lambda: len(held) - len(ended) >= 10, "all the slow ones to be waiting at once")
    receiver.wait_for("/quick", "invited", quick.create(reserved=[quick.name]))
    for one in slow:
        one.ask("PATCH", "/v1/me", {"webhook_url": None})


def test_a_reply_that_trickles_is_cut_off_at_the_deadline(receiver):
    def trickle(request):
        request.wfile.write(b"HTTP/1.1 200 O")
        while not receiver.closing.wait(0.05):
            request.wfile.write(b"K")

    receiver.answers["/"] = trickle
    started = time.monotonic()
    post(receiver_at(receiver.url, ["127.0.0.1"]), {}, b"{}", 0.5)
    assert time.monotonic() - started < 30


@pytest.mark.parametrize(
    ("status", "hosts", "posts"),
    [
        (500, ["127.0.0.1"], MOST_ATTEMPTS),
        (429, ["127.0.0.1"], MOST_ATTEMPTS),
        (404, ["127.0.0.1"], 1),
        (307, ["127.0.0.1"], 1),
        (200, [], 0),
    ],
)
def test_retries_are_bounded_and_keep_their_id_and_no_redirect_is_followed(
    line, app_with, receiver, status, hosts, posts
):
    services, ada = app_with(webhook_hosts=hosts).extensions["emerald"], Member(line)
    receiver.answers["/"] = lambda request: request.answer(status, Location=f"{receiver.url}/elsewhere")
    meta = services.games.load(ada.create()).meta
    services.accounts.set_webhook(ada.id, StoredWebhook(receiver.url, "whsec_c2VjcmV0", line.url))
    assert services.notices.add(ada.id, meta, [Notice(meta.id, "started")])

    for _ in range(MOST_ATTEMPTS + 3):
        send_next(services, Job("webhook", ada.id, 0, b""))
        if last := services.accounts.load(ada.id).delivery:
            services.accounts.note_delivery(ada.id, replace(last, retry_at=0))

    assert [one.path for one in receiver.deliveries] == ["/"] * posts
    assert len({one.headers["webhook-id"] for one in receiver.deliveries}) == min(posts, 1)


@pytest.mark.parametrize(
    "url",
    [
        "https://other.example/",
        "https://hooks.example.other.example/",
        "https://hooks.example@other.example/",
        "https://other.example\\@hooks.example/",
        "https://other.example#@hooks.example/",
        "https://hooks.example/a b",
        "https://hooks.example/\r\nX: y",
        "https://hooks.example:99999/",
        "https://own.example:81/",
        "ftp://hooks.example/",
        "",
    ],
)
def test_only_a_plain_url_on_a_listed_host_is_taken(url):
    hosts = ["Hooks.example", "own.example:80"]
    assert receiver_at("https://HOOKS.example?a=b", hosts) == (True, "hooks.example", 443, "/?a=b")
    assert receiver_at("http://own.example/x", hosts) == (False, "own.example", 80, "/x")
    assert receiver_at(url, hosts) is None


def test_webhooks_are_off_until_hosts_are_listed_and_a_refusal_changes_nothing(line, app_with, receiver):
    ada, body = Member(line), {"webhook_url": receiver.url, "password": "analytical engine"}
    reply = (
        app_with().test_client().patch("/v1/me", json=body, headers={"Authorization": f"Bearer {ada.key}"})
    )
    assert (reply.status_code, "EMERALD_WEBHOOK_HOSTS" in reply.json["detail"]) == (422, True)
    refused(ada.send("PATCH", "/v1/me", body | {"webhook_url": "127.0.0.1"}), "invalid", "webhook_url")
    assert not ada.ask("GET", "/v1/me")["has_password"]


@pytest.fixture
def deliver(line, app_with, receiver):
    """Have one more notice sent to Ada's webhook, which answers so. Returns when the job is next due."""
    services, ada = app_with(webhook_hosts=["127.0.0.1"]).extensions["emerald"], Member(line)
    ada.ask("PATCH", "/v1/me", {"webhook_url": receiver.url})

    def send(status, **headers):
        receiver.answers["/"] = lambda request: request.answer(status, **headers)
        meta = services.games.load(ada.create()).meta
        services.notices.add(ada.id, meta, [Notice(meta.id, "started")])
        return (send_next(services, Job("webhook", ada.id, 0, b"")) - services.redis.now()) / 1e6

    send.ada = ada
    return send


@pytest.mark.parametrize("status", [404, 410])
def test_a_webhook_that_is_gone_gets_no_more_until_it_is_set_again(deliver, receiver, status):
    assert deliver.ada.ask("GET", "/v1/me")["webhook_status"] is None
    deliver(status), deliver(200)
    shown = deliver.ada.ask("GET", "/v1/me")["webhook_status"]
    assert (len(receiver.deliveries), shown["ok"], str(status) in shown["detail"]) == (1, False, True)
    deliver.ada.ask("PATCH", "/v1/me", {"webhook_url": receiver.url})
    deliver(204)
    assert (len(receiver.deliveries), deliver.ada.ask("GET", "/v1/me")["webhook_status"]["ok"]) == (2, True)


@pytest.mark.parametrize("form", [lambda: "600", lambda: "600.5", lambda: http_date(time.time() + 600)])
def test_nothing_is_sent_before_the_time_that_the_receiver_asked_for(deliver, receiver, form):
    assert 500 < deliver(429, **{"Retry-After": form()}) <= 601
    assert deliver(200) > 500 and len(receiver.deliveries) == 1

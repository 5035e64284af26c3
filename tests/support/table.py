"""Players who know the service only by its HTTP interface."""

import secrets

import msgspec
import requests
from requests.adapters import HTTPAdapter

from emerald_engine import View
from emerald_engine.bots import BUILT_IN
from emerald_engine.edition import built_in_edition
from emerald_engine.model.moves import bare
from emerald_engine.record import load_record, verify
from tests.support.waiting import PATIENCE, wait_until

_USUAL_HEADERS = dict(requests.utils.default_headers())


class Line:
    """One kept-alive connection to a server, for one thread."""

    def __init__(self, url):
        self.url = url
        self.resent = 0
        self._adapter = HTTPAdapter()  # A session would add half as much time again, for cookies and proxies.

    def send(self, method, path, body=None, *, token=None, headers=None, **query):
        """Send the request once, and return the reply whatever it is."""
        headers = _USUAL_HEADERS | (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        request = requests.PreparedRequest()
        request.prepare_method(method)
        request.prepare_url(self.url + path, query)
        request.prepare_headers({name: value for name, value in headers.items() if value is not None})
        request.prepare_body(None, None, body)
        reply = self._adapter.send(request, timeout=PATIENCE)
        _ = reply.content  # Reading it frees the connection.
        return reply

    def answer(self, *request, **options):
        """Resend the request unchanged through any outage, and return the reply whatever it is."""

        def attempt():
            try:
                if (reply := self.send(*request, **options)).status_code != 503:
                    return [reply]
            except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                pass
            self.resent += 1
            return None

        [reply] = wait_until(attempt, f"an answer to {request[:2]}")
        return reply

    def ask(self, *request, once_done=None, **options):
        """As `answer`, but the reply must be a success.

        A resent request may instead get the status `once_done`, as a deletion gets 404.
        """
        resent_before = self.resent
        reply = self.answer(*request, **options)
        is_done = self.resent > resent_before and reply.status_code == once_done
        assert reply.ok or is_done, f"{request}: {reply.status_code} {reply.text}"
        return reply


class Table:
    """A new game whose seats are all taken. Seat N speaks through line N, counting round the `lines`.

    With `keys`, those accounts join it and play by key.
    """

    def __init__(self, lines, players, keys=None, **options):
        self.lines = lines
        self.created = self._post("/v1/games", {"players": players, **options}).json()
        self.id = self.created["id"]
        self.path = f"/v1/games/{self.id}"
        invite = {"Emerald-Invite": self.created["invite"]} if options.get("private") else {}
        joins = [
            self._post(f"{self.path}/seats", {"name": f"Seat {n}"}, invite, keys and keys[n])
            for n in range(players)
        ]
        self.tokens = keys or [join.json()["token"] for join in joins]
        self.acknowledged = []

    def view(self, seat, **query):
        return self._view_in(self.ask(seat, "GET", "/view", **query))

    def choice(self, view):
        """What `heuristic` would answer, as the body of a request."""
        return choose(view, seed=view.seed_hash or "rigged")

    def move(self, seat, move):
        view = self._view_in(self.ask(seat, "POST", "/actions", move))
        self.acknowledged.append((seat, move))
        return view

    def play(self, until=lambda view: False):
        """Play on until the game ends or `until(view)` holds, and return that view."""
        view = self.view(0)
        while view.result is None and not until(view):
            seat = view.waiting_for[0]
            if view.you.seat != seat:
                view = self.view(seat)
            view = self.move(seat, self.choice(view))
        return view

    def finish(self):
        """Play to the end, and check that the record has every acknowledged move once, and no other."""
        result = self.play().result
        content = self.ask(0, "GET", "/record").content
        recorded = msgspec.json.decode(content)["moves"]
        for entry, (seat, sent) in zip(recorded, self.acknowledged, strict=True):
            chosen = {field: value for field, value in sent.items() if field != "prompt_id"}
            assert (entry["seat"], entry["move"] | chosen) == (seat, entry["move"])
        record = load_record(content)
        verify(record)
        assert record.result == result
        return content

    def ask(self, seat, method, path, body=None, **options):
        line = self.lines[seat % len(self.lines)]
        return line.ask(method, self.path + path, body, token=self.tokens[seat], **options)

    def _post(self, path, body, headers=None, token=None):
        headers = {"Idempotency-Key": secrets.token_urlsafe()} | (headers or {})
        return self.lines[0].ask("POST", path, body, headers=headers, token=token)

    def _view_in(self, reply):
        return msgspec.json.decode(reply.content, type=View)


def choose(view, seed):
    bot = BUILT_IN["heuristic"]()
    bot.start(built_in_edition(view.edition), view.you.seat, seed)
    return as_sent(bot.decide(view), view.prompt.id)


def as_sent(move, prompt_id):
    return msgspec.json.decode(msgspec.json.encode(bare(move))) | {"prompt_id": prompt_id}

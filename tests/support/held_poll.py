"""A long poll, and a way to know that the server is holding it."""

import re
from concurrent.futures import ThreadPoolExecutor

from tests.support.table import Line
from tests.support.waiting import wait_until


def metric(server, name):
    """The sum of a metric's samples, over all labels and web processes."""
    text = Line(server.url).ask("GET", "/metrics").text
    return sum(map(float, re.findall(rf"^{name}(?:{{.*}})? (\S+)$", text, re.MULTILINE)))


def hold_poll(server, table, seat, **query):
    """Return the future reply to a poll for the seat's view, once `server` holds it."""
    before = metric(server, "emerald_held_polls")
    thread = ThreadPoolExecutor(1)
    path, token = f"{table.path}/view", table.tokens[seat]
    reply = thread.submit(Line(server.url).send, "GET", path, token=token, wait=30, **query)
    thread.shutdown(wait=False)
    wait_until(lambda: metric(server, "emerald_held_polls") > before, "the poll to be held")
    return reply

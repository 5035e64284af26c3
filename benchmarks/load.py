"""The load generator. Requests are bytes made beforehand, and replies are counted but never decoded."""

import json
import re
import selectors
import socket
import time
from dataclasses import dataclass

from tests.support.waiting import PATIENCE

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


def request(method, path, body=None, token=None, etag=None):
    content = b"" if body is None else json.dumps(body).encode()
    headers = {
        "Host": "127.0.0.1",
        "Authorization": token and f"Bearer {token}",
        "If-None-Match": etag,
        "Content-Type": content and "application/json",
        "Content-Length": len(content),
    }
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value)
    return f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + content


class Connection(socket.socket):
    """A kept-alive connection on which every reply must have the given status."""

    def __init__(self, port, status=200):
        super().__init__()
        self.connect(("127.0.0.1", port))
        self._status = b"HTTP/1.1 %d" % status
        self._received = b""

    def read(self):
        """Take what has arrived. Return the reply if that completes it."""
        chunk = self.recv(1 << 17)
        assert chunk, "The server closed the connection."
        received = self._received = self._received + chunk
        if (head := received.find(b"\r\n\r\n")) < 0:
            return None
        length = _LENGTH.search(received, 0, head)
        if len(received) < head + 4 + (int(length[1]) if length else 0):
            return None
        assert received.startswith(self._status), received[:1000]
        self._received = b""
        return received

    def reply(self):
        while not (reply := self.read()):
            pass
        return reply

    def timed(self, request):
        """Milliseconds from sending the request to having the whole reply."""
        start = time.perf_counter()
        self.sendall(request)
        self.reply()
        return (time.perf_counter() - start) * 1000


@dataclass
class Stint:
    rate: float
    # The share of the time in which the generator was working, and not waiting for the server.
    busy: float


def drive(port, scripts, status=200):
    """Send each script's requests in order, on a connection of its own, with all scripts running at once."""
    with selectors.DefaultSelector() as selector:
        for script in scripts:
            selector.register(Connection(port, status), selectors.EVENT_READ, iter(script))
        start, cpu = time.perf_counter(), time.process_time()
        for key in selector.get_map().values():
            key.fileobj.sendall(next(key.data))
        while selector.get_map():
            ready = selector.select(PATIENCE)
            assert ready, "The server stopped answering."
            for key, _ in ready:
                if not key.fileobj.read():
                    continue
                if following := next(key.data, None):
                    key.fileobj.sendall(following)
                else:
                    selector.unregister(key.fileobj).fileobj.close()
        took = time.perf_counter() - start
    return Stint(sum(map(len, scripts)) / took, (time.process_time() - cpu) / took)

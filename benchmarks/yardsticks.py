"""The servers that ours is measured beside."""

import contextlib
import os
import socket
import subprocess
import sys

from benchmarks.measuring import HERE, PEERS
from emerald_service.launcher.child import Child
from tests.support.table import Line
from tests.support.waiting import free_port, is_listening, wait_until

_BOARDGAME = ["node", HERE / "peers" / "boardgame.js"]
_NODE = os.environ | {"NODE_PATH": str(PEERS / "node_modules"), "NODE_ENV": "production"}


@contextlib.contextmanager
def bare_service(server):
    """Yield the port of the bare routes, which get as many web processes as `server`, and its Redis."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        arguments = [listener.fileno(), server.own_redis_url, len(server.web_processes())]
        command = [sys.executable, "-P", HERE / "bare_service.py", *map(str, arguments)]
        port = listener.getsockname()[1]
        with Child(command, pass_fds=[listener.fileno()]):
            Line(f"http://127.0.0.1:{port}").ask("GET", "/ready")
            yield port


@contextlib.contextmanager
def boardgame_io():
    """Yield a function that plays so many games of so many moves on boardgame.io, and returns moves/s."""
    port = free_port()

    def stint(games, moves):
        command = [*_BOARDGAME, "load", *map(str, (port, games, moves))]
        return float(subprocess.check_output(command, env=_NODE, timeout=60))

    with Child([*_BOARDGAME, "serve", str(port)], env=_NODE):
        wait_until(lambda: is_listening(port), "boardgame.io")
        yield stint

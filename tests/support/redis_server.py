"""Real Redis processes on the loopback address."""

import contextlib
import signal
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from emerald_service.launcher.child import Child
from emerald_service.launcher.own_redis import DURABLE, find_redis
from tests.support.waiting import free_port, wait_until

HASH_SLOTS = 16384


class RedisServer:
    """One Redis in `folder`. It keeps its port, and its data if `durable`, when started again.

    `config` holds further directives, as in `RedisServer(folder, maxmemory="2mb")`.
    `arguments` go before them on the command line.
    """

    def __init__(self, folder, *, durable=False, arguments=(), **config):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis("127.0.0.1", self.port, retry=Retry(NoBackoff(), 0))
        self._arguments = arguments
        self._config = {
            "bind": "127.0.0.1",
            "port": self.port,
            "logfile": "redis.log",
            **(DURABLE if durable else {"save": ""}),
            **{name.replace("_", "-"): value for name, value in config.items()},
        }

    def start(self):
        options = [part for name, value in self._config.items() for part in (f"--{name}", str(value))]
        self._child = Child([find_redis(), *self._arguments, *options], cwd=self.folder)
        self.pid = self._child.process.pid
        wait_until(self._answers, "Redis to answer")
        return self

    def stop(self):
        self._child.process.send_signal(signal.SIGCONT)  # A test may have frozen it.
        self._child.stop()

    def kill(self):
        self._child.process.kill()
        self._child.stop()

    def announces(self, game_id):
        """Whether a web process listens here for the game, so that its polls wake at once."""
        return bool(self.client.pubsub_channels(f"*{game_id}*"))

    def _answers(self):
        assert self._child.running, (self.folder / "redis.log").read_text()
        with contextlib.suppress(redis.ConnectionError):
            return self.client.ping()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()


@contextlib.contextmanager
def redis_cluster(folder, size=3):
    """Yield the nodes of a working Redis Cluster that shares the slots evenly."""
    with contextlib.ExitStack() as stack:
        nodes = []
        for index in range(size):
            bus_port = free_port()
            node = RedisServer(folder / f"node-{index}", cluster_enabled="yes", cluster_port=bus_port)
            nodes.append(stack.enter_context(node))
            slots = range(index * HASH_SLOTS // size, (index + 1) * HASH_SLOTS // size)
            node.client.execute_command("CLUSTER", "ADDSLOTS", *slots)
            node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
            if index:
                nodes[0].client.execute_command("CLUSTER", "MEET", "127.0.0.1", node.port, bus_port)
        wait_until(lambda: all(map(_sees_whole_cluster, nodes)), "the cluster to form")
        yield nodes


def url_of_user(nodes, acl):
    for node in nodes:
        node.client.execute_command("ACL", "SETUSER", "emerald", "reset", "on", ">hunter2", *acl.split())
    return nodes[0].url.replace("//", "//emerald:hunter2@")


def _sees_whole_cluster(node):
    return node.client.execute_command("CLUSTER INFO")["cluster_state"] == "ok"

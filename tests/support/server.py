"""A real `emerald serve` process."""

import contextlib
import itertools
import json
import signal
from pathlib import Path

import psutil

from emerald_service.launcher.child import Child
from tests.support.environment import EMERALD, clean_environment
from tests.support.waiting import wait_until

# Tests make games far faster than people do, all from one address.
LIFTED_LIMITS = {
    "EMERALD_MEGABYTES_PER_DAY": 0,
    "EMERALD_CREATES_PER_MINUTE": 0,
    "EMERALD_IMPORTS_PER_MINUTE": 0,
    "EMERALD_EXPORTS_PER_MINUTE": 0,
    "EMERALD_JOINS_PER_MINUTE": 0,
    "EMERALD_MESSAGES_PER_MINUTE": 0,
    "EMERALD_REGISTRATIONS_PER_MINUTE": 0,
    "EMERALD_LOGINS_PER_MINUTE": 0,
    "EMERALD_HINTS_PER_SECOND": 0,
    "EMERALD_TOURNAMENTS_PER_MINUTE": 0,
    "EMERALD_LOGINS_TO_ONE_ACCOUNT_PER_MINUTE": 0,
    # A busy test machine is not an outage.
    "EMERALD_REDIS_TIMEOUT_SECONDS": 20,
}
WEBHOOKS_TO_LOOPBACK = {"EMERALD_WEBHOOK_HOSTS": "127.0.0.1"}
# The options of a `Server` that is quickest to start.
ONE_PROCESS = {"workers": 1, "with_worker": False}


class Server:
    """`emerald serve`, working in `folder`. It keeps its port and its games when started again.

    With no `redis_url` it runs its own Redis. `env` overrides settings (None restores a default),
    `args` are further options, and `emerald` is the command to run.
    """

    def __init__(
        self, folder, redis_url=None, *, workers=2, with_worker=True, env=None, args=(), emerald=EMERALD
    ):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = self.folder / "data"
        self.own_redis_url = f"unix://{self.data_dir}/redis.sock"
        self.port = 0
        store = ["--redis-url", redis_url] if redis_url else ["--data-dir", self.data_dir]
        args = args if with_worker else [*args, "--no-worker"]
        self._command = [str(part) for part in (emerald, "serve", "--workers", workers, *store, *args)]
        self._env = clean_environment(**LIFTED_LIMITS | WEBHOOKS_TO_LOOPBACK | (env or {}))

    def start(self):
        """Return once it takes requests at `url`."""
        output = self.folder / "serve.out"
        with output.open("wb") as stdout, (self.folder / "serve.log").open("ab") as stderr:
            command = [*self._command, "--json", "--port", str(self.port)]
            self._child = Child(command, cwd=self.folder, env=self._env, stdout=stdout, stderr=stderr)
        self.process = self._child.process
        wait_until(lambda: output.read_text().endswith("}\n") or not self._child.running, "emerald serve")
        announced = output.read_text()
        assert '"url"' in announced, f"emerald serve failed:\n{announced}{self.log}"
        self.url = json.loads(announced)["url"]
        self.port = int(self.url.rpartition(":")[2])
        return self

    def stop(self):
        """Stop it as an operator would, with SIGTERM."""
        self._child.stop()

    def kill(self):
        """SIGKILL every one of its processes, its own Redis included."""
        family = self.family()
        # All are held still first, or the launcher's death would let its children stop in good order.
        for number, process in itertools.product((signal.SIGSTOP, signal.SIGKILL), family):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        self._child.stop()
        wait_until(lambda: all(map(has_ended, family)), "the killed processes to go")

    @property
    def log(self):
        """All that it has written to standard error."""
        return (self.folder / "serve.log").read_text(errors="replace")

    def family(self):
        """The launcher and all of its descendants, as psutil processes."""
        launcher = psutil.Process(self.process.pid)
        return [launcher, *launcher.children(recursive=True)]

    def web_processes(self):
        return [one for one in self._child_running("launcher.boot").children() if not has_ended(one)]

    def own_redis(self):
        return self._child_running("redis-server", "valkey-server")

    def job_worker(self):
        return self._child_running("launcher.work")

    def _child_running(self, *names):
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.NoSuchProcess):
                if any(name in " ".join([child.name(), *child.cmdline()[1:]]) for name in names):
                    return child
        return None

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True

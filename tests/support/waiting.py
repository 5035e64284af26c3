"""Waiting for a condition, and finding ports, in ways that hold on a busy machine."""

import socket
import time

PATIENCE = 60


def wait_until(condition, what, seconds=PATIENCE):
    """Return the first true value of `condition()`, or fail saying what never happened."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}."
        time.sleep(0.02)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

"""A web process frees all of its cyclic garbage, and spends little of its time on finding it."""

import gc
import weakref
from types import SimpleNamespace

import pytest

from emerald_service.launcher import collector
from emerald_service.launcher.collector import Collector


class Clock:
    """Each full collection takes 50 ms by it."""

    def __init__(self):
        self.now = 0
        self._cpu = 0

    def monotonic(self):
        return self.now

    def thread_time(self):
        self._cpu += 0.05
        return self._cpu


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(collector, "time", Clock())
    thresholds = gc.get_threshold()
    gc.freeze()  # as a web process does, and so that a full collection is quick
    yield collector.time
    gc.unfreeze()
    gc.set_threshold(*thresholds)


def serve(worker):
    for _ in range(32):
        worker.after_request()


def old_garbage(worker):
    cycle = Cycle()
    serve(worker)
    return weakref.ref(cycle)


@pytest.mark.usefixtures("clock")
def test_new_garbage_is_freed_within_a_few_requests():
    worker = Collector()
    serve(worker)
    garbage = weakref.ref(Cycle())
    assert garbage()
    serve(worker)
    assert not garbage()


def test_old_garbage_is_freed_as_often_as_a_thousandth_of_the_time_allows(clock):
    worker = Collector()
    for too_soon, due in ((9, 11), (60, 62)):
        garbage = old_garbage(worker)
        clock.now = too_soon
        serve(worker)
        assert garbage()
        clock.now = due
        serve(worker)
        assert not garbage()


def test_old_garbage_is_freed_sooner_when_memory_has_grown_by_a_quarter(clock, monkeypatch):
    def serve_at(now, blocks):
        clock.now = now
        monkeypatch.setattr(collector, "sys", SimpleNamespace(getallocatedblocks=lambda: blocks))
        serve(worker)

    worker = Collector()
    serve_at(10, 1000)
    garbage = old_garbage(worker)
    serve_at(19, 2000)
    serve_at(20, 1250)
    assert garbage() is not None
    serve_at(20, 1251)
    assert garbage() is None

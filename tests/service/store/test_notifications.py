"""When a held poll's time is up."""

from types import SimpleNamespace

import pytest

from emerald_service.store import notifications

ARRIVALS = [1000.0005 + ms / 1000 for ms in range(1000)]


def ends(monkeypatch, seconds):
    monkeypatch.setattr(notifications, "time", SimpleNamespace(monotonic=iter(ARRIVALS).__next__))
    return [notifications.end_of_wait(seconds) for _ in ARRIVALS]


@pytest.mark.parametrize("seconds", [10, 25, 30])
def test_long_waits_end_together_never_early_and_at_most_a_tenth_of_a_second_late(monkeypatch, seconds):
    found = ends(monkeypatch, seconds)
    assert len(set(found)) == 10
    assert all(0 <= end - (arrival + seconds) <= 0.1 for arrival, end in zip(ARRIVALS, found, strict=True))


@pytest.mark.parametrize("seconds", [0, 0.05, 9.9])
def test_a_short_wait_ends_on_time(monkeypatch, seconds):
    assert ends(monkeypatch, seconds) == [arrival + seconds for arrival in ARRIVALS]

"""Deadlines, as people read them."""

from datetime import UTC, datetime

from emerald_engine.words.times import span


def time_until(moment: str) -> str:
    """How long it is until an RFC 3339 time."""
    return span(max(0, round((datetime.fromisoformat(moment) - datetime.now(UTC)).total_seconds())))


def local_date(moment: str) -> str:
    return datetime.fromisoformat(moment).astimezone().date().isoformat()

"""Times as people type them, and as they are shown."""

import pytest

from emerald_client.parsing.times import seconds_in
from emerald_engine.words.times import span


@pytest.mark.parametrize(
    ("typed", "seconds", "shown"),
    [
        ("0", 0, "0s"),
        ("0.01", 0.01, "0.01s"),
        ("90s", 90, "1m 30s"),
        ("600", 600, "10m"),
        ("10 min", 600, "10m"),
        ("1h30m", 5400, "1h 30m"),
        ("1.5H", 5400, "1h 30m"),
        ("2 days", 172_800, "2d"),
    ],
)
def test_what_is_shown_can_be_typed_again(typed, seconds, shown):
    assert seconds_in(typed) == seconds == seconds_in(shown) and span(seconds) == shown


@pytest.mark.parametrize("typed", ["", "nan", "-1", "-5m", "soon", "10ms", "1h30", "3 months", "1:30"])
def test_anything_else_is_refused_with_examples(typed):
    with pytest.raises(ValueError, match="90s, 10m"):
        seconds_in(typed)

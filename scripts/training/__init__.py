"""Teaches the bots' network by self-play, and measures the result. docs/ladder.md says how to use it."""

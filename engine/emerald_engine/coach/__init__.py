"""Hints during a game, and a review after it. Both use only what the seat knew."""

from emerald_engine.coach.hints import hint
from emerald_engine.coach.reviews import review, reword
from emerald_engine.model.advice import Advice, Decision, Review

__all__ = ["Advice", "Decision", "Review", "hint", "review", "reword"]

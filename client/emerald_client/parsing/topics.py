"""The everyday words by which people ask for a rule, where the rules' headings use others."""

import re

from emerald_client.parsing.matching import words_of
from emerald_engine.words.language import N_, _

# The numbers of rules or sections -> the words that ask for them. A translation gives its own words.
_TOPICS = {
    ("1",): N_("start, begin, deal, deploy, setting up"),
    ("2.1", "2.3", "2.4"): N_("draw, hand, deck, shuffle"),
    ("2.5", "2.6"): N_("pay, payment, symbol"),
    ("2.8",): N_("undo, take back, takeback"),
    ("3.1", "4.1", "4.2"): N_("bid, influence, placing"),
    ("3.5",): N_("travel, movement, moving"),
    ("4.2", "10.3", "10.4"): N_("tie, tie-break, tiebreaker"),
    ("6",): N_("assassinate, assassination, hide, kill, attack, bomb"),
    ("7.2", "7.3"): N_("interrupt, interruption"),
    ("8",): N_("mad, madness, insane, insanity"),
    ("9",): N_("score, points, victory points"),
    ("10",): N_("win, winner, victory, lose, end, game over, finish"),
    ("10.5",): N_("resign, resignation, quit, give up"),
    ("1.1", "3.8", "10.3"): N_("side, team, role, identity"),
    ("11",): N_("secret, hidden, hidden information"),
}


def stems_of(text: str) -> list[str]:
    """The words without their English endings, so that "scoring" is "score" and "winning" is "win"."""
    stems = (re.sub(r"(?<=\w{3})(ing|ed|es|e|(?<!s)s)$", "", word) for word in words_of(text))
    return [re.sub(r"([a-z])\1$", r"\1", stem) for stem in stems]


def numbers_for(topic: str) -> tuple[str, ...]:
    """The rules that this word asks for, in English or in the reader's language."""
    asked = stems_of(topic)
    for numbers, words in _TOPICS.items():
        if asked and asked in map(stems_of, re.split(r"[,\N{IDEOGRAPHIC COMMA}]", f"{words},{_(words)}")):
            return numbers
    return ()

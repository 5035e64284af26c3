"""The game in words, for any front end. Importing it loads none of the rules, so a command starts quickly."""

from emerald_engine.model.components import Edition
from emerald_engine.model.view import View
from emerald_engine.words.labels import label
from emerald_engine.words.narration import ENDINGS, Narrator, verdict

__all__ = ["ENDINGS", "Narrator", "describe", "label", "verdict"]


def describe(view: View, edition: Edition) -> str:
    """All that the viewer may know and can do, then the view's events, as plain text.

    Players are called S0, S1 and so on. Their names and their talk stand only inside double quotes.
    """
    from emerald_engine.choices.walk import Walk, asked
    from emerald_engine.rules.sample import ruleset_for
    from emerald_engine.words.text_view import sections
    from emerald_engine.words.text_view.actions import actions

    parts = [*sections(view, ruleset_for(view, edition))]
    if view.prompt:
        position, seat = asked(view, edition)
        parts.append(actions(view.prompt, position, seat, Walk(position, seat).step.options))
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"

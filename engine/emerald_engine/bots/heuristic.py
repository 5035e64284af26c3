"""The bot `heuristic`."""

from msgspec.structs import replace

from emerald_engine.bots.policy import best_move
from emerald_engine.components import Edition
from emerald_engine.edition import standard_edition
from emerald_engine.moves import Move
from emerald_engine.rules.book import book_of
from emerald_engine.sample import deal_secrets, shown_table
from emerald_engine.view import View


class HeuristicBot:
    """Plays the move that its rules of thumb price highest. The same view always gets the same move."""

    edition: Edition | None = None

    def start(self, edition: Edition, seat: int, seed: str) -> None:
        self.edition = edition

    def decide(self, view: View) -> Move:
        assert view.you is not None and view.prompt is not None
        shown = shown_table(view, book_of(self.edition or standard_edition()))
        # The policy reads the sizes of hidden piles but never what is in them, so any deal will do.
        table = deal_secrets(shown, view, "", [None] * len(view.seats))
        return replace(best_move(table, view.you.seat), prompt_id=view.prompt.id)

"""Answers with the caller's view, in the form that the request asks for."""

from emerald_engine import View
from emerald_engine.text import describe
from emerald_service.api.replies import Reply, reply, wants_text
from emerald_service.games import reading
from emerald_service.games.pacing import giving_way
from emerald_service.games.transaction import GameTransaction
from emerald_service.wire import ViewOptions


def view_reply(tx: GameTransaction, options: ViewOptions) -> Reply:
    return reply(view_or_text(tx, options))


def view_or_text(tx: GameTransaction, options: ViewOptions) -> View | str:
    view = reading.view(tx, options.events_after, options.moves == "all")
    if not wants_text():
        return view
    with giving_way():
        return describe(view, tx.loaded.edition)


def view_tag(tx: GameTransaction, options: ViewOptions) -> str:
    tag = reading.view_tag(tx, options.events_after, options.moves == "all")
    return f"{tag}-text" if wants_text() else tag

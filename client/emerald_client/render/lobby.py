"""Games as the lobby and the inbox show them."""

from urllib.parse import urlencode

from emerald_client.render.scene import told_apart
from emerald_client.render.text import safe, table
from emerald_client.render.times import time_until
from emerald_engine.words.language import (
    _,
    all_of,
    commas,
)
from emerald_engine.words.times import span
from emerald_protocol.accounts import InboxGame
from emerald_protocol.games import Summary

# Under these, a person can lose a game just by reading the screen, or by stepping away from it.
_SHORT_CLOCK = 10
_SHORT_IDLE_TIME = 600


def haste_warnings(game: Summary) -> list[str]:
    warnings = []
    clock = min(filter(None, (game.turn_seconds, game.reaction_seconds)), default=_SHORT_CLOCK)
    if clock < _SHORT_CLOCK:
        warnings.append(_("This game's clock gives you only {time} to move.").format(time=span(clock)))
    if game.turn_seconds is None and game.idle_seconds < _SHORT_IDLE_TIME:
        removal = _("The host may remove you, and win, if you take over {time} to move.")
        warnings.append(removal.format(time=span(game.idle_seconds)))
    return warnings


def game_link(summary: Summary, **secrets: str | None) -> str:
    fragment = urlencode({name: value for name, value in secrets.items() if value})
    return safe(f"{summary.url}#{fragment}" if fragment else summary.url)


def opponents(game: Summary) -> list[str]:
    names = told_apart([one.name for one in game.seats])
    return [names[one.seat] for one in game.seats if one.name is not None and one.seat != game.your_seat]


def state_of(game: Summary, deadline: str | None) -> str:
    """Such as "YOUR TURN, 2h 5m left"."""
    if isinstance(game, InboxGame) and game.invited:
        return _("INVITED")
    names = told_apart([one.name for one in game.seats])
    if game.result:
        winners = [_("you") if seat == game.your_seat else names[seat] for seat in game.result.winners]
        won = _("{players} won").format(players=all_of(winners)) if winners else _("nobody won")
        outcome = _("aborted") if game.result.reason == "aborted" else won
        return commas([outcome, *[_("rematch")] * bool(game.rematch)])
    if game.your_seat is not None and game.seats[game.your_seat].resigned:
        return _("lost on time") if game.seats[game.your_seat].out_of_time else _("resigned or removed")
    state = _("open") if game.status == "open" else game.status
    if game.your_seat in game.waiting_for:
        state = _("YOUR TURN")
    elif game.waiting_for:
        state = _("waiting for {players}").format(players=all_of(names[seat] for seat in game.waiting_for))
    return commas([state, _("{time} left").format(time=time_until(deadline))]) if deadline else state


def games_table(rows: list[list[str]], columns: int) -> list[str]:
    """Without the columns that say nothing: empty ones, and your name or the server if there is only one."""
    kept = [
        (title, *cells)
        for title, *cells in zip(*rows, strict=True)
        if (len(set(cells)) > 1 if title in (_("You"), _("Server")) else any(cells))
    ]
    return table(list(zip(*kept, strict=True)), columns, whole=(_("Game"), _("Date"), _("State")))

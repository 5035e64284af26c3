"""The interactive game with no terminal."""

from emerald_client.render.text import printable
from emerald_client.sessions.solo import SoloGame
from emerald_client.tui.interface import Interface


class Player:
    """Ada at the interface, against bots that pass, with an 80x24 screen as plain text."""

    def __init__(self, game, folder):
        self.game = game
        self.source = SoloGame(folder / "solo.json", game, "Ada", ["idle"] * (game.players - 1))
        self.source.refresh()
        self.interface = Interface(self.source)

    def types(self, *lines):
        shown = None if lines else self.screen
        for line in lines:
            self.interface.enter(line)
            shown = self.screen
            assert "EMERALD_DEBUG" not in shown, shown
        return " ".join(shown.split())

    @property
    def screen(self):
        lines, prompt = self.interface.frame.draw(80, 24)
        return "\n".join(printable(line, colour=False) for line in [*lines, prompt])

    def last(self, kind):
        """Ada's latest event of this type, if there is one."""
        return next((e for e in reversed(self.game.log) if e.type == kind and e.seat == 0), None)


class Idle:
    def decide(self, view):
        return view.prompt.moves[-1]

"""A bot that was handed in as a folder of files."""

from pathlib import Path

from msgspec import Struct

from emerald_client.bot_runner.drivers import Driver, Program, PythonClass, TimeLimits
from emerald_client.bot_runner.sandbox import Sandbox, Walls, require_sandbox
from emerald_client.bot_runner.surroundings import OwnFolder, Surroundings


class Submission(Struct, frozen=True):
    """It starts in the folder `inner` of `folder`, as the program `command` or else the class in `file`."""

    folder: str
    inner: str
    command: tuple[str, ...] = ()
    file: str = ""
    class_name: str = ""

    def driver(self, name: str, limits: TimeLimits, walls: Walls | None) -> Driver:
        """For one game. With no `walls` there is no sandbox."""
        place: Surroundings
        if walls:
            require_sandbox(walls)
            place = Sandbox(Path(self.folder), self.inner, walls, limits.game + limits.start)
        else:
            place = OwnFolder(Path(self.folder), self.inner)
        if self.command:
            return Program(name, self.command, limits, place)
        return PythonClass(self.file, self.class_name, limits, place)

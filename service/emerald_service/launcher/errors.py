"""How the launcher gives up."""


class LaunchError(Exception):
    """The service cannot start or go on. The message is one line that says what to do."""

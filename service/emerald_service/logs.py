"""One log format for all of the service's processes, and logging that keeps secrets."""

import logging
import traceback

log = logging.getLogger("emerald")


def log_to_stderr() -> None:
    logging.basicConfig(
        format="%(asctime)s [%(process)d] %(levelname)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S%z"
    )


def log_fault(what: str, error: BaseException) -> None:
    """Say where it happened, but not the exception's message, which could quote a hand, a seed or a token."""
    places = "".join(
        f"\n  {frame.filename}:{frame.lineno} in {frame.name}"
        for frame in traceback.extract_tb(error.__traceback__)
    )
    log.error("%s raised %s:%s", what, type(error).__name__, places)

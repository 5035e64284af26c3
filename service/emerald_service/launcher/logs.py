"""One log format for all of the service's processes."""

import logging


def log_to_stderr() -> None:
    logging.basicConfig(
        format="%(asctime)s [%(process)d] %(levelname)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S%z"
    )

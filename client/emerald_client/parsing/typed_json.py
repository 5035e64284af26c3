"""JSON that a person typed, piped in or saved in a file."""

import json
import math
import os
import sys
from pathlib import Path
from typing import Any

from emerald_client.failures import usage

_LARGEST = 1_000_000


def read_object(source: str, what: str) -> dict[str, Any]:
    """The object that `source` is, or that the file of that name holds, or standard input for "-"."""
    content = os.fsencode(source)
    if source == "-":
        content = sys.stdin.buffer.read(_LARGEST + 1)
    elif not source.lstrip("\ufeff \t\r\n").startswith(("{", "[")):
        try:
            with Path(source).expanduser().open("rb") as file:
                content = file.read(_LARGEST + 1)
        except OSError as error:
            raise usage(
                f"{what} is not a JSON object, nor a file that can be read: {error.strerror}."
            ) from None
    if len(content) > _LARGEST:
        raise usage(f"{what} is over {_LARGEST:,} bytes, so it must be something else.", "too-large")
    try:
        value = json.loads(content, parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError) as error:
        raise usage(f"{what} is not valid JSON: {error}.", "malformed") from None
    if not isinstance(value, dict):
        raise usage(f"{what} must be one JSON object, in braces.", "malformed")
    return value


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not an ordinary number")
    return number

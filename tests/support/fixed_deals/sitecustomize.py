"""Makes a test get the same deals in every run, even where it cannot give a seed, as in a rated game.

tests/conftest.py puts this folder on PYTHONPATH, so Python loads this file in every server and command
that a test starts. A deal's seed then follows from the test's name and the number of deals so far.
Tokens, keys and ids stay random.
"""

import os
import sys

_real_urandom = os.urandom


def urandom(size):
    if sys._getframe(1).f_code.co_name != "new_seed":
        return _real_urandom(size)
    from hashlib import shake_128

    # The file holds the test's name, and a dot for each deal. Appending is atomic across processes.
    with open(os.environ["TEST_DEALS"], "a+b", buffering=0) as deals:  # noqa: PTH123
        deals.write(b".")
        return shake_128(os.pread(deals.fileno(), deals.tell(), 0)).digest(size)


os.urandom = urandom

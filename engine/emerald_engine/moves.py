"""The public home of the move classes."""

from emerald_engine.model.moves import *  # noqa: F403
from emerald_engine.model.moves import __all__ as __all__

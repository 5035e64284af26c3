"""Moved: import from tests.support."""

from tests.support.environment import ROOT
from tests.support.manual import run_page

__all__ = ["ROOT", "run_page"]

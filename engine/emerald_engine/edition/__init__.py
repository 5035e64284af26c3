"""Editions: the built-in ones, and those that users type in."""

from emerald_engine.edition.files import BUILT_IN_FILES as BUILT_IN_FILES
from emerald_engine.edition.files import STANDARD_FILE as STANDARD_FILE
from emerald_engine.edition.files import built_in_edition as built_in_edition
from emerald_engine.edition.files import built_in_editions, load_edition, standard_edition
from emerald_engine.model.components import Edition

__all__ = ["Edition", "built_in_editions", "load_edition", "standard_edition"]

"""Readers for the monster files that GMs already hold."""

from bot.importers.bestiary import read_bestiary, why_stopped
from bot.importers.limits import MAX_BYTES, MAX_CREATURES, check_size
from bot.importers.report import Imported, Remark

__all__ = [
    "MAX_BYTES",
    "MAX_CREATURES",
    "Imported",
    "Remark",
    "check_size",
    "read_bestiary",
    "why_stopped",
]

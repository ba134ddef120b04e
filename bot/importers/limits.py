"""The largest import. Past a limit comes a refusal that names it."""

from rules.refusal import Refusal

MAX_BYTES = 8 * 2**20
MAX_CREATURES = 5_000

# Far beyond any real monster. They keep a freak file from costing minutes and gigabytes.
MAX_COLUMNS = 200
MAX_ENTRIES = 200
MAX_DEFENSES_LENGTH = 500
MAX_ACTIONS = 30_000
MAX_LINES = 250_000
MAX_CELL_LENGTH = 131_072  # The `csv` module's own limit.


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal("An import is at most {} MiB. Split the file.", MAX_BYTES // 2**20)


def check_length(text: str) -> str:
    if len(text) > MAX_CELL_LENGTH:
        raise Refusal(f"A cell, line or text has at most {MAX_CELL_LENGTH:,} characters.")
    return text


def check_entries(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Refusal("A list in a creature has at most {} entries. Shorten it.", MAX_ENTRIES)


def check_actions(actions: int) -> None:
    if actions > MAX_ACTIONS:
        raise Refusal("An import has at most {} actions. Split the file.", f"{MAX_ACTIONS:,}")


def check_count(creatures: int) -> None:
    if creatures > MAX_CREATURES:
        raise Refusal("An import has at most {} creatures. Split the file.", f"{MAX_CREATURES:,}")

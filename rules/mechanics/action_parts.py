"""The parts that a stored action comes to, and the targets that each goes to."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from rules.mechanics.harm import harms
from rules.model.creature import Creature
from rules.model.stored_action import StoredAction
from rules.rulebook import Rulebook


def parts_of(creature: Creature, action: StoredAction, alternative: int) -> list[StoredAction]:
    """The action itself, or each attack of a multiattack."""
    if not action.alternatives:
        return [action]
    repeats = action.alternatives[alternative]
    return parts_named(creature, [each.action for each in repeats for _ in range(each.count)])


def parts_named(creature: Creature, names: Sequence[str]) -> list[StoredAction]:
    found = map(creature.stats.action, names)
    return [part for part in found if part and not part.alternatives]


def covers_all(parts: Sequence[StoredAction]) -> bool:
    """Whether this is one effect on all its targets, rather than blows that are shared out."""
    return len(parts) == 1 and not parts[0].attack


def share_out(
    parts: Sequence[StoredAction], targets: list[int], book: Rulebook
) -> Iterator[list[int]]:
    """Each part's targets: they go in order, and the last takes the rest.

    Beside a part that harms, one that heals gets none, and so heals its user.
    """
    any_harms = any(harms(part, book) for part in parts)
    in_turn = chain(([each] for each in targets), repeat(targets[-1:]))
    for part in parts:
        if covers_all(parts):
            yield targets
        elif harms(part, book) or (part.takes_targets and not any_harms):
            yield next(in_turn)
        else:
            yield []

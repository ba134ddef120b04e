"""Remembering what a character does, so that its buttons can follow."""

from collections import Counter
from dataclasses import dataclass, replace

from rules.actions.use import UseAction
from rules.draft import EncounterDraft


@dataclass(frozen=True, kw_only=True)
class CountedUse(UseAction):
    """A use that counts toward a saved character's most used actions."""

    def apply(self, draft: EncounterDraft) -> None:
        super().apply(draft)
        for user in (draft[each] for each in self.by if draft[each].saved and self.name):
            counts = Counter(user.habits.uses) + Counter([self.name or ""])
            uses = {name: count for name, count in counts.items() if user.stats.action(name)}
            draft.put(replace(user, habits=replace(user.habits, uses=uses)))

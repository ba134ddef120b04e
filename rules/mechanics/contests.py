"""Contests of two checks, and escaping a grapple."""

from collections.abc import Sequence
from dataclasses import replace

from rules.abilities import Skill
from rules.draft import EncounterDraft
from rules.events import Contested, Tested
from rules.mechanics.conditions import is_incapacitated, update_conditions
from rules.mechanics.d20 import best_skill, roll_check
from rules.mechanics.moments import happen
from rules.model.aim import PLAIN, RollOptions
from rules.model.creature import Creature
from rules.model.rulebook import GRAPPLED
from rules.model.steps import ContestStep

_ESCAPES: tuple[Skill, ...] = ("athletics", "acrobatics")
_HOLDS: tuple[Skill, ...] = ("athletics",)


def wins_contest(
    draft: EncounterDraft, step: ContestStep, user: int, call: RollOptions, target: int
) -> bool:
    attempt = _check(draft, draft[user], step.skills, call, against=draft[target])
    wins = _beats(draft, attempt, draft[target], step.against, about=draft[target])
    happen(draft, "attacks", draft[user], target)
    return wins


def escape(draft: EncounterDraft, creature: Creature, call: RollOptions) -> None:
    """One check is put against every grapple, since the creature has only one action.

    With no DC and no grappler on record, the check has only its total, for the GM to judge.
    """
    holds = [(each.source, each.escape_dc) for each in creature.conditions if each.name == GRAPPLED]
    attempt, broken = _check(draft, creature, _ESCAPES, call), set()
    for source, dc in dict.fromkeys(holds):
        if dc is None and (holder := draft.find(source)):
            is_free = _beats(draft, attempt, holder, _HOLDS, about=creature)
        else:
            draft.emit(tested := replace(attempt, dc=dc))
            is_free = dc is not None and tested.success
        broken |= {(GRAPPLED, source, dc)} if is_free else set()
    update_conditions(
        draft,
        draft[creature.id],
        lambda each: None if (each.name, each.source, each.escape_dc) in broken else each,
    )


def _check(
    draft: EncounterDraft,
    creature: Creature,
    skills: Sequence[Skill],
    call: RollOptions = PLAIN,
    against: Creature | None = None,
) -> Tested:
    skill = best_skill(creature, skills)
    return roll_check(draft, creature, None, None, skill, call, against=against)


def _beats(
    draft: EncounterDraft,
    attempt: Tested,
    other: Creature,
    skills: Sequence[Skill],
    about: Creature,
) -> bool:
    defense = None if is_incapacitated(other, draft.book) else _check(draft, other, skills)
    draft.emit(contest := Contested(about, attempt, other, defense))
    return contest.won

"""The choices that a blow holds at each stage, and the answers that need no asking."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.draft import EncounterDraft
from rules.events import AttacksLeft
from rules.mechanics.counters import open_counters
from rules.model.blow import Blow
from rules.model.fields import Counter

BlowChoice = Counter | Literal["take", "hit", "miss"]
_NEED_ASKING = ("evade", "escape")  # Against an area, the bot cannot see cover or movement.


@dataclass(frozen=True)
class Answer:
    """An answer to a blow's present stage."""

    choice: BlowChoice
    behind_shield: bool = False


TAKE = Answer("take")


def counters_against(draft: EncounterDraft, blow: Blow) -> list[Counter]:
    if not draft.ruleset.counters or draft.between_fights:
        return []
    return open_counters(draft[blow.target], blow, draft.held_bodies(), draft.book)


def standing_answer(draft: EncounterDraft, blow: Blow) -> Answer | None:
    """None if somebody must be asked."""
    if blow.stage == "verdict":
        return None
    counters, standing = counters_against(draft, blow), draft[blow.target].stats.standing_counter
    chosen = next((each for each in counters if each == standing), None)
    asks = bool(counters) if standing is None else chosen in _NEED_ASKING and blow.origin.area > 0
    return None if asks else Answer(chosen) if chosen else TAKE


def is_void(draft: EncounterDraft, blow: Blow) -> bool:
    """Whether its target is dead, or has dropped in the course of a multiattack."""
    target = draft[blow.target]
    return target.dead or (blow.spares_downed and target.down)


def drop_void_blows(draft: EncounterDraft) -> None:
    """A multiattack's user gets back the attacks that were still waiting."""
    for blow in [each for each in draft.waiting.values() if is_void(draft, each)]:
        del draft.waiting[blow.id]
        if blow.spares_downed and blow.origin.action and (by := draft.find(blow.origin.by)):
            left = (*by.attacks_left, blow.origin.action)
            draft.emit(AttacksLeft(draft.put(replace(by, attacks_left=left))))

"""The choices that a blow holds at each stage, and the answers that need no asking."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.draft import EncounterDraft
from rules.events import AttacksLeft
from rules.mechanics.add_ons import is_free, level_for, levels_worth_offering, open_add_ons, refund
from rules.mechanics.attacks import hits
from rules.mechanics.conditions import can_act, immune_to
from rules.mechanics.counters import open_counters
from rules.mechanics.damage import ledger_of
from rules.mechanics.modifiers import armor_class, evades
from rules.mechanics.reactions import (
    lessens,
    open_interruptions,
    open_reactions,
    open_rescues,
    turns,
)
from rules.mechanics.resources import open_levels
from rules.model.action import Action
from rules.model.blow import Blow
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.model.fields import Counter
from rules.model.rulebook import Rulebook
from rules.model.stats import Standing
from rules.model.steps import ApplyStep, DamageStep, SaveStep

BlowChoice = Counter | Literal["take", "hit", "miss"]
_NEED_ASKING = ("evade", "escape")  # Against an area, the bot cannot see cover or movement.


@dataclass(frozen=True)
class Answer:
    """An answer to a blow's present stage: a plain choice, or one of the creature's actions."""

    choice: BlowChoice | Action
    behind_shield: bool = False
    level: int | None = None


TAKE = Answer("take")


def counters_against(draft: EncounterDraft, blow: Blow) -> list[Counter]:
    if not draft.ruleset.counters or draft.between_fights:
        return []
    return open_counters(draft[blow.target], blow, draft.held_bodies(), draft.book)


def open_actions(state: Encounter | EncounterDraft, blow: Blow, book: Rulebook) -> list[Action]:
    """The actions of the creature that is asked which could answer the blow's present stage."""
    asked, target = state.find(blow.asked), state.find(blow.target)
    if asked is None or target is None or not asked.stats.action_list:
        return []
    match blow.stage:
        case "cast":
            return open_interruptions(asked, book)
        case "defense" | "saved" | "damaged":
            return open_reactions(asked, state.find(blow.origin.by), blow, book)
        case "add_on":
            return open_add_ons(asked, target, blow, state.ruleset, book)
        case "failed_save":
            return open_rescues(asked)
    return []


def standing_answer(draft: EncounterDraft, blow: Blow) -> Answer | None:
    """None if somebody must be asked."""
    if blow.stage == "verdict":
        return None
    if blow.stage == "defense" and _no_longer_hits(draft[blow.target], blow):
        return Answer("miss")
    if blow.stage == "failed_save" and not _failure_matters(draft, blow):
        return TAKE
    if blow.cast and not ((by := draft.find(blow.origin.by)) and can_act(by, draft.book)):
        return TAKE  # The spell is lost with its caster.
    standing = [
        (each, _standing(draft, blow, each)) for each in open_actions(draft, blow, draft.book)
    ]
    if action := next((each for each, answer in standing if answer == "always"), None):
        return Answer(action, level=_usual_level(draft, blow, action))
    if any(answer == "ask" for _, answer in standing):
        return None
    return _standing_counter(draft, blow) if blow.stage == "defense" else TAKE


def _usual_level(draft: EncounterDraft, blow: Blow, action: Action) -> int | None:
    if blow.stage == "cast":
        return levels_for_answer(draft[blow.asked], action, blow)[0]
    return level_for(action, blow) if blow.stage == "add_on" else None


def levels_for_answer(creature: Creature, action: Action, blow: Blow) -> list[int | None]:
    """The slots worth offering. Against a spell, the lowest sure to stop it comes first."""
    if not (blow.cast and action.interrupts) or action.interrupts.save:
        return levels_worth_offering(creature, action)
    levels = open_levels(creature, action)
    sure = [each for each in levels if each >= blow.cast.level][:1]
    return [*sure, levels[0]] if sure and sure[0] != levels[0] else [None]


def declined(draft: EncounterDraft, blow: Blow) -> Answer:
    """The answer if none of the creature's actions is wanted."""
    return (blow.stage == "defense" and _standing_counter(draft, blow)) or TAKE


def _no_longer_hits(target: Creature, blow: Blow) -> bool:
    return blow.to_hit is not None and hits(blow.to_hit, armor_class(target, blow.tags)) is False


def _standing(draft: EncounterDraft, blow: Blow, action: Action) -> Standing:
    """A player is asked, and a GM's creature answers by itself, unless its owner said otherwise."""
    asked, adding = draft[blow.asked], blow.stage == "add_on"
    if adding and action.name in blow.add_ons.declared:
        return "always"
    answer = asked.stats.standing.get(action.name)
    if answer is None and adding and is_free(asked, action):
        return "always"
    if answer != "always" and blow.stage == "cast" and (asked.owner is None or asked.hidden):
        return "never"  # The bot cannot see range, and a pause would give the creature away.
    if answer is None and asked.owner is None:
        return "always" if _is_worth_it(draft, blow, action) else "never"
    if answer in (None, "ask"):
        silent = adding and not (blow.add_ons.ask and can_act(asked, draft.book))
        return "never" if silent else "ask"
    return "always" if answer == "always" else "never"


def _is_worth_it(draft: EncounterDraft, blow: Blow, action: Action) -> bool:
    """What turns a hit or lessens it, and a success on a save against a condition or a fall."""
    if blow.stage in ("defense", "saved"):
        target = draft[blow.target]
        turning = [r for r in open_actions(draft, blow, draft.book) if turns(target, r, blow)]
        return action in turning if turning else lessens(action, blow, draft.book)
    return blow.stage == "failed_save" and _failure_is_grave(draft, blow)


def _failure_is_grave(draft: EncounterDraft, blow: Blow) -> bool:
    target, (failing, succeeding) = draft[blow.target], _damage_at_stake(draft, blow)
    return _condition_at_stake(draft, blow) or succeeding < target.hp + target.temp_hp <= failing


def _failure_matters(draft: EncounterDraft, blow: Blow) -> bool:
    failing, succeeding = _damage_at_stake(draft, blow)
    others = any(not isinstance(each, DamageStep | ApplyStep) for each in _failed_save(blow).fail)
    return others or failing > succeeding or _condition_at_stake(draft, blow)


def _failed_save(blow: Blow) -> SaveStep:
    assert isinstance(blow.steps[0], SaveStep)
    return blow.steps[0]


def _condition_at_stake(draft: EncounterDraft, blow: Blow) -> bool:
    needs_wound = draft.ruleset.effects_need_wound and blow.progress.wounded is False
    if needs_wound and not _damage_at_stake(draft, blow)[0]:
        return False
    applied = (each for each in _failed_save(blow).fail if isinstance(each, ApplyStep))
    return any(not immune_to(draft[blow.target], each.name, draft.book) for each in applied)


def _damage_at_stake(draft: EncounterDraft, blow: Blow) -> tuple[int, int]:
    """What the target would take on failing the save, and on succeeding."""
    save = _failed_save(blow)
    evasion = evades(draft[blow.target], save, draft.book) is not None
    failing = succeeding = 0
    damage = (each for each in save.fail if isinstance(each, DamageStep))
    for step, roll in zip(damage, () if blow.defense.endured else blow.rolls, strict=False):
        whole = ledger_of(draft, blow, roll).total
        half = ledger_of(draft, blow, roll, ["saved"]).total
        failing += half if step.half and evasion else whole
        succeeding += half if step.half and not evasion else 0
    return failing, succeeding


def _standing_counter(draft: EncounterDraft, blow: Blow) -> Answer | None:
    counters, standing = counters_against(draft, blow), draft[blow.target].stats.standing_counter
    chosen = next((each for each in counters if each == standing), None)
    asks = bool(counters) if standing == "ask" else chosen in _NEED_ASKING and blow.origin.area > 0
    return None if asks else Answer(chosen) if chosen else TAKE


def is_void(draft: EncounterDraft, blow: Blow) -> bool:
    """Whether its target is dead, or has dropped in the course of a multiattack."""
    target = draft[blow.target]
    if blow.cast or any(step.is_for_the_dead for step in blow.steps):
        return False
    return target.dead or (blow.spares_downed and target.down)


def drop_void_blows(draft: EncounterDraft) -> None:
    """A multiattack's user gets back the attacks that were still waiting."""
    for blow in [each for each in draft.waiting.values() if is_void(draft, each)]:
        refund(draft, draft.waiting.pop(blow.id))
        if blow.spares_downed and blow.origin.action and (by := draft.find(blow.origin.by)):
            left = (*by.attacks_left, blow.origin.action)
            draft.emit(AttacksLeft(draft.put(replace(by, attacks_left=left))))

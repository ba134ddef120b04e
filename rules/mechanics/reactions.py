"""What a creature can do when it is hit or hurt, fails a save, would drop, or sees a spell cast."""

from collections.abc import Iterable
from dataclasses import replace

from rules import limits
from rules.draft import EncounterDraft
from rules.events import SpellInterrupted
from rules.mechanics.attacks import hits
from rules.mechanics.conditions import bar_to_harming, can_act, immunity_to_action, is_unseen
from rules.mechanics.d20 import roll_check, roll_save
from rules.mechanics.modifiers import armor_class
from rules.mechanics.resources import give_back, is_ready
from rules.model.action import Action, Interruption, When
from rules.model.aim import RollOptions
from rules.model.blow import Blow, Ledger, Stage
from rules.model.creature import Application, Creature
from rules.model.rulebook import Rulebook
from rules.model.steps import ApplyStep, DamageStep, SaveStep, Step, SurviveStep, walk

_BASE_DC = 10  # Of the check to stop a spell, before its level.
_TIMES: dict[Stage, tuple[When, ...]] = {
    "defense": ("when_hit", "takes_damage"),
    "saved": ("takes_damage",),
    "damaged": ("damaged",),
}


def open_reactions(
    defender: Creature, attacker: Creature | None, blow: Blow, book: Rulebook
) -> list[Action]:
    """Those for the blow's stage that it can pay for, and that could change what it comes to."""
    known = [a for when in _TIMES[blow.stage] for a in defender.stats.actions_for(when)]
    if not known or len(blow.defense.reactions) >= limits.ANSWERS or not can_act(defender, book):
        return []
    return [
        each
        for each in known
        if each.name not in blow.defense.reactions
        and all(tag in blow.tags for tag in each.only)
        and is_ready(defender, each)
        and not (each.harms(book) and bar_to_harming(defender, blow.origin.by, book))
        and _could_matter(defender, attacker, each, blow, book)
    ]


def _could_matter(
    defender: Creature, attacker: Creature | None, reaction: Action, blow: Blow, book: Rulebook
) -> bool:
    match reaction.when:
        case "when_hit" if blow.to_hit:
            helps = turns(defender, reaction, blow) or lessens(reaction, blow, book)
            return helps or _does_more(reaction, book)
        case "when_hit":
            return turns(defender, reaction, blow)
        case "takes_damage":  # Against a save, it is asked once that is rolled.
            waits = blow.stage == "defense" and isinstance(next(iter(blow.steps), None), SaveStep)
            return lessens(reaction, blow, book) and (blow.to_hit is not None or not waits)
    in_sight = attacker is not None and attacker.up and not is_unseen(attacker, book)
    return not reaction.takes_targets or (in_sight and attacker is not defender)


def turns(defender: Creature, reaction: Action, blow: Blow) -> bool:
    """Whether it raises the armor class above the roll, or gives immunity to the action."""
    given = (Application(name=s.name, modifiers=s.modifiers) for s in _given_to_self(reaction))
    warded = replace(defender, conditions=(*defender.conditions, *given))
    if immunity_to_action(warded, blow.origin):
        return True
    return blow.to_hit is not None and hits(blow.to_hit, armor_class(warded, blow.tags)) is False


def lessens(reaction: Action, blow: Blow, book: Rulebook) -> bool:
    """Whether it reduces the blow's damage, or gives DR or a defense against a type in it."""
    amounts = (step.amount for step in walk(blow.steps) if isinstance(step, DamageStep))
    types = {part.type for text in amounts for part in text.parts(book, blow.origin.labels)}
    given = [modifier for step in _given_to_self(reaction) for modifier in step.modifiers]
    resisted = (each.only[0] for each in given if each.on == "damage_taken")
    return bool(types) and (
        reaction.lessens_damage
        or any(each.on == "dr" for each in given)
        or any(book.covers(each, type_) for each in resisted for type_ in types)
    )


def _given_to_self(reaction: Action) -> list[ApplyStep]:
    return [step for step in reaction.steps if isinstance(step, ApplyStep) and step.to_self]


def _does_more(reaction: Action, book: Rulebook) -> bool:
    """Whether it does something that does not depend on this blow, such as striking back."""
    return reaction.harms(book) or not all(
        isinstance(step, ApplyStep) and step.modifiers for step in reaction.steps
    )


def open_rescues(creature: Creature) -> list[Action]:
    """What could turn a failed save into a success."""
    known = creature.stats.actions_for("failed_save") if creature.up else ()
    return [each for each in known if is_ready(creature, each)]


def open_interruptions(creature: Creature, book: Rulebook) -> list[Action]:
    """What it could try to stop a foe's spell with."""
    known = creature.stats.actions_for("foe_casts")
    return (
        [each for each in known if is_ready(creature, each)]
        if known and can_act(creature, book)
        else []
    )


def could_interrupt(draft: EncounterDraft, caster: Creature) -> tuple[int, ...]:
    """The foes that could, in turn order. No foe sees a hidden or invisible caster."""
    foes = [
        each
        for each in draft.creatures.values()
        if each.is_foe_of(caster) and open_interruptions(each, draft.book)
    ]
    if not foes or is_unseen(caster, draft.book):
        return ()
    return tuple(each.id for each in sorted(foes, key=lambda each: each.place.order))


def could_survive(steps: Iterable[Step], blow: Blow, ledger: Ledger, book: Rulebook) -> bool:
    """Whether these steps could keep a creature at 1 HP, against this damage."""
    return any(isinstance(s, SurviveStep) and not _is_barred(s, blow, ledger, book) for s in steps)


def _is_barred(step: SurviveStep, blow: Blow, ledger: Ledger, book: Rulebook) -> bool:
    dealt = [line.type for line in ledger.lines if line.result]
    return any(
        blow.critical if word == "critical" else any(book.covers(word, each) for each in dealt)
        for word in step.unless
    )


def interrupt(
    draft: EncounterDraft, by: Creature, rule: Interruption, level: int, spell: Blow
) -> Blow:
    """Try to stop a spell, with a slot of this level."""
    cast, caster = spell.cast, draft.find(spell.origin.by)
    if cast is None or caster is None:
        return spell
    test = None
    if rule.save:
        test = roll_save(draft, caster, rule.save.dc, rule.save.ability, ["magic"])
    elif level < cast.level:
        call = RollOptions(bonus=rule.bonus)
        test = roll_check(draft, by, _BASE_DC + cast.level, None, call=call)
    stopped = test is None or test.success != bool(rule.save)
    draft.emit(SpellInterrupted(caster, spell.origin.action or "", by, stopped, test))
    if stopped and rule.save and cast.slot:
        give_back(draft, caster.id, cast.slot, 1)
    return replace(spell, cast=replace(cast, stopped=stopped))

"""Attack rolls, saves and checks: what modifies them, and what fails outright."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rules.abilities import ABILITY_OF, Ability, Skill
from rules.amounts.amount import Amount
from rules.draft import EncounterDraft
from rules.events import Tested
from rules.mechanics.conditions import is_unseen
from rules.mechanics.modifiers import COVER, Held, granting, modifiers, use_up
from rules.model.aim import PLAIN, RollOptions
from rules.model.creature import Creature
from rules.model.d20 import D20, Added, Reason, net_edge
from rules.model.fields import Cover
from rules.model.modifier import Modifier
from rules.model.rulebook import Sense

CALLED = "called"
FAILED_ENDURE = "failed Endure"


def roll_d20(
    draft: EncounterDraft, call: RollOptions, held: Sequence[Held], usual_bonus: int | None = 0
) -> D20:
    """Roll with these modifiers and the caller's word, or take the table's die.

    `usual_bonus` is None where the creature has nothing on record.
    """
    held = [each for each in held if _is_in_force(draft, each, call)]
    reasons = (
        *(
            Reason(edge, each.name, each.whose, each.trait)
            for each in held
            if (edge := each.modifier.grants) in ("advantage", "disadvantage")
        ),
        *[Reason("advantage", CALLED)] * call.advantage,
        *[Reason("disadvantage", CALLED)] * call.disadvantage,
    )
    edge = net_edge(reasons)
    if call.thrown is None:
        faces = tuple(draft.dice.randint(1, 20) for _ in range(2 if edge else 1))
    else:
        faces = (call.thrown,)
    if rerolled := call.thrown is None and 1 in faces and bool(granting(held, "reroll")):
        faces = (draft.dice.randint(1, 20), *sorted(faces)[1:])
    natural = min(faces) if edge == "disadvantage" else max(faces)
    bonus = usual_bonus if call.bonus is None else call.bonus
    dice = draft.roll(call.bonus_dice) if call.bonus_dice else ()
    added = tuple(
        Added(each.name, draft.roll(add), each.whose, each.trait)
        for each in held
        if (add := each.modifier.add)
    )
    use_up(draft, (each for each in held if each.modifier.grants != "evasion"))
    at_table = call.thrown is not None
    return D20(faces, natural, bonus or 0, reasons, at_table, dice, added, bonus is None, rerolled)


def _is_in_force(draft: EncounterDraft, held: Held, call: RollOptions) -> bool:
    if not draft.book.condition(held.name).needs_source_in_sight:
        return True
    return call.fear_in_sight and _sees_source(draft, held)


def _sees_source(draft: EncounterDraft, held: Held) -> bool:
    """Whether no condition keeps the source out of sight. The caller declares walls and dark."""
    if granting(modifiers(held.whose, draft.book, "check", {"sight"}), "failure"):
        return False
    return None in held.sources or any(
        not (source.dead or is_unseen(source, draft.book))
        for source in map(draft.find, held.sources)
        if source
    )


def roll_save(
    draft: EncounterDraft,
    creature: Creature,
    dc: int | None,
    ability: Ability | None,
    against: Collection[str] = (),
    call: RollOptions = PLAIN,
    *,
    always_rolled: bool = False,
    cover: Cover | None = None,
) -> Tested:
    """Roll a save. `against` has its other tags. The caller emits the event."""
    held = modifiers(creature, draft.book, "save", {ability or "", *against})
    if creature.failed_endure:
        held.append(Held(FAILED_ENDURE, Modifier(on="save", grants="disadvantage"), creature))
        creature = draft.put(replace(draft[creature.id], failed_endure=False))
    if cover and ability == "dexterity":
        held.append(Held("cover", Modifier(on="save", add=Amount(COVER[cover])), creature))
    failed_for = None if always_rolled else granting(held, "failure")
    bonus = creature.stats.save_bonus(ability) if ability else 0
    d20 = None if failed_for else roll_d20(draft, call, held, bonus)
    return Tested(creature, "save", ability, dc, d20, failed_for)


def roll_check(
    draft: EncounterDraft,
    creature: Creature,
    dc: int | None,
    ability: Ability | None,
    skill: Skill | None = None,
    call: RollOptions = PLAIN,
    *,
    needs: Sense | None = None,
    against: Creature | None = None,
) -> Tested:
    """Roll a check. A skill with no ability takes its own. The caller emits the event."""
    ability = ability or (ABILITY_OF[skill] if skill else None)
    tags = {ability or "", skill or "", needs or ""}
    held = modifiers(creature, draft.book, "check", tags)
    if against:
        theirs = modifiers(against, draft.book, "checked_by_source", tags)
        held += (each for each in theirs if creature.id in each.sources)
    failed_for = granting(held, "failure")
    bonus = creature.stats.check_bonus(ability, skill) if ability else 0
    d20 = None if failed_for else roll_d20(draft, call, held, bonus)
    return Tested(creature, "check", ability, dc, d20, failed_for, against, skill=skill)


def best_skill(creature: Creature, skills: Sequence[Skill]) -> Skill | None:
    """The one with the highest bonus, or the first of equals."""
    return max(skills, key=lambda each: creature.stats.skill_bonus(each) or 0, default=None)

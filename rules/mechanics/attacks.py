"""The roll to hit, and the damage of an attack that has hit."""

from dataclasses import replace
from typing import cast

from rules import limits
from rules.abilities import Ability
from rules.amounts.amount import Amount
from rules.amounts.formula import DiceOperation, dice_in, with_operation
from rules.amounts.parts import MANEUVERS, Part, Parts
from rules.draft import EncounterDraft
from rules.events import AttackRolled, Warded
from rules.mechanics.add_ons import (
    after_promises,
    attack_tags,
    fits,
    goes_with,
    is_enabled,
    join_blow,
    pays_on_a_hit,
    sources_in,
)
from rules.mechanics.d20 import roll_d20, roll_save
from rules.mechanics.modifiers import (
    Held,
    armor_class,
    granting,
    modifiers,
    modifiers_against,
    use_up,
)
from rules.mechanics.moments import happen
from rules.mechanics.resources import is_ready, paid, price
from rules.mechanics.rolls import roll_damage
from rules.model.action import Action
from rules.model.aim import Aim
from rules.model.blow import AddedDamage, AddOns, Blow, Stage, ToHit
from rules.model.creature import Creature
from rules.model.d20 import net_edge
from rules.model.modifier import Modifier
from rules.model.moment import CRITICAL
from rules.model.rulebook import Rulebook
from rules.model.ruleset import Ruleset
from rules.model.steps import AttackStep
from rules.refusal import Refusal

NATURAL = "natural"  # A critical hit by the face of the d20.
HIDDEN = "hidden"
UNKNOWN_AC = 10


def passes_ward(draft: EncounterDraft, blow: Blow) -> bool:
    """Whether the attacker makes each save that its target's effects call for."""
    target = draft[blow.target]
    for _, ward, _ in target.own_modifiers.get("ward", ()):
        ability = cast("Ability", ward.only[0])
        tested = roll_save(draft, draft[blow.origin.by or 0], ward.number, ability, ["magic"])
        draft.emit(tested)
        if not tested.success:
            draft.emit(Warded(tested.creature, target))
            return False
    return True


def roll_to_hit(draft: EncounterDraft, step: AttackStep, blow: Blow, aim: Aim) -> tuple[Blow, bool]:
    """The blow with its roll, and whether that misses."""
    assert blow.origin.by is not None
    attacker, target, book = draft[blow.origin.by], draft[blow.target], draft.book
    tags = _tags(draft, step, blow, aim)
    declared = _declared(draft, attacker, aim, tags)
    held = modifiers(attacker, book, "attack", tags) + modifiers_against(
        target, attacker, book, tags
    )
    if attacker.hidden and draft.ruleset.conditions == "dnd5e":
        held.append(Held(HIDDEN, Modifier(on="attack", grants="advantage"), attacker))
    held += (
        Held(each.name, Modifier(on="attack", add=each.to_hit), attacker)
        for each in declared
        if each.to_hit
    )
    d20 = roll_d20(draft, replace(aim.call, bonus=step.bonus, bonus_dice=step.bonus_dice), held)
    balance = sum(1 if reason.edge == "advantage" else -1 for reason in d20.reasons)
    wider = modifiers(attacker, book, "critical_from", tags)
    critical_from = min((each.modifier.number for each in wider), default=20)
    critical = NATURAL if d20.natural >= critical_from else granting(held, "critical")
    to_hit = ToHit(
        total=d20.total,
        natural=d20.natural,
        tags=tuple(sorted(tags)),
        critical=critical is not None,
        critical_from=critical_from,
        enablers=(balance > 0) + aim.adjacent_enemy + aim.sneak_features,
        disadvantage=net_edge(d20.reasons) == "disadvantage",
    )
    names = tuple(each.name for each in declared)
    blow = replace(
        blow, to_hit=to_hit, add_ons=AddOns(declared=names, level=aim.level, ask=aim.ask)
    )
    for each in declared if aim.were_up is None else ():
        if each.name in aim.add_ons and not is_enabled(each, blow, draft.ruleset, book):
            raise Refusal(
                "{} needs advantage, `adjacent_enemy` or `sneak_features`, and no disadvantage.",
                each.name,
            )
    for each in declared:
        if _is_spent_on_the_roll(each, draft.ruleset):
            blow = join_blow(draft, blow, each, None)
    ac = armor_class(target, blow.tags)
    hit = hits(to_hit, ac)
    missed = hit is False
    die_kept = missed and keeps_superiority_die(draft, blow)
    critical = None if missed else critical
    draft.emit(
        AttackRolled(
            target, attacker, d20, ac, hit, critical, die_kept, blow.origin.action, blow.id
        )
    )
    use_up(draft, modifiers(target, book, "ac", tags))
    happen(draft, "attacks", attacker, target.id, blow.tags + (CRITICAL,) * bool(critical))
    used_up = (ac or 0) - (armor_class(draft[target.id], tags) or 0)
    stage: Stage = "verdict" if hit is None else "defense"
    return replace(blow, stage=stage, to_hit=replace(to_hit, ac_used_up=used_up)), missed


def _tags(draft: EncounterDraft, step: AttackStep, blow: Blow, aim: Aim) -> set[str]:
    target = draft[blow.target]
    holding = {
        "ally": aim.adjacent_enemy,
        "hurt": target.hp < target.max_hp,
        "own turn": draft.between_fights or blow.origin.by in draft.turn.acting,
    }
    possible = attack_tags(step, blow.origin.labels, aim.range, draft.book)
    # The numbers of a weapon that was written out are taken to include a fighting style.
    action = draft[blow.origin.by or 0].stats.action(blow.origin.action or "")
    if action and action.row and step.properties is not None:
        if step.range == "long":
            possible.add("named ranged")
        elif "two-handed" not in step.properties:
            possible.add("named one-handed")
    return {each for each in possible if holding.get(each, True)} | {*filter(None, [aim.cover])}


def _is_spent_on_the_roll(add_on: Action, ruleset: Ruleset) -> bool:
    """What raises the roll is spent, hit or miss. But Forlorn keeps a missed maneuver's die."""
    raises = add_on.to_hit is not None and not add_on.to_hit.only_subtracts
    return raises and ruleset.damage_rolls == "standard"


def _declared(draft: EncounterDraft, attacker: Creature, aim: Aim, tags: set[str]) -> list[Action]:
    """The add-ons that were named, or are always wanted, as far as they can join this attack."""
    stats = attacker.stats
    always = (
        a.name for a in stats.actions_for("before_roll") if stats.standing.get(a.name) == "always"
    )
    wanted = filter(None, map(stats.action, dict.fromkeys((*aim.add_ons, *always))))

    usable, promised = [], None
    for add_on in (each for each in wanted if fits(each, tags, draft.book)):
        # A change to the roll counts before it is paid for, so no other blow may need it.
        promised = promised or after_promises(draft, attacker)
        if is_ready(promised if add_on.to_hit else attacker, add_on):
            usable.append(add_on)
            promised = paid(promised, price(promised, add_on))
    return usable[: limits.ANSWERS]


def hits(to_hit: ToHit, ac: int | None) -> bool | None:
    """None if somebody must call it."""
    if to_hit.natural == 1 or to_hit.natural >= to_hit.critical_from:
        return to_hit.natural > 1
    return None if ac is None else to_hit.total >= ac + to_hit.ac_used_up


def own_damage(blow: Blow, book: Rulebook) -> Parts:
    """That of an attack itself, without the effects of its hit."""
    return blow.own_amount.parts(book, blow.origin.labels) if blow.own_amount else ()


def keeps_superiority_die(draft: EncounterDraft, blow: Blow) -> bool:
    """Whether a miss leaves a maneuver's die unspent."""
    by, book = draft.find(blow.origin.by), draft.book
    if by is None:
        return False
    unspent = (each for each in blow.add_ons.declared if each not in blow.add_ons.used)
    declared = filter(None, map(by.stats.action, unspent))
    if any(not MANEUVERS.isdisjoint(sources_in(each.amount, book)) for each in declared):
        return True
    own = by.stats.action(blow.origin.action or "")
    if own and (own.costs or own.limits) and pays_on_a_hit(own, book):
        return True
    typed_in = any(part.source in MANEUVERS for part in own_damage(blow, book))
    return typed_in and draft.ruleset.damage_rolls == "dice_only"


def with_damage_rolled(draft: EncounterDraft, blow: Blow) -> Blow:
    """An attack's damage is rolled last, with that of its add-ons and modifiers."""
    if blow.to_hit is None or blow.rolls or not (amount := own_damage(blow, draft.book)):
        return blow
    weapon, bonuses = _with_least_faces(draft, blow, amount[0]), _damage_modifiers(draft, blow)
    if any(_enchants(more) for _, more in bonuses) and "magical" not in weapon.qualities:
        weapon = replace(weapon, qualities=("magical", *weapon.qualities))
    amount = (weapon, *amount[1:])
    # What was typed into the amount, such as `+ 2 rage`, is not added again.
    typed_in = {part.source for part in amount} - {None}
    for added in blow.add_ons.damage:
        amount += _parts(added, weapon, draft.book)
    for held, more in bonuses:
        parts = _parts(AddedDamage(name=held.name, amount=more), weapon, draft.book)
        amount += tuple(
            replace(
                part, bonus=not dice_in(part.formula), secret=held.trait and not held.whose.owner
            )
            for part in parts
            if part.source not in typed_in
        )
    critical, enablers = blow.to_hit.critical, blow.to_hit.enablers
    roll = roll_damage(amount, draft.ruleset, draft.dice, critical=critical, enablers=enablers)
    if _rolls_weapon_twice(draft, blow):
        again = roll_damage((weapon,), draft.ruleset, draft.dice, critical=critical)
        best = max(roll[0], *again, key=lambda each: each.total)
        roll = (replace(best, adjustments=(*best.adjustments, "better_of_two")), *roll[1:])
    return replace(blow, rolls=(roll,))


def _enchants(bonus: Amount) -> bool:
    """A plain `+1 magical` makes the weapon magical, as it does in a weapon's name."""
    return all(isinstance(t.formula, int) and t.labels == ("magical",) for t in bonus.terms)


def _rolls_weapon_twice(draft: EncounterDraft, blow: Blow) -> bool:
    by = draft.find(blow.origin.by)
    used = filter(None, map(by.stats.action, blow.add_ons.used)) if by else ()
    return any(each.rerolls is not None for each in used)


def _with_least_faces(draft: EncounterDraft, blow: Blow, weapon: Part) -> Part:
    by, formula = draft.find(blow.origin.by), weapon.formula
    if by is None or "weapon" not in blow.tags:
        return weapon
    for each in modifiers(by, draft.book, "reroll_up_to", set(blow.tags))[:1]:
        formula = with_operation(formula, DiceOperation("ro", (("<", each.modifier.number + 1),)))
    for each in modifiers(by, draft.book, "least_face", set(blow.tags))[:1]:
        formula = with_operation(formula, DiceOperation("mi", (("=", each.modifier.number),)))
    return weapon if formula is weapon.formula else replace(weapon, formula=formula)


def _damage_modifiers(draft: EncounterDraft, blow: Blow) -> list[tuple[Held, Amount]]:
    if (by := draft.find(blow.origin.by)) is None:
        return []
    marks = modifiers(draft[blow.target], draft.book, "damage_from_source", set(blow.tags))
    held = modifiers(by, draft.book, "damage", set(blow.tags))
    held += (each for each in marks if by.id in each.sources)
    held = [each for each in held if goes_with(each.modifier.add, blow.tags, draft.book)]
    use_up(draft, held)
    return [(each, each.modifier.add) for each in held if each.modifier.add]


def _parts(added: AddedDamage, weapon: Part, book: Rulebook) -> Parts:
    """Damage with no type of its own takes the attack's. None of it is the weapon's own dice."""
    labels = " ".join((weapon.type, *weapon.qualities, *["magical"] * added.magical))
    return tuple(
        replace(part, name=added.name, source=None if part.source == "weapon" else part.source)
        for part in added.amount.parts(book, labels)
    )

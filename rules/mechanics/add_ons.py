"""Add-ons: actions that join an attack, before its roll or once it has hit."""

from collections.abc import Collection
from dataclasses import replace

from rules import limits
from rules.amounts.amount import Amount
from rules.amounts.parts import MANEUVERS, Source
from rules.draft import EncounterDraft
from rules.mechanics.conditions import can_act
from rules.mechanics.resources import (
    give_back,
    is_ready,
    left,
    open_levels,
    paid,
    price,
    require_level,
)
from rules.mechanics.uses import begin_use, pay
from rules.model.action import Action
from rules.model.blow import AddedDamage, Blow
from rules.model.creature import Creature
from rules.model.fields import PROPERTIES
from rules.model.resource import REACTION
from rules.model.rulebook import Rulebook
from rules.model.ruleset import Ruleset
from rules.model.steps import AttackStep, DamageStep, effects_in
from rules.names import match_name
from rules.refusal import Refusal

# Until an attack is rolled, these are taken to hold.
UNKNOWN_AHEAD = frozenset({"hurt", "own turn", "ally"})
NO_SNEAK = "neither finesse nor ranged"
_NEED_A_WEAPON: set[Source] = {"sneak", "smite", "power", "rage", *MANEUVERS}


def add_ons_of(creature: Creature) -> tuple[Action, ...]:
    return creature.stats.actions_for("before_roll") + creature.stats.actions_for("on_hit")


def named_add_ons(creature: Creature, typed: list[str]) -> tuple[str, ...]:
    """The add-ons that these names mean."""
    known = [each.name for each in add_ons_of(creature)]
    if typed and not known:
        raise Refusal("{} has no add-ons.", creature, hint="add_action")
    if len(typed) > limits.ANSWERS:
        raise Refusal(f"An attack takes at most {limits.ANSWERS} add-ons.")
    return tuple(dict.fromkeys(match_name(name, known, "add-on") for name in typed))


def sources_in(amount: Amount | None, book: Rulebook) -> set[Source | None]:
    return {part.source for part in amount.parts(book)} if amount else set()


def attack_tags(
    step: AttackStep, labels: str | None, range_: str | None, book: Rulebook
) -> set[str]:
    """Those that it may have. An unknown weapon is taken to have any property that is needed."""
    first = step.hit[0] if step.hit else None
    sources = sources_in(first.amount if isinstance(first, DamageStep) else None, book)
    spell = labels == "spell" or ("spell" in sources and "weapon" not in sources)
    properties = PROPERTIES if step.properties is None else step.properties
    sort = {"spell"} if spell else {"weapon", *properties}
    if "finesse" not in properties and step.range != "long":
        sort.add(NO_SNEAK)
    return {range_ or step.range, *sort, *UNKNOWN_AHEAD}


def fits(add_on: Action, tags: Collection[str], book: Rulebook) -> bool:
    """Whether it can go with an attack that has these tags."""
    return all(each in tags for each in add_on.only) and goes_with(add_on.amount, tags, book)


def goes_with(amount: Amount | None, tags: Collection[str], book: Rulebook) -> bool:
    """Sneak Attack, Rage and their like add nothing to a spell. Sneak Attack needs more."""
    if NO_SNEAK in tags and "sneak" in sources_in(amount, book):
        return False
    return "weapon" in tags or _NEED_A_WEAPON.isdisjoint(sources_in(amount, book))


def is_sneak(add_on: Action, book: Rulebook) -> bool:
    return "sneak" in sources_in(add_on.amount, book)


def is_enabled(add_on: Action, blow: Blow, ruleset: Ruleset, book: Rulebook) -> bool:
    """A sneak add-on needs an enabler and, under standard damage rolls, no disadvantage."""
    if blow.to_hit is None or not is_sneak(add_on, book):
        return True
    hampered = blow.to_hit.disadvantage and ruleset.damage_rolls == "standard"
    return blow.to_hit.enablers > 0 and not hampered


def require_usable(add_on: Action, tags: list[set[str]], level: int | None, book: Rulebook) -> None:
    """Refuse an add-on that was named for attacks with these tags, and could join none."""
    if not any(fits(add_on, each, book) for each in tags):
        ranges = (f"{x}-range" for x in add_on.only if x in ("close", "long"))
        needs = [x for x in add_on.only if x in PROPERTIES]
        kind = " ".join(["a", *ranges, *needs, *["finesse or ranged"] * is_sneak(add_on, book)])
        raise Refusal(f"{{}} goes only with {kind} weapon attack.", add_on.name)
    if add_on.spell:
        require_level(add_on, level)


def _takes_a_slot(add_on: Action | None) -> bool:
    return bool(add_on and add_on.spell and add_on.spell.level)


def level_for(add_on: Action, blow: Blow) -> int | None:
    return blow.add_ons.level if _takes_a_slot(add_on) else None


def open_add_ons(
    attacker: Creature, target: Creature, blow: Blow, ruleset: Ruleset, book: Rulebook
) -> list[Action]:
    """Those that could still join a blow that has hit: the declared, and those for a hit."""
    declared = filter(None, map(attacker.stats.action, blow.add_ons.declared))
    candidates = {each.name: each for each in (*declared, *attacker.stats.actions_for("on_hit"))}
    if not (candidates and blow.to_hit) or len(blow.add_ons.used) >= limits.ANSWERS:
        return []
    own = sources_in(blow.own_amount, book) - {None, "weapon"}
    harmable = bool(blow.own_amount) and not blow.defense.endured and not target.down
    slot_spent = any(map(_takes_a_slot, map(attacker.stats.action, blow.add_ons.used)))
    # An earlier hit may have landed since the roll.
    tags = {*blow.tags, "hurt"} if target.hp < target.max_hp else blow.tags

    def is_open(each: Action) -> bool:
        if each.name in blow.add_ons.used or not is_ready(attacker, each, level_for(each, blow)):
            return False
        if each.concentration and not can_act(attacker, book):
            return False
        if not (fits(each, tags, book) and is_enabled(each, blow, ruleset, book)):
            return False
        if each.name in blow.add_ons.declared:
            return True
        only_damage = all(isinstance(step, DamageStep) for step in each.steps)
        typed_in = not own.isdisjoint(sources_in(each.amount, book))
        return (harmable or not only_damage) and not (
            typed_in or (_takes_a_slot(each) and slot_spent)
        )

    return list(filter(is_open, candidates.values()))


def levels_worth_offering(creature: Creature, action: Action) -> list[int | None]:
    """Each open level of a spell that grows. Otherwise only the default."""
    spell = action.spell
    grows = spell and (spell.more or spell.more_attacks or spell.more_targets or spell.lasts)
    levels = open_levels(creature, action) if grows else []
    return [*levels] if len(levels) > 1 else [None]


def is_free(creature: Creature, add_on: Action) -> bool:
    """Whether it costs no more than uses that every turn gives back."""
    per_turn = {each.name for each in add_on.own_resources if each.limit.fills == "turn"}
    return not add_on.concentration and all(name in per_turn for name, _ in price(creature, add_on))


def pays_on_a_hit(action: Action, book: Rulebook) -> bool:
    """Whether it is an attack with a maneuver's die in it, which a miss does not spend."""
    return action.attack is not None and not MANEUVERS.isdisjoint(sources_in(action.amount, book))


def pay_for_hit(draft: EncounterDraft, blow: Blow) -> Blow:
    """Pay what such an attack still owes. Its reaction was spent on the attempt."""
    by = draft.find(blow.origin.by)
    action = by.stats.action(blow.origin.action) if by and blow.origin.action else None
    if not (by and action and pays_on_a_hit(action, draft.book)):
        return blow
    costs = [cost for cost in price(by, action) if cost[0] != REACTION and left(by, cost[0])]
    pay(draft, by.id, action.name, costs)
    return replace(blow, add_ons=replace(blow.add_ons, paid=tuple(costs)))


def refund(draft: EncounterDraft, blow: Blow) -> None:
    """Give back what was paid for a hit that is taken back before it lands."""
    for name, amount in blow.add_ons.paid if blow.stage == "add_on" else ():
        give_back(draft, blow.origin.by, name, amount)


def after_promises(draft: EncounterDraft, attacker: Creature) -> Creature:
    """The attacker as it will be once it has paid for what is declared on its waiting blows."""
    for blow in (each for each in draft.waiting.values() if each.origin.by == attacker.id):
        owed = (name for name in blow.add_ons.declared if name not in blow.add_ons.used)
        for add_on in filter(None, map(attacker.stats.action, owed)):
            attacker = paid(attacker, price(attacker, add_on))
    return attacker


def join_blow(draft: EncounterDraft, blow: Blow, add_on: Action, level: int | None) -> Blow:
    """Pay for an add-on. Its damage becomes part of the blow's own, and its other steps follow."""
    user = blow.origin.by
    assert user is not None
    costs = price(draft[user], add_on, level)
    steps = effects_in(begin_use(draft, user, add_on, level))
    joining = [each for each in steps if blow.own_amount and isinstance(each, DamageStep)]
    magical = add_on.labels is not None
    damage = (AddedDamage(name=add_on.name, amount=s.amount, magical=magical) for s in joining)
    held = draft[user].concentration if add_on.concentration else None
    following = tuple(each for each in steps if each not in joining)
    return replace(
        blow,
        origin=replace(blow.origin, held_by=held.key) if held else blow.origin,
        steps=(*blow.steps, *following),
        add_ons=replace(
            blow.add_ons,
            used=(*blow.add_ons.used, add_on.name),
            damage=(*blow.add_ons.damage, *damage),
            magical_steps=blow.add_ons.magical_steps + following * magical,
            paid=(*blow.add_ons.paid, *costs),
        ),
    )

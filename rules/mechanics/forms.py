"""Taking another creature's form, and leaving it (rulebook section 18)."""

from dataclasses import replace
from typing import TypeVar

from rules import limits
from rules.abilities import ABILITY_OF, Ability, Skill
from rules.draft import EncounterDraft
from rules.events import FormChanged
from rules.model.action import ActionList
from rules.model.creature import Creature, Form, TempHp, Up
from rules.model.resource import REACTION
from rules.model.stats import StatBlock
from rules.model.steps import FormHp

_BODY = ("strength", "dexterity", "constitution")
_PHYSICAL = {*_BODY, *(skill for skill, ability in ABILITY_OF.items() if ability in _BODY)}
_Key = TypeVar("_Key", Ability, Skill)


def take_form(
    draft: EncounterDraft, creature: Creature, monster: StatBlock, label: str, hp: FormHp
) -> None:
    """The creature has just been given the label, and has no form yet."""
    own = creature.stats
    form = Form(
        name=monster.name,
        needs=label,
        hp=hp,
        # Its note and its timed defenses stay with the creature, which gives them back.
        own=replace(own, notes="", defenses=tuple(x for x in own.defenses if not x.until)),
        own_hp=creature.hp,
        own_spent={key: uses for key, uses in creature.spent.items() if key != REACTION},
    )
    changed = replace(
        creature,
        form=form,
        stats=_in_form(creature, monster, hp),
        state=Up(hp=limits.HP) if hp == "form" else creature.state,
        spent={key: uses for key, uses in creature.spent.items() if key == REACTION},
    )
    if hp == "temporary":
        changed = replace(changed, temp=TempHp(amount=monster.max_hp, needs=label), offer=None)
    draft.emit(FormChanged(draft.put(changed), monster.name))


def _in_form(creature: Creature, monster: StatBlock, hp: FormHp) -> StatBlock:
    own = creature.stats
    return replace(
        own,
        max_hp=monster.max_hp if hp == "form" else own.max_hp,
        ac=monster.ac,
        size=monster.size,
        abilities=_body_from(monster.abilities, own.abilities),
        own_fortitude=monster.own_fortitude,
        saves=_body_from(monster.saves, own.saves),
        skills=_body_from(monster.skills, own.skills),
        defenses=monster.defenses + tuple(each for each in own.defenses if each.until),
        reductions=monster.reductions,
        condition_immunities=monster.condition_immunities,
        breathes_water=monster.breathes_water,
        action_list=_with_repeats(creature, monster.action_list),
    )


def _body_from(monsters: dict[_Key, int], own: dict[_Key, int]) -> dict[_Key, int]:
    """The monster's physical bonuses, and the creature's own for the rest."""
    mental = {key: bonus for key, bonus in own.items() if key not in _PHYSICAL}
    return mental | {key: bonus for key, bonus in monsters.items() if key in _PHYSICAL}


def _with_repeats(creature: Creature, listed: ActionList | None) -> ActionList | None:
    """A spell that it has cast already, such as Call Lightning, can still be repeated."""
    listed = listed or ActionList()
    kept = (a for a in creature.stats.actions if creature.repeating(a.name))
    actions = (*listed.actions, *(each for each in kept if each.name not in listed.by_name))
    return replace(listed, actions=actions[: limits.STORED_ACTIONS]) if actions else None


def leave_form(draft: EncounterDraft, creature: Creature) -> FormChanged:
    """The caller emits the event."""
    return FormChanged(draft.put(creature.in_own_form()), None)


def has_lost_form(creature: Creature) -> bool:
    """Whether its label, its HP or its temporary HP are gone."""
    if (form := creature.form) is None:
        return False
    spent = form.hp == "temporary" and not (creature.temp and creature.temp.needs == form.needs)
    return spent or not creature.up or all(each.name != form.needs for each in creature.conditions)

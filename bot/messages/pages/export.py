"""The export: what its reader may see of an encounter, in the JSON of `docs/commands.md`."""

from typing import Any

import orjson

from bot.messages.parts.audience_view import UNSEEN, AudienceView
from bot.messages.parts.message import File
from rules.abilities import ABILITIES, SKILLS
from rules.audience import band
from rules.mechanics.conditions import condition_names
from rules.mechanics.damage import damage_reduction
from rules.mechanics.modifiers import defenses
from rules.mechanics.resources import is_ready, left, resources
from rules.model.action import Action
from rules.model.creature import Creature, Dead

FORMAT = 4


def export(view: AudienceView, name: str) -> File:
    encounter = view.encounter
    document = {
        "format": FORMAT,
        "name": name,
        "ruleset": vars(encounter.ruleset),
        "round": encounter.turn.round,
        "turn": [creature.name for creature in encounter.acting() if view.sees(creature)],
        "creatures": [_creature(each, view) for each in view.audience.visible(encounter)],
    }
    text = orjson.dumps(document, option=orjson.OPT_INDENT_2).decode()
    return File(name="encounter.json", text=text)


def _creature(creature: Creature, view: AudienceView) -> dict[str, Any]:
    def name_of(creature_id: int) -> str:
        other = view.encounter.find(creature_id)
        return other.name if other and view.sees(other) else UNSEEN

    stats, saves = creature.stats, creature.death_saves
    numbers = {
        "hp": creature.hp,
        "max_hp": creature.max_hp,
        "temp_hp": creature.temp_hp,
        "ac": creature.ac,
        "dr": damage_reduction(creature, view.encounter.ruleset),
        "fortitude": stats.fortitude,
        "abilities": {each: stats.check_bonus(each) for each in ABILITIES},
        "saves": {each: stats.save_bonus(each) for each in ABILITIES},
        "skills": {each: stats.skill_bonus(each) for each in SKILLS},
        "level": stats.level,
        "defenses": [
            {"type": each.type, "level": each.level, "unless": each.unless}
            for each in defenses(creature, view.book)
        ],
    }
    return {
        "name": creature.name,
        "initiative": creature.rolled_place.initiative,
        "size": stats.size,
        "state": creature.state.kind,
        "band": band(creature.hp, creature.max_hp) if creature.up else None,
        **(numbers if view.knows(creature) else dict.fromkeys(numbers)),
        "recovery": creature.recovery.rounds if creature.recovery else None,
        "death_successes": saves.successes if saves else None,
        "death_failures": saves.failures if saves else None,
        "stable": saves.stable if saves else None,
        "hazard_clock": creature.hazard_clock.rounds if creature.hazard_clock else None,
        "hazards": [creature.hazard.name] if creature.hazard else [],
        "conditions": condition_names(creature),
        "carried_by": name_of(creature.carrier) if creature.carrier else None,
        "executed_by": [name_of(each) for each in creature.executioners],
        "cause_of_death": creature.state.cause if isinstance(creature.state, Dead) else None,
        "hidden": creature.hidden,
        "actions": [_action(each, creature) for each in stats.actions]
        if view.knows_actions(creature)
        else None,
        "resources": {each.name: left(creature, each.name) for each in resources(creature)}
        if view.knows_actions(creature)
        else None,
        "notes": stats.notes if view.reads_notes() else None,
    }


def _action(action: Action, creature: Creature) -> dict[str, Any]:
    return {
        "name": action.name,
        "kind": action.kind,
        "bonus": action.attack and action.attack.bonus,
        "damage": action.amount,
        "dc": action.save and action.save.save.dc,
        "ready": is_ready(creature, action),
        "unread": action.unread,
    }

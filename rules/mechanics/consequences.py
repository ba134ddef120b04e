"""What follows by itself once something has changed. Every action ends here."""

from dataclasses import replace

from rules.events import HazardClockStarted, HazardRemoved
from rules.fight import Fight
from rules.mechanics.conditions import keep_conditions
from rules.mechanics.effects import can_act, can_burn
from rules.mechanics.holds import let_go, lying
from rules.model.creature import Application, Creature, Lying


def settle(fight: Fight) -> None:
    """End whatever can no longer be kept up, and start or stop hazard clocks."""
    for creature in [c for c in fight.creatures.values() if c.conditions]:
        _end_conditions(fight, creature)
    for body in fight.downed():
        for holder in map(fight.find, (body.carrier, *body.executioners)):
            if holder and not can_act(holder, fight.book):
                let_go(fight, holder, "cannot_act")
    for creature in [c for c in fight.creatures.values() if c.hazard or c.down]:
        _settle_hazard(fight, creature)
    for blow in list(fight.waiting.values()):
        if fight[blow.target].dead:
            del fight.waiting[blow.id]


def _end_conditions(fight: Fight, creature: Creature) -> None:
    def fate(application: Application) -> Application | None:
        if application.name in creature.stats.condition_immunities:
            return None
        if application.source and fight.book.condition(application.name).ends_with_source:
            source = fight.find(application.source)
            return application if source and can_act(source, fight.book) else None
        return application

    keep_conditions(fight, creature, fate)


def _settle_hazard(fight: Fight, creature: Creature) -> None:
    if creature.peril == "burning" and not can_burn(creature, fight.book):
        creature = fight.put(replace(creature, hazard=None))
        fight.tell(HazardRemoved(creature, "burning"))
    body = creature.body
    if isinstance(body, Lying) and bool(creature.peril) != bool(body.hazard_clock):
        clock = lying(fight, creature).hazard_clock
        creature = fight.put_body(creature, replace(body, hazard_clock=clock))
        if clock:
            fight.tell(HazardClockStarted(creature))

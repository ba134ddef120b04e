"""Healing, temporary HP, rests and levels."""

from bot.messages import describe
from bot.messages.arithmetic import show_roll
from bot.messages.buttons import button
from bot.messages.line import Line
from bot.messages.narration.telling import Teller, tell
from bot.messages.text import count, small
from rules import events as e
from rules.model.amount import Roll, total_of


def _dice(roll: Roll) -> str:
    """The working of a roll, unless it is just a number."""
    shown = show_roll(roll, typed=False)
    return "" if shown.isdigit() else shown


@tell.register
def _healed(event: e.Healed, teller: Teller) -> list[Line]:
    target, rolled = event.creature, max(total_of(event.roll), 0)
    known = teller.knows(target)
    capped = f"{rolled:,}, capped at the maximum" if known and event.gained < rolled else ""
    working = " → ".join(filter(None, [_dice(event.roll), capped]))
    rest = (
        f"for **{event.gained if known else rolled:,}** · {teller.health(target)}{small(working)}"
    )
    return [teller.about("💚", target, f"is healed {rest}", f"are healed {rest}")]


@tell.register
def _temp_hp_given(event: e.TempHpGiven, teller: Teller) -> list[Line]:
    target = event.creature
    if not teller.knows(target):
        return [teller.about("🔷", target, "is given temporary HP.", "are given temporary HP.")]
    offered = event.new.amount if event.new else 0
    notes = [_dice(event.roll)]
    if event.halved:
        notes.append(f"{total_of(event.roll):,} halved to {offered:,}")
    if event.old:
        notes.append(f"Pools never add: it had {event.old.amount:,}, and was given {offered:,}.")
    lasting = describe.duration(target.temp.clock if target.temp else None, teller)
    text = f"**{target.temp_hp:,}** temporary HP{lasting}.{small(' · '.join(filter(None, notes)))}"
    if not target.offer:
        return [teller.about("🔷", target, f"has {text}", f"have {text}")]
    other = target.offer.pool
    label = f"{target.name}: take {other.amount:,}{describe.duration(other.clock, teller)} instead"
    swap = button(label, "pool", teller.encounter_id, target.offer.id)
    return [teller.about("🔷", target, f"has {text}", None, (swap,))]


@tell.register
def _pool_swapped(event: e.PoolSwapped, teller: Teller) -> list[Line]:
    text = f"takes the other pool of temporary HP · {teller.health(event.creature)}"
    return [teller.about("🔷", event.creature, text)]


@tell.register
def _rested(event: e.Rested, teller: Teller) -> list[Line]:
    rest = f"a long rest · {teller.health(event.creature)}"
    return [teller.about("🏕️", event.creature, f"takes {rest}", f"take {rest}")]


@tell.register
def _levelled_up(event: e.LevelledUp, teller: Teller) -> list[Line]:
    target = event.creature
    gain = f"Maximum HP rises by {event.gain:,}." if teller.knows(target) else ""
    return [teller.about("⭐", target, f"gains a level · {teller.health(target)}{small(gain)}")]


@tell.register
def _recovery_restarted(event: e.RecoveryRestarted, teller: Teller) -> list[Line]:
    clock = event.creature.recovery
    assert clock is not None
    rest = f"hit while down: recovery starts again at {count(clock.rounds, 'round')}."
    return [teller.about("⏳", event.creature, f"was {rest}", f"were {rest}")]

"""What modifiers and moments add to the cost of a fight."""

from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

from benchmarks.actions import PLAYER, attack, damage, next_turn, repeat, running
from benchmarks.fights import encounter_of, fill, locations
from benchmarks.figures import Figure, compare
from bot.storage.snapshots import UNDO_DEPTH
from rules.amounts.amount import Amount
from rules.model.creature import Application
from rules.model.modifier import Modifier
from rules.model.steps import HealStep, Trigger

# Each is a label of its own, and five of the six count in every attack.
_SIX = (
    Application(name="Blessed", modifiers=(Modifier(on="attack", add=Amount("1d4")),)),
    Application(name="Warded", modifiers=(Modifier(on="save", add=Amount("1d4")),)),
    Application(name="Shielded", modifiers=(Modifier(on="ac", add=Amount("2")),)),
    Application(name="Raging", modifiers=(Modifier(on="damage", add=Amount("2")),)),
    Application(name="Outlined", modifiers=(Modifier(on="attacked", grants="advantage"),)),
    Application(name="Stony", modifiers=(Modifier(on="dr", add=Amount("1")),)),
)


_STEPS = (HealStep(amount=Amount("1d6")),)
# No command that is timed brings any of their moments.
_WAITING = (
    Application(name="Warded", ends=("at_zero",), triggers=(Trigger(at="dies", steps=_STEPS),)),
    Application(name="Hasted", triggers=(Trigger(at="ends", steps=_STEPS),)),
    Application(name="Veiled", ends=("casts", "incapacitated")),
)


async def measure(folder: Path, *, quick: bool) -> list[Figure]:
    bare = encounter_of(12, PLAYER)
    cases = [
        *((each, _SIX, "6 modifiers") for each in (damage, attack)),
        *((each, _WAITING, "3 moments to come") for each in (damage, attack, next_turn)),
    ]
    figures = []
    async with AsyncExitStack() as stack:
        for command, effects, what in cases:
            laden = tuple(replace(each, conditions=effects) for each in bare.creatures)
            tasks = []
            for index, state in enumerate((replace(bare, creatures=laden), bare)):
                where = locations(1)
                fill(path := folder / f"{command.__name__} {what} {index}.db", state, where)
                service = await stack.enter_async_context(running(path))
                tasks.append(await repeat(command(service, where), UNDO_DEPTH + 5))
            name = f"/{command.__name__.removesuffix('_turn')} with 12 × {what}, against none"
            samples = 150 if quick else 500
            figures.append(await compare(name, tasks[0], tasks[1], most=1.3, samples=samples))
    return figures

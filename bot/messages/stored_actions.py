"""A stored action in words: its numbers, and whether it is ready."""

from bot.messages import describe
from bot.messages.text import bold, clip, count, escape, listing, signed, small
from rules.mechanics.resources import left, resource
from rules.model.creature import Creature
from rules.model.resource import LEGENDARY, Resource
from rules.model.stats import StatBlock
from rules.model.steps import (
    ApplyStep,
    AttackStep,
    DamageStep,
    HealStep,
    MultiattackStep,
    Repeat,
    SaveStep,
    Step,
    UntilTurn,
)
from rules.model.stored_action import StoredAction


def summary(action: StoredAction) -> str:
    """`+7 to hit, 1d6+4 piercing, DC 10 Constitution or paralyzed`: what the bot will play."""
    phrases = [*map(_step, action.steps)] or ["words only"]
    phrases += [f"{action.area} ft area"] if action.area else []
    phrases += ["concentration"] if action.concentration else []
    return ", ".join(filter(None, phrases))


def alternative(repeats: tuple[Repeat, ...]) -> str:
    """`Bite + 2 Claw`, as plain text."""
    return " + ".join(f"{each.count} {each.action}".removeprefix("1 ") for each in repeats)


def _step(step: Step) -> str:
    match step:
        case AttackStep():
            dice = step.bonus_dice or ""
            dice = dice if not dice or dice.startswith("-") else f"+{dice}"
            phrases = [f"{signed(step.bonus)}{escape(dice)} to hit"]
            return ", ".join(
                [*phrases, *["long range"] * (step.range == "long"), *map(_step, step.hit)]
            )
        case SaveStep():
            half = any(isinstance(each, DamageStep) and each.half for each in step.fail)
            failure = listing([*map(_step, step.fail)])
            return f"{describe.save(step.save)} or {failure}{', half on a save' * half}"
        case DamageStep():
            return escape(step.amount)
        case HealStep():
            amount = escape(step.amount)
            return f"{amount} temporary HP" if step.temporary else f"heals {amount}"
        case ApplyStep():
            return escape(step.name) + _duration(step.duration) + describe.recurring(step)
        case MultiattackStep():
            return ", or ".join(escape(alternative(each)) for each in step.alternatives)
    return step.kind


def _duration(duration: int | str | UntilTurn | None) -> str:
    if isinstance(duration, UntilTurn):
        return f" until the {duration.edge} of the {duration.whose}'s next turn"
    return f" for {count(duration, 'round')}" if isinstance(duration, int) else ""


def limits_of(action: StoredAction, creature: Creature | None = None) -> str:
    """`recharge 5–6: spent`. With no creature, only the limit."""
    pools = (resource(creature, each.resource) for each in action.costs if creature)
    limited = (*action.own_resources, *(each for each in pools if each and each.name != LEGENDARY))
    phrases = [_limit(each, creature) for each in limited]
    if cost := action.cost_in(LEGENDARY):
        phrases.append(f"legendary, costs {cost}")
    return ", ".join(phrases)


def _limit(limited: Resource, creature: Creature | None) -> str:
    uses, limit = left(creature, limited.name) if creature else None, limited.limit
    if limit.fills == "recharge":
        state = "" if uses is None else ": ready" if uses else ": **spent**"
        return f"recharge {limit.recharge}{'–6' * (limit.recharge < 6)}{state}"
    return f"{limit.size} a day" + ("" if uses is None else f": {uses} left")


def action_line(
    action: StoredAction, creature: Creature | None = None, *, most: int | None = None
) -> str:
    """Its name and numbers, with what the bot does not play in small print, cut to `most`."""
    limits = limits_of(action, creature)
    unread = " ".join(action.unread.split())
    return f"{bold(action.name)}: {summary(action)}{f' ({limits})' if limits else ''}" + small(
        escape(clip(unread, most) if most else unread)
    )


def action_lines(
    stats: StatBlock, creature: Creature | None = None, *, most: int | None = None
) -> list[str]:
    """Every action and trait of a stat block."""
    if stats.action_list is None:
        return []
    lines = [action_line(a, creature, most=most) for a in stats.actions if not a.cost_in(LEGENDARY)]
    legendary = [action_line(a, creature, most=most) for a in stats.actions if a.cost_in(LEGENDARY)]
    if creature and legendary and (pool := resource(creature, LEGENDARY)):
        lines += ["", f"Legendary actions left: {left(creature, LEGENDARY)} of {pool.limit.size}"]
    lines += legendary
    for trait in stats.action_list.traits:
        text = " ".join(trait.text.split())
        lines.append(f"-# {bold(trait.name)}: {escape(clip(text, most) if most else text)}")
    return lines

"""Reads actions, and writes a reading on one line so that tests can list many."""

from dataclasses import replace
from itertools import groupby

from rules.model.steps import UntilTurn
from rules.parsing.entries import parse_action, parse_entry, short_form
from tests.rules.fight import BOOK


def read(text, name="Strike", siblings=()):
    return parse_action(name, text, BOOK, siblings)


def read_back(entry, siblings=()):
    [back] = parse_entry(entry.name, short_form(entry, BOOK), BOOK, siblings)
    return replace(back, row=entry.row, imported=entry.imported)


def played(action):
    """Such as `attack +4 1d6 piercing [DC 10 con: paralyzed (10, save ends)]`."""
    words, steps = [action.kind], action.steps
    if attack := action.attack:
        words += [f"{attack.bonus:+}", attack.bonus_dice, "long" * (attack.range == "long")]
        steps = attack.hit
    for kind, run in groupby(steps, lambda step: step.kind):
        if kind == "effect":
            words.append(_effect(None, run))
        elif kind == "save":
            words += (_effect(step.save, step.fail) for step in run)
        elif kind in ("drain", "regain"):
            words.append(f"{kind}s")
        elif kind != "multiattack":
            words += (step.amount + " temp" * getattr(step, "temporary", False) for step in run)
    words += [f"{action.area} ft" if action.area else "", " | ".join(options(action))]
    return " ".join(filter(None, words))


def usage(action):
    """Its limits and costs: `{"recharge": 5, "long_rest": 2, "legendary actions": 1}`."""
    own = {x.fills: x.recharge if x.fills == "recharge" else x.size for x in action.limits}
    return own | {each.resource: each.amount for each in action.costs}


def options(action):
    return [
        " + ".join(f"{step.count} {step.action}" for step in steps) for steps in action.alternatives
    ]


def _effect(throw, steps):
    save = f"DC {throw.dc} {throw.ability[:3]}" if throw else ""
    outcomes = ", ".join(
        step.amount + ", half" * step.half if step.kind == "damage" else _condition(step, throw)
        for step in steps
    )
    return f"[{': '.join(filter(None, [save, outcomes]))}]"


def _condition(condition, save):
    if condition.kind == "drain":
        return "drains"
    assert condition.save_ends in (None, save or condition.save_ends)
    duration = condition.duration
    if isinstance(duration, UntilTurn):
        duration = f"{duration.whose}'s {duration.edge}"
    details = [duration, condition.save_ends and "save ends", condition.ongoing]
    details += [*condition.ends, condition.needs and f"while {condition.needs}"]
    said = ", ".join(map(str, filter(None, details)))
    return f"{condition.name} ({said})" if said else condition.name

"""How a spell grows when it is cast at a higher level."""

import re
from dataclasses import replace

from rules import limits
from rules.model.modifier import PLAIN_NUMBERS
from rules.model.steps import ApplyStep, AttackStep, DamageStep, HealStep, SaveStep, Step
from rules.model.stored_action import StoredAction
from rules.parsing.amounts import parse_amount
from rules.rulebook import NORMAL, Rulebook

_COUNT = re.compile(r"(?<![\w])(\d*)(?=d\d)|(?<![\w])(\d+)\b")
_LEADING_DICE = re.compile(r"(?P<count>\d+)d(?P<sides>\d+)(?=$|[ +-])")


def at_level(action: StoredAction, level: int | None, book: Rulebook) -> tuple[Step, ...]:
    """Its steps, with what a higher slot adds to the first amount among them."""
    spell = action.spell
    if not (spell and level and (times := (level - spell.level) // spell.every) > 0):
        return action.steps
    more = spell.more and _COUNT.sub(lambda n: str(int(n[0] or 1) * times), spell.more)
    pending = [more] if more else []

    def grown(step: Step) -> Step:
        match step:
            case AttackStep():
                count = min(step.count + spell.more_attacks * times, limits.MULTIATTACK_ATTACKS)
                return replace(step, count=count, hit=tuple(map(grown, step.hit)))  # type: ignore[arg-type]
            case SaveStep():
                return replace(step, fail=tuple(map(grown, step.fail)))  # type: ignore[arg-type]
            case DamageStep() | HealStep() if pending:
                return replace(step, amount=_plus(step.amount, pending.pop(), book))
            case ApplyStep() if pending and action.amount is None:
                return _grown_effect(step, pending, book)
        return step

    return tuple(map(grown, action.steps))


def _grown_effect(step: ApplyStep, pending: list[str], book: Rulebook) -> ApplyStep:
    if step.ongoing:
        return replace(step, ongoing=_plus(step.ongoing, pending.pop(), book))
    modifiers = list(step.modifiers)
    for index, each in enumerate(modifiers):
        if each.add and pending and each.on not in PLAIN_NUMBERS:
            modifiers[index] = replace(each, add=_plus(each.add, pending.pop(), book))
        elif each.add and pending and pending[0].isdecimal():
            modifiers[index] = replace(each, add=str(each.number + int(pending.pop())))
    return replace(step, modifiers=tuple(modifiers))


def _plus(amount: str, more: str, book: Rulebook) -> str:
    """With no type of its own, what is added has the labels of the amount's first part."""
    own, added = _LEADING_DICE.match(amount), _LEADING_DICE.fullmatch(more)
    if own and added and own["sides"] == added["sides"]:
        count = min(int(own["count"]) + int(added["count"]), limits.DICE)
        return f"{count}{amount[own.end('count') :]}"
    first = parse_amount(amount, book)[0]
    if not any(word in book.type_words for word in more.split()):
        source = first.source if first.source != "weapon" else None
        labels = (first.type if first.type != NORMAL else None, *first.qualities, source)
        more = " ".join(filter(None, (more, *labels)))
    total = f"{amount} + {more}"
    return total if len(total) <= limits.AMOUNT_LENGTH else amount

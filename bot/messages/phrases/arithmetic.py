"""Rolls and ledgers, written out so that the table can check them."""

from collections import Counter
from collections.abc import Sequence

from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.text import escape, signed, small
from bot.messages.phrases import describe
from rules.abilities import ABILITY_OF, Ability, Skill, title
from rules.amounts.dice import Adjustment, Roll, RolledPart
from rules.amounts.parts import NORMAL
from rules.mechanics.attacks import HIDDEN
from rules.mechanics.d20 import FAILED_ENDURE
from rules.model.asked_roll import WantedRoll
from rules.model.blow import Ledger, StepKind, TypeSum
from rules.model.d20 import D20, Reason, net_edge

_ADJUSTMENTS: dict[Adjustment, str] = {
    "flat_dropped": "flat modifier dropped",
    "doubled": "dice doubled",
    "not_doubled": "not doubled",
    "halved": "halved to {total}",
    "sneak_whole": "whole: two enablers",
    "no_enabler": "dropped: no enabler, such as advantage or `adjacent_enemy`",
    "fixed": "adds exactly {total}",
    "better_of_two": "the better of two rolls",
}
_STEPS: dict[StepKind, str] = {
    "saved": "half on a save",
    "evasion": "half for evasion",
    "halved": "halved",
    "countered": "countered",
    "dr": "DR",
    "immune": "immune",
    "resistant": "resistant",
    "vulnerable": "vulnerable",
    "cancelled": "resistant and vulnerable",
}


def show_roll(roll: Roll, *, typed: bool = True, secrets: bool = False) -> str:
    """`2d6 [5, 6] = 11 fire + 3 rage (halved to 1)`. Untyped, "normal" goes unsaid."""
    # Parts with remarks get a line of small print each, or a phone makes a blur of them.
    plus = small(r"\+ ") if any(part.adjustments for part in roll) else " + "
    return plus.join(_part(part, typed, secrets) for part in roll).replace(" + − ", " − ")


def _part(part: RolledPart, typed: bool, secrets: bool) -> str:
    words = [part.working]
    if part.working != str(part.rolled):
        words.append(f"= {part.rolled}")
    words += part.qualities
    if typed or part.type != NORMAL:
        words.append(part.type)
    if part.name and (secrets or not part.secret):
        words.append(f"from {escape(part.name)}")
    elif part.source and part.source not in ("weapon", "spell"):  # A spell says `magical`.
        words.append(part.source)
    if part.adjustments:
        notes = (_ADJUSTMENTS[each].format(total=part.total) for each in part.adjustments)
        words.append(f"({', '.join(notes)})")
    return " ".join(words)


def show_ledger(ledger: Ledger, temp_lost: int) -> str:
    """What happened to the damage after the roll: ` → resistant 5 → DR 3 → 2`, or nothing."""
    if len(ledger.lines) == 1:
        shown = _steps(ledger.lines[0])
    elif any(line.steps for line in ledger.lines):
        sums = (f"{line.rolled} {line.type}{_steps(line)}" for line in ledger.lines)
        shown = f" → {'; '.join(sums)}"
    else:
        shown = ""
    if ledger.dr_off_total:
        shown += f" → DR {ledger.dr_off_total} → {ledger.total}"
    shown += f" ({', '.join(map(escape, ledger.modifiers))})" if ledger.modifiers else ""
    return shown + (f", {temp_lost} of it from temporary HP" if temp_lost else "")


def _steps(line: TypeSum) -> str:
    shown, amount = "", line.rolled
    for why, change in line.steps:
        amount += change
        taken_off = f" {-change} →" if why in ("dr", "countered") else ""
        shown += f" → {_STEPS[why]}{taken_off} {amount}"
    return shown


def show_d20(d20: D20, view: AudienceView) -> str:
    """`d20 [4, 17] +5 + 1d4 [3] (Bless) = 25`."""
    die = f"{d20.natural} thrown at the table" if d20.at_table else f"d20 {list(d20.faces)}"
    die += " (a 1 rerolled)" * d20.rerolled
    bonus = f" {signed(d20.bonus)}" if d20.bonus else ""
    bonus += " +0 (no bonus on record)" * d20.unrecorded + _terms(d20.bonus_dice)
    for added in d20.added:
        known = view.knows_actions(added.whose) if added.trait else view.sees(added.whose)
        bonus += _terms(added.roll) + (f" ({escape(added.name)})" if known else "")
    return f"{die}{bonus} = {d20.total}" if bonus or len(d20.faces) > 1 else die


def _terms(roll: Roll) -> str:
    return "".join(
        f" {p.working}" if p.working.startswith("−") else f" + {p.working}" for p in roll
    )


def show_reasons(d20: D20, view: AudienceView) -> str:
    """Each source of advantage and disadvantage, by name."""
    clauses = []
    for edge in ("advantage", "disadvantage"):
        causes = Counter(_cause(reason, view) for reason in d20.reasons if reason.edge == edge)
        if causes:
            named = [cause if n == 1 else f"{cause} ×{n}" for cause, n in causes.items()]
            clauses.append(f"{edge} ({', '.join(named)})")
    if len(clauses) > 1:
        return f"{' and '.join(clauses)} cancel"
    if d20.at_table and (net := net_edge(d20.reasons)):
        return (
            f"{clauses[0]}: that should be the {'better' if net == 'advantage' else 'worse'} of two"
        )
    return "".join(clauses)


def _cause(reason: Reason, view: AudienceView) -> str:
    if reason.whose is None or reason.cause == FAILED_ENDURE:
        return reason.cause
    if not view.sees(reason.whose) or reason.cause == HIDDEN:
        return "unseen"
    if reason.trait:
        return escape(reason.cause) if view.knows_actions(reason.whose) else "a trait"
    verb = "has" if describe.is_a_thing(reason.cause, view) else "is"
    return f"{view.plain_name(reason.whose)} {verb} {escape(reason.cause)}"


def roll_name(test: str, ability: Ability | None, skills: Sequence[Skill] = ()) -> str:
    """`Wisdom save`, `Stealth check`, or `Strength (Intimidation) check`."""
    name = " or ".join(map(title, skills))
    if ability and not (skills and all(ABILITY_OF[each] == ability for each in skills)):
        name = f"{title(ability)} ({name})" if skills else title(ability)
    return f"{name} {test}".lstrip()


def wanted_name(wanted: WantedRoll, *, secrets: bool = False) -> str:
    """`a DC 14 Dexterity save`. A check's DC is a secret."""
    name = roll_name(wanted.test, wanted.ability, wanted.skills)
    if wanted.dc is not None and (secrets or wanted.test == "save"):
        name = f"DC {wanted.dc} {name}"
    return f"{'an' if name[0] in 'AI' else 'a'} {name}{f' with {wanted.edge}' * bool(wanted.edge)}"

"""Reads and prints the plain steps: damage, healing, and whatever else needs no further roll.

A new kind is a row of `_PHRASES` and a case of `step_words`. It then goes behind a save, on a hit
and, if it has a `to_self`, after `self`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, assert_never, cast

from rules import limits
from rules.amounts.amount import Amount
from rules.amounts.formula import Throw
from rules.amounts.terms import Term
from rules.model.action import Action
from rules.model.rulebook import Rulebook
from rules.model.steps import (
    CONCENTRATION,
    ApplyStep,
    ContestStep,
    CureStep,
    DamageStep,
    DrainStep,
    EscapeStep,
    HealStep,
    HpLimitStep,
    PlainEffect,
    RegainStep,
    RegenerateStep,
    ReviveStep,
    SlotStep,
    StabilizeStep,
    SurviveStep,
)
from rules.parsing.common.amounts import damage_amount, stored_amount
from rules.parsing.common.outcome import Outcome, at_most_steps
from rules.parsing.common.words import A_CONDITION, A_DAMAGE_TYPE, NAME_IN_LIST, name_in_list
from rules.parsing.saves import ANY_OF_SKILLS, skills_in
from rules.parsing.short_form.attacks import read_save
from rules.parsing.short_form.effects import EffectReader, effect_words
from rules.parsing.short_form.terms import (
    HEALS,
    LIKE_AN_ABILITY,
    SAVE,
    Reading,
    Shape,
    ShortTerms,
    TermKind,
)
from rules.refusal import Refusal


@dataclass(frozen=True)
class _Phrase:
    """A step that one phrase gives. Its pattern may take in commas."""

    typed: str
    read: Callable[[re.Match[str], Rulebook], PlainEffect]
    keywords: tuple[str, ...]  # A slip in one of these is refused, with what was meant.
    kind: TermKind = "step"


def _read_drain(found: re.Match[str], book: Rulebook) -> DrainStep:
    only = found["only"]
    return DrainStep(only=book.damage_type(only) if only and only != "the" else None)


def _read_regain(found: re.Match[str], book: Rulebook) -> RegainStep:
    only = book.damage_type(found["only"]) if found["only"] else None
    return RegainStep(only=only, half=bool(found["half"]), temporary=bool(found["temporary"]))


def _read_cure(found: re.Match[str], book: Rulebook) -> CureStep:
    names = [name_in_list(each, book) for each in re.findall(NAME_IN_LIST, found["names"])]
    names = [each for each in names if each not in ("and", "or")]
    return CureStep(names=tuple(dict.fromkeys(names)), one=(found["join"] or "").lower() == "or")


def _read_revival(found: re.Match[str], book: Rulebook) -> ReviveStep:
    typed = (found["hp"] or "1").lower()
    return ReviveStep(amount=None if typed == "full" else stored_amount(typed, book))


def _read_regeneration(found: re.Match[str], book: Rulebook) -> RegenerateStep:
    words = re.findall("[a-z]+", (found["types"] or "").lower())
    return RegenerateStep(
        amount=limits.within("Regeneration", int(found["hp"]), 1, limits.HP),
        unless=tuple(dict.fromkeys(book.type_words[w] for w in words if w in book.type_words)),
        defies_death=bool(found["defies"]),
    )


DEFIES_DEATH = "dies only if it cannot"
_CURED = rf'(?:"[^"]{{1,40}}"|(?:{A_CONDITION}|concentration)\b)'
_MAX_HP = r"(?:max(?:imum)? (?:HP|hit points)|HP max(?:imum)?)\b"
_PHRASES = {
    "drain": _Phrase(
        rf"drains? {_MAX_HP}(?: by (?:the )?(?P<only>[a-z]+) damage\b)?",
        _read_drain,
        ("drains",),
        kind="drain",  # It does nothing without damage.
    ),
    "regain": _Phrase(
        r"regains? (?P<half>half )?the (?:(?P<only>[a-z]+) )?damage\b"
        r"(?: as (?P<temporary>temp(?:orary)? )?(?:HP|hit points)\b)?",
        _read_regain,
        (),
        kind="drain",
    ),
    "cure": _Phrase(
        rf"cures? (?P<names>{_CURED}(?:(?:, {_CURED}){{0,18}},? (?P<join>and|or) {_CURED})?)",
        _read_cure,
        ("cures",),
    ),
    "stabilize": _Phrase(r"stabili[sz]es?\b", lambda *_: StabilizeStep(), ("stabilizes",)),
    "escape": _Phrase(r"escapes? a grapple\b", lambda *_: EscapeStep(), ()),
    "revive": _Phrase(
        r"revives?\b(?: (?:with|at) (?P<hp>full|\d[\dd+]{0,20}) HP\b)?", _read_revival, ("revives",)
    ),
    "slot": _Phrase(
        r"regains? a slot of level (?P<level>[1-9])\b",
        lambda found, _: SlotStep(amount=Amount(found["level"])),
        ("regains", "slot"),
    ),
    "regenerate": _Phrase(
        rf"regenerates? (?P<hp>\d{{1,9}})\b"
        rf"(?: unless (?P<types>{A_DAMAGE_TYPE}\b(?:(?:,? or |, ){A_DAMAGE_TYPE}\b){{0,19}}))?"
        rf"(?P<defies>, {DEFIES_DEATH})?",
        _read_regeneration,
        ("regenerate",),
    ),
}

_CONTEST = rf"(?P<own>{ANY_OF_SKILLS}) (?:against|vs\.?) (?P<other>{ANY_OF_SKILLS})"
_BY_SIZE = "up to one size larger"
_PLUS_DAMAGE = r"(?P<dc>\d{1,9}) ?(?:\+|plus) ?(?:the )?damage(?: taken)?"
_EXCEPTION = r"(?:an? )?[a-z]+(?: damage| hit)?"
_ON_A_SUCCESS = r"(?: on (?:a )?(?:successful )?(?:save|success|pass|one))?"
_ABILITY = rf"(?P<ability>{LIKE_AN_ABILITY}){SAVE}"
# `scanner` reads the amounts of damage and healing, since each runs up to the next term.
SHAPES: list[Shape] = [
    *((each.kind, f"(?P<{name}>{each.typed})") for name, each in _PHRASES.items()),
    ("half", rf"(?:save )?(?:for )?(?:half|halves|1/2)\b(?: as much)?(?: damage)?{_ON_A_SUCCESS}"),
    ("darts", r"(?P<count>\d{1,9}) (?:dart|missile)s?\b"),
    ("hp_limit", r"^(?P<amount>\d[\dd+]{0,20}) HP of (?:targets|creatures)\b"),
    ("contest", rf"^{_CONTEST}(?P<size> {_BY_SIZE})?"),
    ("per_point", r"per point\b"),
    ("survive", r"(?:stays? at|drops? to) 1\b(?: ?HP| hit point)?(?: instead)?"),
    ("survival_save", rf"{_ABILITY} (?:against |vs\.? )?(?:DC ?)?{_PLUS_DAMAGE}"),
    ("survival_save", rf"DC ?{_PLUS_DAMAGE} {_ABILITY}"),
    ("unless", rf"unless (?P<listed>{_EXCEPTION}(?:(?:,? or |, |/){_EXCEPTION})*)"),
]
# The commas in these part no clauses.
LISTS = [r"unless (?:[a-z]+, ){1,19}(?:[a-z]+ )?or\b", *(each.typed for each in _PHRASES.values())]
KEYWORDS = [word for each in _PHRASES.values() for word in each.keywords]

_SHARES: dict[TermKind, str] = {
    "darts": "1d4+1 force, 3 darts",
    "hp_limit": "5d8 HP of targets, unconscious for 1 minute",
    "contest": "athletics against athletics or acrobatics, prone",
    "per_point": "heal 1 per point, costs 1 healing pool",
}


def step_words(  # noqa: C901 (It has a case for each kind of step.)
    step: PlainEffect | HpLimitStep | ContestStep, outcome: Outcome, action: Action, book: Rulebook
) -> list[str]:
    """The phrases for one of an outcome's steps."""
    per_point = " per point" * action.per_point
    match step:
        case DamageStep():
            darts = f", {step.darts} dart{'s' * (step.darts > 1)}" if step.darts else ""
            return [step.amount + darts + per_point]
        case HealStep():
            words = f"{step.amount} temporary HP" if step.temporary else f"heals {step.amount}"
            return [*["target"] * bool(action.attack and not step.to_self), words + per_point]
        case ApplyStep():
            return effect_words(step, outcome, action, book)
        case DrainStep():
            return ["drains max HP" + (f" by the {step.only} damage" if step.only else "")]
        case RegainStep():
            damage = " ".join(filter(None, ["half" * step.half, "the", step.only, "damage"]))
            return [f"regains {damage} as {'temporary ' * step.temporary}HP"]
        case SurviveStep():
            return _survival_words(step)
        case RegenerateStep():
            return [regeneration_words(step)]
        case CureStep():
            *others, last = (
                x if x in (*book.conditions, CONCENTRATION) else f'"{x}"' for x in step.names
            )
            words = (
                f"cures {', '.join(others)}{(' or ' if step.one else ' and ') * bool(others)}{last}"
            )
            return [words if step is outcome.others[-1] else f"({words})"]
        case StabilizeStep():
            return ["stabilizes"]
        case ReviveStep():
            return [f"revives with {step.amount or 'full'} HP"]
        case SlotStep():
            return [f"regains a slot of level {step.amount}{per_point}"]
        case EscapeStep():
            return ["escapes a grapple"]
        case ContestStep():
            own, other = map(" or ".join, (step.skills, step.against))
            return [f"{own} against {other}" + f" {_BY_SIZE}" * step.by_size]
        case HpLimitStep():
            return [f"{step.amount} HP of targets"]
        case _:
            assert_never(step)


def regeneration_words(step: RegenerateStep) -> str:
    unless = f" unless {' or '.join(step.unless)}" if step.unless else ""
    return f"regenerate {step.amount}{unless}" + f", {DEFIES_DEATH}" * step.defies_death


def read_outcome(terms: ShortTerms, outcome: Outcome, reading: Reading) -> None:
    """Read the terms that follow a save, or that go with none."""
    typed, outcome.half = terms.texts("amount"), bool(terms.of("half"))
    if outcome.half and not (typed and outcome.save):
        raise Refusal("`half` needs a save with its own damage, as in `DC 15 dex, 8d6 fire, half`.")
    outcome.damage = [damage_amount(typed, reading.book)] if typed else []
    effects = EffectReader(terms, outcome, reading)
    for term in terms:
        if term.kind in HEALS:
            amount = stored_amount(term.text, reading.book)
            _add(HealStep(amount=amount, temporary=term.kind == "temp"), outcome)
        elif term.kind in ("step", "drain"):
            _add(_PHRASES[term.row].read(term.found, reading.book), outcome)
        else:
            effects.take(term)
    effects.finish()


def _add(step: PlainEffect, outcome: Outcome) -> None:
    if not outcome.to_self or step.is_for_self:
        outcome.add(step)
    elif hasattr(step, "to_self"):
        outcome.add(replace(cast("Any", step), to_self=True))
    else:
        raise not_for_self()


def not_for_self() -> Refusal:
    return Refusal(
        "`self` goes before healing, conditions or modifiers, such as `+2 to damage`. "
        "Put `target` before what is for the target."
    )


def read_survival(terms: ShortTerms, book: Rulebook) -> SurviveStep:
    saves = terms.of("survival_save")
    if len(saves) > 1:
        raise Refusal("Staying at 1 HP takes one save. Keep one.")
    listed = " or ".join(term.found["listed"].lower() for term in terms.of("unless"))
    words = [w for w in re.split("[ ,/]", listed) if w not in ("", "or", "a", "damage", "hit")]
    unless = ("critical" if w.startswith("crit") else book.damage_type(w) for w in words)
    save = read_save(saves[0]) if saves else None
    return SurviveStep(save=save, unless=tuple(dict.fromkeys(unless)))


def _survival_words(step: SurviveStep) -> list[str]:
    save = step.save
    return [
        *([f"{save.ability.title()} save against {save.dc} + damage"] if save else []),
        "stay at 1",
        *([f"unless {' or '.join(step.unless)}"] if step.unless else []),
    ]


def shared_out(action: Action, terms: ShortTerms, book: Rulebook, *, costs: bool) -> Action:
    """The action with its darts, limit of HP or contest, or an amount for each point it `costs`."""
    if not (shares := terms.of(*_SHARES)):
        return action
    term, step, others = shares[0], next(iter(action.steps), None), action.steps[1:]
    alone = len(shares) == 1 and action.when == "chosen" and not action.attack
    plain = (
        isinstance(step, DamageStep | HealStep | SlotStep) and not others and _is_plain(step.amount)
    )
    if alone and step and term.kind == "hp_limit":
        limit = HpLimitStep(amount=stored_amount(term.found["amount"], book))
        return replace(action, steps=at_most_steps([limit, *action.steps]))
    if alone and step and term.kind == "contest":
        own, other = skills_in(term.found["own"]), skills_in(term.found["other"])
        contest = ContestStep(skills=own, against=other, by_size=bool(term.found["size"]))
        return replace(action, steps=at_most_steps([contest, *action.steps]))
    if alone and plain and term.kind == "darts" and isinstance(step, DamageStep):
        darts = int(term.found["count"])
        limits.within("The number of darts", darts, 1, limits.MULTIATTACK_ATTACKS)
        return replace(action, steps=(replace(step, darts=darts),))
    if alone and plain and term.kind == "per_point" and costs:
        return replace(action, per_point=True)
    raise Refusal(
        f"{{}} does not go with the rest. Write it like `{_SHARES[term.kind]}`.", term.text
    )


def _is_plain(amount: Amount) -> bool:
    """Whether it is a small throw or number, with at most a small number added to it."""
    match amount.terms:
        case [Term(1, first)]:
            pass
        case [Term(1, first, ()), Term(1, int(added))] if added < 1_000:
            pass
        case _:
            return False
    if isinstance(first, Throw):
        return not first.operations and first.count < 100 and first.sides < 1_000
    return isinstance(first, int) and first < 100_000

"""Reads and prints when an action is taken, and refuses what an action of that time cannot do."""

from dataclasses import dataclass, replace
from typing import cast

from rules.model.action import Action, Interruption, When
from rules.model.rulebook import Rulebook
from rules.model.steps import ApplyStep
from rules.parsing.common.amounts import signed, stored_amount
from rules.parsing.common.modifiers import modifiers_in
from rules.parsing.common.text import pattern
from rules.parsing.common.usage import Usage
from rules.parsing.common.words import Words
from rules.parsing.short_form.attacks import bonus_to_hit, read_save, save_words
from rules.parsing.short_form.terms import (
    EFFECTS,
    HEALS,
    LIKE_AN_ABILITY,
    Shape,
    ShortTerms,
    TermKind,
    any_of,
)
from rules.refusal import Refusal

ADD_ONS: tuple[When, ...] = ("before_roll", "on_hit")


@dataclass(frozen=True)
class _Time(Words):
    """A time, with an example for whoever typed something that does not go with it."""

    example: str = ""
    may_have: tuple[TermKind, ...] = EFFECTS
    alone_has: tuple[TermKind, ...] = ()  # Only the times that list one may have it.
    has_range: bool = False  # It may go with only close attacks, or only long ones.


_BY = r"(?: by an? (?:(?:melee|close|ranged|long) )?attack)?"
TIMES: dict[When, _Time] = {
    "before_roll": _Time(
        "before the roll",
        r"before (?:the |an? )?(?:attack roll|roll(?:ing)?|attack)",
        may_have=(*EFFECTS, "to_hit"),
        has_range=True,
    ),
    "on_hit": _Time(
        "on a hit",
        r"on (?:an? )?(?:(?:melee|close|ranged|long) )?hit|when (?:I|you) hit",
        "on a hit, 2d6 fire",
        alone_has=("twice",),
        has_range=True,
    ),
    "when_hit": _Time(
        "when hit",
        rf"when (?:I am |I'm |you are |it is )?hit{_BY}",
        "when hit, reaction, halve damage",
        alone_has=("reduce",),
        has_range=True,
    ),
    "takes_damage": _Time(
        "when taking damage",
        r"when (?:taking|(?:I|you|it) takes?) damage",
        "when taking damage, reaction, reduce damage by 1d12+2",
        alone_has=("reduce",),
    ),
    "damaged": _Time(
        "when damaged",
        r"when (?:I am |I'm |you are |it is )?damaged",
        "when damaged, reaction, DC 13 dex, 2d10 fire, half",
    ),
    "foe_casts": _Time(
        "when a foe casts",
        r"when an? (?:foe|enemy) casts(?: a spell)?",
        "when a foe casts, reaction, stop the spell with +4, level 3",
        may_have=(),
        alone_has=("interrupt",),
    ),
    "failed_save": _Time(
        "on a failed save",
        r"on (?:a )?failed (?:save|saving throw)",
        "on a failed save, succeed, 3/day",
        may_have=(),
        alone_has=("succeed", "reroll"),
    ),
    "at_zero": _Time(
        "at 0 HP",
        r"at (?:0|zero) ?(?:HP|hit points)",
        "at 0 HP, con save against 5 + damage, stay at 1",
        may_have=(),
        alone_has=("survive", "survival_save"),
    ),
    "always": _Time("always", r"always|passive", "always, +1 to attacks", may_have=("modifier",)),
}
# What else an add-on may need of its attack, by the tag for it.
_ONLY = {
    "weapon": "with a weapon",
    "ally": "with an ally beside the target",
    "heavy": "with a heavy weapon",
    "two-handed": "with a two-handed weapon",
    "hurt": "against a hurt target",
    "own turn": "during its own turn",
}

_TWICE = "roll weapon dice twice"
_SAVES = rf"it makes a DC (?P<dc>\d{{1,9}}) (?P<ability>{LIKE_AN_ABILITY}) save\b"
SHAPES: list[Shape] = [
    ("only", rf"^(?:{'|'.join(_ONLY.values())})$"),
    ("interrupt", rf"stops? the spell(?: with (?P<bonus>[+-]\d{{1,3}})\b| unless {_SAVES})?"),
    ("when", rf"(?:{any_of(TIMES)}):?"),
    ("reduce", r"halves? (?:the )?damage\b(?! on)"),
    ("reduce", r"reduces? (?:the )?damage by (?P<amount>d?\d[\dd+ -]{0,40}\b(?<! ))"),
    ("reroll", r"reroll the save\b(?: with (?P<bonus>[+-]\d{1,3})\b)?"),
    ("twice", rf"{_TWICE}\b"),
    ("succeed", r"succeeds?\b(?: instead)?"),
]

_ONLY_DICE = pattern(r"[+-] ?\d*d\d+ to hit")


def read_time(terms: ShortTerms) -> When:
    said = dict.fromkeys(cast("When", term.row) for term in terms.of("when"))
    # After an attack or a save of the action's own, these words only lead to its effects.
    if terms.of("to_hit"):
        said.pop("on_hit", None)
    if terms.of("save"):
        said.pop("failed_save", None)
    if len(said) > 1:
        raise Refusal("That action has two times, {}. Keep one.", [TIMES[x].written for x in said])
    return next(iter(said), "chosen")


def read_only(terms: ShortTerms, when: When) -> tuple[str, ...]:
    """The tags of the only attacks that an add-on or a reaction goes with."""
    said = [text.lower() for text in terms.texts("only")]
    if when == "chosen" or not TIMES[when].has_range:
        if said:
            raise Refusal("{} goes with an add-on, as in `on a hit, 1d8`.", said[0])
        return ()
    words = set(" ".join(terms.texts("attack_kind", "when")).lower().split())
    close, long = bool(words & {"close", "melee"}), bool(words & {"long", "ranged"})
    ranges = [] if close == long else ["close" if close else "long"]
    return *ranges, *(tag for tag, written in _ONLY.items() if written in said)


def time_words(action: Action) -> list[str]:
    time = None if action.when == "chosen" else TIMES[action.when].written
    return list(filter(None, [time, *(_ONLY.get(tag, tag) for tag in action.only)]))


def changing_the_blow(action: Action, terms: ShortTerms, book: Rulebook) -> Action:
    """An add-on or a reaction, with what it does to the blow that it joins or answers."""
    by_a_roll = [each for each in terms.of("reduce") if each.found.groupdict().get("amount")]
    for alike in (by_a_roll, terms.of("reroll"), terms.of("interrupt")):
        if len(said := list(dict.fromkeys(each.text for each in alike))) > 1:
            raise Refusal("That has both {} and {}. Keep one.", *said[:2])
    for term in terms.of("to_hit"):
        action = replace(action, to_hit=bonus_to_hit(term.found["bonus"].strip() or "0", book))
    for term in terms.of("reduce"):
        if amount := term.found.groupdict().get("amount"):
            action = replace(action, reduces=stored_amount(amount, book))
        else:
            action = replace(action, halves=True)
    for term in terms.of("reroll", "twice"):
        action = replace(action, rerolls=int(term.found.groupdict().get("bonus") or 0))
    for term in terms.of("interrupt"):
        save = read_save(term) if term.found["dc"] else None
        bonus = int(term.found["bonus"] or 0)
        action = replace(action, interrupts=Interruption(save=save, bonus=bonus))
    return action


def blow_words(action: Action) -> list[str]:
    return [
        *([f"{signed(action.to_hit)} to hit"] if action.to_hit else []),
        *([f"reduce damage by {action.reduces}"] if action.reduces else []),
        *["halve damage"] * action.halves,
        *([_interruption_words(action.interrupts)] if action.interrupts else []),
        *([] if action.rerolls is None else [_reroll_words(action)]),
    ]


def _reroll_words(action: Action) -> str:
    if action.when == "on_hit":
        return _TWICE
    return "reroll the save" + (f" with {action.rerolls:+}" if action.rerolls else "")


def _interruption_words(rule: Interruption) -> str:
    if rule.save:
        return f"stop the spell unless it makes a {save_words(rule.save)} save"
    return "stop the spell" + f" with {rule.bonus:+}" * bool(rule.bonus)


def as_a_trait(action: Action, usage: Usage) -> Action:
    """An action that is `always`, whose one step is for its user."""
    step = replace(cast("ApplyStep", action.steps[0]), to_self=True)
    plain = ApplyStep(name=action.name, modifiers=step.modifiers, to_self=True)
    if action.steps[1:] or replace(usage, notes=[]) != Usage() or step != plain:
        raise Refusal("`always` takes no duration, limit or cost. For those, write `self`.")
    return replace(action, steps=(plain,))


def does_something(terms: ShortTerms) -> bool:
    answers: tuple[TermKind, ...] = ("reduce", "succeed", "reroll", "twice", "survive", "interrupt")
    return bool(terms.of(*EFFECTS, "to_hit", *answers))


def require_fitting(terms: ShortTerms, when: When) -> None:
    """Refuse a term that an action of this time cannot have."""
    own = () if when == "chosen" else TIMES[when].alone_has
    owners = {k: x for x in reversed(TIMES.values()) for k in x.alone_has if k not in own}
    for term in terms.of(*owners):
        time = owners[term.kind]
        raise Refusal(f"{{}} needs `{time.written}`, as in `{time.example}`.", term.text)
    for term in [] if when == "chosen" else terms.of(*EFFECTS, "to_hit"):
        if term.kind not in (time := TIMES[when]).may_have:
            raise Refusal(
                f"{{}} does not go with `{time.written}`. Write it like `{time.example}`.",
                term.text,
            )
    if len(terms.of("to_hit")) > 1:
        raise Refusal("An attack has one bonus to hit. Add each attack as an action of its own.")


def require_the_right_receiver(terms: ShortTerms, when: When, usage: Usage, book: Rulebook) -> None:
    """Refuse a bonus that would be played, but not as it was plainly meant."""
    bare = [] if terms.of(*EFFECTS) or when != "chosen" else terms.of("to_hit")
    if bare and terms.of("self", "duration", "ending"):
        raise Refusal("{} is an attack. A bonus that lasts is `+2 to attacks`.", bare[0].text)
    adds = when == "chosen" and any(term.is_a_bonus for term in terms.of("amount")[:1])
    if adds or (bare and _ONLY_DICE.fullmatch(bare[0].text)):
        raise Refusal(
            "That adds to another roll. Write it like `before the roll, -5 to hit, +10 damage`"
            ", `on a hit, 1d6 fire` or `+1 to attacks and damage, for 1 minute`."
        )
    heals = terms.of(*HEALS) if terms.of("to_hit") else []
    if heals and when == "chosen" and not terms.of("self", "separately"):
        raise Refusal("Say who is healed, with `self` or `target` before it.")
    if when in ("when_hit", "takes_damage", "damaged") and not terms.of(
        "self", "save", "condition"
    ):
        for term in terms.of("modifier"):
            if not any(each.harms for each in modifiers_in(term.text, book)):
                raise Refusal("{} would go to the attacker. Put `self` before it.", term.text)
    lasts = terms.of("self", "condition", "save", "duration", "ending") or usage.concentration
    if when in ADD_ONS and not lasts:
        for term in terms.of("modifier"):
            raise Refusal(
                "{} would last on the target. For this blow alone, write it like "
                "`before the roll, -5 to hit, +10 damage`. Otherwise give it a duration.",
                term.text,
            )

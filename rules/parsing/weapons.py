"""Attacks with the weapons that are known by name, and their masteries (rulebook section 19)."""

import re
from dataclasses import replace
from functools import lru_cache

from rules import limits
from rules.abilities import BASE_DC, title
from rules.amounts.amount import Amount
from rules.model.action import Action
from rules.model.fields import Range
from rules.model.resource import FromRow, Spellcasting
from rules.model.rulebook import Rulebook
from rules.model.stats import StatBlock
from rules.model.steps import AttackStep, DamageStep
from rules.model.weapon import KnownWeapon, Wielded
from rules.names import loose
from rules.parsing.common.text import clean, pattern
from rules.parsing.entries import parse_action
from rules.parsing.short_form.clauses import named_attacks
from rules.refusal import Refusal
from rules.typography import joined

_STATES_A_RANGE = pattern(r"\b(?:close|melee|reach|thrown)\b")
_ONLY_A_BONUS = pattern(r"\s*[+-] ?\d{1,9}\s*")
_A_LIST = pattern(r"\(?[a-z][a-z ,]*\)?")
_MOST_MODIFIER = limits.MODIFIER // 2  # So that no sum of it with a bonus is out of bounds.


def _row(wielded: Wielded, stats: StatBlock, book: Rulebook) -> KnownWeapon:
    casting = stats.action_list.spellcasting if stats.action_list else None
    edition = (casting or Spellcasting()).edition
    weapon = book.weapons.weapons[wielded.name].under(edition)
    if stats.character_class == "monk" and "monk" in weapon.traits:
        table = "martial_arts_2024" if edition == 2024 else "martial_arts"
        die = book.rows.at_level(table, max(stats.level, 1))
        return weapon.with_martial_arts(str(die), stats.level)
    return weapon


def _modifier(weapon: KnownWeapon, stats: StatBlock) -> int | None:
    """That of the best ability on record that it can be used with."""
    known = [stats.abilities[each] for each in weapon.abilities if each in stats.abilities]
    return min(max(*known, -_MOST_MODIFIER), _MOST_MODIFIER) if known else None


def _damage(wielded: Wielded, weapon: KnownWeapon, modifier: int) -> str:
    dice, bonus = (
        (wielded.in_two_hands and weapon.two_hands) or weapon.damage,
        modifier + wielded.plus,
    )
    amount = max(int(dice) + bonus, 0) if dice.isdecimal() else dice + f"{bonus:+}" * bool(bonus)
    return f"{amount} {weapon.type}" + " magical" * bool(wielded.plus)


def weapon_action(wielded: Wielded, stats: StatBlock, book: Rulebook) -> Action | None:
    """The attack with its owner's numbers, or None if the ability is not on record."""
    weapon = _row(wielded, stats, book)
    if (modifier := _modifier(weapon, stats)) is None:
        return None
    to_hit = min(modifier + stats.proficiency_bonus + wielded.plus, limits.MODIFIER)
    damage = f", {_damage(wielded, weapon, modifier)}" if weapon.damage else ""
    action = _read(f"{to_hit:+} to hit{damage}{weapon.does}", book)
    assert action.attack is not None
    attack = _with_traits(action.attack, wielded, weapon, takes_range=True)
    return replace(action, name=wielded.title, steps=(attack,), row=FromRow(name=wielded.title))


def require_weapon_action(wielded: Wielded, stats: StatBlock, book: Rulebook) -> Action:
    if action := weapon_action(wielded, stats, book):
        return action
    abilities = _row(wielded, stats, book).abilities
    raise Refusal(
        f"{{}} needs {joined(list(map(title, abilities)), 'or')}, which {{}} lacks. Put "
        f"`{abilities[0][:3]} 16` among its numbers, or write the attack out, as in "
        "`+5 to hit, 1d8+3`.",
        wielded.title,
        stats.name,
    )


@lru_cache(maxsize=1024)
def _read(text: str, book: Rulebook) -> Action:
    return parse_action("Weapon", text, book)


def _with_traits(
    attack: AttackStep, wielded: Wielded, weapon: KnownWeapon, *, takes_range: bool
) -> AttackStep:
    if takes_range:
        range_: Range = "long" if "ranged" in weapon.traits else "close"
        attack = replace(attack, range=range_, thrown="thrown" in weapon.traits)
    if attack.properties is None:
        attack = replace(attack, properties=wielded.properties(weapon))
    return attack


def in_full(name: str, text: str, book: Rulebook) -> str:
    """The short form that is meant by `+7` after a weapon, or by weapons after Weapon Mastery."""
    if _ONLY_A_BONUS.fullmatch(text) and book.weapons.within(name):
        return f"{text} to hit"
    is_list = _A_LIST.fullmatch(text.strip(" .")) and "mastery" not in text.lower()
    if is_list and loose(name) == loose(book.weapons.feature):
        listed = re.split(r", ?(?:and )?| and ", text.strip(" .()"))
        return f"always, mastery of {joined([each.strip() for each in listed if each.strip()])}"
    return text


def completed(action: Action, text: str, stats: StatBlock, book: Rulebook) -> Action:
    """A written action, with what its text leaves out and its weapon's name says."""
    if (
        action.when != "chosen"
        or action.spell
        or (action.amount and action.amount.has_label("spell"))
    ):
        return action
    wielded, attack = book.weapons.within(action.name), action.attack
    if attack is None:
        if wielded and _lacks_only_a_bonus(action, _row(wielded, stats, book), stats, book):
            raise Refusal(
                "{} is a weapon, so it needs a bonus to hit, as in `+5 to hit, 1d8+3`. "
                "With its name alone, it takes its numbers from its owner's abilities.",
                action.name,
            )
        return action
    words = dict(named_attacks(action.name, clean(text), book)).get(action.name, text)
    takes_range = attack.range == "close" and not _STATES_A_RANGE.search(words)
    if wielded:
        weapon = _row(wielded, stats, book)
        attack = _with_traits(attack, wielded, weapon, takes_range=takes_range)
        attack = _with_damage(attack, wielded, weapon, stats, book)
    elif takes_range and _is_shot(action.name, book):
        attack = replace(attack, range="long")
    return _with_attack(action, attack)


def _is_shot(name: str, book: Rulebook) -> bool:
    spell = book.rows.spells.get(book.rows.find(name) or "")
    return "to hit, long" in spell.text if spell else book.weapons.is_for_shooting(name)


def _lacks_only_a_bonus(
    action: Action, weapon: KnownWeapon, stats: StatBlock, book: Rulebook
) -> bool:
    """Whether it has the weapon's own dice and type. Other damage may be meant never to miss."""
    if action.kind != "damage" or action.area or not action.amount:
        return False
    if (old := stats.action(action.name)) and not old.attack:  # It has always been so.
        return False
    types = {label for term in action.amount.terms for label in term.labels} & {*book.type_words}
    dice = re.split("[ +-]", action.amount)[0]
    is_its_die = dice.removeprefix("1") in (
        each.removeprefix("1") for each in (weapon.damage, weapon.two_hands) if each
    )
    return is_its_die and (not types or weapon.type in map(book.type_words.get, types))


def _with_damage(
    attack: AttackStep, wielded: Wielded, weapon: KnownWeapon, stats: StatBlock, book: Rulebook
) -> AttackStep:
    if not weapon.damage:
        return attack
    if not attack.hit:
        if (modifier := _modifier(weapon, stats)) is None:
            raise Refusal("Give {} its damage too, as in `+5 to hit, 1d8+3`.", wielded.title)
        return replace(attack, hit=(DamageStep(amount=Amount(_damage(wielded, weapon, modifier))),))
    own, *others = attack.hit
    if not isinstance(own, DamageStep):
        return attack
    amount = own.amount
    types = {book.type_words.get(label) for term in amount.terms for label in term.labels}
    if amount.parts(book)[0].type not in types:
        amount = amount.labelled(weapon.type)
    if wielded.plus and "magical" not in amount.parts(book)[0].qualities:
        amount = amount.labelled("magical")
    return replace(attack, hit=(replace(own, amount=amount), *others))


def _with_attack(action: Action, attack: AttackStep) -> Action:
    return replace(action, steps=tuple(attack if s is action.attack else s for s in action.steps))


def with_mastery(action: Action, stats: StatBlock, masteries: set[str], book: Rulebook) -> Action:
    """The attack with its weapon's mastery, if that is among these. An empty name is for all."""
    attack, wielded = action.attack, book.weapons.within(action.name)
    if not (attack and wielded) or action.spell or masteries.isdisjoint(("", wielded.name)):
        return action
    weapon = _row(wielded, stats, book)
    if weapon.mastery is None:
        return action
    modifier = _modifier(weapon, stats)
    if modifier is None:  # Its bonus to hit tells it.
        modifier = attack.bonus - stats.proficiency_bonus - wielded.plus
    own = action.amount.parts(book)[0] if action.amount else None
    text = book.weapons.masteries[weapon.mastery].format(
        modifier=max(modifier, 0),
        type=" ".join([own.type, *own.qualities]) if own else weapon.type,
        dc=min(max(BASE_DC + modifier + stats.proficiency_bonus, 1), limits.MODIFIER),
    )
    more = _read(f"+0 to hit{text}", book)
    assert more.attack is not None
    miss = attack.miss or (more.attack.miss if modifier > 0 else ())
    attack = replace(attack, hit=(*attack.hit, *more.attack.hit)[: limits.STEPS], miss=miss)
    unread = f"{action.unread} {more.unread}".strip()[: limits.ACTION_TEXT_LENGTH]
    return replace(_with_attack(action, attack), unread=unread)

"""The weapons that the bot knows by name (rulebook section 19), as `weapons.toml` has them."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AliasChoices, Field

from rules.abilities import Ability
from rules.amounts.amount import Amount
from rules.model.fields import PROPERTIES, Name, Property
from rules.names import closest, loose
from rules.record import record

_Traits = tuple[Literal[Property, "ranged", "thrown", "monk"], ...]

_NEAR_SPELLING = 86
_PLUS = re.compile(r"\+ ?([1-3])\b")
_TWO_HANDS = re.compile(r"\b(?:(?:two|2)[ -]?hand(?:s|ed)|2h|versatile)\b", re.IGNORECASE)
_ASIDES = re.compile(r"\([^()]*\)|\bof\b.*|[+-] ?\d+|\b\d+$", re.IGNORECASE)


@record
class Changes2024:
    """What differs under the 2024 rules."""

    damage: str | None = None
    two_hands: str | None = None
    traits: _Traits | None = None
    does: str | None = None


@record
class KnownWeapon:
    """A row of the table of weapons."""

    damage: str = ""
    two_hands: str = ""
    type: str = ""
    traits: _Traits = ()
    mastery: Name | None = None
    does: str = ""
    aliases: tuple[Name, ...] = ()
    monks_magic: int = 0
    is_a_monks: bool = False  # A monk wields it now.
    in_2024: Annotated[Changes2024, Field(validation_alias=AliasChoices("2024", "in_2024"))] = (
        Changes2024()
    )

    def under(self, edition: int) -> "KnownWeapon":
        changes = {name: value for name, value in vars(self.in_2024).items() if value is not None}
        return replace(self, **changes) if edition == 2024 and changes else self

    def with_martial_arts(self, die: str, level: int) -> "KnownWeapon":
        """As a monk wields it: with Dexterity if that is better, and with at least this die."""
        damage, two_hands = (
            each and max(each, f"1{die}", key=lambda dice: Amount(dice).mean)
            for each in (self.damage, self.two_hands)
        )
        type_ = self.type + " magical" * (0 < self.monks_magic <= level)
        return replace(self, damage=damage, two_hands=two_hands, type=type_, is_a_monks=True)

    @property
    def abilities(self) -> tuple[Ability, ...]:
        """Its user attacks with the best of these."""
        if "finesse" in self.traits or self.is_a_monks:
            return "dexterity", "strength"
        return ("dexterity",) if "ranged" in self.traits else ("strength",)


@dataclass(frozen=True)
class Wielded:
    """A known weapon as somebody has it: perhaps enchanted, and perhaps in both hands."""

    name: str
    plus: int = 0
    in_two_hands: bool = False

    @property
    def title(self) -> str:
        return self.name + f" +{self.plus}" * bool(self.plus) + " (two-handed)" * self.in_two_hands

    def properties(self, weapon: KnownWeapon) -> tuple[Property, ...]:
        held = {*weapon.traits, *["two-handed"] * self.in_two_hands}
        return tuple(each for each in PROPERTIES if each in held)


@record
class Weapons:
    """The weapons by name, and their masteries."""

    weapons: dict[Name, KnownWeapon] = Field(default_factory=dict)
    masteries: dict[Name, str] = Field(default_factory=dict)
    feature: str = ""
    ranged_words: tuple[str, ...] = ()

    @cached_property
    def _names(self) -> dict[str, str]:
        return {
            loose(x): name for name, each in self.weapons.items() for x in (name, *each.aliases)
        }

    def find(self, typed: str, *, misspelt: bool = False) -> Wielded | None:
        """The weapon that all of a name is, as in `+1 longsword` or `Spear (two-handed)`."""
        key = loose(re.sub(r"[(),]", "", _TWO_HANDS.sub("", _PLUS.sub("", typed, count=1))))
        near = closest(key, self._names, likeness=_NEAR_SPELLING) if misspelt else []
        name = self._names.get(key) or (self._names[near[0]] if len(near) == 1 else None)
        return self._wielded(name, typed) if name else None

    def within(self, action: str) -> Wielded | None:
        """The weapon that an action's name ends in, as in `Giant's Club` or `Mace of Terror`."""
        words = _last_words(action)
        keys = (loose("".join(words[-count:])) for count in (2, 1))
        name = next(filter(None, map(self._names.get, keys)), None)
        return self._wielded(name, action) if name else None

    def is_for_shooting(self, action: str) -> bool:
        return any(loose(word) in self.ranged_words for word in _last_words(action)[-1:])

    def _wielded(self, name: str, typed: str) -> Wielded:
        weapon, plus = self.weapons[name], _PLUS.search(typed)
        is_versatile = bool(weapon.two_hands or weapon.in_2024.two_hands)
        return Wielded(
            name, int(plus[1]) if plus else 0, is_versatile and bool(_TWO_HANDS.search(typed))
        )


def _last_words(action: str) -> list[str]:
    return _TWO_HANDS.sub("", _ASIDES.sub("", action)).replace(",", " ").split()

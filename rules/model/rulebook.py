"""The game's tables: damage types, conditions, rulesets and the text that explains them."""

from dataclasses import replace
from functools import cached_property
from typing import Literal

from pydantic import Field

from rules.model.modifier import ALL_DAMAGE, Modifier
from rules.model.moment import Moment
from rules.model.row import Phrasing, Rows
from rules.model.ruleset import Ruleset
from rules.model.weapon import Weapons
from rules.names import fold, unknown
from rules.record import record

Sense = Literal["sight", "hearing"]

FIRE = "fire"
PRONE = "prone"
GRAPPLED = "grappled"
RESTRAINED = "restrained"
UNCONSCIOUS = "unconscious"
INCAPACITATED = "incapacitated"
ESCAPE = "Escape grapple"  # The common action that the grappled are offered.
DEFAULT_RULESET = "knockout"


@record
class DamageType:
    """One damage type, its other names, and the kinds that it covers."""

    text: str
    aliases: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()


@record
class Variant:
    """What a condition does instead in another game."""

    text: str
    modifiers: tuple[Modifier, ...] = ()
    binds: str | None = None
    cannot_act: bool = False


@record
class Condition:
    """What a condition does. `conditions.toml` explains each field."""

    text: str = ""
    aliases: tuple[str, ...] = ()
    binds: str = ""
    source_word: str = "by"
    implies: tuple[str, ...] = ()
    leaves: tuple[str, ...] = ()
    suspends: tuple[str, ...] = ()

    cannot_act: bool = False
    cannot_move: bool = False
    unseen: bool = False
    helps: bool = False

    modifiers: tuple[Modifier, ...] = ()
    needs_source_in_sight: bool = False
    cannot_harm_source: bool = False
    ends_with_source: bool = False
    ends: tuple[Moment, ...] = ()

    variants: dict[str, Variant] = Field(default_factory=dict)  # By a ruleset's `conditions`.

    def as_in(self, game: str) -> "Condition":
        if (variant := self.variants.get(game)) is None:
            return self
        binds = variant.binds or self.binds
        changed = replace(self, text=variant.text, modifiers=variant.modifiers, binds=binds)
        return replace(changed, cannot_act=True) if variant.cannot_act else changed


_LABEL = Condition()


@record
class Rulebook:
    """Everything that the rules look up."""

    damage_types: dict[str, DamageType]
    conditions: dict[str, Condition]
    rulesets: dict[str, Ruleset]
    rows: Rows = Field(default_factory=Rows)
    weapons: Weapons = Field(default_factory=Weapons)
    phrasing: Phrasing = Field(default_factory=Phrasing)

    def __post_init__(self) -> None:
        for name, condition in self.conditions.items():
            for word in (name, *condition.aliases):
                if (meant := self.condition_words[fold(word)]) != name:
                    raise ValueError(f"{word} is a word for both {name} and {meant}")
            for other in (*condition.implies, *condition.leaves, *condition.suspends):
                if other not in self.conditions:
                    raise ValueError(f"{name} refers to {other}, which is no condition")
            for type_ in (t for m in condition.modifiers if m.on == "damage_taken" for t in m.only):
                if type_ != ALL_DAMAGE and type_ not in self.type_words.values():
                    raise ValueError(f"{name} refers to {type_}, which is no damage type")

    def __hash__(self) -> int:
        """By identity, so that what is parsed with it can be remembered."""
        return id(self)

    @cached_property
    def type_words(self) -> dict[str, str]:
        """Every word for a damage type or kind, and the type or kind that it means."""
        words = {name: name for name in self.damage_types}
        for name, type_ in self.damage_types.items():
            words |= {kind: kind for kind in type_.kinds} | dict.fromkeys(type_.aliases, name)
        return words

    @cached_property
    def condition_words(self) -> dict[str, str]:
        """Every word for a condition, folded, and the condition that it means."""
        return {
            fold(word): name
            for name, condition in self.conditions.items()
            for word in (name, *condition.aliases)
        }

    def as_played_by(self, ruleset: Ruleset) -> "Rulebook":
        """The same tables, with the conditions of a ruleset's game."""
        return self._by_game.get(ruleset.conditions, self)

    @cached_property
    def _by_game(self) -> dict[str, "Rulebook"]:
        games = {game for condition in self.conditions.values() for game in condition.variants}
        return {
            game: replace(self, conditions={n: c.as_in(game) for n, c in self.conditions.items()})
            for game in games
        }

    def kinds_of(self, type_: str) -> tuple[str, ...]:
        """The kinds that damage of a type could be. A type with no kinds is its own only kind."""
        kinds = self.damage_types[type_].kinds if type_ in self.damage_types else ()
        return kinds or (type_,)

    def damage_type(self, word: str) -> str:
        """The type or kind that a typed word means."""
        if type_ := self.type_words.get(fold(word)):
            return type_
        types = ", ".join(
            f"{name} ({', '.join(each.kinds)})" if each.kinds else name
            for name, each in self.damage_types.items()
        )
        raise unknown("damage type", word, self.type_words, otherwise=f"The types are {types}.")

    def covers(self, defended: str, dealt: str) -> bool:
        """Whether a defense against one type or kind applies to damage of another."""
        if defended in (dealt, ALL_DAMAGE):
            return True
        return defended in self.damage_types and dealt in self.damage_types[defended].kinds

    def condition(self, name: str) -> Condition:
        """A condition's effects. A custom label has none."""
        return self.conditions.get(name, _LABEL)

    def harms(self, name: str, modifiers: tuple[Modifier, ...], *, otherwise: bool = True) -> bool:
        """Whether a condition or label does. `otherwise` is for a label with no modifiers."""
        if any(each.harms for each in modifiers):
            return True
        return (
            not condition.helps
            if (condition := self.conditions.get(name))
            else otherwise and not modifiers
        )

    def implied_by(self, name: str) -> list[str]:
        """A condition and all that it implies, each once."""
        names = [name]
        for each in names:  # The list grows as it is read, so implications chain.
            names += [other for other in self.condition(each).implies if other not in names]
        return names

    def ruleset_name(self, word: str) -> str:
        """The ruleset that a typed word means."""
        for name in self.rulesets:
            if fold(name) == fold(word):
                return name
        names = ", ".join(self.rulesets)
        raise unknown("ruleset", word, self.rulesets, otherwise=f"The rulesets are {names}.")

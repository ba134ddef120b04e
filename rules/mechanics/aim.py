"""What the user of an action says about one use of it."""

from collections.abc import Collection
from dataclasses import dataclass

from rules import limits
from rules.mechanics.d20 import PLAIN, RollOptions
from rules.model.fields import Range


@dataclass(frozen=True, kw_only=True)
class Aim:
    """The targets, and what the bot cannot see for itself."""

    targets: tuple[int, ...] = ()
    spared: Collection[int] = ()  # A blow on one of these is taken back if it drops first.
    # Of an attack:
    call: RollOptions = PLAIN
    range: Range | None = None  # By default, the attack's own.
    adjacent_enemy: bool = False
    sneak_features: int = 0
    add_ons: tuple[str, ...] = ()
    add_on_level: int | None = None
    only_attack: bool = True  # Of its action. In a later one, an add-on may have its enabler.
    ask: bool = True  # About add-ons that wait for a hit.
    # Of damage that was rolled for, or saved against, at the table:
    saved: Collection[int] = ()
    enablers: int = 1

    def __post_init__(self) -> None:
        limits.within("`sneak_features`", self.sneak_features, 0, limits.MODIFIER)
        limits.within("`enablers`", self.enablers, 0, limits.MODIFIER)

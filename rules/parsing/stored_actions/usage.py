"""Reads the limits on an action's use, from its name or from clauses of its text."""

import re
from dataclasses import dataclass, field, replace

from rules import limits
from rules.model.resource import LEGENDARY, Cost, Limit
from rules.model.stored_action import StoredAction
from rules.parsing.stored_actions.text import NUMBER, clean, number, paragraph, pattern
from rules.refusal import Refusal

_LIMIT = (
    r"(?:recharges?:?(?: on)?(?: a)? ?(?P<recharge>\d{1,9})(?: ?(?:-|—|to|or) ?6|\+)?"
    r"|(?P<per_day>\d{1,9}) ?(?:x ?|times )?(?:/|per |a ) ?(?:day|long rest)"
    r"|(?P<once>once (?:a|per) day)"
    r"|(?P<rest>recharges? (?:after|on) an? (?:short or long|long|short) rest)"
    rf"|(?:costs? |(?=\d+ actions))(?P<cost>{NUMBER})(?: legendary)? actions?"
    r"|(?P<legendary>legendary)(?: ?\[?(?P<points>\d{1,9})\]?)?"
    r"|(?P<concentration>concentration))"
)
LIMIT = pattern(_LIMIT)
# In running prose these words mean something else, so a limit must be a clause of its own.
_LIMIT_CLAUSE = pattern(rf"(?:^|[,;] ?|(?<=\.) ){_LIMIT}(?=[,;]|\.(?: |$)|$)")
_BRACKETS = re.compile(r" ?\(([^()]*)(?:\)|$)")
_LEADING_BRACKETS = re.compile(r"\(([^()]*)\)[.:,]? ?")
_NO_PART_OF_A_NAME = pattern(r"\b(?:only|form|while|level|cantrip|recharges?|day|turn|costs?)\b")


@dataclass
class Usage:
    """The limits found so far, and the remarks that came with them."""

    recharge: int | None = None
    per_day: int | None = None
    legendary_cost: int = 0
    concentration: bool = False
    notes: list[str] = field(default_factory=list)

    def take_from_name(self, name: str) -> str:
        """The name without its limits. Brackets that tell actions apart, as `(Thrown)`, stay."""
        return _BRACKETS.sub(self._take_brackets, clean(name)).strip(" .:")

    def take_from_text(self, text: str) -> str:
        """Clean text without the clauses that are limits."""
        if (brackets := _LEADING_BRACKETS.match(text)) and LIMIT.match(brackets[1]):
            text = self._take_brackets(brackets) + text[brackets.end() :]
        return _LIMIT_CLAUSE.sub(self.take, text).lstrip(" ,;.")

    @property
    def own_limits(self) -> tuple[Limit, ...]:
        recharge = [Limit(fills="recharge", recharge=self.recharge)] if self.recharge else []
        daily = [Limit(size=self.per_day, fills="long_rest")] if self.per_day else []
        return (*recharge, *daily)

    def applied_to(self, action: StoredAction) -> StoredAction:
        return replace(
            action,
            limits=self.own_limits,
            costs=(Cost(resource=LEGENDARY, amount=self.legendary_cost),)
            if self.legendary_cost
            else (),
            concentration=self.concentration,
            unread=paragraph([*self.notes, action.unread]) if self.notes else action.unread,
        )

    def _take_brackets(self, brackets: re.Match[str]) -> str:
        pieces = [piece.strip() for piece in re.split("[,;]", brackets[1])]
        found = {piece: LIMIT.fullmatch(piece) for piece in pieces}
        if not any(found.values()) and not _NO_PART_OF_A_NAME.search(brackets[1]):
            return brackets[0]
        for limit in filter(None, found.values()):
            self.take(limit)
        if remarks := [piece for piece in pieces if not found[piece]]:
            self.notes.append(", ".join(remarks))
        return ""

    def take(self, limit: re.Match[str]) -> str:
        """Keep what `LIMIT` matched, and give the empty text that stands in its place."""
        if limit["recharge"]:
            lowest = limits.within("A recharge", int(limit["recharge"]), 1, 6)
            self.recharge = _only_one("recharges", self.recharge, lowest)
        elif limit["concentration"]:
            self.concentration = True
        elif limit["cost"] or limit["legendary"]:
            cost = number(limit["cost"] or limit["points"] or "1")
            self.legendary_cost = limits.within(
                "A legendary action's cost", cost, 1, limits.LEGENDARY_POOL
            )
        else:
            uses = limits.within("The uses in a day", int(limit["per_day"] or 1), 1, limits.USES)
            self.per_day = _only_one("daily limits", self.per_day, uses)
        return ""


def _only_one(what: str, had: int | None, new: int) -> int:
    if had not in (None, new):
        raise Refusal(f"That action has two {what}, {{}} and {{}}. Keep one.", had, new)
    return new

"""Reads what it takes to use an action, from its name or from clauses of its text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar, get_args

from rules import limits
from rules.model.action import Action, Spell
from rules.model.resource import LAIR, LEGENDARY, REACTION, Cost, Fills, Limit
from rules.names import fold, tidy
from rules.parsing.common.durations import LENGTH, length_words, rounds_of
from rules.parsing.common.text import NUMBER, clean, number, paragraph, pattern
from rules.refusal import Refusal

T = TypeVar("T")

_PERIODS: dict[str, Fills] = {
    "day": "long_rest",
    "long rest": "long_rest",
    "lr": "long_rest",
    "short rest": "short_rest",
    "short or long rest": "short_rest",
    "short/long rest": "short_rest",
    "rest": "short_rest",
    "sr": "short_rest",
    "turn": "turn",
    "round": "own_turn",
}
_PERIOD = "|".join(_PERIODS)
LIMIT = (
    r"(?:(?:(?P<charges>\d{1,9})/)?recharges?:?(?: on)?(?: a)? ?(?P<recharge>\d{1,9})"
    r"(?: ?(?:-|—|to|or) ?6|\+)?"
    r"|(?:(?P<uses>\d{1,9}) ?(?:x ?|times |uses? ?)?|(?P<times>once|twice) ?"
    rf"|recharges?(?: after | on |(?=:)))(?:/|(?<=[es]):|per |a |each ) ?(?P<period>{_PERIOD})\b"
    r"(?: with (?P<back>\d{1,3}) back on a short rest)?)"
)
USAGE = pattern(
    rf"(?:{LIMIT}"
    rf"|(?:costs? |(?=\d+ actions))(?P<actions>{NUMBER})(?: legendary)? actions?\b"
    r"|(?P<legendary>legendary(?: action)?)(?: ?\[?(?P<points>\d{1,9})\]?|\b)"
    r"|(?:as a |1 )?(?:(?P<reaction>reaction)|(?P<bonus_action>bonus action))\b"
    r"|(?P<lair>lair(?: action)?)\b"
    r"|(?:costs?:?|spends?|uses) (?P<amount>\d{1,9}) "
    r"(?P<pool>\"[^\"]{1,40}\"|[^\s,;.()\"]+(?: [^\s,;.()\"]+){0,4}(?=[,;.()]|$))"
    r"|(?:level|lvl) ?(?P<level>\d{1,9})\b(?: spell)?"
    r"|(?P<ordinal>\d)(?:st|nd|rd|th)[ -]level\b(?: spell)?|(?P<cantrip>cantrip)\b"
    r"|(?P<no_slot>no (?:spell )?slot)\b"
    r"|(?:(?P<concentration>concentration\b|conc\b\.?)|(?P<repeats>repeats\b))"
    rf"(?:(?: for |,? \(?(?:for )?up to |,? \(?){LENGTH}\)?)?)"
)
# In running prose these words mean something else, so each must be a clause of its own.
_CLAUSE = pattern(
    rf"[,;.](?:(?<=\.) |(?<!\.) ?)(?! |the|and|reach|i){USAGE.pattern}(?=[,;]|\.(?: |$)|$)"
)
_BRACKETS = re.compile(r" ?\(([^()]*)(?:\)|$)")
_NEXT_IN_BRACKETS = pattern(r"[,;]|(?:(?<=only)|(?<=form)) (?=recharge|\d/)")
_LEADING_BRACKETS = re.compile(r"\(([^()]*)\)[.:,]? ?")
_BARE_RECHARGE = re.compile(r"\((?=[1-5] ?[-—] ?6\))")
_NO_PART_OF_A_NAME = pattern(
    r"\b(?:only|form|while|level|cantrip|recharges?|day|turn|costs?|once|twice|per)\b"
    r"|\d ?(?:/ ?[a-z]|[x×]$|uses?\b|charges?\b|times\b)|^[x×] ?\d"
)
_PLAIN_POOL = re.compile(r"[\w'-]+(?: [\w'-]+){0,4}")
_COMPONENTS = ("V", "S", "M")  # Of a spell. The bot keeps them for no spell.
_MOST = 4  # Limits, and costs.


def limit_of(found: re.Match[str]) -> Limit:
    """What `LIMIT` matched."""
    if found["recharge"]:
        return Limit(
            size=limits.within("The number of uses", int(found["charges"] or 1), 1, limits.USES),
            fills="recharge",
            recharge=limits.within("A recharge", int(found["recharge"]), 1, 6),
        )
    period = found["period"].lower()
    uses = 2 if (found["times"] or "").lower() == "twice" else int(found["uses"] or 1)
    size = limits.within(f"The uses in a {period}", uses, 1, limits.USES)
    back = int(found["back"] or 0) if _PERIODS[period] == "long_rest" else 0
    return Limit(size=size, fills=_PERIODS[period], short_rest=back)


def limit_words(limit: Limit) -> str:
    """`3/day` or `recharge 5–6`."""
    if limit.fills == "recharge":
        charges = f"{limit.size}/" * (limit.size > 1)
        return f"{charges}recharge {limit.recharge}{'–6' * (limit.recharge < 6)}"
    period = next(word for word, fills in _PERIODS.items() if fills == limit.fills)
    back = f" with {limit.short_rest} back on a short rest" * bool(limit.short_rest)
    return f"{limit.size}/{period}{back}"


@dataclass
class Usage:
    """The limits, costs and spell level found so far, and the remarks that came with them."""

    own_limits: tuple[Limit, ...] = ()
    legendary_cost: int = 0
    reaction: bool = False
    lair: bool = False
    costs: tuple[Cost, ...] = ()  # Of pools.
    level: int | None = None
    needs_slot: bool = True
    bonus_action: bool = False
    concentration: bool = False
    repeats: bool = False
    duration: int | None = None
    notes: list[str] = field(default_factory=list)

    def take_from_name(self, name: str) -> str:
        """The name without its limits. Brackets that tell actions apart, as `(Thrown)`, stay."""
        name = _BARE_RECHARGE.sub("(recharge ", clean(name))
        return _BRACKETS.sub(self._take_brackets, name).strip(" .:")

    def take_from_text(self, text: str) -> str:
        """Clean text without the clauses that are limits or costs."""
        text = _BARE_RECHARGE.sub("(recharge ", text)
        if (brackets := _LEADING_BRACKETS.match(text)) and USAGE.match(brackets[1]):
            text = self._take_brackets(brackets) + text[brackets.end() :]
        return _CLAUSE.sub(self._take_clause, f",{text}").lstrip(" ,;.")

    def _take_clause(self, clause: re.Match[str]) -> str:
        self.take(clause)
        return "." if clause[0].startswith(".") else ""

    def applied_to(self, action: Action) -> Action:
        """The action with all this, beside what it has of its own."""
        if self == _NONE:
            return action
        shared = {
            REACTION: int(self.reaction),
            LEGENDARY: self.legendary_cost,
            LAIR: int(self.lair),
        }
        built_in = (Cost(resource=name, amount=cost) for name, cost in shared.items() if cost)
        costs = {fold(each.resource): each for each in (*built_in, *self.costs, *action.costs)}
        if max(len(costs), len(self.own_limits)) > _MOST:
            raise Refusal("An action has at most {} limits, and as many costs.", _MOST)
        return replace(
            action,
            limits=self.own_limits or action.limits,
            costs=tuple(costs.values()),
            spell=action.spell or self.spell(),
            bonus_action=self.bonus_action or action.bonus_action,
            concentration=self.concentration or action.concentration,
            repeats=self.repeats or action.repeats,
            duration=self.duration or action.duration,
            unread=paragraph([*self.notes, action.unread]) if self.notes else action.unread,
        )

    def spell(self) -> Spell | None:
        if self.level is None and not self.needs_slot:
            raise Refusal("`no slot` needs a spell's level, as in `level 3, no slot`.")
        return None if self.level is None else Spell(level=self.level, needs_slot=self.needs_slot)

    def _take_brackets(self, brackets: re.Match[str]) -> str:
        pieces = [piece.strip() for piece in _NEXT_IN_BRACKETS.split(brackets[1])]
        found = {piece: USAGE.fullmatch(piece) for piece in pieces}
        if not any(found.values()) and not _NO_PART_OF_A_NAME.search(brackets[1]):
            return brackets[0]
        for each in filter(None, found.values()):
            self.take(each)
        if remarks := [x for x in pieces if not found[x] and x not in _COMPONENTS]:
            self.notes.append(", ".join(remarks))
        return ""

    def take(self, found: re.Match[str]) -> None:
        """Keep what `USAGE` matched."""
        if found["recharge"] or found["period"]:
            self._add_limit(limit_of(found))
        elif found["actions"] or found["legendary"]:
            cost = number(found["actions"] or found["points"] or "1")
            self.legendary_cost = limits.within(
                "A legendary action's cost", cost, 1, limits.LEGENDARY_POOL
            )
        elif found["pool"]:
            self._add_cost(tidy(found["pool"].strip('"')), int(found["amount"]))
        elif found["level"] or found["ordinal"] or found["cantrip"]:
            level = int(found["level"] or found["ordinal"] or 0)
            limits.within("A spell's level", level, 0, limits.SPELL_LEVEL)
            self.level = only_one("levels", self.level, level)
        elif found["unit"]:
            if not (rounds := rounds_of(found)):
                raise Refusal("A duration is at most a year, unlike {}.", found[0].strip(" ,;."))
            self.duration = only_one("durations in rounds", self.duration, rounds)
        self.reaction |= bool(found["reaction"])
        self.lair |= bool(found["lair"])
        self.needs_slot &= not found["no_slot"]
        self.bonus_action |= bool(found["bonus_action"])
        self.concentration |= bool(found["concentration"])
        self.repeats |= bool(found["repeats"])

    def _add_limit(self, limit: Limit) -> None:
        by_fills = {each.fills: each for each in self.own_limits}
        had = by_fills.setdefault(limit.fills, limit)
        only_one("recharges", had.recharge, limit.recharge)
        only_one("such limits", limit_words(had), limit_words(limit))
        self.own_limits = tuple(by_fills[each] for each in get_args(Fills) if each in by_fills)

    def _add_cost(self, pool: str, amount: int) -> None:
        if any(fold(each.resource) == fold(pool) for each in self.costs):
            raise Refusal("That action has two costs in {}. Keep one.", pool)
        cost = Cost(resource=pool, amount=limits.within("A cost", amount, 1, limits.USES))
        self.costs = (*self.costs, cost)


_NONE = Usage()


def usage_words(action: Action) -> Iterator[str]:
    """The phrases for all that `Usage` reads but a spell's level."""
    length = length_words(action.duration) if action.duration else ""
    if action.concentration:
        yield f"concentration up to {length}" if length else "concentration"
    if action.repeats:
        yield f"repeats for {length}" if length and not action.concentration else "repeats"
    if action.bonus_action:
        yield "bonus action"
    yield from map(limit_words, action.limits)
    yield from map(_cost_words, action.costs)


def _cost_words(cost: Cost) -> str:
    if cost.resource == LEGENDARY:
        return "legendary" + f" {cost.amount}" * (cost.amount > 1)
    if cost == Cost(resource=REACTION):
        return REACTION
    if cost == Cost(resource=LAIR):
        return "lair"
    is_plain = _PLAIN_POOL.fullmatch(cost.resource) and "action" not in cost.resource.lower()
    return f"costs {cost.amount} " + (cost.resource if is_plain else f'"{cost.resource}"')


def only_one(what: str, had: T | None, new: T) -> T:
    if had not in (None, new):
        raise Refusal(f"That action has two {what}, {{}} and {{}}. Keep one.", had, new)
    return new

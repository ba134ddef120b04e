"""Reads what a statement does to its target, and how that ends.

An example is `takes 7 fire damage, is pushed and falls prone`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.model.moment import Moment
from rules.model.rulebook import GRAPPLED, PRONE, UNCONSCIOUS, Rulebook
from rules.model.steps import DamageStep, DrainStep, RegainStep, SaveStep, Trigger
from rules.parsing.common.amounts import stored_amount
from rules.parsing.common.durations import DURATION, duration_of
from rules.parsing.common.modifiers import MODIFIER, at_most_modifiers, modifiers_in
from rules.parsing.common.outcome import Outcome, ends_separately, ongoing_label
from rules.parsing.common.text import pattern
from rules.parsing.common.words import book_pattern
from rules.parsing.prose.accounting import could_change_play
from rules.parsing.prose.damage import QUANTITY, dice_of, read_damage
from rules.parsing.prose.draft import ProseDraft
from rules.parsing.prose.targets import PROVISO, TARGET, proviso_notes
from rules.parsing.prose.wording import DRAINED, SAVE
from rules.parsing.saves import saving_throw

_WHEN_DAMAGED = rf"(?:if|when|until|or) {TARGET} takes (?:any )?damage(?=$|,| or )"

_JOIN = pattern(r"(?:[,;]? and|[,;]) (?![^()]{0,200}\))")
_CLEAN_END = pattern(r"$|(?:[,;]? and|[,;]) (?!(?:if|unless|when|but|or|instead|provided)\b)| and ")
_SUBJECT = pattern(rf"(?P<subject>{TARGET} )?(?:also |then |immediately )?")
_ADJECTIVE = pattern(r"\w+ (?!affected|targeted)([a-z]+(?:ed|ing)) ")

_TAKES = pattern(r"(?:takes?|suffers?) (?:an (?:additional|extra) )?")
_EACH_TURN = pattern(r" at the (?P<edge>start|end) of each of its turns")
_DRAINED = pattern(rf"{DRAINED} (?:(?P<type>[a-z]+) )?damage (?:taken|dealt|it takes)")
REGAINS = pattern(
    r"(?:(?!(?:it|target|creature|victim|all[yi]\w*|and|or|each|if|when|while)\b)[\w'-]+ ){1,4}"
    r"(?:regains|gains(?= temp)) (?P<temporary>temporary )?hit points equal to (?P<half>half )?"
    r"(?:the )?(?:(?P<type>[a-z]+) )?damage dealt$"
)

_BECOMES = pattern(
    r"(?:is|are|be|becomes?|falls?|ha(?:s|ve) the|gains? the) (?:also )?(?:(?:mag|psion)ically )?"
    r"(?:knocked |rendered )?|(?P<bare>knocked )"
)
_CONDITION = pattern(
    r"(?P<name>[a-z]+)(?: conditions?)?"
    r"(?P<scenery> (?:by|of|in|on|onto|under|with|beneath)"
    r"(?: (?!(?:and|or|for|until|while|if|failure|success)\b)[a-z'-]+){1,5})?"
    r"(?: \((?P<escape>escape DC ?\d+[^()]*)\)(?P<grip> from [a-z' ]{1,60}?(?=,|$))?)?"
    r"(?=$|[,;]| (?:and|for|until|while|if|or until)\b)"
)
# A state that is no condition, such as "dazed", is a label if the bot can tell when it ends.
_LABEL = pattern(
    r"(?:is|becomes|has) (?:also |magically )?(?P<name>half speed|speed 0|\d{1,3} ft slower"
    r"|[a-z]{3,20}ed(?= for \d| until the (?:start|end)))\b"
)
_HAS = pattern(r"(?:has|is) (?:also )?")
_ONCE = pattern(r" once\b")
_NEXT_CONDITION = pattern(r"(?:,? and|,) (?:knocked )?")
_WHILE = pattern(
    r" (?:until (?:the|this) (?P<noun>grapple|poison|curse) ends"
    r"|while (?:it is )?(?P<condition>[a-z]+)(?: (?:in )?this way)?(?=$|,| and ))"
)
_UNTIL_ITS_TURN_ENDS = pattern(r" until the end of (?:its|the target's) (?:current )?turn\b")
_UNTIL_A_REST = pattern(
    rf" until {TARGET} (?:finishes|completes|takes) a (?P<short>short or )?long rest\b"
)
_UNTIL_DAMAGED = pattern(rf",? (?:or |which ends early )?{_WHEN_DAMAGED}")
_PROVISO_AFTER = pattern(rf",? ({PROVISO})(?=,|$| and until )")
_OTHER_ENDING = pattern(r",? (?:or )?(?:until|while|for|at which point|when it|which)\b")

# After one of these, the rest of the sentence may never happen.
_UNCERTAIN = pattern(
    r"\b(?:if|when|whenever|unless|until|while|instead|otherwise|after|before|(?:each|first|next) "
    r"time|must|may|can(?!')|either|at the (?:start|end)|on an?)\b|^or\b"
)
_NEGATION = pattern(r"n't\b|\b(?:not|cannot|no longer|immune)\b")
_ESCAPE_DC = pattern(r"escape DC ?(\d{1,3})\b")
_OWN_SUBJECT = pattern(
    r"(?:the|its?|an?|that|this|each|if|while|all|any|[a-z]+ of|escape|after|until"
    r"|(?!is |has )[a-z]+(?: [a-z]+)? (?:can|regains))\b"
)
_A_NAME = re.compile(r"[A-Z][a-z]")
_THE_TARGETS = pattern(r"its |the (?:target|creature)'s ")
_NEEDS_TAKES = pattern(r"(?:\d|no ).*damage")
_NEEDS_IS = pattern(r"(?:unable|at risk|not|[a-z]+ed)\b")
_EFFECT = r"(?:this|the|these) (?:[a-z]+ )??(?:effects?|conditions?|sleep|paralysis|poison|charm)"
_MOMENTS: dict[str, Moment] = {
    "at the end of each of its turns": "turn_end",
    "at the start of each of its turns": "turn_start",
    "each time it takes damage": "damaged",
}
_REPEATS = pattern(
    rf"(?P<who>{TARGET}) repeats the (?:save|{SAVE}) (?P<at>{'|'.join(_MOMENTS)})"
    rf"(?:,? taking (?P<dice>{QUANTITY}) (?P<type>[a-z]+) damage on a failure,?"
    r" (?:and|or)(?= end))?"
    r"(?P<rest>|,? .*\b(?:on a success|to end)\b.*)"
)
_JUST_ENDS = pattern(
    r"|,? (?:[a-z]+ing(?!.*(?:\d|fail| if |half))[a-z ]{0,60} on a success|to end [a-z ]{1,30})"
)
_ENDED = pattern(rf"success: {_EFFECT} ends?(?: (?:on|for) (?:{TARGET}|itself))?")
_WAKES = pattern(
    rf"(?:(?P<who>{TARGET}) (?:wakes|awakens)|{_EFFECT} (?:ends?|lasts))\b[^.]*?{_WHEN_DAMAGED}.*"
)
_LASTS = pattern(
    rf"after (?P<limit>\d+ [a-z]+), it succeeds automatically|{_EFFECT} lasts? (?P<duration>.+)"
)
_DRAIN_LASTS = pattern(rf"th(?:e|is) reduction lasts until {TARGET} finishes a long rest")


def with_subject(clause: str) -> str:
    """A clause that can follow a comma, with "the target" as its subject if it had none."""
    if _OWN_SUBJECT.match(clause):
        return clause[0].lower() + clause[1:]
    if _A_NAME.match(clause):
        return clause
    verb = "is " if _NEEDS_IS.match(clause) else "takes " if _NEEDS_TAKES.match(clause) else ""
    return f"the target {verb}{clause}"


def condition_of(word: str, outcome: Outcome) -> str:
    """The condition in "while poisoned" or "until the poison ends", or the ongoing damage."""
    word = word.lower()
    named = (each for each in outcome.conditions if each.startswith(word))
    return next(named, word) if word in ("grapple", "poison", "curse", "ongoing") else word


def _is_the_target(subject: str, outcome: Outcome) -> bool:
    """Whether words such as "the stunned creature" mean the target that has this outcome."""
    adjective = _ADJECTIVE.match(f"{subject} ")
    name = adjective[1].lower().replace("sleeping", "unconscious") if adjective else None
    labels = (each.lower() for each in outcome.conditions)  # "Weakening Breath" has weakened it.
    return name is None or any(x == name or x.startswith(f"{name[:-2]}ing ") for x in labels)


def _lasting(outcome: Outcome, names: Iterable[str]) -> list[str]:
    """Those of the conditions that an end is for. In prose, none that needs another is."""
    return outcome.sharing_an_end([name for name in names if not outcome.conditions[name].needs])


@dataclass
class ProseOutcomeReader:
    """Reads one statement's clauses into an outcome, and gathers the words that it leaves."""

    text: str
    outcome: Outcome
    book: Rulebook
    name: str  # The action's, which modifiers take as their label.
    during: str | None = None  # The condition in "While poisoned, …".
    about_target: bool = False  # Whether a clause with no subject is about the target.
    played: bool = False
    inflicted: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _left: list[tuple[int, int]] = field(default_factory=list)
    _negated: bool = False
    _it_is_another: bool = False  # A clause has had another subject, which "it" could mean.

    @property
    def left(self) -> str:
        """The clauses that were not played."""
        return ", and ".join(with_subject(self.text[start:end]) for start, end in self._left)

    def read(self) -> bool:
        """Play the clauses that are understood, and say whether there were any."""
        at = 0
        while at < len(self.text):
            end = self._clause(at)
            self.played |= end is not None
            join = _JOIN.match(self.text, self._skip(at) if end is None else end)
            at = join.end() if join else len(self.text)
        return self.played

    def _skip(self, at: int) -> int:
        join = _JOIN.search(self.text, at)
        end = join.start() if join else len(self.text)
        words = self.text[at:end]
        if _OWN_SUBJECT.match(words) or _A_NAME.match(words):
            subject = _SUBJECT.match(words)
            self.about_target = bool(subject and subject["subject"] and not _ADJECTIVE.match(words))
            self._it_is_another |= not self.about_target and not _THE_TARGETS.match(words)
        elif (shared := DURATION.search(words)) and self.text.endswith(" and ", 0, at):
            # As in "is stunned and floats until the end of its next turn".
            self.outcome.change(self._untimed(), duration=duration_of(shared))
        self._negated = bool(_NEGATION.search(words))
        return self._leave(at, len(self.text) if _UNCERTAIN.search(words) else end)

    def _leave(self, start: int, end: int) -> int:
        if self._left and _JOIN.fullmatch(self.text[self._left[-1][1] : start]):
            start = self._left.pop()[0]
        self._left.append((start, end))
        return end

    def _untimed(self) -> list[str]:
        given = (self.outcome.conditions[name] for name in self.inflicted)
        return [each.name for each in given if each.duration is None and not ends_separately(each)]

    def _clause(self, start: int) -> int | None:
        """Read the clause that begins at a place, and give its end."""
        if self.text.endswith("dealt") and (end := self._regain(start)):
            return end
        subject = _SUBJECT.match(self.text, start)
        if not subject or not (self.about_target or subject["subject"]):
            return None
        who = (subject["subject"] or "").lower()
        if not _is_the_target(who, self.outcome) or (who == "it " and self._it_is_another):
            return None
        at = subject.end()
        end = self._damage(start, at) or self._conditions(start, at) or self._drain(at)
        end = end or self._modifiers(start, at) or self._label(start, at)
        if end:
            self.about_target, self._negated = True, False
        return end

    def _inflict(self, names: list[str]) -> None:
        for name in names:
            self.outcome.give(name)
        self.inflicted += names

    def _damage(self, start: int, at: int) -> int | None:
        takes = _TAKES.match(self.text, at)
        damage = read_damage(self.text, takes.end(), self.book) if takes else None
        if not damage:
            return None
        each_turn = _EACH_TURN.match(self.text, damage.end)
        if each_turn and self._can_end(each_turn.end()):
            self.notes += damage.notes
            name = self._ongoing(" + ".join(damage.parts), each_turn["edge"])
            return self._ending(start, each_turn.end(), [name])
        # Damage named after "or half" is not halved, which one outcome cannot hold.
        if self.during or self.outcome.half or not _CLEAN_END.match(self.text, damage.end):
            return None
        self.outcome.damage += damage.parts
        self.notes += damage.notes
        return damage.end

    def _ongoing(self, amount: str, edge: str) -> str:
        """Add ongoing damage to a condition, or to a label of its own, and give that one's name."""
        among = [self.during] if self.during else _lasting(self.outcome, self.inflicted)
        name = next((each for each in among if each != PRONE), ongoing_label(amount, self.book))
        self._inflict([] if name in among else [name])
        so_far = self.outcome.conditions[name].ongoing if edge == "start" else None
        step = DamageStep(
            amount=stored_amount(" + ".join(filter(None, [so_far, amount])), self.book)
        )
        at: Moment = "turn_start" if edge == "start" else "turn_end"
        self.outcome.trigger([name], Trigger(at=at, steps=(step,)))
        return name

    def _drain(self, at: int) -> int | None:
        found = _DRAINED.match(self.text, at)
        if not found or self.during or not _CLEAN_END.match(self.text, found.end()):
            return None
        only = self.book.type_words.get((found["type"] or "").lower())
        if found["type"] and not only:
            return None
        self.outcome.add(DrainStep(only=only))
        return found.end()

    def _regain(self, at: int) -> int | None:
        found = REGAINS.match(self.text, at)
        only = found and self.book.type_words.get((found["type"] or "").lower())
        if not found or self.during or self._left or (found["type"] and not only):
            return None
        half, temporary = bool(found["half"]), bool(found["temporary"])
        self.outcome.add(RegainStep(only=only, half=half, temporary=temporary))
        return found.end()

    def _conditions(self, start: int, at: int) -> int | None:
        """Read `is grappled (escape DC 12) and restrained`, or `has the Prone condition`."""
        lead = _BECOMES.match(self.text, at)
        if not lead or (lead["bare"] and self._negated):  # As in "isn't pushed and knocked prone".
            return None
        found = []
        while lead and (each := _CONDITION.match(self.text, lead.end())):
            if each["name"].lower() not in self.book.conditions:
                break
            if each["scenery"] and could_change_play(each["scenery"], self.book):
                break
            found.append(each)
            lead = _NEXT_CONDITION.match(self.text, each.end())
        if not found or not self._can_end(found[-1].end()):
            return None
        names = [each["name"].lower() for each in found]
        self._inflict(names)
        for words in (each["escape"] + (each["grip"] or "") for each in found if each["escape"]):
            dc = _ESCAPE_DC.match(words) if GRAPPLED in self.outcome.conditions else None
            self.outcome.change([GRAPPLED] if dc else [], escape_dc=dc and int(dc[1]))
            self.notes += [] if dc and dc[0] == words else [words]
        if self.during:
            self._tie(names, self.during)
        return self._ending(start, found[-1].end(), names)

    def _modifiers(self, start: int, at: int) -> int | None:
        """Read `has disadvantage on attack rolls`, in the words of the short form."""
        has = _HAS.match(self.text, at)
        found = has and book_pattern(MODIFIER, self.book).match(self.text, has.end())
        if not found or not (modifiers := modifiers_in(found[0], self.book)):
            return None
        once = _ONCE.match(self.text, found.end())
        end = (once or found).end()
        if not self._can_end(end) or (
            self.during and (once or _OTHER_ENDING.match(self.text, end))
        ):
            return None
        name = self.during or self.name
        had = self.outcome.conditions.get(name)
        if had and not self.during and (once or had.ends or name not in self._untimed()):
            return None  # One label cannot end in two ways.
        self._inflict([] if had else [name])
        modifiers = [*(had.modifiers if had else ()), *modifiers]
        self.outcome.change([name], modifiers=at_most_modifiers(modifiers))
        self._end_at("once", [name] if once else [])
        return self._ending(start, end, [name])

    def _label(self, start: int, at: int) -> int | None:
        found = _LABEL.match(self.text, at)
        if not found or not self._can_end(found.end()):
            return None
        names = [found["name"].lower()]
        self._inflict(names)
        if self.during:
            self._tie(names, self.during)
        return self._ending(start, found.end(), names)

    def _can_end(self, at: int) -> bool:
        endings = (_CLEAN_END, _OTHER_ENDING, _PROVISO_AFTER)
        return any(each.match(self.text, at) for each in endings)

    def _ending(self, start: int, at: int, names: list[str]) -> int:
        """Read how the conditions end. An ending that cannot be played is shown whole."""
        tied = _WHILE.match(self.text, at)
        holder = condition_of(tied["noun"] or tied["condition"], self.outcome) if tied else ""
        if tied and holder in self.outcome.conditions:
            self._tie(names, holder)
            at = tied.end()
        elif (found := DURATION.match(self.text, at + 1)) and (duration := duration_of(found)):
            timed = {*self._untimed(), *(_lasting(self.outcome, names) or names)}
            self.outcome.change(timed, duration=duration)
            at = found.end()
        elif turn := _UNTIL_ITS_TURN_ENDS.match(self.text, at):
            self._end_at("turn_end", self._untimed())
            at = turn.end()
        elif rest := _UNTIL_A_REST.match(self.text, at):
            self._end_at("short_rest" if rest["short"] else "long_rest", self._untimed())
            at = rest.end()
        if damaged := _UNTIL_DAMAGED.match(self.text, at):
            self._end_at("damaged", _lasting(self.outcome, names) or names)
            at = damaged.end()
        if proviso := _PROVISO_AFTER.match(self.text, at):
            self.notes += proviso_notes(f"It is {' and '.join(names)}", proviso[1])
            at = proviso.end()
        if _CLEAN_END.match(self.text, at) and not _OTHER_ENDING.match(self.text, at):
            return at
        return self._leave(start, len(self.text))

    def _end_at(self, moment: Moment, names: list[str]) -> None:
        for name in names:
            self.outcome.change([name], ends=(*self.outcome.conditions[name].ends, moment))

    def _tie(self, names: list[str], holder: str) -> None:
        if self.outcome.conditions[holder].needs not in names:
            self.outcome.change({*names} - {holder}, needs=holder)


def read_ending(
    statement: str, draft: ProseDraft, book: Rulebook, *, ambiguous: bool
) -> list[str] | None:
    """Play the statement and give any words that are still to rule, or else give None.

    It is `ambiguous` once unread words have given a condition, which "the effect" could mean.
    """
    outcome = draft.outcome
    if _DRAIN_LASTS.fullmatch(statement):
        return [] if outcome.drains or draft.certain.drains else None
    if _ENDED.fullmatch(statement):
        return [] if any(each.save_ends for each in outcome.conditions.values()) else None
    if found := _REPEATS.fullmatch(statement):
        return _repeated_save(found, outcome, book)
    if found := _WAKES.fullmatch(statement):
        asleep = [UNCONSCIOUS] if UNCONSCIOUS in outcome.conditions else []
        names = asleep or (
            [] if ambiguous or found["who"] else _lasting(outcome, outcome.conditions)
        )
        outcome.change(names, ends=("damaged",))
        return ([statement] if " or " in statement else []) if names else None
    lasts = None if ambiguous else _LASTS.fullmatch(statement)
    if lasts and (found := DURATION.fullmatch(lasts["limit"] or lasts["duration"])):
        names = [
            name
            for name in _lasting(outcome, outcome.conditions)
            if outcome.conditions[name].duration is None
        ]
        outcome.change(names, duration=duration_of(found))
        return [] if names else None
    return None


def _repeated_save(found: re.Match[str], outcome: Outcome, book: Rulebook) -> list[str] | None:
    save = saving_throw(found["ability"], found["dc"]) if found["dc"] else outcome.save
    names = [name for name in _lasting(outcome, outcome.conditions) if name != PRONE]
    if not save or not names or not _is_the_target(found["who"], outcome):
        return None
    said = {condition_of(word, outcome) for word in re.findall("[a-z]+", found["rest"])}
    typed = [f"{dice_of(found['dice'])} {found['type']}"] if found["dice"] else []
    fail = tuple(DamageStep(amount=stored_amount(each, book)) for each in typed)
    step = SaveStep(save=save, fail=fail, ends=True)
    trigger = Trigger(at=_MOMENTS[found["at"].lower()], steps=(step,))
    just_ends = _JUST_ENDS.fullmatch(found["rest"])
    names = [name for name in names if name in said] or names
    if not trigger.save_ends and (len(names) > 1 or not just_ends):
        return None
    outcome.trigger(names, trigger)
    return [] if just_ends else [found[0]]

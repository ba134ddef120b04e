"""Reads what a sentence does to its target: `takes 7 fire damage, is pushed and falls prone`."""

from dataclasses import dataclass, field

from rules.parsing.stored_actions.builders import EffectBuilder
from rules.parsing.stored_actions.durations import DURATION, duration_of
from rules.parsing.stored_actions.prose_conditions import (
    OTHER_ENDING,
    PROVISO_AFTER,
    REPEATS_SAVE,
    UNTIL_GRAPPLE_ENDS,
    read_conditions,
)
from rules.parsing.stored_actions.prose_damage import read_damage
from rules.parsing.stored_actions.prose_targets import TARGET, proviso_notes
from rules.parsing.stored_actions.text import pattern
from rules.rulebook import GRAPPLED, PRONE, RESTRAINED, Rulebook

_JOIN = pattern(r"(?:[,;]? and|[,;]) (?![^()]{0,200}\))")
_CLEAN_END = pattern(r"$|(?:[,;]? and|[,;]) (?!(?:if|unless|when|but|or|instead|provided)\b)| and ")
_SUBJECT = pattern(rf"(?P<subject>{TARGET} )?(?:also |then )?")
_TAKES = pattern(r"(?:takes?|suffers?) (?:an (?:additional|extra) )?")
_EACH_TURN = pattern(r" at the start of each of (?:its|their) turns")
# After one of these, the rest of the sentence may never happen.
_UNCERTAIN = pattern(
    r"\b(?:if|when|whenever|unless|until|while|instead|otherwise|after|before|each time|must|may"
    r"|can(?!')|either|at the (?:start|end)|on an?)\b|^or\b"
)
_NEGATION = pattern(r"n't\b|\b(?:not|cannot|no longer|immune)\b")
_OWN_SUBJECT = pattern(r"(?:the|its?|an?|that|this|each|if|while|all|any|[a-z]+ of)\b")
_NEEDS_IS = pattern(r"(?:unable|at risk|[a-z]+ed)\b")


def with_subject(clause: str) -> str:
    """A clause that can follow a comma, with "the target" as its subject if it had none."""
    if _OWN_SUBJECT.match(clause):
        return clause[0].lower() + clause[1:]
    return f"the target {'is ' if _NEEDS_IS.match(clause) else ''}{clause}"


@dataclass
class OutcomeReader:
    """Reads one sentence's outcomes into an effect, and gathers the words that it leaves."""

    text: str
    effect: EffectBuilder
    book: Rulebook
    during: str | None = None  # The condition in "While poisoned, …".
    about_target: bool = False  # Whether a clause with no subject is about the target.
    played: bool = False
    inflicted: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _left: list[tuple[int, int]] = field(default_factory=list)
    _negated: bool = False

    @property
    def left(self) -> str:
        """The clauses that were not played."""
        return ", and ".join(with_subject(self.text[start:end]) for start, end in self._left)

    def read(self) -> bool:
        """Play the clauses that are understood, and say whether there were any."""
        at = 0
        while at < len(self.text):
            end = self._outcome(at)
            self.played |= end is not None
            join = _JOIN.match(self.text, self._skip(at) if end is None else end)
            at = join.end() if join else len(self.text)
        return self.played

    def _skip(self, at: int) -> int:
        join = _JOIN.search(self.text, at)
        end = join.start() if join else len(self.text)
        words = self.text[at:end]
        if _OWN_SUBJECT.match(words):
            subject = _SUBJECT.match(words)
            self.about_target = bool(subject and subject["subject"] and not subject["adjective"])
        elif (shared := DURATION.search(words)) and self.text.endswith(" and ", 0, at):
            # As in "is stunned and floats until the end of its next turn".
            self.effect.set_duration(self._timed(), duration_of(shared))
        self._negated = bool(_NEGATION.search(words))
        return self._leave(at, len(self.text) if _UNCERTAIN.search(words) else end)

    def _leave(self, start: int, end: int) -> int:
        if self._left and _JOIN.fullmatch(self.text[self._left[-1][1] : start]):
            start = self._left.pop()[0]
        self._left.append((start, end))
        return end

    def _timed(self) -> list[str]:
        return [name for name in self.inflicted if name not in {PRONE, GRAPPLED}]

    def _outcome(self, start: int) -> int | None:
        """Read the clause that begins at a place, and give its end."""
        subject = _SUBJECT.match(self.text, start)
        if not subject or not (self.about_target or subject["subject"]):
            return None
        if subject["adjective"] and subject["adjective"].lower() not in self.effect.conditions:
            return None
        at = subject.end()
        end = self._damage(start, at) or self._conditions(start, at) or self._repeated_save(at)
        if end:
            self.about_target, self._negated = True, False
        return end

    def _damage(self, start: int, at: int) -> int | None:
        takes = _TAKES.match(self.text, at)
        damage = read_damage(self.text, takes.end(), self.book) if takes else None
        if not damage:
            return None
        each_turn = _EACH_TURN.match(self.text, damage.end)
        if each_turn and self._can_end(each_turn.end()):
            among = [self.during] if self.during else self.effect.lasting(self.inflicted)
            name = self.effect.add_ongoing(" + ".join(damage.parts), among, self.book)
            self.inflicted += [] if name in among else [name]
            self.notes += damage.notes
            return self._ending(start, each_turn.end(), [name])
        # Damage named after "or half" is not halved, which one effect cannot hold.
        if self.during or self.effect.half or not _CLEAN_END.match(self.text, damage.end):
            return None
        self.effect.damage += damage.parts
        self.notes += damage.notes
        return damage.end

    def _conditions(self, start: int, at: int) -> int | None:
        found = read_conditions(self.text, at, self.book, negated=self._negated)
        if not found or not self._can_end(found.end):
            return None
        for name in found.names:
            self.effect.inflict(name)
        self.inflicted += found.names
        self.notes += found.notes
        if self.during:
            self._tie(found.names, self.during)
        return self._ending(start, found.end, found.names)

    def _can_end(self, at: int) -> bool:
        return any(each.match(self.text, at) for each in (_CLEAN_END, OTHER_ENDING, PROVISO_AFTER))

    def _ending(self, start: int, at: int, names: list[str]) -> int:
        """Read how the conditions end. An ending that cannot be played is shown whole."""
        if GRAPPLED in self.effect.conditions and (tied := UNTIL_GRAPPLE_ENDS.match(self.text, at)):
            self._tie(names, GRAPPLED)
            at = tied.end()
        elif (found := DURATION.match(self.text, at + 1)) and (duration := duration_of(found)):
            self.effect.set_duration({*self._timed(), *self.effect.lasting(names)}, duration)
            at = found.end()
        if proviso := PROVISO_AFTER.match(self.text, at):
            self.notes += proviso_notes(f"It is {' and '.join(names)}", proviso[1])
            at = proviso.end()
        if _CLEAN_END.match(self.text, at) and not OTHER_ENDING.match(self.text, at):
            return at
        return self._leave(start, len(self.text))

    def _tie(self, names: list[str], holder: str) -> None:
        for name in names:
            self.effect.end_alike(name, holder)
            # Any other pair can be removed one at a time, so the GM has to know of the tie.
            if name != holder and (name, holder) != (RESTRAINED, GRAPPLED):
                self.notes.append(f"It is {name} only while it is {holder}")

    def _repeated_save(self, at: int) -> int | None:
        repeats = REPEATS_SAVE.match(self.text, at)
        names = [name for name in self.effect.lasting() if name != PRONE]
        if not repeats or not _CLEAN_END.match(self.text, repeats.end()):
            return None
        if not self.effect.save or not names:
            return None
        self.effect.set_save_ends(names, self.effect.save)
        if repeats["edge"]:
            self.notes.append(f"It repeats the save {repeats['edge']}")
        return repeats.end()

"""Reads and prints conditions and labels, with their modifiers, ongoing damage and ends."""

from dataclasses import dataclass, field

from rules.model.action import Action
from rules.model.rulebook import GRAPPLED, PRONE, Rulebook
from rules.model.steps import ApplyStep, FormHp, Trigger
from rules.names import fold
from rules.parsing.common.amounts import damage_amount
from rules.parsing.common.durations import DURATION, duration_of, duration_words
from rules.parsing.common.modifiers import at_most_modifiers, modifier_words, modifiers_in
from rules.parsing.common.outcome import Outcome, ends_separately, ongoing_label
from rules.parsing.common.words import Words
from rules.parsing.short_form.attacks import read_save, save_words
from rules.parsing.short_form.moments import ENDINGS
from rules.parsing.short_form.terms import (
    ENDS,
    LIKE_AN_ABILITY,
    Reading,
    Shape,
    ShortTerm,
    ShortTerms,
    any_of,
)
from rules.refusal import Refusal

_FORMS: dict[FormHp, Words] = {
    "own": Words("takes a form with its own HP", r"takes? a form with (?:its|my) own HP"),
    "temporary": Words("takes a form with temporary HP", r"takes? a form with temp(?:orary)? HP"),
    "form": Words("takes a form", r"takes? a form"),
}
SHAPES: list[Shape] = [
    ("save_ends", rf"(?:DC ?(?P<dc>\d{{1,9}}) (?P<ability>{LIKE_AN_ABILITY}) )?save ends\b"),
    ("duration", DURATION.pattern),
    ("ending", any_of(ENDINGS)),
    ("form", any_of(_FORMS)),
    ("escape_dc", r"escape DC ?(?P<dc>\d{1,3})\b"),
    ("endless", r"until removed\b"),
    ("until", r"until .+"),
    ("needs", r'while (?P<condition>"[^"]{1,40}"|[a-z]+\b)'),
]


def needed(term: ShortTerm, book: Rulebook) -> str:
    """The condition or label that `while poisoned` names."""
    named: str = term.found["condition"].strip('"').lower()
    return book.condition_words.get(named, named)


@dataclass
class EffectReader:
    """Puts the conditions among some terms into their outcome.

    An end that has a clause to itself is for every condition. Any other is for those named since
    the last end. Modifiers and ongoing damage go with the condition named last.
    """

    terms: ShortTerms
    outcome: Outcome
    reading: Reading
    _named: list[str] = field(default_factory=list)  # Since the last end.
    _ended: bool = False
    _early_ends: list[ShortTerm] = field(default_factory=list)  # Before any condition.

    def take(self, term: ShortTerm) -> None:
        """Each term is given in turn."""
        book, outcome = self.reading.book, self.outcome
        match term.kind:
            case "condition":
                self._give(self._name_of(term.text))
            case "modifier":
                step = self._holder(term, self.reading.name)
                modifiers = at_most_modifiers([*step.modifiers, *modifiers_in(term.text, book)])
                outcome.change([step.name], modifiers=modifiers)
            case "ongoing":
                step = self._holder(term, ongoing_label(term.text, book))
                typed = [step.ongoing, term.text] if step.ongoing else [term.text]
                outcome.trigger([step.name], Trigger.of_ongoing(damage_amount(typed, book)))
            case "form":
                outcome.change([self._holder(term, self.reading.name).name], form=term.row)
            case "needs" if self._named:
                outcome.change(self._named[-1:], needs=self._name_of(needed(term, book)))
            case "escape_dc" if GRAPPLED in outcome.conditions:
                outcome.change([GRAPPLED], escape_dc=int(term.found["dc"]))
            case "needs" | "escape_dc":
                self.reading.notes.append(term.text)
            case kind if kind in ENDS and not self._is_shared(term):
                self._ended = True
                self._early_ends += [] if self._named else [term]
                self._end(term, self._named)

    def finish(self) -> None:
        """Apply the ends that are for every condition."""
        for term in (*filter(self._is_shared, self.terms.of(*ENDS)), *self._early_ends):
            self._end(term, [*self.outcome.conditions])

    def _is_shared(self, end: ShortTerm) -> bool:
        return end.opens_a_clause and (end.kind == "ending" or len(self.terms.of(end.kind)) == 1)

    def _give(self, name: str) -> ApplyStep:
        if name not in self.outcome.conditions:
            self._named, self._ended = [*([] if self._ended else self._named), name], False
        return self.outcome.give(name)

    def _name_of(self, text: str) -> str:
        """A label is in lower case, unless it is the action's name."""
        action = self.reading.name
        own = {fold(name): name for name in (action.partition(" (")[0], action)}
        return text if text in self.reading.book.conditions else own.get(fold(text), text)

    def _holder(self, term: ShortTerm, otherwise: str) -> ApplyStep:
        """What a modifier or ongoing damage goes with. It is prone only in `prone (-2 AC)`."""
        names = [
            *reversed(self.outcome.conditions),
            *map(self._name_of, self.terms.texts("condition")),
        ]
        attached = not (term.opens_a_clause or term.join)
        return self._give(next((name for name in names if attached or name != PRONE), otherwise))

    def _end(self, term: ShortTerm, among: list[str]) -> None:
        outcome, conditions = self.outcome, self.outcome.conditions
        if not (names := outcome.sharing_an_end(among)):
            return
        steps = [conditions[name] for name in names]
        match term.kind:
            case "until":
                self.reading.notes.append(f"It is {' and '.join(names)} {term.text}")
            case "duration":
                if any(step.duration is not None for step in steps):
                    raise Refusal("That effect has two durations. Put each after its condition.")
                if not (duration := duration_of(term.found)):
                    raise Refusal("A duration is at most a year, unlike {}.", term.text)
                outcome.change(names, duration=duration)
            case "ending":
                for step in (each for each in steps if term.row not in each.ends):
                    outcome.change([step.name], ends=(*step.ends, term.row))
            case "save_ends":
                if not (save := read_save(term) if term.found["dc"] else outcome.save):
                    raise Refusal(
                        "`save ends` needs a save, as in `DC 13 con or poisoned, save ends`."
                    )
                outcome.trigger(names, Trigger.of_save_ends(save))


def effect_words(step: ApplyStep, outcome: Outcome, action: Action, book: Rulebook) -> list[str]:
    """The phrases for one of an outcome's conditions."""
    lasts = [duration_words(step.duration)] if step.duration else []
    gives = modifier_words(step.modifiers, book) + (
        [_FORMS[step.form].written] if step.form else []
    )
    gives += [f"ongoing {step.ongoing}"] if step.ongoing else []
    gives += [] if step.escape_dc is None else [f"escape DC {step.escape_dc}"]
    ends = [ENDINGS[each].written for each in step.ends]
    if save := step.save_ends:
        ends.append("save ends" if save == outcome.save else f"{save_words(save)} save ends")
    among = [each for each in outcome.others if isinstance(each, ApplyStep)]
    implied = step.ongoing and ongoing_label(step.ongoing, book)
    implied = action.name if step.modifiers or step.form else implied
    if len(among) == 1 and not step.needs and step.name == implied:
        return [*gives, *lasts, *ends]
    later = among[among.index(step) + 1 :]
    ended = [each for each in later if each.duration or each.ends or each.save_ends]
    is_spared = ends_separately(step) and not any(map(ends_separately, ended))
    if ended and not (lasts or ends or is_spared):
        lasts = ["until removed"]
    needs = [f"while {_name_words(step.needs, book)}"] if step.needs else []
    details = [f"({', '.join([*gives, *ends])})"] if gives or ends else []
    return [" ".join([_name_words(step.name, book), *needs, *lasts, *details])]


def _name_words(name: str, book: Rulebook) -> str:
    return name if name in book.conditions else f'"{name}"'

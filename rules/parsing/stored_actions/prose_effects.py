"""Reads the sentences of a stat block that give saves, their outcomes, and effects of a hit."""

from rules.parsing.stored_actions import prose_saves
from rules.parsing.stored_actions.builders import StoredActionBuilder
from rules.parsing.stored_actions.durations import DURATION, duration_of
from rules.parsing.stored_actions.prose_outcomes import OutcomeReader, with_subject
from rules.parsing.stored_actions.prose_saves import FailedSave, SaveCall
from rules.parsing.stored_actions.prose_targets import (
    TARGET,
    note_targets,
    proviso_notes,
    read_area,
    split_proviso,
)
from rules.parsing.stored_actions.text import pattern
from rules.rulebook import GRAPPLED, Rulebook

_THE_TARGET = pattern(TARGET)
_OTHER_CASE = pattern(r"(?:second|third|subsequent) failure|failure (?:by|or success)|miss:")
_CONDITIONAL = pattern(
    r"\b(?:if|when|whenever|unless|instead|otherwise|each time|can choose|following)\b"
    r"|^(?:while|until|after|at|on|once)\b"
)
_GIVES_CONDITION = pattern(r"\b(?:is|be|becomes?|has the|but|instead|also) (?=([a-z]+))")

_WHILE = pattern(
    r"(?:while (?P<condition>[a-z]+)(?: in this way| this way| by (?:it|the [a-z -]{1,30}(?=,)))?"
    r"|until (?:the|this) (?P<noun>grapple|poison) ends),? (?P<rest>(?:the|an?|its?) .+)"
)
_NOUNS = {"grapple": GRAPPLED, "poison": "poisoned"}
_UNTIL_STOPPED = pattern(
    r"until (?P<until>a (?:creature|target) [^,]{1,100}), "
    r"(?P<rest>the target takes [^,]+ at the start of each of its turns)"
)
_REPEATS_FIRST = pattern(
    r"^(at the end of each of its turns),? (.+? repeats? the sav(?:e|ing throw))"
)
_REPEATS = pattern(rf"{TARGET} (?:can (?:also )?repeat|repeats) ")
_LASTS = pattern(
    r"after (?P<limit>\d+ [a-z]+), it succeeds automatically"
    r"|(?:this|the|these) (?:effect|condition)s? lasts? (?P<duration>.+)"
)


class EffectReader:
    """Reads sentences in order, since each may depend on those before it.

    Once an unread sentence brings in another case or another save, the sentences that could
    belong to it are left unread too.
    """

    def __init__(self, action: StoredActionBuilder, book: Rulebook) -> None:
        self._action = action
        self._book = book
        self._effect = action.effects[-1] if action.effects else action.new_effect()
        self._on_hit = action.kind in {"attack", "damage"}
        # Whether a plain statement, such as "The target falls prone", is part of the effect.
        self._continues = self._on_hit and not self._effect.save
        self._awaits_failure = False
        self._other_case = False
        self._other_save = False

    def read(self, sentence: str) -> None:
        """Play what a sentence says, or keep it as unread."""
        self._other_case |= bool(_OTHER_CASE.match(sentence))
        if self._success(sentence):
            return
        readings = (self._save, self._failure, self._more_on_conditions, self._statement)
        if self._other_case or not any(reading(sentence) for reading in readings):
            self._leave(sentence)

    def _leave(self, sentence: str) -> None:
        self._action.notes.append(sentence)
        proviso, rest = split_proviso(sentence)
        conditional = bool(proviso or _CONDITIONAL.search(rest))
        self._continues &= not conditional
        if prose_saves.MENTIONS_A_SAVE.search(sentence):
            self._other_save, self._continues, self._awaits_failure = True, False, False
        given_again = {name.lower() for name in _GIVES_CONDITION.findall(sentence)}
        self._other_case |= conditional and not given_again.isdisjoint(self._effect.conditions)

    def _outcomes(self, words: str, lead: str = "", *, during: str | None = None) -> bool:
        """Read words about the target. If none can be played, nothing changes."""
        reader = OutcomeReader(words, self._effect, self._book, during=during)
        if reader.read():
            self._keep(reader, lead)
        return reader.played

    def _keep(self, reader: OutcomeReader, lead: str) -> None:
        self._action.notes += reader.notes
        if reader.left:
            self._action.notes.append(lead + reader.left)
            self._continues &= not _CONDITIONAL.search(reader.left)

    def _save(self, sentence: str) -> bool:
        may_save = self._continues if self._on_hit else self._action.kind == "text"
        if self._effect.save or self._other_save or not may_save:
            return False
        proviso, rest = split_proviso(sentence)
        call = prose_saves.read_save_2024(rest) or prose_saves.read_save_2014(rest)
        if call and self._on_hit and call.who and not _THE_TARGET.fullmatch(call.who):
            return False
        if not call and not (self._on_hit and prose_saves.SAVE_FOLLOWS.fullmatch(rest)):
            return False
        self._action.notes += proviso_notes("The save applies", proviso)
        if call:
            self._begin_save(call)
        return True

    def _begin_save(self, call: SaveCall) -> None:
        if not self._on_hit:
            self._action.kind = "save"
            read_area(self._action, call.who)
        self._effect = self._action.new_effect(call.save)
        self._awaits_failure, self._continues = True, False
        note_targets(self._action, call.who)
        if call.other_ability:
            self._action.notes.append(f"The target may save with {call.other_ability} instead")
        if call.failure:
            self._fail(call.failure)

    def _failure(self, sentence: str) -> bool:
        if not self._effect.save or self._other_save:
            return False
        read = (
            prose_saves.read_failure if self._awaits_failure else prose_saves.read_further_failure
        )
        if failure := read(sentence):
            self._continues = not failure.half
            self._fail(failure)
        return bool(failure)

    def _fail(self, failure: FailedSave) -> None:
        self._awaits_failure = False
        reader = OutcomeReader(failure.words, self._effect, self._book, about_target=True)
        reader.read()
        self._keep(reader, "On a failed save, ")
        if failure.half and self._effect.damage:
            self._effect.half = True
        elif failure.half:
            self._action.notes.append("On a success, it takes half the damage")

    def _success(self, sentence: str) -> bool:
        success = prose_saves.read_success(sentence)
        if not success or not self._effect.save:
            return False
        self._continues = False
        damage = " ".join(self._effect.damage).lower()
        names_this_damage = success.half_of and success.half_of.lower() in damage
        if not (success.half and damage) or (self._other_save and not names_this_damage):
            return False
        self._effect.half = True
        if success.spared and success.spared.lower() not in self._effect.conditions:
            self._action.notes.append(f"On a success, the target isn't {success.spared}")
        if success.rest:
            self._action.notes.append(f"On a success, {with_subject(success.rest)}")
        return True

    def _statement(self, sentence: str) -> bool:
        if not self._continues:
            return False
        if until := _UNTIL_STOPPED.fullmatch(sentence):
            if played := self._outcomes(until["rest"]):
                self._action.notes.append(f"The ongoing damage lasts until {until['until']}")
            return played
        proviso, rest = split_proviso(sentence)
        reader = OutcomeReader(rest, self._effect, self._book)
        if reader.read():
            names = " and ".join(reader.inflicted)
            what = f"It is {names}" if names else "The extra damage applies"
            self._action.notes += proviso_notes(what, proviso)
            self._keep(reader, f"{proviso}, " if proviso else "")
        return reader.played

    def _more_on_conditions(self, sentence: str) -> bool:
        """Read a sentence that adds to conditions already given, or says how they end."""
        if self._other_save or not self._effect.conditions:
            return False
        if found := _WHILE.fullmatch(sentence):
            name = (found["condition"] or _NOUNS[found["noun"].lower()]).lower()
            lead, rest = sentence[: found.start("rest")], found["rest"]
            return name in self._effect.conditions and self._outcomes(rest, lead, during=name)
        if lasts := _LASTS.fullmatch(sentence):
            found = DURATION.fullmatch(lasts["limit"] or lasts["duration"])
            duration = duration_of(found) if found else None
            return duration is not None and self._effect.set_duration(
                self._effect.lasting(), duration
            )
        reordered = _REPEATS_FIRST.sub(r"\2 \1", sentence)
        return bool(_REPEATS.match(reordered)) and self._outcomes(reordered)

"""Reads an attack, a save, healing or plain damage from a text, a sentence at a time."""

import re
from dataclasses import replace
from functools import lru_cache

from rules import limits
from rules.model.action import Action
from rules.model.rulebook import PRONE, Rulebook
from rules.model.steps import AttackStep, HealStep
from rules.parsing.common.amounts import stored_amount
from rules.parsing.common.outcome import Outcome
from rules.parsing.common.text import paragraph, pattern, sentences
from rules.parsing.prose.accounting import (
    could_change_play,
    is_scenery,
    show_what_is_missing,
    withdraw_what_is_in_doubt,
    without_scenery,
)
from rules.parsing.prose.damage import QUANTITY, dice_of, read_damage
from rules.parsing.prose.draft import ProseDraft, Sentence
from rules.parsing.prose.outcomes import (
    REGAINS,
    ProseOutcomeReader,
    condition_of,
    read_ending,
    with_subject,
)
from rules.parsing.prose.targets import (
    TARGET,
    area_of,
    count_of,
    is_among_those_named,
    proviso_notes,
    split_proviso,
    target_notes,
)
from rules.parsing.prose.wording import DRAINED, SAVE, in_standard_terms, statements
from rules.parsing.saves import saving_throw

_FEET = r"\d{1,9}(?: ?(?:ft\.?|')?/ ?\d{1,9})?\.? ?(?:(?:ft|feet)\b\.?|')"
_ATTACK = pattern(
    r"(?:(?P<kind>(?:(?:melee|ranged|or|weapon|spell|magical) ){0,5})"
    r"attack(?P<roll> roll)?[:.,]? ?)?"
    r"(?P<sign>[+-]?) ?(?P<bonus>\d{1,9})\b(?! ?[+-])(?P<to_hit> to hit)?"
    r"(?: \((?P<remark>[^()]{1,200})\))?[,.;]? ?"
    rf"(?P<reach>(?:reach )?{_FEET})?,? ?(?:or |and )?(?:ranged? (?P<range>{_FEET}))?[,.;]? ?"
    r"(?:(?P<who>(?:(?!\dd\d)[^:+]){0,250}?)[.,]? ?\b(?P<hit>hit(?::|(?= \d+ \())) ?"
    r"|(?P<one>(?:one|1|up to \w+) (?:[a-z]+,? ){0,5}?(?:target|creature|tgt)[^:.(\d]{0,60}?)"
    r"[.,]{0,2} (?=\d+ (?:\(|[a-z]+ damage)|(?:the )?target )|(?P<unmarked>(?=\d+ \(\d)))?"
)
_HAS_NUMBERS = pattern(
    r"(?:dc(?: of)?|takes?|deals|gains|heal(?:s|ing)|self for|restor(?:es|ing)) ?\(?\d"
)
_SAVE_2024 = pattern(r": (?<=saving throw: )DC ?\d")
_ON_A_HIT = pattern(r"^on a hit,? ")
_THE_TARGET = pattern(TARGET)
_AND = pattern(r"[,;—]? ?(?:and )?")
_CALL = pattern(rf"{SAVE}: ?(?P<who>.*)")
_SAVE_FOLLOWS = pattern(
    rf"{TARGET} (?:is subjected to the following effect|must make the following save)"
)
_SAVE_AFTER = pattern(
    rf"{SAVE} (?P<does>halves|negates) (?:(?P<that>that)|th(?:e|is) (?:(?P<type>[a-z]+) )?damage)"
    r"(?: and prevents (?P<condition>[a-z]+))?"
)
_TARGETS = pattern(r"targets: (.+)")
_FAILURE = pattern(r"failure: (.+)")
_FAILURE_DEALS = pattern(r"on a failed save, the target takes \d(?!.*\b(?:turns?|time|when)\b)")
_SUCCESS = pattern(
    rf"success: (?:(?:{TARGET} )?(?:only )?(?:takes )?half(?P<types>[a-z, ]*?) damage"
    r"(?=$|,| and | but ))?(?P<rest>.*)"
)
_SPARED = pattern(
    rf"(?:,? (?:and |but )?|^)(?:{TARGET} )?(?:(?:isn't|is not|not|doesn't (?:fall|become)|avoids"
    r"(?: being)?) (?P<names>(?:knocked )?[a-z]+(?:,? (?:or |and (?=knocked))?(?:knocked )?"
    r"(?:[a-z]+ed|prone)){0,3})|(?:suffers )?no (?:other|additional) effects?)(?=,| and |$)"
)
_DRAINED_IN_ANY_CASE = pattern(rf"(?:failure or success: )?(it {DRAINED} .+)")
_IMMUNE = pattern(
    r"if it saves(?P<ends> or the effect ends)?, it is immune to (?P<any>any )?"
    r"(?P<what>(?:(?!of )[\w'-]+ ){1,7})(?P<all>of all [a-z ]{1,30} )?for 24 hours"
)
_WHILE = pattern(
    r"(?:while (?:it (?:is|has the) )?(?P<condition>[a-z]+)"
    r"(?: condition| in this way| this way| by (?:it|the [a-z -]{1,30}(?=,)))?"
    r"|until (?:the|this) (?P<noun>grapple|poison|curse) ends),? (?P<rest>(?:the|an?|its?) .+)"
)
_UNTIL_STOPPED = pattern(
    r"until (?P<until>a (?:creature|target) [^,]{1,100}), "
    r"(?P<rest>the target takes [^,]+ at the start of each of its turns)"
)
_HEALS = pattern(
    r"(?P<who>(?:the|one|each|it|that)\b[^,]{0,80}?) (?:magically |immediately )?"
    rf"(?:regains|gains(?=[^,]{{0,40}}temporary)) (?P<quantity>{QUANTITY}) "
    r"(?P<temporary>temporary )?hit points(?:,? and (?P<rest>.+))?"
)
_THE_USER = pattern(r"the (?!.*\b(?:target|creature|all[yi]|victim|humanoid|attacker))[a-z' -]+")
_SOMEBODY = pattern(r"\b(?:target|creature|all[yi]|touch|humanoid|another|within)")
_DAMAGES = pattern(
    r"(?P<who>(?:the target|(?:one|each|all) (?:creature|target)s?)\b[^,]{0,120}?) takes? "
)
_MAGIC = pattern(r"\bmagic(?:al|ally)?\b")

# What follows one of these waits for something to happen.
_TRIGGER = pattern(
    r"\b(?:when(?! (?:it|the \w+) (?:appears|starts|lands)\b(?! its))|whenever"
    r"|(?:each|first|next) time|trigger|later|(?:starts|begins|ends) (?:its|their) turn"
    r"|(?:that|who) (?:enters|touches|hits|moves|casts|attacks|attempts|tries))\b"
    r"|^(?:at the|after|once)\b"
)
_CONDITIONAL = pattern(
    r"\b(?:if|when|whenever|unless|instead|otherwise|(?:each|first|next) time|can choose"
    r"|following)\b|^(?:while|until|after|at|on|once)\b"
)
_MORE_THAN_TARGETS = pattern(
    r"^(?:while|until|on)\b|\b(?:if|unless|takes|hit (?:by|with))\b|^[^(]*, and "
)
_NOT_ONLY_A_SUBJECT = pattern(r" and |\b(?:DC|must|save|or$)")
_OTHER_CASE = pattern(
    r"(?:second|third|subsequent) failure|failure (?:by|or success)|miss:|.*\d to hit\b"
)
_SEVERAL_EFFECTS = pattern(
    r"\b(?:one|two|three) of the following\b|\b(?:detailed|described|listed) below\b"
    r"|\brolls? an? d\d|\bfollowing (?:options|effects)\b"
)
_ANOTHER_ROLL = pattern(r"(?<!escape )\bDC \d|\bcheck\b|\brepeats the\b")
_MENTIONS_A_SAVE = pattern(rf"{SAVE}|repeats the save (?!at the end of each)|must repeat")
_GIVES_CONDITION = pattern(r"\b(?:is|be|becomes?|falls?|has the|but|instead|also) (?=([a-z]+))")


def is_stat_block_prose(text: str) -> bool:
    """Whether the text has an attack or a save as stat blocks print them, and is no short form."""
    return bool(_attack_line(text) or _SAVE_2024.search(text))


def read_prose(name: str, text: str, book: Rulebook) -> Action | None:
    """The attack, save, healing or plain damage that clean text gives, if any."""
    if line := _attack_line(text):
        return _read(_begin_attack(name, line), text[line.end() :], book)
    return _read(ProseDraft(name), text, book) if _HAS_NUMBERS.search(text) else None


def continue_in_prose(action: Action, said: list[str], book: Rulebook) -> Action:
    """The action of a short form, with what the sentences after it add."""
    if not said:
        return action
    draft = ProseDraft.of(action)
    read = _read(draft, " ".join(f"{each}." for each in said), book) if draft else None
    if not read:
        return replace(action, unread=paragraph([action.unread, *said]))
    return replace(action, steps=read.steps, unread=paragraph([action.unread, read.unread]))


def _read(draft: ProseDraft, text: str, book: Rulebook) -> Action | None:
    reader = _SentenceReader(draft, book)
    for sentence in sentences(text):
        reader.read(sentence)
        if reader.has_given_up:
            return None
    withdraw_what_is_in_doubt(draft, book)
    if not draft.begun:
        return None
    effects = draft.effects(book)
    show_what_is_missing(draft, effects, book)
    return draft.build(effects)


@lru_cache(maxsize=16)  # Several readers ask of one text in turn.
def _attack_line(text: str) -> re.Match[str] | None:
    """Everything up to the damage: `Melee Weapon Attack: +4 to hit, reach 5 ft., … Hit:`."""
    line = _ATTACK.match(text)
    if not line:
        return None
    has_hit = line["hit"] or line["one"] or (line["kind"] and line["unmarked"] is not None)
    return line if line["roll"] or (has_hit and (line["to_hit"] or line["kind"])) else None


def _begin_attack(name: str, line: re.Match[str]) -> ProseDraft:
    kind, bonus = (line["kind"] or "").lower(), int(line["sign"] + line["bonus"])
    ranged = "ranged" in kind or bool(line["range"])
    close = "melee" in kind or not ("ranged" in kind or (line["range"] and not line["reach"]))
    attack = AttackStep(
        bonus=limits.within("A bonus to hit", bonus, -limits.MODIFIER, limits.MODIFIER),
        range="close" if close else "long",
        thrown=close and ranged,
    )
    unread = [*filter(None, [line["remark"]]), *target_notes(line["who"] or line["one"] or "")]
    return ProseDraft(name, attack, spell="spell" in kind, sentences=[Sentence("", unread)])


class _SentenceReader:
    """Reads sentences in order, since each may depend on those before it.

    Once an unread sentence brings in a trigger, another case or another save, the sentences that
    could belong to it are left unread too.
    """

    def __init__(self, draft: ProseDraft, book: Rulebook) -> None:
        self._draft = draft
        self._book = book
        # Whether a plain statement, such as "The target falls prone", is part of the outcome.
        self._continues = draft.begun and not draft.failed
        self._hit_is_next = bool(draft.attack) and not draft.certain.damage
        self._conditional = False
        self._other_case = False
        self._other_save = False
        self._other_condition = False
        self._other_roll = False  # Which "on a failure" or "on a success" could be about.

    @property
    def has_given_up(self) -> bool:
        """Whether nothing has been played, and nothing after it can be."""
        return self._other_case and not self._draft.begun

    def read(self, sentence: str) -> None:
        """Play what a sentence says, and keep the rest of it as unread."""
        draft = self._draft
        draft.sentences.append(Sentence(sentence))
        words = in_standard_terms(sentence, self._book)
        words = without_scenery(words, self._book)
        is_hit, self._hit_is_next = self._hit_is_next, False
        if not (is_hit and self._damage(words)) and not self._play_each(words):
            scenery = is_scenery(words, self._book, leads_in=not draft.begun)
            draft.sentences[-1].unread = [] if scenery else [sentence]

    def _play_each(self, words: str) -> bool:
        """Play or keep each statement, and say whether any was played."""
        played = False
        words = _ON_A_HIT.sub("", words) if self._draft.attack and self._continues else words
        for statement in statements(words, self._book):
            after_the_save = bool(self._draft.failed)
            if self._play(statement):
                played = True
            elif self._draft.begun or not played or could_change_play(statement, self._book):
                self._leave(statement)
            self._other_roll |= after_the_save and bool(_ANOTHER_ROLL.search(statement))
        return played

    def _play(self, statement: str) -> bool:
        if self._success(statement) or self._drain(statement) or self._immunity(statement):
            return True
        self._other_case |= bool(_OTHER_CASE.match(statement))
        if self._other_case:
            return False
        if statement.endswith("dealt") and REGAINS.fullmatch(statement):
            return self._regain(statement)
        if not self._draft.begun:
            readings = (self._save, self._without_a_roll, self._targets)
            return any(reading(statement) for reading in readings)
        later = (self._save, self._save_after, self._failure, self._more, self._statement)
        return not self._draft.heal and any(reading(statement) for reading in later)

    def _leave(self, statement: str) -> None:
        self._draft.note(statement)
        proviso, rest = split_proviso(statement)
        triggered = bool(_TRIGGER.search(rest))
        conditional = triggered or bool(proviso or _CONDITIONAL.search(rest))
        self._conditional |= conditional
        self._continues &= not conditional
        if _MENTIONS_A_SAVE.search(statement):
            self._other_save, self._continues = True, False
        given = {name.lower() for name in _GIVES_CONDITION.findall(statement)}
        self._other_condition |= not given.isdisjoint(self._book.conditions)
        self._other_case |= conditional and not given.isdisjoint(self._draft.outcome.conditions)
        self._other_case |= triggered and not self._draft.begun
        self._other_case |= bool(_SEVERAL_EFFECTS.search(statement))

    def _damage(self, words: str) -> bool:
        """Read the damage that the words open with, and then the rest of them."""
        if not (damage := read_damage(words, 0, self._book)):
            return False
        self._draft.certain.damage += damage.parts
        self._draft.note(*damage.notes)
        self._continues = True
        self._play_each(_AND.sub("", words[damage.end :], count=1))
        return True

    def _targets(self, statement: str) -> bool:
        found = _TARGETS.fullmatch(statement)
        if not found or _CONDITIONAL.search(found[1]) or _MORE_THAN_TARGETS.search(found[1]):
            return False
        self._draft.targets = count_of(found[1])
        self._draft.note(*target_notes(found[1], counted=bool(self._draft.targets)))
        return True

    def _aim(self, who: str) -> None:
        """Take the area, or else the number of targets, and show what else says who they are."""
        draft = self._draft
        draft.area = area_of(who, [each.text for each in draft.sentences[:-1]])
        if draft.area or not is_among_those_named(who):
            is_one_of_many = draft.area or (who.lower().startswith(("a ", "an ")) and " in " in who)
            draft.targets = 0 if is_one_of_many else count_of(who)
        elif who.lower() == "the target":
            draft.targets = draft.targets or 1
        if not is_among_those_named(who):
            draft.note(*target_notes(who, counted=bool(draft.targets)))

    def _without_a_roll(self, statement: str) -> bool:
        """Read healing or damage. Later, or after a condition, they are seldom the point."""
        draft = self._draft
        found = _HEALS.fullmatch(statement) or _DAMAGES.match(statement)
        if not found or len(draft.sentences) > 2 or self._conditional or self._other_save:
            return False
        who = found["who"]
        if _TRIGGER.search(who) or _CONDITIONAL.search(who) or _NOT_ONLY_A_SUBJECT.search(who):
            return False
        if found.re is _DAMAGES:
            if " at the " in statement or not self._damage(statement[found.end() :]):
                return False
        else:
            is_alone = not any(_SOMEBODY.search(each.text) for each in draft.sentences[:-1])
            draft.heal = HealStep(
                amount=stored_amount(dice_of(found["quantity"]), self._book),
                temporary=bool(found["temporary"]),
                to_self=is_alone if who.lower() == "it" else bool(_THE_USER.fullmatch(who)),
            )
            if rest := found["rest"]:
                draft.note(rest if rest.startswith(("it", "the ")) else f"It also {rest}")
        if not (draft.heal and draft.heal.to_self):
            self._aim(who)
        return True

    def _save(self, statement: str) -> bool:
        draft, call = self._draft, _CALL.fullmatch(statement)
        if draft.failed or self._other_save or (draft.begun and not self._continues):
            return False
        proviso, who = split_proviso(call["who"] if call else statement)
        if draft.begun and not (_THE_TARGET if call else _SAVE_FOLLOWS).fullmatch(who or "it"):
            return False
        is_unclear = _TRIGGER.search(who) or _MORE_THAN_TARGETS.search(who)
        if not draft.begun and (not call or is_unclear or _THE_USER.fullmatch(who)):
            return False
        draft.note(*proviso_notes("The save applies", proviso))
        if not call:
            return True
        if not draft.begun:
            draft.magical = any(_MAGIC.search(each.text) for each in draft.sentences)
            self._aim(who)
        if call["other"]:
            draft.note(f"The target may save with {call['other']} instead")
        draft.failed, self._continues = Outcome(saving_throw(call["ability"], call["dc"])), False
        return True

    def _save_after(self, statement: str) -> bool:
        """Put what has been read already behind the save that is told after it."""
        draft, found = self._draft, _SAVE_AFTER.fullmatch(statement)
        if not found or draft.failed or not self._continues:
            return False
        told, half = draft.certain, found["does"].lower() == "halves"
        names = [found["condition"].lower()] if found["condition"] else []
        parts = [part for part in told.damage if (found["type"] or "").lower() in part.lower()]
        if found["that"]:  # It is in brackets, after the last thing that the sentence tells.
            names = names if half else [*told.conditions]
            parts = parts[1:] if draft.attack and (len(parts) > 1 or names) else parts
            is_clear = (
                not draft.sentences[-1].unread
                and names == [*told.conditions]
                and len(parts) + (not half and bool(names))
                <= (1 if draft.attack or not half else 2)
            )
        else:
            is_clear = bool(found["type"] or not draft.attack or len(parts) == 1)
        if not (is_clear and (parts or (names and not half)) and {*names} <= {*told.conditions}):
            return False
        told.damage = [part for part in told.damage if part not in parts]
        draft.failed = Outcome(saving_throw(found["ability"], found["dc"]), parts, half=half)
        draft.put_behind_the_save(names)
        self._continues = False
        return True

    def _failure(self, statement: str) -> bool:
        found = _FAILURE.fullmatch(statement)
        if not found or not self._draft.failed or self._other_roll:
            return False
        # A failure that has a sentence to itself may go on in the next one.
        self._continues = "DC" not in self._draft.sentences[-1].text.partition("(")[0]
        reader = self._reader(found[1], self._draft.failed, about_target=True)
        reader.read()
        self._keep(reader, "On a failed save, ")
        return True

    def _success(self, statement: str) -> bool:
        failed, found = self._draft.failed, _SUCCESS.fullmatch(statement)
        if not found or not failed:
            return False
        self._continues = False
        rest, labelled = found["rest"], self._draft.sentences[-1].text.startswith("Success:")
        in_doubt = self._other_roll and not labelled
        if found["types"] is not None:
            named = set(re.findall("[a-z]+", found["types"].lower())) - {"and", "total"}
            dealt = {word for part in failed.damage for word in part.lower().split()[-1:]}
            if not dealt or (named and named != dealt) or (in_doubt and not named):
                return False
            failed.half = True
            if any(map(_FAILURE_DEALS.match, self._draft.unread)):
                self._draft.note("A success halves that damage too")
        elif in_doubt or self._other_case:
            return False
        spared = _SPARED.match(rest)
        if spared and self._are_only_for_a_failure(_names_in(spared)):
            rest = rest[spared.end() :]
        elif found["types"] is None:
            return False
        if rest := re.sub(r"^,? ?(?:and |but )?", "", rest):
            self._draft.note(f"On a success, {with_subject(rest)}")
        return True

    def _are_only_for_a_failure(self, words: list[str]) -> bool:
        """Whether a failure has said each of these, as a condition or in words that are shown."""
        draft = self._draft
        draft.put_behind_the_save(words)
        shown = " ".join(each for each in draft.unread if "failed save" in each)
        return all(each in draft.outcome.conditions or each in shown for each in words)

    def _drain(self, statement: str) -> bool:
        """Read a loss of maximum HP that follows a save for half, however that went."""
        failed, found = self._draft.failed, _DRAINED_IN_ANY_CASE.fullmatch(statement)
        if not found or not failed or not failed.half or self._other_save or self._other_case:
            return False
        if self._draft.attack and found[0] == found[1]:
            return False
        return self._clauses(self._reader(found[1], self._draft.certain))

    def _regain(self, statement: str) -> bool:
        """Read the user's healing by the damage, unless unread words may deal more of it."""
        draft = self._draft
        if self._conditional or draft.area or any("damage" in each for each in draft.unread):
            return False
        has_damage = draft.certain.damage or draft.outcome.damage
        return bool(has_damage) and self._clauses(self._reader(statement, draft.certain))

    def _immunity(self, statement: str) -> bool:
        """Read immunity to the whole action, which must be nothing but its save."""
        draft, found = self._draft, _IMMUNE.fullmatch(statement)
        failed = draft.failed
        if not found or not failed or draft.attack or draft.certain.damage:
            return False
        what, name = found["what"].strip().lower(), draft.name.partition(" (")[0].lower()
        is_vague = what in ("it", "this", "this effect") and not failed.damage
        if not (is_vague or what.split()[-1:] == name.split()[-1:]):
            return False
        failed.save_options.add("immune_on_success")
        if found["any"] or found["all"] or what == name:
            failed.save_options.add("immune_to_any")
        lasting = [step for name, step in failed.conditions.items() if name != PRONE]
        if found["ends"] and lasting:
            failed.save_options.add("immune_on_end")
        elif found["ends"] or self._other_save or any(each.save_ends for each in lasting):
            draft.note(draft.sentences[-1].text)  # Only the first save is played.
        return True

    def _more(self, statement: str) -> bool:
        """Read a statement that adds to conditions already given, or says how they end."""
        outcome = self._draft.outcome
        if self._other_save:
            return False
        if found := _WHILE.fullmatch(statement):
            name = condition_of(found["condition"] or found["noun"], outcome)
            reader = self._reader(found["rest"], outcome, during=name)
            lead = statement[: found.start("rest")]
            return name in outcome.conditions and self._clauses(reader, lead)
        notes = read_ending(statement, self._draft, self._book, ambiguous=self._other_condition)
        self._draft.note(*notes or [])
        return notes is not None

    def _statement(self, statement: str) -> bool:
        if not self._continues:
            return False
        outcome = self._draft.outcome
        if until := _UNTIL_STOPPED.fullmatch(statement):
            if played := self._clauses(self._reader(until["rest"], outcome)):
                self._draft.note(f"The ongoing damage lasts until {until['until']}")
            return played
        proviso, rest = split_proviso(statement)
        reader = self._reader(rest, outcome)
        if reader.read():
            names = " and ".join(reader.inflicted)
            self._draft.note(*proviso_notes(f"It is {names}" if names else "That applies", proviso))
            self._keep(reader, f"{proviso}, " if proviso else "")
        return reader.played

    def _reader(
        self, words: str, outcome: Outcome, during: str | None = None, *, about_target: bool = False
    ) -> ProseOutcomeReader:
        name = self._draft.name
        return ProseOutcomeReader(words, outcome, self._book, name, during, about_target)

    def _clauses(self, reader: ProseOutcomeReader, lead: str = "") -> bool:
        """Read words about the target. If none can be played, nothing changes."""
        if reader.read():
            self._keep(reader, lead)
        return reader.played

    def _keep(self, reader: ProseOutcomeReader, lead: str) -> None:
        self._draft.note(*reader.notes)
        if left := reader.left:
            self._draft.note(lead + left)
            self._continues &= not _CONDITIONAL.search(left)
            self._other_save |= bool(_MENTIONS_A_SAVE.search(left))
            self._other_case |= bool(_SEVERAL_EFFECTS.search(left))


def _names_in(spared: re.Match[str]) -> list[str]:
    """The words in "isn't blinded or knocked prone"."""
    words = re.findall("[a-z]+", (spared["names"] or "").lower())
    return [word for word in words if word not in ("or", "and", "knocked")]

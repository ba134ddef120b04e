"""Cuts a short form into the attacks that it names, and each into its terms and other words."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rules.amounts.terms import labels_in
from rules.model.rulebook import Rulebook
from rules.parsing.common.modifiers import MODIFIER
from rules.parsing.common.text import pattern, sentences, split_not_played
from rules.parsing.common.words import book_pattern
from rules.parsing.prose.reader import is_stat_block_prose
from rules.parsing.short_form.effects import needed
from rules.parsing.short_form.scanner import is_amount, is_misspelt_type, read_term
from rules.parsing.short_form.spelling import corrections, refuse_a_broken_term
from rules.parsing.short_form.steps import LISTS
from rules.parsing.short_form.terms import ShortTerm, ShortTerms, TermKind
from rules.refusal import Refusal

_CLAUSE_END = re.compile(r'"[^"]{1,40}"|(?P<end>[,;] ?(?![^()]{0,400}\)))')
_GAP = pattern(r"(?:(?<=[a-z])(?::| [-/|—]) )?[ (),;]*(?:(?P<join>and|or|plus)\b[ (]*)?")
_BRACKETED_AMOUNT = pattern(r" \(\d*d\d")  # As in `1d8 slashing (1d10 with two hands)`.
_LEADING_AND = pattern(r"^and ")
_QUALIFIES = pattern(r"(?:only )?(?:if|when|unless|while|against|vs)\b")
# What follows one of these may not always apply.
_CONDITIONAL = pattern(
    r"\b(?:if|when|whenever|unless|while|instead|otherwise|against|vs|must|once|after)\b"
    r"|^(?:or|on|at|each|every)\b|:|\bDC ?\d|\bsav(?:e|ing)\b|\d to hit\b|\brolls? an? d\d"
)
_PROSE = pattern(  # No term opens so.
    r"(?:the|its?|each|if) [a-z][\w'-]* [a-z]"
    r"|on a (?:failure|success|successful save),? (?:the|it|a) "
    r"|(?:an?|any|this|that|they|one creature|(?:when|while|until) (?:the|this|a creature))"
    r"(?: [a-z'-]+){4}"
)
_MORE_PROSE = pattern(r"\d+$|attacks (?:on|against) ")  # After prose, a number is that of a list.
_LONGEST_REMARK = 2  # In words, before the first term.
_MOST_WORDS_WITH_A_TYPO = 12
_ENDS: set[TermKind] = {"duration", "ending", "until", "save_ends"}

_NAME = r"[a-z][a-z'-]*(?: [a-z][a-z'-]*){0,3}?(?: \([^()]{1,30}\))?"
_NAMED_ATTACK = pattern(
    r"(?:^|[,;.|] (?:(?:or|and) )?| (?:or|and) )(?:(?P<count>[2-9]) ?x? )?"
    rf"(?P<name>{_NAME})(?::| [-—])? "
    r"(?:(?P<bare>[+-]\d{1,9})(?=(?:,| for)? \(?(?:(?:damage:? )?\d|long|close|range|melee|thrown))"
    r"|(?=(?:1?d20 ?)?[+-] ?\d[\dd +-]*to hit|1?d20 ?[+-]))"
)
_NO_NAME = pattern(r"\b(?:if|when|while|unless|with|against|it|the|at|on|gains?|has|is|instead)\b")


def named_attacks(name: str, words: str, book: Rulebook) -> list[tuple[str, str]]:
    """Each action of a clean text such as `Sword +5, 1d8+3; Bow +3, 1d8+1`, by name.

    One alone keeps the name that it was given.
    """
    played, *_ = split_not_played(words)
    if not re.search(r"[+-] ?\d", played) or is_stat_block_prose(played):
        return [(name, words)]
    found = [each for each in _NAMED_ATTACK.finditer(played) if _is_a_name(each, book)]
    if not found:
        return [(name, words)]
    stops = [*(each.start() for each in found[1:]), len(words)]
    attacks = [
        (each["name"], _opening(each) + words[each.end() : stop])
        for each, stop in zip(found, stops, strict=True)
    ]
    before, (first, text) = words[: found[0].start()], attacks[0]
    if re.search(r"to hit|d20", before, re.IGNORECASE):
        return [(name, before), *attacks]
    if before:  # It is no attack, so it is about the first one.
        attacks[0] = first, f"{before}. {text}"
    if len(attacks) > 1 or not name:
        return attacks
    # Limits in the brackets of the name in the text still hold.
    return [(" ".join([name, *re.findall(r"\(.*\d.*\)", first)]), attacks[0][1])]


def _opening(found: re.Match[str]) -> str:
    """What the words around a name say, as a short form says it."""
    count = f"{found['count']} attacks, " if found["count"] else ""
    return count + (f"{found['bare']} to hit" if found["bare"] else "")


def _is_a_name(found: re.Match[str], book: Rulebook) -> bool:
    name = found["name"]
    if _NO_NAME.search(name) or (found.start("name") > 0 and is_amount(f"1 {name}", book)):
        return False
    at = found.start("name")
    while at < found.end("name"):
        term = read_term(found.string, at, book, after_save=False)
        if term is None or term.kind == "condition":
            return True
        at = term.end + (found.string[term.end : term.end + 1] == " ")
    return False


def has_no_terms(text: str) -> bool:
    """Whether every sentence is plainly prose."""
    return all(map(_PROSE.match, sentences(text)))


@dataclass
class ClauseReader:
    """Gathers a short form's terms. `before` and `after` hold the words that are no terms."""

    book: Rulebook
    terms: ShortTerms = field(default_factory=ShortTerms)
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    among: list[str] = field(default_factory=list)  # Those that share a sentence with a term.

    def read(self, text: str) -> None:
        depends = False
        for sentence in sentences(text):
            goes_on = self.before and not self.terms and _MORE_PROSE.match(sentence)
            is_prose = depends or goes_on or _PROSE.match(sentence)
            left = [sentence] if is_prose else self._sentence(sentence)
            self.among += [each for each in left if each != sentence]
            depends |= any(map(_CONDITIONAL.search, left))
            (self.after if self.terms else self.before).extend(left)

    def _sentence(self, sentence: str) -> list[str]:
        clauses = self._clauses(sentence)
        first = len(self.terms)
        left: list[str] = []
        for index, clause in enumerate(clauses):
            refuse_a_broken_term(clause, alone=len(clauses) == 1)
            rest = _LEADING_AND.sub("", self._clause(clause))
            if rest or self._last_is("until") or self._last_is_slip():
                self._refuse_a_typo(clause)
            if len(self.terms) == first and (index or len(clause.split()) > _LONGEST_REMARK):
                break
            if self._last_is("save") and rest.lower().startswith("or "):
                return [*left, ", ".join([f"On a failed save: {rest[3:]}", *clauses[index + 1 :]])]
            if _CONDITIONAL.search(rest):
                is_last = index == len(clauses) - 1
                qualified = self._take_back_qualified(rest) if is_last else []
                left.append(", ".join([*qualified, rest, *clauses[index + 1 :]]))
                break
            left += [rest] if rest else []
        return left if len(self.terms) > first else [sentence]

    def _clauses(self, sentence: str) -> list[str]:
        """Commas inside brackets, quotes and lists part nothing."""
        shapes = [book_pattern(each, self.book) for each in (MODIFIER, *LISTS)]
        ends = [each for each in _CLAUSE_END.finditer(sentence) if each["end"]]
        lists = [range(*x.span()) for shape in shapes if ends for x in shape.finditer(sentence)]
        ends = [end for end in ends if not any(end.start() in each for each in lists)]
        starts = [0, *(end.end() for end in ends)]
        stops = [*(end.start() for end in ends), len(sentence)]
        return [sentence[start:stop] for start, stop in zip(starts, stops, strict=True)]

    def _last_is(self, *kinds: TermKind) -> bool:
        return bool(self.terms) and self.terms[-1].kind in kinds

    def _take_back_qualified(self, qualifier: str) -> list[str]:
        """In `1d6 piercing, 2d6 fire, if undead`, the fire is not dealt every time."""
        extra = self._last_is("amount") and len(self.terms.of("amount")) > 1
        if _QUALIFIES.match(qualifier) and (extra or self._last_is("modifier")):
            return [self.terms.pop().text]
        return []

    def _clause(self, clause: str) -> str:
        """Take a clause's terms, and give the words left over.

        Words that follow a term directly may change its meaning, so it is left over with them.
        """
        if self._last_is("amount") and clause.isalpha() and labels_in(clause):
            labelled = f"{self.terms[-1].text} {clause}"
            if is_amount(labelled, self.book):
                self.terms[-1] = replace(self.terms[-1], text=labelled)
                if self.terms.of("to_hit") or not clause.lower().startswith("magic"):
                    return ""
        at, sure_of, sure_until = 0, len(self.terms), 0
        while (gap := _GAP.match(clause, at)) and gap.end() < len(clause):
            if gap["join"] or self._last_is("to_hit"):
                sure_of, sure_until = len(self.terms), at
            if self._last_is("amount") and _BRACKETED_AMOUNT.match(clause, at):
                return f"or {clause[gap.end() :].replace(')', '', 1)}"
            term = read_term(clause, gap.end(), self.book, after_save=self._last_is("save"))
            term = term and replace(term, join=(gap["join"] or "").lower())
            if not term or not self._fits(term):
                del self.terms[sure_of:]
                return clause[sure_until:].strip()
            self.terms.append(term)
            at = term.end
        return ""

    def _fits(self, term: ShortTerm) -> bool:
        """Whether words that look like a term are one, after the terms before them."""
        if term.join == "or":
            also_ends = term.kind in _ENDS and self._last_is(*_ENDS)
            return self._last_is("save") or term.kind == "half" or also_ends
        if term.kind == "needs":
            earlier = self.terms.texts("condition")
            return needed(term, self.book) in earlier[:-1]
        if term.kind == "growth" and self.terms and self.terms[-1].is_a_bonus:
            raise Refusal("Join what each level adds, as in `+1d6 fire + 1d6 cold per level`.")
        if term.kind == "per_point":
            return self._last_is("amount", "heal", "temp", "step")
        return term.kind != "unless" or bool(self.terms.of("survive"))

    def _last_is_slip(self) -> bool:
        """Whether the last term was taken only to be shown, or to be refused."""
        if self._last_is("amount") and not is_amount(typed := self.terms[-1].text, self.book):
            return not any(is_misspelt_type(word, self.book) for word in typed.split())
        return self._last_is("remark")

    def _refuse_a_typo(self, clause: str) -> None:
        """Refuse a clause that would be played whole, but for its spelling."""
        if clause.count(" ") >= _MOST_WORDS_WITH_A_TYPO:
            return
        for meant in corrections(clause, self.book):
            reader = ClauseReader(self.book)
            with suppress(Refusal):
                if reader._clause(meant) or reader._last_is("until") or reader._last_is_slip():
                    continue
                break
        else:
            return
        raise Refusal("I cannot read {}. Write it like {}.", clause, meant)

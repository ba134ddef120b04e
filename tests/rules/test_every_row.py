"""Every row is used in a fight, and must change something there or say what is left to rule.

The same trials are played with the row and without it. What it costs does not count as a change,
and nor does a label that does nothing.
"""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain

import pytest

from rules import events as e
from rules.abilities import ABILITIES
from rules.commands import use
from rules.commands.rows import AddRows
from rules.model.action import Action
from rules.model.resource import FromRow
from rules.model.row import Row
from rules.model.stats import StatBlock
from rules.parsing.rows import Numbers, fill, with_rows
from rules.refusal import Refusal
from tests.rules.fight import BOOK, Fight

CASTING = "spellcasting DC 30, +30 to hit, modifier 4, slots 9 9 9 9 9 9 9 9 9"
AILMENTS = ("blinded", "deafened", "charmed", "poisoned", "cursed", "diseased")
THREATS = {
    "Sword": "+5 to hit, 2d6 slashing",
    "Bow": "+5 to hit, long, 2d6 piercing",
    "Ray": "+5 to hit, long, 2d6 fire, level 0",
    "Blast": "DC 30 dex, 8 fire + 8 cold + 8 acid + 8 lightning + 8 thunder + 8 poison, half",
    "Wither": "8 necrotic + 8 psychic",
    "Mend": "heal 2d6, level 1",
    "Focus": '"focused", self, concentration',
    "Sleep": "DC 30 wis or charmed and frightened and poisoned, for 1 round, level 1",
}
BEAR = StatBlock(name="Bear", max_hp=30, ac=11)
SAID = "It said what is left to rule."


class Ones:
    """Every die shows 1, unless the d20 is told otherwise."""

    thrown = 0
    d20 = 1

    def randint(self, low, high):
        self.thrown += 1
        return self.d20 if high == 20 else 1


@cache
def scene(edition):
    """Aria's turn, with a target for every sort of row."""
    fight = Fight("dnd5e")
    fight.dice = Ones()
    fight.add("Aria", hp=900, initiative=20, ac=10, owner=1, level=11)
    fight.add("Ogre", hp=900, initiative=10, ac=10).add("Imp", hp=1, ac=10)
    for name in ("Sick", "Dying", "Dead"):
        fight.add(name, hp=500, owner=2)
    for name, text in THREATS.items():
        fight.teach("Aria, Ogre", f"Trial {name}" if name != "Sleep" else "Sleep (trial)", text)
    fight.teach("Aria", "Spellcasting", f"{CASTING}, {edition}").next()
    fight.damage("Aria, Ogre, Sick", 400).damage("Dying", 500).kill("Dead")
    fight.inflict("Aria", "charmed")
    for name in AILMENTS:
        fight.inflict("Sick", name)
    aria, *others = fight.encounter.creatures
    stats = replace(aria.stats, abilities=dict.fromkeys(ABILITIES, 3))
    aria = replace(aria, stats=stats, spent={"level1": 1})
    fight.encounter = replace(fight.encounter, creatures=(aria, *others))
    return fight.do(AddRows(fight.ids("Aria"), "Longbow, Rapier")).encounter


def seated(edition, name=None, book=BOOK):
    """The scene, in which Aria has this row, and answers with it whenever she can."""
    fight, start = Fight(book=book), scene(edition)
    aria, *others = start.creatures
    stats = with_rows(aria.stats, [FromRow(name=name)] if name else [], book)
    stats = replace(stats, standing={name: "always"} if name else {})
    fight.encounter = replace(start, creatures=(replace(aria, stats=stats), *others))
    fight.dice = Ones()
    return fight


def trials(fight, who, other):
    """Much that can happen to a creature, or be done by it."""
    yield fight.attack, (who, 1), {"by": "Imp"}
    yield fight.attack, (other, 1), {"by": who, "adjacent_enemy": True}
    yield fight.attack, (other, 1), {"by": who}
    for name in ("Sword", "Bow", "Ray"):
        for roll in (5, 18, 19, 2):
            for by, target in ((who, other), (other, who)):
                yield (
                    fight.use,
                    (f"Trial {name}", target),
                    {"by": by, "roll": roll, "adjacent_enemy": True},
                )
    for name in ("Rapier", "Longbow"):
        yield fight.use, (name, other), {"by": who}
        yield fight.use, (name, other), {"by": who, "roll": 15}
    yield fight.use, ("Rapier", other), {"by": who, "roll": 20}
    yield fight.use, ("Trial Mend", who), {"by": who, "level": 2}
    yield fight.use, ("Trial Focus",), {"by": who}
    for name in ("Trial Blast", "Trial Wither", "Trial Mend", "Sleep (trial)"):
        yield fight.use, (name, who), {"by": other}
    yield fight.attack, (other, 1), {"by": who}
    for ability in ABILITIES:
        yield fight.save, (who, 30), {"ability": ability}
        yield fight.check, (who, 30), {"ability": ability}
    yield fight.check, (who, 30), {"skill": "stealth"}
    yield fight.damage, ("Imp", 9), {"by": who}
    yield fight.round, (), {}
    yield fight.damage, (who, 600), {}
    yield fight.kill, (who,), {}


def state_of(fight):
    """Its numbers, the conditions that do something, and whether Aria still lacks a slot."""
    known = {*BOOK.conditions, *AILMENTS}
    return "level1" in fight["Aria"].spent, [
        (c.dead, c.dying, c.hp, c.temp_hp, c.max_hp, c.ac, known & {x.name for x in c.conditions})
        for c in fight.encounter.creatures
    ]


def has_said(fight):
    return any(each.unread for each in fight.told(e.ActionUsed)) or bool(fight.told(e.Reminded))


def outcomes(fight, who):
    """What each trial comes to, as far as it is asked for."""
    for play, args, options in trials(fight, who, "Ogre" if who == "Aria" else "Aria"):
        fight.dice = Ones()
        try:
            play(*args, **options)
        except (Refusal, ValueError):  # Such as an attack that never came to a roll.
            yield "refused"
            continue
        totals = [each.d20 and each.d20.total for each in fight.told(e.AttackRolled | e.Tested)]
        yield SAID if has_said(fight) else (state_of(fight), fight.dice.thrown, totals)


@cache
def usual_outcomes(edition, who):
    return list(outcomes(seated(edition), who))


def after_each_use(edition, name, book, level=None):
    """The fight once Aria has used the row, on each target that it takes."""
    action = seated(edition, name, book)["Aria"].stats.action(name)
    if action.when != "chosen":
        yield seated(edition, name, book)
        return
    for target in ("Ogre", "Imp", "Sick", "Dying", "Dead") if action.takes_targets else ("",):
        fight = seated(edition, name, book)
        fight.dice.d20 = 6
        options = {"form": BEAR} if action.takes_a_form else {"alternative": 0, "cure": "poisoned"}
        with suppress(Refusal):
            yield fight.use(name, target, by="Aria", level=level, **options)


def changes_or_says(edition, name, book=BOOK):
    for fight in after_each_use(edition, name, book):
        if has_said(fight) or state_of(fight) != state_of(seated(edition)):
            return True
        aria, *others = fight.encounter.creatures  # Her concentration is a cost.
        used = replace(fight.encounter, creatures=(replace(aria, sustained=()), *others))
        for who in ("Aria", "Ogre"):
            fight.encounter = used
            if any(
                a != b
                for a, b in zip(outcomes(fight, who), usual_outcomes(edition, who), strict=True)
            ):
                return True
    return _frees_the_grappled(edition, name, book)


def _frees_the_grappled(edition, name, book):
    """The scene leaves Aria free, since a grapple would end her Dodge."""
    fight = seated(edition, name, book).inflict("Aria", "grappled", source="Ogre")
    with suppress(Refusal):
        fight.use(name, by="Aria")
    return "grappled" not in fight.conditions("Aria")


def actions_of(edition):
    """By name, without a row that only offers choices, or is in a creature's numbers."""
    numbers = Numbers.of(scene(edition).creatures[0].stats)
    for name, row in BOOK.rows.by_name.items():
        entry = fill(FromRow(name=name), numbers, BOOK)
        is_the_same = edition == 2024 and not row.text_2024
        if isinstance(entry, Action) and not (row.choices or row.on_sheets or is_the_same):
            yield name, entry


@pytest.mark.parametrize("edition", [2014, 2024])
@pytest.mark.slow
def test_every_row_changes_something_or_says_what_is_left(edition):
    assert [name for name, _ in actions_of(edition) if not changes_or_says(edition, name)] == []


@pytest.mark.parametrize(
    "text",
    [
        '"blessed", for 1 minute, level 1',
        'self, "angry", 2/day',
        "always, advantage on saves against petrified",
        'on a hit, "marked", 1/turn',
        'when the effect ends: remind "A trait never ends."',
    ],
)
def test_a_row_that_does_neither_is_found(text):
    rows = replace(BOOK.rows, features={"Broken": Row(text=text)})
    assert not changes_or_says(2014, "Broken", replace(BOOK, rows=rows))


def test_a_spell_that_only_takes_its_slot_passes_by_saying_so(monkeypatch):
    assert changes_or_says(2014, "Fly")
    monkeypatch.setattr(use, "NOT_PLAYED", "")
    assert not changes_or_says(2014, "Fly")


def test_every_pool_is_spent_by_a_row():
    entries = {name: fill(FromRow(name=name), Numbers(), BOOK) for name in BOOK.rows.features}
    pools = {name for name, each in entries.items() if not isinstance(each, Action)}
    assert pools == {row.pool for row in BOOK.rows.by_name.values()} - {None}


@pytest.mark.parametrize("edition", [2014, 2024])
def test_every_spell_that_says_it_grows_does_more_with_a_higher_slot(edition):
    def play(name, level):
        fight = next(after_each_use(edition, name, BOOK, level))
        return chain([(state_of(fight), fight.dice.thrown)], outcomes(fight, "Aria"))

    growing = [
        name
        for name, each in actions_of(edition)
        if each.when == "chosen" and each.spell and (each.spell.more or each.spell.more_attacks)
    ]
    assert len(growing) > 20
    same = [
        n for n in growing if all(a == b for a, b in zip(play(n, None), play(n, 9), strict=True))
    ]
    assert same == []

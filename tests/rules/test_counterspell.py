"""A spell waits for the foes that could stop it."""

import pytest

from rules import events as e
from rules.commands.attacks import SetStandingAnswer
from rules.mechanics.resources import left
from tests.rules.fight import Fight

COUNTER = "when a foe casts, stop the spell with +3, level 3, reaction"


@pytest.fixture
def duel():
    """The Mage's turn. Aria and Borin are players' creatures, and all three can stop a spell."""
    fight = Fight("dnd5e").add("Mage", 40, 20).add("Aria", 30, 10, owner=1)
    fight.add("Borin", 30, 5, owner=2)
    everyone = "Mage, Aria, Borin"
    fight.teach(everyone, "Slots", "slots 0 0 3 1 2").teach(everyone, "Counter", COUNTER)
    yield fight.teach(everyone, "Bolt", "9 fire, level 3, +1 per level").next()
    assert not fight.dice.faces, "scripted dice were never thrown"


def always(fight, name):
    return fight.do(SetStandingAnswer(fight.ids(name), "Counter", "always"))


def test_a_stopped_spell_does_nothing_and_both_slots_are_spent(duel):
    duel.use("Bolt", "Aria", by="Mage").react("Aria", "Counter")
    assert (duel["Aria"].hp, duel.encounter.waiting) == (30, ())
    assert [left(duel[each], "level 3") for each in ("Mage", "Aria", "Borin")] == [2, 2, 3]


def test_each_foe_is_asked_in_turn_and_then_the_spell_takes_effect(duel):
    assert duel.use("Bolt", "Aria", by="Mage").answer("Aria", "take")["Aria"].hp == 30
    assert duel.answer("Borin", "take")["Aria"].hp == 21


def test_the_choice_lapses_as_play_moves_on(duel):
    duel.use("Bolt", "Aria", by="Mage").next()
    assert (duel["Aria"].hp, left(duel["Aria"], "level 3")) == (21, 3)


@pytest.mark.parametrize(("face", "stopped"), [(11, False), (12, True)])
def test_a_higher_spell_takes_a_check(duel, face, stopped):
    duel.use("Bolt", "Aria", by="Mage", level=5).rolls(face).react("Aria", "Counter", level=3)
    assert duel.the(e.SpellInterrupted).stopped == stopped
    assert duel.next()["Aria"].hp == (30 if stopped else 19)


def test_with_a_save_the_caster_keeps_the_slot(duel):
    text = "when a foe casts, stop the spell unless it makes a DC 15 con save, level 3, reaction"
    duel.teach("Aria", "Counter", text).use("Bolt", "Aria", by="Mage")
    duel.rolls(14).react("Aria", "Counter")
    assert (duel["Aria"].hp, left(duel["Mage"], "level 3")) == (30, 3)


def test_a_gms_creature_counters_only_if_its_standing_answer_is_always(duel):
    assert duel.use("Bolt", "Mage", by="Aria")["Mage"].hp == 31
    always(duel, "Mage").use("Bolt", "Mage", by="Aria").next()
    assert duel["Mage"].hp == 31


def test_a_counterspell_can_be_countered(duel):
    always(duel, "Mage").use("Bolt", "Mage", by="Aria").react("Aria", "Counter")
    assert (duel["Mage"].hp, duel.encounter.waiting) == (31, ())


def test_a_stopped_spell_leaves_no_concentration(duel):
    duel.teach("Mage", "Hold", "paralyzed, level 3, concentration")
    duel.use("Hold", "Borin", by="Mage").react("Aria", "Counter")
    assert (duel["Mage"].concentration, duel.conditions("Borin")) == (None, [])


def test_a_spell_that_waits_is_lost_with_its_caster(duel):
    assert duel.use("Bolt", "Aria", by="Mage").kill("Mage").next()["Aria"].hp == 30


@pytest.mark.parametrize("lose", [Fight.kill, Fight.remove, lambda f, x: f.inflict(x, "stunned")])
def test_nobody_can_then_waste_a_slot_on_it(duel, lose):
    assert lose(duel.use("Bolt", "Aria", by="Mage", level=3), "Mage").encounter.waiting == ()


def test_a_counter_that_is_lost_with_its_caster_lets_the_first_spell_go_on(duel):
    always(duel, "Mage").use("Bolt", "Mage", by="Aria").inflict("Mage", "stunned")
    assert (duel["Mage"].hp, duel.encounter.waiting) == (31, ())


def test_nobody_is_asked_about_a_caster_that_they_cannot_see(duel):
    assert duel.inflict("Mage", "invisible").use("Bolt", "Aria", by="Mage")["Aria"].hp == 21

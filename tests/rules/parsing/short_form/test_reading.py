import re
from itertools import permutations

import pytest

from rules import limits
from rules.model.action import Action
from rules.model.steps import ApplyStep, AttackStep, DamageStep, SaveStep, SavingThrow, Trigger
from rules.parsing.entries import parse_entry
from tests.rules.fight import BOOK, refused
from tests.rules.parsing.readings import played, read, usage


def test_a_short_form_gives_the_whole_record():
    save = SavingThrow(ability="constitution", dc=10)
    effect = SaveStep(
        save=save, fail=(ApplyStep(name="paralyzed", triggers=(Trigger.of_save_ends(save),)),)
    )
    attack = AttackStep(bonus=4, hit=(DamageStep(amount="2d4+2 slashing"), effect))
    text = "+4 to hit, 2d4+2 slashing, DC 10 con or paralyzed, save ends"
    assert read(text) == Action(name="Strike", steps=(attack,))


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("+7 to hit, 1d8+4 slashing", "attack +7 1d8+4 slashing"),
        ("+5 TO HIT, LONG, 1D6 + 3 Piercing Damage.", "attack +5 long 1d6+3 piercing"),
        ("1d8+3 slashing +5 to hit", "attack +5 1d8+3 slashing"),
        ("−1 to hit; 1 piercing", "attack -1 1 piercing"),
        ("+5 + 1d4 to hit, 3", "attack +5 1d4 3"),
        ("+5 - 1d4 + 1 to hit, 3", "attack +6 -1d4 3"),
        ("+5 to hit, 7 (1d8 + 3) slashing plus 1d6 [cold]", "attack +5 1d8+3 slashing + 1d6 cold"),
        ("+5 to hit, 1d8 slashing and 2d6! fire", "attack +5 1d8 slashing + 2d6! fire"),
        ("+5 to hit, 1d6, piercing, silvered", "attack +5 1d6 piercing silvered"),
        ("+5 to hit, range 80/320, 1d8", "attack +5 long 1d8"),
        ("+5 to hit, reach 5 ft, range 20/60 ft, 1d8", "attack +5 1d8"),
        ("ranged spell attack +5, 1d10 fire + 2 ice", "attack +5 long 1d10 fire spell + 2 ice"),
        ("+5 to hit, 1d6 fire, stun", "attack +5 1d6 fire [stunned]"),
        ("+5 to hit, 3, ongoing 1d6 fire", "attack +5 3 [ongoing fire (1d6 fire)]"),
        ("+4 to hit, 3, DC 9 con, 2d6 poison, half", "attack +4 3 [DC 9 con: 2d6 poison, half]"),
        ("+4 to hit, DC 9 con or 2d4 poison", "attack +4 [DC 9 con: 2d4 poison]"),
        (
            "+4 to hit, 3, DC 9 con or poisoned, DC 12 str or prone",
            "attack +4 3 [DC 9 con: poisoned] [DC 12 str: prone]",
        ),
        ("DC 15 dex, 8d6 fire, half, 20 ft area", "save [DC 15 dex: 8d6 fire, half] 20 ft"),
        ("8d6 fire (dex save DC15, half on a success)", "save [DC 15 dex: 8d6 fire, half]"),
        ("DC 13 wis or frightened for 2 rounds", "save [DC 13 wis: frightened (2)]"),
        ("DC 13 wis or cursed for 1 minute", "save [DC 13 wis: cursed (10)]"),
        ('DC 13 dex or "On Fire", ongoing 2 fire', "save [DC 13 dex: on fire (2 fire)]"),
        ("DC 9 con or blinded until end of my next turn", "save [DC 9 con: blinded (user's end)]"),
        (
            "DC 9 con or prone and stunned until start of its next turn",
            "save [DC 9 con: prone, stunned (target's start)]",
        ),
        (
            "DC 9 con or stunned for 1 round and poisoned for 1 hour",
            "save [DC 9 con: stunned (1), poisoned (600)]",
        ),
        (
            "DC 9 con or poisoned (save ends), ongoing 1d6 poison",
            "save [DC 9 con: poisoned (save ends, 1d6 poison)]",
        ),
        ("DC 9 str or take 2d6 force and be knocked prone", "save [DC 9 str: 2d6 force, prone]"),
        ("DC 9 con or blinded for 2 days", "save [DC 9 con: blinded (28800)]"),
        ("DC 9 dex, 3, 15 ft cone", "save [DC 9 dex: 3] 15 ft"),
        ("3d4+3 force", "damage 3d4+3 force"),
        ("4 force", "damage 4 force"),
        ("2d6 fire, DC 13 str or prone", "damage 2d6 fire [DC 13 str: prone]"),
        ("heal 1d8+3", "heal 1d8+3"),
        ("2d4 + 2 healing", "heal 2d4+2"),
        ("1d4+4 temp", "heal 1d4+4 temp"),
        ("5 temporary hit points", "heal 5 temp"),
    ],
)
def test_short_forms_are_played_whole(text, reading):
    action = read(text)
    assert (played(action), action.unread) == (reading, "")


@pytest.mark.parametrize(
    "clauses",
    [
        ["+4 to hit", "2d4+2 slashing", "DC 10 con or paralyzed", "save ends"],
        ["DC 15 dex", "8d6 fire", "half", "recharge 5"],
        ["DC 13 wis or frightened", "for 2 rounds", "concentration", "3/day"],
        ["+5 to hit", "long", "1d6 piercing", "legendary 2"],
    ],
)
def test_clauses_may_come_in_any_order(clauses):
    assert len({read(", ".join(order)) for order in permutations(clauses)}) == 1


@pytest.mark.parametrize(
    ("name", "text", "limits_"),
    [
        ("Strike", "3 fire, Recharge 5–6", {"recharge": 5}),
        ("Strike", "3 fire (recharge 4)", {"recharge": 4}),
        ("Strike", "3 fire. 2 per day.", {"long_rest": 2}),
        ("Strike", "3 fire, legendary", {"legendary actions": 1}),
        ("Strike", "legendary 2, 3 fire", {"legendary actions": 2}),
        ("Strike", "3 fire, concentration", {"concentration": True}),
        ("Strike (Recharge 5–6).", "3 fire", {"recharge": 5}),
        ("Strike (3/Day)", "3 fire", {"long_rest": 3}),
        ("Strike (Costs 2 Actions)", "3 fire", {"legendary actions": 2}),
        ("Strike (Recharges after a Short or Long Rest)", "3 fire", {"short_rest": 1}),
        ("Strike (Newt Form Only)", "3 fire", {"unread": "Newt Form Only."}),
        ("Strike (1/Day; at Dusk)", "3 fire", {"long_rest": 1, "unread": "At Dusk."}),
        ("Strike", "**Strike (Recharge 6).** 3 fire", {"recharge": 6}),
    ],
)
def test_limits_come_from_the_name_or_the_text(name, text, limits_):
    action = read(text, name)
    found = usage(action) | {"concentration": action.concentration, "unread": action.unread}
    assert (action.name, played(action)) == ("Strike", "damage 3 fire")
    assert {key: value for key, value in found.items() if value} == limits_


def test_brackets_that_tell_actions_apart_stay_in_the_name():
    assert read("3 fire", "Torch (Thrown)").name == "Torch (Thrown)"


@pytest.mark.parametrize(
    ("text", "reading", "unread"),
    [
        ("+6 to hit, 3. It is carried off.", "attack +6 3", "It is carried off."),
        ("It spits. DC 12 dex, 2d6 acid", "save [DC 12 dex: 2d6 acid]", "It spits."),
        ("+5 to hit, 1d8, or 1d10 in two hands", "attack +5 1d8", "Or 1d10 in two hands."),
        ("+5 to hit, 1d8 force (1d10 if held)", "attack +5 1d8 force", "Or 1d10 if held."),
        ("+5 to hit, 1d6, 2d6 holy if undead", "attack +5 1d6", "2d6 holy if undead."),
        ("+5 to hit, 1d6, 2d6 holy, if undead", "attack +5 1d6", "2d6 holy, if undead."),
        ("+5 to hit, 1d6, on a crit, prone", "attack +5 1d6", "On a crit, prone."),
        ("+5 to hit, 1d6, crit: prone, stunned", "attack +5 1d6", "Crit: prone, stunned."),
        (
            "+5 to hit, 1d6. If it sleeps: more. 9 fire",
            "attack +5 1d6",
            "If it sleeps: more. 9 fire.",
        ),
        ("+5 to hit, versatile, 1d6", "attack +5 1d6", "Versatile."),
        ("+5 to hit, 3, prone (escape DC 13)", "attack +5 3 [prone]", "Escape DC 13."),
        ("DC 9 wis or flee", "save [DC 9 wis]", "On a failed save: flee."),
        ("DC 9 wis or charmed or stunned", "save [DC 9 wis: charmed]", "Or stunned."),
        (
            "DC 9 con or blinded until cured",
            "save [DC 9 con: blinded]",
            "It is blinded until cured.",
        ),
        ("DC 9 con or blinded for 2 days", "save [DC 9 con: blinded (28800)]", ""),
        (
            "+6 to hit, 3. The target must make a DC 12 Strength save or fall prone.",
            "attack +6 3 [DC 12 str: prone]",
            "",
        ),
    ],
)
def test_what_a_short_form_cannot_play_is_kept(text, reading, unread):
    action = read(text)
    assert (played(action), action.unread) == (reading, unread)


@pytest.mark.parametrize(
    "text",
    [
        "Flies up to 30 feet.",
        "3 goblins appear",
        "1d4 rats run out of its sleeves",
        "2 rounds of darkness",
        "10 ft teleport",
        "Once bloodied, 2d6 fire",
        "Its concentration never breaks.",
    ],
)
def test_anything_else_is_text(text):
    assert read(text) == Action(name="Strike", unread=text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "needs some text"),
        ("x" * (limits.ACTION_TEXT_LENGTH + 1), "at most 2,000 characters"),
        ("+7 to hit, 2d6 slahsing", "slahsing. Did you mean slashing"),
        ("4 forec", "forec. Did you mean force"),
        ("+7 to hit, 2d6 +", "something is missing"),
        ("+7 to hit, 2d6 fire ice", "cannot be both fire and ice"),
        ("+7, 2d6", r"Say what \+7 is for"),
        ("+7 to hti, 2d6", r"Say what \+7 to hti is for"),
        ("+7 to hit, +5 to hit", "one bonus to hit"),
        ("+7000 to hit", "bonus to hit must be from"),
        ("DC 15 dxe, 8d6", "dxe is not an ability"),
        ("DC 15, 8d6", "DC 15 needs an ability"),
        ("DC 5000 dex", "A DC must be from 0 to 1,000"),
        ("DC 9 dex, DC 9 con", "has one save"),
        ("DC 9 wis or frigthened", "Did you mean frightened"),
        ("DC 9 wis or charmed for 0 rounds", "at least 1 round"),
        ("DC 9 wis or charmed, for 1 round, for 2 rounds", "two durations"),
        ("DC 9 wis or charmed, half", "`half` needs a save with its own damage"),
        ("+4 to hit, 3, poisoned, save ends", "`save ends` needs a save"),
        ("heal 1d8 and 3", "Say what 3 is for"),
        ("recharge 9", "recharge must be from 1 to 6, not 9"),
        ("3 fire, recharge 5, recharge 6", "two recharges, 5 and 6"),
        ("3 fire, recharge", "Write it like recharge 5"),
        ("3 fire, concentraton", "Write it like concentration"),
        ("3 fire, 0/day", "uses in a day must be from 1 to 1,000"),
        ("3 fire, legendary 11", "cost must be from 1 to 10"),
        ("DC 9 con" + "".join(f', "label {n}"' for n in range(29)), "at most 28 effects"),
        ("+1 to hit" + ", DC 9 con or prone" * 29, "at most 28 effects"),
    ],
    ids=lambda text: text[:40],
)
def test_a_plain_mistake_is_refused_with_its_cause(text, message):
    with refused(message):
        read(text)


@pytest.mark.parametrize("amount", ["500d1000*500", "400d1000*2", "9d1000!*3", "8/1d4", "1d6/0"])
@pytest.mark.parametrize("form", ["{}", "heal {}", "DC 9 con, {}", "+1 to hit, ongoing {}"])
def test_an_amount_that_could_stall_a_turn_is_refused(amount, form):
    with refused("An amount|Here an amount"):
        read(form.format(amount))


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("1d6+2 piercing, poisoned (DC 11 con)", "what the save prevents"),
        ("1d6+2 piercing, 3d6 poison, DC 11 con", "what the save prevents"),
        ("1d6+2 piercing, poisoned, DC 11 con, save ends", "what the save prevents"),
        ("2d8+4 x2", "write `2 attacks`"),
        ("2d8+4 slashing (x2)", "write `2 attacks`"),
        ("2-8 bludgeoning", "as dice or as one number"),
    ],
)
def test_a_hit_that_would_be_played_otherwise_than_it_was_meant_is_refused(rest, message):
    with refused(message):
        read(f"+4 to hit, {rest}")


@pytest.mark.parametrize("limit", ["1/Encounter", "Once per combat", "3 Charges", "2 uses", "X2"])
def test_a_limit_in_the_name_that_cannot_be_played_is_shown(limit):
    action = read("DC 15 dex, 2d6", name=f"Quake ({limit})")
    assert (action.name, action.unread) == ("Quake", f"{limit}.")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("DC 13 con or poisoned, save end", "save ends"),
        ("DC 13 con or poisoned (save end)", "(save ends)"),
        ("DC 13 con or poisoned, sav ends", "save ends"),
        ("DC 13 con or poisoned, save edns", "save ends"),
        ("DC 13 con or poisoned, until damage", "until damaged"),
        ("DC 13 con or poisoned for 2 rouds", "for 2 rounds"),
        ("DC 13 con or poisoned until end of its nxt turn", "its next turn"),
        ("DC 13 dex, 3d6 fire, hlf", "half"),
        ("3d6 fire, 1/dya", "1/day"),
        ("+1d4 to attacks, onc", "once"),
        ("slf, +2 AC", "self"),
        ("when hti, reaction, halve damage", "when hit"),
    ],
)
def test_a_slip_in_a_keyword_is_refused_with_what_was_meant(typed, meant):
    with refused(f"Write it like .*{re.escape(meant)}"):
        parse_entry("Sting", typed, BOOK)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Rapier +7, 1d8+4 piercing; hit dice 7d8", ["Sword", "Hit dice"]),
        ("hit dice 7d8; +7 to hit, 1d8+4 piercing", ["Sword", "Hit dice"]),
        ("+7 to hit, 1d8+4 piercing, slots 4 3", ["Sword", "Spell slots"]),
        ("Axe +7, 1d8; spellcasting DC 15, slots 4 3; Bow +3, 1d6", ["Axe", "Bow", "Spellcasting"]),
    ],
)
def test_supplies_listed_beside_a_weapon_are_supplies(typed, names):
    entries = parse_entry("Sword", typed, BOOK)
    assert [each.name for each in entries] == names
    assert entries[-1].resources
    assert not entries[0].unread

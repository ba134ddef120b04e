import pytest

from rules.parsing.entries import parse_action, short_form
from rules.parsing.stat_blocks import parse_action_list
from tests.rules.fight import BOOK, Fight
from tests.rules.parsing.readings import played, usage

RESISTS = "The newt has advantage on saving throws against spells and other magical effects"
SUCCEEDS = "If the newt fails a saving throw, she can choose to succeed instead."
PARRIES = "The newt adds 3 to its AC against one melee attack that would hit it."
STANDS = "at 0 HP, con save against 5 + damage, stay at 1, unless holy or critical"
MAGIC = "always, advantage on saves against magic"
PACK = "always, advantage on attacks with an ally beside the target"
MUST = "must succeed on a DC 9 Constitution saving throw or"
BURSTS = "When the newt dies, each creature beside it takes 3 (1d6) acid damage."

TRAITS = [
    ("Warded", f"{RESISTS}.", "always, advantage on saves against magic"),
    ("Legendary Resistance (2/Day)", SUCCEEDS, "on a failed save, succeed, 2/day"),
    (
        "Pack Tactics",
        (
            "The newt has Advantage on an attack roll against a creature if at least one of its "
            "allies is within 5 feet of the creature and the ally doesn't have the Incapacitated "
            "condition."
        ),
        "always, advantage on attacks with an ally beside the target",
    ),
    (
        "Undead Fortitude",
        (
            "If damage reduces it to 0 Hit Points, it makes a Constitution saving throw (DC 5 "
            "plus the damage taken) unless the damage is Radiant or from a Critical Hit. On a "
            "successful save, the newt drops to 1 Hit Point instead."
        ),
        STANDS,
    ),
    (
        "Stubborn (1/Day)",
        "When the newt is reduced to 0 hit points, it drops to 1 hit point instead.",
        "at 0 HP, stay at 1, 1/day",
    ),
    (
        "Calm",
        "The newt has advantage on saving throws against being charmed or stunned.",
        "always, advantage on saves against charmed or stunned",
    ),
    ("Magic Resistance", "Advantage: saves vs. spells/magic.", MAGIC),
    ("Magic Resistance", "Advantage on saves vs. spells and magic effects.", MAGIC),
    ("Magic Resistance", "The newt has advantage on saving throws against spell effects", MAGIC),
    ("Magic Resistance", "The newt makes saving throws against spells with advantage.", MAGIC),
    ("Pack Tactics", "If an ally is next to the target, it has advantage on attack rolls.", PACK),
    ("Pack Tactics", "Advantage on attacks against any creature within 5 feet of an ally.", PACK),
    (
        "Thorns",
        "Creatures that hit the newt with a melee attack take 3 (1d6) piercing damage.",
        "after it is hit by a close attack: 1d6 piercing",
    ),
    (
        "Thorns",
        "Whenever a creature hits it with a melee attack, the attacker takes 1d6 piercing damage.",
        "after it is hit by a close attack: 1d6 piercing",
    ),
    (
        "Heat",
        "Creatures that start their turn within 5 feet of the newt take 5 (1d10) fire damage.",
        "1d10 fire, 5 ft area, offered as a foe's turn starts",
    ),
    ("Pack Tactics", "Has advantage on attacks vs. a creature if 1+ ally is within 5'.", PACK),
    (
        "Pack Tactics",
        (
            "The newt has advantage on attack rolls against a target if one of the newts allies is "
            "within 5 ft. of it and not incapacitated."
        ),
        PACK,
    ),
    (
        "Reek",
        f"Any creature that starts its turn within 10 feet of the newt {MUST} be poisoned.",
        "DC 9 con or poisoned, 10 ft area, offered as a foe's turn starts",
    ),
    (
        "Heat",
        "A creature that ends its turn within 5 feet of the newt takes 3 (1d6) fire damage.",
        "1d6 fire, 5 ft area, offered as a foe's turn ends",
    ),
    (
        "Spines",
        "A creature that hits the newt with a melee attack takes 2 (1d4) piercing damage.",
        "after it is hit by a close attack: 1d4 piercing",
    ),
    ("Burst", BURSTS, f'when it dies: remind "{BURSTS}". Not played: Its effect.'),
    (
        "Burst",
        "It explodes when it dies. Wisdom Saving Throw: DC 9, each creature. Failure: 3 damage.",
        (
            'when it dies: remind "It explodes when it dies. Wisdom save: DC 9, each creature. '
            'Failure: 3 damage.". Not played: Its effect.'
        ),
    ),
    (
        "Blood Frenzy",
        (
            "The newt has advantage on melee attack rolls against any creature that doesn't have "
            "all its hp."
        ),
        "always, advantage on close attacks against a hurt target",
    ),
    (
        "Martial Advantage",
        (
            "Once per turn, the newt can deal an extra 10 (3d6) damage to a creature it hits with "
            "a weapon attack if that creature is within 5 ft. of an ally of the newt."
        ),
        "on a hit, with a weapon, with an ally beside the target, 3d6, 1/turn",
    ),
    (
        "Improved Critical",
        "The newt's weapon attacks score a critical hit on a roll of 19 or 20.",
        "always, critical on 19",
    ),
    (
        "Stench",
        (
            "Constitution Saving Throw: DC 9, any creature that starts its turn in a 10-foot "
            "Emanation originating from the newt. Failure: The target has the Poisoned condition."
        ),
        "DC 9 con or poisoned, 10 ft area, offered as a foe's turn starts",
    ),
    (
        "Fear Aura",
        (
            "Any creature that starts its turn within 20 feet of the newt must make a DC 9 Wisdom "
            "save, unless the newt is incapacitated. On a failure, the creature is frightened."
        ),
        (
            "DC 9 wis or frightened, 20 ft area, offered as a foe's turn starts. "
            "Not played: This has no effect while the newt is incapacitated."
        ),
    ),
    (
        "Thorns",
        f"A creature that hits the newt with a melee attack roll {MUST} be poisoned.",
        "after it is hit by a close attack: DC 9 con or poisoned",
    ),
    ("Undead Fortitude", "", STANDS),
    ("Tough", "always, DR 2", "always, DR 2"),
]
REACTIONS = [
    ("Parry", PARRIES, "when hit, close, self, +3 AC, once, reaction"),
    (
        "Parry",
        "If the newt is wielding a fork, it adds 2 to its AC vs. one attack that would hit it.",
        "when hit, self, +2 AC, once, reaction. Not played: Only if the newt is wielding a fork.",
    ),
    (
        "Harden",
        "When the newt takes damage, it can reduce the damage by 1d12.",
        "when taking damage, reduce damage by 1d12, reaction",
    ),
    (
        "Spatter",
        f"When a creature hits it with a melee attack, the attacker {MUST} take 3 acid damage.",
        "when hit, close, DC 9 con or 3 acid, reaction",
    ),
    (
        "Guard",
        f"When a creature hits the newts owner with an attack, the attacker {MUST} be blinded.",
        (
            "DC 9 con or blinded, 1 target, reaction. "
            "Not played: Only when a creature hits an ally (the newts owner) with an attack."
        ),
    ),
    (
        "Mend",
        "When it takes damage, it regains 5 hit points.",
        "when damaged, self, heal 5, reaction",
    ),
    (
        "Puff",
        f"When the newt takes damage, it puffs. Each creature within 5 feet {MUST} be blinded.",
        "DC 9 con or blinded, 5 ft area, reaction. Not played: Only when damaged.",
    ),
    (
        "Slip",
        "When hit by an attack roll, the newt gains a +4 bonus to its AC against that attack.",
        "when hit, self, +4 AC, once, reaction",
    ),
    (
        "Roll",
        "The newt halves the damage it takes from an attack that hits it.",
        "when hit, halve damage, reaction",
    ),
]
ACTIONS = [
    (
        "Fade",
        "The newt magically turns invisible until it attacks, or until its concentration ends.",
        "self, invisible, until it attacks, concentration",
    ),
    (
        "Aim",
        "The newt gains advantage on its next attack roll this turn.",
        "self, advantage on attacks, once, until its turn ends",
    ),
]


def read(**sections):
    return parse_action_list(BOOK, **{"actions": []} | sections)


@pytest.mark.parametrize(
    ("section", "name", "text", "meant"),
    [("traits", *each) for each in TRAITS]
    + [("reactions", *each) for each in REACTIONS]
    + [("actions", *each) for each in ACTIONS],
)
def test_a_known_wording_is_played_with_its_own_numbers(section, name, text, meant):
    found = read(**{section: [(name, text)]})
    (action,) = found.actions
    assert short_form(action, BOOK) == short_form(parse_action(action.name, meant, BOOK), BOOK)
    assert not found.traits


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Magic Resistance", f"While wet {RESISTS.lower()}."),
        ("Magic Resistance", f"{RESISTS} that deal fire damage."),
        ("Magic Resistance", RESISTS.replace("The newt", "The newt's rider")),
        ("Magic Resistance", f"While wet, it shines. {RESISTS}."),
        ("Pack Tactics", "It has advantage on attacks if two of its allies are within 5 feet."),
        (
            "Spines",
            "A creature that hits it with a melee attack takes 2 damage. Rain ends this trait.",
        ),
        ("Legendary Resistance", SUCCEEDS),
        ("Calm", "The newt has advantage on saving throws against being bored."),
        ("Fireball", ""),
    ],
)
def test_a_trait_that_differs_from_the_usual_stays_words(name, text):
    found = read(traits=[(name, text)])
    assert (found.actions, [each.text for each in found.traits]) == ((), [text])


def test_what_follows_a_known_wording_is_shown():
    (action,) = read(traits=[("Warded", f"{RESISTS}, and it glows. It hums.")]).actions
    assert (action.when, action.unread) == ("always", "It glows. It hums.")


def test_a_reaction_whose_trigger_the_bot_cannot_see_is_used_by_hand():
    text = "When a creature misses the newt, the newt can make one Bite attack."
    snap = read(actions=[("Bite", "+1 to hit, 2")], reactions=[("Snap", text)]).by_name["Snap"]
    assert (played(snap), snap.when, usage(snap)) == (
        "multiattack 1 Bite",
        "chosen",
        {"reaction": 1},
    )
    assert snap.unread == "Only when a creature misses the newt."


def test_a_trait_that_would_backtrack_is_read_at_once():
    text = "It has advantage on attacks if one " + "of its allies " * 130 + "sing."
    assert not read(traits=[("Pack Tactics", text)]).actions


@pytest.mark.parametrize(
    "text",
    [
        "When a bell rings, the newt hides.",
        PARRIES.replace("its AC", "its master's AC"),
        PARRIES.replace("hit it", "hit an ally"),
        "When the newt takes fire damage, it can reduce the damage by 1d12.",
        "When an ally of the newt takes damage, it can reduce the damage by 1d12.",
        "When a creature hits the newt with a melee attack, it takes 7 (2d6) acid damage.",
        "When a rock is thrown at the newt, the newt makes a DC 10 Dexterity saving throw.",
    ],
)
def test_any_other_reaction_is_words_that_spend_the_reaction(text):
    (action,) = read(reactions=[("Hide", text)]).actions
    assert (action.kind, usage(action), action.unread) == ("text", {"reaction": 1}, text)


def test_bonus_actions_and_reactions_are_no_part_of_a_multiattack():
    found = read(
        actions=[("Multiattack", "It makes two melee attacks."), ("Bite", "+1 to hit, 2")],
        bonus_actions=[("Nip", "+1 to hit, 1")],
        reactions=[("Snap", "+1 to hit, 1")],
    ).by_name
    assert (played(found["Multiattack"]), found["Nip"].bonus_action) == ("multiattack 2 Bite", True)


def test_a_parry_turns_one_attack_only():
    fight = Fight().seat_party()
    fight.edit("Captain", ac=10)
    (parry,) = read(reactions=[("Parry", PARRIES)]).actions
    fight.teach("Captain", "Parry", short_form(parry, BOOK))
    fight.next()
    fight.attack("Captain", 5, by="Aria", roll=11)
    assert (fight["Captain"].hp, fight.conditions("Captain")) == (40, [])
    fight.attack("Captain", 5, by="Aria", roll=11)
    assert fight["Captain"].hp == 35


def test_a_drain_of_one_type_leaves_the_rest_of_the_maximum():
    fight = Fight().seat_party()
    bite = (
        "Melee Weapon Attack: +9 to hit. Hit: 3 piercing damage plus 4 necrotic damage. "
        "The target's hit point maximum is reduced by an amount equal to the necrotic damage taken."
    )
    fight.teach("Captain", "Bite", bite)
    fight.edit("Aria", ac=10)
    fight.use("Bite", "Aria", by="Captain", roll=10)
    assert (fight["Aria"].hp, fight["Aria"].max_hp) == (11, 14)

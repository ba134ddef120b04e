"""Whole sheets of invented characters, laid out as exports are and as people fill the form in."""

from tests.bot.importers.characters.sheets import abilities, beyond, by_hand, spell_page, weapons


def _caster(classes, ability, dc):
    names = ("spellCastingClass0", "spellCastingAbility0", "spellSaveDC0", "spellAtkBonus0")
    return dict(zip(names, (classes, ability, str(dc), f"+{dc - 8}"), strict=True))


def _spell(name, source, notes="V/S", page="PHB-2024 1", roll="--"):
    return {"Name": name, "Source": source, "Notes": notes, "Page": page, "SaveHit": roll}


def _boxes(text):
    """An export cuts its features between any two words."""
    cuts = [0, *(text.index(" ", len(text) * third // 3) for third in (1, 2)), len(text)]
    return {f"FeaturesTraits{n + 1}": text[cuts[n] : cuts[n + 1]] for n in range(3)}


PALADIN = beyond(
    {"CLASS  LEVEL": "Paladin 6", "Total": "6d10", "RACE": "Goliath", "SIZE": "Medium"}
    | abilities(18, 10, 14, 8, 10, 16)
    | {"ST Strength": "+7", "ST Dexterity": "+3", "ST Constitution": "+5"}
    | {"ST Intelligence": "+2", "ST Wisdom": "+6", "ST Charisma": "+9"}
    | {"SaveModifiers": "+3 bonus on saves", "Attuned Name1": "Lantern of Oaths"}
    | {"Eq Name0": "Bedroll", "Eq Name1": "Potion of Healing", "Eq Name2": "Longsword, +1"}
    | weapons(
        ("Longsword, +1", "+8", "1d8+7 Slashing", "Martial, Versatile, Sap"),
        ("Maul", "+7", "2d6+4 Bludgeoning", "Martial, Heavy, Two-Handed, Topple"),
        ("Ember Tooth", "+7", "1d4+6 Piercing", "+1d6 Fire, Simple, Light, 3 Charges"),
        ("Unarmed Strike", "+7", "5 Bludgeoning", ""),
    )
    | {
        "Actions1": "=== ACTIONS === \nStandard Actions \n     Attack, Magic, Dash \n\n"
        "Lantern Flare • 1 / Long Rest \n     It blinds. \n\n=== BONUS ACTIONS === \n"
        "Lay On Hands: Heal \n     Mend."
    },
    _boxes("""=== PALADIN FEATURES ===

* Core Paladin Traits • PHB-2024 1

* Lay On Hands • PHB-2024 1
Mend by touch.

   | Lay On Hands: Healing Pool: 30 / Long Rest • 1 Bonus Action

   | Lay On Hands: Heal: 1 Bonus Action

* Weapon Mastery • PHB-2024 1

* Fighting Style • PHB-2024 1

   | Dueling • PHB-2024 1

* Paladin’s Smite • PHB-2024 1
One is free.

* Channel Divinity • PHB-2024 1

   | 2 / Long Rest • Special

   | Channel Divinity: Divine Sense: 1 Bonus Action

* Paladin Subclass • PHB-2024 1

   | Oath of Devotion

* Sacred Weapon • PHB-2024 1

   | Channel Divinity: Sacred Weapon: Special

* 4: Ability Score Improvement • PHB-2024 1

* Extra Attack • PHB-2024 1

* Faithful Steed • PHB-2024 1

   | 1 / Long Rest • 1 Action

* Aura of Protection • PHB-2024 1

=== GOLIATH SPECIES TRAITS ===

* Giant Ancestry • PHB-2024 1

   | Stone’s Endurance (Stone Giant) •
Take 1d12 and add 2.

      | 3 / Long Rest • 1 Reaction

* Powerful Build • PHB-2024 1

=== FEATS ===

* Weapon Mastery • PHB-2024

   | Maul (Topple) •

      | Topple (Maul): 1 Action

   | Crossbow, Light (Slow) •

* Lucky • PHB-2024 1

   | Luck Points: 3 / Long Rest • Special
"""),
    _caster("Paladin", "CHA", 14)
    | spell_page(
        ("1st LEVEL", "4 Slots OOOO"),
        _spell("Divine Smite", "Paladin's Smite", "1/LR, V"),
        _spell("Divine Smite", "Paladin's Smite (Always Prepared)"),
        _spell("Bless", "Paladin"),
        ("2nd LEVEL", "2 Slots OO"),
        _spell("Find Steed", "Faithful Steed (Always Prepared)"),
    ),
)

WARLOCK = beyond(
    {"CLASS  LEVEL": "Warlock 5", "Total": "5d8", "RACE": "Tiefling"}
    | abilities(8, 14, 14, 10, 10, 18)
    | {"Defenses": "Resistances - Fire \nImmunities - Disease"}
    | {"SaveModifiers": "Advantage against disease"}
    | weapons(
        ("Dagger", "+5", "1d4+2 Piercing", "Simple, Booming Blade: 1d8 Thunder, 2d8 Thunder"),
        ("Eldritch Blast", "+7", "1d10+4 Force", "Count: 2, V/S"),
        ("Grave Dart", "+7", "2d8 Necrotic", "V/S"),
    ),
    _boxes("""=== WARLOCK FEATURES ===

* Hit Points • PHB 1

* Otherworldly Patron • PHB 1

   | The Fiend

* Eldritch Invocations • PHB 1
Scraps of lore, by level | in a table.

   | Agonizing Blast • PHB

   | Armor of Shadows • PHB

   | Tomb of Frost • XGtE

      | 1 / Short Rest • 1 Reaction

=== TIEFLING RACIAL TRAITS ===

* Darkvision • BR 1

* Hellish Resistance • BR 1

* Infernal Legacy • BR 1

=== FEATS ===

* Magic Initiate (Sorcerer) • PHB 1

   | Charisma •
"""),
    _caster("Warlock", "CHA", 15)
    | spell_page(
        ("CANTRIPS", "(At Will)"),
        _spell("Eldritch Blast", "Warlock", page="PHB 1", roll="+7"),
        _spell("Grave Dart", "Warlock", page="", roll="+7"),
        ("1st LEVEL", ""),
        _spell("Mage Armor", "Eldritch Invocations", page="PHB 1"),
        _spell("Chromatic Orb", "Magic Initiate (Sorcerer)", "1/LR, V", "PHB 1", "+7"),
        ("2nd LEVEL", ""),
        _spell("Hellish Rebuke", "Infernal Legacy", "1/LR, V", "PHB 1", "DEX 15"),
        ("3rd LEVEL", "2 Pact OO"),
        _spell("Hollow Choir <C>", "Warlock", page=""),
    ),
)

MONK_AND_ROGUE = beyond(
    {"CLASS  LEVEL": "Monk 5 / Rogue 5", "Total": "5d8 + 5d8", "ProfBonus": "+4"}
    | {"Defenses": "Resistances - Cold"}
    | weapons(
        ("Unarmed Strike", "+6", "1d8+2 Bludgeoning", ""),
        ("Flurry of Blows", "+6", "1d8+2 Bludgeoning", ""),
        ("Breath Weapon (Cold)", "", "2d10 Cold", ""),
    ),
    _boxes("""=== MONK FEATURES ===

* Martial Arts • PHB-2024 1

   | Unarmed Strike: 1 Bonus Action

* Unarmored Defense • PHB-2024 1

* Monk’s Focus • PHB-2024 1

   | Focus Points: 5 / Short Rest • Special

   | Flurry of Blows: 1 Bonus Action

   | Patient Defense: 1 Bonus Action

* Slow Fall • PHB-2024 1

   | 1 Reaction

=== ROGUE FEATURES ===

* Sneak Attack • PHB-2024 1
Deal 3d6 more.

   | Special

* Cunning Strike • PHB-2024 1

   | Trip (Cost: 1d6): Special

=== DRAGONBORN SPECIES TRAITS ===

* Draconic Ancestry • PHB-2024 1

   | White Dragon •

* Breath Weapon • PHB-2024 1

   | 4 / Long Rest • 1 Action

* Damage Resistance • PHB-2024 1
"""),
)

RANGER_BY_HAND = by_hand(
    {
        "ClassLevel": "Ranger 5 / Fighter (Battle Master) 3",
        "Race ": "Lightfoot Halfling",
        "Features and Traits": "Lucky, Brave, Halfling Nimbleness\n"
        "Fighting Style: Archery\n"
        "Favored Enemy: undead. Colossus Slayer - 1d8 once a turn. Extra Attack\n"
        "Second Wind regain 1d10+3\n"
        "Maneuvers: trip attack, riposte, parry",
        "Feat+Traits": "Tough. More hit points. War Caster. Keep your spells up.\n"
        "Ferry Charm (twice a day)\nPoison resistance\n10 ft blindsight\nHellish Rebuke (1/day)",
        "AttacksSpellcasting": "Sling +6 1d4+4",
        "Equipment": "rope, 2 potions of healing\nCloak of Reeds",
        "Spells 1015": ("Hunter's Mark", 30, 480),
        "Spells 1016": ("Misty Step (1/LR)", 30, 470),
        "SpellcastingAbility 2": "Wis",
    }
    | weapons(
        ("Longbow", "9", "1d8+4 P"), ("Old Bessie", "7", "1d6+4"), ("Shillelagh", "4", "1d8+1")
    )
)

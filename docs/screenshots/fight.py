"""The fight in the screenshots: four heroes, six monsters, a drowning and an execution."""

GM = "GM"
ARIA, BORIN, CASS, DOV = PLAYERS = [f"{name}'s player" for name in ("Aria", "Borin", "Cass", "Dov")]

# Who acts, a command or the label of a button, and then the faces that the dice show.
Step = tuple[str, str, *tuple[int, ...]]

START: list[Step] = [(GM, '/encounter start name="Ambush at the ford"')]

UP_TO_THE_CAPTAIN: list[Step] = [
    (ARIA, "/character save name=Aria hp=28 ac=16 level=3"),
    (ARIA, "/join name=Aria initiative=19"),
    (ARIA, '/action add target=me name=Longsword text="+5 to hit, 1d8+3 slashing"'),
    (
        ARIA,
        '/action add target=me name=Spellcasting text="spellcasting modifier 3, slots 3"',
    ),
    (ARIA, '/action add target=me name="Bless, Cure Wounds, Divine Smite"'),
    (BORIN, "/character save name=Borin hp=35 ac=14 level=3"),
    (BORIN, "/join name=Borin initiative=14"),
    (BORIN, '/action add target=me name=Greatsword text="+6 to hit, 2d6+4 slashing"'),
    (BORIN, '/action add target=me name="Rage, Reckless Attack, Great Weapon Master"'),
    (CASS, "/character save name=Cass hp=18 ac=14 level=3"),
    (CASS, "/join name=Cass initiative=11"),
    (CASS, '/action add target=me name=Rapier text="+5 to hit, 1d8+3 piercing"'),
    (CASS, '/action add target=me name="Sneak Attack"'),
    (DOV, "/character save name=Dov hp=14 ac=12 level=3"),
    (DOV, "/join name=Dov initiative=6"),
    (DOV, '/action add target=me name=Spellcasting text="spellcasting DC 13, slots 4 2"'),
    (DOV, '/action add target=me name="Burning Hands, Magic Missile"'),
    (GM, "/creature add name=Captain hp=38 initiative=8 ac=15 at_zero=dead"),
    (GM, '/action add target=Captain name=Cutlass text="+5 to hit, 1d8+3 slashing"'),
    (GM, '/action add target=Captain name=Hook text="+5 to hit, 1d4+3 piercing, grappled"'),
    (GM, '/action add target=Captain name=Multiattack text="2 cutlass + hook"'),
    (GM, '/action add target=Captain name=Grenade text="DC 13 dex, 3d6 fire, half, recharge 5"'),
    (GM, '/creature add name="Marsh Eel" initiative=16 at_zero=dead'),
    (GM, "/creature add name=Goblin count=3 initiative=12 at_zero=dead"),
    (GM, "/next"),
    (ARIA, '/use action=Bless target="Aria, Borin, Cass"'),
    (ARIA, "/next"),
    (GM, "/hazard add target=Dov hazard=submerged"),
    (GM, "/use action=bite target=Dov", 20, 6, 6),
    (GM, "/next"),
    (BORIN, "/use action=Rage"),
    (BORIN, '/use action=greatsword target="Goblin 1"', 12, 2, 5, 6),
    (BORIN, "/next"),
    (GM, '/use action=knife target="Cass, Borin" by=goblins', 15, 4, 13, 4),
    (GM, "/next"),
    (CASS, '/use action=rapier target="Goblin 2"', 12, 3, 2),
    (CASS, "/next"),
    (GM, "/use action=cutlass target=Cass", 16, 8),
    (GM, "GM's panel"),
]

UP_TO_ROUND_2: list[Step] = [(GM, "Execute Cass")]

UP_TO_BORINS_ATTACK: list[Step] = [
    (ARIA, "Carry Dov"),
    (ARIA, '/use action="Cure Wounds" target=Cass', 6),
    (ARIA, "/next"),
    (GM, "/use action=bite target=Borin", 17, 6),
    (GM, "/next"),
    (BORIN, "Greatsword"),
    (BORIN, "Great Weapon Master"),
]

TO_THE_END: list[Step] = [
    (BORIN, "Marsh Eel", 16, 3, 5, 4),
    (BORIN, "/next"),
    (GM, "/use action=sling target=Borin by=goblins", 16, 4, 5),
    (GM, "/next"),
    (CASS, "/use action=rapier target=Captain", 14, 2, 6),
    (CASS, "/next"),
    (GM, "/use action=cutlass target=Aria", 15, 6, 14),
    (GM, "/round"),
    (ARIA, '/use action="Cure Wounds" target=Dov', 3),
    (DOV, '/use action="Burning Hands" target="Goblin 2, Goblin 3, Captain"', 4, 5, 3, 2, 8, 6),
    (BORIN, "/use action=greatsword target=Captain", 20, 2, 5, 6, 4, 4),
    (GM, "/encounter end"),
    (GM, "End the encounter"),
]

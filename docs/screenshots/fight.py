"""The fight in the screenshots: four heroes, five monsters, a drowning and an execution."""

GM = "GM"
ARIA, BORIN, CASS, DOV = PLAYERS = [f"{name}'s player" for name in ("Aria", "Borin", "Cass", "Dov")]

# Who acts, a command or the label of a button, and then the faces that the dice show.
Step = tuple[str, str, *tuple[int, ...]]

_HEROES = {
    ARIA: (
        "28 HP, AC 16, level 3 paladin, 16 10 14 8 12 16",
        19,
        "Longsword, Bless, Cure Wounds, Divine Smite",
    ),
    BORIN: (
        "35 HP, AC 14, level 3 barbarian, 18 12 16 8 12 10",
        14,
        "Greatsword, Rage, Reckless Attack",
    ),
    CASS: ("18 HP, AC 14, level 3 rogue, 8 16 10 12 13 10", 11, "Rapier, Sneak Attack"),
    DOV: (
        "14 HP, AC 12, level 3 wizard, 8 14 10 16 12 10",
        6,
        "Burning Hands, Magic Missile",
    ),
}

START: list[Step] = [(GM, '/encounter start name="Ambush at the ford"')]

UP_TO_THE_ROLL: list[Step] = [
    *(
        (player, command)
        for player, (numbers, initiative, actions) in _HEROES.items()
        for name in [player.partition("'")[0]]
        for command in (
            f'/character save name={name} stats="{numbers}"',
            f"/join name={name} initiative={initiative}",
            f'/action add target=me name="{actions}"',
        )
    ),
    (GM, '/creature add name=Captain stats="38 HP, AC 15, initiative 8, dead at 0 HP"'),
    (GM, '/action add target=Captain name=Cutlass text="+5 to hit, 1d8+3 slashing"'),
    (GM, '/action add target=Captain name=Hook text="+5 to hit, 1d4+3 piercing, grappled"'),
    (GM, '/action add target=Captain name=Multiattack text="2 cutlass + hook"'),
    (GM, '/action add target=Captain name=Grenade text="DC 13 dex, 3d6 fire, half, recharge 5"'),
    (GM, '/creature add name="Marsh Eel" initiative=16 at_zero=dead'),
    (GM, "/creature add name=Goblin count=3 initiative=12 at_zero=dead"),
    (GM, '/ask roll="DC 13 perception"'),
    (ARIA, "Roll", 15),
    (CASS, "Roll", 6),
]

UP_TO_BLESS: list[Step] = [(GM, "Roll the rest", 9, 12), (GM, "/next"), (ARIA, "Bless")]

UP_TO_THE_CAPTAIN: list[Step] = [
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

UP_TO_ARIAS_TARGET: list[Step] = [
    (ARIA, "Pull Dov out"),
    (ARIA, '/use action="Cure Wounds" target=Cass', 6),
    (ARIA, "Longsword"),
]

UP_TO_THE_SMITE: list[Step] = [(ARIA, "Captain", 14, 2)]

TO_THE_END: list[Step] = [
    (ARIA, "Divine Smite", 5, 4, 6),
    (ARIA, "/next"),
    (GM, "/use action=bite target=Borin", 17, 6),
    (GM, "/next"),
    (BORIN, '/use action=greatsword target="Marsh Eel"', 16, 3, 6, 6),
    (BORIN, "/next"),
    (GM, "/use action=sling target=Borin by=goblins", 16, 4, 5),
    (GM, "/next"),
    (CASS, '/use action=rapier target="Goblin 3"', 14, 2, 6),
    (CASS, "/next"),
    (GM, "/use action=cutlass target=Aria", 15, 6, 14),
    (GM, "/round"),
    (GM, "/heal target=Dov amount=6"),
    (DOV, '/use action="Burning Hands" target="Goblin 2, Captain"', 4, 5, 3, 2, 8),
    (BORIN, "/use action=greatsword target=Captain", 20, 2, 5, 6, 4, 4),
    (GM, "/encounter end"),
    (GM, "End the encounter"),
]

"""The fight in the screenshots: four players, six monsters, a drowning and an execution."""

GM = "GM"
ARIA, BORIN, CASS, DOV = PLAYERS = [f"{name}'s player" for name in ("Aria", "Borin", "Cass", "Dov")]

# Who acts, a command or the label of a button, and then the faces that the dice show.
Step = tuple[str, str, *tuple[int, ...]]

UP_TO_ROUND_2: list[Step] = [
    (GM, '/encounter start name="Ambush at the ford"'),
    (ARIA, "/join name=Aria hp=22 initiative=19 ac=14"),
    (BORIN, "/join name=Borin hp=34 initiative=14 ac=17"),
    (CASS, "/join name=Cass hp=16 initiative=11 ac=12"),
    (DOV, "/join name=Dov hp=20 initiative=6 ac=13"),
    (GM, "/creature add name=Captain hp=38 initiative=8 ac=15 at_zero=dead"),
    (GM, "/creature add name=Ogre initiative=3 at_zero=dead"),
    (GM, '/creature add name="Marsh Eel" initiative=16 at_zero=dead'),
    (GM, "/creature add name=Goblin count=3 initiative=12 at_zero=dead"),
    (GM, "/creature defense target=Borin type=fire level=resistant"),
    (GM, "/creature dr target=Borin amount=3"),
    (GM, "/encounter timer every=2m mode=turn"),
    (GM, "/next"),
    (ARIA, '/damage target="Goblin 1" amount="1d8+4 piercing"', 6),
    (ARIA, "/next"),
    (GM, "/hazard add target=Dov hazard=submerged"),
    (GM, '/damage target=Dov amount="3d8+2 piercing"', 7, 5, 8),
    (GM, "/next"),
    (BORIN, '/damage target=Ogre amount="2d6+4 slashing"', 5, 6),
    (BORIN, "/next"),
    (GM, '/damage target=Cass amount="2d6+4 piercing" by="Goblin 2"', 6, 3),
    (GM, '/damage target=Aria amount="1d6+2 piercing" by="Goblin 3"', 5),
    (GM, "/next"),
    (CASS, '/damage target="Goblin 2, Captain" amount="2d6 fire"', 2, 3),
    (CASS, "/next"),
    (GM, '/damage target=Cass amount="1d8+3 slashing"', 6),
    (GM, "/execute target=Cass"),
    (GM, '/damage target=Borin amount="2d8+5 bludgeoning"', 6, 4),
    (GM, "/next"),
]

TO_THE_END: list[Step] = [
    (ARIA, "Carry Dov"),
    (ARIA, '/damage target="Marsh Eel" amount="1d8+4 piercing"', 7),
    (ARIA, "/next"),
    (GM, '/damage target=Borin amount="1d8+2 piercing"', 6),
    (GM, "/next"),
    (BORIN, '/damage target=Ogre amount="4d6+4 slashing"', 5, 6, 4, 4),
    (BORIN, "/next"),
    (GM, '/damage target=Borin amount="2d6 fire" by="Goblin 2"', 5, 6),
    (GM, "/next"),
    (GM, '/damage target=Aria amount="1d8+3 slashing"', 5),
    (GM, "/round"),
    (ARIA, "/heal target=Dov amount=2d4+4", 4, 3),
    (DOV, '/damage target="Goblin 2, Goblin 3, Marsh Eel" amount="3d6 ice"', 4, 5, 3),
    (BORIN, '/damage target=Ogre amount="2d6+4 slashing"', 6, 5),
    (GM, "/round"),
    (ARIA, '/damage target=Captain amount="1d8+4 + 3d6"', 7, 5, 4, 3),
    (BORIN, '/damage target=Captain amount="2d6+4 slashing"', 4, 5),
    (GM, "/encounter end"),
    (GM, "End the encounter"),
]

"""The fight in which rows are tested for the values that their books give."""

from dataclasses import replace

from rules.commands.rows import AddRows
from rules.events import Reminded
from rules.parsing.rows import filled_again
from tests.rules.fight import Fight

CASTING = "spellcasting DC 15, +7 to hit, modifier 4, slots 4 4 4 4 4 4 4 4 4"


class Duel(Fight):
    """Aria and Borin against an Ogre, on Aria's turn. Each has a Sword, and Aria casts."""

    def __init__(self, ruleset="dnd5e"):
        super().__init__(ruleset)
        self.add("Aria", hp=60, initiative=20, ac=14, owner=1)
        self.add("Ogre", hp=100, initiative=15, ac=10)
        self.add("Borin", hp=60, initiative=10, ac=14, owner=2)
        self.teach("Aria, Ogre, Borin", "Sword", "+5 to hit, 5 slashing")
        self.teach("Aria", "Spellcasting", CASTING).next()

    def in_2024(self):
        return self.teach("Aria", "Spellcasting", f"{CASTING}, 2024")

    def learn(self, names, who="Aria"):
        return self.do(AddRows(self.ids(who), names))

    def cast(self, name, targets="", **options):
        """Aria uses a row, which she learns first if she must."""
        if not self["Aria"].stats.action(name):
            self.learn(name)
        return self.use(name, targets, by="Aria", **options)

    def hit(self, target, by, weapon="Sword", roll=15, **options):
        return self.use(weapon, target, by=by, roll=roll, **options)

    def number(self, who, **changes):
        """Change fields of a stat block, and fill its rows in again."""
        old = self[who]
        stats = filled_again(old.stats, replace(old.stats, **changes), self.book)
        creatures = (replace(c, stats=stats) if c is old else c for c in self.encounter.creatures)
        self.encounter = replace(self.encounter, creatures=tuple(creatures))
        return self

    @property
    def reminders(self):
        return [each.words for each in self.told(Reminded)]

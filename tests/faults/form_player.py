"""The player of a druid who goes in and out of Wild Shape."""

from dataclasses import dataclass, field, replace

from tests.faults.player import HP, Move, Player

BEAR_HP, USES = 12, 2
SHIFT, HURT, DROP, REST = (f"form: {each}" for each in ("taken", "hurt", "lost", "/rest"))


@dataclass(frozen=True)
class FormState:
    """Aria's numbers. While she is a bear, she shows its HP and none of her uses of Wild Shape."""

    hp: int = HP
    uses: int | None = USES
    own: "FormState | None" = field(default=None, compare=False)  # What she will return to.


class FormPlayer(Player):
    """A GM who wears Aria's form down. What the last hit leaves over goes to her own HP."""

    KINDS = (SHIFT, HURT, DROP, REST)

    def __init__(self, table, chance, tally):
        super().__init__(table, chance, tally, FormState())

    async def set_up(self):
        table = self.table
        await table("encounter start", ruleset="dnd5e")
        await table("creature add", name="Bear", hp=BEAR_HP)
        await table("bestiary save", target="Bear")
        await table("creature add", name="Aria", hp=HP, owner=table.gm)
        await table("creature stats", target="Aria", text="level 4 druid")
        await table("action add", target="Aria", name="Wild Shape")
        await table("next")

    async def look(self):
        aria = await self.table.creature("Aria")
        return FormState(aria["hp"], aria["resources"].get("Wild Shape"))

    async def move(self, kind):
        state, send = self.state, self.table.send
        if state.uses == 0:
            return Move(REST, send("rest", target="Aria"), FormState())
        if not state.own:
            sent = send("use", action="Wild Shape", by="Aria", form="Bear")
            return Move(SHIFT, sent, FormState(BEAR_HP, None, replace(state, uses=state.uses - 1)))
        amount = self.chance.randint(1, 5)
        if kind == HURT and amount < state.hp:
            after = replace(state, hp=state.hp - amount)
            return Move(HURT, send("damage", target="Aria", amount=amount), after)
        after = replace(state.own, hp=state.own.hp - amount)
        return Move(DROP, send("damage", target="Aria", amount=state.hp + amount), after)

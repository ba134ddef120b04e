"""The player of a fight in which spells wait for a Counterspell."""

from dataclasses import dataclass, replace

from tests.faults.player import HP, Move, Player

DAMAGE, SLOTS = 8, 3
CAST, COUNTER, ALLOW, RECOVER = (
    f"spell: {each}" for each in ("it waits", "countered", "let through", "/round or /rest")
)


@dataclass(frozen=True)
class SpellState:
    hp: int = HP  # Aria's.
    waiting: bool = False
    has_reaction: bool = True
    slots: int = SLOTS


class SpellPlayer(Player):
    """A GM whose Mage keeps casting at Aria, who may spend a slot and her reaction to stop it."""

    KINDS = (CAST, COUNTER, ALLOW, RECOVER)

    def __init__(self, table, chance, tally):
        super().__init__(table, chance, tally, SpellState())

    async def set_up(self):
        table = self.table
        await table("encounter start", ruleset="dnd5e")
        await table("creature add", name="Aria", hp=HP, owner=table.gm)
        await table("creature add", name="Mage", hp=10)
        slots = f"spellcasting DC 15, +7 to hit, modifier 4, slots 4 3 {SLOTS}"
        await table("action add", target="Aria", name="Spellcasting", text=slots)
        await table("action add", target="Aria", name="Counterspell")
        await table("action add", target="Mage", name="Blast", text=f"{DAMAGE} force, level 3")
        await table("next")

    async def look(self):
        aria = await self.table.creature("Aria")
        waiting = "waits for" in (await self.table("status")).text
        left = aria["resources"]
        return SpellState(aria["hp"], waiting, left["reaction"] == 1, left["level 3"])

    async def move(self, kind):
        state, table = self.state, self.table
        if not state.has_reaction:
            return Move(RECOVER, table.send("round"), replace(state, has_reaction=True))
        if not state.slots:
            return Move(RECOVER, table.send("rest", target="Aria"), SpellState())
        if not state.waiting:
            sent = table.send("use", action="Blast", by="Mage", target="Aria")
            return Move(CAST, sent, replace(state, waiting=True))
        prompt = await table("counter")
        if kind in (COUNTER, RECOVER):
            label = next(each for each in prompt.buttons if each.startswith("Counterspell"))
            after = SpellState(state.hp, has_reaction=False, slots=state.slots - 1)
            return Move(COUNTER, table.standin.send_click(table.gm, prompt, label), after)
        after = SpellState(state.hp - DAMAGE, slots=state.slots)
        return Move(ALLOW, table.standin.send_click(table.gm, prompt, "Let it be cast"), after)

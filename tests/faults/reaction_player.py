"""The player of a fight in which blows wait for their target's reaction."""

from dataclasses import dataclass, replace

from tests.faults.player import HP, Move, Player

DAMAGE = 8
ATTACK, REACT, DECLINE, ROUND = (
    f"reaction: {each}" for each in ("a blow waits", "taken", "declined", "regained")
)


@dataclass(frozen=True)
class ReactionState:
    hp: int = HP  # Aria's.
    waiting: bool = False
    has_reaction: bool = True


class ReactionPlayer(Player):
    """A GM whose Borin keeps hitting Aria, who may halve the damage once a round."""

    KINDS = (ATTACK, REACT, DECLINE, ROUND)

    def __init__(self, table, chance, tally):
        super().__init__(table, chance, tally, ReactionState())
        self.attack = None

    async def set_up(self):
        fight = await self.table.begin()
        await fight("creature edit", target="Aria", max_hp=HP, ac=10)
        await fight("rest", target="Aria")
        await fight(
            "action add", target="Aria", name="Dodge", text="when hit, reaction, halve damage"
        )

    async def look(self):
        aria = await self.table.creature("Aria")
        waiting = "waits for" in (await self.table("status")).text
        return ReactionState(aria["hp"], waiting, aria["resources"]["reaction"] == 1)

    async def move(self, kind):
        state, table = self.state, self.table
        if not state.has_reaction:
            return Move(ROUND, table.send("round"), replace(state, has_reaction=True))
        if not state.waiting:
            self.attack = table.send("attack", target="Aria", by="Borin", damage=DAMAGE, roll=15)
            return Move(ATTACK, self.attack, replace(state, waiting=True))
        # The buttons may be from before a kill. If it took their message, `/counter` has others.
        prompt = self.attack.reply or await table("counter")
        if kind in (REACT, ROUND):
            after = ReactionState(state.hp - DAMAGE // 2, has_reaction=False)
            return Move(REACT, table.standin.send_click(table.gm, prompt, "Dodge"), after)
        after = ReactionState(state.hp - DAMAGE)
        return Move(DECLINE, table.standin.send_click(table.gm, prompt, "Take it"), after)

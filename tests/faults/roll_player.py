"""The player of a fight in which the GM keeps asking for a save."""

from dataclasses import dataclass

from tests.faults.player import HP, Move, Player

DAMAGE = 3  # Of a trap whose save nobody can make.
HEROES = "Aria", "Borin"
ASK, ROLL, ROLL_THE_REST = (f"asked roll: {each}" for each in ("/ask", "Roll", "Roll the rest"))


@dataclass(frozen=True)
class RollState:
    hp: tuple[int, ...] = (HP, HP)
    yet_to_roll: tuple[str, ...] = ()  # As the channel shows it.
    messages: int = 0  # There is one for each roll that was asked for, however often it changed.

    def after_rolls_by(self, rolling):
        hp = (hp - DAMAGE * (name in rolling) for name, hp in zip(HEROES, self.hp, strict=True))
        waiting = (name for name in self.yet_to_roll if name not in rolling)
        return RollState(tuple(hp), tuple(waiting), self.messages)


class RollPlayer(Player):
    """Aria's player may roll for her. The GM rolls for Borin, and for her if she has not."""

    KINDS = (ASK, ROLL, ROLL_THE_REST)

    def __init__(self, table, chance, tally):
        super().__init__(table, chance, tally, RollState())
        self.players = [table.standin.member(name) for name in ("Pat", "Quinn")]

    @property
    def messages(self):
        return [each for each in self.table.channel.messages if "GM asks for" in each.content]

    async def set_up(self):
        await self.table("encounter start", ruleset="dnd5e")
        for player, name in zip(self.players, HEROES, strict=True):
            await self.table("join", player, name=name, hp=HP)
        await self.table("next")

    async def look(self):
        hp = {each["name"]: each["hp"] for each in (await self.table.export())["creatures"]}
        await self.table.delivered()
        posted = [each.content for each in self.messages if each.nonce]
        waiting = "".join(text.partition("⏳")[2] for text in posted)
        yet_to_roll = tuple(name for name in HEROES if name in waiting)
        return RollState(tuple(hp[name] for name in HEROES), yet_to_roll, len(posted))

    async def move(self, kind):
        state, table, click = self.state, self.table, self.table.standin.send_click
        if not state.yet_to_roll:
            sent = table.send("ask", roll=f"DC 30 dex, {DAMAGE} fire")
            return Move(ASK, sent, RollState(state.hp, HEROES, state.messages + 1))
        [message] = (each for each in self.messages if each.buttons)
        if kind != ROLL_THE_REST and "Aria" in state.yet_to_roll:
            sent = click(self.players[0], message, "Roll")
            return Move(ROLL, sent, state.after_rolls_by(["Aria"]))
        sent = click(table.gm, message, "Roll the rest")
        return Move(ROLL_THE_REST, sent, state.after_rolls_by(state.yet_to_roll))

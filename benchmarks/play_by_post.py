"""How many days a round takes when five players and a GM each come once a day.

Each comes at a random time of each day, answers any choice that waits for them, and takes any
turn that is theirs. The fights go through the real rules, and nobody drops.
"""

from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.figures import Figure
from bot.content import load_book
from rules.commands.action_lists import with_text
from rules.commands.attacks import AnswerBlow
from rules.commands.roster import AddCreatures
from rules.commands.turns import EndTurn
from rules.commands.use import UseAction
from rules.engine import Command, apply
from rules.model.aim import Aim
from rules.model.encounter import Encounter
from rules.model.stats import StatBlock

_GM = None
_PLAYERS = 1, 2, 3, 4, 5
_ROUNDS = 5
_AIM = 2  # Days.
_ATTACK = {"Strike": "+7 to hit, 1d8+4"}
# Two of the heroes are asked when they are hit, as a wizard and a rogue would be.
_REACTIONS = {
    1: {"Shield": "when hit, reaction, self, +5 AC, until start of my next turn"},
    2: {"Uncanny Dodge": "when hit, reaction, halve damage"},
}


class Table:
    """Five heroes against a leader and a pack of three, with rolled initiative."""

    def __init__(self, seed: int, *, together: bool, ahead: bool, asked: bool) -> None:
        self._book, self._ahead = load_book(), ahead
        self._dice, self._clock = Random(seed), Random(-seed - 1)
        ruleset = replace(self._book.rulesets["dnd5e"], heroes_together=together)
        self.encounter = Encounter(ruleset=ruleset)
        for player in _PLAYERS:
            reactions = _REACTIONS.get(player, {}) if asked else {}
            self._do(AddCreatures(stats=self._stats("Hero", reactions), owner=player))
        self._do(AddCreatures(stats=self._stats("Leader", {})))
        self._do(AddCreatures(stats=self._stats("Wolf", {}), count=3))
        self._do(EndTurn())
        self._acted: set[tuple[int, int]] = set()  # Turns, each with a creature.

    def _stats(self, name: str, more: dict[str, str]) -> StatBlock:
        stats = StatBlock(name=name, max_hp=1000, ac=16)
        for action, text in (_ATTACK | more).items():
            stats, _ = with_text(stats, action, text, self._book)
        return stats

    def _do(self, command: Command) -> None:
        self.encounter = apply(self.encounter, command, self._dice, self._book).encounter

    def days_a_round(self) -> float:
        """Round 1 is not counted, since it begins at no particular point of anybody's day."""
        began: dict[int, float] = {}
        day = 0
        while _ROUNDS + 2 not in began:
            day += 1
            visits = {day + self._clock.random(): member for member in (_GM, *_PLAYERS)}
            for now in sorted(visits):
                while self._step(visits[now]):
                    began.setdefault(self.encounter.turn.round, now)
        return (began[_ROUNDS + 2] - began[2]) / _ROUNDS

    def _step(self, member: int | None) -> bool:
        """Do the next thing that the member can, if there is any."""
        state, turn = self.encounter, self.encounter.turn
        own = {each.id for each in state.creatures if each.owner == member}
        acting = tuple(each for each in turn.acting if each in own)
        if blow := next((each for each in state.waiting if each.asked in own), None):
            reaction = next(iter(_REACTIONS[member or 0]))
            self._do(AnswerBlow(blow.id, action=reaction))
        elif fresh := [each for each in acting if (turn.id, each) not in self._acted]:
            foes = [c.id for c in state.creatures if (c.owner is None) != (member is None)]
            self._acted.add((turn.id, fresh[0]))
            aim = Aim(targets=(self._dice.choice(foes),))
            self._do(UseAction(by=(fresh[0],), name="Strike", aim=aim))
        elif not acting or turn.ends_when_answered or (state.waiting and not self._ahead):
            return False
        elif state.heroes_act_together:
            self._do(EndTurn(only=acting))
        else:
            self._do(EndTurn(ahead=True))
        return True


async def measure(_: Path, *, quick: bool) -> list[Figure]:
    def days(*, together: bool, ahead: bool, asked: bool) -> float:
        seeds = range(10 if quick else 200)
        tables = (Table(seed, together=together, ahead=ahead, asked=asked) for seed in seeds)
        return mean(each.days_a_round() for each in tables)

    strict, shared = (days(together=each, ahead=True, asked=False) for each in (False, True))
    waiting = days(together=False, ahead=False, asked=True)
    ahead, both = (days(together=each, ahead=True, asked=True) for each in (False, True))
    return [
        Figure(
            "A round by post, with the heroes together",
            shared,
            _AIM,
            " days",
            f"{strict:.2f} in strict order",
        ),
        Figure(
            "The same with reactions, against strict order",
            both / waiting,
            0.6,
            "×",
            f"{both:.2f} days against {waiting:.2f}, or {ahead:.2f} if the GM ends turns ahead",
        ),
    ]

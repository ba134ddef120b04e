"""A table to play at in tests: creatures go by name, and every die is scripted."""

import re
from collections import deque
from contextlib import contextmanager
from dataclasses import replace

import pytest

from bot.content import load_book
from bot.messages.phrases.refusals import HINTS
from rules.amounts.parts import parse_amount
from rules.commands.action_lists import AddAction
from rules.commands.attacks import AnswerBlow, Attack, Check, Save, SetStandingCounter
from rules.commands.bodies import Carry, Execute, Release
from rules.commands.conditions import AddCondition, AddHazard, RemoveCondition, RemoveHazard
from rules.commands.edits import Edit, SetDefense, SetReduction
from rules.commands.health import Damage, GiveTempHp, Heal, LevelUp, Rest
from rules.commands.roster import AddCreatures, Kill, Remove, Revive
from rules.commands.turns import ChangeRule, EndRound, EndTurn
from rules.commands.use import UseAction
from rules.engine import apply
from rules.events import AttackRolled, Tested
from rules.mechanics.conditions import condition_names
from rules.mechanics.counters import open_counters
from rules.model.aim import Aim, RollOptions
from rules.model.clock import NextTurn
from rules.model.creature import Hazard
from rules.model.encounter import Encounter
from rules.model.stats import StatBlock
from rules.parsing.stats import StatChanges, apply_stat_changes
from rules.refusal import Refusal

BOOK = load_book()


@contextmanager
def refused(pattern):
    """Expect a refusal whose sentence, with its hint, matches."""
    with pytest.raises(Refusal) as caught:
        yield caught
    assert re.search(pattern, f"{caught.value} {HINTS.get(caught.value.hint, '')}".strip())


class ScriptedDice:
    """Gives the faces that a test named, in order. Only a d1 needs no script."""

    def __init__(self, *faces):
        self.faces = deque(faces)
        self.thrown = []  # The sides of each die.

    def randint(self, low, high):
        if high == 1:
            return 1
        assert self.faces, f"a d{high} was thrown that the test did not script"
        face = self.faces.popleft()
        assert low <= face <= high, f"a d{high} cannot show {face}"
        self.thrown.append(high)
        return face


class Fight:
    """An encounter in play. `events` holds what the last action told."""

    def __init__(self, ruleset="knockout", book=BOOK):
        self.book = book
        self.encounter = Encounter(ruleset=book.rulesets[ruleset])
        self.dice = ScriptedDice()
        self.events = ()

    def seat_party(self):
        """Four creatures, in this order, in round 0."""
        self.add("Aria", hp=18, initiative=20)
        self.add("Captain", hp=40, initiative=15)
        self.add("Borin", hp=30, initiative=10)
        self.add("Dov", hp=20, initiative=5)
        return self

    def do(self, action):
        outcome = apply(self.encounter, action, self.dice, self.book)
        self.encounter, self.events = outcome.encounter, outcome.events
        return self

    def rolls(self, *faces):
        """The next dice will show these faces."""
        self.dice.faces.extend(faces)
        return self

    # Looking

    def __getitem__(self, name):
        [creature] = [each for each in self.encounter.creatures if each.name == name]
        return creature

    def id(self, name):
        return None if name is None else self[name].id

    def ids(self, names):
        return tuple(self.id(name) for name in names.split(", ") if name)

    @property
    def order(self):
        return [creature.name for creature in self.encounter.in_order()]

    @property
    def turn(self):
        """The round, and who is acting: `(2, "Aria")`."""
        acting = ", ".join(creature.name for creature in self.encounter.acting())
        return self.encounter.turn.round, acting

    def conditions(self, name):
        return condition_names(self[name])

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def the(self, kind):
        """The one event of that kind."""
        [event] = self.told(kind)
        return event

    def counters(self, name):
        """The counters open to a creature against the first blow that waits for it."""
        blow = self._blow_on(name)
        return open_counters(self[name], blow, self.encounter.creatures, self.book) if blow else []

    def _blow_on(self, name):
        return next((blow for blow in self.encounter.waiting if blow.asked == self.id(name)), None)

    # The roster

    def add(self, name, hp=10, initiative=0, *, count=1, owner=None, hidden=False, **options):
        stats = apply_stat_changes(
            StatBlock(name=name, max_hp=1), StatChanges(**options), self.book
        )
        hp = parse_amount(str(hp), self.book)
        return self.do(
            AddCreatures(
                stats=stats, count=count, hp=hp, initiative=initiative, owner=owner, hidden=hidden
            )
        )

    def edit(self, names, **changes):
        own = ("hp", "initiative", "owner", "hidden", "revealed", "clear", "on_sheet")
        fields = {name: changes.pop(name) for name in own if name in changes}
        return self.do(Edit(targets=self.ids(names), stats=StatChanges(**changes), **fields))

    def defense(self, names, type_, level, **options):
        return self.do(SetDefense(targets=self.ids(names), type=type_, level=level, **options))

    def dr(self, names, amount, source="armor"):
        return self.do(SetReduction(self.ids(names), amount, source))

    def remove(self, names):
        return self.do(Remove(self.ids(names)))

    def kill(self, names):
        return self.do(Kill(self.ids(names)))

    def revive(self, names, hp=1):
        return self.do(Revive(self.ids(names), hp))

    def rule(self, setting, value):
        return self.do(ChangeRule(setting, str(value)))

    # Turns

    def next(self, times=1):
        for _ in range(times):
            self.do(EndTurn())
        return self

    def round(self, times=1):
        for _ in range(times):
            self.do(EndRound())
        return self

    def play_to(self, round_, acting):
        """End turns until it is this one."""
        while self.turn != (round_, acting):
            assert self.turn[0] <= round_, f"{acting} had no turn in round {round_}"
            self.next()
        return self

    # Health

    def damage(self, names, amount, *, by=None, half="", **options):
        amount, by, half = str(amount), self.id(by), self.ids(half)
        return self.do(Damage(targets=self.ids(names), amount=amount, by=by, half=half, **options))

    def drop(self, names):
        """Bring creatures to 0 HP with a hit."""
        return self.damage(names, 1000)

    def heal(self, names, amount, by=None):
        return self.do(Heal(targets=self.ids(names), amount=str(amount), by=self.id(by)))

    def temp_hp(self, names, amount, **options):
        return self.do(GiveTempHp(targets=self.ids(names), amount=str(amount), **options))

    def rest(self, names, *, short=False):
        return self.do(Rest(self.ids(names), short))

    def level_up(self, names, gain=None):
        return self.do(LevelUp(self.ids(names), gain))

    # Bodies, hazards and conditions

    def carry(self, name, by):
        return self.do(Carry(target=self.id(name), by=self.id(by)))

    def execute(self, name, by):
        return self.do(Execute(target=self.id(name), by=self.id(by)))

    def release(self, by):
        return self.do(Release(self.id(by)))

    def hazard(self, names, hazard, damage=None):
        return self.do(AddHazard(self.ids(names), Hazard(name=hazard, damage=damage)))

    def end_hazard(self, names, hazard):
        return self.do(RemoveHazard(self.ids(names), hazard))

    def inflict(self, names, condition, *, source=None, rounds=None, until=None, **recurring):
        """`until` is an edge and a name: `("end", "Aria")`."""
        until = until and NextTurn(edge=until[0], creature=self.id(until[1]))
        action = AddCondition(
            targets=self.ids(names), names=(condition,), rounds=rounds, until=until
        )
        return self.do(replace(action, source=self.id(source), **recurring))

    def cure(self, names, condition):
        return self.do(RemoveCondition(self.ids(names), (condition,)))

    # Stored actions

    def teach(self, names, name, text):
        return self.do(AddAction(self.ids(names), name, text))

    def use(self, name, targets="", *, by, as_reaction=False, as_offered=False, **options):
        how = {"as_reaction": as_reaction, "as_offered": as_offered}
        aim = Aim(targets=self.ids(targets), call=_call(options), **options)
        return self.do(UseAction(by=self.ids(by), name=name, aim=aim, **how))

    # Rolls, each of which gives back its event

    def attack(self, name, damage, *, by, inflicts=None, same_action=False, **options):
        aim = Aim(targets=self.ids(name), call=_call(options), **options)
        by, damage = self.id(by), str(damage)
        self.do(Attack(by=by, aim=aim, damage=damage, inflicts=inflicts, same_action=same_action))
        return self.the(AttackRolled)

    def save(self, names, dc, **options):
        call = _call(options)
        return self.do(Save(targets=self.ids(names), dc=dc, call=call, **options)).told(Tested)[0]

    def check(self, names, dc, *, against=None, **options):
        call, against = _call(options), self.id(against)
        self.do(Check(targets=self.ids(names), dc=dc, call=call, against=against, **options))
        return self.told(Tested)[0]

    def react(self, name, action, **options):
        return self.do(AnswerBlow(self._blow_on(name).id, action=action, **options))

    def stand_by(self, names, counter):
        return self.do(SetStandingCounter(self.ids(names), counter))

    def answer(self, name, reply, **options):
        return self.do(AnswerBlow(self._blow_on(name).id, reply, **options))


def _call(options):
    """Take the caller's word on a d20 out of the options. `roll` is the table's die."""
    names = ("bonus", "advantage", "disadvantage", "fear_in_sight")
    said = {name: options.pop(name) for name in names if name in options}
    return RollOptions(thrown=options.pop("roll", None), **said)

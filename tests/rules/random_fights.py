"""Random fights, for properties that must hold whatever happens at the table.

    @quick(40)
    @given(fights())
    def test_something(fight):
        for before, action, outcome in fight:
            ...

A fight is a few plain values, so a failing one prints as a line that replays it. Its creatures may
be hidden, revealed, or owned by one of `MEMBERS`. Refused actions are left out.
"""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from hypothesis import Phase, settings
from hypothesis import strategies as st

from rules.abilities import ABILITIES
from rules.commands.action_box import EditSheet
from rules.commands.action_lists import AddAction, KeepAttack, RemoveAction, with_text
from rules.commands.asked_rolls import AskForRoll, MakeAskedRoll, MakeOwnRoll
from rules.commands.attacks import (
    AnswerBlow,
    Attack,
    ChangeFailedSave,
    Check,
    ResolvePending,
    Save,
    SetStandingAnswer,
    SetStandingCounter,
    TakeBlows,
)
from rules.commands.bodies import (
    Carry,
    Execute,
    FailFirstAid,
    GiveFirstAid,
    Release,
    RollDeathSave,
    Stabilize,
)
from rules.commands.conditions import (
    AddCondition,
    AddHazard,
    RemoveCondition,
    RemoveHazard,
    ReturnToWater,
    StandUp,
)
from rules.commands.edits import Edit, ReplaceSheet, Reveal, SetDefense, SetReduction
from rules.commands.health import (
    ChangeResource,
    Damage,
    GiveTempHp,
    Heal,
    LevelUp,
    Rest,
    SpendHitDie,
    TakeOtherPool,
)
from rules.commands.roster import (
    AddCreatures,
    AddPrepared,
    Admit,
    Dismiss,
    GiveUp,
    Join,
    JoinParty,
    Kill,
    LeaveOut,
    Remove,
    Revive,
    Summon,
)
from rules.commands.rows import command_to_add
from rules.commands.turns import ChangeRule, ChangeRuleset, EndRound, EndTurn
from rules.commands.use import CountedUse, UseAction
from rules.engine import Command, Result, apply
from rules.mechanics.choices import open_actions
from rules.mechanics.conditions import condition_names
from rules.mechanics.counters import COUNTERS
from rules.mechanics.reactions import open_rescues
from rules.model.aim import Aim, RollOptions
from rules.model.character import Character
from rules.model.clock import NextTurn
from rules.model.creature import Hazard
from rules.model.encounter import Encounter
from rules.model.rulebook import ESCAPE, GRAPPLED
from rules.model.stats import StatBlock
from rules.parsing.stats import StatChanges
from rules.parsing.wanted_roll import parse_wanted_roll
from rules.prepared import as_prepared
from rules.refusal import Refusal
from tests.rules.fight import BOOK

MEMBERS = (101, 102, 103)
NAMES = ("Aria", "Borin", "Captain", "Dov", "Éowyn", "Goblin", "Goblin 2", "Lurker", "Troll")

_AMOUNTS = (
    *("0", "1", "3", "7", "40", "40", "1d4-3", "2d6+3 fire", "8d6/2 toxic", "6 normal + 5 ice"),
    *("1d8+2 magical slashing + 2d6 sneak + 1d8 brace", "2d6 + 3 rage + 10 power"),
)
_CONDITIONS = (*BOOK.conditions, "hexed")
_HAZARDS = ("burning", "submerged")
_TYPES = ("fire", "normal", "slashing", "all")
_RULES = (
    *(("at_zero", value) for value in ("down", "dying", "dead")),
    ("conditions", "dnd5e"),
    *((clock, rounds) for clock in ("recovery_rounds", "hazard_rounds") for rounds in "124"),
    *((switch, on) for switch in ("counters", "heroes_together") for on in ("true", "false")),
    ("damage_rolls", "dice_only"),
    ("dr_order", "before_defenses"),
)
_STORED = {
    "Claw": "+4 to hit, 2d4+2 slashing, DC 12 con or paralyzed, save ends",
    "Sting": "+5 to hit, 9 piercing, DC 14 con or poisoned, ongoing 1d6 poison, save ends",
    "Breath": "DC 13 dex, 4d6 fire, half, recharge 5",
    "Web": "DC 15 dex or restrained, concentration",
    "Mend": "heal 1d8+3, 2/day",
    "Flurry": "sting + 2 claw",
    "Glare": "It glares at everyone.",
    "Bless": "+1d4 to attacks and saves, for 2 rounds, concentration",
    "Rage": "self, +2 rage to damage, resist normal, DR 1, for 1 minute, 1/day",
    "Aid": "+5 max HP, for 1 hour, level 1, +5 per level",
    "Drain": "+5 to hit, 6 necrotic, DC 13 con or drains max HP",
    "Rays": "+5 to hit, long, 2 attacks, 2d6 fire, level 1, +1 attack per level",
    "Darts": "1d4+1 force, 3 darts, level 1, +1 dart per level",
    "Sleep": "5d8 HP of targets, unconscious for 2 rounds, until damaged",
    "Shield": "when hit, reaction, self, +5 AC, until start of my next turn, level 1",
    "Courage": '"brave" for 3 rounds, concentration, level 1; as its turn starts: 3 temp',
    "Ward": '"warded" (until it would drop), 1 target; when it would drop: stay at 1',
    "Haste": "+2 AC, concentration; when the effect ends: no actions until end of its next turn",
    "Thorns": 'self, "thorny" for 3 rounds; after it is hit: 3 piercing, remind "Ouch."',
    "Zone": "DC 14 wis, 2d8 holy, half, offered as a foe's turn starts, concentration, repeats",
    "Mark": "+1d6 to my damage against it, 1 target, moves, concentration",
    "Refuge": "attackers need a DC 15 wis save, for 3 rounds",
    "Banish": "out of reach, no healing, for 2 rounds",
    "Restore": "cures poisoned, paralyzed and restrained, heals 1, stabilizes",
    "Raise": "revives with 3 HP",
    "Shape": "takes a form, for 3 rounds, concentration",
    "Tail": "+5 to hit, 4 bludgeoning, legendary; on a miss: 1",
    "Coil": "+5 to hit, 2, grappled (escape DC 12) and restrained",
    "Quake": "DC 12 dex or prone, lair",
}
_MONSTERS = {
    "Regeneration": "regenerate 3 unless fire, dies only if it cannot",
    "Burst": 'when it dies: remind "It bursts."',
}
_ANSWERS = {
    "Slots": "slots 3 1",
    "Hit dice": "hit dice 2d8",
    "Trip": "before the roll, 1d8 maneuver, DC 14 str or prone, 2/short rest",
    "Smite": "on a hit, 2d8 holy smite, level 1, +1d8 per level",
    "Sneak": "on a hit, 2d6 sneak, 1/turn",
    "Rebuke": "when hit, reaction, DC 13 dex, 2d10 fire, half",
    "Dodge": "when hit, reaction, halve damage",
    "Stubborn": "on a failed save, succeed, 1/day",
    "Relentless": "at 0 HP, stay at 1, 1/day",
    "Evasion": "always, evasion except while incapacitated",
    "Counter": "when a foe casts, reaction, stop the spell with +3, level 1",
    "Spite": "when damaged, reaction, 2 fire",
    "Stone": "when taking damage, reaction, reduce damage by 1d12, 1/day",
}


def _action_list(texts):
    stats = StatBlock(name="Any", max_hp=1)
    for name, text in texts.items():
        stats, _ = with_text(stats, name, text, BOOK)
    return stats.action_list


ACTION_LIST, HERO_LIST = _action_list(_STORED), _action_list(_STORED | _ANSWERS)
MONSTER_LIST = _action_list(_STORED | _MONSTERS)
_WANTED = [
    parse_wanted_roll(text, BOOK)
    for text in (
        "DC 14 athletics or acrobatics",
        "wis save with advantage",
        "DC 13 dex, 4d6 fire, half",
        "3 piercing, DC 13 con or poisoned for 2 rounds",
    )
]
BEAR = StatBlock(name="Bear", max_hp=9, ac=11, action_list=_action_list({"Claw": _STORED["Claw"]}))


class Step(NamedTuple):
    before: Encounter
    action: Command
    outcome: Result


@dataclass(frozen=True)
class RandomFight:
    """The steps of one fight, the same each time it is iterated."""

    seed: int
    ruleset: str = "knockout"
    counters: bool = False
    length: int = 60
    together: bool = False

    def __iter__(self):
        random = Random(self.seed)
        switches = {"counters": self.counters, "heroes_together": self.together}
        encounter = Encounter(ruleset=replace(BOOK.rulesets[self.ruleset], **switches))
        for _ in range(self.length):
            action = Chooser(encounter, random).action()
            try:
                outcome = apply(encounter, action, random, BOOK)
            except Refusal:
                continue
            yield Step(encounter, action, outcome)
            encounter = outcome.encounter


def fights(length=80):
    """Fights of this many tries at an action, in every ruleset, with each switch on and off."""
    return st.builds(
        RandomFight,
        seed=st.integers(0, 2**32),
        ruleset=st.sampled_from(sorted(BOOK.rulesets)),
        counters=st.booleans(),
        length=st.just(length),
        together=st.booleans(),
    )


def quick(examples):
    """Settings for a property that runs the same way every time. `--all` runs every example."""
    examples = max(examples * settings().max_examples // 100, 1)
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
    )


class Chooser:
    """Picks the next action, leaning to those that the state of the fight makes possible."""

    def __init__(self, encounter, random):
        self.encounter = encounter
        self.random = random

    def action(self):
        creatures = self.encounter.creatures
        if len(creatures) < 3 and self.random.random() < 0.8:
            return self.enter()
        weights = {
            self.advance: 10,
            self.hurt: 8,
            self.help: 4,
            self.afflict: 4,
            self.test: 2,
            self.roll_as_asked: 4 * any(map(self.encounter.yet_to_roll, self.encounter.asked)),
            self.referee: 4,
            self.enter: 1,
            self.use: 7,
            self.handle_body: 6 * any(creature.down for creature in creatures),
            self.tend: 5 * any(creature.dying for creature in creatures),
            self.answer: 12 * bool(self.encounter.waiting),
        }
        return self.random.choices(list(weights), list(weights.values()))[0]()

    def pick(self, *options):
        return self.random.choice(options)

    def maybe(self, *options):
        return self.pick(*options) if self.random.random() < 0.35 else None

    def one(self, fits=lambda creature: not creature.dead):
        """A creature's id: one that fits, mostly. 0 is nobody's."""
        everyone = self.encounter.creatures
        fitting = list(filter(fits, everyone)) if self.random.random() < 0.95 else []
        return self.pick(*fitting or everyone).id if everyone else 0

    def some(self):
        return tuple(dict.fromkeys(self.one() for _ in range(self.pick(1, 1, 1, 3))))

    def able(self):
        return self.one(lambda creature: creature.up)

    def call(self):
        edges = {"advantage": self.pick(0, 0, 1), "disadvantage": self.pick(0, 0, 1)}
        return RollOptions(bonus=self.maybe(-2, 5), thrown=self.maybe(1, 12, 20), **edges)

    def enter(self):
        stats = StatBlock(
            name=self.pick(*NAMES),
            max_hp=self.pick(1, 8, 20, 30),
            size=self.pick("small", "medium", "medium", "large"),
            ac=self.pick(None, 8, 12),
            abilities={"constitution": self.pick(-1, 0, 2)},
            at_zero=self.maybe("down", "down", "dying", "dead"),
            breathes_water=self.random.random() < 0.1,
            shield=self.pick(True, False),
            weapon=self.pick("none", "light", "heavy"),
            grip=self.pick("one_hand", "two_handed", "two_weapons"),
            action_list=self.pick(ACTION_LIST, HERO_LIST, MONSTER_LIST, None),
        )
        initiative = self.pick(None, 5, 10, 10, 15)
        if self.random.random() < 0.3:
            owner = self.pick(*MEMBERS)
            join = Join(character=Character.fresh(stats), owner=owner, initiative=initiative)
            return self.pick(join, join, JoinParty((join,)))
        if not self.encounter.last_id and self.random.random() < 0.2:
            alone = apply(self.encounter, AddCreatures(stats=stats), self.random, BOOK).encounter
            return AddPrepared(as_prepared(alone))
        if not self.encounter.turn.round and self.random.random() < 0.05:
            return ChangeRuleset(*self.pick(*BOOK.rulesets.items()))
        if self.random.random() < 0.1:
            summon = Summon(self.one(lambda creature: creature.owner), AddCreatures(stats=stats))
            return self.pick(summon, Dismiss((self.one(lambda each: each.summoned),)))
        return AddCreatures(
            stats=stats,
            count=self.pick(1, 1, 1, 3),
            initiative=initiative,
            owner=self.maybe(*MEMBERS),
            hidden=self.random.random() < 0.25,
        )

    def advance(self):
        alone = [EndTurn(only=(each.id,)) for each in self.encounter.acting_beside()]
        ahead = [EndTurn(ahead=True)] * 3 * bool(self.encounter.waiting)
        return self.pick(*[EndTurn()] * 4, EndRound(), *alone * 4, *ahead)

    def hurt(self):
        amount, same_action = self.pick(*_AMOUNTS), self.pick(False, False, True)
        if self.random.random() < 0.4:
            aim = Aim(
                targets=(self.one(),),
                call=self.call(),
                range=self.pick("close", "long"),
                adjacent_enemy=self.pick(True, False),
            )
            inflicts = self.maybe(*_CONDITIONS)
            return Attack(
                by=self.able(), aim=aim, damage=amount, inflicts=inflicts, same_action=same_action
            )
        targets, dc = self.some(), self.maybe(8, 15)
        return Damage(
            targets=targets,
            amount=amount,
            by=self.maybe(self.able()),
            half=targets[1:2],
            critical=self.random.random() < 0.1,
            hit=self.random.random() < 0.8,
            same_action=same_action,
            dc=dc,
            save=dc and self.maybe("dexterity"),
            area=self.pick(0, 20) if dc else 0,
        )

    def help(self):
        targets, amount = self.some(), self.pick(*_AMOUNTS)
        keep = self.maybe("old", "new")
        pooled = (self.one(lambda creature: creature.temp),)
        temp_hp = GiveTempHp(targets=targets, amount=amount, rounds=self.maybe(1, 2), keep=keep)
        return self.pick(
            Heal(targets=targets, amount=amount, by=self.maybe(self.able())),
            self.pick(
                Rest(targets), Rest(targets, short=True), LevelUp(targets, self.pick(None, 4))
            ),
            temp_hp,
            *(SpendHitDie(c.id, 8) for c in self.encounter.creatures * 4 if c.short_rested),
            replace(temp_hp, targets=pooled),
            *(TakeOtherPool(c.offer.id) for c in self.encounter.creatures * 4 if c.offer),
        )

    def afflict(self):
        targets = self.some()
        until = NextTurn(creature=self.one(), edge=self.pick("start", "end"))
        duration = self.pick({}, {"rounds": self.pick(1, 2)}, {"until": until})
        name, source = self.pick(*_CONDITIONS), self.maybe(self.able())
        condition = AddCondition(targets=targets, names=(name,), source=source, **duration)
        hazard = Hazard(name=self.pick(*_HAZARDS), damage=self.maybe("1d6", "25"))
        held = [(c.id, each.name) for c in self.encounter.creatures for each in c.conditions]
        return self.pick(
            *[condition] * 3,
            *(AddHazard(targets, hazard, knowingly) for knowingly in (True, False)),
            RemoveHazard((self.one(lambda creature: creature.hazard),), hazard.name),
            *(RemoveCondition((target,), (name,)) for target, name in held[:2]),
        )

    def use(self):
        user, name = self.one(lambda c: c.up and c.stats.actions), self.pick(*_STORED)
        place = (found := self.encounter.find(user)) and found.place
        pack = tuple(c.id for c in self.encounter.creatures if c.place == place) or (user,)
        targets = (self.one(lambda each: each.dead),) if name == "Raise" else self.some()
        aim = Aim(targets=targets, form=BEAR if name == "Shape" else None, cover=self.maybe("half"))
        use = CountedUse(by=self.pick((user,), pack), name=name, aim=aim)
        left = [c.id for c in self.encounter.creatures if c.attacks_left]
        held = [c for c in self.encounter.creatures if GRAPPLED in condition_names(c)]
        attack = Attack(by=user, aim=Aim(targets=(self.one(),)), damage=_AMOUNTS[2])
        return self.pick(
            *[use] * 10,
            *[UseAction(by=(self.able(),), name=self.pick(*BOOK.rows.common), aim=attack.aim)] * 2,
            *(UseAction(by=(each.id,), name=ESCAPE) for each in held * 2),
            replace(use, name="Claw", aim=replace(use.aim, add_ons=("Trip",), adjacent_enemy=True)),
            self.pick(
                SetStandingAnswer(
                    (user,), self.pick("Smite", "Rebuke"), self.pick("always", "ask")
                ),
                ChangeResource((user,), "level 1", self.pick(-1, 1)),
                command_to_add((user,), self.pick("Guidance", "Dodge, Juggle"), None),
            ),
            *(UseAction(by=(each,), name=None, aim=use.aim) for each in left),
            self.pick(
                AddAction(self.some(), name, _STORED[name]),
                RemoveAction(self.some(), name),
                KeepAttack(attack, "Jab"),
            ),
            self.pick(
                SetStandingCounter((user,), self.pick("never", "endure", "ask")), StandUp(user)
            ),
        )

    def test(self):
        options = {"targets": self.some(), "dc": 12, "ability": self.maybe(*ABILITIES)}
        return self.pick(
            Save(call=self.call(), **options),
            Check(needs=self.maybe("sight", "hearing"), against=self.maybe(self.one()), **options),
            *[AskForRoll(self.pick(*_WANTED), self.maybe(self.some()) or ())] * 2,
            MakeOwnRoll(self.pick(*_WANTED), (self.one(),), self.maybe(20)),
        )

    def roll_as_asked(self):
        asked = self.pick(*filter(self.encounter.yet_to_roll, self.encounter.asked))
        waiting = tuple(each.id for each in self.encounter.yet_to_roll(asked))
        return MakeAskedRoll(asked.id, self.pick(waiting, waiting[:1]), self.maybe(1, 20))

    def referee(self):
        targets = self.some()
        characters = [each for each in self.encounter.creatures if each.saved]
        level = self.pick("resistant", "vulnerable", "immune", None)
        return self.pick(
            *[Edit(targets=targets, initiative=self.pick(1, 5, 10, 15, 25))] * 3,
            Edit(
                targets=targets,
                hp=self.maybe(0, 5, 50),
                stats=StatChanges(max_hp=self.maybe(5, 60)),
            ),
            Edit(targets=targets, hidden=self.maybe(True, False), revealed=self.maybe(True, False)),
            Edit(
                targets=targets,
                owner=self.maybe(*MEMBERS),
                stats=StatChanges(name=self.maybe(*NAMES)),
            ),
            Edit(targets=targets, stats=StatChanges(immune=self.pick("prone", "fire", "stunned"))),
            EditSheet(
                targets=targets,
                stats={"stats": self.pick("12 HP, dex 16", "level 3 cleric, wis +3, initiative 7")},
                actions=self.pick("", "second wind"),
            ),
            SetDefense(targets=targets, type=self.pick(*_TYPES), level=level, rounds=self.maybe(1)),
            SetReduction(targets, self.pick(0, 2, 5), self.pick("armor", "ring")),
            ChangeRule(*self.pick(*_RULES)),
            *(
                ChangeFailedSave(c.id, a.name)
                for c in self.encounter.creatures[:3]
                for a in open_rescues(c)
            ),
            self.pick(Remove, LeaveOut, GiveUp)(targets),
            Remove(self.encounter.turn.acting[:1] or targets),
            Kill(targets[:1]),
            Reveal(targets),
            *(ReplaceSheet(c.id, replace(c.stats, max_hp=12)) for c in characters[:1]),
            Admit(self.pick(*MEMBERS)),
            Revive((self.one(lambda creature: creature.dead),)),
        )

    def handle_body(self):
        body = self.one(lambda creature: creature.down)
        acting = self.one(lambda creature: creature.id in self.encounter.turn.acting)
        bodies = [creature for creature in self.encounter.creatures if creature.down]
        holders = {each for c in self.encounter.creatures for each in (c.carrier, *c.executioners)}
        return self.pick(
            *[Carry(target=body, by=self.able())] * 2,
            *[Execute(target=body, by=acting)] * 3,
            AddHazard((body,), Hazard(name=self.pick(*_HAZARDS))),
            *(Carry(target=c.id, by=self.able()) for c in bodies * 4 if c.is_in("submerged")),
            *(Release(c.carrier) for c in bodies * 4 if c.carrier and c.body.from_water),
            *(ReturnToWater(c.id) for c in bodies * 4 if c.body.from_water),
            Release(self.one(lambda creature: creature.id in holders)),
        )

    def tend(self):
        patient = self.one(lambda creature: creature.dying)
        due = self.one(lambda creature: creature.death_save_due)
        return self.pick(
            *[RollDeathSave(due, self.maybe(1, 20))] * 3,
            GiveFirstAid(target=patient, by=self.able()),
            FailFirstAid(target=patient),
            Stabilize(target=patient, by=self.maybe(self.able())),
            Damage(targets=(patient,), amount="1"),
        )

    def answer(self):
        blow = self.pick(*self.encounter.waiting)
        replies = ("hit", "hit", "miss") if blow.stage == "verdict" else ("take", *COUNTERS)
        at_once = ResolvePending(), TakeBlows((blow.asked,), blow.id)
        actions = [
            AnswerBlow(blow.id, action=a.name) for a in open_actions(self.encounter, blow, BOOK)
        ]
        return self.pick(*[AnswerBlow(blow.id, self.pick(*replies))] * 8, *at_once, *actions * 6)

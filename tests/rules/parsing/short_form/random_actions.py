"""Random actions and supplies over the whole model, in the form in which the readers give them."""

from dataclasses import replace
from random import Random
from typing import get_args

from rules.abilities import ABILITIES
from rules.amounts.amount import Amount
from rules.amounts.parts import QUALITIES
from rules.model import steps as s
from rules.model.action import Action, Interruption, Spell, When
from rules.model.modifier import THRESHOLDS, Modifier
from rules.model.moment import OfferedAt
from rules.model.resource import (
    LAIR,
    LEGENDARY,
    REACTION,
    Cost,
    Fills,
    Limit,
    Resource,
    Spellcasting,
    Supply,
)
from rules.parsing.short_form.moments import ENDINGS, OPENINGS
from tests.rules.fight import BOOK

NAME = "Strike"
SIBLINGS = [
    Action(name=name, steps=(s.AttackStep(),))
    for name in ("Bite", "Fire", "Prone", "Hook and Line", "Dart (Thrown)", "Claw 2", "Reaction")
]
_DAMAGE = ["3", "1d8+3 slashing", "2d6 fire + 1d4 poison", "1d6 piercing magical", "2 rage", "2d6!"]
_PLAIN = ["5", "1d8+3", "2d4"]
_UNREAD = ["It flees.", "DC 13 con, or 2d6 fire; recharge 5", 'the "rest", not played: ever']
_LABELS = ["marked", "on fire", "slow, weak", "ongoing fire", NAME]
_FILLS = [each for each in get_args(Fills) if each != "round"]  # That is only for a lair.
_BARRED = ("actions", "reactions", "spells", "concentration", "healing", "reach")
_DURATIONS = [1, 3, 10, 100, 600, 4800, 28_800, "1d4", "2d4+1", "(1d4)*10", "(1d6+1)*600"]


class RandomActions(Random):
    def maybe(self, value, otherwise=None, chance=0.3):
        return value if self.random() < chance else otherwise

    def flag(self):
        return self.random() < 0.2

    def some(self, values, most):
        """Up to so many, in their order."""
        picked = self.sample(list(values), self.randint(0, most))
        return tuple(each for each in values if each in picked)

    def save(self):
        return s.SavingThrow(ability=self.choice(ABILITIES), dc=self.randint(0, 30))

    def modifier(self):
        attack = self.some([self.choice(["close", "long"]), self.choice(["weapon", "spell"])], 2)
        ability = self.some([self.choice(ABILITIES)], 1)
        against = self.some(["magic", "damage", self.choice(list(BOOK.conditions))], 2)
        on, only, grants = self.choice(
            [
                ("attack", attack + self.some(["ally"], 1), []),
                ("attacked", attack, ["critical"]),
                ("save", ability + self.some(["concentration"], 1) + against, ["failure"]),
                ("check", ability + self.some(["sight"], 1), ["failure"]),
                ("checked_by_source", ability, []),
            ]
        )
        type_ = self.choice([*BOOK.type_words.values(), "all"])
        return self.choice(
            [
                Modifier(on=on, only=only, add=self.choice(["2", "-1d4", "1d4+1"])),
                Modifier(
                    on=on, only=only, grants=self.choice(["advantage", "disadvantage", *grants])
                ),
                Modifier(on=self.choice(["ac", "dr", "max_hp"]), add=self.choice(["3", "-8"])),
                Modifier(
                    on=self.choice(["damage", "damage_from_source"]),
                    only=attack,
                    add=self.choice(["2 rage", "1d6 necrotic", "-1d4"]),
                ),
                Modifier(
                    on="damage_taken",
                    grants=self.choice(["resistant", "vulnerable", "immune"]),
                    only=(type_,),
                    unless=self.maybe(self.some(QUALITIES, 3), ()),
                ),
                Modifier(on="save", grants="evasion", only=("dexterity",)),
                Modifier(on=on, only=only, grants="advantage", except_while=("blinded", "prone")),
                self.choice(
                    [
                        *(Modifier(on=each, grants="barred") for each in _BARRED),
                        *(Modifier(on=each, add="12") for each in THRESHOLDS),
                        Modifier(on="least_face", add="3", only=("close", "two-handed")),
                        Modifier(on="effect", grants="immune", only=("charmed",)),
                        Modifier(on="effect", grants="immune", only=("Magic Missile",)),
                        Modifier(on="effect", grants="immune", only=("cursed",)),
                        Modifier(on="effect", grants="immune", only=("fire",)),
                        Modifier(on="attacked", grants="advantage", only=("others",)),
                        Modifier(on="save", grants="advantage", only=("toxic damage",)),
                    ]
                ),
            ]
        )

    def modifiers(self, least=0):
        return tuple(dict.fromkeys(self.modifier() for _ in range(self.randint(least, 3))))

    def applied(self, save=None, *, to_self=False):
        """Conditions and labels, each of which may need an earlier one."""
        names = self.sample([*_LABELS, "prone", "grappled", "poisoned", "stunned"], 3)
        turn = s.UntilTurn(
            edge=self.choice(["start", "end"]), whose=self.choice(["user", "target"])
        )
        return [
            s.ApplyStep(
                name=name,
                to_self=to_self,
                modifiers=self.maybe(self.modifiers(), (), 0.6),
                duration=self.maybe(self.choice([*_DURATIONS, turn, turn])),
                ends=self.maybe(self.some(ENDINGS, 2), ()),
                triggers=(
                    *self.maybe([s.Trigger.of_ongoing(Amount("1d6 fire"))], []),
                    *self.maybe([s.Trigger.of_save_ends(save or self.save())], []),
                ),
                form=self.maybe(self.choice(get_args(s.FormHp)), None, 0.05),
                needs=self.maybe(names[0]) if place else None,
            )
            for place, name in enumerate(names[: self.randint(0, 3)])
        ]

    def healing(self, *, to_self):
        step = s.HealStep(amount=self.choice(_PLAIN), temporary=self.flag(), to_self=to_self)
        return self.maybe([step], [])

    def for_the_user(self):
        return self.healing(to_self=True) + self.applied(to_self=True)

    def harm(self, save=None):
        damage = s.DamageStep(amount=self.choice(_DAMAGE), half=bool(save) and self.flag())
        drain = self.maybe([s.DrainStep(only=self.maybe("fire", None))], [])
        regain = s.RegainStep(
            only=self.maybe("fire", None), half=self.flag(), temporary=self.flag()
        )
        drain += self.maybe([regain], [], 0.2)
        return self.maybe([damage, *drain], [], 0.6) + self.applied(save)

    def effects(self):
        steps = []
        for _ in range(self.randint(0, 3)):
            save = self.save()
            saved = [s.SaveStep(save=save, fail=tuple(self.harm(save)))]
            choices = [self.harm(), saved, self.healing(to_self=False), self.for_the_user()]
            steps += self.choice([*choices, [self.care()]])
        return steps

    def care(self):
        names = tuple(self.sample(["poisoned", "blinded", "concentration", "Hex"], 3))
        return self.choice(
            [
                s.CureStep(names=names, one=self.flag()),
                s.CureStep(names=names[:1]),
                s.StabilizeStep(),
                s.ReviveStep(amount=self.maybe("1d4+1")),
            ]
        )

    def trigger(self):
        at, save = self.choice(list(OPENINGS)), self.save()
        damage = s.DamageStep(amount=self.choice(_DAMAGE))
        steps = [
            [s.HealStep(amount="4", temporary=True)],
            [damage, s.ApplyStep(name="stunned", duration=2)],
            [s.SaveStep(save=save, fail=(damage,), ends=self.flag(), advantage=self.flag())],
            [s.RegenerateStep(amount=5, unless=("fire", "acid"), defies_death=self.flag())],
            [],
        ]
        steps = [s.SurviveStep()] if at == "at_zero" else self.choice(steps)
        words = self.maybe("It flees, or else: hides.", "", 0.3 if steps else 1)
        tags = self.choice([(), (), ("close",), ("critical",), ("long", "critical")])
        only = tags if at in ("misses", "was_hit") else ()
        return s.Trigger(at=at, steps=tuple(steps), words=words, only=only)

    def with_moments(self):
        triggers = tuple(self.trigger() for _ in range(self.randint(1, 3)))
        return s.ApplyStep(name=NAME, modifiers=self.modifiers(), triggers=triggers)

    def attack(self):
        return s.AttackStep(
            bonus=self.randint(-3, 12),
            bonus_dice=self.maybe(self.choice(["1d4", "-1d4"])),
            range=self.choice(["close", "long"]),
            thrown=self.flag(),
            properties=self.maybe(self.choice([(), ("light",), ("heavy", "two-handed")])),
            count=self.maybe(3, 1),
            hit=tuple(self.effects()),
            miss=self.maybe((s.DamageStep(amount="3 acid"),), ()),
        )

    def multiattack(self):
        sizes = self.sample(range(1, 4), self.randint(1, 3))
        return s.MultiattackStep(
            alternatives=tuple(
                tuple(
                    s.Repeat(action=each.name, count=self.randint(1, 3))
                    for each in self.sample(SIBLINGS, size)
                )
                for size in sizes
            )
        )

    def steps(self, when):
        damage = s.DamageStep(amount=self.choice(_DAMAGE))
        save = self.save()
        saved = self.maybe([s.SaveStep(save=save, fail=tuple(self.harm(save)))], [])
        match when:
            case "chosen":
                attack = [*self.maybe(self.for_the_user(), []), self.attack()]
                rare = [[self.multiattack()], [self.with_moments()], [s.SlotStep(amount="2")]]
                rare.append([s.EscapeStep()])
                return self.choice([attack, self.effects(), self.effects(), self.choice(rare)])
            case "before_roll":
                return self.maybe([damage], [])
            case "on_hit":
                return [damage, *saved]
            case "when_hit" | "takes_damage":
                return [*self.for_the_user(), *saved]
            case "damaged":
                return [damage, *saved]
            case "at_zero":
                unless = self.some(["holy", "fire", "critical"], 3)
                return [s.SurviveStep(save=self.maybe(self.save()), unless=unless)]
            case "always":
                plain = s.ApplyStep(name=NAME, modifiers=self.modifiers(1))
                return [replace(self.choice([plain, self.with_moments()]), to_self=True)]
        return []

    def limit(self, fills):
        recharge = self.randint(1, 6) if fills == "recharge" else 6
        back = self.maybe(1, 0) if fills == "long_rest" else 0
        return Limit(size=self.randint(1, 3), fills=fills, recharge=recharge, short_rest=back)

    def action(self):
        when = self.choice([*get_args(When), *["chosen"] * 8])
        interruptions = Interruption(bonus=self.randint(-1, 4)), Interruption(save=self.save())
        action = Action(
            name=NAME,
            when=when,
            steps=tuple(self.steps(when)),
            unread=self.maybe(self.choice(_UNREAD), ""),
            **{
                "before_roll": {"to_hit": self.choice(["-5", "1d8"])},
                "when_hit": self.choice([{"reduces": "1d10+5"}, {"halves": True}]),
                "takes_damage": {"reduces": "1d12"},
                "foe_casts": {"interrupts": self.choice(interruptions)},
            }.get(when, {}),
        )
        if when == "always":
            return action
        costs = [
            Cost(resource=REACTION),
            Cost(resource=LEGENDARY, amount=self.randint(1, 3)),
            Cost(resource=LAIR),
            Cost(resource=self.choice(["Superiority dice", "Ki, or chi", "Actions"]), amount=2),
        ]
        action = replace(
            action,
            limits=tuple(map(self.limit, self.some(_FILLS, 2))),
            costs=self.some(costs, 2),
            spell=self.maybe(Spell(level=self.randint(0, 9), needs_slot=self.flag())),
            bonus_action=self.flag(),
            concentration=self.flag(),
            repeats=self.flag(),
        )
        if action.concentration or action.repeats:
            action = replace(action, duration=self.maybe(self.choice([1, 10, 600])))
        if action.alternatives:
            return action
        if action.spell and action.spell.level and action.steps and self.flag():
            grown = {"more": "1d6", "more_attacks": int(bool(action.attack)), "every": 2}
            action = replace(action, spell=replace(action.spell, **grown))
        joins = when in ("before_roll", "on_hit", "when_hit")
        return replace(
            action,
            area=self.maybe(20, 0),
            magical=self.flag(),
            only=self.some([self.choice(["close", "long"]), "heavy", "hurt"], 2) if joins else (),
            targets=self.maybe(3, 0),
            offered=self.maybe(self.some(get_args(OfferedAt), 2), ()),
        )

    def supply(self):
        def resource(name, fills, **more):
            limit = self.limit(fills)
            return Resource(
                name=name, limit=replace(limit, short_rest=0) if more else limit, **more
            )

        pool = [resource(NAME, self.choice(_FILLS))]
        levels = self.some(range(1, 10), 9)
        slots = [resource(f"level {each}", "long_rest", slot_level=each) for each in levels]
        pact = [resource("pact slots", "short_rest", slot_level=self.randint(1, 5))]
        dice = [resource(f"d{each} hit dice", "long_rest", hit_die=each) for each in (10, 8)]
        casting = Spellcasting(
            dc=self.maybe(15),
            to_hit=self.maybe(self.randint(-1, 7)),
            modifier=self.maybe(self.randint(-1, 5)),
            edition=self.choice([2014, 2024]),
        )
        resources = tuple(each for run in self.some([slots, pact, dice, pool], 3) for each in run)
        spellcasting = self.maybe(casting) if resources else casting
        return Supply(name=NAME, resources=resources, spellcasting=spellcasting)

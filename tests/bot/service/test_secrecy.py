"""Whatever happens in a fight, nothing that the channel or an onlooker gets holds a secret."""

import re
from dataclasses import replace
from random import Random
from string import ascii_lowercase

from hypothesis import example, given
from hypothesis import strategies as st

from bot.messages.parts import taps
from bot.service.use_cases import encounters, undo, views
from bot.service.use_cases.base import act
from rules.audience import PUBLIC
from rules.commands.edits import Edit, SetReduction
from rules.commands.health import Damage
from rules.commands.roster import AddCreatures, AddPrepared, Join, JoinParty
from rules.commands.turns import ChangeRule
from rules.model.character import Character
from rules.model.stats import Reduction
from rules.parsing.stats import StatChanges
from tests.bot.service.channel import GM, ONLOOKER, open_channel
from tests.rules.fight import BOOK
from tests.rules.random_fights import MEMBERS, Chooser, quick

# Every secret number is unlike any that is rolled or typed, so a leak can be searched for.
MAX_HP, AC, DR = 7351, 917, 613
HEAVY_BLOWS = (2000, 3000, 9000)


class Disguiser(Chooser):
    """Gives each creature a name of its own, and each of the GM's telltale numbers."""

    def action(self):
        action, name = super().action(), "Zq" + "".join(self.random.choices(ascii_lowercase, k=6))
        if self.random.random() < 0.08:
            return Edit(targets=self.some(), hidden=self.pick(True, False))
        match action:
            case Join():
                stats = replace(action.character.stats, name=name)
                return replace(action, character=Character.fresh(stats))
            case JoinParty() | AddPrepared():
                return self.action()
            case AddCreatures(owner=None):
                numbers = {"max_hp": MAX_HP, "ac": self.pick(AC, None)}
                armor = (Reduction(amount=DR),)
                stats = replace(action.stats, name=name, reductions=armor, notes="Psst", **numbers)
                return replace(action, stats=stats)
            case AddCreatures():
                return replace(action, stats=replace(action.stats, name=name))
            case Edit() if action.stats.get("name"):
                return replace(action, targets=action.targets[:1], stats=StatChanges(name=name))
            case Damage() if self.random.random() < 0.6:
                return replace(action, amount=str(self.pick(*HEAVY_BLOWS)))
            case SetReduction():
                return replace(action, source="ring", amount=0)
        return action


class Secrets:
    def __init__(self):
        self.names = set()
        self.once_seen, self.once_known = set(), set()
        self.first_seen_as = {}

    def check(self, channel, *, recap=False):
        creatures = channel.encounter.creatures
        self.names |= {c.name for c in creatures}
        self.once_seen |= {c.name for c in creatures if PUBLIC.sees(c)}
        # Copies have the same numbers, so one creature's being revealed spoils the search.
        self.once_known |= {c.id for c in creatures if PUBLIC.knows(c) and c.stats.notes}
        heard, channel.public = re.sub(r"<[^>]*>", "", "\n".join(channel.public)), []

        # The recap keeps what the table saw of a creature before it hid, and the log keeps what it
        # saw of an earlier creature of the same name.
        self.first_seen_as = {
            c.name: c.id for c in creatures if PUBLIC.sees(c)
        } | self.first_seen_as
        unseen = (c for c in creatures if c.hidden and not recap)
        hidden = {c.name for c in unseen if self.first_seen_as.get(c.name, c.id) == c.id}
        for name in self.names - self.once_seen | hidden:
            # A hidden creature's name may be the start of its visible copies' names.
            assert not re.search(rf"{name}(?! ?\d)", heard) or self._is_base(name), heard
        assert "Psst" not in heard
        if not self.once_known:
            numbers = {int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*\d", heard)}
            hp = {c.hp for c in creatures if c.stats.notes and c.hp > 200}
            dealt = {blow - DR for blow in HEAVY_BLOWS}
            assert not numbers & {MAX_HP, AC, DR, *hp, *dealt}, heard

    def _is_base(self, name):
        return any(seen.startswith(f"{name} ") for seen in self.once_seen)


@quick(25)
@example(158, "forlorn", False)
@given(st.integers(0, 2**32), st.sampled_from(sorted(BOOK.rulesets)), st.booleans())
def test_no_secret_reaches_the_channel_or_an_onlooker(seed, ruleset, counters):
    random, secrets = Random(seed), Secrets()
    with open_channel(random) as channel:
        channel.do(GM, encounters.start, ruleset, None, None)
        channel.do(GM, act, lambda _: ChangeRule("counters", str(counters)))
        for _ in range(50):
            if random.random() < 0.15:
                channel.do(GM, undo.reverse, redo=random.random() < 0.3)
            else:
                action = Disguiser(channel.encounter, random).action()
                member = (
                    GM
                    if action.acts_for(channel.encounter) is None
                    else random.choice([GM, GM, *MEMBERS])
                )
                channel.do(member, act, lambda _, action=action: action)
            channel.look_around()
            secrets.check(channel)
        channel.do(GM, encounters.end, taps.EndEncounter(1))
        secrets.check(channel, recap=True)
        channel.do(ONLOOKER, views.show_log)
        secrets.check(channel)

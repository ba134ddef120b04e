"""Until a hidden creature acts, the players see exactly what they would if it were not there."""

import re
from dataclasses import replace
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from bot.messages.parts import taps
from bot.service.use_cases import encounters
from bot.service.use_cases.base import act
from rules.commands.asked_rolls import AskForRoll
from rules.commands.attacks import AnswerBlow, TakeBlows
from rules.commands.edits import Edit
from rules.commands.health import Damage
from rules.commands.roster import AddCreatures, AddPrepared, Remove
from rules.commands.turns import ChangeRule, EndRound, EndTurn
from tests.bot.service.channel import GM, open_channel
from tests.rules.random_fights import MEMBERS, Chooser, quick

HIDDEN_PLAYER = 199


class SteadyDice:
    """A face depends on the step and the die, and not on what was rolled before."""

    step = 0

    def randint(self, low, high):
        return low + (self.step * 7) % (high - low + 1)


def in_sight(encounter, random):
    """An action of a fight in which nothing is hidden."""
    while True:
        match action := Chooser(encounter, random).action():
            case AddCreatures():
                return replace(action, hidden=False)
            case Edit(hidden=True) | AddPrepared():
                continue
            case AskForRoll(targets=()):  # It would reach a hidden hero, and so make it act.
                continue
            case EndTurn() | EndRound() if not encounter.creatures:
                continue
        return action


def out_of_sight(encounter, random):
    """Something that the GM does with hidden creatures alone."""
    hidden = replace(
        encounter, creatures=tuple(c for c in encounter.creatures if c.hidden), waiting=()
    )
    chooser = Chooser(hidden, random)
    if not hidden.creatures or random.random() < 0.4:
        while not isinstance(action := chooser.enter(), AddCreatures):
            pass
        return replace(action, hidden=True, owner=chooser.maybe(HIDDEN_PLAYER))
    targets = chooser.some()
    return chooser.pick(
        chooser.afflict(),
        Damage(targets=targets, amount=chooser.pick("3", "40")),
        Edit(targets=targets, initiative=chooser.pick(1, 10, 12, 25)),
        Remove(targets),
    )


def with_ids_of(ambush, plain, action):
    """A hidden creature's rolls use ids up, so the same blow may have another there."""
    seen = (each.id for each in ambush.waiting if not ambush.find(each.target).hidden)
    ids = dict(zip((each.id for each in plain.waiting), seen, strict=False))
    match action:
        case AnswerBlow():
            return replace(action, blow=ids.get(action.blow))
        case TakeBlows():
            return replace(action, up_to=ids.get(action.up_to))
    return action


def seen_after(channel, member, action):
    """What the channel, an onlooker, and the player who acted then see."""
    reply = channel.do(member, act, lambda _: action)
    if member != GM and reply:
        channel.hear(reply.message)
    channel.look_around()
    heard, channel.public = channel.public, []
    return [re.sub(r"<t:\d+:R>", "", text) for text in heard], reply and reply.private


@quick(20)
@given(st.integers(0, 2**32), st.booleans(), st.booleans())
def test_the_players_see_the_same_with_hidden_creatures_as_without(seed, counters, together):
    random, dice = Random(seed), SteadyDice()
    with open_channel(dice) as plain, open_channel(dice) as ambush:
        for channel in (plain, ambush):
            channel.overheard |= set(MEMBERS)
            channel.do(GM, encounters.start, None, None, None)
            channel.do(GM, act, lambda _: ChangeRule("counters", str(counters)))
            channel.do(GM, act, lambda _: ChangeRule("heroes_together", str(together)))
        for dice.step in range(1, 45):
            if random.random() < 0.4:
                secret = out_of_sight(ambush.encounter, random)
                ambush.do(GM, act, lambda _, secret=secret: secret)
            for channel in (plain, ambush):  # So that an id means the same creature in both.
                channel.db.execute("UPDATE encounters SET last_id = ?", [1000 * dice.step])
            action = in_sight(plain.encounter, random)
            member = (
                GM
                if action.acts_for(plain.encounter) is None
                else random.choice([GM, GM, *MEMBERS])
            )
            same = with_ids_of(ambush.encounter, plain.encounter, action)
            assert seen_after(ambush, member, same) == seen_after(plain, member, action), action
        for channel in (plain, ambush):
            channel.do(GM, encounters.end, taps.EndEncounter(1))
        assert ambush.public == plain.public

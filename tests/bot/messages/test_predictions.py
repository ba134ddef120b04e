"""Whatever a countdown or the board predicts comes true if nobody steps in."""

import re
from collections import Counter

import pytest
from hypothesis import given

from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.text import plain
from bot.messages.screens.board import board
from bot.messages.screens.countdown import countdown, outlook
from rules import events as e
from rules.audience import PUBLIC
from rules.mechanics.forecast import first_forecast
from rules.names import plural
from tests.rules.fight import BOOK, Fight
from tests.rules.random_fights import RandomFight, fights, quick
from tests.rules.test_forecast import SETTLED, able_players, calm, play_on, what_befalls

ENDS = {"burns to death": "burned", "drowns": "drowned", "dies": "executed", "gets up": "stood"}
VERB = "|".join(ENDS)


def views_of(fight):
    for step in list(fight)[::3]:
        encounter = calm(step.outcome.encounter)
        yield encounter, AudienceView(encounter, PUBLIC, BOOK, 1)


@quick(25)
@given(fights())
def test_the_one_thing_that_is_said_happens_first_and_when_it_is_said_to(fight):
    for encounter, view in views_of(fight):
        now = encounter.turn.round
        for creature in (c for c in PUBLIC.visible(encounter) if first_forecast(c, encounter)):
            end, round_, last, _, acted = what_befalls(creature, encounter)
            said, _, help_ = plain(outlook(creature, view)).partition("\n")
            if end == SETTLED:
                assert "Also dying" in help_
                continue
            able = [encounter.find(id_).name for id_ in acted if id_ not in creature.executioners]
            if "player can act" in help_:
                assert not able
            if names := re.search(r"([^.]+) can still help", help_):
                assert set(re.split(", | and ", names[1].strip())) <= set(able)
            row = plain(board(view, "x", None, only={creature.id}).card).partition("↳")[2]
            for text in (said, row.partition(" · ")[0]):
                assert [ENDS[verb] for verb in re.findall(VERB, text)] == [end], text
                rounds = [int(n) for n in re.findall(r"round (\d+)", text)]
                rounds += [now + int(n) for n in re.findall(r"in (\d+) round", text)]
                rounds += [now] * ("this round" in text)
                assert set(rounds) == {round_} or "when this turn ends" in text, text
            if "when this turn ends" in said:
                assert last.order == (now, encounter.turn.place.order)
            if whose := re.search(r"(?:as|before) (?!the )(.+)'s turn", said):
                assert not next(c for c in encounter.creatures if c.name == whose[1]).dead


def until_a_deadly_save(creature, encounter):
    """The round of its first death save, who acts before one that could kill, and if one comes."""
    rounds, round_, acted = [], encounter.turn.round, able_players(encounter)
    for _, outcome in play_on(encounter):
        for event in outcome.events:
            round_ = event.round if isinstance(event, e.RoundBegan) else round_
            if isinstance(event, e.DeathSaveRolled) and event.creature.id == creature.id:
                rounds.append(round_)
                if event.could_kill or len(rounds) == 2 or event.d20.natural == 20:
                    return rounds[0], acted, event.d20.natural != 20 or event.could_kill
        if rounds and not outcome.encounter.find(creature.id).dying:
            return rounds[0], acted, False
        acted += able_players(outcome.encounter)
    return None


def test_what_is_said_of_the_dying_comes_true():
    checked = Counter()
    for seed in range(40):
        for encounter, view in views_of(
            RandomFight(seed, "dnd5e", length=80, together=seed % 2 == 0)
        ):
            now, seen = encounter.turn.round, PUBLIC.visible(encounter)
            for creature in (c for c in seen if c.dying and not first_forecast(c, encounter)):
                round_, acted, reached = until_a_deadly_save(creature, encounter)
                said, _, notes = plain(outlook(creature, view)).partition("\n")
                rounds = [int(n) for n in re.findall(r"round (\d+)", said)]
                rounds += [now + int(n) for n in re.findall(r"in (\d+) round", said)]
                rounds += [now] * ("this round" in said or "save now" in said)
                assert set(rounds) == {round_} or "when this turn ends" in said, said
                saves, able = creature.death_saves, {encounter.find(id_).name for id_ in acted}
                assert re.match(rf"{saves.successes} success(es)?, {saves.failures} fail", notes)
                if "player can act" in notes:
                    assert not able
                    checked["nobody"] += 1
                if reached and (names := re.search(r"([^.]+) can still help", notes)):
                    assert set(re.split(", | and ", names[1].strip())) <= able
                    checked["helpers"] += 1
    assert min(checked["nobody"], checked["helpers"]) > 3


@quick(15)
@given(fights())
def test_a_condition_is_gone_once_the_round_that_is_named_is_over(fight):
    for encounter, view in views_of(fight):
        for line in map(plain, map(str, countdown(view))):
            if found := re.fullmatch(r"(.+) is (\w+) until round (\d+)\.", line):
                [id_] = [c.id for c in encounter.creatures if c.name == found[1]]
                later = next(
                    o.encounter for at, o in play_on(encounter) if at.round > int(found[3])
                )
                assert not any(c.name == found[2] and c.until for c in later.find(id_).conditions)


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        (lambda fight: fight, "Borin can still help: damage Captain, or heal or carry the victim."),
        (lambda fight: fight.edit("Captain", hidden=True), "help: heal or carry the victim."),
        (
            lambda fight: fight.inflict("Borin", "charmed", source="Captain"),
            "help: heal or carry the victim.",
        ),
        (lambda fight: fight.edit("Dov", size="large"), "damage Captain, or heal the victim."),
        (lambda fight: fight.inflict("Borin", "stunned"), "No player can act before then."),
    ],
)
def test_nobody_is_told_to_do_what_they_cannot(change, advice):
    fight = Fight().seat_party().edit("Borin, Dov", owner=7).next().drop("Dov").next()
    change(fight.execute("Dov", by="Captain"))
    view = AudienceView(fight.encounter, PUBLIC, BOOK, 1)
    assert plain(outlook(fight["Dov"], view)).endswith(advice)


def test_groups_have_english_plurals():
    names = [
        "Wolf",
        "Harpy",
        "Lich",
        "Swarm of Rats",
        "Watchman",
        "Human",
        "Orc Chief",
        "Twins",
        "影",
    ]
    assert list(map(plural, names)) == [
        *(
            "Wolves",
            "Harpies",
            "Liches",
            "Swarms of Rats",
            "Watchmen",
            "Humans",
            "Orc Chiefs",
            "Twins",
            "影 group",
        )
    ]

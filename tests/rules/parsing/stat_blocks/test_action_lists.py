import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import limits
from rules.amounts.parts import parse_amount
from rules.model.action import Trait
from rules.model.resource import LEGENDARY, Limit
from rules.model.steps import RegenerateStep
from rules.names import fold
from rules.parsing.named_texts import split_by_name
from rules.parsing.regeneration import only_regeneration
from rules.parsing.stat_blocks import parse_action_list
from tests.rules.fight import BOOK, refused
from tests.rules.parsing.readings import played, usage
from tests.rules.random_fights import quick

BEAK = ("Beak", "+4 to hit, 1d6 piercing + 2 fire + 3 slashing")
MENDS = "The newt regains 7 hit points at the start of each of its turns"


def action_list(*actions, **others):
    return parse_action_list(BOOK, actions=actions, **others)


def readings(*actions, **others):
    return {each.name: played(each) for each in action_list(*actions, **others).actions}


def test_a_creature_with_nothing_has_no_list():
    assert parse_action_list(BOOK, actions=[("", " ")]) is None


def test_a_multiattack_may_come_before_what_it_names():
    assert readings(("Multiattack", "2 beak"), BEAK)["Multiattack"] == "multiattack 2 Beak"


def test_a_multiattack_of_multiattacks_is_text():
    found = readings(("Frenzy", "2 flurry"), ("Flurry", "2 beak"), BEAK)
    assert (found["Frenzy"], found["Flurry"]) == ("text", "multiattack 2 Beak")


def test_a_bad_entry_becomes_text_and_loses_no_words():
    typo, limit = action_list(
        ("Peck (2/Day)", "2d6 slahsing"), ("Spit (Recharge 9)", "3 acid")
    ).actions
    assert (typo.kind, usage(typo), typo.unread) == ("text", {"long_rest": 2}, "2d6 slahsing")
    assert (limit.name, limit.limits, limit.unread) == ("Spit", (), "Spit (Recharge 9).")


def test_legendary_actions_have_a_cost_and_a_name_of_their_own():
    legendary = [("Peck", "The newt makes a beak attack."), ("Beak (Costs 2 Actions)", "2 beak")]
    _, peck, beak = action_list(BEAK, legendary=legendary).actions
    assert (played(peck), peck.cost_in(LEGENDARY)) == ("multiattack 1 Beak", 1)
    assert (beak.name, played(beak), beak.cost_in(LEGENDARY)) == (
        "Legendary Beak",
        "multiattack 2 Beak",
        2,
    )


@pytest.mark.parametrize(
    ("entry", "pool"),
    [
        (("", "The newt can take 2 legendary actions a round."), 2),
        (("The newt can take five legendary actions", "It rests after."), 5),
        (("Legendary Action Uses", "4 (5 at home). It picks from these."), 4),
        (("", "The newt can take 99 legendary actions."), 10),
    ],
)
def test_a_leading_entry_sets_the_pool_and_is_no_action(entry, pool):
    found = action_list(BEAK, legendary=[entry, ("Hop", "It hops.")])
    assert found.resources[fold(LEGENDARY)].limit.size == pool
    assert [each.name for each in found.actions] == ["Beak", "Hop"]


def test_options_become_actions_that_are_spent_together():
    text = (
        "The newt picks one of the following puffs.\n**Hot Puff.** DC 9 dex, 2d6 fire\n"
        "**Dull Puff.** The target must make a DC 9 Wisdom save or be stunned."
    ).replace("fire\n", "fire.\n")
    found = action_list(("Puffs (Recharge 5-6)", text))
    hot, dull = found.actions
    assert (hot.name, played(hot)) == ("Hot Puff", "save [DC 9 dex: 2d6 fire]")
    assert (dull.name, played(dull)) == ("Dull Puff", "save [DC 9 wis: stunned]")
    assert usage(hot) == usage(dull) == {"Puffs": 1}
    assert found.resources["puffs"].limit == Limit(fills="recharge", recharge=5)


def test_names_are_unique_and_short_and_cuts_are_marked():
    long_name, long_text = "Most Dreadful " * 4 + "Hop", "It hops. " * 300
    found = action_list(
        BEAK,
        ("BEAK.", "3"),
        ("", "3"),
        *[(long_name, long_text)] * 2,
        traits=[(long_name, long_text)],
    )
    names = [each.name for each in found.actions]
    assert names[:3] == ["Beak", "BEAK 2", "Action"]
    assert names[3].endswith("…")
    assert names[4].endswith("… 2")
    assert found.actions[3].unread.startswith(long_name)
    assert found.actions[3].unread.endswith("…")
    assert found.traits[0].text.endswith("…")


@pytest.mark.parametrize(
    "text",
    [
        "Its weapon attacks are magical.",
        "The newt's attacks are magical.",
        "Its weapon attacks count as magical for the purpose of overcoming resistance.",
    ],
)
def test_magic_weapons_make_weapon_attacks_magical(text):
    others = [("Ray", "spell attack +4, 3 fire"), ("Jab", "+1 to hit, 3"), ("Zap", "3 force")]
    found = readings(BEAK, *others, traits=[("Charmed Beak", text)])
    assert found == {
        "Beak": "attack +4 1d6 piercing magical + 2 fire + 3 slashing magical",
        "Ray": "attack +4 3 fire spell",
        "Jab": "attack +1 3 magical",
        "Zap": "damage 3 force",
    }


@pytest.mark.parametrize(
    "text",
    [
        "While it glows, its weapon attacks are magical.",
        "While it glows its attacks are magical.",
        "The newt's tail attacks are magical.",
    ],
)
def test_weapons_that_are_only_sometimes_magical_are_not_marked(text):
    found = readings(BEAK, traits=[("Moonlit", text)])
    assert "magical" not in found["Beak"]


def test_too_many_actions_or_traits_are_refused():
    assert len(action_list(*[("Hop", "3")] * limits.STORED_ACTIONS).actions) == 250
    with refused("at most 250 actions, not 251"):
        action_list(*[("Hop", "3")] * limits.STORED_ACTIONS, legendary=[("Hop", "3")])
    with refused("at most 40 traits, not 41"):
        action_list(traits=[("Damp", "It drips.")] * (limits.TRAITS + 1))


@pytest.mark.parametrize("section", ["traits", "actions"])
def test_regeneration_is_taken_and_its_words_stay_as_a_trait(section):
    entries = {"actions": [], section: [("Regeneration", f"{MENDS}.")]}
    found = parse_action_list(BOOK, **entries)
    assert list(map(only_regeneration, found.actions)) == [RegenerateStep(amount=7)]
    assert found.traits == (Trait(name="Regeneration", text=f"{MENDS}."),)


FRAGMENTS = (
    "+4 to hit|1d6 fire|3|DC 9 con|or|and|prone|half|save ends|ongoing 2|for 2 rounds|heal 1d4|beak"
    '|recharge 7|,|,|.|(|)|"|…|\ud800|Beak:|\n|**|Melee Attack Roll: +2|2 (1d4) acid damage'
    "|Failure:|Wisdom Saving Throw: DC 9|the target is|must make a DC 9 Wisdom save"
    "|It makes two|attacks"
)
TEXTS = st.lists(st.sampled_from(FRAGMENTS.split("|")), max_size=12).map(" ".join)


@quick(150)
@given(TEXTS, TEXTS)
def test_any_text_gives_a_list_that_the_engine_can_play(name, text):
    found = action_list(BEAK, (name, text), *split_by_name(text), traits=[(name, text)])
    steps = {each.name for each in found.actions if each.kind != "multiattack"}
    for action in found.actions:
        assert all(step.action in steps for way in action.alternatives for step in way)
        assert action.kind != "save" or sum(x.kind != "heal" for x in action.steps) == 1
        assert action.kind not in {"damage", "heal"} or parse_amount(action.amount, BOOK)
        unsaved = action.attack.hit if action.attack else action.steps
        assert not any(step.half for step in unsaved if step.kind == "damage")


@pytest.mark.parametrize(
    "name", ["Peck (2)", "Peck (Cost 2)", "Peck (2 Actions)", "Peck (2, 1/Day)"]
)
def test_a_number_after_a_legendary_action_is_its_cost(name):
    peck = action_list(BEAK, legendary=[(name, "One Beak attack.")]).by_name["Peck"]
    assert (peck.cost_in(LEGENDARY), peck.unread) == (2, "")


def test_a_cost_in_a_pool_that_the_monster_lacks_is_shown_and_not_asked_for():
    (scald,) = action_list(("Scald (Costs 1 Ember)", "3 fire")).actions
    assert (scald.costs, scald.unread) == ((), "Costs 1 Ember.")


def test_a_list_of_spells_with_no_commas_keeps_its_slots():
    text = "It has these spells prepared: 1st-level (3 slots): bless newt song cure wounds"
    found = action_list(traits=[("Spellcasting", text)])
    assert [each.name for each in found.actions] == ["Bless", "Cure Wounds", "Newt Song"]
    assert [(each.slot_level, each.limit.size) for each in found.slots] == [(1, 3)]


def test_an_innate_spell_that_is_spelt_out_takes_its_uses_from_the_list():
    spell = ("Fireball (3rd-Level; V, S, M)", "DC 9 dex, 2d6 fire")
    (fireball,) = action_list(spell, traits=[("Spellcasting", "2/day: fireball")]).actions
    assert (usage(fireball), fireball.spell.needs_slot) == ({"long_rest": 2}, False)
    assert (fireball.amount, fireball.unread) == ("2d6 fire", "")


def test_a_recharge_may_name_a_rest_after_a_colon():
    (roar,) = action_list(("Roar (Recharge: Short/Long Rest)", "3 thunder")).actions
    assert (usage(roar), roar.unread) == ({"short_rest": 1}, "")


def test_an_action_that_makes_another_regenerate_is_no_regeneration_of_its_own():
    text = "For 1 minute, the target regains 1 hit point at the start of each of its turns."
    [action] = parse_action_list(BOOK, actions=[("Regenerative Spit", text)]).actions
    assert action.kind == "text"


@pytest.mark.parametrize(
    "text",
    [
        "When a creature hits the vine with melee attack the old vine can make one Bite vs. it.",
        "When a creature vine can see hits it with attack vine can make one Bite attack vs. it.",
    ],
)
def test_a_reaction_that_lacks_its_small_words_strikes_back(text):
    bite = "Bite", "+4 to hit, 1d6 piercing"
    reaction = parse_action_list(BOOK, actions=[bite], reactions=[("Snap", text)]).actions[1]
    assert reaction.kind == "multiattack"
    assert re.fullmatch(r"Only when [^.]+ attack[^.]*\.", reaction.unread)

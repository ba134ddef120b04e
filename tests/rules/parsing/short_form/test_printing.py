from dataclasses import replace
from typing import get_args

import pytest

from rules.model.steps import DamageStep, PlainEffect, walk
from rules.parsing.entries import parse_entry, reads_back, short_form
from rules.parsing.short_form.settings import FLAGS
from tests.rules.fight import BOOK
from tests.rules.parsing.readings import read, read_back
from tests.rules.parsing.short_form.random_actions import SIBLINGS, RandomActions


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_any_action_reads_back_to_itself(seed):
    random = RandomActions(seed)
    for _ in range(200):
        action = random.action()
        assert read_back(action, SIBLINGS) == action, short_form(action, BOOK)


def test_any_supply_reads_back_to_itself():
    random = RandomActions(0)
    for _ in range(200):
        supply = random.supply()
        assert read_back(supply) == supply, short_form(supply, BOOK)


def test_regeneration_reads_back_to_itself():
    text = "regenerate 10 unless fire or acid, dies only if it cannot"
    [regeneration] = parse_entry("Heals", text, BOOK)
    assert short_form(regeneration, BOOK) == text


def test_an_action_that_has_no_short_form_is_known_not_to_read_back():
    action = replace(read("DC 12 dex, 1d6 fire"), imported=True)
    save = replace(action.save, fail=(*action.save.fail, DamageStep(amount="3 cold", half=True)))
    assert reads_back(action.name, action, BOOK, ())
    assert not reads_back(action.name, replace(action, steps=(save,)), BOOK, ())
    assert not reads_back(action.name, replace(action, steps=(), when="on_hit"), BOOK, ())


def test_the_longest_unread_words_read_back():
    action = replace(read("+5 to hit, 3"), unread=("word " * 400).strip())
    assert read_back(action) == action


@pytest.mark.slow
def test_the_random_actions_have_every_kind_of_plain_step():
    """A kind that they lacked could be printed in words that nothing reads."""
    random = RandomActions(0)
    steps = [step for _ in range(400) for step in walk(random.action().steps)]
    steps += [x for step in steps for each in getattr(step, "triggers", ()) for x in each.steps]
    assert set(map(type, steps)) >= set(get_args(PlainEffect))


@pytest.mark.parametrize("flag", FLAGS)
def test_every_flag_reads_back(flag):
    action = replace(read("DC 12 wis or charmed"), **{flag: True})
    assert read_back(action) == action

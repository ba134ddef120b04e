"""Every die, DC, bonus to hit, condition, duration and limit of a text is played or shown.

The words are found here with patterns of the test's own, and never with the reader's.
"""

import json
import re
from dataclasses import replace

import pytest
from python_calamine import CalamineWorkbook

from rules import limits
from rules.model.steps import UntilTurn, walk
from rules.parsing.named_texts import split_by_name
from rules.parsing.stat_blocks import parse_action_list
from tests.rules.fight import BOOK
from tests.rules.parsing.readings import read
from tests.samples import sample

ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
FACTS = {
    "dice": r"\b(\d+d\d+)\b",
    "dc": r"\bdc (\d+)",
    "to hit": r"([+-]\d+) to hit|attack roll: ([+-]\d+)",
    "condition": rf"\b({'|'.join(BOOK.conditions)})\b",
    "duration": r"\bfor (\d+ (?:round|minute|hour|day))",
    "turn": r"\buntil the (start|end) of [\w' -]{1,40} next turn",
    "recharge": r"\brecharge (\d)",
    "uses": r"\b(\d+)/day",
}
NOT_ACTIONS = {"special_abilities", "traits", "Traits", "higher_level", "document"}


def facts_in(text):
    text = " ".join(re.sub(r"[*_]", "", text).replace("’", "'").lower().split())
    return {
        (kind, "".join(found))
        for kind, pattern in FACTS.items()
        for found in re.findall(pattern, text)
    }


def facts_played(action):
    for limit in action.limits:
        if limit.fills == "own_turn":
            yield "turn", "start"
        yield (
            ("recharge", str(limit.recharge))
            if limit.fills == "recharge"
            else ("uses", str(limit.size))
        )
    at_moments = [x for each in action.effects for trigger in each.triggers for x in trigger.steps]
    for step in walk([*action.steps, *at_moments]):
        for field in ("amount", "ongoing", "bonus_dice", "duration"):
            yield from facts_in(str(getattr(step, field, "")))
        for save in filter(None, (getattr(step, "save", None), getattr(step, "save_ends", None))):
            yield "dc", str(save.dc)
        if step.kind == "save" and step.immune_on_success:
            yield "duration", "24 hour"
        elif step.kind == "attack":
            yield "to hit", f"{step.bonus:+}"
        elif step.kind == "effect":
            yield "condition", step.name
            yield "dc", str(step.escape_dc)
            yield from (("condition", tag) for each in step.modifiers for tag in each.only)
            if isinstance(step.duration, UntilTurn):
                yield "turn", step.duration.edge
            elif isinstance(step.duration, int):
                yield from (("duration", f"{step.duration / n:g} {u}") for u, n in ROUNDS.items())


def lost(text, actions, supplies=(), traits=()):
    kept = {fact for each in actions for fact in (*facts_played(each), *facts_in(each.unread))}
    kept |= facts_in(" ".join(each.text for each in traits))
    for limit in (resource.limit for each in supplies for resource in each.resources):
        kept |= {("recharge", str(limit.recharge)), ("uses", str(limit.size))}
    for line in (each.spellcasting for each in supplies if each.spellcasting):
        kept |= {("dc", str(line.dc)), ("to hit", f"{line.to_hit or 0:+}")}
    return facts_in(text) - kept


def named_texts(value):
    """Everything in a JSON document that has a name and a description."""
    if isinstance(value, dict):
        name = value.get("name") or value.get("Name")
        text = value.get("desc") or value.get("Content")
        if name and text:
            yield name, " ".join(text) if isinstance(text, list) else text
        value = [each for key, each in value.items() if key not in NOT_ACTIONS]
    for each in value if isinstance(value, list) else ():
        yield from named_texts(each)


def entries_of(file):
    if file.endswith(".json"):
        return named_texts(json.loads(sample(file).read_bytes()))
    rows = (
        CalamineWorkbook.from_path(sample(file))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    cells = (cell for row in rows for cell in row if isinstance(cell, str) and "DC" in cell)
    return (
        entry
        for cell in cells
        for entry in split_by_name(re.sub("<.*?>", "", cell.replace("</p>", "\n")))
    )


@pytest.mark.parametrize(
    "file",
    [
        "5e-bits-monsters.json",
        "5e-bits-spells.json",
        "improved-initiative-creatures.json",
        "monster-sheet.xlsx",
        "open5e-2024-actions.json",
        "open5e-2024-spells.json",
        "open5e-v1-page.json",
        "open5e-v2-creature.json",
    ],
)
@pytest.mark.slow
def test_nothing_that_could_change_play_is_lost(file):
    entries = {each for each in entries_of(file) if len(each[1]) <= limits.ACTION_TEXT_LENGTH}
    losses = {}
    for name, text in sorted(entries):
        found = parse_action_list(BOOK, actions=[(name, text)])
        if missing := lost(f"{name} {text}", found.actions, found.supplies, found.traits):
            losses[name, text] = missing
    assert entries
    assert losses == {}


def test_the_check_sees_each_kind_of_loss():
    text = (
        "(Recharge 5-6) Melee Weapon Attack: +4 to hit, one target. Hit: 3 (1d6) fire damage. The "
        "target must succeed on a DC 9 Wisdom save or be stunned for 2 rounds. It has 3/day. It "
        "glows until the end of its next turn."
    )
    action = read(text)
    assert lost(text, [action]) == set()
    emptied = replace(action, steps=(), limits=(), unread="")
    assert {kind for kind, _ in lost(text, [emptied])} == set(FACTS)

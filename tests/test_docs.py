"""The docs say what the bot does."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.host.settings import PREFIX, Settings
from rules import limits
from rules.amounts.parts import parse_amount
from rules.parsing.entries import parse_action, parse_entry, short_form
from rules.parsing.stat_line.reader import read_stat_line
from rules.parsing.stat_line.stated import Stated
from tests.bot.tabletop import open_tabletop
from tests.rules.fight import BOOK

ROOT = Path(__file__).parents[1]
PAGES = {
    str(page.relative_to(ROOT).as_posix()): page
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}


def read(name):
    return PAGES[name].read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(name), re.DOTALL | re.MULTILINE)


@pytest.fixture
async def table(tmp_path):
    async with open_tabletop(tmp_path / "docs.db") as table:
        yield table


@pytest.mark.parametrize("page", [name for name in PAGES if blocks(name, "play")])
async def test_the_examples_of_a_page_play_out_as_shown(table, page):
    members = {"GM": table.gm, "You": table.ana, "Player": table.ana, "Friend": table.ben}
    for line in "".join(blocks(page, "play")).splitlines():
        if typed := re.fullmatch(r"(\w+): (/.*)", line):
            command, *options = re.split(r" ([a-z_]+):", typed[2])
            pairs = zip(options[::2], options[1::2], strict=True)
            said = await members[typed[1]](command + "".join(f' {k}="{v}"' for k, v in pairs))
            # Every reply but a refusal begins with an icon, or with the round.
            assert not said.text[0].isascii() or said.text.startswith("Round"), said.text
        else:
            assert line in f"{said.text}\n{said.news}"


async def test_the_reference_lists_every_command_with_its_options(table):
    rows = re.findall(r"^\| `/([a-z -]+)` \|([^|]*)\|", read("docs/commands.md"), re.MULTILINE)
    assert {name: options.split() for name, options in rows} == {
        command.qualified_name: [
            p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters
        ]
        for command in table.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }


def test_the_references_amounts_are_read_as_it_says():
    section = read("docs/commands.md").split("## Amounts")[1].split("## ")[0]
    for typed in re.findall(r"`([^`]+)`", section.split("all work")[0]):
        assert parse_amount(typed, BOOK)
    rows = re.findall(r"^\| `(.+)` \| (.+) \|$", section, re.MULTILINE)
    assert rows
    for typed, meaning in rows:
        parts = parse_amount(typed, BOOK)
        assert "; ".join(" ".join([*part.qualities, part.type]) for part in parts) == meaning


def test_the_reference_states_every_limit_of_the_rules():
    phrases = {
        "CREATURES": ["{} creatures,"],
        "SUMMONED": ["{} summons"],
        "NAME_LENGTH": ["{} characters in a name"],
        "HP": ["{} HP"],
        "MODIFIER": ["{} for a bonus"],
        "ROUNDS": ["over {} rounds"],
        "NOTES_LENGTH": ["{} in a note"],
        "STAT_LINE_LENGTH": ["{} in a list, stat line"],
        "LIST_LENGTH": ["{} in a list"],
        "ACTION_TEXT_LENGTH": ["{} in a list, stat line or action"],
        "AMOUNT_LENGTH": ["amount | {} characters"],
        "DICE": ["{} dice,"],
        "SIDES": ["{} sides"],
        "BRACKET_DEPTH": ["{} levels of brackets"],
        "EFFECTS": ["{} each of conditions"],
        "WAITING_BLOWS": ["{} waiting blows"],
        "STORED_ACTIONS": ["creature | {} actions"],
        "TRAITS": ["{} traits", "{0} modifiers and {0} moments"],
        "SUPPLIES": ["{} pools"],
        "BLOWS_AT_ONCE": ["{} blows"],
        "ASKED_ROLLS": ["asked rolls | {}."],
        "ANSWERS": ["{0} add-ons and {0} reactions"],
        "WORKLOAD": ["{}, counting"],
        "MULTIATTACK_ATTACKS": ["{} attacks"],
        "MULTIATTACK_ALTERNATIVES": ["{} alternatives"],
        "STEPS": ["{} effects"],
        "MODIFIERS_OF_A_STEP": ["each with {} modifiers"],
        "TRIGGERS_OF_A_STEP": ["and {} moments."],
        "MODIFIERS": ["{} modifiers from effects"],
        "USES": ["{} uses"],
        "SPELL_LEVEL": ["spell level {}"],
        "LEGENDARY_POOL": ["{} legendary actions"],
    }
    in_rounds = {"HOUR", "DAY", "LONGEST_DURATION"}
    assert set(filter(str.isupper, vars(limits))) == {*phrases, *in_rounds}
    section = read("docs/commands.md").split("## Limits")[1]
    assert f" {limits.LONGEST_DURATION // limits.DAY} days" in section
    for name, patterns in phrases.items():
        for pattern in patterns:
            assert " " + pattern.format(f"{getattr(limits, name):,}") in section


def test_the_short_forms_are_read_whole():
    rows = re.findall(r"^\| .+ \| `(.+)` \|$", read("docs/actions.md"), re.MULTILINE)
    features = (ROOT / "data" / "features.toml").read_text("utf-8")
    rarer = re.findall(r"^#   [^`\n]+: `(.+)`$", features, re.MULTILINE)
    siblings = [parse_action(name, "+1 to hit, 1", BOOK) for name in ("Bite", "Claw")]
    assert len(rows) > 10
    assert len(rarer) > 10
    for text in (*rows, *rarer):
        [entry] = parse_entry("Example", text, BOOK, siblings)
        assert "Not played" not in short_form(entry, BOOK), text


async def test_every_key_of_the_export_is_documented(table):
    await table.gm("/encounter start")
    await table.gm("/creature add name=Goblin")
    export = await table.export()
    cells = re.findall(
        r"^\| (`.+?`) \|", read("docs/commands.md").split("## The export")[1], re.MULTILINE
    )
    assert set(re.findall(r"\w+", " ".join(cells))) == {*export, *export["creatures"][0]}


def test_every_setting_is_documented():
    names = {f"{PREFIX}{name.upper()}" for name in Settings.model_fields if name != "token"}
    listed = re.findall(rf"^\| `({PREFIX}\w+)`", read("docs/operating.md"), re.MULTILINE)
    assert set(listed) == names
    assert set(re.findall(rf"{PREFIX}\w+", (ROOT / ".env.example").read_text())) <= names


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for file, _, heading in (
        link.partition("#") for link in re.findall(r"\]\((?!http)([^)]+)\)", read(page))
    ):
        target = PAGES[page].parent / file if file else PAGES[page]
        assert target.exists(), file
        if heading:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert heading in [each.lower().replace(" ", "-") for each in headings]


def test_the_stat_lines_are_read():
    rows = re.findall(r"^\| .+ \| `(.+)` \|$", read("docs/stat-lines.md"), re.MULTILINE)
    assert len(rows) > 10
    for text in rows:
        assert read_stat_line(text, BOOK) != Stated(), text

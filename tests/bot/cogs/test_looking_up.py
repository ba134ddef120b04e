"""`/rules` and `/help` answer the words that people use, on pages that fit a phone."""

import re
from dataclasses import replace

import pytest

from bot.content import DATA, read
from bot.messages.pages.reference import CONTENTS, FIRST_HELP, look_up, words
from bot.messages.pages.topics import Topic, help_topics, holds, rule_topics
from bot.messages.parts.tap import parse_id
from bot.messages.parts.text import plain
from rules.abilities import ABILITIES
from rules.parsing.house_rules import parse_value
from tests.rules.fight import BOOK

TOPICS = rule_topics() | help_topics()
KNOCKOUT = BOOK.rulesets["knockout"]
RULESETS = BOOK.rulesets | {"all on": replace(KNOCKOUT, counters=True, heroes_together=True)}
MOST_CHARACTERS = 700  # tests/demo/test_reference.py measures the pages in a browser.


def text_for(word, ruleset=KNOCKOUT):
    page = look_up(word, BOOK, ruleset)
    return plain(page.card or page.text)


def leads_to(page):
    ids = [each.id for row in page.rows for each in row]
    ids += [each.value for menu in page.menus for each in menu.choices]
    return [parse_id(each).topic for each in ids]


async def test_both_commands_answer_the_same_everyday_words(empty):
    for command in ("rules", "help"):
        for word, answer in {
            "0 HP": "recovery clock of 3 rounds",
            "hit dice": "its roll + Fortitude",
            "edit": "Edit numbers",
            "cover": "adds 2 to AC",
            "privacy": "button to erase it",
        }.items():
            assert answer in (await empty.eve(f"/{command}", topic=word)).text
        assert "Did you mean" in (await empty.eve(f"/{command} topic=dieing")).text


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("Dying", "executed"),
        ("monster", "band"),
        ("dice", "Typing amounts"),
        ("reduction", "DR from all sources"),
        ("moments", "at a moment"),
        ("count of targets", "Only a GM may exceed"),
        ("forms", "Wild Shape"),
        ("legendary", "is cued"),
        ("lair", "initiative 20"),
        ("surprise", "first turn"),
        ("abilities", "ability's modifier"),
        ("ask", "Roll the rest"),
        ("contest", "a tie changes nothing"),
        ("heroes_together", "share one slot"),
        ("at zero", "`down` here"),
        ("cold", "Frost"),
        ("longsword", "1d8"),
    ],
)
def test_a_word_finds_its_page(word, answer):
    assert answer in text_for(word)


@pytest.mark.parametrize("typed", ["d", "zzz"])
def test_a_word_that_fits_several_topics_or_none_is_not_guessed(typed):
    assert look_up(typed, BOOK, KNOCKOUT) is None


async def test_a_spell_has_a_button_to_its_rule(empty):
    assert "stop" in (await empty.eve("/rules topic=counterspell")).text
    assert "A spell waits" in (await empty.eve.click("Stopping spells")).text


async def test_help_and_its_buttons_follow_the_fights_ruleset(empty):
    await empty.gm("/encounter start ruleset=dnd5e")
    await empty.eve("/help")
    text = (await empty.eve.click("Down at 0 HP")).text
    assert ("rolls death saves" in text, "rounds" in text) == (True, False)


async def test_help_works_in_a_fight_that_cannot_be_read(table):
    table.expects_errors = True
    await table.sql("UPDATE snapshots SET state = '{'")
    assert "Tap Join" in (await table.ana("/help")).text


def test_a_rule_that_is_turned_off_says_so_and_gives_way_to_one_that_is_played():
    assert "Not in these rules" in text_for("counters")
    assert "Not in these rules" not in text_for("counters", RULESETS["all on"])
    assert "block and intercept" in leads_to(look_up("counters", BOOK, KNOCKOUT))
    assert text_for("dying").startswith("Down")
    assert text_for("dying", RULESETS["dnd5e"]).startswith("Death saves")


@pytest.mark.parametrize("name", RULESETS)
def test_taps_reach_every_topic_that_is_played_and_each_page_is_short(name):
    ruleset, reached = RULESETS[name], [CONTENTS, FIRST_HELP]
    for topic in reached:  # The list grows as it is read.
        page = look_up(topic, BOOK, ruleset)
        text = page.card or page.text
        assert len(plain(text)) <= MOST_CHARACTERS, topic
        assert "\n" in text, topic
        assert not re.search(r"ruling|[{}]|\[\w+=", text), topic
        assert sum(map(len, page.rows)) <= 9, topic
        reached += (each for each in leads_to(page) if each not in reached)
    played = {each for each, topic in TOPICS.items() if holds(topic.needs, ruleset)}
    assert played | set(BOOK.conditions) <= set(reached)


def test_topics_refer_only_to_pages_and_settings_that_exist():
    assert len(TOPICS) == sum(
        len(read(DATA / f"{file}.toml", dict[str, Topic])) for file in ("mechanics", "help")
    )
    known = words(BOOK)
    for name, topic in TOPICS.items():
        assert all(known[each] == (each,) for each in topic.see), name
        assert not any([BOOK.rows.find(name), BOOK.weapons.find(name)]), "it would hide that row"
        for needs in filter(None, [topic.needs, *(n for n, _ in topic.paragraphs(BOOK, KNOCKOUT))]):
            setting, value = needs.split("=")
            assert holds(
                needs, replace(KNOCKOUT, **{setting: parse_value(setting, value, KNOCKOUT)})
            )


async def test_topics_name_only_commands_that_exist(empty):
    names = {command.qualified_name for command in empty.bot.tree.walk_commands()}
    texts = " ".join(topic.text for topic in TOPICS.values())
    assert set(re.findall(r"`/([a-z -]+)`", texts)) <= names


async def test_stat_lines_and_every_mastery_can_be_looked_up(empty):
    assert "84 HP" in (await empty.ana("/rules topic='stat line'")).text
    for name in BOOK.weapons.masteries:
        said = await empty.ana("/rules", topic=name)
        assert said.text.startswith("Weapon masteries") or "Weapon masteries" in said.buttons


def test_the_example_creature_has_the_abilities_that_rows_need():
    needs = re.compile(rf"\{{(?:{'|'.join(ABILITIES)})")
    names = [name for name, row in BOOK.rows.by_name.items() if needs.search(row.text)]
    assert "Aura of Protection" in names
    for name in names:
        assert "for lack of" not in look_up(name, BOOK, BOOK.rulesets["dnd5e"]).card

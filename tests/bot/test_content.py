import re
from dataclasses import fields, replace

import pytest

from bot.content import DATA, ContentError, load_book
from rules.model.rulebook import Condition

BOOK = load_book()
KNOCKOUT = (DATA / "rulesets" / "knockout.toml").read_text("utf-8")


def test_a_hosts_folder_adds_rulesets_and_may_replace_ours(tmp_path):
    gritty = KNOCKOUT.replace("recovery_rounds = 3", "recovery_rounds = 6")
    (tmp_path / "Gritty.TOML").write_text(gritty, "utf-8-sig")
    (tmp_path / "lethal.toml").write_text(gritty)
    (tmp_path / "notes.txt").write_text("not a ruleset")
    expected = replace(BOOK.rulesets["knockout"], recovery_rounds=6)
    assert load_book(tmp_path).rulesets == BOOK.rulesets | {"gritty": expected, "lethal": expected}


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("counters", "countres", "countres: no such key"),
        ("counters = false", "", "counters: Field required"),
        ('"down"', '"asleep"', "at_zero: .*'down', 'dying' or 'dead'"),
        ("hazard_rounds = 2", "hazard_rounds = 0", "hazard_rounds: .* 1"),
        ('"down"', "down", "line 2"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(tmp_path, old, new, mistake):
    (tmp_path / "mine.toml").write_text(KNOCKOUT.replace(old, new))
    with pytest.raises(ContentError, match=rf"mine\.toml: .*{mistake}"):
        load_book(tmp_path)


def test_a_file_in_another_encoding_is_named(tmp_path):
    (tmp_path / "mine.toml").write_text(KNOCKOUT, "utf-16")
    with pytest.raises(ContentError, match=r"mine\.toml: save it as UTF-8"):
        load_book(tmp_path)


@pytest.mark.parametrize(
    ("name", "why"),
    [("x" * 101, "1 to 100"), ("🎲" * 51, "1 to 100"), (" ", "1 to 100"), ("Léthal", "'lethal'")],
)
def test_a_name_that_members_could_not_pick_stops_the_start(tmp_path, name, why):
    (tmp_path / f"{name}.toml").write_text(KNOCKOUT)
    with pytest.raises(ContentError, match=f"rename '{name.lower()}.toml', since .*{why}"):
        load_book(tmp_path)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(ContentError, match="nowhere: there is no such folder"):
        load_book(tmp_path / "nowhere")


def test_the_conditions_file_explains_every_field():
    header = (DATA / "conditions.toml").read_text("utf-8").split("\n\n")[0]
    explained = re.findall(r"^#   (\w+(?:, \w+)*)  ", header, re.MULTILINE)
    assert set(", ".join(explained).split(", ")) == {field.name for field in fields(Condition)}

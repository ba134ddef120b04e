import pytest


async def test_only_the_last_item_of_a_list_is_completed(table):
    assert await table.ana.suggestions("damage", "target", "aria,bo") == ["aria, Borin"]
    assert "aria, Aria" not in await table.ana.suggestions("damage", "target", "aria, ")


async def test_copies_are_offered_alone_and_together(table):
    await table.gm("/creature add name=Éel hp=5 count=2")
    assert await table.ana.suggestions("damage", "target", "ee") == ["Éel 1", "Éel 2", "Éel"]


async def test_suggestions_keep_within_discords_limits(table):
    await table.gm("/creature add name=Rat hp=5 count=100")
    assert len(await table.ana.suggestions("damage", "target", "rat")) == 25
    assert await table.ana.suggestions("damage", "target", "x" * 98 + ", ") == []


async def test_each_option_offers_what_it_can_take(table):
    await table.gm("/damage target=Dov amount=99")
    await table.gm("/creature kill target=Captain")
    await table.gm("/condition add target=Aria condition=hexed")
    for command, option, typed, expected in [
        ("carry", "target", "", ["Dov"]),
        ("creature revive", "target", "", ["Captain"]),
        ("attack", "by", "", ["Aria"]),
        ("damage", "by", "", ["Aria", "nobody"]),
        ("damage", "type", "li", ["lightning"]),
        ("condition add", "condition", "pe", ["petrified"]),
        ("condition add", "until", "end of b", ["end of Borin"]),
        ("condition remove", "condition", "h", ["hexed"]),
        ("creature defense", "unless", "magical, s", ["magical, silvered"]),
        ("levelup", "target", "", ["Aria"]),
        ("rules", "topic", "drow", ["drowning"]),
        ("help", "topic", "amo", ["amounts"]),
    ]:
        assert await table.ana.suggestions(command, option, typed) == expected, (command, option)


@pytest.mark.parametrize(
    ("command", "setting", "expected"),
    [
        ("encounter rule", "at_zero", ["down", "dying", "dead"]),
        ("encounter rule", "nonsense", []),
        ("server rule", "ruleset", ["dnd5e", "forlorn", "knockout", "lethal", "default"]),
    ],
)
async def test_a_rules_values_follow_its_setting(table, command, setting, expected):
    assert await table.gm.suggestions(command, "value", setting=setting) == expected


async def test_with_no_encounter_there_are_no_names(empty):
    assert await empty.ana.suggestions("damage", "target") == []


async def test_an_exact_match_comes_first_and_then_a_new_name_as_it_is_typed(table):
    await table.gm("/creature add name=goblin count=2")
    await table.gm("/creature add name=Allip hp=5 initiative=30")
    assert await table.ana.suggestions("damage", "target", "goblin") == [
        "Goblin",
        "Goblin 1",
        "Goblin 2",
    ]
    assert await table.ana.suggestions("damage", "target", "all") == ["all", "Allip"]
    assert await table.ana.suggestions("join", "name", "Ari") == ["Ari", "Aria"]
    assert await table.gm.suggestions("creature add", "name", "wolf") == ["Wolf"]


async def test_a_pool_is_offered_for_removal_and_not_for_use(table):
    await table.ana('/action add target=Aria name=Ki text="pool 2/day"')
    assert await table.ana.suggestions("action remove", "name", target="Aria") == ["Ki"]
    assert "Ki" not in await table.ana.suggestions("use", "action", by="Aria")

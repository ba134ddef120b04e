"""A refusal names the limit that was passed, in words that a member has seen."""

ADD = "/action add target=Aria name=Trick text="
REFUSALS = {
    "/join name=Zed hp=3 ac=5000": "Armor class must be at most 1,000, not 5000.",
    "/levelup target=Aria gain=5": "Maximum HP must be at most 1,000,000",
    f"/creature add name={'x' * 40} hp=1 count=12": "to 37 characters",
    ADD + "'blinded for 0 hours'": "A duration is at least 1 round.",
    ADD + "'blinded for 2000 rounds'": "over 1,000 rounds in minutes or hours",
    ADD + "'+21d4 to attacks'": "at most 20 plain dice",
    ADD + "'spellcasting DC 1001'": "A DC must be from 0 to 1,000",
    ADD + "'+1 AC, level 1, concentration up to 1 hour, up to 400 days from level 3'": (
        "at most a year, unlike up to 400 days"
    ),
}


async def test_a_command_past_a_limit_is_told_which(table):
    await table.gm("/creature edit target=Aria max_hp=1000000")
    for command, words in REFUSALS.items():
        assert words in (await table.gm(command)).text


async def test_too_many_modifiers_are_not_called_too_many_conditions(table):
    modifiers = ", ".join(f"+{each} AC" for each in range(1, 16))
    for label in ("ash", "birch", "cedar", "elm", "fir", "oak", "yew"):
        said = await table.gm("/condition add target=Dov", condition=label, modifiers=modifiers)
    assert "with 100 modifiers" in said.text


async def test_a_form_names_its_own_limit_and_no_option_of_a_command(table):
    await table.ana.click("My panel")
    await table.ana.click("Tools…")
    form = await table.ana.click("Summon")
    said = await table.ana.fill(form, name="Wolf", count="300")
    assert "How many must be from 1 to 24" in said.text
    form = await table.gm.click("Add monster")
    said = await table.gm.fill(form, name="Imp", numbers="5, initiative 5000")
    assert "Initiative must be from -1,000 to 1,000" in said.text

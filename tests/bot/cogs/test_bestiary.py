import pytest

from bot.cogs import files
from bot.service.use_cases import bestiary

SHEET = b"Name;Hit Points;AC;Resistances;Habitat\nMudling;13 (2d8+4);11;fire;bog\nGoblin;30;;;\n"


def file(data):
    return "monsters.csv", data


@pytest.mark.no_shortcuts
async def test_an_import_is_reported_and_its_monsters_can_be_added(table):
    said = await table.admin("/bestiary import", file=file(SHEET))
    assert said.private
    assert "Imported 2 monsters" in said.text
    assert "Habitat" in said.text
    await table.gm("/encounter gm member=@admin")
    await table.admin("/creature add name=mudling hp=20")
    await table.admin("/creature add name=goblin")
    await table.ana('/damage target="mudling, goblin" amount="10 fire"')
    assert [(await table.creature(name))["hp"] for name in ("Mudling", "Goblin")] == [15, 20]


async def test_a_bad_row_is_named_and_the_others_are_imported(table):
    said = await table.admin("/bestiary import", file=file(SHEET + b"Wisp;lots;;;\n"))
    assert said.private
    assert "Row 4 (Wisp)" in said.text
    assert "Mudling" in (await table.admin("/bestiary list")).text


async def test_a_file_past_the_limit_is_refused_unread(table):
    said = await table.admin("/bestiary import", file=file(b"x" * (8 * 2**20 + 1)))
    assert "8 MiB" in said.text
    assert not said.result.deferred


async def test_the_template_imports_as_it_is(table):
    template = await (await table.eve("/bestiary template")).file()
    assert "Imported" in (await table.admin("/bestiary import", file=file(template.encode()))).text


async def test_the_servers_bestiary_is_the_keepers_alone_even_for_a_gm(table):
    await table.admin("/bestiary import", file=file(SHEET))
    for line in (
        "/bestiary delete name=Mudling",
        "/bestiary list search=mud",
        "/creature add name=Mudlin",
    ):
        assert "Did you mean Mudling" not in await table.gm.is_refused(line)
    assert "Mudling" not in await table.gm.is_refused("/bestiary list")
    assert await table.gm.suggestions("creature add", "name", "mud") == ["mud"]
    assert await table.admin.suggestions("creature add", "name", "mud") == ["mud", "Mudling"]
    assert (
        "13 HP\nAC 11 · resistant to fire" in (await table.admin("/bestiary list search=mud")).text
    )
    await table.admin("/server gm-role", role=table.guild.default_role)
    assert "Mudling" in (await table.gm("/bestiary list")).text


@pytest.mark.parametrize(("who", "options"), [("gm", ""), ("admin", "private=true")])
async def test_every_member_has_a_bestiary_that_nobody_else_reads(table, who, options):
    owner, other = getattr(table, who), table.member("keeper", roles=[table.admins])
    assert (
        "your own bestiary" in (await owner(f"/bestiary import {options}", file=file(SHEET))).text
    )
    assert "Mudling" in (await owner("/bestiary list")).text
    assert "Mudling" not in (await other("/bestiary list")).text
    await owner(f"/bestiary delete name=all {options}")
    await owner.click("Delete them all")
    assert "Mudling" not in (await owner("/bestiary list")).text


async def test_a_pasted_stat_block_comes_in_with_its_actions(table):
    start = "Half-Drowned Oaf\nArmor Class 9\nHit Points 21\nActions"
    rest = "Oar. Melee Weapon Attack: +3 to hit. Hit: 4 (1d6 + 1)\nbludgeoning damage."
    said = await table.gm.submit(await table.gm("/bestiary paste"), start=start, rest=rest)
    assert "Imported 1 monster" in said.text
    await table.gm("/creature add name='half drowned oaf'")
    [oar] = (await table.creature("Half-Drowned Oaf"))["actions"]
    assert (oar["name"], oar["bonus"], oar["damage"]) == ("Oar", 3, "1d6+1 bludgeoning")


async def test_a_stat_block_that_cannot_be_read_is_given_back(empty):
    typed = "Bog Thing\nIt is *big*, and bites."
    said = await empty.gm.submit(await empty.gm("/bestiary paste"), start=typed)
    assert "no stat block" in said.text
    assert said.text.endswith(typed)


async def test_a_creature_of_the_fight_can_be_saved_and_deleted(table):
    await table.admin("/encounter gm member=@admin")
    await table.admin("/creature add name=Thug hp=11 ac=12 count=2")
    await table.admin('/bestiary save target="thug 2"')
    await table.admin("/creature add name=thug")
    assert (await table.creature("Thug 3"))["ac"] == 12
    await table.admin("/bestiary delete name=THUG")
    await table.admin.is_refused("/creature add name=thug")


async def test_deleting_them_all_asks_first(table):
    await table.admin("/bestiary import", file=file(SHEET))
    await table.admin("/bestiary delete name=all")
    assert "Mudling" in (await table.admin("/bestiary list")).text
    await table.admin.click("Delete them all")
    assert "Mudling" not in (await table.admin("/bestiary list")).text


async def test_a_list_too_long_for_a_message_comes_as_a_file(table):
    rows = "".join(f"Monster number {n}x,5\n" for n in range(1000))
    await table.admin("/bestiary import", file=file(f"name,hp\n{rows}".encode()))
    assert (await (await table.admin("/bestiary list")).file()).count("Monster number") == 1000


async def test_a_remark_that_many_monsters_share_is_shown_once(table):
    rows = "".join(f"Wisp {n},5,moonlight\n" for n in range(9))
    said = await table.admin("/bestiary import", file=file(f"Name,HP,Resistances\n{rows}".encode()))
    assert said.text.count("moonlight") == 1
    assert "Wisp 0 and 8 more" in said.text
    assert (await said.file()).count("moonlight") == 9


async def test_part_of_a_monsters_name_is_suggested_and_never_taken(table):
    assert "Pick one" in await table.gm.is_refused("/creature add name=eel")
    assert "Did you mean Marsh Eel" in await table.gm.is_refused("/creature add name=eel ac=12")


async def test_giving_hp_to_a_built_in_name_says_that_the_creature_is_blank(table):
    assert "For the built-in one" in (await table.gm("/creature add name=Ogre hp=9")).text


async def test_an_import_that_fills_the_disk_part_way_says_so_and_can_be_finished(
    empty, monkeypatch
):
    monkeypatch.setattr(bestiary, "_SIZE_AT_ONCE", 10_000)
    sheet = file(("Name,HP\n" + "".join(f"Imp {n}x,5\n" for n in range(400))).encode())
    [(pages,)] = await empty.sql("PRAGMA page_count")
    await empty.sql(f"PRAGMA max_page_count = {pages + 5}")
    assert "disk is full, so only part" in (await empty.gm("/bestiary import", file=sheet)).text
    [(kept,)] = await empty.sql("SELECT count(*) FROM bestiary")
    assert 0 < kept < 400
    await empty.sql("PRAGMA max_page_count = 1000000")
    assert f"Imp 1x and {kept - 2} more." in (await empty.gm("/bestiary import", file=sheet)).text
    assert await empty.sql("SELECT count(*) FROM bestiary") == [(400,)]


async def test_progress_is_shown_in_private_and_gives_way_to_the_report(empty, monkeypatch):
    def seen_by(member):
        return [message.content for message in member.history()]

    async def run_slowly(job, show_progress, _):
        await show_progress("Read 1 of 2 monsters.")
        meanwhile.extend([seen_by(empty.gm), seen_by(empty.ana)])
        return job(print)

    meanwhile = []
    monkeypatch.setattr(files, "run_in_child", run_slowly)
    await empty.gm("/bestiary import", file=file(SHEET))
    assert meanwhile == [["⏳ Read 1 of 2 monsters."], []]
    [report] = seen_by(empty.gm)
    assert "Imported 2 monsters" in report


BRUTES = b"Name,HP,AC\nBrute,20,11\nBrute 2,45,15\n"


async def keeper_in_the_fight(table, data, options=""):
    await table.admin("/encounter gm member=@admin")
    await table.admin(f"/bestiary import {options}", file=file(data))


@pytest.mark.parametrize("options", ["", "name=Slime"])
async def test_a_private_monster_stays_private_when_it_is_saved(table, options):
    await keeper_in_the_fight(table, SHEET, "private=true")
    await table.admin("/creature add name=Mudling count=2")
    assert "your own" in (await table.admin(f'/bestiary save target="Mudling 2" {options}')).text
    listed = (await table.member("keeper", roles=[table.admins])("/bestiary list")).text
    assert "This server's" not in listed


async def test_sharing_a_private_monster_says_that_ones_own_is_still_used(table):
    await keeper_in_the_fight(table, SHEET, "private=true")
    await table.admin("/creature add name=Mudling")
    said = (await table.admin("/bestiary save target=Mudling private=false")).text
    assert "Saved in this server's" in said
    assert "You have your own Mudling too" in said


@pytest.mark.parametrize(
    ("added", "saved"), [('name="Brute 2"', "Brute 2 7 HP"), ("name=Brute count=2", "Brute 7 HP")]
)
async def test_a_numbered_creature_is_saved_as_the_monster_that_it_came_from(table, added, saved):
    await keeper_in_the_fight(table, BRUTES)
    await table.admin(f"/creature add {added}")
    await table.admin('/creature edit target="Brute 2" max_hp=7')
    assert f"bestiary: {saved}" in (await table.admin('/bestiary save target="Brute 2"')).text


@pytest.mark.parametrize(
    ("played", "target"),
    [
        (["/creature add name=Mudling"], "Mudling"),
        (["/creature add name=Mudling hp=5 count=2"], "Mudling 2"),
        (["/creature add name=Mudling", "/bestiary delete name=Mudling private=true"], "Mudling"),
        (
            [
                "/creature add name=Mudling",
                "/encounter save name=Bog",
                "/creature remove target=Mudling",
                "/encounter end",
                "End the encounter",
                "/encounter start prepared=Bog",
            ],
            "Mudling",
        ),
    ],
)
async def test_a_private_monster_stays_private_under_the_name_of_a_shared_one(
    table, played, target
):
    await keeper_in_the_fight(table, SHEET, "private=true")
    await table.admin("/bestiary import", file=file(BRUTES))
    shared = await table.sql("SELECT * FROM bestiary WHERE owner = 0")
    for line in played:
        await (table.admin if line[0] == "/" else table.admin.click)(line)
    await table.admin("/creature edit name=Brute", target=target)
    said = await table.admin("/bestiary save target=Brute")
    assert "Saved in your own bestiary: Brute" in said.text
    assert "private:False" in said.text
    assert await table.sql("SELECT * FROM bestiary WHERE owner = 0") == shared


@pytest.mark.parametrize("by_menu", [False, True])
async def test_a_keeper_does_not_share_another_gms_private_monster(table, by_menu):
    await table.gm("/bestiary import", file=file(SHEET))
    await table.gm("/encounter gm member=@admin")
    if by_menu:
        await table.gm("/creature add name=Mud")
        await table.gm.select("Which monster?", "Mudling")
    else:
        await table.gm("/creature add name=Rat hp=1")
        await table.gm.fill(await table.gm.click("Add monster"), name="Mudling")
    assert "your own" in (await table.admin("/bestiary save target=Mudling")).text


@pytest.mark.parametrize(
    "played",
    [
        ['/creature add name="Brute 2" hp=7'],
        ["/creature add name=Brute", '/creature edit target=Brute name="Brute 2" max_hp=7'],
    ],
)
async def test_a_number_that_the_gm_gave_is_part_of_the_name(table, played):
    await keeper_in_the_fight(table, b"Name,HP\nBrute,20")
    for line in played:
        await table.admin(line)
    said = await table.admin('/bestiary save target="Brute 2"')
    assert "Saved in this server's bestiary: Brute 2 7 HP" in said.text


async def test_a_creature_of_an_older_release_is_kept_private_and_may_need_a_name(table):
    await keeper_in_the_fight(table, BRUTES)
    await table.admin("/creature add name=Brute count=2")
    await table.sql(
        """UPDATE snapshots SET state = replace(state, ',"added_as":{"name":"Brute"}', '')"""
    )
    assert "or a copy of Brute" in await table.admin.is_refused('/bestiary save target="Brute 2"')
    assert "own bestiary: Brute 20" in (await table.admin('/bestiary save target="Brute 1"')).text


async def test_a_correction_names_the_prepared_encounters_with_an_older_copy(table):
    await keeper_in_the_fight(table, SHEET)
    await table.admin("/encounter save name=Empty")
    await table.admin("/creature add name=Mudling count=2 hp=9")
    await table.admin("/encounter save name=Bog")
    again = (await table.admin("/bestiary import", file=file(SHEET))).text
    assert "replaced the older Mudling and Goblin" in again
    assert "prepared" not in again
    said = (await table.admin("/bestiary import", file=file(SHEET.replace(b"11", b"12")))).text
    assert "Your prepared Bog has an older Mudling." in said
    assert "Empty" not in said
    assert "now has them: Mudling." in (await table.admin("/encounter list name=Bog")).text
    assert "now has" not in (await table.admin("/encounter list name=Empty")).text

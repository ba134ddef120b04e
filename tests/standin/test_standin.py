"""The stand-in, held to Discord's behaviour by a small discord.py bot."""

import asyncio
import io
import sys

import aiohttp
import discord
import pytest
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket

from tests.standin import BOT, BotProcess, Limit, StandIn, contract, until


class Confirm(discord.ui.View):
    @discord.ui.button(label="Again")
    async def again(self, interaction, _):
        await interaction.response.edit_message(content="Once more")

    @discord.ui.button(label="Rename")
    async def rename(self, interaction, _):
        await interaction.response.send_modal(Rename())


class Rename(discord.ui.Modal, title="Rename"):
    name = discord.ui.Label(text="Name", component=discord.ui.TextInput())

    async def on_submit(self, interaction):
        await interaction.response.send_message(self.name.component.value, ephemeral=True)


class Creature(app_commands.Group):
    @app_commands.command()
    async def add(self, interaction, name: str, hp: int, owner: discord.Member | None = None):
        await interaction.response.send_message(f"{name} {hp + 1} {owner}", view=Confirm())

    @add.autocomplete("name")
    async def names(self, _, typed):
        return [app_commands.Choice(name=f"{typed}c", value=f"{typed}c")]

    @app_commands.command()
    async def holds(self, interaction, role: discord.Role):
        held, manager = role in interaction.user.roles, interaction.permissions.manage_guild
        await interaction.response.send_message(f"{held} {manager}")

    @app_commands.command()
    async def echo(self, interaction, sheet: discord.Attachment):
        await interaction.response.defer(ephemeral=True)
        await interaction.followup.send(file=await sheet.to_file())
        await interaction.followup.send(f"Pins: {interaction.app_permissions.pin_messages}")


class Probe(discord.AutoShardedClient):
    def __init__(self):
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            guild_ready_timeout=0.01,
        )
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(Creature())

    async def setup_hook(self):
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip the five seconds between identifies."""


@pytest.fixture
async def standin(monkeypatch):
    async with StandIn() as standin:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{standin.url}/api/v10")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(standin.gateway.url))
        standin.shard_count = 2
        standin.limits.per_channel = None
        yield standin


@pytest.fixture
def table(standin):
    return standin.channel(standin.guild(shard=(1, 2)))


@pytest.fixture
def gm(standin):
    return standin.member("Gwen", manage_server=True)


@pytest.fixture
async def probe(standin, table):
    async with Probe() as probe:
        await probe.login(standin.token)
        running = asyncio.create_task(probe.connect())
        await standin.connected()
        yield probe
    await running


@pytest.fixture
def channel(probe, table):
    """The table, as the bot sees it."""
    return probe.get_channel(table.id)


def statuses(standin, route):
    return [each.status for each in standin.requests if each.route == route]


async def refusal(call):
    with pytest.raises(discord.HTTPException) as caught:
        await call
    return caught.value.code


async def test_commands_buttons_modals_and_autocomplete(standin, table, gm, channel):
    added = await standin.slash(gm, table, "creature add", name="Orc", hp="7", owner=gm)
    assert (added.reply.text, channel.guild.shard_id) == ("Orc 8 Gwen", 1)
    await standin.click(gm, added.reply, "Again")
    assert [(each.text, each.edits) for each in table.messages] == [("Once more", 1)]
    await standin.submit(await standin.click(gm, added.reply, "Rename"), {"Name": "Grok"})
    assert [each.text for each in table.ephemeral] == ["Grok"]
    choices = await standin.autocomplete(gm, table, "creature add", name="Or")
    assert [each["value"] for each in choices] == ["Orc"]
    assert standin.violations == []


async def test_members_bring_their_roles_and_permissions(standin, table, gm, probe):
    player = standin.member("Pat")
    role = standin.role(table.guild, "Referee", player)
    for member in (gm, player):
        await standin.slash(member, table, "creature holds", role=role)
    assert [each.text for each in table.messages] == ["False True", "True False"]


async def test_a_deferred_reply_carries_a_file_both_ways(standin, table, gm, probe):
    standin.deny(table, "pin_messages")
    echo = await standin.slash(gm, table, "creature echo", sheet=standin.upload("a.csv", b"Orc,7"))
    reply = await standin.reply_to(echo)
    assert (reply.ephemeral, reply.attachments[0].data) == (True, b"Orc,7")
    assert [each.text for each in await until(lambda: echo.followups)] == ["Pins: False"]
    assert standin.violations == ["followup: deprecated"]  # The first stood in for an edit.


async def test_an_interaction_is_acknowledged_once_and_in_time(standin, table, gm, probe):
    standin.deal_or_hold(await standin.slash(gm, table, "creature add", name="Orc", hp=7))
    late = standin.send_slash(gm, table, "creature add", name="Elf", hp=7)
    late.sent_at -= 3
    await until(lambda: {40060, 10062} <= {each.code for each in standin.requests})
    with pytest.raises(TimeoutError):
        await late.acknowledged()
    assert len(table.messages) == 1


async def test_a_nonce_holds_until_it_expires(standin, table, channel):
    first = await channel.send("Dov dies", nonce="n")
    assert (await channel.send("Dov dies", nonce="n")).id == first.id
    standin.delete_message(table.messages[0])
    assert await refusal(channel.send("Dov dies", nonce="n")) == 10008
    standin.nonce_window = 0
    await channel.send("Dov dies", nonce="n")
    assert [each.nonce async for each in channel.history(after=first)] == [None]


async def test_a_bucket_paces_the_bot_and_refuses_a_request_over_it(standin, table, channel):
    standin.limits.per_channel = Limit(2, 0.2)
    for _ in range(3):
        await channel.send("Hit")
    assert statuses(standin, "send") == [200] * 3
    assert standin.requests[-1].at - standin.requests[-3].at >= 0.19
    standin.limits.per_channel = Limit(1, 0.5)
    await channel.send("Hit")
    assert statuses(standin, "send")[3:] == [429, 200]


async def test_the_global_limit_spares_interactions(standin, table, gm, channel):
    standin.limits.overall = Limit(1, 0.5)
    await channel.send("One")
    await standin.slash(gm, table, "creature add", name="Orc", hp=7)
    await channel.send("Two")
    assert statuses(standin, "send")[-2:] == [429, 200]
    assert statuses(standin, "callback") == [200]


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize(
    ("how", "error"),
    [({"status": 503}, discord.DiscordServerError), ({"drop": True}, aiohttp.ClientError)],
)
async def test_a_fault_strikes_before_or_after_the_effect(
    standin, table, channel, how, error, after
):
    standin.fail("send", channel=standin.channel(table.guild), status=403)
    standin.fail("send", channel=table, after=after, **how)
    with pytest.raises(error):
        await channel.send("Struck")
    await channel.send("Spared")
    assert [each.text for each in table.messages] == ["Struck"] * after + ["Spared"]


async def test_the_world_turns_against_the_bot(standin, table, probe, channel):
    thread = standin.thread(table)
    board = await probe.get_partial_messageable(thread.id).send("Board")
    await board.pin()
    assert thread.pins == thread.messages
    standin.set_thread(thread, archived=True, locked=True)
    assert await refusal(board.edit(content="New")) == 50083
    assert await refusal(board.channel.send("Hit")) == 160005
    standin.delete_channel(thread)
    assert await refusal(board.channel.send("Hit")) == 10003
    standin.deny(table, "attach_files")
    assert await refusal(channel.send(file=discord.File(io.BytesIO(b"x"), "x.txt"))) == 50013
    assert not channel.permissions_for(channel.guild.me).attach_files
    standin.remove_bot(table.guild)
    assert await refusal(channel.send("Hit")) == 50001
    await until(lambda: not probe.guilds)


async def test_a_private_thread_takes_commands_but_no_posts_until_a_mention(
    standin, table, gm, probe
):
    thread = standin.private_thread(table)
    await standin.slash(gm, thread, "creature add", name="Orc", hp=7)
    send = probe.get_partial_messageable(thread.id).send
    assert (probe.get_channel(thread.id), await refusal(send("Board"))) == (None, 50001)
    standin.say(gm, thread, f"Come in, <@{BOT.id}>")
    assert (await until(lambda: probe.get_channel(thread.id))).is_private()
    await send("Board")
    standin.remove_bot_from_thread(thread)
    assert await refusal(send("Board")) == 50001


async def test_voice_chat_has_no_pins_and_its_history_needs_connect(standin, table, probe):
    voice = standin.voice_channel(table.guild)
    chat = await until(lambda: probe.get_channel(voice.id))
    board = await chat.send("Board")
    assert await refusal(board.pin()) == 50024
    assert await anext(chat.history()) == board
    standin.deny(voice, "connect")
    assert await refusal(anext(chat.history())) == 50001


async def test_a_guild_without_the_bot_takes_commands_but_no_posts(standin, gm, probe):
    channel = standin.channel(standin.guild(with_bot=False))
    assert (await standin.slash(gm, channel, "creature add", name="Orc", hp=7)).reply
    assert probe.get_guild(channel.guild.id) is None
    assert await refusal(probe.get_partial_messageable(channel.id).send("Board")) == 50001


async def test_direct_messages_open_for_any_member_and_reach_those_who_take_them(
    standin, gm, probe
):
    direct = await probe.create_dm(discord.Object(gm.id))
    await direct.send("A secret", view=Confirm())
    [message] = standin.direct_channel(gm).messages
    await standin.click(gm, message, "Again")
    assert (message.text, direct.recipient.id) == ("Once more", gm.id)

    recluse = standin.member("Rhys")
    recluse.accepts_direct_messages = False
    assert await refusal((await probe.create_dm(discord.Object(recluse.id))).send("Hi")) == 50007
    assert await refusal(probe.create_dm(discord.Object(404))) == 50033
    assert standin.violations == []


@pytest.mark.parametrize("resumable", [True, False])
async def test_only_a_resume_replays_missed_events(standin, table, gm, probe, resumable):
    standin.gateway.drop(resumable=resumable, shard=1)
    standin.send_slash(gm, table, "creature add", name="Missed", hp=1)
    await standin.connected()
    await standin.slash(gm, table, "creature add", name="Seen", hp=1)
    await until(lambda: len(table.messages) == 1 + resumable)
    assert (standin.gateway.resumes, standin.gateway.identifies) == (resumable, 3 - resumable)


async def test_the_contract_catches_bad_bodies(standin, channel):
    assert await refusal(channel.send("x" * 2001)) == 50035
    message = await channel.send("Fine")
    await channel.get_partial_message(message.id).edit(embed=discord.Embed(title="Board"))
    assert standin.violations == [
        "send: content has length 2001, outside 0 to 2000",
        "edit: allowed_mentions is missing",
    ]


@pytest.mark.parametrize(
    ("values", "settings", "problem"),
    [
        ("aa", {}, "a select option's value is repeated"),
        ("ab", {"max_values": 3}, "select options has length 2, outside 3 to 25"),
        ("ab", {"placeholder": "x" * 151}, "select placeholder has length 151, outside 0 to 150"),
        (["x" * 101], {}, "select option value has length 101, outside 1 to 100"),
        ("ab", {"custom_id": "x" * 101}, "custom_id has length 101, outside 1 to 100"),
    ],
)
async def test_the_contract_catches_bad_menus(standin, channel, values, settings, problem):
    options = [discord.SelectOption(label="Orc", value=each) for each in values]
    view = discord.ui.View().add_item(discord.ui.Select(options=options, **settings))
    assert await refusal(channel.send("Pick", view=view)) == 50035
    assert f"send: {problem}" in standin.violations


async def test_the_contract_catches_each_text_that_clients_would_cut_off(standin, table, channel):
    await channel.send("🔥" * 200, embed=discord.Embed(description="**a** " * 200))
    await channel.send("🔥" * 201, embed=discord.Embed(description="**a** " * 202))
    assert len(table.messages) == 2
    assert standin.violations == [
        f"send: clients cut off a text of {count} formatted elements after 200"
        for count in (201, 202)
    ]


@pytest.mark.skipif(not contract.OPENAPI.exists(), reason="Discord's OpenAPI document is absent")
async def test_the_schema_catches_what_the_limits_do_not(standin, channel):
    await channel.send(embed=discord.Embed(title="Board", colour=2**24))
    assert [each.split(":")[1] for each in standin.violations] == [" schema at $.embeds[0].color"]


async def test_a_wrong_token_is_refused(standin):
    async with Probe() as probe:
        with pytest.raises(discord.LoginFailure):
            await probe.login("wrong")


async def test_a_process_always_gets_the_stand_in_and_can_be_restarted(standin, tmp_path):
    script = "import os, time; print(os.environ['WOUNDKEEPER_STAND_IN']); time.sleep(60)"
    command, env = [sys.executable, "-c", script], {"WOUNDKEEPER_STAND_IN": ""}
    async with BotProcess(standin, tmp_path / "db", command=command, env=env) as bot:
        await until(lambda: standin.url in bot.output)
        assert await bot.kill() != 0
        await bot.start()
        await until(lambda: bot.output.count(standin.url) == 2)
    assert not bot.running

"""An erasure that takes several commits, and is cut short."""

from tests.standin import until

COPIES = 3000  # Of one entry. They make a log that is erased in several steps.

# The bot stops in mid-transaction at the last of the copies, for longer than the test lasts.
STALL = """CREATE TRIGGER stall BEFORE UPDATE ON log WHEN old.number = {} BEGIN
    SELECT (WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT 2000000000)
        SELECT count(*) FROM up);
END"""


def lengthen_log(fight):
    """Repeat the latest entry, and return the number of the last copy."""
    [(last,)] = fight.sql("SELECT max(number) FROM log")
    fight.sql(
        """WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT :copies)
        INSERT INTO log (encounter, number, at, actor, public, secret, named, beats)
        SELECT encounter, number + n, at, actor, public, secret, named, beats FROM log, up
        WHERE number = :last""",
        copies=COPIES,
        last=last,
    )
    return last + COPIES


def entries_naming(fight, name):
    return fight.sql("SELECT count(*) FROM log WHERE instr(public, :name)", name=name)[0][0]


def on_disk(arena):
    files = (path for path in arena.database.parent.glob("*.db*") if path.is_file())
    return b"".join(path.read_bytes() for path in files)


async def test_a_second_erase_finishes_one_that_a_kill_cut_short(arena):
    standin, fight = arena.standin, await arena.fight()
    player = standin.member("Pat")
    await fight("join", player, name="Cassiopeia", hp=12)
    await fight("character save", player, name="Understudy", hp=7)
    await fight("creature add", name="Hound", hp=9, owner=player)  # The GM's, and only lent.
    await fight("damage", player, target="Hound", amount=1)
    await fight("condition add", player, target="Cassiopeia", condition="poisoned")
    last = lengthen_log(fight)
    await fight("damage", target="Hound", amount=1)
    hound = entries_naming(fight, "Hound")

    arena.sql(STALL.format(last))
    await standin.click(player, await fight("privacy", player), "Erase it all")
    await until(lambda: entries_naming(fight, "Cassiopeia") < COPIES / 2)
    await arena.bot.kill()
    assert entries_naming(fight, "Cassiopeia")
    arena.sql("DROP TRIGGER stall")
    await arena.start()

    question = await fight("privacy", player)
    assert "your user id in 1 encounter" in question.text
    await standin.click(player, question, "Erase it all")
    await until(lambda: "is erased" in question.text)
    data = on_disk(arena).lower()
    traces = (
        b"cassiopeia",
        b"understudy",
        str(player.id).encode(),
        player.id.to_bytes(8, "big").lower(),
    )
    assert [each for each in traces if each in data] == []
    assert entries_naming(fight, "Hound") == hound
    assert [c["name"] for c in (await fight.export())["creatures"] if c["name"] == "Hound"]
    await fight.fell_and_kill()
    await fight.hears_fall_and_death_once()
    assert arena.sql("PRAGMA integrity_check") == [("ok",)]
    assert "Traceback" not in arena.bot.output

import asyncio

from bot.delivery.pacer import Pacer
from bot.messages.message import Urgency


def job(done, name, wait=None):
    async def run():
        if wait:
            await wait.wait()
        done.append(name)

    return run


async def test_the_most_urgent_job_goes_first_and_a_waiting_one_can_move_up():
    pacer, done = Pacer(1), []
    for name, urgency in (
        ("started", Urgency.BOARD),
        ("board", Urgency.BOARD),
        ("countdown", Urgency.COUNTDOWN),
        ("worsened", Urgency.COUNTDOWN),
        ("death", Urgency.DEATH),
        ("worsened", Urgency.DEATH),
        ("death", Urgency.BOARD),
    ):
        pacer.ask(name, urgency, job(done, name))
    await pacer.drain()
    assert done == ["started", "death", "worsened", "countdown", "board"]


async def test_jobs_with_one_key_never_overlap_and_hold_up_no_others():
    pacer, done, go = Pacer(2), [], asyncio.Event()
    pacer.ask("table", Urgency.DEATH, job(done, "first", go))
    pacer.ask("table", Urgency.DEATH, job(done, "second"))
    pacer.ask("other", Urgency.BOARD, job(done, "other"))
    await asyncio.sleep(0)
    go.set()
    await pacer.drain()
    assert done == ["other", "first", "second"]

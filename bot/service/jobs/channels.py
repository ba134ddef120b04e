"""What follows when a channel is deleted, or the bot is let into one."""

from bot.service.context import Transaction
from bot.service.encounter.ending import end_encounter
from bot.service.encounter.session import EncounterSession
from bot.service.jobs.boards import postpone_board
from bot.storage import boards, encounters, outbox


def board_channel_deleted(tx: Transaction, encounter: int) -> None:
    if row := encounters.get(tx.db, encounter):
        channel_deleted(tx, row.channel)
        postpone_board(tx, encounter)


def channel_deleted(tx: Transaction, channel: int) -> None:
    """End its encounter, so that the characters in it go free. Its parties can be brought away."""
    if row := encounters.live_in(tx.db, channel):
        end_encounter(EncounterSession(tx, row))
    if row := encounters.last_ended_in(tx.db, channel):
        postpone_board(tx, row.id)
    encounters.end_own_logs(tx.db, channel, tx.now)
    outbox.clear(tx.db, channel)


def let_in(tx: Transaction, channel: int) -> None:
    """Post the board and whatever was parked, now that the bot can."""
    outbox.unpark_channel(tx.db, channel, tx.now)
    if row := encounters.live_in(tx.db, channel):
        boards.mark_stale(tx.db, row.id, tx.now)

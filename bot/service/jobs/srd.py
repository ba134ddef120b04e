"""Replacing the SRD's monsters that an earlier release read."""

from bot.service.context import Transaction
from bot.storage import bestiary
from bot.storage.bestiary import SRD, Encoded


def is_outdated(tx: Transaction) -> bool:
    return bestiary.is_outdated(tx.db, SRD)


def renew(tx: Transaction, monsters: Encoded) -> None:
    for key in bestiary.names(tx.db, SRD):
        bestiary.delete(tx.db, SRD, key)
    for key, (name, stats) in monsters.items():
        bestiary.save(tx.db, SRD, key, name, stats)

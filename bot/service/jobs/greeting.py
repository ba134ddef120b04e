"""Whether a server has yet to be greeted."""

from bot.service.context import Transaction
from bot.storage import servers


def claim_greeting(tx: Transaction, server: int) -> bool:
    """True only for a server with no row, which it is then given. Discord may repeat a join."""
    new = not servers.exists(tx.db, server)
    servers.ensure(tx.db, server)
    return new

"""The message that opens a fight, which follows the ruleset while the fight is set up."""

from dataclasses import replace

from bot.messages.parts.message import Message
from bot.messages.screens import notices
from bot.service.encounter.session import EncounterSession
from bot.service.use_cases.party import anyone_to_bring
from bot.storage import outbox
from rules.model.encounter import Encounter
from rules.model.rulebook import Rulebook
from rules.model.ruleset import Ruleset

_KEY = -1  # The keys of other posts are ids, which count from 1.


def start_message(session: EncounterSession, ruleset: str) -> Message:
    """`ruleset` is the name of the one that the fight's rules are based on."""
    row, request, party = session.row, session.request, anyone_to_bring(session)
    changes = _house_rules(session.encounter.ruleset, request.book.rulesets[ruleset])
    gm, missing = (row.gms or [request.caller.member])[0], request.caller.bot_lacks
    text = notices.started(row.name, gm, ruleset, changes, missing, party=party)
    return notices.start_message(text, row.id, request.book.rulesets, party=party)


def edit_start_message(session: EncounterSession, ruleset: str) -> None:
    """For a pick from its menu. It was sent as a reply, so only a tap on it tells its id."""
    if (message := session.request.caller.message) is not None:
        outbox.record_key(session.tx.db, session.row.id, _KEY, message)
        session.post(replace(start_message(session, ruleset), key=_KEY))


def restore_start_message(session: EncounterSession, before: Encounter) -> None:
    """For an undo or a redo, which may have reversed a pick."""
    rules = session.encounter.ruleset
    if rules != before.ruleset and outbox.message_with_key(session.tx.db, session.row.id, _KEY):
        ruleset = nearest_ruleset(rules, session.tx.book)
        session.post(replace(start_message(session, ruleset), key=_KEY))


def _house_rules(played: Ruleset, base: Ruleset) -> dict[str, object]:
    """The settings in which one ruleset differs from another."""
    return {name: value for name, value in vars(played).items() if value != getattr(base, name)}


def nearest_ruleset(played: Ruleset, book: Rulebook) -> str:
    """The name of the ruleset that needs the fewest house rules to be this one."""
    return min(book.rulesets, key=lambda name: len(_house_rules(played, book.rulesets[name])))

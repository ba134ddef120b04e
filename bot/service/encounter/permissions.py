"""Who may do what. Every refusal for want of a right is raised in this module.

Each use case declares one of the permissions at the top, and is given what that returns: the
request, or the encounter that was opened to check it. A command is for GMs alone, unless its
`acts_for` says otherwise.
"""

from collections.abc import Iterable
from typing import cast

from bot.messages.parts.text import listing, mention
from bot.service.context import Request
from bot.service.encounter.between_fights import (
    NO_CHARACTERS,
    BetweenFightsSession,
    OwnSession,
    PartySession,
)
from bot.service.encounter.scope import open_scope
from bot.service.encounter.session import EncounterSession, open_session
from bot.storage import encounters, servers
from bot.storage.encounters import EncounterRow
from bot.storage.log import LogEntry
from rules import events as e
from rules.commands.action_lists import entry_names
from rules.commands.asked_rolls import AskForRoll, MakeAskedRoll, MakeOwnRoll
from rules.commands.attacks import (
    AnswerBlow,
    ChangeFailedSave,
    Save,
    TakeBlows,
)
from rules.commands.bodies import Execute, RollDeathSave
from rules.commands.edits import Edit
from rules.commands.health import (
    Damage,
    LevelUp,
    Rest,
)
from rules.commands.roster import Dismiss, Join, JoinParty, Remove
from rules.commands.turns import EndTurn
from rules.commands.use import UseAction
from rules.engine import Command, Result
from rules.mechanics.conditions import bar_to_harming, can_act, require_able, require_free_to_harm
from rules.model.action import Action
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.model.stats import StatBlock
from rules.names import fold
from rules.refusal import Refusal

_ONLY_PLAYERS = "Only players in this fight can do that. `/join` brings you in."


def anyone(request: Request) -> Request:
    """For what only looks, or concerns only the caller's own data."""
    return request


def anyone_at_fight(request: Request) -> EncounterSession:
    """For looking at the channel's fight, or for joining it, which `check_command` decides."""
    return open_session(request)


def per_command(request: Request) -> EncounterSession:
    """For what ends in `commands.apply_checked`, which calls `check_command`."""
    return open_scope(request)


def player(request: Request) -> EncounterSession:
    _require_player(session := open_scope(request))
    return session


def able_player(request: Request) -> EncounterSession:
    """For a form that is of no use to a player whose creatures cannot act."""
    _check_can_act(session := player(request))
    return session


def gm(request: Request) -> EncounterSession:
    _require_gm(session := open_session(request))
    return session


def gm_of_fight_or_party(request: Request) -> EncounterSession:
    _require_gm(session := open_scope(request))
    return session


def gm_or_manager(request: Request) -> EncounterSession:
    return open_session(request) if request.caller.manages_server else gm(request)


def keeper(request: Request) -> Request:
    if not is_keeper(request):
        raise Refusal("That needs Manage Server, or the role that is set with `/server gm-role`.")
    return request


def manager(request: Request) -> Request:
    if not request.caller.manages_server:
        raise Refusal("That needs the Manage Server permission.")
    return request


def is_keeper(request: Request) -> bool:
    """Whether the caller may change the server's house rules, and use its bestiary."""
    caller = request.caller
    return caller.manages_server or servers.get(request.db, caller.server).gm_role in caller.roles


def check_erase(request: Request, member: int) -> None:
    if member != request.caller.member:
        raise Refusal("That button is somebody else's. Use `/privacy` yourself.")


def check_undo(
    session: EncounterSession, entries: list[LogEntry], state: Encounter, *, redo: bool
) -> None:
    """`entries` are the member's own and the timer's since, and `state` is where they lead."""
    own = entries[0] if redo else entries[-1]
    if session.audience.gm:
        return
    if session.member != (own.undone_by if redo else own.actor):
        what = "redo what you undid" if redo else "undo your own action, while it is the latest"
        raise Refusal(f"You can only {what}. Ask a GM.")
    if not redo and any(each.death_save for each in entries):
        raise Refusal("Only a GM can take back a death save that I rolled.")
    able = any(can_act(c, session.tx.book) for c in state.creatures if session.audience.owns(c))
    if len(entries) > 1 and not redo and not able:  # It would turn back a clock that is on them.
        raise Refusal("The timer has moved since, and you have no creature that can act. Ask a GM.")


def check_command(session: EncounterSession, command: Command) -> None:
    """Refuse a command that the session's member may not give."""
    encounter = session.encounter
    if encounter.between_fights and command.needs_fight:
        if encounters.live_in(session.tx.db, session.row.channel):
            raise Refusal(_ONLY_PLAYERS)
        return  # The rules refuse it.
    if session.audience.gm:
        return
    if isinstance(command, Join | JoinParty):
        _check_join(session, command)
    elif encounter.between_fights:
        _check_between_fights(session, command)
    else:
        _check_timing(session, command)
        if (agents := command.acts_for(encounter)) is None:
            _require_gm(session)
        if isinstance(command, EndTurn):  # Others may act along with the player's creature.
            agents = tuple(c.id for c in session.own() if c.id in (agents or ())) or agents
        check_acts_for(session, agents or ())
        if isinstance(command, Edit):
            check_not_borrowed(session, command.targets)
        if not _needs_no_ability(session, command):
            _check_can_act(session, agents or ())
            _require_free_to_harm(session, command)
        ends_turn = isinstance(command, EndTurn | Execute | RollDeathSave | Dismiss)
        if ends_turn and not encounter.heroes_act_together:  # There, no other's choice lapses.
            _require_choices_made(session)


def check_result(session: EncounterSession, result: Result) -> None:
    """In a party, a player may change only their own characters, or heal and help the others."""
    check_edits(session, result)
    if not isinstance(session, PartySession) or session.audience.gm:
        return
    heals = any(can_act(each, session.tx.book) for each in session.own())
    used = [event.action for event in result.events if isinstance(event, e.ActionUsed)]
    # Whatever comes with being revived leaves a character better off than it was.
    revived = {event.creature.id for event in result.events if isinstance(event, e.Revived)}
    for event in result.events:
        if heals and isinstance(event, e.ConditionAdded) and event.creature.id in revived:
            continue
        foreign = isinstance(event, e.CreatureEvent) and not session.audience.owns(event.creature)
        if foreign and not (heals and _helps(event, session, used)) and not _wears_off(event):
            raise Refusal(
                "Between fights, only its player or its party's GM can do that to {}.",
                cast("e.CreatureEvent", event).creature,
            )


def _helps(event: e.Event, session: EncounterSession, used: list[Action]) -> bool:
    if isinstance(event, e.ConditionAdded):
        willing = any(each.willing for each in used)
        return not event.application.harms_its_holder(session.tx.book, willing=willing)
    if isinstance(event, e.ConditionEnded):  # A cure. What a GM gave by hand is the GM's to end.
        return bool(used) and event.name in session.tx.book.conditions
    return isinstance(event, e.Healed | e.TempHpGiven | e.Revived | e.Unreached | e.Reminded)


def _wears_off(event: e.Event) -> bool:
    """A concentration and the conditions that it holds end with each other, whoever has them."""
    return isinstance(event, e.ConditionEnded | e.ConcentrationEnded) and not event.removed


def check_acts_for(session: EncounterSession, agents: Iterable[int | None]) -> None:
    """Refuse a member who is no GM, and does not own all of these creatures."""
    if session.audience.gm:
        return
    _require_player(session)
    others = set(agents) - {creature.id for creature in session.own()} - {None}
    if not others:
        return
    if seen := [c for c in session.audience.visible(session.encounter) if c.id in others]:
        raise Refusal("Only a GM, or whoever plays {}, can do that.", seen[:3])
    raise Refusal("Only a GM can do that just now.")


def _check_can_act(session: EncounterSession, agents: Iterable[int | None] = ()) -> None:
    """Refuse a player who has no creature that can act, or none among those that they name."""
    if session.audience.gm or session.row.between_fights:
        return
    own, agents = session.own(), set(agents)
    creatures = [creature for creature in own if creature.id in agents] or own
    if creatures and not any(can_act(creature, session.tx.book) for creature in creatures):
        require_able(creatures[0], session.tx.book)


def may_use_spent(session: EncounterSession) -> bool:
    return session.audience.gm


def may_bring(fight: EncounterSession, party: EncounterRow) -> bool:
    """Anyone can start a fight, and its GM has full power over the characters that come into it."""
    return fight.audience.gm and fight.member in party.gms


def check_edit_own(session: EncounterSession, creature: Creature) -> None:
    """A member may change their own character's sheet, and in a fight only while it can act."""
    if not (session.audience.gm or session.row.between_fights):
        require_able(creature, session.tx.book)


def check_stats(session: EncounterSession, stats: StatBlock, before: StatBlock | None) -> None:
    """In a fight, some stats are the GM's to set. `before` is None for a new creature."""
    if session.audience.gm or session.row.between_fights:
        return
    if stats.at_zero != (before and before.at_zero):
        raise Refusal("What 0 HP does to a creature is the GM's to set. Leave that out, or ask.")
    if before and stats.level != before.level and session.encounter.turn.round:
        raise Refusal(
            f"Once a fight has begun, levels are the GM's to give, so `level {before.level}` must "
            "stay. Change it after the fight, or after a GM's `/levelup`."
        )


def check_edits(session: EncounterSession, result: Result) -> None:
    """A player changes no stat that is the GM's to set, and no action of a borrowed character."""
    for event in result.events:
        if isinstance(event, e.Edited):
            check_stats(session, event.creature.stats, event.before.stats)
        elif isinstance(event, e.ActionListChanged):
            before = session.encounter.find(event.creature.id)
            if before and fold(event.name) in map(fold, entry_names(before.stats)):
                check_not_borrowed(session, [before.id])


def check_not_borrowed(session: EncounterSession, targets: Iterable[int]) -> None:
    for creature in filter(None, map(session.encounter.find, targets)):
        if not session.audience.gm and creature.saved and creature.saved.owner != session.member:
            raise Refusal(
                "{} is somebody else's character. Its sheet is theirs to change.", creature
            )


def _needs_no_ability(session: EncounterSession, command: Command) -> bool:
    """What is left to a player whose creatures cannot act."""
    own = {creature.id for creature in session.own()}
    match command:
        case Damage():
            return command.by is None and own.issuperset(command.targets)
        case MakeAskedRoll():
            return True
        case MakeOwnRoll():
            return command.wanted.test == "save"
        case Save():
            return own.issuperset(command.targets)
    # The rules offer no counter to a creature that cannot act.
    return isinstance(command, AnswerBlow | ChangeFailedSave | TakeBlows | EndTurn | RollDeathSave)


def _require_free_to_harm(session: EncounterSession, command: Command) -> None:
    """A player harms only through a creature of theirs, so one of those must be free to."""
    book = session.tx.book
    able = [each for each in session.own() if can_act(each, book)]
    for target in filter(None, map(session.encounter.find, command.harmed(book))):
        if able and all(bar_to_harming(each, target.id, book) for each in able):
            require_free_to_harm(able[0], target, book, "If something else did this, ask a GM.")


def _check_between_fights(session: EncounterSession, command: Command) -> None:
    """`check_result` looks at the targets."""
    if isinstance(command, Edit) and (
        command.stats.get("notes") is not None or command.clear == "notes"
    ):
        raise Refusal("A character's notes are the GM's to read and to change.")
    if isinstance(command, AskForRoll):
        raise Refusal("Between fights, only a party's GM can ask for a roll. `/check` makes one.")
    if isinstance(command, Remove) and isinstance(session, OwnSession):
        raise Refusal("`/character withdraw` takes a character of yours out of its party.")
    agents = command.by if isinstance(command, UseAction) else command.acts_for(session.encounter)
    check_acts_for(session, agents or ())


def _check_timing(session: EncounterSession, command: Command) -> None:
    turn = session.encounter.turn
    if isinstance(command, EndTurn):
        command.require_current(turn)
        if turn.round == 0:
            raise Refusal("The fight has not begun. A GM begins it with **Begin**, or `/next`.")
    if isinstance(command, Rest | LevelUp) and turn.round:
        raise Refusal("Once a fight has begun, rests and levels are the GM's to give.")


def _check_join(session: EncounterSession, command: Join | JoinParty) -> None:
    joins = command.joins if isinstance(command, JoinParty) else (command,)
    if any(join.owner != session.member for join in joins):
        _require_gm(session)
    admitted, own = session.encounter.admissions.get(session.member or 0), session.own()
    if admitted is False or (
        own and not admitted and not any(can_act(c, session.tx.book) for c in own)
    ):
        raise Refusal("A GM must let you into this fight first, with `/encounter admit`.")


def _require_choices_made(session: EncounterSession) -> None:
    """Only the one who is asked, a GM or the timer can let a waiting choice lapse."""
    if asked := session.encounter.waits_for(other_than=session.member):
        raise Refusal(
            "{} has a blow to answer first. Only a GM can move on without that.", asked[0]
        )


def _require_gm(session: EncounterSession) -> None:
    if not session.audience.gm:
        gms = listing([mention(gm) for gm in session.row.gms], last="or", most=5)
        raise Refusal(
            f"Only a GM can do that. {f'Ask {gms}. ' if gms else ''}"
            "A member with Manage Server can take the seat with `/encounter gm`."
        )


def _require_player(session: EncounterSession) -> None:
    if session.takes_part:
        return
    if not isinstance(session, BetweenFightsSession):
        raise Refusal(_ONLY_PLAYERS)
    own = OwnSession(session.request)
    if not own.characters:
        own.require_free()
        raise Refusal(NO_CHARACTERS)
    raise Refusal("Between fights, only a party's GM and its players can do that to it.")

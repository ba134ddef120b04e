"""What autocomplete offers. It knows no more than the member who is typing."""

import collections
from collections.abc import Callable, Iterable

from bot.messages.pages import reference
from bot.messages.pages.topics import help_topics
from bot.service.context import Request
from bot.service.encounter.scope import scopes
from bot.service.encounter.session import find_session
from bot.service.use_cases import bestiary, characters
from bot.service.use_cases.servers import DEFAULT, RULESET
from rules.abilities import ABILITIES, SKILLS
from rules.amounts.parts import QUALITIES
from rules.commands.action_lists import entry_names
from rules.mechanics.add_ons import add_ons_of
from rules.mechanics.conditions import condition_names
from rules.model.creature import Creature
from rules.model.modifier import ALL_DAMAGE
from rules.names import EVERYONE, NOBODY, as_target, fold, loose, split_number
from rules.parsing.house_rules import SETTINGS, parse_setting
from rules.parsing.targets import parse_targets
from rules.refusal import Refusal

Words = Callable[[Request, str], Iterable[str]]  # Given what has been typed.

_MOST = 25
_LONGEST = 100


def suggest(request: Request, words: Words, typed: str, *, listed: bool, new: bool) -> list[str]:
    """The words that fit what is typed, an exact match first. A list completes its last item.

    Enter picks the first. So where a `new` name is welcome, that is the typed text itself.
    """
    done, comma, last = typed.rpartition(",") if listed else ("", "", typed)
    taken, key = {loose(item) for item in done.split(",")}, loose(last)
    keys = {word: loose(word) for word in words(request, last)}
    fitting = [word for word, its in keys.items() if key in its and its not in taken]
    fitting.sort(key=lambda word: (keys[word] != key, not keys[word].startswith(key)))
    if new and key and key not in keys.values():
        fitting.insert(0, last.strip())
    completed = (f"{done}, {word}" if comma else word for word in fitting)
    return [each for each in completed if len(each) <= _LONGEST][:_MOST]


def _visible(request: Request) -> list[Creature]:
    """Those of the fight or, for somebody outside it, all that they may mean."""
    found = (c for each in scopes(request) for c in each.audience.visible(each.encounter))
    return list({creature.name: creature for creature in found}.values())


def _controlled(request: Request) -> list[Creature]:
    """The living among those that the caller may act for."""
    found = (c for each in scopes(request) for c in each.resolver().own() if not c.dead)
    return list({creature.id: creature for creature in found}.values())


def _names_and_groups(creatures: list[Creature]) -> list[str]:
    names = [as_target(creature.name) for creature in creatures]
    bases = collections.Counter(
        base for base, number in map(split_number, names) if number is not None
    )
    groups = [base for base, copies in bases.items() if copies > 1]
    return [*names, *groups, *([EVERYONE] if len(names) > 1 else [])]


def living(request: Request) -> list[str]:
    return [as_target(creature.name) for creature in _visible(request) if not creature.dead]


def living_or_groups(request: Request) -> list[str]:
    return _names_and_groups([creature for creature in _visible(request) if not creature.dead])


def anyone(request: Request) -> list[str]:
    return [as_target(creature.name) for creature in _visible(request)]


def anyone_or_groups(request: Request) -> list[str]:
    return _names_and_groups(_visible(request))


def downed(request: Request) -> list[str]:
    return [as_target(creature.name) for creature in _visible(request) if creature.down]


def dead(request: Request) -> list[str]:
    return _names_and_groups([creature for creature in _visible(request) if creature.dead])


def withdrawable(request: Request) -> list[str]:
    """The caller's characters, and the creatures that they were given in this channel's fight."""
    fight = find_session(request)
    return characters.names(request) + [c.name for c in (fight.own() if fight else ()) if c.is_lent]


def agents(request: Request) -> list[str]:
    return [as_target(creature.name) for creature in _controlled(request)]


def agents_or_nobody(request: Request) -> list[str]:
    return [*agents(request), NOBODY]


def agents_or_groups(request: Request) -> list[str]:
    return _names_and_groups(_controlled(request))


def action_names(request: Request, by: str | None) -> list[str]:
    """The actions of the creature typed beside it, or else of the caller's, those acting first."""
    own = _controlled(request)
    if by:
        own = parse_targets(by, own)
    elif session := find_session(request):
        acting = session.encounter.turn.acting
        own = [each for each in own if each.owner in (None, request.caller.member)]
        own.sort(key=lambda creature: creature.id not in acting)
    names = [action.name for creature in own for action in creature.stats.actions]
    return [*names, *(request.book.rows.common if own and find_session(request) else ())]


def targets_for(request: Request, action: str) -> list[str]:
    """The dead, for an action that revives."""
    own = (each for creature in _controlled(request) for each in creature.stats.actions)
    revives = any(each.is_for_the_dead and fold(each.name) == fold(action) for each in own)
    return dead(request) if revives else living_or_groups(request)


def entries(request: Request, target: str | None) -> list[str]:
    """All that can be removed: actions and supplies."""
    own = _controlled(request)
    creatures = parse_targets(target, own) if target else own
    return [name for creature in creatures for name in entry_names(creature.stats)]


def actions_or_rows(request: Request, by: str | None) -> list[str]:
    try:
        own = action_names(request, by)
    except Refusal:  # The rows can be offered before there is a target.
        own = []
    return [*own, *request.book.rows.by_name, *request.book.weapons.weapons]


def add_ons(request: Request) -> list[str]:
    return [each.name for creature in _controlled(request) for each in add_ons_of(creature)]


def turn_edges(request: Request) -> list[str]:
    return [f"{edge} of {name}" for name in living(request) for edge in ("start", "end")]


def wanted_rolls(_: Request) -> list[str]:
    return [*SKILLS, *(f"{each} {test}" for test in ("save", "check") for each in ABILITIES)]


def conditions(request: Request) -> list[str]:
    return list(request.book.conditions)


def conditions_held(request: Request) -> list[str]:
    visible = _visible(request)
    held = [name for creature in visible for name in condition_names(creature)]
    return held + ["concentration"] * any(creature.concentrating for creature in visible)


def damage_types(request: Request) -> list[str]:
    return [*request.book.damage_types, *request.book.type_words]


def defended_types(request: Request) -> list[str]:
    return [*damage_types(request), ALL_DAMAGE]


def types_or_conditions(request: Request) -> list[str]:
    return [*defended_types(request), *request.book.conditions]


def qualities(_: Request) -> list[str]:
    return list(QUALITIES)


def rulesets(request: Request) -> list[str]:
    return list(request.book.rulesets)


def settings(_: Request) -> list[str]:
    return list(SETTINGS)


def server_settings(_: Request) -> list[str]:
    return [RULESET, *SETTINGS]


def values(request: Request, setting: str, *, for_server: bool) -> list[str]:
    """What a setting takes."""
    if fold(setting) == RULESET:
        words = rulesets(request)
    else:
        takes = SETTINGS[parse_setting(setting)]
        words = (
            takes.replace(",", " or").split(" or ")
            if " or " in takes
            else ["1", "2", "3", "4", "5"]
        )
    return [*words, DEFAULT] if for_server else words


def topics(request: Request) -> list[str]:
    return list(reference.words(request.book))


def help_first(request: Request) -> list[str]:
    return [*help_topics(), *topics(request)]


def monster_names(request: Request, typed: str) -> list[str]:
    return bestiary.search(request, typed, _MOST)


def monster_names_or_all(request: Request, typed: str) -> list[str]:
    return [*monster_names(request, typed), EVERYONE]

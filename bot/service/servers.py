"""A server's defaults, and who may change them."""

from bot.messages.narration.roster import show_value
from bot.messages.text import escape, small
from bot.service.work import Reply, Request, public
from bot.storage import servers
from rules.book import DEFAULT_RULESET
from rules.model.ruleset import Ruleset
from rules.names import fold
from rules.reading.house_rules import amended, read_setting, read_value
from rules.refusal import Refusal

RULESET = "ruleset"
DEFAULT = "default"
_FROM_NOW = small("This holds for encounters started from now on.")


def is_keeper(request: Request) -> bool:
    """Whether the caller may change the server's house rules and bestiary."""
    caller = request.caller
    return caller.manages_server or servers.get(request.db, caller.server).gm_role in caller.roles


def require_keeper(request: Request) -> None:
    if not is_keeper(request):
        raise Refusal("That needs Manage Server, or the role that is set with `/server gm-role`.")


def require_manager(request: Request) -> None:
    if not request.caller.manages_server:
        raise Refusal("That needs the Manage Server permission.")


def ruleset_here(request: Request, name: str | None = None) -> tuple[str, Ruleset]:
    """A ruleset, by default the server's usual one, with the server's house rules."""
    server, book = servers.get(request.db, request.caller.server), request.book
    name = book.ruleset_name(name or server.ruleset or DEFAULT_RULESET)
    return name, amended(book.rulesets[name], server.house_rules)


def set_rule(request: Request, setting: str, value: str) -> Reply:
    """Choose the usual ruleset, or change one value of whichever is played."""
    require_keeper(request)
    server, book = servers.get(request.db, request.caller.server), request.book
    reset = fold(value) == DEFAULT
    if fold(setting) == RULESET:
        server.ruleset = None if reset else book.ruleset_name(value)
        text = f"This server plays {escape(server.ruleset or DEFAULT_RULESET)} rules by default."
    elif reset:
        server.house_rules.pop(setting := read_setting(setting), None)
        text = f"On this server `{setting}` is as each ruleset has it."
    else:
        setting = read_setting(setting)
        server.house_rules[setting] = read_value(setting, value, book.rulesets[DEFAULT_RULESET])
        text = (
            f"House rule for this server: `{setting}` is {show_value(server.house_rules[setting])}."
        )
    servers.save(request.db, server)
    return public(f"📜 {text}{_FROM_NOW}")


def set_gm_role(request: Request, role: int | None) -> Reply:
    require_manager(request)
    server = servers.get(request.db, request.caller.server)
    server.gm_role = role
    servers.save(request.db, server)
    holders = (
        "" if role is None else " and everyone else" if role == server.id else f" or <@&{role}>"
    )
    return public(f"🎩 The house rules and bestiary belong to members with Manage Server{holders}.")

"""What `/help` and `/rules` say: one page at a time, as one ruleset plays it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from bot.messages.pages.topics import Topic, help_topics, holds, rule_topics
from bot.messages.parts import taps
from bot.messages.parts.buttons import button, choice, pack, tap_menu
from bot.messages.parts.message import Button, ButtonRow, Menu, Message
from bot.messages.parts.tap import full_name, short_name
from bot.messages.parts.text import bold, listing, show_value, small
from bot.messages.phrases.action_lines import action_line
from rules.abilities import ABILITIES
from rules.model.action import Action
from rules.model.resource import FromRow, Spellcasting
from rules.model.rulebook import Rulebook
from rules.model.ruleset import Ruleset
from rules.model.stats import StatBlock
from rules.model.steps import AttackStep
from rules.model.weapon import Wielded
from rules.names import fold, matches
from rules.parsing.house_rules import MEANINGS, SETTINGS
from rules.parsing.rows import Numbers, fill
from rules.parsing.weapons import require_weapon_action, with_mastery

CONTENTS = "rules"
FIRST_HELP = "player"

_SETTINGS = "settings"
_SETTING_PAGES = {f"{name} setting": name for name in SETTINGS}
_MOST_BUTTONS = 8
_NOT_PLAYED = "Not in these rules. A GM can set `{}` to `{}`."
_EXAMPLE = Numbers(
    level=5,
    proficiency=3,
    abilities=tuple((each, 4) for each in ABILITIES),
    spellcasting=Spellcasting(dc=15, to_hit=7, modifier=4),
    weapons=(Action(name="Weapon", steps=(AttackStep(bonus=7),)),),
)
_WIELDER = StatBlock(name="Hero", max_hp=1, level=5, abilities={"strength": 4, "dexterity": 4})


def words(book: Rulebook) -> dict[str, tuple[str, ...]]:
    """Every word that can be looked up, with the pages that answer it."""
    other = defaultdict[str, tuple[str, ...]](tuple)
    for name, topic in _topics().items():
        for word in topic.words:
            other[word] += (name,)
    for word, name in (*book.type_words.items(), *book.condition_words.items()):
        other[word] += (name,)
    own = {name: (name,) for name in _page_names(book) if name not in _SETTING_PAGES}
    return own | {word: pages for word, pages in other.items() if word not in own}


def look_up(typed: str, book: Rulebook, ruleset: Ruleset) -> Message | None:
    """The page that best answers a word, if any does, with buttons to the others that do."""
    if (name := full_name(typed, _page_names(book))) in _page_names(book):
        return _page(name, (), book, ruleset)
    known = words(book)
    if action := _action(typed, book):
        related = (name for word in (fold(typed), action[0]) for name in known.get(word, ()))
        return Message(card=action[1], rows=_buttons(related, ruleset))
    settings = {name: (page,) for page, name in _SETTING_PAGES.items()}
    if not (found := _meant(typed, known) or _meant(typed.replace(" ", "_"), settings)):
        return None
    first, *others = sorted(found, key=lambda name: _relevance(name, ruleset))
    return _page(first, others, book, ruleset)


def _topics() -> dict[str, Topic]:
    return rule_topics() | help_topics()


def _page_names(book: Rulebook) -> list[str]:
    types = dict.fromkeys(book.type_words.values())
    return [
        *_topics(),
        CONTENTS,
        _SETTINGS,
        *book.conditions,
        *types,
        *book.rulesets,
        *_SETTING_PAGES,
    ]


def _meant(typed: str, meanings: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    """What a text means, if all the words that it fits best mean the same."""
    fitting = next(filter(None, matches(typed, list(meanings))), list[str]())
    found = {meanings[word] for word in fitting}
    return found.pop() if len(found) == 1 else ()


def _relevance(name: str, ruleset: Ruleset) -> int:
    """Lowest for a rule that this ruleset turns on, and highest for one that it leaves off."""
    return (-1 if holds(needs, ruleset) else 1) if (needs := _needs(name)) else 0


def _needs(name: str) -> str:
    return topic.needs if (topic := _topics().get(name)) else ""


def _button(name: str) -> Button:
    return button(_title(name), taps.HelpPage(name))


def _title(name: str) -> str:
    if topic := _topics().get(name):
        return topic.title
    if name in _SETTING_PAGES:
        return f"Setting: {_SETTING_PAGES[name]}"
    return "All rules" if name == CONTENTS else name[0].upper() + name[1:]


def _buttons(names: Iterable[str], ruleset: Ruleset, given: str = "") -> tuple[ButtonRow, ...]:
    """Buttons to the contents, and to the pages that are played or that need only `given`."""
    shown = [n for n in dict.fromkeys(names) if _needs(n) == given or holds(_needs(n), ruleset)]
    return pack((_button(name),) for name in (*shown[: _MOST_BUTTONS - 1], CONTENTS))


def _menu(label: str, names: Iterable[str]) -> tuple[Menu, ...]:
    return tap_menu(label, (choice(_title(n), taps.HelpPage(short_name(n))) for n in names))


def _page(name: str, related: Iterable[str], book: Rulebook, ruleset: Ruleset) -> Message:
    if topic := _topics().get(name):
        return _topic_page(name, topic, related, book, ruleset)
    if name == CONTENTS:
        return _contents(book)
    if name == _SETTINGS:
        return _settings(name, ruleset)
    if name in book.conditions:
        text, parent = book.as_played_by(ruleset).conditions[name].text, "conditions"
    elif setting := _SETTING_PAGES.get(name):
        value = show_value(getattr(ruleset, setting))
        text = f"{MEANINGS[setting]}. `{setting}` is {value} here, and takes {SETTINGS[setting]}."
        text, parent = text + small("A GM changes it with `/encounter rule`."), _SETTINGS
    elif name in book.rulesets:
        return _settings(name, book.rulesets[name])
    else:
        text, parent = _damage_type(name, book), "defenses"
    return Message(card=f"{bold(_title(name))}\n{text}", rows=_buttons((*related, parent), ruleset))


def _topic_page(
    name: str, topic: Topic, related: Iterable[str], book: Rulebook, ruleset: Ruleset
) -> Message:
    text = bold(topic.title)
    if not holds(topic.needs, ruleset):
        text += small(_NOT_PLAYED.format(*topic.needs.split("=")))
    text = "\n".join([text, *topic.as_played(book, ruleset)])
    chapter = (other for other, each in _topics().items() if each.chapter == topic.chapter)
    names = [each for each in (*related, *topic.see, *chapter) if each != name]
    rows = _buttons(names, ruleset, topic.needs)
    if name in help_topics():  # Not a card, where its commands would not be links.
        return Message(text=text, rows=rows)
    lists = {
        "conditions": _menu("A condition…", book.conditions),
        "damage types": _menu("A damage type…", book.damage_types),
        "rulesets": _menu("A ruleset…", book.rulesets),
    }
    return Message(card=text, rows=rows, menus=lists.get(name, ()))


def _contents(book: Rulebook) -> Message:
    chapters = defaultdict(list)
    for name, topic in rule_topics().items():
        chapters[topic.chapter].append(name)
    choices = (
        choice(chapter, taps.HelpPage(names[0]), ", ".join(map(_title, names[1:])))
        for chapter, names in chapters.items()
    )
    return Message(
        text="**The rules**\nPick a subject, or look a word up with `/rules topic:`. "
        "That also knows spells, features and weapons.",
        rows=((_button(_SETTINGS), _button(FIRST_HELP)),),
        menus=(*tap_menu("A subject…", choices), *_menu("A condition…", book.conditions)),
    )


def _settings(name: str, ruleset: Ruleset) -> Message:
    lines = (f"`{each}` is {show_value(getattr(ruleset, each))}" for each in SETTINGS)
    choices = (
        choice(each, taps.HelpPage(page), MEANINGS[each]) for page, each in _SETTING_PAGES.items()
    )
    return Message(
        card="\n".join([bold(_title(name)), *lines]),
        rows=_buttons(["rulesets"], ruleset),
        menus=tap_menu("What a setting does…", choices),
    )


def _damage_type(name: str, book: Rulebook) -> str:
    if type_ := book.damage_types.get(name):
        aliases = f" Also called {listing(type_.aliases)}." if type_.aliases else ""
        kinds = f" A defense against it covers {listing(type_.kinds)}." if type_.kinds else ""
        return type_.text + aliases + kinds
    parent = next(other for other, each in book.damage_types.items() if name in each.kinds)
    return f"A kind of {parent} damage, met by a defense against {name} or against {parent}."


def _action(typed: str, book: Rulebook) -> tuple[str, str] | None:
    """The folded name and the text of the spell, feature or weapon that has this name."""
    if name := book.rows.find(typed):
        return fold(name), _row(name, book)
    weapon = book.weapons.find(typed)
    return (fold(weapon.name), _weapon(weapon, book)) if weapon else None


def _weapon(wielded: Wielded, book: Rulebook) -> str:
    plain = require_weapon_action(wielded, _WIELDER, book)
    text = action_line(plain, book)
    if mastery := book.weapons.weapons[wielded.name].mastery:
        mastered = with_mastery(plain, _WIELDER, {wielded.name}, book)
        text += f"\nWith its mastery, {mastery}, {action_line(mastered, book)}"
    return text + small("At level 5, with a modifier of 4. `/action add` uses your own.")


def _row(name: str, book: Rulebook) -> str:
    """A spell or feature, in each edition that differs."""
    found = book.rows.by_name[name]
    shown = f"{name} ({found.choices[0]})" if found.choices else name
    old, new = (
        action_line(fill(FromRow(name=shown, edition=edition), _EXAMPLE, book), book)
        for edition in (2014, 2024)
    )
    text = old if old == new else f"{old}\nIn 2024, {new}"
    example = "At level 5, DC 15, +7 to hit and modifier 4. `/action add` uses your own."
    return text + small(example if "{" in found.text + found.text_2024 else "")

"""The forms that buttons open, and the answer to a form with a mistake in it.

Discord cannot answer a form with a form. So the answer quotes every field, and its button opens
the form again from that quote. Nothing is stored, and a restart loses nothing.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.message import (
    EMBED_LIMIT,
    MENU_CHOICES,
    Button,
    Checkbox,
    Choice,
    Form,
    FormValues,
    Menu,
    Message,
    TextBox,
    Upload,
)
from bot.messages.parts.size_limits import fits
from bot.messages.parts.tap import Tap
from bot.messages.parts.text import clip, escape, plain
from bot.messages.screens.picker import target_choices
from rules import limits
from rules.abilities import ABILITIES, SKILLS, title
from rules.mechanics.levels import only_hit_die
from rules.mechanics.resources import left, resource, resources
from rules.model.creature import Creature
from rules.model.resource import REACTION
from rules.model.rulebook import Rulebook
from rules.model.stats import StatBlock
from rules.parsing.common.text import NOT_PLAYED
from rules.parsing.entries import Entry, reads_back, short_form
from rules.parsing.stat_line.reader import EXAMPLE
from rules.parsing.stat_line.table import stat_line

_TITLE_LIMIT = 45
_NUMBER = 12
EXAMPLE_CLAUSES = "DC 13 con or poisoned for 1 minute, save ends"
_AMOUNT_EXAMPLES = {"damage": "7, or 2d6+3 fire", "heal": "5, 1d8+3, or 5 temp"}
_HEADING = "-# What you filled in"
_LABEL = re.compile(r"\n\*\*(.+)\*\*\n")


def _box(id_: str, label: str, example: str, longest: int, *, required: bool = True) -> TextBox:
    return TextBox(id=id_, label=label, example=example, longest=longest, required=required)


def _attack(label: str, example: str) -> TextBox:
    return _box("attack", label, example, limits.ACTION_TEXT_LENGTH, required=False)


def _numbers(label: str, example: str, *, required: bool = False) -> TextBox:
    box = _box("numbers", label, example, limits.STAT_LINE_LENGTH, required=required)
    return replace(
        box, note="HP is enough. It also takes DR 2, resist fire, init +3, large, shield"
    )


def _heros_actions(label: str) -> TextBox:
    box = _attack(label, "longsword, second wind, bless\nHorn Bow: +5 to hit, long, 1d8+3 piercing")
    return replace(box, note="Weapons, spells and features by name. Write your own on a line each.")


def _who(creatures: Sequence[Creature]) -> Menu | TextBox:
    """A menu of these creatures or, if they are too many for one, a box for their names."""
    if not 0 < len(creatures) <= MENU_CHOICES:
        return _box("names", "Who", "Names, with commas between", limits.LIST_LENGTH)
    return Menu(id="picked", label="Who", choices=target_choices(creatures), most=len(creatures))


def character_form(tap: taps.NewCharacter) -> Form:
    """The boxes come first and have no notes, so that a phone shows all three at once."""
    fields = (
        _box("name", "Name (for a PDF, scroll down)", "Aria", limits.NAME_LENGTH, required=False),
        replace(_numbers("HP, AC and other numbers", EXAMPLE), note="", one_line=True),
        replace(_heros_actions("Attacks, spells and features"), note=""),
        Upload(id="sheet", label="Or upload your sheet as a PDF"),
    )
    return Form(title="A new character", id=tap.id, fields=fields)


def new_character_form(tap: taps.CharacterForm) -> Form:
    fields = (
        _box("name", "Name", "Aria", limits.NAME_LENGTH),
        _numbers("HP, AC and other numbers", EXAMPLE, required=True),
        _heros_actions("Attacks and other actions"),
    )
    return Form(title="A new character", id=tap.id, fields=fields)


def line_to_edit(stats: StatBlock, initiative: int | None = None) -> str:
    """Its stat line, or nothing if that is too long for a form."""
    line = stat_line(stats, initiative)
    return line if len(line) <= limits.STAT_LINE_LENGTH else ""


def numbers_form(
    tap: Tap, name: str, line: str, *, renames: bool = False, removes: bool = False
) -> Form:
    """It opens with a stat line filled in."""
    note = "What you take out is taken away." if line else "Write only what changes."
    fields: list[TextBox | Checkbox] = [
        replace(_numbers("HP, AC and other numbers", EXAMPLE), note=note),
        _heros_actions("Actions to add or replace"),
    ]
    if renames:
        fields.insert(0, _box("name", "Name", name, limits.NAME_LENGTH))
    if removes:
        fields.append(Checkbox(id="remove", label="Remove it from the fight instead"))
    values: FormValues = {"numbers": (line,), "name": (name,)}
    return Form(title=_title(f"Edit {name}"), id=tap.id, fields=tuple(fields), values=values)


def creature_form(tap: taps.AddMonster | taps.Summon) -> Form:
    fields = (
        _box("name", "Name", "One from the bestiary, or your own", limits.NAME_LENGTH),
        _numbers("HP, AC and other numbers, if it is your own", "22 HP, AC 13, str 15, stealth +4"),
        _attack("Attack, if it is your own", "Bite +4 to hit, 2d4+2 piercing"),
        _box("count", "How many", "1", _NUMBER, required=False),
    )
    if isinstance(tap, taps.Summon):
        return Form(title="Summon a creature", id=tap.id, fields=fields)
    hidden = Checkbox(id="hidden", label="Hidden until you reveal it")
    return Form(title="Add a monster", id=tap.id, fields=(*fields, hidden))


def monster_form(tap: taps.UseInForm) -> Form:
    name = _box("name", "Which monster", "Brown Bear", limits.NAME_LENGTH)
    return Form(title="Take a form", id=tap.id, fields=(replace(name, note="From a bestiary"),))


def amount_form(tap: taps.Amount, creatures: Sequence[Creature]) -> Form:
    amount = _box("amount", "Amount", _AMOUNT_EXAMPLES[tap.kind], limits.AMOUNT_LENGTH)
    return Form(title=tap.kind.title(), id=tap.id, fields=(_who(creatures), amount))


def action_form(tap: taps.AddAction, creature: Creature) -> Form:
    name = _box("name", "Name", "Longsword", limits.LIST_LENGTH)
    fields = (
        replace(
            name,
            note="Weapons, spells and features need only their names, as in: Rapier, Bless, Rage",
        ),
        _box(
            "text",
            "What it does, if it is your own",
            "+5 to hit, 1d8+3 slashing",
            limits.ACTION_TEXT_LENGTH,
            required=False,
        ),
    )
    return Form(title=_title(f"An action for {creature.name}"), id=tap.id, fields=fields)


def edit_form(tap: Tap, entry: Entry, stats: StatBlock, book: Rulebook) -> Form:
    """It opens with the short form of one of a stat block's entries."""
    name, text = entry.name, short_form(entry, book)
    box = _box("text", "What it does", "+5 to hit, 1d8+3 slashing", 2 * limits.ACTION_TEXT_LENGTH)
    if not reads_back(name, entry, book, stats.actions):
        note = "This text does not say all that it does now. If you change it, only the text holds."
        box = replace(box, note=note)
    elif NOT_PLAYED.search(text):
        box = replace(
            box, note=f'To play more, write it before "Not played", as in: {EXAMPLE_CLAUSES}'
        )
    fields = (box, Checkbox(id="remove", label="Remove it instead"))
    return Form(title=_title(f"Edit {name}"), id=tap.id, fields=fields, values={"text": (text,)})


def resource_form(tap: taps.ChangeResource, creature: Creature) -> Form:
    reaction = resource(creature, REACTION)
    known = tuple(
        Choice(
            value=each.name,
            label=each.name,
            description=f"{left(creature, each.name)} of {each.limit.size} left",
        )
        for each in dict.fromkeys([*resources(creature), reaction])
        if each
    )
    which: Menu | TextBox = Menu(id="resource", label="Resource", choices=known)
    if len(known) > MENU_CHOICES:
        which = _box("resource", "Resource", "level 3", 100)
    ways = (Choice(value="spend", label="Spend"), Choice(value="restore", label="Restore"))
    fields = (
        which,
        Menu(id="way", label="Spend or restore", choices=ways),
        _box("count", "How many", "1", _NUMBER, required=False),
    )
    return Form(title=_title(f"Resources of {creature.name}"), id=tap.id, fields=fields)


def condition_form(
    tap: taps.GiveCondition, view: AudienceView, creatures: Sequence[Creature]
) -> Form:
    known = tuple(Choice(value=each, label=each.title()) for each in view.book.conditions)
    fields: tuple[Menu | TextBox, ...] = (
        _who(creatures),
        Menu(id="conditions", label="Condition", choices=known, most=len(known), required=False),
        _box("label", "Or a label of your own", "Marked", limits.NAME_LENGTH, required=False),
    )
    if not view.encounter.between_fights:
        fields += (
            _box("rounds", "Rounds that it lasts", "Until it is ended", _NUMBER, required=False),
        )
        if sources := target_choices(creatures):
            label = "Who charms, frightens or holds"
            fields += (Menu(id="source", label=label, choices=sources, required=False),)
    return Form(title="Give a condition", id=tap.id, fields=fields)


def hazard_form(tap: taps.GiveHazard, creatures: Sequence[Creature]) -> Form:
    example = "None, or an amount such as 1d6"
    damage = _box("damage", "Damage each turn", example, limits.AMOUNT_LENGTH, required=False)
    title = "Set alight" if tap.hazard == "burning" else "Put under water"
    return Form(title=title, id=tap.id, fields=(_who(creatures), damage))


def _check_menu(creature: Creature | None = None) -> Menu:
    """The skills and the abilities, with the creature's bonuses."""
    stats = creature.stats if creature else None
    bonuses = {
        **{title(each): stats.skill_bonus(each) if stats else None for each in SKILLS},
        **{title(each): stats.check_bonus(each) if stats else None for each in ABILITIES},
    }
    choices = tuple(
        Choice(value=name, label=name, description="" if bonus is None else f"{bonus:+}")
        for name, bonus in bonuses.items()
    )
    return Menu(id="check", label="Skill or ability", choices=choices, required=False)


def _thrown(label: str, example: str = "14", *, required: bool = True) -> TextBox:
    box = _box("thrown", label, example, 60, required=required)
    return replace(box, note="The die alone. I add the bonuses.")


def ask_form(tap: Tap, creatures: Sequence[Creature]) -> Form:
    more = _box("roll", "A DC, a save or a trap", "DC 15", limits.AMOUNT_LENGTH, required=False)
    note = "Such as: DC 15 · DC 12 wis save · DC 14 dex, 4d6 fire, half"
    who = replace(_who(creatures), label="Who, if not every hero", required=False)
    fields = _check_menu(), replace(more, note=note), who
    return Form(title="Ask for a roll", id=tap.id, fields=fields)


def own_roll_form(tap: taps.OwnRoll, creature: Creature) -> Form:
    example = "wis save, or: with advantage"
    more = _box("roll", "A save, or more about it", example, limits.AMOUNT_LENGTH, required=False)
    fields = _check_menu(creature), more, _thrown("Your d20, if you threw one", required=False)
    return Form(title=_title(f"A roll for {creature.name}"), id=tap.id, fields=fields)


def thrown_form(tap: Tap, creatures: Sequence[Creature], dice: int = 1, most: int = 1) -> Form:
    """For so many d20s. It asks who, if there are `creatures` to pick the `most` from."""
    box = _thrown(f"Your {dice} d20s, in order", "14, 3") if dice > 1 else _thrown("Your d20")
    who = _who(creatures)
    who = replace(who, most=most) if isinstance(who, Menu) else who
    return Form(title="What did you throw?", id=tap.id, fields=(who, box) if creatures else (box,))


def level_form(tap: taps.LevelForm, creature: Creature) -> Form:
    die = only_hit_die(creature.stats)
    example = f"What its d{die} shows, or {die // 2 + 1}" if die else "5"
    gain = _box("gain", "HP that the level adds", example, _NUMBER)
    if fortitude := creature.stats.fortitude:
        gain = replace(gain, note=f"Leave out its Fortitude ({fortitude:+}), which I add.")
    title = _title(f"Level {tap.level + 1} for {creature.name}")
    return Form(title=title, id=tap.id, fields=(gain,))


def _title(text: str) -> str:
    return clip(text, _TITLE_LIMIT)


def correction(form: Form, why: str) -> Message:
    """`form` has the values that were submitted."""
    lines = [_HEADING]
    for field in form.fields:
        values = form.values.get(field.id, ())
        if isinstance(field, Menu):
            values = tuple(each.label for each in field.choices if each.value in values)
        if values:
            lines += [f"**{field.label}**", *map(escape, values)]
    card = "\n".join(lines)
    # A card that does not fit is sent whole as a file, which cannot be read back.
    rows = ((Button(label="Correct it", id=form.id, style="primary"),),)
    return Message(text=why, card=card, rows=rows if fits(card, EMBED_LIMIT) else ())


def to_copy(values: FormValues, why: str) -> Message:
    """For a form that cannot be corrected. A bare number may be a creature's id, so is left out."""
    typed = [escape(each) for texts in values.values() for each in texts if not each.isdecimal()]
    return Message(text=why, card="\n".join([_HEADING, *typed]) if typed else "")


def is_correction(card: str) -> bool:
    return card.partition("\n")[0] == _HEADING


def refilled(form: Form, card: str) -> Form:
    """The form with the values that a `correction` quotes. Any other card changes nothing."""
    heading, *rest = _LABEL.split(card)
    if heading != _HEADING:
        return form
    quoted, values = dict(zip(rest[::2], map(plain, rest[1::2]), strict=True)), {}
    for field in (each for each in form.fields if each.label in quoted):
        if isinstance(field, Menu):
            labels = quoted[field.label].split("\n")
            values[field.id] = tuple(each.value for each in field.choices if each.label in labels)
        else:
            values[field.id] = (quoted[field.label],)
    return replace(form, values=values)

"""The message for a roll that the GM asked for, which is edited as the results come in."""

from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import button
from bot.messages.parts.message import Button, Message
from bot.messages.parts.text import mention, small
from bot.messages.phrases.arithmetic import wanted_name
from rules.model.asked_roll import AskedRoll, RollResult
from rules.model.creature import Creature
from rules.model.encounter import Encounter

_MOST_SHOWN = 12
_ICONS = {True: "✅", False: "❌", None: "🎲"}


def ask_button(tap: taps.AskForRoll | taps.AskFromTools) -> Button:
    return button("Ask for a roll", tap)


def asked_roll(asked: AskedRoll, view: AudienceView) -> Message:
    """It has buttons for as long as a creature in sight has yet to roll."""
    found = filter(None, map(view.encounter.find, asked.targets))
    rolled = [each for each in found if each.id in asked.results and view.sees(each)]
    results = [_result(each, asked.results[each.id], view) for each in rolled[:_MOST_SHOWN]]
    text = "\n".join([f"🎲 The GM asks for **{wanted_name(asked.wanted)}**.", *results])
    text += small("`/log` has the others." * (len(rolled) > _MOST_SHOWN))
    if not (waiting := list(filter(view.sees, view.encounter.yet_to_roll(asked)))):
        return Message(text=text, key=asked.id)
    pings = tuple(dict.fromkeys(each.owner for each in waiting if each.owner))[:_MOST_SHOWN]
    ids = view.encounter_id, asked.id
    row = (
        button("Roll", taps.MakeRoll(*ids), "success"),
        button("I threw…", taps.EnterRoll(*ids)),
        button("Roll the rest", taps.MakeRestOfRolls(*ids)),
    )
    text = " ".join([f"{text}\n⏳ {view.names(waiting)}", *map(mention, pings)])
    return Message(text=text, rows=(row,), pings=pings, key=asked.id)


def _result(creature: Creature, result: RollResult, view: AudienceView) -> str:
    total = f": {result.total}" if result.total is not None and view.knows(creature) else ""
    thrown = ", thrown at the table" * (bool(total) and result.at_table)
    return f"{_ICONS[result.success]} {view.name(creature)}{total}{thrown}"


def changed_asked_rolls(before: Encounter, view: AudienceView) -> list[Message]:
    """The messages that must now read otherwise. One that was complete is left as it is."""
    old, new = map(_with_awaited, (before, view.encounter))
    messages = []
    for key in (each for each in old | new if old.get(each) != new.get(each)):
        was = asked_roll(old[key][0], replace(view, encounter=before)) if key in old else None
        now = asked_roll(new[key][0], view) if key in new else None
        if was and was.rows and not now:
            text = f"🎲 The GM no longer asks for {wanted_name(old[key][0].wanted)}."
            messages.append(Message(text=text, key=key))
        elif now and now != was and (was or now.rows):
            messages.append(now)
    return messages


def _with_awaited(encounter: Encounter) -> dict[int, tuple[AskedRoll, list[int]]]:
    return {x.id: (x, [each.id for each in encounter.yet_to_roll(x)]) for x in encounter.asked}

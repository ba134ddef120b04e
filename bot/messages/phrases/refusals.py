"""The text of a refusal, with the command that would help."""

from bot.messages.parts.audience_view import UNSEEN
from bot.messages.parts.text import bold, clip, escape
from rules.audience import Audience
from rules.model.creature import Creature
from rules.refusal import Hint, Refusal

HINTS: dict[Hint, str] = {
    "add_ability": "**Edit numbers** and `/creature stats` take abilities, as in `cha 16`.",
    "add_action": "`/action add` gives it one.",
    "add_creatures": "Tap **Join** or **Add monster** first.",
    "add_spellcasting": "First give its numbers a class and that class's ability, as in "
    "`level 5 wizard, int 18`, or else `spell DC 15, slots 4 3 2`. "
    "**Edit numbers** and `/creature stats` do that.",
    "change_rule": "Use `/encounter rule`.",
    "admit": "A GM must let it back in, with `/encounter admit`.",
    "damage_instead": "Use `/damage` with a positive number instead.",
    "end_turn": "`/next` ends the turn.",
    "heal_instead": "Use `/heal` with a positive number instead.",
    "join_execution": "To join in, use `/execute`.",
    "list_conditions": "`/rules` lists them.",
    "list_creatures": "`/status` shows who is here.",
    "list_settings": "`/rules settings` lists them.",
    "move_on": "Answer some, or use `/next`.",
    "release": "`/release` sets it down.",
    "revive": "A GM can undo that with `/creature revive`.",
    "see_amounts": "See `/help amounts`.",
    "see_creature": "`/status` shows what it has.",
    "start_fight": "`/encounter start` begins one.",
    "wake": "`/heal` wakes the downed.",
}
_QUOTE_LIMIT = 310


def refusal_text(refusal: Refusal, audience: Audience) -> str:
    """A refusal with its values escaped, and no hidden creature named."""

    def show(value: object) -> str:
        if isinstance(value, Creature):
            return bold(value.name) if audience.sees(value) else UNSEEN
        return escape(clip(" ".join(str(value).split()), _QUOTE_LIMIT))

    return refusal.worded(show) + (f" {HINTS[refusal.hint]}" if refusal.hint else "")

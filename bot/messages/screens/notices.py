"""What is said about an encounter as a whole: its setting up, its end and its timer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import button, choice, tap_menu
from bot.messages.parts.line import Line, compose, merged
from bot.messages.parts.message import Button, ButtonRow, Message
from bot.messages.parts.pick import NOBODY
from bot.messages.parts.tap import short_name
from bot.messages.parts.text import (
    bold,
    escape,
    listing,
    mention,
    show_duration,
    show_value,
    small,
    timestamp,
)
from bot.messages.phrases.describe import ruleset_summary
from bot.messages.screens.blow_prompt import BLOWS_SHOWN, blow_prompt
from bot.messages.screens.countdown import countdown
from bot.messages.screens.creature_buttons import death_save_buttons, rescue_buttons
from bot.messages.screens.prompt import turn_prompt
from bot.timer import IDLE_ROUNDS, REMINDERS, Timer
from rules.model.character import Character
from rules.model.creature import Cause, Creature
from rules.model.ruleset import Ruleset

Danger = Cause | Literal["death save"]

PARTY_BUTTON = button("Rests and levels", taps.ShowParty())
THREAD_INVITATION = "an invitation to the thread"  # It is listed among missing permissions.

_NOT_IN_THREAD = (
    "I am not in this private thread, so there is no board and a timer cannot run. "
    "To let me in, **@mention me** in a message here."
)
_TIMED_STEP = {"round": "Next round", "turn": "This turn ends", "remind": "Reminder"}
_PURPOSE = {
    "round": "A round passes every {}.",
    "turn": "Each turn lasts {}.",
    "remind": "Whoever has not moved after {} is reminded. After {reminders} times I tell the GM.",
}
_FATES: dict[Danger, str] = {
    "death save": "could die of a death save",
    "burned": "is about to burn to death",
    "drowned": "is about to drown",
    "executed": "is about to be executed",
    "wounds": "is about to take damage that kills",
}
_BY_POST = 3600  # Seconds.
_RESUME = "A GM can `/encounter resume`."

IDLE = f"⏸️ The timer is paused: nobody has acted for {IDLE_ROUNDS} rounds. {_RESUME}"
UNHEARD = f"⏸️ The timer was paused while I could not post here. {_RESUME}"
STUCK = f"⏸️ The timer is paused: it could not move play on. {_RESUME}"


def start_message(
    text: str, encounter: int, rulesets: Mapping[str, Ruleset], *, party: bool
) -> Message:
    """`party` says that the channel has one to bring."""
    bring = (button("Bring the party", taps.BringParty(encounter), "success"),) if party else ()
    join = button("Join", taps.Join(encounter), "success")
    players = join, _new_character_button(encounter)
    gms = *bring, add_monster_button(encounter), _begin_button(encounter)
    choices = (
        choice(name, taps.PickRuleset(encounter, short_name(name)), ruleset_summary(rules))
        for name, rules in rulesets.items()
    )
    menus = tap_menu("GM: play by other rules…", choices)
    return Message(text=text, rows=(players, gms), menus=menus)


def _new_character_button(encounter: int) -> Button:
    return button("New character", taps.NewCharacter(encounter))


def add_monster_button(encounter: int) -> Button:
    return button("Add monster", taps.AddMonster(encounter))


def _begin_button(encounter: int) -> Button:
    return button("Begin", taps.Begin(encounter), "primary")


def after_adding(view: AudienceView) -> ButtonRow:
    """What a GM may want next, since the start message has scrolled away."""
    id_ = view.encounter_id
    row = (add_monster_button(id_), button("GM's panel", taps.GmPanel(id_)))
    return row if view.encounter.turn.round else (*row, _begin_button(id_))


def after_ending(ruleset: str) -> ButtonRow:
    return PARTY_BUTTON, button("Run the next fight", taps.NextFight(short_name(ruleset)))


def prepared_choice(ruleset: str, prepared: Iterable[tuple[int, str]]) -> Message:
    """`prepared` are the names of the member's encounters, with their keys."""
    choices = (choice(name, taps.StartPrepared(key)) for key, name in prepared)
    empty = button("Start an empty one", taps.NextFight(short_name(ruleset), empty=True))
    menus = tap_menu("Your prepared encounters…", choices)
    return Message(text="Which fight is next?", rows=((empty,),), menus=menus)


def character_choice(encounter: int, characters: Iterable[tuple[int, Character]]) -> Message:
    """`characters` are those of the member's that could join, with the ids of their rows."""
    choices = (
        choice(
            each.stats.name,
            taps.Join(encounter, id_),
            f"Level {each.stats.level}, {each.hp:,}/{each.max_hp:,} HP",
        )
        for id_, each in characters
    )
    menus = tap_menu("Your characters…", choices)
    text = "Who joins?" if menus else "Every character of yours is in a fight already, or dead."
    return Message(text=text, rows=((_new_character_button(encounter),),), menus=menus)


def access_warning(missing: Sequence[str]) -> str:
    """Lines to follow another, on what the bot lacks in a channel."""
    warnings = [_NOT_IN_THREAD] if THREAD_INVITATION in missing else []
    if permissions := [f"**{each}**" for each in missing if each != THREAD_INVITATION]:
        warnings.append(f"I lack {listing(permissions)} here.")
    if not warnings:
        return ""
    lines = "".join(f"\n⚠️ {each}" for each in warnings)
    return lines + small("Play works all the same: what I cannot post comes with my replies.")


def not_installed(invite_link: str) -> str:
    return (
        "This server has my commands but not me, so I could not post boards or announcements. "
        f"Nothing was changed. A member with Manage Server can add me with <{invite_link}>"
    )


GREETING = (
    "👋 I keep the turns and the wounds of your fights. A GM begins with `/encounter start`.\n"
    "Then players tap **Join**, and the GM taps **Add monster** and **Begin**.\n"
    "`/help` has the rest, and `/rules` looks up words such as “dying”."
)


def started(
    name: str,
    gm: int,
    ruleset: str,
    house_rules: Mapping[str, object],
    missing: Sequence[str],
    *,
    party: bool,
) -> str:
    rules = [f"{escape(ruleset)} rules"]
    rules += (f"`{setting}` {show_value(value)}" for setting, value in house_rules.items())
    first = "GM, tap **Bring the party**," if party else "Players, tap **Join**. GM,"
    text = (
        f"⚔️ {bold(name)} is open to join, with {mention(gm)} as GM.{small(*rules)}\n"
        f"{first} **Add monster**, and then **Begin**."
    )
    return text + access_warning(missing)


def end_question(name: str, view: AudienceView | None, encounter_id: int) -> Message:
    """Asks before ending. With no voice, the encounter's state cannot be read."""
    lines = [f"{bold(name)} will end, and that cannot be undone."]
    if view and (clocks := countdown(view)):
        lines += ["These clocks are still running:", *map(str, clocks)]
    if view and any(each.down and each.saved for each in view.encounter.creatures):
        lines.append("A character that is down leaves with 1 HP.")
    if view and view.encounter.waiting:
        lines.append("Blows that wait for a counter will be taken.")
    confirm = button("End the encounter", taps.EndEncounter(encounter_id), style="danger")
    return Message(text="\n".join(lines), rows=((confirm,),))


def kept_out(view: AudienceView, creatures: list[Creature]) -> str:
    """A line for the GM, if any hero was hidden for the whole fight."""
    if not creatures:
        return ""
    return (
        f"\n👁️ Not in the party, which anyone can see: {view.names(creatures)}, hidden for the "
        "whole fight. A character rests with the party once it has been seen in a fight."
    )


def timed_step(timer: Timer) -> str:
    """What a running timer does next, and when. This is for the board, which is kept current."""
    return f"{_TIMED_STEP[timer.mode]} {timestamp(timer.due or 0)}"


def timer_set(timer: Timer | None) -> str:
    if timer is None:
        return "⏱️ The timer is off."
    purpose = _PURPOSE[timer.mode].format(show_duration(timer.every), reminders=REMINDERS)
    return f"⏱️ {purpose}{'' if timer.due else ' It starts with round 1.'}"


def timer_message(timer: Timer | None, view: AudienceView) -> Message:
    """A timer of hours or days means play by post, where a strict order is slow."""
    if timer is None or timer.every < _BY_POST or view.encounter.ruleset.heroes_together:
        return Message(text=timer_set(timer))
    tap = taps.SwitchRule(view.encounter_id, NOBODY, "heroes_together", on=True)
    why = "A round by post is quicker if the heroes share one turn, and act in any order."
    row = (button("GM: let the heroes act together", tap),)
    return Message(text=timer_set(timer) + small(why), rows=(row,))


def back_from_downtime(timer: Timer) -> str:
    return f"⏱️ I was offline, so the timer starts afresh, with {show_duration(timer.every)} to run."


def time_allowed(timer: Timer) -> str:
    """For a prompt. It is never edited, so a time of day in it would be wrong after a pause."""
    interval = show_duration(timer.every)
    return (
        f"This turn lasts {interval}." if timer.mode == "turn" else f"This round lasts {interval}."
    )


def stopped_short(view: AudienceView, dying: Sequence[tuple[Creature, Danger]]) -> Line:
    """The timer did not take a step that would have killed players' creatures, or could have."""
    seen = [creature for creature, _ in dying if view.sees(creature)]
    fates = (
        view.sentence(these, fate)
        for danger, fate in _FATES.items()
        if (these := [each for each, its in dying if its == danger and view.sees(each)])
    )
    who = ", and ".join(fates) or "it needs a GM"
    # One turn, even for a timer of rounds: those who can still help must have theirs.
    go_on = button(
        "GM: go on", taps.EndTurn(view.encounter_id, view.encounter.turn.id), style="danger"
    )
    text = f"Time is up, but {who}. The timer waits for somebody to move play on."
    rescues = (rescue_buttons(creature, view) for creature in seen)
    return Line(
        "⏸️", text, ping=view.gm, buttons=(*rescues, (*death_save_buttons(view, seen), go_on))
    )


def reminder(view: AudienceView) -> Message:
    """Pings whoever owes the answer to a blow or, with no blow waiting, whose turn it is."""
    icon, encounter = "⏰ Still waiting:", view.encounter
    owing = {each.id for each in encounter.waits_for(other_than=None)}
    seen = {each.id for each in view.audience.visible(encounter)}
    blows = [each for each in encounter.waiting if each.asked in owing and each.target in seen]
    if not blows:
        return compose([], replace(turn_prompt(view), icon=icon))
    prompts = (blow_prompt(each, view, brief=len(blows) > 1) for each in blows[:BLOWS_SHOWN])
    return compose([replace(each, icon=icon) for each in merged(prompts)])


def overdue(view: AudienceView) -> Message:
    """Tells the GM of a turn, or a blow, that the reminders have not moved."""
    encounter = view.encounter
    owing = {each.id: each for each in encounter.waits_for(other_than=None)}
    names = view.names(list(owing.values()) or encounter.acting_in_sight()) or "this turn"
    skip = button("GM: skip this turn", taps.EndTurn(view.encounter_id, encounter.turn.id))
    text = f"Still waiting for {names}, after {REMINDERS} reminders."
    return compose([], Line("⏰", text, ping=view.gm, buttons=((skip,),)))

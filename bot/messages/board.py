"""The board: the whole fight at a glance."""

from math import ceil

from bot.messages import describe
from bot.messages.buttons import pager
from bot.messages.message import Message
from bot.messages.notices import timed_step
from bot.messages.text import bold, escape, in_runs, listing, small, width
from bot.messages.voice import Voice
from bot.timer import Timer
from rules.audience import Band, band
from rules.book import PRONE, UNCONSCIOUS
from rules.mechanics.forecast import runs_out
from rules.model.clock import Clock
from rules.model.creature import Creature, Dead

_CELLS = 5
_BAND_CELLS: dict[Band, int] = {"unhurt": 5, "hurt": 4, "bloodied": 2, "near death": 1}
_COLOURS: dict[Band, str] = {"unhurt": "🟩", "hurt": "🟩", "bloodied": "🟨", "near death": "🟥"}
_PAGE_ROWS = 20
_PAGE_WIDTH = 3300  # Leaves room in an embed for the heading and the timer.
_CONDITIONS_SHOWN = 6


def board(
    voice: Voice, name: str, timer: Timer | None, *, page: int | None = None, ended: bool = False
) -> Message:
    """One page of the board: by default, the page with the creature whose turn it is."""
    encounter = voice.encounter
    acting = () if ended else encounter.turn.acting
    pages: list[list[str]] = [[]]
    used = 0
    for creature in voice.audience.visible(encounter):
        row = _row(creature, voice, acting=creature.id in acting)
        used += width(row) + 1
        if len(pages[-1]) == _PAGE_ROWS or used > _PAGE_WIDTH:
            pages.append([])
            used = width(row) + 1
        pages[-1].append(row)
        if page is None and creature.id in acting:
            page = len(pages) - 1
    page = min(page or 0, len(pages) - 1)

    rows = pages[page] or ["Nobody is here yet. Players `/join`; the GM uses `/creature add`."]
    footer = "" if ended else _footer(voice, timer)
    return Message(
        card="\n".join([_heading(voice, name, ended), "", *rows]) + footer,
        rows=() if ended else pager("board", voice.encounter_id, page=page, pages=len(pages)),
    )


def _heading(voice: Voice, name: str, ended: bool) -> str:
    turn = voice.encounter.turn
    if ended:
        return f"{bold(name)} · ended in round {turn.round}"
    if turn.round == 0:
        return f"{bold(name)} · setting up{small('The GM begins round 1 with `/next`.')}"
    acting = [escape(c.name) for c in voice.encounter.acting() if voice.sees(c)]
    return (
        f"{bold(name)} · Round {turn.round}\nTo act: {listing(in_runs(acting), most=3) or 'the GM'}"
    )


def _footer(voice: Voice, timer: Timer | None) -> str:
    lines = []
    targets = {blow.target for blow in voice.encounter.waiting}
    if waiting := [c for c in voice.audience.visible(voice.encounter) if c.id in targets]:
        lines.append(f"🛡️ A blow waits for {voice.names(waiting, most=3)}: `/counter`")
    if timer and timer.paused:
        lines.append("⏸️ The timer is paused.")
    elif timer and timer.due:
        lines.append(f"⏱️ {timed_step(timer)}")
    return "\n\n" + "\n".join(lines) if lines else ""


def bar(creature: Creature, voice: Voice) -> str:
    """An HP bar. A secret creature's shows only its band."""
    hp, max_hp = creature.hp, creature.stats.max_hp
    if not creature.up:
        filled = 0
    elif voice.knows(creature):
        filled = min(ceil(_CELLS * hp / max_hp), _CELLS - (hp < max_hp))
    else:
        filled = _BAND_CELLS[band(hp, max_hp)]
    return _COLOURS[band(hp, max_hp)] * filled + "⬛" * (_CELLS - filled)


def _row(creature: Creature, voice: Voice, *, acting: bool) -> str:
    gauge = f"`{creature.place.initiative:>2}` {bar(creature, voice)}"
    if isinstance(creature.state, Dead):
        return f"{gauge} ~~{escape(creature.name)}~~ 💀 dead"
    name = f"▶️ {voice.name(creature)}" if acting else voice.name(creature)
    tags = " · ".join(_tags(creature, voice))
    return f"{gauge} {name} {voice.health(creature)}{small(tags and f'↳ {tags}')}"


def _tags(creature: Creature, voice: Voice) -> list[str]:
    """Its clocks, hazard, conditions and what it has in hand, in brief."""
    found = ["hidden"] if creature.hidden else []
    if creature.hazard:
        name: str = creature.hazard.name
        icon = describe.HAZARD_ICON[creature.hazard.name]
        if clock := creature.hazard_clock:
            name = f"{'burns' if name == 'burning' else 'drowns'} {_when(clock, voice)}"
        found.append(f"{icon} {name}")
    if creature.executioners:
        by = listing([voice.name_of(each) for each in creature.executioners], most=3)
        found.append(f"🗡️ execution by {by}")
    if creature.carrier:
        found.append(f"🤝 carried by {voice.name_of(creature.carrier)}")
    conditions = describe.conditions(creature, voice)
    if creature.recovery:
        up = f"⏳ up {_when(creature.recovery, voice)}"
        found.append("recovery paused" if creature.paused else up)
        conditions = [each for each in conditions if each not in (PRONE, UNCONSCIOUS)]
    if conditions:
        found.append(listing(conditions, most=_CONDITIONS_SHOWN))
    return found + describe.entanglements(creature, voice)


def _when(clock: Clock, voice: Voice) -> str:
    """A count of rounds would mislead whenever a tick is still due in this one."""
    round_ = runs_out(clock, voice.encounter).round
    return "this round" if round_ == voice.encounter.turn.round else f"in round {round_}"

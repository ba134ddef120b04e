"""The board, which is the whole fight at a glance, and the status of one creature in full."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from math import ceil

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import button, pack, pager
from bot.messages.parts.message import Message
from bot.messages.parts.phone import first_screen, fits_screen
from bot.messages.parts.pick import Pick
from bot.messages.parts.text import (
    MOST_ELEMENTS,
    bold,
    count,
    escape,
    formatted_elements,
    in_runs,
    listing,
    mention,
    small,
    width,
)
from bot.messages.phrases import describe
from bot.messages.phrases.action_lines import action_lines
from bot.messages.screens.countdown import DYING_ICON, ICONS, VERBS, help_for_dying, outlook, tally
from bot.messages.screens.creature_buttons import execute_button, rescue_buttons, set_down_button
from bot.messages.screens.notices import timed_step
from bot.timer import Timer
from rules.audience import Band, band
from rules.mechanics.forecast import first_forecast, runs_out
from rules.mechanics.resources import left
from rules.model.clock import Clock, LongDuration
from rules.model.creature import Creature, Dead
from rules.model.resource import COUNTER_USES, REACTION
from rules.model.rulebook import PRONE, UNCONSCIOUS

_CELLS = 5
_BAND_CELLS: dict[Band, int] = {"unhurt": 5, "hurt": 4, "bloodied": 2, "near death": 1}
_COLOURS: dict[Band, str] = {"unhurt": "🟩", "hurt": "🟩", "bloodied": "🟨", "near death": "🟥"}
_PAGE_WIDTH = 3300  # Leaves room in an embed for the heading and the timer.
_PAGE_ELEMENTS = MOST_ELEMENTS - 20
_CONDITIONS_SHOWN = 6
_EMPTY = (
    "Nobody is here yet. On the fight's first message, players tap **Join**, "
    "and the GM taps **Add monster**."
)


def board(
    view: AudienceView,
    name: str,
    timer: Timer | None,
    *,
    page: int | None = None,
    ended: bool = False,
    only: Collection[int] | None = None,
) -> Message:
    """One page of the board: by default, the page with the creature whose turn it is."""
    encounter = view.encounter
    acting = () if ended else encounter.turn.acting
    pages: list[list[str]] = [[]]
    used = elements = 0
    for creature in view.audience.visible(encounter):
        if only is not None and creature.id not in only:
            continue
        row = _row(creature, view, acting=creature.id in acting)
        used += width(row) + 1
        elements += formatted_elements(row)
        if used > _PAGE_WIDTH or elements > _PAGE_ELEMENTS:
            pages.append([])
            used, elements = width(row) + 1, formatted_elements(row)
        pages[-1].append(row)
        if page is None and creature.id in acting and not creature.hidden:
            page = len(pages) - 1
    page = min(page or 0, len(pages) - 1)

    rows = pages[page] or ["Nobody is here." if ended or encounter.between_fights else _EMPTY]
    footer = "" if ended else _footer(view, timer)
    return Message(
        card="\n".join([_heading(view, name, ended), "", *rows]) + footer,
        rows=()
        if ended
        else pager(partial(taps.BoardPage, view.encounter_id), page=page, pages=len(pages)),
    )


def _heading(view: AudienceView, name: str, ended: bool) -> str:
    turn = view.encounter.turn
    if ended:
        return f"{bold(name)} · ended in round {turn.round}"
    if view.encounter.between_fights:
        return f"{bold(name)} · between fights"
    if turn.round == 0:
        return f"{bold(name)} · setting up{small('The GM taps **Begin** for round 1.')}"
    acting = [escape(c.name) for c in view.encounter.acting() if view.sees(c)]
    to_act = f"\nTo act: {listing(in_runs(acting), most=3)}" if acting else ""
    return f"{bold(name)} · Round {turn.round}{to_act}"


def _footer(view: AudienceView, timer: Timer | None) -> str:
    lines = []
    targets = {blow.asked for blow in view.encounter.waiting}
    if waiting := [c for c in view.audience.visible(view.encounter) if c.id in targets]:
        lines.append(f"🛡️ A blow waits for {view.names(waiting, most=3)}: `/counter`")
    if timer and timer.paused:
        lines.append("⏸️ The timer is paused.")
    elif timer and timer.due:
        lines.append(f"⏱️ {timed_step(timer)}")
    elif timer and timer.mode != "remind" and view.encounter.turn.round:
        lines.append("⏸️ The timer waits for somebody to move play on.")
    return "\n\n" + "\n".join(lines) if lines else ""


def bar(creature: Creature, view: AudienceView) -> str:
    """An HP bar. A secret creature's shows only its band."""
    hp, max_hp = creature.hp, creature.max_hp
    if not creature.up:
        filled = 0
    elif view.knows(creature):
        filled = min(ceil(_CELLS * hp / max_hp), _CELLS - (hp < max_hp))
    else:
        filled = _BAND_CELLS[band(hp, max_hp)]
    return _COLOURS[band(hp, max_hp)] * filled + "⬛" * (_CELLS - filled)


def _row(creature: Creature, view: AudienceView, *, acting: bool) -> str:
    gauge = bar(creature, view)
    if not view.encounter.between_fights:
        gauge = f"`{creature.place.initiative:>2}` {gauge}"
    if isinstance(creature.state, Dead):
        return f"{gauge} ~~{escape(creature.name)}~~ 💀 dead"
    name = f"▶️ {view.name(creature)}" if acting else view.name(creature)
    tags = " · ".join(_tags(creature, view))
    return f"{gauge} {name} {view.health(creature)}{small(tags and f'↳ {tags}')}"


def _tags(creature: Creature, view: AudienceView) -> list[str]:
    """What happens to it first, and its hazard, conditions and holds, in brief."""
    found = ["hidden"] if creature.hidden else []
    first = first_forecast(creature, view.encounter)
    if first:
        by = f", executed by {view.name(first.by)}" if first.by else ""
        found.append(
            f"{ICONS[first.kind]} {VERBS[first.kind]} {describe.round_of(first.at, view)}{by}"
        )
    if creature.dying and (saves := creature.death_saves):
        found.append(f"{DYING_ICON} dying: {tally(saves.successes, saves.failures)}")
        if creature.owner and not first:
            found.append(help_for_dying(creature, view).removesuffix("."))
    elif creature.death_saves:
        found.append("🩹 stable")
    if creature.executioners and not (first and first.by):
        found.append("🗡️ being executed")
    if creature.hazard and not (first and first.kind == creature.hazard.name):
        found.append(f"{describe.HAZARD_ICON[creature.hazard.name]} {creature.hazard.name}")
    if creature.carrier:
        found.append(f"🤝 carried by {view.name_of(creature.carrier)}")
    conditions = describe.conditions(creature, view)
    if creature.down:
        conditions = [each for each in conditions if each not in (PRONE, UNCONSCIOUS)]
    if len(conditions) > _CONDITIONS_SHOWN:
        conditions[_CONDITIONS_SHOWN - 1 :] = [f"{len(conditions) - _CONDITIONS_SHOWN + 1} more"]
    found += conditions
    if creature.concentrating:
        found.append(f"concentrating on {escape(creature.concentrating)}")
    return found + describe.holds(creature, view)


def creature_status(creature: Creature, view: AudienceView, note: str = "") -> Message:
    """All that the audience may know about a creature. `note` is the member's own."""
    about = (
        [] if view.encounter.between_fights else [f"initiative {creature.rolled_place.initiative}"]
    )
    about.append(creature.stats.size)
    about += [f"played by {mention(creature.owner)}"] if creature.owner else []
    about += ["hidden"] if creature.hidden else []
    lines = [
        f"{view.name(creature)}{small(*about)}",
        f"{bar(creature, view)} {view.health(creature)}",
        *_circumstances(creature, view),
        *(_numbers(creature, view) if view.knows(creature) else []),
        *describe.gm_note(creature, view),
        *([f"Your note: {escape(note)}"] if note else []),
    ]
    if view.knows_actions(creature):
        lines += action_lines(creature.stats, view.book, creature)
    rows = [
        rescue_buttons(creature, view),
        execute_button(creature, view),
        set_down_button(creature, view),
    ]
    if view.controls(creature) and creature.up:
        rows.append((button("Act…", taps.Panel(view.encounter_id, Pick(creature.id))),))
    return Message(card="\n".join(lines), rows=pack(rows))


def on_one_screen(page: Message, creature: Creature, view: AudienceView) -> Message:
    """A page about a creature or, if it is longer, its start and a button for the whole status."""
    if fits_screen(page):
        return page
    whole = button("Show all", taps.ShowCreature(view.encounter_id, creature.id))
    return first_screen(replace(page, rows=pack([*page.rows, (whole,)])), "\n…")


def _circumstances(creature: Creature, view: AudienceView) -> list[str]:
    phrases = [
        describe.label(each, view, numbers=view.knows(creature))
        if each.does_more_than_recur or (creature.form and creature.form.needs == each.name)
        else describe.application(each, view)
        for each in creature.conditions
    ]
    phrases += [f"in the form of {bold(creature.form.name)}"] if creature.form else []
    phrases += describe.holds(creature, view)
    if creature.concentrating:
        phrases.append(f"concentrating on {escape(creature.concentrating)}")
    if hazard := creature.hazard:
        phrases.append(hazard.name + (f", {escape(hazard.damage)} a turn" if hazard.damage else ""))
    if creature.down:
        phrases.insert(0, f"incapacitated, and {outlook(creature, view)}")
    if isinstance(creature.state, Dead):
        phrases.append(describe.cause_of_death(creature.state.cause, None))
    return [f"• {phrase}" for phrase in phrases]


def _numbers(creature: Creature, view: AudienceView) -> list[str]:
    ruleset = view.encounter.ruleset
    phrases = [
        each for field, each in describe.in_play(creature, ruleset).items() if field != "size"
    ]
    until = creature.temp.until if creature.temp else None
    if isinstance(until, Clock):
        ends = runs_out(until, view.encounter)
        phrases.append(f"temporary HP ends {describe.round_of(ends, view)}")
    elif isinstance(until, LongDuration):
        phrases.append(f"temporary HP lasts{describe.length(until)}")
    if ruleset.counters:
        uses = count(left(creature, COUNTER_USES), "counter")
        phrases.append(f"{uses} left{'' if left(creature, REACTION) else ', reaction spent'}")
    return [" · ".join(phrases)] if phrases else []

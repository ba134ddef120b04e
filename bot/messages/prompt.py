"""Prompts: whose turn it is and what binds them, and the choice that a blow waits for."""

from bot.messages import describe
from bot.messages.buttons import button
from bot.messages.line import Line
from bot.messages.message import Row
from bot.messages.text import escape, listing, small
from bot.messages.voice import Voice
from rules.mechanics.counters import open_counters
from rules.mechanics.effects import condition_names, in_force
from rules.model.blow import Blow, Counter
from rules.model.creature import Creature

_BOUND_SHOWN = 6
_QUESTIONS: dict[Counter, str] = {
    "evade": "is half cover in reach? Without cover or a shield, an area cannot be evaded.",
    "escape": "is 5 ft, plus the movement left last turn, enough to leave the area?",
}


def turn_prompt(voice: Voice) -> Line:
    """Calls whoever must act."""
    encounter = voice.encounter
    acting = [creature for creature in encounter.acting() if voice.sees(creature)]
    row: Row = (
        button("End turn", "end_turn", voice.encounter_id, encounter.turn.id, style="primary"),
        button("Damage", "amount", voice.encounter_id, "damage"),
        button("Heal", "amount", voice.encounter_id, "heal"),
    )
    if not acting:
        return Line("▶️", "Over to the GM.", ping=voice.gm, buttons=(row,))
    bound = [
        f"{escape(creature.name)}: {binds}" if len(acting) > 1 else binds
        for creature in acting
        if (binds := _binds(creature, voice))
    ]
    whose = f"{voice.name(acting[0])}'s turn" if len(acting) == 1 else f"{voice.names(acting)} act"
    text = f"{whose}." + "".join(map(small, bound[:_BOUND_SHOWN]))
    return Line("▶️", text, ping=voice.decides_for(acting[0]), buttons=(row,))


def _binds(creature: Creature, voice: Voice) -> str:
    if not creature.up:
        return "dead" if creature.dead else "down: cannot act"
    own = condition_names(creature)
    phrases = []
    for effect in in_force(creature, voice.book):
        if effect.name in own:
            sources = listing([voice.name_of(each) for each in effect.sources if each])
            binds = effect.does.binds.format(source=sources or "its source")
            phrases.append(escape(effect.name) + (f": {binds}" if binds else ""))
    phrases += (
        f"{each}: speed halved, cannot dodge" for each in describe.entanglements(creature, voice)
    )
    if creature.hazard:
        phrases.append(creature.hazard.name)
    return " · ".join(phrases)


def blow_prompt(blow: Blow, voice: Voice, *, brief: bool = False) -> Line:
    """Asks for a verdict or a counter. `brief` leaves the choices behind one button."""
    defender = voice.encounter.find(blow.target)
    assert defender is not None
    ids = voice.encounter_id, blow.id
    row: Row
    if blow.needs_verdict:
        setter = "/character save" if defender.saved else "/creature edit"
        note = f"If play moves on first, it misses. `{setter}` records an `ac`."
        text, plural = f"has no armor class on record. Does {blow.dc} hit?{small(note)}", None
        row = (
            button("Hit", "answer", *ids, "hit", style="danger"),
            button("Miss", "answer", *ids, "miss", style="success"),
        )
    else:
        source = f" from {voice.name_of(blow.by)}" if blow.by and not blow.attack else ""
        area = f", {blow.area} ft area" if blow.area else ""
        text = plural = f"may counter the blow{source} (DC {blow.dc}{area}), or take it."
        counters = open_counters(defender, blow, voice.encounter.creatures, voice.book)
        row = (
            *(
                button(
                    each.title(),
                    "blow" if blow.area and each in _QUESTIONS else "answer",
                    *ids,
                    each,
                )
                for each in counters
            ),
            button("Take it", "answer", *ids, "take", style="danger"),
        )
    rows = _behind_buttons(blow, defender, voice) if brief else (row,)
    subjects = (voice.name(defender),)
    return Line("🛡️", text, subjects, plural, ping=voice.decides_for(defender), buttons=rows)


def _behind_buttons(blow: Blow, defender: Creature, voice: Voice) -> tuple[Row, ...]:
    waiting = voice.encounter.waiting
    which = f" ({blow.dc})" if sum(each.target == defender.id for each in waiting) > 1 else ""
    answer = button(f"Answer for {defender.name}{which}", "blow", voice.encounter_id, blow.id)
    if blow.needs_verdict:
        return ((answer,),)
    # The id keeps an old button from taking blows that came after it.
    ids = voice.encounter_id, voice.encounter.last_id
    return (button("All of mine take it", "take_all", *ids, style="danger"),), (answer,)


def counter_question(blow: Blow, counter: Counter, voice: Voice) -> Line:
    """Asks what the bot cannot see about dodging an area."""
    defender = voice.encounter.find(blow.target)
    assert defender is not None
    ids = voice.encounter_id, blow.id
    row = [button(f"Yes, {counter}", "answer", *ids, counter, style="success")]
    if counter == "evade" and defender.stats.shield:
        row.append(button("Get behind the shield", "answer", *ids, counter, "shield"))
    row.append(button("No, choose again", "blow", *ids))
    return Line("🛡️", f"{voice.name(defender)}: {_QUESTIONS[counter]}", buttons=(tuple(row),))

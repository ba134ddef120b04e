"""The words for each event that is told in one line, with no working and no button."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from string import Formatter
from typing import Literal

from bot.messages.narration.narrator import Narrator, narrate_event
from bot.messages.parts.line import Line
from bot.messages.parts.message import Urgency
from bot.messages.parts.text import escape, small
from rules import events as e
from rules import limits
from rules.model.creature import Creature

_SUBJECT = "{creature} "


@dataclass(frozen=True)
class Wording:
    """How an event is told. Of the rows for one kind, the first whose `when` holds is used.

    A gap is an attribute of the event, or `{health}`. Text is escaped, and a creature is named only
    to those who see it. After an opening `{creature}` comes a verb in the singular.
    """

    event: type[e.Event]
    icon: str
    text: str
    _: KW_ONLY
    when: Mapping[str, object] = field(default_factory=dict)  # Values of the event's attributes.
    note: str = ""  # Small print.
    secret: Literal["numbers", "actions"] | None = None  # What the reader must know of it.
    otherwise: str = ""  # What the other readers are told, if anything.
    announce: bool = False  # It must reach the channel, and it pings the creature's owner.
    merge: bool = True  # The same words about several creatures become one line.


_NOT = "{creature} is not {name}: "
_FULL = f"a creature has at most {limits.EFFECTS} conditions, with {limits.MODIFIERS} modifiers."
_TOOLS = "**Tools…** in its panel changes that."
_recharge = partial(Wording, e.RechargeRolled, "🔄", note="d6 [{face}]", secret="actions")
_standing = partial(Wording, e.StandingAnswerSet, "🛡️", note=_TOOLS, secret="actions", merge=False)
_untimely = partial(Wording, e.OutOfTime, "-#", secret="actions")


def _unreached(text: str, when: Mapping[str, object]) -> Wording:
    """What caused it may be a monster's trait."""
    return Wording(
        e.Unreached, "🚫", text, when=when, note="{because}", secret="actions", otherwise=text
    )


WORDINGS = (
    # Health
    Wording(
        e.Regenerated, "🚫", "{creature} does not regenerate.", when={"gained": 0}, secret="numbers"
    ),
    Wording(
        e.Regenerated,
        "💚",
        "{creature} regains **{gained:,}** HP · {health}",
        secret="numbers",
        otherwise="{creature} regains HP · {health}",
    ),
    Wording(
        e.PoolSwapped,
        "🔷",
        "{creature} takes the other pool of temporary HP · {health}",
        merge=False,
    ),
    # Falling and dying. That it stands up with 1 HP is a rule, and so no secret.
    Wording(e.StoodUp, "💪", "{creature} stands up with 1 HP.", announce=True),
    Wording(
        e.MassiveDamage,
        "-#",
        "{creature} is killed outright: the damage past 0 HP is as much as its maximum.",
        merge=False,
    ),
    Wording(e.FirstAidFailed, "🩹", "{creature} is still dying: first aid failed.", merge=False),
    Wording(e.Revived, "✨", "{creature} is alive again · {health}", announce=True),
    # Conditions
    Wording(e.Unaffected, "🚫", _NOT + "immune.", when={"why": "immune"}),
    Wording(e.Unaffected, "🚫", _NOT + "nothing burns under water.", when={"why": "submerged"}),
    Wording(e.Unaffected, "🚫", _NOT + "no HP was lost.", when={"why": "unwounded"}),
    Wording(e.Unaffected, "🚫", _NOT + _FULL, when={"why": "full"}),
    Wording(
        e.ConcentrationEnded, "🌤️", "{creature} is no longer concentrating on {name}.", merge=False
    ),
    _unreached("{creature} is out of reach.", when={"why": "reach"}),
    _unreached("{creature} is unaffected by {what}.", when={"why": "immune"}),
    Wording(e.Warded, "🚫", "{creature} cannot attack {target}. It may pick another.", merge=False),
    _unreached("{creature} cannot be healed.", when={"why": "healing"}),
    Wording(
        e.FormChanged,
        "🐾",
        "{creature} returns to its own form · {health}",
        when={"name": None},
        announce=True,
        merge=False,
    ),
    Wording(e.FormChanged, "🐾", "{creature} takes the form of **{name}** · {health}"),
    Wording(e.TriggersStopped, "⚠️", "Too many effects came at once, so the rest were not played."),
    # Resources and reactions
    _recharge("{creature}'s {name} recharges.", when={"ready": True}),
    _recharge("{creature}'s {name} does not recharge.", when={"ready": False}),
    Wording(
        e.CastFreely,
        "-#",
        "{name} was free: no spell slots are on record. "
        "To count them, add an action with a text such as `slots 4 3`.",
        secret="actions",
    ),
    _standing("{creature} always uses **{name}** when it could help.", when={"answer": "always"}),
    _standing("{creature} never uses **{name}**.", when={"answer": "never"}),
    _standing("{creature} is asked about **{name}** each time.", when={"answer": "ask"}, note=""),
    # Turns
    _untimely(
        "{creature} is on its own turn, and legendary actions are for the turns of others.",
        when={"why": "own_turn"},
    ),
    _untimely(
        "This counts as before {creature}'s turn, so it spends last round's legendary actions.",
        when={"why": "late"},
    ),
    _untimely(
        "{creature} has now taken two legendary actions in one turn.", when={"why": "second"}
    ),
    Wording(e.TurnEndsWhenAnswered, "⏳", "Play moves on once the open choices are answered."),
    Wording(e.RoundBegan, "", "**Round {round}**"),
)


def _from_table(event: e.Event, narrator: Narrator) -> list[Line]:
    wording = next(
        each
        for each in WORDINGS
        if each.event is type(event)
        and all(getattr(event, name) == value for name, value in each.when.items())
    )
    text = wording.text + small(wording.note)
    if not isinstance(event, e.CreatureEvent):
        return [Line(wording.icon, _filled(text, event, narrator))]
    knows = narrator.knows_actions if wording.secret == "actions" else narrator.knows
    if wording.secret and not knows(event.creature):
        text = wording.otherwise
    if not text:
        return []
    if text.startswith(_SUBJECT):
        clause = _filled(text.removeprefix(_SUBJECT), event, narrator)
        line = narrator.about(wording.icon, event.creature, clause, merge=wording.merge)
    else:
        line = Line(wording.icon, _filled(text, event, narrator))
    if wording.announce:
        line = replace(line, ping=event.creature.owner, urgency=Urgency.NEWS)
    return [line]


def _filled(text: str, event: e.Event, narrator: Narrator) -> str:
    def shown(gap: str) -> object:
        if gap == "health" and isinstance(event, e.CreatureEvent):
            return narrator.health(event.creature)
        value = getattr(event, gap)
        if isinstance(value, Creature):
            return narrator.name(value, opening=text.startswith(f"{{{gap}}}"))
        return escape(value) if isinstance(value, str) else value

    return text.format_map({gap: shown(gap) for gap in gaps(text)})


def gaps(text: str) -> list[str]:
    """The names between braces."""
    return [gap for _, gap, _, _ in Formatter().parse(text) if gap]


for _wording in WORDINGS:
    narrate_event.register(_wording.event, _from_table)

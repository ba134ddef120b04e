"""The path of every action: read it, authorise it, apply the rules, store it, tell it."""

from bot.service import keeping
from bot.service.scene import Plan, Scene
from bot.service.table import Table, open_table
from bot.service.telling import Told
from bot.service.work import Reply, Request
from bot.storage import encounters, snapshots
from rules import events as e
from rules.audience import PUBLIC
from rules.engine import Action, apply
from rules.model.encounter import Encounter
from rules.refusal import Refusal
from rules.story import beats_of


def act(request: Request, plan: Plan, expected: int | None = None) -> Reply:
    """Do what a member's command or button means."""
    return act_at(open_table(request, expected), plan)


def act_at(table: Table, plan: Plan) -> Reply:
    scene = Scene(table.encounter, table.audience, table.work.book)
    action = plan(scene)
    authorise(action, scene, table)
    # Discord can show anyone the options of a command that got a public reply.
    open_to_all = PUBLIC.knows if action.role == "gm" else PUBLIC.sees
    return step(table, action).answer(secret_options=not all(map(open_to_all, scene.named)))


def authorise(action: Action, scene: Scene, table: Table) -> None:
    if scene.audience.gm or action.role == "anyone":
        return
    if action.role == "gm":
        table.require_gm()
    own = {creature.id for creature in scene.own()}
    if not own:
        raise Refusal("Only players in this fight can do that. `/join` brings you in.")
    others = set(action.agents(scene.encounter)) - own - {None}
    if seen := [creature for creature in scene.visible if creature.id in others]:
        raise Refusal("Only a GM, or whoever plays {}, can do that.", seen[:3])
    if others:
        raise Refusal("Only a GM can do that just now.")


def step(table: Table, action: Action) -> Told:
    """Apply an action, and store the new state with its log entry."""
    work, row, before = table.work, table.row, table.encounter
    outcome = apply(before, action, work.dice, work.book)
    leavers = [event.creature for event in outcome.events if isinstance(event, e.Left)]
    keeping.follow(table, before, outcome.encounter, leavers)
    move_to(table, row.step + 1, outcome.encounter)

    told = Told(table, outcome.events)
    entry = told.record(beats_of(outcome.events, before.turn.round))
    snapshots.push(work.db, row.id, row.step, outcome.encounter, entry)
    for owner in _owners(outcome.encounter) - _owners(before):
        encounters.add_participant(work.db, row.id, owner)
    table.save()
    return told


def move_to(table: Table, step_: int, state: Encounter) -> None:
    """Make a state the present one. If play has moved, the timer starts again."""
    row, was = table.row, table.encounter.turn
    table.encounter, row.step, row.last_id = state, step_, state.last_id
    by_round = row.timer and row.timer.mode == "round"
    if state.turn.round != was.round or (state.turn.id != was.id and not by_round):
        table.restart_timer()


def _owners(encounter: Encounter) -> set[int]:
    return {creature.owner for creature in encounter.creatures if creature.owner}

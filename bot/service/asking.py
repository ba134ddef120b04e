"""Questions that the bot puts to a member on the way to an action."""

from dataclasses import replace
from typing import Literal

from bot.messages.buttons import button, custom_id, pack
from bot.messages.countdown import body_buttons
from bot.messages.line import compose
from bot.messages.message import Form, Message
from bot.messages.prompt import blow_prompt, counter_question
from bot.service.play import act_at, authorise
from bot.service.scene import Ambiguous, Plan, Scene
from bot.service.table import Table, open_table
from bot.service.work import Reply, Request
from rules.actions.attacks import Answer
from rules.actions.health import Heal
from rules.model.blow import Blow, Counter
from rules.refusal import Refusal

Deed = Literal["damage", "heal"]

_PICKER_OPTIONS = 25
_EXAMPLES: dict[Deed, str] = {"damage": "7, or 2d6+3 fire", "heal": "5, or 1d8+3"}


def ask_amount(request: Request, expected: int, deed: Deed) -> Reply:
    """The form behind the Damage and Heal buttons."""
    table = open_table(request, expected)
    scene = Scene(table.encounter, table.audience, request.book)
    authorise(Heal(targets=(), amount=()), scene, table)
    living = [creature for creature in scene.visible if not creature.dead]
    choices = tuple((c.id, c.name) for c in living) if len(living) <= _PICKER_OPTIONS else ()
    id_ = custom_id("form", expected, deed)
    return Reply(Form(title=deed.title(), id=id_, choices=choices, example=_EXAMPLES[deed]))


def act_or_ask_who(request: Request, expected: int, plan: Plan, verb: str, target: int) -> Reply:
    """A button has no `by` to fill in, so a member with several creatures is asked."""
    try:
        return act_at(open_table(request, expected), plan)
    except Ambiguous as doubt:
        choices = ((button(c.name, verb, expected, target, c.id),) for c in doubt.candidates)
        return Reply(Message(text="Who does it?", rows=pack(choices)))


def list_bodies(request: Request, expected: int) -> Reply:
    """The buttons for every body on the ground."""
    table = open_table(request, expected)
    voice = table.voice()
    rows = pack(body_buttons(each, voice) for each in table.audience.visible(table.encounter))
    if not rows:
        raise Refusal("Nobody lies on the ground now.")
    return Reply(Message(text="Pick one, or use `/carry` or `/execute`.", rows=rows))


def waiting_blows(request: Request) -> Reply:
    """The blows that the caller may answer."""
    table = open_table(request)
    blows = [blow for blow in table.encounter.waiting if _may_answer(table, blow)]
    if not blows:
        raise Refusal("No blow is waiting for your answer.")
    prompts = (blow_prompt(blow, table.voice(), brief=len(blows) > 1) for blow in blows)
    return Reply(compose([replace(prompt, ping=None) for prompt in prompts]))


def ask_about_blow(request: Request, expected: int, blow_id: int, counter: Counter | None) -> Reply:
    """One blow's choices or, for a counter, what the bot must know first."""
    table = open_table(request, expected)
    blow = next((each for each in table.encounter.waiting if each.id == blow_id), None)
    if blow is None:
        raise Refusal("That blow has been answered already.")
    authorise(Answer(blow_id, "take"), Scene(table.encounter, table.audience, request.book), table)
    voice = table.voice()
    line = counter_question(blow, counter, voice) if counter else blow_prompt(blow, voice)
    return Reply(compose([replace(line, ping=None)]), in_place=counter is not None)


def _may_answer(table: Table, blow: Blow) -> bool:
    defender = table.encounter.find(blow.target)
    return defender is not None and table.audience.controls(defender)

"""The buttons, menus and forms. Each is served by the use case that takes it as a parameter."""

from typing import Literal

from bot.messages.parts.pick import Pick
from bot.messages.parts.tap import Confirmation, FightTap, Tap
from rules.mechanics.choices import BlowChoice
from rules.model.blow import Stage
from rules.model.creature import HazardName
from rules.model.fields import Counter
from rules.model.stats import Standing


class Choose(Tap, verb="choose"):
    """A menu whose entries are taps. `key` tells it from another on its message."""

    key: int


class EndTurn(FightTap, verb="end_turn"):
    """Ends this turn, and no later one. Choices `up_to` this id may lapse, as was agreed."""

    turn: int
    up_to: int = 0
    beside: int | None = None  # A hero or a revealed ambusher, which ends only its own turn.
    ahead: bool = False  # The GM waits for the open choices.


class ReplacePrepared(FightTap, Confirmation, verb="replace_prepared"):
    """Confirms saving over the prepared encounter whose name has this checksum."""

    key: int


class EndEncounter(FightTap, Confirmation, verb="end"):
    """Confirms the end of the encounter."""


class AskToEnd(FightTap, verb="ask_to_end"):
    """Asks whether to end the encounter."""


class Join(FightTap, verb="join"):
    """Brings in the saved character with this id, or else finds out which."""

    character: int | None = None


class NewCharacter(FightTap, verb="new_character"):
    """The form with which a new character joins."""


class AddMonster(FightTap, verb="add_monster"):
    """The form for a GM's creature."""


class AddFromBestiary(FightTap, verb="add_known"):
    """Adds the monster that was picked, of several that fit a name."""

    name: str
    count: int = 1
    initiative: int | None = None
    owner: int | None = None
    hidden: bool = False


class PickRuleset(FightTap, verb="ruleset"):
    """Changes the ruleset before round 1."""

    name: str


class Begin(FightTap, verb="begin"):
    """Begins round 1."""


class BringParty(FightTap, verb="bring_party"):
    """Joins a party to the fight: this one, or else the likeliest."""

    party: int | None = None


class Admit(FightTap, verb="admit"):
    """Lets a barred member join again."""

    member: int


class Panel(FightTap, verb="panel"):
    """Opens a creature's panel."""

    pick: Pick


class TurnPanel(FightTap, verb="turn_panel"):
    """Opens the panel of this creature or, for another player, of their own."""

    pick: Pick


class GmPanel(FightTap, verb="gm_panel"):
    """Opens the panel that a GM needs just now, or that for what comes `between_turns`."""

    between_turns: bool = False


class Aim(FightTap, verb="aim"):
    """Asks for what a stored action still needs."""

    pick: Pick


class Use(FightTap, verb="use"):
    """Takes a stored action. `guard` changes with each action, so a double tap acts once.

    With empty `targets`, it is aimed at the foes that are up: all, or one for each attacker.
    """

    guard: int
    pick: Pick
    targets: tuple[int, ...] = ()


class UseOnPicked(Use, verb="use_on"):
    """The menu of targets for `Use`."""


class UseInForm(Use, verb="use_as"):
    """The form that asks which monster's form a `Use` gives."""


class UseThrown(Use, verb="threw"):
    """The form for a `Use` with d20s from the table, and its targets."""


class TakeOffer(FightTap, verb="offer"):
    """Uses an action that this turn offered, on a target or on all in sight who act with it."""

    turn: int
    creature: int
    action: int
    target: int
    whole_slot: bool = False


class Amount(FightTap, verb="amount"):
    """The form for damage or healing, by this creature or its group."""

    kind: Literal["damage", "heal"]
    creature: int | None = None
    together: bool = False


class Tool(FightTap):
    """Something done from the panel of `pick`, which is shown again afterwards."""

    pick: Pick


class Tools(Tool, verb="tools"):
    """Shows the page of tools."""


class Details(Tool, verb="details"):
    """Shows the creature in full."""


class ListActions(Tool, verb="actions"):
    """Shows every action."""

    page: int = 0


class AddAction(Tool, verb="add_action"):
    """The form for a new stored action."""


class ListEdits(Tool, verb="list_edits"):
    """Shows all that can be edited."""

    page: int = 0


class Edit(Tool, verb="edit"):
    """The form for the short form of the action or supply whose name has this key."""

    entry: int


class EditNumbers(Tool, verb="edit_numbers"):
    """The form for the stat line of a creature, or of it and its copies."""

    creature: int
    copies: bool = False


class ShowSetUp(Tool, verb="set_up"):
    """Shows a GM the creatures that can be corrected, and the rules that can be switched."""


class SwitchRule(Tool, verb="switch_rule"):
    """Turns a house rule on or off."""

    setting: str
    on: bool


class ChangeResource(Tool, verb="resource"):
    """The form that spends or restores a resource by hand."""


class StandingAnswers(Tool, verb="answers"):
    """Shows the standing answers."""


class SetStandingAnswer(Tool, verb="set_answer"):
    """Sets the standing answer for an action or, with none, for counters."""

    answer: Standing
    action: int | None = None


class GiveCondition(Tool, verb="give_condition"):
    """The form for a condition."""


class EndCondition(Tool, verb="end_condition"):
    """Ends the condition whose name has this key."""

    creature: int
    condition: int


class GiveHazard(Tool, verb="give_hazard"):
    """The form for a hazard."""

    hazard: HazardName


class Reveal(Tool, verb="reveal"):
    """Brings a creature into sight, or shows its numbers."""

    creature: int
    copies: bool = False
    numbers: bool = False


class Summon(Tool, verb="summon"):
    """The form for a creature that a player brings in."""


class Dismiss(Tool, verb="dismiss"):
    """Takes a summoned creature out."""


class GiveUp(Tool, verb="give_up"):
    """Hands back a creature that the member was given."""


class Undo(Tool, verb="undo"):
    """Takes back the latest command, if the log still ends with this entry."""

    last_entry: int


class Answer(FightTap, verb="answer"):
    """Answers a blow that waits."""

    blow: int
    choice: BlowChoice
    behind_shield: bool = False
    stage: Stage | None = None  # By default, the defender's.


class AnswerWith(FightTap, verb="answer_with"):
    """Answers a blow that waits with an add-on or a reaction."""

    blow: int
    action: int
    level: int | None = None


class ChangeSave(FightTap, verb="change_save"):
    """Turns a typed save into a success, if the turn and the creature's uses are as they were."""

    creature: int
    action: int
    guard: int


class ListSaveChanges(FightTap, verb="save_changes"):
    """Shows a GM what their creatures have against a failed save, if it is still that turn."""

    turn: int


class AskAboutBlow(FightTap, verb="blow"):
    """Shows a blow's choices, or what must be known before this counter."""

    blow: int
    counter: Counter | None = None


class TakeAll(FightTap, verb="take_all"):
    """Takes the member's blows, but none that came after the button."""

    up_to: int


class NeverCounter(FightTap, verb="never_counter"):
    """Takes this blow, and every later one."""

    blow: int


class AskForRoll(FightTap, verb="ask"):
    """The form with which a GM asks for a roll."""


class AskFromTools(Tool, verb="tools_ask"):
    """The same, from a panel."""


class MakeRoll(FightTap, verb="roll"):
    """Makes a roll that was asked for, for the member's own creatures."""

    asked: int


class MakeRestOfRolls(MakeRoll, verb="roll_rest"):
    """The same for all who have yet to."""


class EnterRoll(MakeRoll, verb="roll_thrown"):
    """The form for the same with a d20 from the table."""


class OwnRoll(Tool, verb="own_roll"):
    """The form for a check or save that nobody asked for."""


class ListBodies(FightTap, verb="bodies"):
    """Shows the buttons for every body."""


class BodyTap(FightTap):
    """Something done to a body in this `fall`. Without `by`, the member's own creature does it."""

    body: int
    by: int | None = None
    up_to: int = 0  # For an execution, which ends a turn: as in `EndTurn`.
    fall: int = 0


class Carry(BodyTap, verb="carry"):
    """Picks a body up."""


class FirstAid(BodyTap, verb="first_aid"):
    """A player's asks the GM whether it works. A GM's makes the body stable."""


class Stabilize(BodyTap, verb="stabilize"):
    """The GM confirms first aid."""


class FailFirstAid(BodyTap, verb="first_aid_fails"):
    """The GM rules that first aid has not worked."""


class DeathSave(FightTap, verb="death_save"):
    """Rolls a creature's death save, if it is still that turn."""

    creature: int
    turn: int


class Execute(BodyTap, verb="execute"):
    """Begins an execution, which ends a turn."""


class SetDown(BodyTap, verb="set_down"):
    """Sets a carried body down."""


class Sink(BodyTap, verb="sink"):
    """Puts a dropped body back in the water."""


class Remedy(FightTap, verb="remedy"):
    """Ends a hazard."""

    body: int
    hazard: HazardName
    fall: int = 0


class StandUp(FightTap, verb="stand"):
    """Ends being prone."""

    creature: int


class TakeOtherPool(FightTap, verb="pool"):
    """Swaps temporary HP for those that were offered."""

    offer: int


class Rest(FightTap, verb="rest"):
    """Rests the characters that the member may."""

    short: bool = False


class SpendHitDie(FightTap, verb="hit_die"):
    """Spends one die, if the creature still has as many as it `had`."""

    creature: int
    sides: int
    had: int


class ShowParty(Tap, verb="party"):
    """Shows the party, with its rests and levels."""


class NextFight(Tap, verb="next_fight"):
    """Starts another encounter. A GM who has prepared some is asked which, unless it is `empty`."""

    ruleset: str
    empty: bool = False


class StartPrepared(Tap, verb="start_prepared"):
    """Starts the member's prepared encounter whose name has this key."""

    key: int


class LevelUp(FightTap, verb="level_up"):
    """Gives a level to a character that is still at this one."""

    creature: int
    level: int


class LevelForm(LevelUp, verb="level_form"):
    """The form for the HP that the level adds."""


class ShowCreature(FightTap, verb="creature"):
    """Shows all that the member may know of a creature."""

    creature: int


class BoardPage(FightTap, verb="board"):
    """Shows a page of the board."""

    page: int


class LogPage(FightTap, verb="log"):
    """Shows a page of the log. The newest page is `shift` entries short."""

    page: int
    part: int = 0
    shift: int = 0
    undone: bool = False


class LogFromLastTurn(FightTap, verb="log_from_turn"):
    """Shows the log from the end of the member's last turn."""


class Ledger(FightTap, verb="ledger"):
    """Shows a GM the secret side of a log entry."""

    entry: int


class HelpPage(Tap, verb="help"):
    """Shows a page of `/help` or `/rules`."""

    topic: str | None = None


class EraseMember(Confirmation, verb="erase"):
    """Confirms the erasure of a member's data."""

    member: int


class EraseServer(Confirmation, verb="forget"):
    """Confirms the erasure of a server's data."""


class CharacterForm(Tap, verb="character_form"):
    """The form for the saved character with this id, or for a new one that joins no fight."""

    character: int | None = None


class CharacterPage(Tap, verb="character"):
    """Shows all of the saved character with this id."""

    character: int


class PasteForm(Tap, verb="paste"):
    """The form for a stat block."""

    private: bool


class MonsterTap(Tap):
    """A tap on a monster of the member's own bestiary or, if `shared`, of the server's."""

    name: str  # As `short_name` gives it.
    shared: bool


class MonsterPage(MonsterTap, verb="monster"):
    """Shows the monster, with all that can be edited. With a `page`, it does so in place."""

    page: int | None = None


class EditMonster(MonsterTap, verb="edit_monster"):
    """The form for the monster's name and stat line, and for more actions."""


class EditMonsterAction(MonsterTap, verb="edit_monster_action"):
    """The form for the short form of the action or supply whose name has this key."""

    entry: int


class EmptyServerBestiary(Confirmation, verb="empty_bestiary"):
    """Confirms the deletion of the server's monsters."""


class EmptyOwnBestiary(Confirmation, verb="empty_own"):
    """Confirms the deletion of the member's monsters."""

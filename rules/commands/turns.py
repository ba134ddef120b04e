"""Ending turns and rounds, and changing the rules that they run by."""

from dataclasses import dataclass

from rules.draft import EncounterDraft
from rules.engine import Agents, Command
from rules.events import RuleChanged, RulesetChanged, TurnEnded
from rules.mechanics.interpreter import review_pending
from rules.mechanics.turns import advance, end_turn_for, end_when_answered
from rules.model.encounter import Encounter, Turn
from rules.model.ruleset import Ruleset
from rules.parsing.house_rules import parse_setting, parse_value, update_ruleset
from rules.refusal import Refusal


@dataclass(frozen=True)
class EndTurn(Command):
    """End the turn. A button says which turn it means, so that a race ends only one."""

    needs_fight = True

    turn: int | None = None
    only: tuple[int, ...] = ()  # Heroes who act together, or ambushers. The others' turn goes on.
    ahead: bool = False  # It waits for the open choices, which would otherwise lapse.

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.only or tuple(each.id for each in encounter.acting_in_sight()) or None

    def apply(self, draft: EncounterDraft) -> None:
        self.require_current(draft.turn)
        if self.only:
            self._end_for_some(draft)
        elif self.ahead:
            end_when_answered(draft)
        else:
            advance(draft)

    def _end_for_some(self, draft: EncounterDraft) -> None:
        if not set(self.only) <= set(draft.turn.acting):
            raise Refusal("That turn is already over.")
        others = (each for each in draft.before.acting_in_sight() if each.id not in self.only)
        if not draft.before.heroes_act_together and any(c.up or c.death_save_due for c in others):
            draft.emit(TurnEnded(tuple(draft[each] for each in self.only), whole_round=False))
        end_turn_for(draft, self.only)

    def require_current(self, turn: Turn) -> None:
        if self.turn not in (None, turn.id):
            raise Refusal("That turn is already over.")


@dataclass(frozen=True)
class EndRound(Command):
    """One full trip round the order."""

    needs_fight = True

    def apply(self, draft: EncounterDraft) -> None:
        advance(draft, whole_round=True)


@dataclass(frozen=True)
class ChangeRule(Command):
    """A house rule for this encounter. Clocks that are running keep their count."""

    needs_fight = True

    setting: str
    value: str

    def apply(self, draft: EncounterDraft) -> None:
        setting = parse_setting(self.setting)
        before = getattr(draft.ruleset, setting)
        after = parse_value(setting, self.value, draft.ruleset)
        draft.play_by(update_ruleset(draft.ruleset, {setting: after}))
        draft.emit(RuleChanged(setting, before, after))
        review_pending(draft)


@dataclass(frozen=True)
class ChangeRuleset(Command):
    """Another ruleset for a fight that has not begun."""

    needs_fight = True

    name: str
    ruleset: Ruleset

    def apply(self, draft: EncounterDraft) -> None:
        if draft.turn.round:
            raise Refusal(
                "The fight has begun, so its rules change only one at a time.", hint="change_rule"
            )
        draft.play_by(self.ruleset)
        draft.emit(RulesetChanged(self.name))
        review_pending(draft)

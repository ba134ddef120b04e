"""Ending turns and rounds, and changing the rules that they run by."""

from dataclasses import dataclass

from rules.engine import Action
from rules.events import RuleChanged
from rules.fight import Fight
from rules.mechanics.turns import advance
from rules.mechanics.waiting import resolve_waiting
from rules.model.encounter import Encounter
from rules.reading.house_rules import amended, read_setting, read_value
from rules.refusal import Refusal


@dataclass(frozen=True)
class EndTurn(Action):
    """End the turn. A button says which turn it means, so that a race ends only one."""

    role = "player"
    turn: int | None = None

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        self._require_current(encounter.turn.id)
        if encounter.turn.round == 0:
            raise Refusal("The fight has not begun. A GM begins it with `/next`.")
        return encounter.turn.acting

    def carry_out(self, fight: Fight) -> None:
        self._require_current(fight.turn.id)
        advance(fight)

    def _require_current(self, turn: int) -> None:
        if self.turn not in (None, turn):
            raise Refusal("That turn is already over.")


@dataclass(frozen=True)
class EndRound(Action):
    """One full trip round the order."""

    def carry_out(self, fight: Fight) -> None:
        advance(fight, whole_round=True)


@dataclass(frozen=True)
class ChangeRule(Action):
    """A house rule for this encounter. Clocks that are running keep their count."""

    setting: str
    value: str

    def carry_out(self, fight: Fight) -> None:
        setting = read_setting(self.setting)
        before = getattr(fight.ruleset, setting)
        after = read_value(setting, self.value, fight.ruleset)
        fight.ruleset = amended(fight.ruleset, {setting: after})
        fight.tell(RuleChanged(setting, before, after))
        if not fight.ruleset.counters:
            resolve_waiting(fight, lambda blow: not blow.needs_verdict)

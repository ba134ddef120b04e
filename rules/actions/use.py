"""Taking a stored action, part by part."""

from dataclasses import dataclass, replace

from rules.actions.attacks import AnswerBlow
from rules.actions.use_plan import Use
from rules.draft import EncounterDraft
from rules.engine import Action
from rules.events import ActionUsed, AttacksLeft
from rules.mechanics.action_parts import covers_all, share_out
from rules.mechanics.active_conditions import can_act
from rules.mechanics.add_ons import named_add_ons, pays_on_a_hit
from rules.mechanics.aim import Aim
from rules.mechanics.choices import open_actions
from rules.mechanics.consequences import apply_consequences
from rules.mechanics.damage import open_strike
from rules.mechanics.harm import harms
from rules.mechanics.interpreter import run
from rules.mechanics.points import with_points_needed
from rules.mechanics.uses import begin_use, origin_of, pay
from rules.mechanics.workload import require_light_round
from rules.model.blow import Blow
from rules.model.resource import REACTION
from rules.model.stored_action import StoredAction


@dataclass(frozen=True, kw_only=True)
class UseAction(Use, Action):
    """Each creature in `by` takes an action, or answers with it the blow that waits."""

    def apply(self, draft: EncounterDraft) -> None:
        if blow := self._answered_blow(draft):
            AnswerBlow(blow.id, action=self.name, level=self.level).apply(draft)
            return
        users, plans = self.plan(draft.before, draft.book)
        action = users[0].stats.action(self.name) if self.name else plans[0][0]
        assert action is not None
        every = [part for plan in plans for part in plan]
        targets = self.checked_targets(draft, users, every)
        unread = tuple(dict.fromkeys(each.unread for each in (action, *every) if each.unread))
        draft.emit(ActionUsed(tuple(users), action, unread, resumed=self.name is None))
        were_up = {target for target in targets if draft[target].up}
        for index, (user, parts) in enumerate(zip(users, plans, strict=True)):
            if not can_act(draft[user.id], draft.book):
                continue
            if user.attacks_left:
                draft.put(replace(draft[user.id], attacks_left=()))
            if self.name and action.alternatives:
                begin_use(draft, user.id, action)
            pay(draft, user.id, action.name, [(REACTION, 1)] if self.as_reaction else [])
            aim = targets
            if len(users) > 1 and targets and not covers_all(parts):
                # Copies spread over the targets that have not dropped.
                spread = [t for t in targets if not _dropped(draft, t, were_up)] or targets
                aim = [spread[index % len(spread)]]
            self._take(draft, user.id, parts, aim, were_up if len(every) > 1 else None)
        if draft.waiting or any(draft[each].conditions for each in targets):
            require_light_round(draft)

    def _answered_blow(self, draft: EncounterDraft) -> Blow | None:
        """The first blow that waits for a choice which this action makes."""
        for blow in draft.waiting.values():
            if blow.asked in self.by and any(
                each.name == self.name for each in open_actions(draft, blow, draft.book)
            ):
                return blow
        return None

    def _take(
        self,
        draft: EncounterDraft,
        user: int,
        parts: list[StoredAction],
        targets: list[int],
        were_up: set[int] | None,
    ) -> None:
        """One creature's action. A use with several parts stops if one of `were_up` drops."""
        spared = were_up or set()
        strike = open_strike(draft, user, same_action=self.name is None)
        patient = draft[targets[0] if targets else user]
        parts = [with_points_needed(draft[user], each, patient) for each in parts]
        shares = zip(parts, share_out(parts, targets, draft.book), strict=True)
        for index, (part, aim) in enumerate(shares):
            harmful = harms(part, draft.book)
            if harmful and aim and all(_dropped(draft, each, spared) for each in aim):
                left = tuple(each.name for each in parts[index:])
                draft.emit(AttacksLeft(draft.put(replace(draft[user], attacks_left=left))))
                return
            if pays_on_a_hit(part, draft.book):
                steps = part.steps
                pay(draft, user, part.name, [(REACTION, 1)] * bool(part.cost_in(REACTION)))
            else:
                steps = begin_use(draft, user, part, self.level_for(part))
            living = tuple(each for each in aim if not draft[each].dead)
            aimed = Aim(
                targets=living or (() if harmful else (user,)),
                spared=spared if part.attack else (),
                call=self.call,
                range=self.range,
                adjacent_enemy=self.adjacent_enemy,
                sneak_features=self.sneak_features,
                add_ons=named_add_ons(draft[user], list(self.add_ons)),
                add_on_level=None if any(map(self.level_for, parts)) else self.level,
                only_attack=were_up is None,
                ask=self.ask,
            )
            run(draft, steps, origin_of(draft, user, part, strike), aimed)
            apply_consequences(draft)
            if not can_act(draft[user], draft.book):  # A reaction has felled it.
                return


def _dropped(draft: EncounterDraft, target: int, were_up: set[int]) -> bool:
    return draft[target].dead or (target in were_up and draft[target].down)

"""Taking a stored action. Who takes it, at whom, and what it costs."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules import limits
from rules.draft import EncounterDraft
from rules.engine import Action
from rules.events import ActionUsed, AttacksLeft
from rules.mechanics.action_parts import covers_all, parts_named, parts_of, share_out
from rules.mechanics.active_conditions import can_act, require_able, require_free_to_harm
from rules.mechanics.aim import Aim
from rules.mechanics.concentration import concentrate
from rules.mechanics.consequences import apply_consequences
from rules.mechanics.d20 import RollOptions
from rules.mechanics.damage import open_strike
from rules.mechanics.interpreter import run
from rules.mechanics.resources import is_ready, lacking, paid, price, ready_in_turn, resource
from rules.mechanics.workload import require_light_round, require_light_use, weight
from rules.model.blow import Origin
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.model.fields import Range
from rules.model.steps import DamageStep, SaveStep
from rules.model.stored_action import StoredAction
from rules.refusal import Refusal
from rules.rulebook import Rulebook

_UNTIL = {
    "turn": "the next turn",
    "own_turn": "its next turn",
    "recharge": "it recharges",
    "short_rest": "a short rest",
    "long_rest": "a long rest",
}


class Spent(Refusal):
    """The action has no use left."""


class WhichAlternative(Refusal):
    """The multiattack has several alternatives, and none was picked."""

    def __init__(self, action: StoredAction) -> None:
        super().__init__("{} can be made in several ways. Pick one.", action.name)
        self.action = action


@dataclass(frozen=True, kw_only=True)
class UseAction(Action):
    """Each creature in `by` takes an action or, with no name, makes the attacks it has left."""

    by: tuple[int, ...]
    name: str | None
    targets: tuple[int, ...] = ()
    alternative: int | None = None
    call: RollOptions = field(default_factory=RollOptions)
    range: Range | None = None  # By default, the action's own.
    adjacent_enemy: bool = False
    sneak_features: int = 0
    anyway: bool = False  # Even if it is spent.

    def apply(self, draft: EncounterDraft) -> None:
        users, plans = self._plan(
            [draft[each] for each in self.by], draft.held_bodies(), draft.book
        )
        action = users[0].stats.action(self.name) if self.name else plans[0][0]
        assert action is not None
        every = [part for plan in plans for part in plan]
        targets = self._targets(draft, users, every)
        unread = tuple(dict.fromkeys(each.unread for each in (action, *every) if each.unread))
        draft.emit(ActionUsed(tuple(users), action, unread, resumed=self.name is None))
        were_up = {target for target in targets if draft[target].up}
        for index, (user, parts) in enumerate(zip(users, plans, strict=True)):
            if not can_act(draft[user.id], draft.book):
                continue
            if user.attacks_left:
                draft.put(replace(draft[user.id], attacks_left=()))
            if self.name and action.alternatives:
                draft.put(paid(draft[user.id], price(action)))
            aim = targets
            if len(users) > 1 and targets and not covers_all(parts):
                # Copies spread over the targets that have not dropped.
                standing = [
                    each for each in targets if not _dropped(draft, each, were_up)
                ] or targets
                aim = [standing[index % len(standing)]]
            self._take(draft, user.id, parts, aim, were_up if len(every) > 1 else set())
        if draft.waiting or any(draft[each].conditions for each in targets):
            require_light_round(draft)

    def plan(
        self, encounter: Encounter, book: Rulebook
    ) -> tuple[list[Creature], list[list[StoredAction]]]:
        """Who will act, and what each will do. It refuses what no choice of targets could mend."""
        return self._plan(
            list(filter(None, map(encounter.find, self.by))), encounter.creatures, book
        )

    def _plan(
        self, named: list[Creature], bodies: Iterable[Creature], book: Rulebook
    ) -> tuple[list[Creature], list[list[StoredAction]]]:
        # An executioner's turn is over, so it takes no part in what its copies do.
        busy = {each for body in bodies for each in body.executioners}
        users = self._users([each for each in named if each.id not in busy] or named, book)
        return users, [self._parts(user) for user in users]

    def _users(self, named: list[Creature], book: Rulebook) -> list[Creature]:
        """Those of `by` that can take the action. The rest are passed over, unless that is all."""
        if not (able := [each for each in named if can_act(each, book)]):
            require_able(named[0], book)
        if self.name is None:
            if not (able := [each for each in able if parts_named(each, each.attacks_left)]):
                raise Refusal("{}: no attacks are left.", named)
            return able
        knowing = [(each, action) for each in able if (action := each.stats.action(self.name))]
        if not knowing:
            raise Refusal("{} has no action called {}.", able[0], self.name, hint="add_action")
        if ready := [each for each, action in knowing if self.anyway or is_ready(each, action)]:
            return ready
        raise _spent(*knowing[0])

    def _parts(self, user: Creature) -> list[StoredAction]:
        action = user.stats.action(self.name) if self.name else None
        if action is None:
            return parts_named(user, user.attacks_left)
        if len(action.alternatives) > 1 and self.alternative is None:
            raise WhichAlternative(action)
        if (self.alternative or 0) >= max(len(action.alternatives), 1):
            raise Refusal("{} has changed since. Pick it again.", action.name)
        parts = parts_of(user, action, self.alternative or 0)
        if not (ready := parts if self.anyway else ready_in_turn(user, parts)):
            raise _spent(user, parts[0] if parts else action)
        return ready

    def _targets(
        self, draft: EncounterDraft, users: list[Creature], parts: list[StoredAction]
    ) -> list[int]:
        targets = draft.living(self.targets)
        attacks = sum(part.attack is not None for part in parts)
        harmful = any(part.harms for part in parts)
        if harmful and not targets:
            raise Refusal("{} needs a `target`.", self.name or parts[0].name)
        if attacks == len(parts) < len(targets):
            most = "one target" if attacks == 1 else f"at most {attacks} targets"
            raise Refusal(f"{{}} takes {most}.", self.name or parts[0].name)
        if self.call.thrown is not None and attacks != 1:
            raise Refusal(
                "`roll` is the d20 of one attack, and this makes {}. Leave it out.", attacks
            )
        blows = [(part, max(len(targets), 1) if covers_all([part]) else 1) for part in parts]
        if sum(count for _, count in blows) > limits.BLOWS_AT_ONCE:
            raise Refusal(f"That is over {limits.BLOWS_AT_ONCE} blows at once. Use fewer copies.")
        require_light_use(sum(weight(part.steps) * count for part, count in blows))
        for user in users if harmful else ():
            if attacks and user in targets:
                raise Refusal("{} cannot attack itself.", user)
            for target in targets if user.conditions else ():
                require_free_to_harm(user, target, draft.book)
        return [target.id for target in targets]

    def _take(
        self,
        draft: EncounterDraft,
        user: int,
        parts: list[StoredAction],
        targets: list[int],
        spared: set[int],
    ) -> None:
        """One creature's action. It stops at a target in `spared` that has dropped."""
        strike = open_strike(draft, user, same_action=self.name is None)
        for index, (part, aim) in enumerate(zip(parts, share_out(parts, targets), strict=True)):
            if part.harms and all(_dropped(draft, each, spared) for each in aim):
                left = tuple(each.name for each in parts[index:])
                draft.emit(AttacksLeft(draft.put(replace(draft[user], attacks_left=left))))
                return
            draft.put(paid(draft[user], price(part)))
            if part.concentration:
                concentrate(draft, user, part.name)
            living = tuple(each for each in aim if not draft[each].dead)
            aimed = Aim(
                targets=living or (() if part.harms else (user,)),
                spared=spared if part.attack else (),
                call=self.call,
                range=self.range,
                adjacent_enemy=self.adjacent_enemy,
                sneak_features=self.sneak_features,
            )
            run(draft, part.steps, _origin(part, user, strike), aimed)
            apply_consequences(draft)


def _origin(part: StoredAction, user: int, strike: int) -> Origin:
    first = next(iter(part.steps), None)
    return Origin(
        by=user,
        strike=strike,
        action=part.name,
        hit=bool(part.attack) or any(isinstance(s, SaveStep | DamageStep) for s in part.steps),
        dc=first.save.dc if isinstance(first, SaveStep) else None,
        area=part.area,
        held_by=user if part.concentration else None,
    )


def _dropped(draft: EncounterDraft, target: int, were_up: set[int]) -> bool:
    return draft[target].dead or (target in were_up and draft[target].down)


def _spent(creature: Creature, action: StoredAction) -> Refusal:
    name = lacking(creature, action) or action.name
    if (short := resource(creature, name)) is None:
        return Refusal("{} has no pool called {}.", creature, name, hint="add_action")
    if short in action.own_resources:
        return Spent(
            f"{{}} has spent {{}}, until {_UNTIL[short.limit.fills]}.", creature, action.name
        )
    return Spent("{} has too few {} left for {}.", creature, short.name, action.name)

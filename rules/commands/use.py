"""Taking a stored action: who takes it, what is refused, and what a character remembers."""

from collections import Counter
from dataclasses import dataclass, field, replace

from rules import limits
from rules.commands.attacks import AnswerBlow
from rules.draft import EncounterDraft
from rules.engine import Agents, Command
from rules.events import ActionUsed
from rules.mechanics.add_ons import attack_tags, is_free, named_add_ons, require_usable
from rules.mechanics.applications import curable
from rules.mechanics.choices import open_actions
from rules.mechanics.conditions import can_act, condition_names, require_able, require_free_to_harm
from rules.mechanics.damage import open_strike
from rules.mechanics.interpreter import has_dropped, mastered, take_parts
from rules.mechanics.offers import take_moment
from rules.mechanics.resources import (
    Spent,
    is_ready,
    level_of,
    paid,
    price,
    require_level,
    require_ready,
    spent_slot,
)
from rules.mechanics.uses import (
    as_further_attack,
    covers_all,
    parts_named,
    parts_of,
    parts_repeated,
    pay,
    waiting_for_its_roll,
)
from rules.mechanics.workload import require_light_round, require_light_use
from rules.model.action import Action
from rules.model.aim import Aim
from rules.model.blow import Blow
from rules.model.creature import Creature, Habits
from rules.model.encounter import Encounter
from rules.model.resource import REACTION, Cost
from rules.model.rulebook import GRAPPLED, Rulebook
from rules.model.stats import SIZES
from rules.model.steps import (
    ContestStep,
    CureStep,
    DamageStep,
    EscapeStep,
    ReviveStep,
    SlotStep,
    StabilizeStep,
)
from rules.names import fold
from rules.parsing.rows import action_named, on_an_ally
from rules.refusal import Refusal

_FORMS = 4  # How many a character remembers.
NOT_PLAYED = "What it does. I keep only its cost and any concentration."


class WhichAlternative(Refusal):
    """The multiattack has several alternatives, and none was picked."""

    def __init__(self, action: Action) -> None:
        super().__init__("{} can be made in several ways. Pick one.", action.name)
        self.action = action


class WhichCondition(Refusal):
    """A cure ends one of several conditions that its target has, and none was picked."""

    def __init__(self, target: Creature, names: list[str]) -> None:
        super().__init__("That ends one of these on {}: {}. Pick one.", target, names)
        self.names = names


class WhichForm(Refusal):
    """The action gives a form, and none was picked."""

    def __init__(self, action: Action) -> None:
        super().__init__("{} needs a `form`: the name of a monster.", action.name)


@dataclass(frozen=True, kw_only=True)
class Use:
    """All that is said about one use. With no name, it is the attacks that are left."""

    by: tuple[int, ...]
    name: str | None
    aim: Aim = field(default_factory=Aim)
    as_reaction: bool = False  # An opportunity attack.
    as_offered: bool = False  # On its own turn, a legendary action is then for the turn before.

    def plan(
        self, encounter: Encounter, book: Rulebook
    ) -> tuple[list[Creature], list[list[Action]]]:
        """Who will act, and what each will do. It refuses what no choice of targets could mend."""
        named = list(filter(None, map(encounter.find, self.by)))
        if len(named) < len(self.by):
            raise Refusal("That creature has left the fight.")
        # An executioner's turn is over, so it takes no part in what its copies do.
        busy = {each for body in encounter.creatures for each in body.executioners}
        users = self._users([each for each in named if each.id not in busy] or named, book)
        plans = [self._parts(user, book) for user in users]
        if self._is_for_allies(encounter, users[0]):
            plans, as_written = [[on_an_ally(x, book) for x in plan] for plan in plans], plans
            if plans != as_written and users[0].id in self.aim.targets:
                raise Refusal("{} is for another creature than {}.", self.name, users[0])
        if self.name and book.rows.is_dodge(self.name):
            carriers = {body.carrier for body in encounter.creatures}
            if burdened := [each for each in users if each.id in carriers]:
                raise Refusal("{} is carrying a body, and cannot dodge.", burdened, hint="release")
        if encounter.between_fights and self.name and not users[0].stats.action(self.name):
            raise Refusal("{} is for a fight.", self.name, hint="start_fight")
        if encounter.between_fights:
            plans = [[waiting_for_its_roll(part) for part in plan] for plan in plans]
        self._check_add_ons(users[0], plans[0], book)
        return users, plans

    def _is_for_allies(self, encounter: Encounter, user: Creature) -> bool:
        """Where the GM plays every creature, the sides are not known."""
        targets = list(filter(None, map(encounter.find, self.aim.targets)))
        has_sides = any(each.owner for each in encounter.creatures)
        return has_sides and bool(targets) and not any(map(user.is_foe_of, targets))

    def checked_targets(
        self, draft: EncounterDraft, users: list[Creature], parts: list[Action]
    ) -> list[int]:
        """`parts` are those of all its users."""
        name, for_the_dead = self.name or parts[0].name, parts[0].is_for_the_dead
        targets = (
            [draft[t] for t in self.aim.targets] if for_the_dead else draft.living(self.aim.targets)
        )
        self._check_count(users[0], parts, targets)
        _require_something_to_do(users[0], parts[0], targets, self.aim)
        attacks = sum(part.attack is not None for part in parts)
        harmful = any(part.harms(draft.book) for part in parts)
        # One that repeats, such as a lasting cloud, may be begun before anyone is in it.
        if harmful and not targets and not (parts[0].repeats and not users[0].repeating(name)):
            raise Refusal("{} needs a `target`.", name)
        _require_a_die_each(len(self.aim.dice), sum(part.rolls_a_d20 for part in parts))
        if draft.between_fights and all(
            _needs_rounds(each, only_begun=not targets and each.harms(draft.book)) for each in parts
        ):
            what = "A change of form" if parts[0].takes_a_form else "An effect of less than an hour"
            draft.require_fight(what)
        blows = [(part, max(len(targets), 1) if covers_all([part]) else 1) for part in parts]
        require_light_use(blows, users, targets)
        for user in users if harmful else ():
            if attacks and user in targets:
                raise Refusal("{} cannot attack itself.", user)
            for target in targets if user.conditions else ():
                require_free_to_harm(user, target, draft.book)
        return [target.id for target in targets]

    def _check_count(self, user: Creature, parts: list[Action], targets: list[Creature]) -> None:
        name, first = self.name or parts[0].name, parts[0]
        if all(part.attack for part in parts) and len(parts) < len(targets):
            most = "one target" if len(parts) == 1 else f"at most {len(parts)} targets"
            raise Refusal(f"{{}} takes {most}.", name)
        if len(targets) > 1 and (self.aim.points or first.per_point):
            raise Refusal("{} takes one target.", name)
        limit = first.most_targets(level_of(user, first, self.aim.level_for(first)))
        if limit and len(targets) > limit and covers_all([first]) and not self.aim.anyway:
            most = "one target" if limit == 1 else f"at most {limit} targets"
            grows = " with that slot" * bool(first.spell and first.spell.more_targets)
            raise Spent(f"{{}} takes {most}{grows}, and not {len(targets)}.", name)

    def _users(self, named: list[Creature], book: Rulebook) -> list[Creature]:
        """Those of `by` that can take the action. The rest are passed over, unless that is all."""
        if not (able := [each for each in named if can_act(each, book)]):
            require_able(named[0], book)
        if self.name is None:
            if not (able := [each for each in able if parts_named(each, each.attacks_left)]):
                raise Refusal("{}: no attacks are left.", named)
            return able
        knowing = [(c, action) for c in able if (action := action_named(c.stats, self.name, book))]
        if not knowing:
            raise Refusal("{} has no action called {}.", able[0], self.name, hint="add_action")
        _require_standalone(knowing[0][1])
        require_level(knowing[0][1], self.aim.level_for(knowing[0][1]))
        if not self.aim.anyway:
            _require_not_in_force(*knowing[0])
        if self.aim.points is not None:
            knowing = [(each, _with_points(action, self.aim.points)) for each, action in knowing]
        if self.as_reaction:
            knowing = [(each, _as_reaction(action)) for each, action in knowing]
        ready = [
            c
            for c, action in knowing
            if self.aim.anyway or is_ready(c, action, self.aim.level_for(action))
        ]
        if not ready:
            require_ready(*knowing[0], self.aim.level_for(knowing[0][1]))
        return ready

    def _check_add_ons(self, user: Creature, parts: list[Action], book: Rulebook) -> None:
        tags = [attack_tags(p.attack, p.labels, self.aim.range, book) for p in parts if p.attack]
        add_ons = list(
            filter(None, map(user.stats.action, named_add_ons(user, list(self.aim.add_ons))))
        )
        for add_on in add_ons:
            require_usable(add_on, tags, self.aim.level_for(add_on), book)
            require_ready(user, add_on, self.aim.level_for(add_on))
            user = paid(user, price(user, add_on, self.aim.level_for(add_on)))
        if not any(each.spell for each in add_ons):
            require_level(parts[0], self.aim.level)

    def _parts(self, user: Creature, book: Rulebook) -> list[Action]:
        """Each action that the user takes in turn. One with several attacks is there for each."""
        action = action_named(user.stats, self.name, book) if self.name else None
        if action is None:
            left = parts_named(user, user.attacks_left)
            return [
                as_further_attack(each) if each.makes_several_attacks else each for each in left
            ]
        if self.aim.points is not None:
            return [_with_points(action, self.aim.points)]
        if len(action.alternatives) > 1 and self.aim.alternative is None:
            raise WhichAlternative(action)
        if (self.aim.alternative or 0) >= max(len(action.alternatives), 1):
            raise Refusal("{} has changed since. Pick it again.", action.name)
        if not (parts := parts_of(user, action, self.aim, book)):
            spent = parts_repeated(user, action.alternatives[self.aim.alternative or 0])
            require_ready(user, spent[0] if spent else action)
            raise Refusal("{} has changed since. Pick it again.", action.name)
        return parts


def _require_a_die_each(dice: int, rolls: int) -> None:
    if dice and not rolls:
        raise Refusal("That rolls no d20 of its own. Leave `roll` out.")
    if dice not in (0, rolls):
        advice = "Give the one that counts." if rolls == 1 else "List them in order, as in `14, 3`."
        raise Refusal(f"That takes {rolls} d20{'s' * (rolls > 1)}, and not {dice}. {advice}")


def _left_to_rule(action: Action) -> str:
    return action.unread or ("" if action.steps else NOT_PLAYED)


def _require_standalone(action: Action) -> None:
    """A reaction may be taken against what the bot did not see, unless it only lessens a blow."""
    if action.when in ("before_roll", "on_hit"):
        raise Refusal("{} goes with an attack. Use that, and name this in `with`.", action.name)
    if action.when in ("always", "at_zero"):
        raise Refusal("{} works by itself, and needs no use.", action.name)
    if (action.when == "failed_save" and action.rerolls is None) or action.lessens_damage:
        raise Refusal("{} answers a blow, and none waits for it.", action.name)


def _require_not_in_force(user: Creature, action: Action) -> None:
    """A second Rage would spend a use for nothing. A spell may be cast anew, to make it last."""
    only_labels = action.effects and len(action.effects) == len(action.steps)
    if only_labels and not (action.takes_targets or action.spell or action.takes_a_form):
        held = {each.name for each in user.conditions}
        costly = any(each.needs_rest for each in action.limits)
        if costly and all(each.name in held for each in action.effects):
            raise Spent("{} has {} already.", user, action.name)


def _require_something_to_do(
    user: Creature, action: Action, targets: list[Creature], aim: Aim
) -> None:
    """Refuse a use that lacks a choice, or that would be paid for and do nothing."""
    if action.takes_a_form != (aim.form is not None):
        raise WhichForm(action) if aim.form is None else Refusal("{} gives no `form`.", action.name)
    only_step = len(action.steps) == 1 and not action.unread
    for step in action.steps:
        for target in [user] if step.is_for_self else targets or [user]:
            match step:
                case _ if action.takes_a_form and target.down:
                    raise Refusal("{} is down, and cannot take a form.", target)
                case CureStep():
                    _require_a_cure(target, step, aim, action.name if only_step else None)
                case StabilizeStep() if only_step and not target.dying:
                    raise Refusal("{} is not dying.", target)
                case EscapeStep() if only_step and GRAPPLED not in condition_names(user):
                    raise Refusal("{} is not grappled.", user)
                case ContestStep():
                    _require_a_contest(step, user, targets, aim)
                case ReviveStep() if not target.dead:
                    raise Refusal("{} is for the dead, and {} is not.", action.name, target)
                case SlotStep() if not spent_slot(user, step.amount.number):
                    level = step.amount.number
                    raise Refusal(f"{{}} has spent no slot of level {level}. Pick `points`.", user)


def _require_a_contest(
    step: ContestStep, user: Creature, targets: list[Creature], aim: Aim
) -> None:
    if user in targets:
        raise Refusal("{} cannot be in a contest with itself.", user)
    for target in targets if step.by_size and not aim.anyway else ():
        if SIZES.index(target.stats.size) > SIZES.index(user.stats.size) + 1:
            raise Spent("{} is {}, which is too large for {}.", target, target.stats.size, user)


def _require_a_cure(target: Creature, step: CureStep, aim: Aim, sole_step_of: str | None) -> None:
    names = curable(target, step)
    if sole_step_of and not (names or aim.anyway):
        raise Spent("{} has nothing that {} ends.", target, sole_step_of)
    if step.one and len(names) > 1 and fold(aim.cure or "") not in map(fold, names):
        raise WhichCondition(target, names)


def _with_points(action: Action, points: int) -> Action:
    if not action.per_point:
        raise Refusal("{} has a fixed cost. Leave `points` out.", action.name)
    return action.at_points(points)


def _as_reaction(action: Action) -> Action:
    if action.attack is None or action.makes_several_attacks:
        raise Refusal("An opportunity attack is one attack, and {} is not.", action.name)
    return replace(action, costs=(*action.costs[:3], Cost(resource=REACTION)))


def _needs_rounds(action: Action, *, only_begun: bool) -> bool:
    """One that is `only_begun` harms nobody yet, and is to be repeated."""
    return (action.duration or 0) < limits.HOUR if only_begun else action.is_brief


@dataclass(frozen=True, kw_only=True)
class UseAction(Use, Command):
    """Each creature in `by` takes an action, or answers with it the blow that waits."""

    def acts_for(self, encounter: Encounter) -> Agents:
        return None if self.aim.anyway else self.by

    def apply(self, draft: EncounterDraft) -> None:
        if blow := self._answered_blow(draft):
            AnswerBlow(blow.id, action=self.name, level=self.aim.level).apply(draft)
            return
        users, plans = self.plan(draft.before, draft.book)
        action = action_named(users[0].stats, self.name, draft.book) if self.name else plans[0][0]
        assert action is not None
        every = [part for plan in plans for part in plan]
        targets = self.checked_targets(draft, users, every)
        taken = [
            mastered(user, x, draft.book)
            for user, plan in zip(users, plans, strict=True)
            for x in plan
        ]
        whole = [] if action.attack else [action]  # An attack is its own first part.
        unread = tuple(filter(None, dict.fromkeys(map(_left_to_rule, (*whole, *taken)))))
        is_there = action.offered and not price(users[0], action, self.aim.level)
        in_zone = tuple(draft[each] for each in targets if is_there)
        draft.emit(ActionUsed(tuple(users), action, unread, in_zone, resumed=self.name is None))
        were_up = tuple(each for each in targets if draft[each].up) if len(every) > 1 else None
        aim = replace(self.aim, were_up=were_up)
        aims = aim.shared_among(sum(part.rolls_a_d20 for part in plan) for plan in plans)
        for index, (user, parts, own_aim) in enumerate(zip(users, plans, aims, strict=True)):
            aimed = targets
            if len(users) > 1 and targets and not covers_all(parts):
                # Copies spread over the targets that have not dropped.
                spread = [each for each in targets if not has_dropped(draft[each], aim)] or targets
                aimed = [spread[index % len(spread)]]
            if can_act(draft[user.id], draft.book):
                self._take(draft, user.id, parts, replace(own_aim, targets=tuple(aimed)))
        if draft.waiting or any(draft[each].conditions for each in targets):
            require_light_round(draft)

    def _take(self, draft: EncounterDraft, user: int, plan: list[Action], aim: Aim) -> None:
        creature = draft[user]
        if creature.attacks_left:
            draft.put(replace(creature, attacks_left=()))
        action = creature.stats.action(self.name or "")
        if aim.points or (action and on_an_ally(action, draft.book) is not action):
            action = None  # The plan has it as it is to be taken.
        if self.as_reaction:
            pay(draft, user, plan[0].name, [(REACTION, 1)])
        aim = replace(aim, add_ons=named_add_ons(creature, list(aim.add_ons)))
        if action:
            action = take_moment(draft, creature, action, aim.targets, as_offered=self.as_offered)
        strike = open_strike(draft, user, same_action=self.name is None)
        take_parts(draft, user, [action] if action else plan, aim, strike)

    def _answered_blow(self, draft: EncounterDraft) -> Blow | None:
        """The first blow that waits for a choice which this action makes."""
        for blow in draft.waiting.values():
            if blow.asked in self.by and any(
                each.name == self.name for each in open_actions(draft, blow, draft.book)
            ):
                return blow
        return None


@dataclass(frozen=True, kw_only=True)
class CountedUse(UseAction):
    """A use that a saved character remembers, with its choice among the add-ons `offered`."""

    offered: tuple[str, ...] = ()

    def apply(self, draft: EncounterDraft) -> None:
        super().apply(draft)
        for id_ in (each for each in self.by if draft[each].saved and self.name):
            habits, user = draft[id_].habits, draft[id_].in_own_form()
            counts = Counter(habits.uses) + Counter([self.name or ""])
            uses = {name: count for name, count in counts.items() if user.stats.action(name)}
            kept = [name for name in habits.add_ons if name not in self.offered]
            kept += (name for name in self.offered if name in self.aim.add_ons)
            add_ons = tuple(name for name in kept if is_safe_to_remember(user, name))
            forms = [*([self.aim.form.name] if self.aim.form else []), *habits.forms]
            habits = Habits(uses=uses, add_ons=add_ons, forms=tuple(dict.fromkeys(forms))[:_FORMS])
            draft.put(replace(draft[id_], habits=habits))


def is_safe_to_remember(creature: Creature, name: str) -> bool:
    """Whether an add-on costs nothing, and changes only the attack's own numbers."""
    add_on = creature.stats.action(name)
    if add_on is None or not is_free(creature, add_on):
        return False
    return all(isinstance(step, DamageStep) for step in add_on.steps)

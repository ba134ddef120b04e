"""A typed action and its stored twin leave the same state."""

from dataclasses import replace
from random import Random

from hypothesis import given

from rules.commands.action_lists import AddAction
from rules.commands.attacks import Attack, ResolvePending
from rules.commands.health import Damage, Heal
from rules.commands.use import UseAction
from rules.engine import apply
from rules.mechanics.conditions import can_act
from rules.model.aim import Aim, RollOptions
from rules.refusal import Refusal
from tests.rules.fight import BOOK
from tests.rules.random_fights import fights, quick

AMOUNTS = ("7", "2d6+3 fire", "1d8+2 magical slashing + 2d6 sneak", "2d6 + 3 rage + 10 power")


def twins(random, user, others):
    amount, target = random.choice(AMOUNTS), others[0]
    call = RollOptions(advantage=random.randint(0, 1), thrown=random.choice([None, 12, 20]))
    sneak = {"adjacent_enemy": random.random() < 0.5, "sneak_features": random.randint(0, 1)}
    aim = Aim(targets=(target,), call=call, **sneak)
    typed = replace(aim, call=replace(call, bonus=4))
    attack = Attack(by=user, aim=typed, damage=amount)
    use = UseAction(by=(user,), name="Twin", aim=Aim(targets=others))
    aimed = replace(use, aim=aim)
    damage = Damage(targets=others, amount=amount, by=user)
    return [
        (attack, f"+4 to hit, {amount}", aimed),
        (
            replace(attack, aim=replace(typed, range="long"), inflicts="prone"),
            f"+4 to hit, long, {amount}, prone",
            aimed,
        ),
        (damage, amount, use),
        (replace(damage, save="dexterity", dc=13), f"DC 13 dex, {amount}, half", use),
        (Heal(targets=others, amount="1d8+3", by=user), "heal 1d8+3", use),
    ]


def after(encounter, action, seed):
    """The creatures once the action has been taken, and every choice has lapsed."""
    dice = Random(seed)
    try:
        encounter = apply(encounter, action, dice, BOOK).encounter
    except Refusal:
        return None
    if encounter.waiting:
        encounter = apply(encounter, ResolvePending(), dice, BOOK).encounter
    # Ids are drawn from one count, of which a stored action may take one more.
    return [
        replace(each, attacks_left=(), offer=each.offer and replace(each.offer, id=0))
        for each in encounter.creatures
    ]


@quick(12)
@given(fights(length=40))
def test_a_typed_action_and_its_stored_twin_give_the_same_state(fight):
    random = Random(fight.seed)
    for _, _, outcome in fight:
        encounter = outcome.encounter
        book = BOOK.as_played_by(encounter.ruleset)
        able = [each.id for each in encounter.creatures if can_act(each, book) and not each.form]
        living = [each.id for each in encounter.creatures if not each.dead]
        if able and len(living) > 2 and not encounter.waiting:
            user = random.choice(able)
            others = tuple(random.sample([each for each in living if each != user], 2))
            typed, text, use = random.choice(twins(random, user, others))
            taught = apply(encounter, AddAction((user,), "Twin", text), random, BOOK).encounter
            seed = random.random()
            assert after(taught, typed, seed) == after(taught, use, seed), text


def test_in_forlorn_a_sneak_attack_deals_the_same_either_way(table):
    table.seat_party().next().rule("damage_rolls", "dice_only").edit("Captain", ac=5)
    table.teach("Aria", "Stab", "+0 to hit, 3d1 + 12d1 sneak")
    enabled = {"by": "Aria", "roll": 10, "advantage": 1, "adjacent_enemy": True}
    table.attack("Captain", "3d1 + 12d1 sneak", **enabled)
    assert table["Captain"].hp == 40 - 15
    assert table.use("Stab", "Captain", **enabled)["Captain"].hp == 40 - 30

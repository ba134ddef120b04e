import pytest

from rules.model.steps import RegenerateStep
from rules.parsing.regeneration import only_regeneration, parse_regeneration
from tests.rules.fight import BOOK, refused

MENDS = "The newt regains 7 hit points at the start of each of its turns"


@pytest.mark.parametrize(
    ("name", "text", "amount", "unless"),
    [
        ("Mend", "regenerate 10 unless fire or acid", 10, ("fire", "acid")),
        (
            "Mend",
            "Regenerates 5 HP per turn, unless cold, radiant or ice damage.",
            5,
            ("ice", "holy"),
        ),
        ("Regeneration", "10", 10, ()),
        ("Regeneration", f"{MENDS} if it has at least 1 hit point.", 7, ()),
        ("Regeneration", f"{MENDS} unless it took lightning damage lately.", 7, ("electricity",)),
        (
            "Regeneration",
            f"{MENDS}. If it takes cold damage or damage from holy oil, this doesn't work.",
            7,
            ("ice",),
        ),
        (
            "Regeneration",
            f"{MENDS}. If it takes acid or fire this doesn't work.",
            7,
            ("acid", "fire"),
        ),
        ("Regeneration", f"{MENDS}. It takes fire damage gladly.", 7, ()),
    ],
)
def test_regeneration_is_read_with_the_books_damage_types(name, text, amount, unless):
    step = only_regeneration(parse_regeneration(name, text, BOOK))
    assert step == RegenerateStep(amount=amount, unless=unless)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Bite", "10"),
        ("Snack", f"{MENDS}."),
        ("Regeneration", "Lost toes grow back in a week."),
        ("Regeneration", f"{MENDS} while it is in mud."),
        ("Regeneration", f"{MENDS} if it has at least 1 hit point and is in mud."),
    ],
)
def test_anything_else_is_no_regeneration(name, text):
    assert parse_regeneration(name, text, BOOK) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("regenerate 10 unless fier", "fier. Did you mean fire"),
        ("regenerate 1d6", "a plain number"),
        ("regenerate 0", "must be from 1 to"),
        ("regenerate", "Write it like `regenerate 10"),
        ("regenerate 10 in mud", "Write it like `regenerate 10"),
    ],
)
def test_mistaken_regeneration_is_refused(text, message):
    with refused(message):
        parse_regeneration("Mend", text, BOOK)


def test_a_troll_is_read_in_few_words():
    text = "Regains 7 hp at start of its turn. It only dies if it starts its turn with 0 hp."
    step = only_regeneration(parse_regeneration("Regeneration", text, BOOK))
    assert step == RegenerateStep(amount=7, defies_death=True)

import pytest

from tests.rules.duel import Duel
from tests.rules.fight import Fight


@pytest.fixture
def table():
    """An empty table under the default rules."""
    table = Fight()
    yield table
    assert not table.dice.faces, "scripted dice were never thrown"


@pytest.fixture
def fight(table):
    """Aria (18 HP), the Captain (40), Borin (30) and Dov (20), on Aria's turn in round 1."""
    return table.seat_party().next()


@pytest.fixture
def forlorn():
    """The same fight under the Forlorn Realms rules."""
    table = Fight("forlorn").seat_party().next()
    yield table
    assert not table.dice.faces, "scripted dice were never thrown"


@pytest.fixture
def duel():
    """Aria (60 HP) and Borin (60) against an Ogre (100) under `dnd5e`, on Aria's turn."""
    duel = Duel()
    yield duel
    assert not duel.dice.faces, "scripted dice were never thrown"

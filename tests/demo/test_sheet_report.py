"""The report on a character sheet, as a phone draws it."""

import pytest

from bot.messages.parts.phone import SCREEN
from tests.bot.importers.characters.sheets import CASTER, beyond, by_hand, spell_page, weapons
from tests.demo.browser import PHONE, Tab
from tests.demo.host import hosted

FEATURES = "* Rage • PHB\n* Lay on Hands • PHB\n* Second Wind • PHB\n* Sneak Attack • PHB\n"
SPELLS = spell_page(("1st LEVEL", "4 Slots"), *({"Name": f"Charm {n}"} for n in range(40)))
ODD_ROWS = weapons(*((f"Widowmaker Model {n}", "+2(A)", "1d8/10 + 7") for n in range(6)))
UNKNOWN = "".join(f"* Whispering Wisdom {n} • PHB\n" for n in range(40))
SHEETS = {
    "much that is played": beyond(CASTER | {"FeaturesTraits1": FEATURES}, SPELLS),
    "much that is not": beyond({"FeaturesTraits1": UNKNOWN}),
    "much to check": by_hand(ODD_ROWS),
    "some of each": beyond({"Defenses": "Resistances - Fire*", "FeaturesTraits1": UNKNOWN[:300]}),
}


@pytest.fixture(scope="module")
def tab(browser):
    with hosted(["GM"]) as host, Tab(browser, host.url, PHONE) as opened:
        yield opened


@pytest.mark.parametrize("kind", SHEETS)
def test_a_sheets_report_fits_a_phones_screen(tab, tmp_path, kind):
    (file := tmp_path / "sheet.pdf").write_bytes(SHEETS[kind])
    tab.run("/character import", file=str(file), name=f"One with {kind}")
    assert tab.message(kind).bounding_box()["height"] <= SCREEN

from docs.write_rules import PAGE, page
from tests.rules.fight import BOOK


def test_the_page_of_rules_is_up_to_date():
    assert PAGE.read_text("utf-8") == page(), "Run: uv run python docs/write_rules.py"


def test_the_page_has_every_word_for_damage():
    text = page()
    assert [word for word in BOOK.type_words if word not in text] == []

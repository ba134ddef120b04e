import pytest

from rules.typography import shorten, straighten


def test_every_dash_and_quotation_mark_becomes_the_plain_one():
    assert straighten("“K’thar” −2, 1–3, «half\u2011orc»—") == '"K\'thar" -2, 1-3, "half-orc"-'


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("Fire Lance", "Fire Lance"),
        ("Poison Breath", "Poison…"),
        ("A Thunderclap", "A Thunder…"),
    ],
)
def test_a_long_text_is_cut_between_words_unless_that_loses_half(text, short):
    assert shorten(text, 10) == short


def test_a_text_is_cut_by_the_measure_that_is_given():
    assert shorten("🐉" * 9, 10, lambda text: len(text.encode("utf-16-le")) // 2) == "🐉" * 4 + "…"

from bot.content import load_book, stock_monsters


def test_the_stock_monsters_cover_a_first_fight():
    monsters = stock_monsters()
    assert {"goblin", "bandit", "wolf", "skeleton", "ogre"} <= monsters.keys()
    assert monsters["marsheel"].breathes_water
    assert monsters["cindermite"].at_zero == "dead"


def test_the_stock_monsters_use_the_books_own_words():
    book = load_book()
    for monster in stock_monsters().values():
        assert {defense.type for defense in monster.defenses} <= set(book.type_words.values())
        assert set(monster.condition_immunities) <= book.conditions.keys()

"""The demo's heroes can do what its welcome promises, and show off the rest."""

from tests.demo.host import hosted


def test_a_smite_a_zone_a_shield_and_a_troll_that_gets_up():
    with hosted(ticking=False) as host:
        host.click("GM", "Extra Attack")
        host.dice.faces = [15, 2]
        host.click("GM", "Bog Troll")
        assert "Divine Smite" in host.click("GM", "Divine Smite (level 1)").public
        assert host.creature("Aria")["resources"]["level 1"] == 3

        host.run("GM", "/heal target=Dov amount=9")
        host.run("GM", "/damage target='Bog Troll' amount=70")
        host.click("GM", "End turn")
        assert "Goblin 2" in host.click("Borin's player", "Spirit Guardians: all 2").public

        host.run("GM", "/attack target=Dov damage=3 roll=14 by='Marsh Eel'")
        host.click("Dov's player", "Shield")
        assert host.creature("Dov")["hp"] == 9

        host.run("GM", "/next")
        host.run("GM", "/next")
        assert host.creature("Bog Troll")["hp"] == 10

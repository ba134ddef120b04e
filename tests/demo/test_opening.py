"""The demo's welcome promises only what its heroes can do."""

from tests.demo.host import hosted


def test_the_heroes_smite_rage_and_raise_a_shield():
    with hosted(ticking=False) as host:
        host.click("GM", "Longsword")
        host.dice.faces = [15]
        host.click("GM", "Marsh Eel")
        smite = host.click("GM", "Divine Smite")
        assert "Divine Smite" in smite.public
        assert host.creature("Aria")["resources"]["level 1"] == 1

        host.run("GM", "/heal target=Dov amount=9")
        host.click("GM", "End turn")
        host.run("GM", "/attack target=Dov damage=3 roll=14 by='Goblin 1'")
        host.click("Dov's player", "Shield")
        assert host.creature("Dov")["hp"] == 9

        assert "Rage" in host.click("GM", "End turn").buttons
        host.run("Borin's player", "/use action=Rage")
        assert host.creature("Borin")["resources"]["Rage"] == 1

"""The chronicle's stock lines."""

import pytest

from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.text.phrases import Phrasebook, phrase
from rules.travel import arrival
from rules.world.hexes import place_ref
from tests.rules.table import Table


@pytest.mark.parametrize("kind", ["village", "town", "city", "dungeon", "landmark"])
def test_a_first_arrival_is_told_differently_from_a_return(kind):
    ref, game = Referee(Dice("")), Table().game
    site = next(site for site in game.sites if site.kind == kind and site.hex != game.world.home)
    for visit in ("first", "again"):
        code = f"arrival.{kind}.{visit}"
        assert all(
            "{place}" in line and "{when}" in line for line in game.ruleset.one(Phrasebook).tellings[code]
        )
        arrival.enter_hex(ref, game, site.hex)
        arrival.arrive(ref, game, when=phrase("when.dusk"))
        told = [event for event in ref.events if event.kind == "line"][-1]
        assert (told.code, told.values) == (code, {"place": place_ref(site.hex), "when": "when.dusk"})


def test_the_chronicle_tells_of_one_descent_a_day():
    def lines():
        return [event for event in t.turn.events if event.kind == "line"]

    t = Table("wizard").delve({}).play("leave").play("enter")
    assert not lines()
    t.play("leave").hero.day += 1
    t.play("enter")
    assert len(lines()) == 1

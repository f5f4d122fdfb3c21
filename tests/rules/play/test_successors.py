"""What a successor is told, and what there is to fetch."""

import pytest

from rules.campaign import belongings
from rules.hero.items import Item
from tests.rules.play.test_stake import die, heir
from tests.rules.standard import CLASSES
from tests.rules.table import Table


def said(t):
    return " ".join(event.text for event in t.game.recent)


def test_a_successor_is_told_of_the_loan_and_a_first_hero_is_not():
    assert ("loan" in said(heir()), "loan" in said(Table())) == (True, False)


def test_a_successor_is_sent_to_a_pack_that_is_there():
    t = die(Table("bard", "rope").delve({})).play("successor:bard")
    assert "Ada's pack can be found" in said(t)


def test_nobody_is_sent_to_a_pack_that_the_lenders_took_though_other_things_lie_there():
    t = die(Table("bard", "rope").delve({})).play("successor:bard").at_dungeon().play("enter")
    assert belongings.heap_here(t.game).items == (Item("rope"),)
    assert "can be found" not in said(die(t).play("successor:bard"))


@pytest.mark.parametrize("class_", CLASSES)
def test_nobody_is_sent_for_what_the_lenders_would_not_have(class_):
    t = die(Table("bard", gold=0)).play(f"successor:{class_}").delve({})
    t.hero.spells = ()
    assert "can be found" not in said(die(t).play("successor:bard"))


def test_the_animals_of_a_hero_who_dies_below_wait_outside_with_their_load():
    t = Table("bard", "mule", "horse", "rope", "lantern", "torch").handle("mule", "rope")
    die(t.handle("mule", "lantern").delve({})).play("successor:bard")
    assert "Ada's pack, mule and horse" in said(t)
    heaps = {heap.room: [item.kind for item in heap.items] for heap in t.at_dungeon().game.here.heaps}
    assert heaps == {0: ["torch"], None: ["mule", "horse", "rope", "lantern"]}
    assert t.play("take:0").play("take:0").kit[-2:] == ["mule", "horse"]


def test_a_mule_bought_with_the_stake_goes_to_the_lenders():
    t = heir().play("market").play("buy:mule").play("back")
    assert not belongings.heap_here(die(t).game)

"""What a dungeon's doors and rooms show, and what they keep to themselves."""

from dataclasses import replace

import pytest

from rules.dungeon.knowledge import level_view
from rules.engine.stakes import Worst
from rules.prompts import prompt
from rules.world.hexes import code, place_ref
from tests.rules.table import Table, plan


@pytest.mark.parametrize("door", ["door", "locked", "stuck", "stairs"])
def test_a_door_to_a_trap_or_treasure_says_the_same_of_both(door):
    def shown(room):
        moves = Table("priest", "torch").delve(room, doors=[door]).moves.values()
        return [(move.id, move.role, move.group, move.hint, move.stakes, move.worst) for move in moves]

    assert shown({"trap": "pit"}) == shown({"trap": "hail-of-arrows"}) == shown({"treasure": 2})


@pytest.mark.parametrize(
    ("tier", "wounds", "worst"), [(3, 0, Worst(2)), (3, 1, Worst(2, fatal=True)), (4, 0, Worst(2))]
)
def test_a_door_that_may_be_trapped_warns_of_the_worst_trap_of_its_theme_and_tier(tier, wounds, worst):
    t = (
        Table("priest", "torch", wounds=wounds)
        .at_dungeon(replace(plan({"treasure": 1}), tier=tier))
        .play("enter")
    )
    assert t.moves["door:0"].worst == worst


def test_a_known_room_is_an_exit_with_no_warning_and_stairs_have_their_own_role():
    t = Table("priest", "torch", wounds=2).delve({}, {"treasure": 1}, doors=["door", "stairs"]).play("door:0")
    back, down = t.moves["door:0"], t.moves["door:1"]
    assert (back.role, back.group, back.perilous) == ("door", "exit", False)
    assert (down.role, down.group, down.section, down.perilous) == ("stairs", "main", "down", True)


def test_a_dungeon_and_its_master_follow_a_renaming():
    t = Table("priest", "torch").delve({"foes": ("orc",), "master": True})
    spot = t.game.campaign.hex
    master = f"person/master-{code(spot)}"
    assert master in t.play("door:0").event("person.met").about
    t.play("withdraw").game.names = {master: "Big Sue", place_ref(spot): "The Larder"}
    assert [trouble.name for trouble in t.moves["return:1"].stakes.troubles] == ["Big Sue"]
    assert (
        prompt(t.game).kicker.startswith(level_view(t.game).name) and level_view(t.game).name == "The Larder"
    )
    assert [card.name for card in prompt(t.play("return:1").game).foes] == ["Big Sue"]

"""Which move a quiet room leads with, and what is settled without a click."""

from dataclasses import replace

from rules.story.scenes.outcome import Outcome
from rules.story.scenes.passage import Sequel
from tests.rules.table import Table, plan

MASTER = {"foes": ("goblin",), "master": True}


def main(t):
    return [move.id for move in t.moves.values() if move.group == "main"]


def at_fork(*rooms):
    """Every room opens off the entrance."""
    layout = plan(*rooms)
    doors = tuple(replace(door, a=0) for door in layout.doors)
    return Table("bard", "sword", "torch").at_dungeon(replace(layout, doors=doors)).play("enter")


def test_a_door_that_promises_nothing_comes_after_one_that_promises_something():
    assert main(at_fork({}, MASTER))[:2] == ["door:1", "door:0"]


def test_once_the_master_is_dead_the_way_out_comes_before_an_empty_room():
    t = Table("bard", "sword", "torch").delve(MASTER, {}).play("door:0").play("fight").finish_fight().pocket()
    assert (main(t), t.moves["door:1"].group) == (["leave"], "quick")


def test_a_known_master_can_be_returned_to_while_other_doors_are_untried():
    t = at_fork(MASTER, {"treasure": 1}).play("door:0").play("withdraw")
    assert main(t)[:2] == ["door:1", "return:1"]
    assert t.play("return:1").scene == "scene"


def test_a_small_find_is_rolled_on_walking_in_and_can_still_be_rerolled():
    t = Table("bard", "sword", "torch", fate=1).delve({"treasure": 1}).play("door:0", 5, 1, 1, 3)
    assert (t.scene, "acid" in t.kit) == ("dungeon", True)
    assert t.reload().offers


def test_a_large_find_waits_for_the_player():
    assert Table("bard", "sword", "torch").delve({"treasure": 4}).play("door:0").scene == "treasure"


def test_a_fight_that_a_scene_starts_is_as_loud_as_any_other():
    def alarm_after_a_long_fight(t):
        t.play("fight")
        for _ in range(4):
            t.play("attack", 1)
        return t.finish_fight().game.delve.alarm

    def below():
        return Table("bard", "sword", "torch", base_vitality=20).delve(MASTER)

    staged = below().meet("goblin")
    outcome = Outcome.model_validate({"fight": {"foes": ["goblin"]}})
    staged.game.stack.insert(1, Sequel(outcome=outcome, title="A quarrel", fighting=True))
    assert alarm_after_a_long_fight(staged) == alarm_after_a_long_fight(below().meet("goblin")) > 0


def test_a_door_that_will_probably_not_open_comes_after_the_open_ways():
    layout = plan({"feature": True}, MASTER, doors=("locked",))
    layout = replace(layout, doors=(layout.doors[0], replace(layout.doors[1], a=0)))
    assert main(Table("fighter", "torch").at_dungeon(layout).play("enter"))[0] == "door:1"

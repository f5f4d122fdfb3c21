from collections import Counter
from itertools import pairwise, product
from typing import get_args

import pytest

from rules.content.modules import DATA, ContentError
from rules.content.ruleset import STANDARD
from rules.world.dungeons import build_plan
from rules.world.map import Theme
from rules.world.plan import DoorKind
from rules.world.themes import Decor
from tests.rules.standard import MONSTERS, TRAPS
from tests.rules.table import with_module


def reachable(plan, kinds):
    reached = [0]
    for room in reached:
        reached += {door.beyond(room) for door in plan.doors_of[room] if door.kind in kinds} - set(reached)
    return set(reached)


def squares(room):
    return set(product(range(room.x, room.x + room.width), range(room.y, room.y + room.height)))


def beside(square):
    x, y = square
    return {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}


def test_every_room_can_be_reached(plans):
    for plan in plans:
        assert reachable(plan, get_args(DoorKind)) == set(range(len(plan.rooms)))


def test_the_one_master_waits_on_the_lowest_level_behind_no_barred_door(plans):
    for plan in plans:
        [sanctum] = [room for room in plan.rooms if room.master]
        assert sanctum.foes and sanctum.level == plan.levels
        assert sanctum.id in reachable(plan, ("open", "door", "stairs"))


def test_the_entrance_is_safe(plans):
    assert not any(plan.rooms[0].foes or plan.rooms[0].trap for plan in plans)


def test_dungeons_have_one_level_of_five_to_seven_rooms_and_late_lairs_two(plans, worlds):
    sizes = {size for plan in plans for size in Counter(room.level for room in plan.rooms).values()}
    assert sizes == {5, 6, 7}
    for site in (site for world in worlds for site in world.sites if site.theme):
        assert site.levels == (2 if site.lair > 2 else 1)


def test_about_two_rooms_in_five_have_foes_and_one_in_four_a_feature(plans):
    rooms = [room for plan in plans for room in plan.rooms]
    assert sum(bool(room.foes) for room in rooms) / len(rooms) == pytest.approx(0.4, abs=0.05)
    assert sum(room.feature for room in rooms) / len(rooms) == pytest.approx(0.25, abs=0.05)


def test_there_is_a_choice_of_open_route_from_the_first_or_second_room(plans):
    def onward(plan, room):
        return {door.beyond(room) for door in plan.doors_of[room] if door.kind in ("open", "door")} - {0}

    for plan in plans:
        first, *others = onward(plan, 0)
        assert others or len(onward(plan, first)) > 1


def test_every_level_has_a_loop(plans):
    # Rooms joined without a loop have one corridor fewer than there are rooms.
    for plan in plans:
        corridors = Counter(plan.rooms[door.a].level for door in plan.doors if door.kind != "stairs")
        assert corridors >= Counter(room.level for room in plan.rooms)


def test_every_world_has_all_six_themes(worlds):
    for world in worlds[:20]:
        plans = [build_plan(world, site) for site in world.sites if site.theme]
        assert {plan.theme for plan in plans} == set(get_args(Theme))


def test_every_kind_of_door_is_hung(plans):
    assert {door.kind for plan in plans for door in plan.doors} == set(get_args(DoorKind))


def test_corridors_run_unbroken_from_room_to_room_and_nothing_overlaps(plans):
    for plan in plans[:300]:
        dug = [(room.level, square) for room in plan.rooms for square in squares(room)]
        for door in plan.doors:
            a, b = plan.rooms[door.a], plan.rooms[door.b]
            if door.kind == "stairs":
                assert b.level == a.level + 1 and door.path[0] in squares(a) and door.path[1] in squares(b)
                continue
            assert beside(door.path[0]) & squares(a) and beside(door.path[-1]) & squares(b)
            assert all(second in beside(first) for first, second in pairwise(door.path))
            dug += [(a.level, square) for square in door.path]
        assert len(dug) == len(set(dug))


def test_all_seventeen_traps_are_laid_and_every_foe_is_a_known_monster(plans):
    rooms = [room for plan in plans for room in plan.rooms]
    assert len(TRAPS) == 17
    assert {room.trap for room in rooms} == {"", *TRAPS}
    assert {foe for room in rooms for foe in room.foes} <= set(MONSTERS)


def test_every_theme_loads():
    assert set(STANDARD[Decor]) == set(get_args(Theme))


@pytest.mark.parametrize(
    ("right", "field"), [("giant-rat", "foes"), ("spear", "traps"), ("vampire", "masters")]
)
def test_a_theme_that_names_an_unknown_monster_or_trap_fails_on_load(tmp_path, right, field):
    written = (DATA / "core/themes/barrow.toml").read_text(encoding="utf-8")
    copy = written.replace(f'"{right}"', '"teapot"').replace("[barrow", "[themes.mound")
    with pytest.raises(ContentError, match=rf"module\.toml: .*{field}.*teapot"):
        with_module(copy)[Decor]


def test_a_town_has_no_plan(worlds):
    with pytest.raises(ValueError, match="is not a dungeon"):
        build_plan(worlds[0], worlds[0].site_at[worlds[0].home])

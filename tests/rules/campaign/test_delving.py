import pytest

from rules.campaign.fog import map_view
from rules.dungeon.knowledge import level_view
from rules.prompts import prompt
from tests.rules.table import Table


def shown(t):
    """Everything that a page is given."""
    found = prompt(t.game)
    moves = [(move.id, move.label, move.hint, move.refusal, move.about) for move in found.moves]
    level = t.hero.underground and level_view(t.game)
    return repr(
        (found.kicker, found.title, found.text, found.facts, moves, t.game.recent, level, map_view(t.game))
    )


def test_backing_out_and_returning_finds_the_same_rooms_and_no_second_helping():
    t = Table("bard", "sharp sword", base_vitality=60, base_will=30).at_dungeon().play("enter")
    plan, entrance = t.game.plan, level_view(t.game)
    assert level_view(t.play("leave").reload().play("enter").game) == entrance
    for _ in range(400):
        if t.scene == "dungeon" and t.game.campaign.hex in t.game.campaign.cleared:
            break
        onward = (move.id for move in t.moves.values() if move.group in ("main", "table"))
        t.lucky(next(move for move in onward if move != "leave")).pocket()
    assert t.game.campaign.hex in t.game.campaign.cleared
    explored = level_view(t.game, 1)
    xp, kit = t.hero.xp, t.kit
    t.play("leave").reload().play("enter")
    for room in sorted(t.game.delve.known - {0}):
        assert t.play(f"room:{room}").scene == "dungeon"
    assert (t.game.plan, t.hero.xp, t.kit, t.hero.gold, t.hero.gems) == (plan, xp, kit, 0, 0)
    assert [room.name for room in level_view(t.game, 1).rooms] == [room.name for room in explored.rooms]


def test_a_find_is_rolled_once_and_stays_where_it_is_left():
    t = Table("bard").delve({"treasure": 1}).play("door:0", 5, 1, 1, 3).handle("drop", "acid")
    t.play("leave").reload().play("enter").play("room:1")
    assert level_view(t.game).rooms[1].marks == ("goods",)
    assert (t.play("take:0").kit, "take:0" in t.moves) == (["acid"], False)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"trap": "pit"}, {"treasure": 3}),
        ({"foes": ("troll",)}, {"foes": ("goblin", "orc")}),
        ({"name": "Vault", "width": 4}, {}),
    ],
)
def test_rooms_with_one_sign_look_the_same_from_outside(one, other):
    assert shown(Table("bard").delve(one)) == shown(Table("bard").delve(other))


def test_only_a_room_with_a_secret_door_can_be_searched_and_the_map_keeps_it_until_found():
    assert "search" not in Table("bard").delve({}).moves
    t = Table("bard").delve({}, doors=("secret",)).play("search", 1)
    assert (level_view(t.game).doors, "search" in t.moves, t.game.delve.alarm) == ((), False, 2)
    t.play("leave").play("enter").play("search", 4)
    assert [door.kind for door in level_view(t.game).doors] == ["secret"]


def test_a_new_map_shows_home_its_neighbours_and_rumours_and_nothing_else():
    t = Table()
    world, view = t.game.world, map_view(t.game)
    assert set(view.terrain) == set(view.tiers) == {world.home, *world.neighbours(world.home)}
    assert {spot for step in view.roads + view.rivers for spot in step} <= set(view.terrain)
    assert all(site.theme is None for site in view.sites if site.hex not in view.terrain)
    hidden = {site.name for site in world.sites} - {site.name for site in view.sites}
    hidden -= {world.lairs[-1].name}  # The main quest names it from the start.
    assert hidden
    assert not [name for name in hidden if name in shown(t)]


def test_a_lock_gets_one_try_a_visit_and_stays_open():
    t = Table("bard").delve({}, doors=("locked",)).play("pick:0", 1)
    assert {"pick:0", "door:0"}.isdisjoint(t.moves)
    t.play("leave").play("enter").play("pick:0", 6).play("leave").play("enter")
    assert t.play("door:0").game.campaign.room == 1


def test_a_stuck_door_costs_will_until_it_gives():
    assert Table("bard").delve({}, doors=("stuck",)).play("force:0", 1).hero.will == 2
    assert Table("bard").delve({}, doors=("stuck",)).play("force:0", 6).game.campaign.room == 1


def test_any_known_room_is_one_move_away_but_not_past_foes():
    t = Table("bard").delve({}, {}, {"foes": ("orc",)}, {}).play("door:0").play("door:2")
    assert t.play("withdraw").play("room:0").play("room:3").scene == "scene"
    assert not any(move.startswith(("door:", "room:", "leave")) for move in t.moves)


def test_bribed_foes_keep_their_treasure():
    t = Table("bard").delve({"foes": ("orc",), "treasure": 2}).play("door:0").play("bribe")
    assert t.play("door:0").play("door:0").scene == "dungeon"

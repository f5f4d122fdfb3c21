"""Drawings as a browser lays them out, in real fonts."""

from dataclasses import replace
from itertools import combinations

import pytest

from game.campaigns import store
from game.drawing import dungeon_map, glyphs, hex_map
from rules.campaign import fog
from rules.world.dungeons import build_plan
from rules.world.generation import generate_world
from rules.world.hexes import around
from tests.factories import CampaignFactory
from tests.game.drawing.views import level_view, map_view

# The line box is taller than the letters, so only its middle counts.
LETTERS = """texts => texts.map(text => {
  const box = text.getBBox(), spare = box.height / 5;
  return [text.textContent, box.x, box.x + box.width, box.y + spare, box.y + box.height - spare];
})"""
# Draws each plan in a place of each shape, and gives the names that show: whether whole, and their words.
NAMES_IN_PLANS = """([plans, shapes]) => plans.flatMap((plan) => shapes.flatMap(([width, height]) => {
  const place = document.querySelector("#map");
  Object.assign(place.style, { width: `${width}px`, height: `${height}px` });
  place.innerHTML = plan;
  const { left, right, top, bottom } = place.getBoundingClientRect();
  return [...place.querySelectorAll("text.m-room-name")].flatMap((name) => {
    const box = name.getBoundingClientRect();
    const shows = box.width && box.right > left && box.left < right && box.bottom > top && box.top < bottom;
    const whole = box.left >= left && box.right <= right && box.top >= top - 3 && box.bottom <= bottom + 3;
    return shows ? [[whole, name.textContent]] : [];
  });
}))"""
MOVES_UNDER_A_FINGER = """target => {
  const box = target.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
  return [[0, 0], [21, 0], [-21, 0], [0, 21], [0, -21]].map(
    ([east, south]) => document.elementFromPoint(x + east, y + south).closest("[data-move]")?.dataset.move);
}"""


@pytest.fixture
def show(page, settings):
    def show(drawing):
        page.set_viewport_size({"width": 360, "height": 640})
        page.set_content(f"{glyphs()}<main>{drawing}</main>")
        for sheet in ("base.css", "maps.css"):
            page.add_style_tag(path=settings.STATICFILES_DIRS[0] / "css" / sheet)

    return show


@pytest.mark.parametrize("seed", ["turnip", "7", "dragon"])
def test_names_on_a_whole_map_do_not_collide(page, show, seed):
    world = generate_world(seed)
    show(hex_map(map_view(world)))
    page.set_viewport_size({"width": 1300, "height": 1300})
    boxes = page.locator(".m-ink text").evaluate_all(LETTERS)
    assert len(boxes) >= len(world.sites)
    for (a, left, right, top, bottom), (b, west, east, north, south) in combinations(boxes, 2):
        assert right <= west or east <= left or bottom <= north or south <= top, (a, b)


def test_no_rooms_name_is_cut_by_the_edge_of_the_stage(page, show, settings):
    world = generate_world("turnip")
    views = [level_view(build_plan(world, lair, sizes=[(10, 10)] * 4)) for lair in world.lairs]
    plans = [dungeon_map(replace(view, here=room.id), close=True) for view in views for room in view.rooms]
    show('<section id="map"></section>')
    page.add_style_tag(path=settings.STATICFILES_DIRS[0] / "css" / "play.css")
    shapes = [[360, 176], [360, 250], [450, 330], [800, 430], [800, 240]]
    names = page.evaluate(NAMES_IN_PLANS, [plans, shapes])
    assert len(names) > 2 * len(plans) * len(shapes)
    assert not [words for whole, words in names if not whole]


def test_on_a_phone_each_neighbouring_hex_takes_a_fingertip(signed_in_page, live_server, user):
    page, loaded = signed_in_page, CampaignFactory(owner=user)
    game = loaded.game
    fog.step_to(game, next(spot for spot in around(game.world.home) if not game.site_at(spot)))
    store.update(loaded, game, 0)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(live_server.url + loaded.campaign.get_absolute_url())
    steps = page.locator("#map [data-move^='go:']").all()
    assert len(steps) >= 3
    for step in steps:
        assert step.evaluate(MOVES_UNDER_A_FINGER) == [step.get_attribute("data-move")] * 5


def test_on_a_phone_an_unexplored_door_takes_a_fingertip_however_large_the_level(page, show):
    world = generate_world("turnip")
    view = level_view(build_plan(world, world.lairs[-1], sizes=[(15, 15)] * 4), explored=-1)
    door = next(door for door in view.doors if not door.explored and door.kind != "stairs")
    rooms = {room.id: ("walk", "Walk") for room in view.rooms}
    show(dungeon_map(view, rooms=rooms, doors={door.id: ("open", "Open")}))
    assert page.locator('[data-move="open"] circle').evaluate(MOVES_UNDER_A_FINGER) == ["open"] * 5

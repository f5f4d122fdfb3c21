import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from rules.additions import vacant_hexes
from rules.campaign.atlas import Delve, Heap, Place
from rules.campaign.fog import map_view
from rules.campaign.house_rules import HouseRules
from rules.encounters.wanderers import pick_wanderers
from rules.engine.dice import Dice
from rules.engine.moves import IllegalMove
from rules.engine.referee import Referee
from rules.formats.homebrew.monsters import make_monster
from rules.formats.homebrew.places import plan_from_dungeon, world_from_map
from rules.formats.homebrew.reading import read
from rules.hero.creation import create_hero
from rules.play import new_game, play
from rules.prompts import legal_moves
from rules.saves import load_game, save_game
from tests.rules.homebrew.sources import cellar, walk_every_room
from tests.rules.table import Table

EEL = make_monster("Land eel", difficulty=4, vitality=2)
PLAN = plan_from_dungeon(read(cellar(kinds=(1, 7, 6, 4)).encode()), "mine", 1, "seed")


def wanderers(game):
    referees = (Referee(Dice(str(seed)), day_and_hex=lambda: (0, 0)) for seed in range(200))
    return {pick_wanderers(ref, game)[0].name for ref in referees}


def test_a_resident_wanders_from_its_tier_outwards_until_removed():
    assert "Land eel" not in wanderers(Table().play("add-resident", monster=EEL, tier=2).game)
    t = Table().play("add-resident", monster=EEL).reload()
    assert "Land eel" in wanderers(t.game)
    assert "Land eel" not in wanderers(t.play("remove-resident", name="Land eel").game)


def test_a_resident_added_before_ironman_is_no_longer_met():
    t = Table().play("add-resident", monster=EEL).play("house-rules", ironman=True)
    assert "Land eel" not in wanderers(t.game)


def test_a_resident_with_no_source_replaces_its_namesake_and_a_campaign_holds_fifty():
    t = Table()
    for number in range(50):
        t.play("add-resident", monster=EEL.called(f"Eel {number}"))
    t.play("add-resident", monster=EEL.called("Eel 7"), tier=3)
    assert [each.tier for each in t.game.campaign.residents] == [1] * 49 + [3]
    with pytest.raises(IllegalMove, match="room for 50"):
        t.play("add-resident", monster=EEL)


def test_every_room_of_a_placed_dungeon_can_be_walked_into():
    t = Table("fighter", "sword", "torch", base_vitality=20, base_will=20)
    spot = vacant_hexes(t.game)[0]
    game = walk_every_room(t.play("place-dungeon", hex=spot, plan=PLAN).reload().stand_at(spot).game)
    assert (game.place_name, game.delve.known) == ("The Cellar", {0, 1, 2, 3, 4})
    assert game.plan.rooms[1].text == "A barrel of eels."


def test_a_dungeon_needs_seen_dry_and_empty_land():
    t = Table()
    world, campaign, taken = t.game.world, t.game.campaign, vacant_hexes(t.game)[0]
    unseen = next(
        spot for spot, kind in world.terrain.items() if kind != "water" and spot not in campaign.seen
    )
    wet = next(spot for spot, kind in world.terrain.items() if kind == "water")
    campaign.seen = campaign.seen.plus([wet])
    t.play("place-dungeon", hex=taken, plan=PLAN)
    for spot in (world.home, taken, unseen, wet, -1):
        with pytest.raises(IllegalMove, match="needs an empty land hex"):
            t.play("place-dungeon", hex=spot, plan=PLAN)


def test_a_new_dungeon_inherits_nothing_from_below_ground():
    t = Table()
    spot, outside = vacant_hexes(t.game)[0], Heap(gold=1)
    t.game.atlas.put(spot, Place((outside, Heap(room=9, gold=2)), Delve(known=frozenset({9}))))
    assert t.play("place-dungeon", hex=spot, plan=PLAN).game.atlas.place(spot) == Place((outside,))


def test_playing_does_not_load_the_readers():
    script = "import sys, rules.play; print(*(m for m in sys.modules if m.startswith('rules.')))"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "rules.additions" in loaded.stdout.split()
    assert "rules.formats" not in loaded.stdout


AWKWARD_MAPS = {
    "five hexes": [f"010{row} forest" for row in range(1, 6)],
    "all sea": [f"0{column}0{row} water" for column in (1, 2, 3) for row in (1, 2, 3)],
    "islands": [f"0{c}0{r} {'water' if c in (3, 4) else 'hill'}" for c in range(1, 6) for r in (1, 2, 3)],
    "holes": ["0101 forest", "0606 desert town"],
    "the far corner": [f"{column}{row} swamp" for column in (97, 98, 99) for row in (97, 98, 99)],
}


@pytest.mark.parametrize("travel", ["days", "points", "watches"])
@pytest.mark.parametrize("name", AWKWARD_MAPS)
def test_an_awkward_map_always_leaves_a_move_to_make(name, travel):
    world = world_from_map(read("\n".join(AWKWARD_MAPS[name]).encode(), kind="map"), "seed")
    hero, chance = replace(create_hero("Ada"), base_vitality=20), Random(name)
    game = new_game(hero, world, HouseRules(travel=travel), secret="maps").game
    for _ in range(80):
        moves = legal_moves(game)
        weights = [{"main": 10, "exit": 20}.get(move.group, 0.1) for move in moves]
        game = play(game, chance.choices(moves, weights)[0].id).game
    assert len(map_view(game).visited) > 1
    assert load_game(save_game(game)) == game

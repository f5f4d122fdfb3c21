"""Quarrels, holdings, and each class's way in the world."""

from dataclasses import replace

import pytest

from rules.campaign import fog
from rules.content.ruleset import STANDARD
from rules.prompts import prompt
from rules.story.quests import edges
from rules.story.tale import scheme
from rules.town import character, prices
from rules.town.character import Quarrel, TownCharacter
from rules.travel import arrival
from rules.world.hexes import distance
from rules.world.map import SETTLEMENTS
from tests.rules.table import Table


def settlements(t, *kinds):
    return [site.hex for site in t.game.world.sites if site.kind in (kinds or SETTLEMENTS)]


def rows(t, door):
    """Every row behind this door, with its price, affordable or not."""
    found = {move.id: move.stakes.price for move in prompt(t.play(door).game).moves}
    t.play("back")
    return found


def test_settlements_differ_until_the_characters_and_quarrels_run_out():
    t = Table()
    towns = settlements(t)
    for dealt, kind in ((character.character, TownCharacter), (character.quarrel, Quarrel)):
        assert len(STANDARD[kind]) >= 10
        assert len({dealt(t.stand_at(spot).game).id for spot in towns}) == min(
            len(towns), len(STANDARD[kind])
        )


def test_taking_a_side_changes_prices_trainers_and_the_street_here_only(monkeypatch):
    # The fencers sell weapons and teach dodging. The graziers sell animals and teach survival.
    green = STANDARD[Quarrel]["the-duelling-green"]
    monkeypatch.setattr(character, "quarrel", lambda game: green)
    t = Table("priest")
    usual = rows(t, "market")
    t.play("hall").play("side:0")
    assert "side:1" not in t.moves
    market, lessons = rows(t.play("back").reload(), "market"), rows(t, "trainers")
    assert (market["buy:sword"].gold, market["buy:shield"].gold) == (10, 15)
    assert market["buy:mule"].gold > usual["buy:mule"].gold
    assert lessons["train:dodging"].xp == 2 and "train:survival" not in lessons
    assert green.sides[0].after in prompt(t.game).text
    other = next(spot for spot in settlements(t, "village"))
    assert rows(t.stand_at(other), "market")["buy:sword"].gold == 15


def test_no_friendly_price_is_below_what_a_market_pays():
    for _, item in prices.stock(STANDARD, "city"):
        for quarrel in STANDARD[Quarrel].values():
            for sides in (quarrel.sides, quarrel.sides[::-1]):
                price = character.local_price(sides, item.type.shelf, prices.price(item))
                assert price >= prices.best_offer(item), item


def test_a_holding_takes_gems_first_and_is_refused_to_the_poor():
    t = Table(tale="drowned-king", gold=500, gems=30).play("hall")
    word = t.moves["build:word"]
    t.play("build:word")
    assert (t.hero.gems, t.hero.gold) == (0, 530 - word.stakes.price.gold)
    assert edges.won(t.game, word.target) == ("bane",)
    t.hero.gold = 5
    assert not [key for key in t.moves if key.startswith("build:")]


def test_a_refuge_is_on_the_map_and_shelters_a_successor():
    t = Table(tale="drowned-king", gold=500).play("hall")
    lair = t.moves["build:refuge"].target
    t.play("build:refuge").play("back").retire().play("successor:bard").reload()
    assert [site.hex for site in fog.map_view(t.game).sites if site.holding] == [lair]
    t.hero.wounds, t.hero.strain, day = 2, 3, t.hero.day
    t.stand_at(lair).play("shelter")
    assert (t.hero.wounds, t.hero.strain, t.hero.day - day) == (0, 0, 2)


def test_walls_and_a_militia_are_built_only_where_blows_can_fall():
    assert not {"build:walls", "way:militia"} & set(Table(gold=500).play("hall").moves)
    for move, faces in (("build:walls", ()), ("way:militia", (1, 4))):
        t = Table(tale="drowned-king", gold=500).play("hall").play(move, *faces)
        assert scheme.walled(t.game, t.game.world.home)
        assert not {"build:walls", "way:militia"} & set(t.moves)


def test_the_street_shows_walls_whole_and_then_breached():
    t = Table(tale="drowned-king", gold=500).play("hall").play("build:walls").play("back")
    assert t.game.say("holding-seen.walls") in prompt(t.game).text
    t.game.campaign.plot = replace(t.game.campaign.plot, walls=frozenset())
    assert t.game.say("holding-spent.walls") in prompt(t.game).text


def test_a_ferry_runs_both_ways_at_five_hexes_a_day():
    t = Table(gold=500)
    home = t.game.world.home
    far = max(settlements(t, "village", "town"), key=lambda spot: distance(home, spot))
    t.stand_at(far).play("hall").play("build:ferry").play(f"ferry:{home}")
    assert (t.game.campaign.hex, t.hero.day) == (home, -(-distance(home, far) // 5))
    assert f"ferry:{far}" in t.play("hall").moves and "build:ferry" not in t.moves


def test_rebuilding_gives_a_village_a_temple_and_a_town_every_lesson():
    t = Table("priest", gold=900)
    before = rows(t, "trainers")
    after = rows(t.play("hall").play("build:school").play("back"), "trainers")
    assert set(before) < set(after) and "train:wizard-magic" in after
    assert "blessing" not in t.stand_at(settlements(t, "village")[0]).moves
    assert "blessing" in t.play("hall").play("build:temple").play("back").moves


def test_a_commission_is_collected_once_when_it_is_ready():
    t = Table(gold=900).play("hall").play("build:commission")
    t.hero.day += 7
    assert "collect" not in t.moves
    t.hero.day += 1
    assert [item.make is not None for item in t.play("collect").hero.items] == [True]
    assert not {"collect", "build:commission"} & set(t.moves)


@pytest.mark.parametrize("class_", ["fighter", "trickster", "wizard", "priest", "traveller", "bard"])
def test_each_class_has_one_way_of_its_own(class_):
    t = Table(class_, tale="drowned-king", gold=50)
    offered = {*t.play("hall").moves, *t.play("back").at_dungeon(lair=1).moves, *t.at_dungeon().moves}
    own = {
        "fighter": "militia",
        "trickster": "case",
        "wizard": "survey",
        "priest": "shrine",
        "bard": "rumour",
    }
    assert {key for key in offered if key.startswith("way:")} == {f"way:{own.get(class_, 'pass')}"}


def test_casing_costs_a_day_whether_or_not_it_finds_the_back_way():
    t = Table("trickster").at_dungeon(lair=1)
    lair = t.game.campaign.hex
    assert (edges.won(t.play("way:case", 1, 3).game, lair), t.hero.day) == ((), 1)
    assert (edges.won(t.lucky("way:case").game, lair), t.hero.day) == (("back-way",), 2)


def test_a_rumour_lures_a_shrine_shelters_and_ley_lines_map():
    bard = Table("bard", tale="drowned-king", gold=10).play("hall")
    lair = bard.moves["way:rumour"].target
    assert (edges.won(bard.lucky("way:rumour").game, lair), bard.hero.gold) == (("lure",), 0)
    priest = Table("priest", gold=10, wounds=1).at_dungeon().lucky("way:shrine")
    assert priest.play("shelter").hero.wounds == 0
    wizard = Table("wizard").at_dungeon().lucky("way:survey")
    assert all(spot in wizard.game.campaign.seen for spot in fog.nearby(wizard.game, 3))


def test_a_pass_is_a_road_in_both_directions():
    t = Table("traveller").at_dungeon().lucky("way:pass").reload()
    start, second, *_ = t.game.campaign.holdings[0].hexes
    assert (start, second) not in t.game.world.road_links
    assert arrival.by_road(t.game, second) and arrival.by_road(t.stand_at(second).game, start)
    assert tuple(sorted((start, second))) in fog.map_view(t.game).roads


def test_food_for_the_road_goes_on_the_mule_and_stops_at_the_purse():
    laden = Table("fighter", "mule", gold=40).play("market").play("provisions")
    assert [item.place for item in laden.hero.items if item.kind == "food"] == ["mule"] * 6
    price = (40 - laden.hero.gold) // 6
    poor = Table(gold=2 * price).play("market").play("provisions")
    assert (poor.kit, poor.hero.gold) == (["food", "food"], 0)

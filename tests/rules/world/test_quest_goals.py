"""Whatever a notice asks, the hero can get there."""

from typing import get_args

from rules.campaign.things import JobKind
from rules.hero.creation import create_hero
from rules.play import new_game
from rules.story.quests.notices import make_quest
from rules.world.map import SETTLEMENTS
from rules.world.paths import spread

GOALS = {"delivery": SETTLEMENTS, "escort": SETTLEMENTS, "recovery": ("dungeon",), "slaying": ("dungeon",)}


def test_every_quest_leads_to_an_open_place_of_the_right_kind(worlds):
    hero = create_hero("Ada")
    for world in worlds:
        game, posted = new_game(hero, world).game, set()
        reached = {spot for spot, _ in spread(world.home, world.neighbours)}
        for town in (site for site in world.sites if site.kind in SETTLEMENTS):
            game.campaign.hex = town.hex
            quests = (make_quest(game, kind, f"{kind}-{town.hex}") for kind in get_args(JobKind))
            for quest in filter(None, quests):
                site = game.site_at(quest.goal)
                assert quest.goal in reached - {town.hex}, (world.seed, quest)
                if quest.kind in GOALS:
                    assert site.kind in GOALS[quest.kind] and not site.lair, (world.seed, quest)
                else:
                    # A settlement offers neither a hunt nor a search.
                    assert site is None, (world.seed, quest)
                posted.add(quest.kind)
        assert posted == set(get_args(JobKind)), world.seed

"""Stored campaigns for tests."""

from functools import cache

from game.campaigns import store
from game.play.moves import begin_campaign, make_move
from rules import saves
from rules.campaign.atlas import Place
from rules.campaign.house_rules import HouseRules
from rules.hero.creation import create_hero
from rules.world.generation import generate_world

world = cache(generate_world)


def start(user, name="Maud Ashdown", class_="fighter", seed="tests", rules=None, **sheet):
    """A new campaign's Sitting. `sheet` overrides the hero's fields."""
    hero = create_hero(name, class_)
    vars(hero).update(sheet)
    return begin_campaign(user.pk, hero, world(seed), HouseRules(**rules or {}))


def reopen(sitting):
    """As a server that had never seen it would."""
    return store.open_campaign(pk=sitting.campaign.pk)


def whole_game(sitting):
    """With every place, plan and thing in memory, as `rules.saves.save_game` needs."""
    game, campaign = sitting.game, sitting.campaign
    for spot, saved in campaign.place_set.values_list("hex", "saved"):
        game.atlas.places[spot] = saves.load(Place, saved)
    for spot in campaign.dungeon_set.values_list("hex", flat=True):
        game.atlas.plan(spot)
    game.atlas.things |= {thing.ref: thing for thing in store.all_things(campaign)}
    return game


def move(sitting, key, **fields):
    return make_move(sitting, str(sitting.campaign.revision), key, fields)

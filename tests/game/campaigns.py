"""Stored campaigns for tests."""

from game.campaigns import store
from game.play.moves import make_move
from rules import saves
from rules.campaign.atlas import Place


def reopen(loaded):
    """As a server that had never seen it would."""
    return store.open_campaign(pk=loaded.campaign.pk)


def whole_game(loaded):
    """With every place, plan and thing in memory, as `rules.saves.save_game` needs."""
    game, campaign = loaded.game, loaded.campaign
    for spot, saved in campaign.place_set.values_list("hex", "saved"):
        game.atlas.places[spot] = saves.load(Place, saved)
    for spot in campaign.dungeon_set.values_list("hex", flat=True):
        game.atlas.plan(spot)
    game.atlas.things |= {thing.ref: thing for thing in store.all_things(campaign)}
    return game


def move(loaded, key, **fields):
    return make_move(loaded, str(loaded.campaign.revision), key, fields)

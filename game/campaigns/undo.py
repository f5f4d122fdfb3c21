"""Keeping and restoring what each move changed."""

from game.campaigns import store
from game.campaigns.models import Place, Undo
from game.campaigns.store import LoadedCampaign
from rules import saves
from rules.play import Turn

DEPTH = 20


def before_move(loaded: LoadedCampaign, turn: Turn) -> Undo:
    """Call before the campaign is updated."""
    campaign = loaded.campaign
    return Undo(
        campaign_id=campaign.pk,
        slot=turn.number % DEPTH,
        state=campaign.state,
        sheet=loaded.character.sheet,
        places={str(spot): saves.dump(place) for spot, place in turn.game.atlas.earlier.items()},
        things=store.dumped_things(turn.game.atlas.earlier_things),
    )


def keep(undo: Undo) -> None:
    Undo.objects.bulk_create(
        [undo],
        update_conflicts=True,
        unique_fields=["campaign", "slot"],
        update_fields=["state", "sheet", "places", "things"],
    )


def extend(undo: Undo) -> None:
    """An answer or a reroll belongs to the move that it continues, but may touch more."""
    if not (undo.places or undo.things):
        return
    for kept in Undo.objects.filter(campaign_id=undo.campaign_id, slot=undo.slot):
        kept.places, kept.things = undo.places | kept.places, undo.things | kept.things
        kept.save(update_fields=["places", "things"])


def roll_back(loaded: LoadedCampaign) -> int:
    """Call inside a transaction. Returns the number of the move undone."""
    game, campaign = loaded.game, loaded.campaign
    number = game.campaign.turn - (not game.paused)
    # First, so that the row is this request's alone.
    store.advance(loaded, campaign.state, campaign.undoable - 1)
    undo = Undo.objects.get(campaign=campaign, slot=number % DEPTH)
    campaign.state, loaded.character.sheet = undo.state, undo.sheet
    campaign.save(update_fields=["state"])
    store.put(Place, campaign, {int(spot): saved for spot, saved in undo.places.items()})
    store.put_things(campaign, undo.things)
    del loaded.game
    hero = saves.hero_number(loaded.game)
    campaign.characters.filter(number__gt=hero).delete()
    loaded.character, _ = campaign.characters.update_or_create(number=hero, defaults={"sheet": undo.sheet})
    return number

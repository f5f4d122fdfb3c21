from dataclasses import dataclass, replace
from itertools import groupby

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.archive.uploads import discard
from game.campaigns import store
from game.campaigns.models import Campaign, Character
from game.once import receipts
from game.once.guard import records_itself
from rules import saves
from rules.campaign.campaign import Forebear
from rules.hero.hero import Hero
from rules.text.mentions import Names, hero_ref, renamed


@dataclass
class Listed:
    character: Character
    hero: Hero
    # None while the hero is still adventuring.
    end: Forebear | None


@never_cache
@require_safe
def list_heroes(request: HttpRequest) -> HttpResponse:
    mine = Character.objects.filter(campaign__owner_id=request.user.pk).select_related("campaign")
    present, past, newer = [], [], []
    for campaign, characters in groupby(
        mine.order_by("-campaign__played_at", "campaign", "-number"), lambda c: c.campaign
    ):
        if campaign.format > saves.FORMAT:
            newer.append(campaign)
            continue
        ends = dict(enumerate(saves.load(saves.State, campaign.state).campaign.forebears))
        listed = [_listed(each, ends.get(each.number), store.names(campaign)) for each in characters]
        present.append(listed[0])
        past += [each for each in listed if each.end]
    return render(request, "characters/roster.html", {"present": present, "past": past, "newer": newer})


def _listed(character: Character, end: Forebear | None, names: Names) -> Listed:
    hero = saves.load(Hero, character.sheet)
    hero.name = names.get(hero_ref(character.number), hero.name)
    return Listed(character, hero, end and replace(end, name=hero.name, epitaph=renamed(end.epitaph, names)))


def delete_hero(request: HttpRequest, character_id: int) -> HttpResponse:
    """A campaign cannot do without its present hero, so deleting that one is deleting the campaign."""
    character = get_object_or_404(Character, pk=character_id, campaign__owner_id=request.user.pk)
    if store.owned_campaign(request, character.campaign_id).character == character:
        return redirect("delete_campaign", character.campaign_id)
    hero = saves.load(Hero, character.sheet)
    if request.method != "POST":
        return render(request, "characters/delete_hero.html", {"hero": hero})
    with transaction.atomic():
        character.delete()
        Campaign.objects.filter(pk=character.campaign_id).update(undoable=0)
    messages.success(request, f"{hero.name} is gone from the roster.")
    return redirect("roster")


@records_itself
def delete_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    loaded = store.owned_campaign(request, campaign_id)
    campaign = loaded.campaign
    if request.method != "POST":
        hero = saves.load(Hero, loaded.character.sheet)
        return render(request, "characters/delete_campaign.html", {"campaign": campaign, "hero": hero})
    with transaction.atomic():
        # With no owner it is on no page, and its rows can go at leisure.
        Campaign.objects.filter(pk=campaign.pk).update(owner=None)
        messages.success(request, f"{campaign.title} is gone.")
        receipts.record(request, reverse("roster"))
    discard(campaign)
    return redirect("roster")

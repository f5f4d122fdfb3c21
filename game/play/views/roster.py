from collections.abc import Iterable, Iterator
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
from game.campaigns.modules import ruleset_of
from game.journal.book.heroes import victory
from game.once import receipts
from game.once.guard import records_itself
from game.requests import user_of
from rules import saves
from rules.campaign.campaign import Forebear
from rules.hero.hero import Hero
from rules.text.mentions import Names, Ref, hero_ref, ref_of, renamed


@dataclass
class RosterHero:
    campaign: Campaign
    ref: Ref
    hero: Hero
    # None while the hero is still adventuring.
    end: Forebear | None
    won: bool
    score: int | None
    # None for a second hero who is waiting at an inn.
    character: Character | None


@never_cache
@require_safe
def list_heroes(request: HttpRequest) -> HttpResponse:
    owner_id = user_of(request).pk
    mine = Character.objects.filter(campaign__owner_id=owner_id).select_related("campaign")
    names = store.names_by_campaign(owner_id)
    present, famous, newer = [], [], []
    for campaign, characters in groupby(
        mine.order_by("-campaign__played_at", "campaign", "-number"), lambda c: c.campaign
    ):
        if campaign.format > saves.FORMAT:
            newer.append(campaign)
            continue
        listed = list(_listed(campaign, characters, names.get(campaign.pk, {})))
        present += [each for each in listed if each is listed[0] or not each.character]
        famous += [each for each in listed if each.end or each.won]
    famous.sort(key=lambda each: (not each.won, -(each.score or 0)))
    return render(request, "characters/roster.html", {"present": present, "past": famous, "newer": newer})


def _listed(campaign: Campaign, characters: Iterable[Character], names: Names) -> Iterator[RosterHero]:
    """The present hero first."""
    story = saves.load(saves.State, campaign.state, ruleset_of(campaign)).campaign
    victor, score = victory(campaign, story)

    def listed(ref: Ref, hero: Hero, end: Forebear | None, character: Character | None) -> RosterHero:
        hero.name = names.get(ref, hero.name)
        end = end and replace(end, name=hero.name, epitaph=renamed(end.epitaph, names))
        return RosterHero(campaign, ref, hero, end, ref == victor, end.score if end else score, character)

    for each in characters:
        end = dict(enumerate(story.forebears)).get(each.number)
        ref = (ref_of(end.name) if end else story.playing) or hero_ref(each.number)
        yield listed(ref, saves.load(Hero, each.sheet, ruleset_of(campaign)), end, each)
    if story.lodger:
        yield listed(story.lodger.ref, story.lodger.hero, None, None)


def delete_hero(request: HttpRequest, character_id: int) -> HttpResponse:
    """A campaign cannot do without its present hero, so deleting that one is deleting the campaign."""
    character = get_object_or_404(Character, pk=character_id, campaign__owner_id=request.user.pk)
    if store.owned_campaign(request, character.campaign_id).character == character:
        return redirect("delete_campaign", character.campaign_id)
    hero = saves.load(Hero, character.sheet, ruleset_of(character.campaign))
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
        hero = saves.load(Hero, loaded.character.sheet, ruleset_of(campaign))
        return render(request, "characters/delete_campaign.html", {"campaign": campaign, "hero": hero})
    with transaction.atomic():
        # With no owner it is on no page, and its rows can go at leisure.
        Campaign.objects.filter(pk=campaign.pk).update(owner=None)
        messages.success(request, f"{campaign.title} is gone.")
        receipts.record(request, reverse("roster"))
    discard(campaign)
    return redirect("roster")

from dataclasses import replace
from random import Random
from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from game.campaigns import recollection, store
from game.journal.book.heroes import set_pronouns
from game.once import receipts
from game.once.guard import records_itself
from game.play.forms import HeroForm, HouseRulesForm, WorldForm
from game.play.module_form import ModulesForm
from game.play.moves import begin_campaign
from game.play.own.opening import OpeningForm
from game.play.views.rulings import submit
from game.requests import HtmxRequest, posted, user_of
from rules.campaign.house_rules import HouseRules
from rules.hero.classes import HeroClass, Spell, wizard_spells
from rules.story.quests.endings import ended
from rules.story.tale.telling import fresh_seed
from rules.text.mentions import hero_ref
from rules.world.generation import generate_world
from rules.world.map import World


@records_itself
@never_cache
def create_hero(request: HtmxRequest) -> HttpResponse:
    """A new hero in a new world."""
    data = posted(request)
    modules = ModulesForm(data, user_of(request))
    hero = HeroForm(data, "roll" in request.POST, modules.ruleset)
    world, rules = WorldForm(data), HouseRulesForm(data)
    opening = OpeningForm(data)
    if all([modules.is_valid(), hero.is_valid(), world.is_valid(), rules.is_valid(), opening.is_valid()]):
        size = world.cleaned_data["width"], world.cleaned_data["height"]
        seen = recollection.seen(user_of(request).pk)
        land = generate_world(world.cleaned_data["seed"] or fresh_seed(seen, Random()), *size)
        return begin(request, hero, land, rules.rules, opening)
    forms = {"modules": modules, "world": world, "rules": rules, "opening": opening}
    return render(request, "characters/new.html", hero_context(hero) | forms)


@transaction.atomic
def begin(
    request: HtmxRequest, hero: HeroForm, land: World, rules: HouseRules, form: OpeningForm
) -> HttpResponse:
    title, opening = form.cleaned_data["title"], form.opening
    if opening.mode == "referee":
        # The book is all the world that there is.
        land = replace(land, name=title or "A gamebook")
    campaign = begin_campaign(user_of(request).pk, hero.hero, land, rules, opening, title).campaign
    set_pronouns(campaign, hero_ref(0), hero.cleaned_data.get("pronouns", ""))
    receipts.record(request, campaign.get_absolute_url())
    return redirect(campaign)


@never_cache
def create_successor(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    loaded = store.owned_campaign(request, campaign_id)
    form = HeroForm(posted(request), ruleset=loaded.game.ruleset)
    if not ended(loaded.game):
        return redirect(loaded.campaign)
    if form.is_valid() and submit(request, loaded, "successor", form, form.chosen):
        set_pronouns(loaded.campaign, loaded.game.hero_ref, form.cleaned_data["pronouns"])
        return redirect(loaded.campaign)
    return render(request, "characters/successor.html", hero_context(form) | {"campaign": loaded.campaign})


def hero_context(form: HeroForm) -> dict[str, Any]:
    """What `characters/_hero_fields.html` needs."""
    ruleset = form.ruleset
    return {
        "form": form,
        "classes": ruleset[HeroClass].values(),
        "spells": [ruleset[Spell][key] for key in wizard_spells(ruleset)],
    }


def random_seed() -> str:
    return str(Random().randrange(10**5, 10**6))

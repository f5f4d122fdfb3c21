from dataclasses import replace
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from game.campaigns.models import Campaign
from game.campaigns.modules import ruleset_of
from game.campaigns.store import LoadedCampaign, owned_campaign
from game.journal.names import shown_hero
from game.reference import odds
from game.reference.added import added_entry
from game.reference.chapters import rulings_on
from game.reference.entries import Article
from game.reference.markup import to_html
from game.reference.shelves import LONGEST_QUERY, SHELVES, Shelf, nearest, search
from game.requests import HtmxRequest, id_in
from rules import saves
from rules.content.ruleset import STANDARD
from rules.hero.classes import HeroClass

MOST_HITS = 60


@require_safe
def show_sheet(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    loaded = owned_campaign(request, campaign_id)
    hero = shown_hero(loaded.game)
    return render(request, "sheet/sheet.html", {"campaign": loaded.campaign, "hero": hero})


@login_not_required
@require_safe
@vary_on_headers("HX-Request")
def show_contents(request: HtmxRequest) -> HttpResponse:
    query = " ".join(request.GET.get("q", "")[:LONGEST_QUERY].split())
    hits = search(query)
    suggested = nearest(query) if query and not hits else []
    context = {"query": query, "hits": hits[:MOST_HITS], "found": len(hits), "nearest": suggested}
    return _page(request, "contents", {**context, "shelves": SHELVES})


@login_not_required
@require_safe
def show_shelf(request: HtmxRequest, kind: str) -> HttpResponse:
    return render(request, "reference/shelf.html", _shelved(request, _shelf(kind)))


@login_not_required
@require_safe
@vary_on_headers("HX-Request")
def show_monsters(request: HtmxRequest) -> HttpResponse:
    """The list comes at once, and asks for itself again with `odds`: a class, or the reader's own hero."""
    shelf, own, wanted = SHELVES["monster"], _own_hero(request), request.GET.get("odds")
    contender = odds.newcomer(wanted) if wanted in STANDARD[HeroClass] else own or odds.newcomer("fighter")
    groups = shelf.groups
    if wanted is not None:
        groups = [
            (group, [replace(entry, chance=odds.winning(contender, entry.id)) for entry in entries])
            for group, entries in groups
        ]
    choices = [(key, odds.newcomer(key)) for key in STANDARD[HeroClass]]
    if own:
        choices.insert(0, ("hero", own))
    context = {"groups": groups, "contender": contender, "choices": choices, "waiting": wanted is None}
    return _page(request, "monsters", _shelved(request, shelf) | context)


@login_not_required
@require_safe
@vary_on_headers("HX-Request")
def show_entry(request: HtmxRequest, kind: str, key: str) -> HttpResponse:
    shelf = _shelf(kind)
    if key not in shelf.entries:
        own = _own_campaign(request)
        if added := own and added_entry(ruleset_of(own.campaign), kind, key):
            return _page(request, "added", _shelved(request, shelf) | {"added": added})
        raise Http404
    entry, fragment = shelf.entries[key], bool(request.htmx)
    context = {
        "entry": entry,
        "fragment": fragment,
        "body": to_html(entry.body, fragment),
        "rulings": to_html(rulings_on(entry.about), fragment),
    }
    return _page(request, "entry", _shelved(request, shelf) | context | _odds(request, entry, fragment))


def _odds(request: HtmxRequest, entry: Article, fragment: bool) -> dict[str, Any]:
    if entry.kind == "monster":
        own = _own_hero(request)
        contenders = (own,) if own else tuple(map(odds.newcomer, STANDARD[HeroClass]))
        return {
            "contenders": contenders,
            "stances": odds.STANCES,
            "rows": odds.fight_rows(contenders, entry.id),
        }
    if entry.kind == "table" or entry.about == "topic/treasure":
        own = _own_hero(request)
        # Only scrolls, wands and staves depend on class, and these two are either side of that.
        contenders = (own,) if own else (odds.newcomer("fighter"), odds.newcomer("wizard"))
        chances = odds.treasure_chances(contenders, entry.id)
        return {"contenders": contenders, "chances": to_html(chances, fragment)}
    return {}


def _own_hero(request: HtmxRequest) -> odds.Contender | None:
    """The dead have no odds."""
    own = _own_campaign(request)
    return odds.contender(own.character.sheet, ruleset_of(own.campaign)) if own else None


def _own_campaign(request: HtmxRequest) -> LoadedCampaign | None:
    """The one asked for if it is the reader's, or else their latest."""
    if not request.user.is_authenticated:
        return None
    playable = Campaign.objects.filter(owner_id=request.user.pk, format__lte=saves.FORMAT)
    owned = playable.order_by("-played_at").values_list("pk", flat=True)
    campaign_id = owned.filter(pk=id_in(request.GET, "campaign")).first() or owned.first()
    if campaign_id is None:
        return None
    return owned_campaign(request, campaign_id)


def _shelved(request: HtmxRequest, shelf: Shelf) -> dict[str, Any]:
    campaign_id = id_in(request.GET, "campaign")
    return {
        "shelves": SHELVES,
        "shelf": shelf,
        "topic": SHELVES["topic"].entries[shelf.topic],
        "campaign_id": campaign_id,
        "asked": f"?campaign={campaign_id}" if campaign_id else "",
    }


def _shelf(kind: str) -> Shelf:
    if kind not in SHELVES:
        raise Http404
    return SHELVES[kind]


def _page(request: HtmxRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    """The whole page or, for htmx, only its fragment."""
    template = f"reference/_{name}.html" if request.htmx else f"reference/{name}.html"
    return render(request, template, context)

"""The journal page, for its owner and for anybody with the read-only link."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game import drawing
from game.campaigns import store
from game.campaigns.store import LoadedCampaign
from game.journal import timeline
from game.journal.book.search import Search
from game.journal.forms import ReadingForm, cleaned
from game.journal.models import ChapterShare, Entry, Kind, Share
from game.journal.names import shown_hero
from game.journal.notebook import Notebook, place_names, visited_sites
from game.journal.prose import Story
from game.journal.views import book
from game.journal.views.entries import write
from game.journal.views.replies import explains_refusals, link_to
from game.requests import HtmxRequest, id_in
from rules.campaign.fog import map_view


@require_http_methods(["GET", "HEAD", "POST"])
@explains_refusals
def read_journal(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    loaded = store.owned_campaign(request, campaign_id)
    campaign = loaded.campaign
    if request.method == "POST":
        return write(request, campaign)
    wanted, game = cleaned(ReadingForm(request.GET)), loaded.game
    show, name_of = wanted["show"] or "everything", place_names(game)
    by_day = wanted["q"] or any(wanted[key] is not None for key in ("day", "hex", "start", "end"))
    if wanted["chapter"] or (show == "story" and not by_day):
        return book.show_chapter(request, loaded, wanted)
    entries, search = timeline.shown(campaign, show), Search(campaign, game.names, wanted["q"])
    if wanted["hex"] is not None:
        entries = entries.filter(hex=wanted["hex"])
    if search.words:
        entries = search.narrow(entries, wanted["start"], wanted["end"])
    page = _page(entries, wanted)
    journal, notes = reverse("journal", args=[campaign_id]), reverse("notes", args=[campaign_id])
    in_dice = search.in_dice(page.rows) if search.words else {}
    story = Story(game.names, journal, notes, folds=show != "story", sought=search.words, in_dice=in_dice)
    sifted = bool(wanted["q"]) or wanted["hex"] is not None
    at_end = not page.later and not sifted and show != "removed"
    last = timeline.latest(campaign.entries.filter(kind__in=[Kind.LINE, Kind.DETAIL]), 1) if at_end else []
    context = {
        "campaign": campaign,
        "hero": shown_hero(game),
        "wanted": wanted,
        "show": show,
        "page": page,
        "story": story.page(page.rows, name_of),
        "sifted": sifted,
        "subjects": search.subjects(Notebook(campaign, game)) if search.words else [],
        "titles": search.titles() if search.words else [],
        "place": "" if wanted["hex"] is None else name_of(wanted["hex"]),
        "places": [(site.hex, game.name_of(site.hex)) for site in visited_sites(game)],
        "at_end": at_end,
        "dice_waiting": show == "everything" and any(row.kind == Kind.DETAIL for row in last),
        "removed": id_in(request.GET, "removed"),
    }
    return render(request, "journal/journal.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def share_journal(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    campaign = store.owned_campaign(request, campaign_id).campaign
    shares = Share.objects.filter(campaign=campaign)
    if request.method == "POST":
        if request.POST.get("action") == "share":
            Share.objects.get_or_create(campaign=campaign)
        else:
            shares.delete()
        return redirect(request.path)
    link = link_to(request, shares)
    return render(request, "journal/share.html", {"campaign": campaign, "link": link})


@login_not_required
@require_safe
@never_cache
@explains_refusals
def read_shared(request: HtmxRequest, token: str) -> HttpResponse:
    wanted = cleaned(ReadingForm(request.GET))
    if share := ChapterShare.objects.filter(token=token).exclude(campaign__owner=None).first():
        response = book.show_shared_chapter(request, share)
    else:
        response = _show_whole(request, store.open_campaign(share__token=token), wanted)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def _show_whole(request: HtmxRequest, loaded: LoadedCampaign, wanted: dict[str, Any]) -> HttpResponse:
    if not (wanted["start"] or wanted["end"]):
        return book.show_shared_book(request, loaded, wanted["chapter"], explored_map(loaded)["map"])
    campaign = loaded.campaign
    page = _page(timeline.shown(campaign), wanted)
    story = Story(loaded.game.names).page(page.rows, place_names(loaded.game))
    context = {"title": campaign.title, "page": page, "story": story, **explored_map(loaded)}
    return render(request, "journal/shared.html", context)


def explored_map(loaded: LoadedCampaign) -> dict[str, str]:
    if loaded.game.mapless:
        return {"glyphs": "", "map": ""}
    return {"glyphs": drawing.glyphs(), "map": drawing.hex_map(map_view(loaded.game), cropped=True)}


def _page(entries: QuerySet[Entry], wanted: dict[str, Any]) -> timeline.Page:
    if wanted["end"]:
        return timeline.page_until(entries, wanted["end"])
    if wanted["start"]:
        return timeline.page_from(entries, wanted["start"])
    if wanted["at"]:
        return timeline.page_around(entries, wanted["at"])
    if wanted["day"] is not None:
        return timeline.page_of_day(entries, wanted["day"])
    return timeline.page_until(entries)

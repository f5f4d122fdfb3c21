"""The book's own pages, and what the player can do to it."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from game import drawing
from game.campaigns import store
from game.campaigns.store import LoadedCampaign
from game.journal import writing
from game.journal.book import chapters, heroes, pages, stage
from game.journal.book.chapters import Contents, entries_of
from game.journal.book.layout import lay_out
from game.journal.forms import ChapterForm, PronounsField, cleaned
from game.journal.models import STORY, Chapter, ChapterShare, Kind
from game.journal.notebook import Notebook
from game.journal.views.replies import explains_refusals, link_to
from game.requests import HtmxRequest
from rules.story.book.sentences import PRONOUNS
from rules.story.book.telling import Teller
from rules.text.grammar import day_span
from rules.text.mentions import Ref, ref_of

# A hero's page tells the deeds of so many of their latest chapters.
_CHAPTERS_OF_DEEDS = 30
_KEPT = "Kept in the book."


def show_chapter(request: HtmxRequest, loaded: LoadedCampaign, wanted: dict[str, Any]) -> HttpResponse:
    campaign, contents = loaded.campaign, Contents(loaded.campaign, loaded.game)
    chapter = _chosen(contents, wanted["chapter"])
    if wanted["at"]:
        chapter = contents.holding(wanted["at"])
    addresses = (reverse(name, args=[campaign.pk]) for name in ("journal", "notes", "hero"))
    context = chapter_context(contents, chapter, pages.Links(loaded.game.names, *addresses))
    return render(
        request, "journal/chapter.html", context | {"campaign": campaign, "day": loaded.game.hero.day}
    )


def chapter_context(
    contents: Contents, chapter: Chapter, links: pages.Links, alone: bool = False
) -> dict[str, Any]:
    """`alone` for a guest who has been sent just this chapter."""
    told = lay_out(contents, chapter)
    listed = [] if alone else pages.nearby(contents, chapter)
    last = 0 if alone else contents.last.number
    return {
        "layout": told,
        "glyphs": drawing.glyphs(),
        "drawn": pages.drawn("spread", contents, told, links, listed=listed, last=last),
    }


def show_shared_book(
    request: HtmxRequest, loaded: LoadedCampaign, number: int | None, world: str
) -> HttpResponse:
    contents = Contents(loaded.campaign, loaded.game)
    context = chapter_context(contents, _chosen(contents, number or 1), pages.Links(loaded.game.names))
    return render(
        request, "journal/shared_chapter.html", context | {"title": loaded.campaign.title, "map": world}
    )


def show_shared_chapter(request: HtmxRequest, share: ChapterShare) -> HttpResponse:
    loaded = store.open_campaign(pk=share.campaign_id)
    contents = Contents(loaded.campaign, loaded.game)
    chapter = contents.holding((share.entry.turn, share.entry.rank))
    context = chapter_context(contents, chapter, pages.Links(loaded.game.names), alone=True)
    return render(request, "journal/shared_chapter.html", context | {"title": loaded.campaign.title})


@require_http_methods(["GET", "HEAD", "POST"])
@explains_refusals
def manage_chapter(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    """Its title, its end, and its read-only link."""
    loaded = store.owned_campaign(request, campaign_id)
    campaign, contents = loaded.campaign, Contents(loaded.campaign, loaded.game)
    sent = cleaned(ChapterForm(request.POST or request.GET))
    chapter = _chosen(contents, sent["chapter"])
    entries = entries_of(campaign, chapter)
    shares = campaign.chapter_shares.filter(entry__in=entries)
    if request.method != "POST":
        link = link_to(request, shares)
        context = {"campaign": campaign, "chapter": chapter, "title": contents.title(chapter), "link": link}
        return render(request, "journal/share.html", context)
    back = f"{reverse('journal', args=[campaign_id])}?chapter={chapter.number}"
    match sent["action"]:
        case "retitle" if sent["title"] != contents.title(chapter):
            chapters.retitle(contents, chapter, sent["title"])
        case "end" if chapter is contents.last and contents.lines(chapter):
            writing.add(campaign, Kind.CHAPTER, "")
            messages.success(request, "That chapter is ended. Whatever happens next begins another.")
        case "share" | "revoke" as action:
            if action == "revoke":
                shares.delete()
            elif not shares and (first := entries.filter(kind__in=STORY).first()):
                campaign.chapter_shares.create(entry=first)
            back = f"{request.path}?chapter={chapter.number}"
    return redirect(back)


@require_POST
def star_entry(request: HtmxRequest, campaign_id: int, entry_id: int) -> HttpResponse:
    campaign = store.owned_campaign(request, campaign_id).campaign
    entry = get_object_or_404(campaign.entries, pk=entry_id, kind__in=STORY)
    campaign.entries.filter(pk=entry.pk).update(starred=request.POST.get("action") == "star")
    return redirect(entry)


@require_http_methods(["GET", "HEAD", "POST"])
def keep_passage(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    """GET is where a repeat of the form is sent."""
    loaded = store.owned_campaign(request, campaign_id)
    if request.method != "POST":
        return HttpResponse(_KEPT) if request.htmx else redirect(loaded.campaign)
    if request.POST.get("revision") != str(loaded.campaign.revision):
        said = "That page was out of date, so nothing was kept."
    else:
        said = _KEPT if stage.keep_passage(loaded) else "There is no passage here to keep."
    if request.htmx:
        return HttpResponse(said, headers={"Content-Location": request.path} if said == _KEPT else {})
    messages.info(request, said)
    return redirect(loaded.campaign)


@require_http_methods(["GET", "HEAD", "POST"])
@explains_refusals
def show_hero(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    loaded = store.owned_campaign(request, campaign_id)
    campaign, game = loaded.campaign, loaded.game
    ref = Ref(request.GET.get("ref") or game.hero_ref)
    if ref not in game.heroes:
        raise Http404
    if request.method == "POST":
        heroes.set_pronouns(campaign, ref, PronounsField().clean(request.POST.get("pronouns")))
        return redirect(request.get_full_path())
    contents, voice = Contents(campaign, game), heroes.voice_of(campaign, game, ref)
    theirs = contents.of_hero(ref)
    lines = [line for chapter in theirs[-_CHAPTERS_OF_DEEDS:] for line in contents.lines(chapter)]
    teller, lodger = Teller(game, voice, ()), game.campaign.lodger
    first = contents.lines(theirs[0]) if theirs else []
    past = [line for line in first if line.turn == first[0].turn and line.kind in STORY]
    end = next((each for each in game.campaign.forebears if ref_of(each.name) == ref), None)
    sheet = heroes.sheet_of(campaign, game, ref)
    context = {
        "campaign": campaign,
        "name": voice.name,
        "sheet": sheet,
        "days": sheet and day_span(sheet.first_day, sheet.day),
        "face": heroes.face_of(campaign, game, ref),
        "subject": Notebook(campaign, game).find(ref),
        "past": [game.named(line.text) for line in past],
        "deeds": [(line.day, change) for line in lines for change in teller.changes([line])],
        "won": heroes.victory(campaign, game.campaign)[0] == ref,
        "chapters": pages.listing(contents, theirs),
        "end": end,
        "epitaph": end and game.named(end.epitaph),
        "inn": lodger and lodger.ref == ref and game.name_of(lodger.hex),
        "pronouns": [(key, words, key == voice.pronouns) for key, words in PRONOUNS.items()],
    }
    return render(request, "journal/hero.html", context)


def _chosen(contents: Contents, number: int | None) -> Chapter:
    chapter = contents.numbered(number) if number else contents.last
    if chapter is None:
        raise ValidationError(f"There is no chapter {number}. The last is chapter {contents.last.number}.")
    return chapter

"""Writing entries, changing them, and using the tools."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.campaigns import store
from game.campaigns.models import Campaign
from game.journal import chronicle, tools, unsent, writing
from game.journal.forms import BoxForm, EntryForm, ToolForm, cleaned
from game.journal.models import STORY, TOOLS, Entry, Kind
from game.journal.views.replies import explains_refusals, go_to
from game.journal.wording import fingerprint
from game.requests import HtmxRequest
from rules.story.oracle.dice import DiceError
from rules.text.mentions import renamed

BOTH_KEPT = "That entry had changed or gone since you opened it, so your text is kept as an entry of its own."


def write(request: HtmxRequest, campaign: Campaign) -> HttpResponse:
    if "box" in request.POST:
        sent = cleaned(BoxForm(request.POST))
        return show_added(
            request, campaign, tools.take_typed(campaign, sent["text"], sent["likelihood"] or None)
        )
    sent = cleaned(EntryForm(request.POST))
    # If the entry that it was to follow has been undone meanwhile, it goes at the end.
    after = campaign.entries.filter(pk=sent["after"]).first() if sent["after"] else None
    return show_added(request, campaign, writing.write(campaign, sent["text"], after))


@require_POST
@explains_refusals
def use_tool(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    campaign, fields = store.owned_campaign(request, campaign_id).campaign, request.POST.dict()
    if "box" in fields:
        fields["tool"] = "spark"
        unsent.hold(request, campaign, fields.get("text", ""))
    sent = cleaned(ToolForm(fields))
    if sent["tool"] == "oracle":
        entry = tools.ask_oracle(campaign, sent["question"], sent["likelihood"] or "even")
    elif sent["tool"] == "spark":
        entry = tools.roll_spark(campaign, sent["table"] or "action")
    else:
        try:
            entry = tools.roll_freely(campaign, sent["dice"])
        except DiceError as error:
            raise ValidationError(str(error)) from None
    return show_added(request, campaign, entry)


def show_added(request: HtmxRequest, campaign: Campaign, entry: Entry) -> HttpResponse:
    """A form on the play page says `back=play`, and gets the latest lines afresh."""
    if request.POST.get("back") == "book" and entry.kind == Kind.WRITING:
        return go_to(request, entry.get_absolute_url().replace("?", "?show=story&"))
    if request.POST.get("back") != "play":
        return go_to(request, entry.get_absolute_url())
    if request.htmx:
        return _added(request, campaign, entry)
    return redirect(f"{campaign.get_absolute_url()}#chronicle")


def _added(request: HtmxRequest, campaign: Campaign, entry: Entry) -> HttpResponse:
    response = render(request, "journal/_added.html", {"campaign": campaign, "entry": entry})
    response["Content-Location"] = f"{reverse('journal-entry', args=[campaign.pk, entry.pk])}?added"
    add_never_cache_headers(response)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@explains_refusals
def edit_entry(request: HtmxRequest, campaign_id: int, entry_id: int) -> HttpResponse:
    campaign = store.owned_campaign(request, campaign_id).campaign
    if request.method == "POST":
        sent = cleaned(EntryForm(request.POST))
        entry = writing.revise(campaign, entry_id, sent["text"], sent["seen"])
        if entry.pk != entry_id:
            messages.warning(request, BOTH_KEPT)
        return go_to(request, entry.get_absolute_url())
    show = _added if "added" in request.GET and request.htmx else _unfold
    return show(request, campaign, _entry(campaign, entry_id))


@require_safe
def show_waiting_dice(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    return _unfold(request, store.owned_campaign(request, campaign_id).campaign, None)


@require_POST
def hide_entry(request: HtmxRequest, campaign_id: int, entry_id: int) -> HttpResponse:
    campaign = store.owned_campaign(request, campaign_id).campaign
    entry, action = _entry(campaign, entry_id), request.POST.get("action")
    if action == "destroy" and entry.hidden and entry.kind != Kind.LINE:
        entry.delete()
        messages.success(request, "Deleted for good.")
        return redirect(f"{reverse('journal', args=[campaign_id])}?show=removed")
    if action in ("hide", "restore"):
        entry.hidden = action == "hide"
        entry.save(update_fields=["hidden"])
    address = entry.get_absolute_url()
    return redirect(address.replace("#", f"&removed={entry.pk}#") if entry.hidden else address)


def _entry(campaign: Campaign, entry_id: int) -> Entry:
    return get_object_or_404(campaign.entries, pk=entry_id, kind__in=STORY + TOOLS)


def _unfold(request: HtmxRequest, campaign: Campaign, entry: Entry | None) -> HttpResponse:
    names = store.names(campaign)
    context = {"campaign": campaign, "entry": entry}
    events = [(event, renamed(event.text, names)) for event in chronicle.events_behind(campaign, entry)]
    words = {}
    if entry:
        shown = writing.today(entry, names)
        words = {"text": shown, "seen": fingerprint(entry.text), "editable": entry.kind in STORY}
    template = "journal/_fold.html" if request.htmx else "journal/entry.html"
    response = render(request, template, {**context, **words, "events": events})
    response["Vary"] = "HX-Request"
    return response

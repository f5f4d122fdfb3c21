from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.campaigns import store
from game.campaigns.store import LoadedCampaign, Stale
from game.drawing import glyphs
from game.journal.book.stage import previously, question
from game.journal.prose import latest_lines
from game.once import receipts
from game.once.guard import records_itself
from game.play.moves import last_events, make_move, undo_move
from game.play.screen import screen
from game.requests import HtmxRequest
from rules.engine.events import Event
from rules.engine.moves import IllegalMove

STALE = "That page was out of date, so nothing was done. This is where things stand."


@records_itself
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    loaded = store.owned_campaign(request, campaign_id)
    if request.method != "POST":
        return show(request, loaded)
    revision = request.POST.get("revision", "")
    record = partial(receipts.record, request, request.path)
    try:
        if "undo" in request.POST:
            undo_move(loaded, revision, record)
            wrote, events = True, None
        else:
            number = loaded.game.campaign.turn
            fields = {"hex": request.POST["hex"]} if "hex" in request.POST else {}
            turn = make_move(loaded, revision, request.POST.get("move", ""), fields, record)
            events = turn.events
            wrote = turn.number < number or any(event.kind == "line" for event in events)
    except Stale:
        return show(request, store.owned_campaign(request, campaign_id), refusal=STALE, status=409)
    except IllegalMove as refusal:
        return show(request, loaded, refusal=str(refusal), status=422)
    if not request.htmx:
        return redirect(loaded.campaign)
    return show(request, loaded, with_chronicle=wrote, events=events)


def show(
    request: HtmxRequest,
    loaded: LoadedCampaign,
    *,
    refusal: str = "",
    status: int = 200,
    with_chronicle: bool = True,
    events: Sequence[Event] | None = None,
    extra: Mapping[str, object] | None = None,
) -> HttpResponse:
    swapping = bool(request.htmx)
    try:
        context = screen(loaded, last_events(loaded) if events is None else events)
    except Stale:
        # Another tab moved while this one was being drawn.
        return show(
            request, store.owned_campaign(request, loaded.campaign.pk), refusal=refusal, status=status
        )
    context |= {"refusal": refusal, "shown": request.headers.get("X-Shown", "").split()}
    context["asked"] = question(loaded.game, _codes(loaded, events))
    context |= extra or {}
    if swapping:
        # Leaving out a chronicle that has not changed saves a tenth of the move.
        context["latest"] = latest_lines(loaded.campaign, loaded.game.names) if with_chronicle else None
        return render(request, "play/moved.jinja", context, status=status, using="jinja2")
    context |= {"glyphs": glyphs(), "previously": previously(loaded)}
    return render(request, "play/play.html", context, status=status)


def _codes(loaded: LoadedCampaign, events: Sequence[Event] | None) -> Iterable[str]:
    """Of the last move's lines. A page that did not make the move reads them back."""
    if loaded.game.paused:
        return ()
    if events is not None:
        return [event.code for event in events if event.kind == "line"]
    lines = loaded.campaign.entries.filter(turn=loaded.game.campaign.turn - 1, kind="line")
    return lines.values_list("code", flat=True)

"""Taking what the writing page sends: the text first, and then the tool or move that was pressed."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.campaigns import store
from game.campaigns.store import LoadedCampaign, Stale
from game.journal import noting
from game.journal import tools as oracles
from game.journal.forms import LineField, TextField
from game.journal.models import MAX_TEXT
from game.journal.notebook import Notebook
from game.play.moves import make_move, undo_move
from game.play.own import page
from game.play.own.tool import Tool
from game.play.own.tools import TOOLS, Ask
from game.play.views.play import show
from game.requests import HtmxRequest
from rules.engine.moves import IllegalMove
from rules.play import Turn
from rules.rulings import barred, form_moves
from rules.story.own.fields import LONGEST_NAME

MOVED_ON = "The game has moved on since this page was drawn. Check it, and send it again."
_MAKERS = ("swear", "person", "place", "faction", "clock")
_INVENTED = ("person", "place", "faction")
# The codes of the events that name what those moves made.
_INTRODUCTIONS = ("vow.sworn", "own-person.", "own-place.", "own-faction.", "own-clock.started")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def tell_story(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    loaded = store.owned_campaign(request, campaign_id)
    if request.method != "POST":
        tool = TOOLS.get(request.GET.get("tool", ""))
        return _desk(request, loaded, tool(None, loaded, **_asked_for(request, tool)) if tool else None)
    key, _, button = request.POST.get("ruling", "").partition(":")
    form = TOOLS[key](request.POST, loaded) if key in TOOLS else _filled_in(request, loaded, key)
    try:
        with transaction.atomic():
            _apply(request, loaded, form, button)
    except (Stale, IllegalMove, ValidationError) as refused:
        return _refuse(request, store.owned_campaign(request, campaign_id), form, refused)
    if not request.htmx:
        return redirect(loaded.campaign)
    response = show(request, loaded)
    response["Content-Location"] = loaded.campaign.get_absolute_url()
    return response


def _asked_for(request: HtmxRequest, tool: type[Tool]) -> dict[str, str]:
    return {name: request.GET[name] for name in tool.base_fields if name in request.GET}


def _filled_in(request: HtmxRequest, loaded: LoadedCampaign, key: str) -> Tool | None:
    """Without scripts, Enter in any box presses the first button. The words say which tool was meant."""
    if key != "auto":
        return None
    for tool in TOOLS.values():
        form = tool(request.POST, loaded)
        typed = (
            name for name, field in form.fields.items() if isinstance(field, LineField) and name != "hex"
        )
        if any(form[name].data for name in typed):
            return form
    return None


def _apply(request: HtmxRequest, loaded: LoadedCampaign, form: Tool | None, button: str) -> None:
    sent, campaign = request.POST, loaded.campaign
    if form and not form.is_valid():
        raise ValidationError("")
    if text := TextField("An entry", MAX_TEXT, required=False).clean(sent.get("text")):
        oracles.take_typed(campaign, text)
    revision = sent.get("revision", "")
    if isinstance(form, Ask):
        oracles.ask_oracle(campaign, form.cleaned_data["question"], form.cleaned_data["likelihood"] or "even")
    elif form:
        pressed = {button: True} if button and button in form.buttons else {}
        turn = make_move(loaded, revision, form.key, form.move_fields() | pressed)
        if form.key in _MAKERS:
            _file(loaded, turn, form.cleaned_data.get("note", ""))
    elif "spark" in sent:
        oracles.roll_spark(campaign, sent["spark"])
    elif "undo" in sent:
        undo_move(loaded, revision)
    elif "move" in sent:
        make_move(loaded, revision, sent["move"])
    elif "invent" in sent and sent["invent"] in _INVENTED:
        here = {"home": loaded.game.campaign.hex} if sent["invent"] == "person" else {}
        _file(loaded, make_move(loaded, revision, sent["invent"], {"invent": True, **here}), "")
    elif "section" in sent:
        make_move(loaded, revision, "turn-to", {"section": sent["section"]})
    elif "title" in sent:
        campaign.title = LineField("A title", LONGEST_NAME).clean(sent["title"])
        campaign.save(update_fields=["title"])
        messages.success(request, f"This campaign is now “{campaign.title}”.")


def _file(loaded: LoadedCampaign, turn: Turn, note: str) -> None:
    """Earlier links to its name now find what was made, and its description goes in the notes."""
    made = next((event for event in reversed(turn.events) if event.code.startswith(_INTRODUCTIONS)), None)
    if made is None:
        raise IllegalMove("Something else has come up. Deal with it first.")
    if made.code == "own-place.invented":
        note = f"{note}\n\n{made.text}".strip()
    noting.introduce(Notebook(loaded.campaign, loaded.game, refs=made.about[:1]), made.about[0], note)


def _refuse(request: HtmxRequest, loaded: LoadedCampaign, form: Tool | None, why: Exception) -> HttpResponse:
    """Nothing was written, so all that was typed goes back on the page."""
    reason = why.messages[0] if isinstance(why, ValidationError) else str(why) or MOVED_ON
    if form and reason:
        form.add_error(None, reason)
        reason = ""
    if not request.htmx:
        return _desk(request, loaded, form, reason)
    if isinstance(why, Stale):
        reason = MOVED_ON if not form or form.key not in form_moves(loaded.game) else ""
    kept = {"faulty": form, "typed": request.POST.get("text", "")}
    return show(request, loaded, refusal=reason, status=409 if isinstance(why, Stale) else 422, extra=kept)


def _desk(request: HtmxRequest, loaded: LoadedCampaign, form: Tool | None, reason: str = "") -> HttpResponse:
    """One tool, or all of them with the quests and clocks."""
    game, campaign, legal = loaded.game, loaded.campaign, form_moves(loaded.game)
    if form and not form.is_bound and form.key not in (*legal, Ask.key):
        reason = barred(game, form.key) or "That has to wait until you have finished what you are doing."
    context: dict[str, Any] = {
        **page.toolbar(loaded, legal),
        "campaign": campaign,
        "url": campaign.get_absolute_url(),
        "notes_url": f"{campaign.get_absolute_url()}notes/",
        "forms": legal,
        "alone": form,
        "refusal": reason,
        "typed": request.POST.get("text", ""),
        "writing": False,
        "own_quests": page.quests(game, game.campaign.quests),
        "own_clocks": page.ticking(game, every=True),
    }
    response = render(request, "own/desk.html#desk" if request.htmx else "own/desk.html", context)
    response["Vary"] = "HX-Request"
    return response

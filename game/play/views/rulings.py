"""The pages for moves that come with a form."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from game.campaigns import store
from game.campaigns.store import LoadedCampaign, Stale
from game.edits import Edit
from game.play.forms import HouseRulesForm
from game.play.moves import make_move
from game.play.sheet_form import SheetForm
from game.requests import HtmxRequest
from rules.engine.moves import IllegalMove
from rules.rulings import form_moves


@never_cache
def set_house_rules(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    loaded = store.owned_campaign(request, campaign_id)
    form = partial(HouseRulesForm, rules=loaded.game.campaign.rules)
    return _edit(request, loaded, "house-rules", form, "play/house_rules.html")


@never_cache
def edit_sheet(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    loaded = store.owned_campaign(request, campaign_id)
    form = partial(SheetForm, hero=loaded.game.hero)
    return _edit(request, loaded, "edit-sheet", form, "play/edit_sheet.html")


def submit(
    request: HtmxRequest,
    loaded: LoadedCampaign,
    move: str,
    form: Form,
    fields: Mapping[str, Any] | None = None,
    revision: str = "",
) -> bool:
    """Make a valid form's move. If it is refused, the reason goes on the form, which keeps what was typed."""
    try:
        make_move(loaded, revision or request.POST.get("revision", ""), move, fields or form.cleaned_data)
    except Stale:
        loaded.campaign.refresh_from_db()
        form.add_error(None, "The game has moved on since this page was drawn. Check it, and send it again.")
    except IllegalMove as refusal:
        form.add_error(None, str(refusal))
    return not form.errors


def _edit(
    request: HtmxRequest, loaded: LoadedCampaign, move: str, form_for: Callable[[Any], Form], template: str
) -> HttpResponse:
    edit, hero = Edit.of(request, form_for(None)), str(loaded.character.number)
    form = form_for(edit.data)
    edit.warn(form)
    # Changes alone can be made from any revision, so long as they are made to the hero they were meant for.
    revision = str(loaded.campaign.revision) if edit.merged and request.POST.get("hero") == hero else ""
    if form.is_valid() and submit(request, loaded, move, form, revision=revision):
        return redirect(loaded.campaign)
    allowed = move in form_moves(loaded.game)
    context = {"campaign": loaded.campaign, "form": form, "edit": edit, "hero": hero, "allowed": allowed}
    return render(request, template, context)

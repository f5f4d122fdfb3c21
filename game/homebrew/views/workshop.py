"""Making a monster."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from game.edits import Edit
from game.homebrew import shelf
from game.homebrew.models import Piece
from game.homebrew.monster_form import StatsForm, WorkshopForm
from game.homebrew.pasted_line import filled_in
from game.requests import HtmxRequest, user_of
from rules.combat.monsters import Monster
from rules.combat.specials import Special
from rules.combat.worth import suggest_experience
from rules.content.ruleset import STANDARD
from rules.formats.homebrew.form import PSYCHOPUS, MonsterForm
from rules.formats.homebrew.monsters import FieldError
from rules.formats.homebrew.text import ReadError
from rules.formats.homebrew.workshop import Overrules, odds_by_class


def make_monster(request: HtmxRequest, piece: Piece | None = None) -> HttpResponse:
    remarks: list[str] = []
    form = _as_opened(request, piece)
    edit = Edit.of(request, form)
    if (sent := edit.data) is not None:
        form = WorkshopForm(sent)
        # A line that is still in its box counts, so that the stat block shows what would be kept.
        if "read" in sent or sent.get("line", "").strip():
            try:
                data, remarks = filled_in(sent, new=not piece)
                form = WorkshopForm(data)
            except ReadError as error:
                form.refuse_line(str(error))
        if not request.htmx:
            edit.warn(form)
    if form.is_valid() and form.unanswered:
        remarks = remarks or [*form.unanswered.notes]
    if form.is_valid() and "keep" in request.POST and (kept := _keep(request, form, piece)):
        for remark in remarks:
            messages.info(request, remark)
        return redirect(kept)
    picked = form["specials"].value() or ()
    specials = sorted(STANDARD[Special].values(), key=lambda special: special.name)
    context = {"form": form, "piece": piece, "specials": specials, "picked": picked, "remarks": remarks}
    context["edit"] = edit
    if form.design:
        monster = form.design.monster
        context |= {
            "monster": monster,
            "suggested": suggest_experience(monster),
            "odds_url": odds_url(monster),
        }
    return render(
        request, "homebrew/workshop.html#result" if request.htmx else "homebrew/workshop.html", context
    )


@require_safe
@vary_on_headers("HX-Request")
def show_odds(request: HtmxRequest) -> HttpResponse:
    form = StatsForm(request.GET)
    try:
        if not form.is_valid():
            return HttpResponseBadRequest("Those are not a monster's numbers.", "text/plain")
        monster = form.monster()
    except FieldError as error:
        return HttpResponseBadRequest(str(error), "text/plain")
    template = "homebrew/odds.html#odds" if request.htmx else "homebrew/odds.html"
    return render(request, template, {"monster": monster, "odds": odds_by_class(monster)})


def odds_url(monster: Monster) -> str:
    return f"{reverse('monster-odds')}?{urlencode(StatsForm.values_of(monster), doseq=True)}"


def _as_opened(request: HtmxRequest, piece: Piece | None) -> WorkshopForm:
    if piece:
        return WorkshopForm.showing(
            piece.definition.form, piece.definition.armour, piece.definition.overrules
        )
    if "example" in request.GET:
        return WorkshopForm.showing(PSYCHOPUS, None, Overrules(specials=("ink",)))
    return WorkshopForm.showing(MonsterForm(), None, Overrules())


def _keep(request: HtmxRequest, form: WorkshopForm, piece: Piece | None) -> Piece | None:
    assert form.design and form.unanswered
    if form.unanswered.question and not form.design.armour:
        form.add_error("armour", "Say which way its armour class counts.")
        return None
    try:
        if not piece:
            return shelf.keep(user_of(request), [form.design])[0]
        shelf.change(piece, form.design)
    except shelf.Refused as refused:
        form.add_error(None, str(refused))
        return None
    return piece

"""Writing a module: the editor, trying a scene, the playtest, and the guide."""

import re
from contextlib import suppress
from functools import cache
from secrets import token_hex
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST, require_safe

from game.archive.batches import giving_way
from game.campaigns import modules as copies
from game.campaigns import store
from game.downloads import as_text, download, file_name
from game.edits import Edit
from game.homebrew import shelf
from game.homebrew.flow import flow
from game.homebrew.forms import CampaignForm
from game.homebrew.models import Piece, PieceKind
from game.homebrew.module_forms import LONGEST_TRIAL, ModuleForm, TrialForm
from game.homebrew.views.common import MOVED_ON, own_piece, refusal
from game.once import receipts
from game.once.guard import records_itself
from game.play.forms import named
from game.play.moves import make_move
from game.reference.markup import to_html
from game.requests import HtmxRequest, posted, user_of
from rules.authoring.checking import Report, accepted, check
from rules.authoring.copies import copy_of, originals
from rules.authoring.files import module_file
from rules.authoring.playtest import playtest
from rules.authoring.reference import reference
from rules.authoring.samples import example_in, short_games
from rules.authoring.staging import set_down, throwaway
from rules.content.modules import ContentError
from rules.content.ruleset import STANDARD
from rules.engine.moves import IllegalMove
from rules.hero.classes import HeroClass
from rules.play import play
from rules.prompts import prompt
from rules.rulesets import own_modules, ruleset_with
from rules.story.quests.endings import ended

_BLANK = '[module]\nid = "my-adventure"\ntitle = "My Adventure"\n\n'


@cache
def _guide() -> str:
    text: str = (settings.BASE_DIR / "docs" / "writing-modules.md").read_text("utf-8")
    return text


@records_itself
def write_module(request: HtmxRequest, piece_id: int | None = None, action: str = "") -> HttpResponse:
    """Every button posts the whole text, so that nothing has to be kept before it is tried."""
    piece = own_piece(request, piece_id, kind=PieceKind.MODULE) if piece_id else None
    stored = piece.definition.text if piece else _sample(request.GET.get("copy", ""))
    edit = Edit(request, {"text": stored})
    sent = edit.data if piece else posted(request)
    form = ModuleForm({"text": stored} if sent is None else sent, request.FILES)
    if piece and "keep" in request.POST:
        edit.warn(form)
    here = reverse("edit-module", args=[piece.pk]) if piece else reverse("new-module")
    samples = [*short_games().values(), *originals().values()]
    context: dict[str, Any] = {"piece": piece, "form": form, "here": here, "samples": samples}
    if piece:
        # Until it is kept, the page goes on remembering the text that it was opened with.
        context["opened"] = "" if "keep" in request.POST else request.POST.get("opened")
        context["edit"] = edit
    if form.is_valid():
        report = check(form.written)
        if "keep" in request.POST and (kept := _keep(request, form, report, piece)):
            return kept
        context |= _checked(request, form.written, report, action)
    return render(request, "homebrew/trial.html" if "stage" in context else "homebrew/write.html", context)


@require_safe
def download_module(request: HtmxRequest, piece_id: int) -> HttpResponseBase:
    piece = own_piece(request, piece_id, kind=PieceKind.MODULE)
    return download(
        request, as_text([piece.definition.text]), "application/toml", file_name(piece.name, "toml")
    )


@records_itself
@require_POST
def add_module(request: HtmxRequest, piece_id: int) -> HttpResponse:
    piece, form = (
        own_piece(request, piece_id, kind=PieceKind.MODULE),
        CampaignForm(request.POST, user_of(request)),
    )
    if not form.is_valid():
        raise Http404
    loaded, text = store.owned_campaign(request, form.cleaned_data["campaign"]), piece.definition.text
    try:
        if reason := refusal(loaded, "open-module"):
            raise IllegalMove(reason)
        ruleset = accepted([*own_modules(loaded.game.ruleset), text])
        with transaction.atomic():
            copies.keep(loaded.campaign, own_modules(ruleset))
            del loaded.game
            make_move(loaded, str(loaded.campaign.revision), "open-module", {"module": ruleset.added[-1].id})
            # Undo would take away its sites, and leave the module.
            store.advance(loaded, loaded.campaign.state, undoable=0)
            receipts.record(request, loaded.campaign.get_absolute_url())
    except store.Stale:
        messages.error(request, MOVED_ON)
    except (ContentError, IllegalMove) as refused:
        messages.error(request, f"{piece.name} was not added: {refused}")
    else:
        return redirect(loaded.campaign)
    return redirect(piece)


@require_safe
def show_guide(request: HtmxRequest, page: str) -> HttpResponse:
    text = _guide() if page == "guide" else reference()
    for file, name in (("writing-modules.md", "module-guide"), ("module-reference.md", "module-reference")):
        text = text.replace(f"]({file})", f"]({reverse(name)})")
    html = re.sub(
        r"<h3>(\w+)</h3>", lambda found: f'<h3 id="{found[1].lower()}">{found[1]}</h3>', to_html(text)
    )
    html = html.replace("<pre>", '<pre tabindex="0">')
    return render(request, "homebrew/guide.html", {"html": SafeString(html), "page": page})


def _sample(key: str) -> str:
    if key == "guide":
        return example_in(_guide())
    if key in originals():
        return copy_of(key)
    return short_games()[key].text if key in short_games() else _BLANK


def _keep(request: HtmxRequest, form: ModuleForm, report: Report, piece: Piece | None) -> HttpResponse | None:
    file = module_file(form.written, report, piece.name if piece else "")
    try:
        with transaction.atomic():
            if piece:
                shelf.change(piece, file)
            kept = piece or shelf.keep(user_of(request), [file])[0]
            receipts.record(request, kept.get_absolute_url())
    except shelf.Refused as refused:
        form.add_error(None, str(refused))
        return None
    return redirect(kept)


def _checked(request: HtmxRequest, text: str, report: Report, action: str) -> dict[str, Any]:
    rows = text.split("\n")
    context: dict[str, Any] = {
        "report": report,
        "text": text,
        "remarks": [(each, rows[each.line - 1]) for each in report.mistakes or report.doubts],
    }
    if report.mistakes:
        return context
    stops = [(key, key) for section in ("scenes", "dungeons") for key in report.contents.get(section, ())]
    trial = TrialForm(request.POST if "scene" in request.POST else None, stops, named(STANDARD[HeroClass]))
    context["trial"] = trial if stops else None
    if action == "try" and trial.is_valid():
        context |= _tried(text, trial, again="again" in request.POST)
    elif action == "playtest" and request.POST:
        ruleset = ruleset_with(text)
        test = playtest(ruleset, ruleset.added[0], between=giving_way())
        classes = ruleset[HeroClass]
        context |= {"test": test, "classes": classes.values(), "flow": flow(ruleset, ruleset.added[0], test)}
        context["rows"] = [
            (key, place, [(place.deaths[class_], place.visits[class_]) for class_ in classes])
            for key, place in test.places.items()
        ]
    return context


def _tried(text: str, trial: TrialForm, again: bool) -> dict[str, Any]:
    chosen, step = trial.cleaned_data, giving_way()
    seed = token_hex(8) if again or not chosen["seed"] else chosen["seed"]
    game, made = set_down(throwaway(ruleset_with(text), chosen["calling"], seed), chosen["scene"]), []
    with suppress(IllegalMove):
        for move in [] if again else trial.so_far:
            game = play(game, move).game
            made.append(move)
            step()
    stage = prompt(game)
    over = not game.stack or ended(game) or len(made) >= LONGEST_TRIAL
    return {
        "stage": stage,
        "moves": [] if over else [move for move in stage.moves if move.group in ("main", "quick", "offer")],
        "over": over and not ended(game),
        "game": game,
        "seed": seed,
        "made": " ".join(made),
    }

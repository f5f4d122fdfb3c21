from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.archive.views import offer_to_restore
from game.homebrew import shelf
from game.homebrew.import_form import ImportForm
from game.homebrew.views.common import picture_of
from game.homebrew.views.modules import write_module
from game.once import receipts
from game.once.guard import records_itself
from game.requests import HtmxRequest, user_of
from rules.authoring.checking import claims_to_be_module
from rules.formats.archive.download import claims_to_be_download
from rules.formats.archive.workshop import Homebrew
from rules.formats.homebrew.textmapper import MapFile
from rules.formats.homebrew.watabou import DungeonFile
from rules.story.oracle.tables import Table, name_key
from rules.text.grammar import count


@records_itself
def import_homebrew(request: HtmxRequest) -> HttpResponse:
    """Keeps only what has been previewed: the button carries the preview's fingerprint."""
    if claims_to_be_download(sent := _sent(request)):
        return offer_to_restore(request, sent)
    if claims_to_be_module(sent):
        return write_module(request)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    definitions = form.definitions() if form.is_valid() else []
    if definitions and request.POST.get("keep") == form.fingerprint and not form.unanswered:
        try:
            return _keep(request, definitions, form.cleaned_data["replace"])
        except shelf.Refused as refused:
            form.fault = str(refused)
    context = {
        "form": form,
        "parsed": form.parsed,
        "definitions": definitions,
        "changed": "keep" in request.POST,
    }
    return render(request, "homebrew/import.html", context | _preview(request, form))


def _sent(request: HttpRequest) -> bytes:
    """All of it, where the form reads only as much as a table or a map may be."""
    if not (upload := request.FILES.get("file")):
        return request.POST.get("text", "").encode()
    data: bytes = upload.read()
    upload.seek(0)
    return data


@transaction.atomic
def _keep(request: HttpRequest, definitions: Sequence[Homebrew], replace_tables: bool) -> HttpResponse:
    kept = shelf.keep(user_of(request), definitions, replace_tables)
    what = _counted(definitions) if kept[1:] else f"“{kept[0].name}”"
    messages.success(request, f"Kept {what} in your workshop.")
    onward = redirect("homebrew" if kept[1:] else kept[0])
    receipts.record(request, onward["Location"])
    return onward


def _preview(request: HttpRequest, form: ImportForm) -> dict[str, Any]:
    match form.parsed:
        case MapFile():
            return picture_of(form.map_view)
        case DungeonFile():
            return picture_of(form.parsed)
    taken = shelf.table_ids(user_of(request)) if form.tables else {}
    namesakes = [table.name for table in form.tables if name_key(table.name) in taken]
    return {"namesakes": namesakes, "counted": _counted(form.definitions())}


def _counted(definitions: Sequence[Homebrew]) -> str:
    """Only monsters and tables come several to a file."""
    kinds = Counter("table" if isinstance(definition, Table) else "monster" for definition in definitions)
    return " and ".join(count(number, kind) for kind, number in kinds.items())

from functools import partial

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.archive import uploads
from game.archive.batches import giving_way
from game.archive.exporting import snapshot, write_campaign
from game.archive.importing import import_campaign
from game.archive.models import DamagedCampaign
from game.campaigns import room, store
from game.downloads import as_text, download, file_name
from game.once import receipts
from game.once.guard import records_itself
from game.requests import user_of
from rules.formats.archive.download import claims_to_be_download
from rules.formats.archive.reading import read_archive, summarise
from rules.formats.homebrew.reading import MAX_CAMPAIGN_BYTES
from rules.formats.homebrew.text import ReadError

GONE = "That file is no longer waiting. If what it held is not among your heroes, choose the file again."
UNDER_WAY = "That file is being imported. If it is not among your heroes in a minute or two, choose it again."


@never_cache
@require_safe
def export_campaign(request: HttpRequest, campaign_id: int) -> FileResponse:
    with snapshot():
        campaign = store.owned_campaign(request, campaign_id).campaign
        name = file_name(campaign.title, "json")
        return download(request, partial(write_campaign, campaign), "application/json", name)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def damaged_campaign(request: HttpRequest, damaged_id: int) -> HttpResponseBase:
    """GET downloads it, and POST deletes it."""
    damaged = get_object_or_404(DamagedCampaign, pk=damaged_id, owner_id=request.user.pk)
    if request.method != "POST":
        return download(
            request, as_text([damaged.file]), "application/json", file_name(damaged.title, "json")
        )
    damaged.delete()
    messages.success(request, f"{damaged.title} is gone.")
    return redirect("roster")


@records_itself
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def import_file(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _show(request)
    owner_id = user_of(request).pk
    uploads.sweep()
    try:
        if "upload" not in request.POST:
            return _preview(request, owner_id)
        with receipts.under_way(request, reverse("roster"), UNDER_WAY):
            return _confirm(request, owner_id)
    except ReadError as error:
        return refuse_file(request, error)


def refuse_file(request: HttpRequest, error: ReadError) -> HttpResponse:
    return _show(request, status=422, error=f"{error} Nothing was imported.")


def offer_to_restore(request: HttpRequest, data: bytes) -> HttpResponse:
    """Sends the download of an account's data on to its preview."""
    return redirect(reverse("restore-data", query={"upload": uploads.hold(user_of(request).pk, data)}))


def _preview(request: HttpRequest, owner_id: int) -> HttpResponse:
    file = request.FILES.get("file")
    if file is None:
        raise ReadError("choose a campaign file first.")
    data = file.read()
    if claims_to_be_download(data):
        return offer_to_restore(request, data)
    summary = summarise(read_archive(data, giving_way()))
    room.check_file(owner_id, len(data))
    return _show(request, summary=summary, token=uploads.hold(owner_id, data))


def _confirm(request: HttpRequest, owner_id: int) -> HttpResponse:
    data = uploads.claim(owner_id, request.POST["upload"])
    if "cancel" in request.POST:
        return redirect("roster")
    if data is None:
        messages.warning(request, GONE)
        return redirect("roster")
    room.check_file(owner_id, len(data))
    campaign = import_campaign(owner_id, read_archive(data, giving_way()))
    messages.success(request, f"{campaign.title} is imported, just as it was left.")
    receipts.record(request, campaign.get_absolute_url())
    return redirect(campaign)


def _show(request: HttpRequest, status: int = 200, **context: object) -> HttpResponse:
    context["megabytes"] = MAX_CAMPAIGN_BYTES // 1_000_000
    return render(request, "archive/import.html", context, status=status)

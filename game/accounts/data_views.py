"""Taking an account's data away, and bringing it back."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.accounts import restoring
from game.accounts.data import zip_account
from game.archive import uploads
from game.archive.views import GONE, UNDER_WAY, refuse_file
from game.downloads import download, file_name
from game.once import receipts
from game.once.guard import records_itself
from game.requests import user_of
from rules.formats.archive.download import Download
from rules.formats.homebrew.text import ReadError
from rules.text.grammar import count, listed

# Messages travel in a cookie.
_MOST_SAID = 5


@never_cache
@require_safe
def download_data(request: HttpRequest) -> FileResponse:
    name = file_name(request.user.get_username(), "zip", "data")
    return download(request, partial(zip_account, user_of(request)), "application/zip", name)


@records_itself
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def restore_data(request: HttpRequest) -> HttpResponse:
    """Either import page sends a download here, to be previewed and confirmed."""
    with receipts.under_way(request, reverse("roster"), UNDER_WAY):
        return _preview_or_restore(request)


def _preview_or_restore(request: HttpRequest) -> HttpResponse:
    owner, confirming = user_of(request), request.method == "POST"
    if not (token := request.GET.get("upload")):
        return redirect("import-campaign")
    data = (uploads.claim if confirming else uploads.peek)(owner.pk, token)
    if "cancel" in request.POST:
        return redirect("roster")
    if data is None:
        messages.warning(request, GONE)
        return redirect("roster")
    try:
        if confirming:
            return _restore(request, owner, Download(data))
        return render(request, "accounts/restore.html", {"found": restoring.preview(owner, Download(data))})
    except ReadError as error:
        uploads.claim(owner.pk, token)
        return refuse_file(request, error)


def _restore(request: HttpRequest, owner: User, bundle: Download) -> HttpResponse:
    ticked = set(request.POST.getlist("file"))
    chosen = {number for number in range(len(bundle.sizes)) if str(number) in ticked}
    done = restoring.restore(owner, bundle, chosen, replace_tables="replace" in request.POST)
    amounts = {"campaign": done.campaigns, "workshop creation": done.things, "recollection": done.memories}
    if restored := [count(number, what) for what, number in amounts.items() if number]:
        messages.success(request, f"Restored {listed(restored)}.")
    else:
        messages.warning(request, "Nothing was restored.")
    for reason in done.left_out[:_MOST_SAID]:
        messages.warning(request, reason)
    if unsaid := len(done.left_out[_MOST_SAID:]):
        messages.warning(request, f"{unsaid:,} more were left out. Choose the file again to see which.")
    onward = redirect("homebrew" if done.things and not done.campaigns else "roster")
    receipts.record(request, onward["Location"])
    return onward

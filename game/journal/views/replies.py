"""Replies that suit both a plain form and htmx."""

from collections.abc import Callable, Iterable
from functools import wraps

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import escape
from django_htmx.http import HttpResponseClientRedirect

from game.journal.models import ChapterShare, Share
from game.requests import HtmxRequest

View = Callable[..., HttpResponse]


def go_to(request: HtmxRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if request.htmx else redirect(address)


def link_to(request: HtmxRequest, shares: Iterable[Share | ChapterShare]) -> str:
    """The read-only address, or nothing while there is none."""
    return next((request.build_absolute_uri(share.get_absolute_url()) for share in shares), "")


def explains_refusals(view: View) -> View:
    """Turns a ValidationError into a reply that says why, and that keeps whatever was typed."""

    @wraps(view)
    def explained(request: HtmxRequest, **arguments: object) -> HttpResponse:
        try:
            return view(request, **arguments)
        except ValidationError as error:
            if request.htmx:
                return HttpResponse(escape(error.messages[0]), status=422)
            sent = [pair for pair in request.POST.items() if pair[0] not in ("text", "csrfmiddlewaretoken")]
            context = {"reason": error.messages[0], "text": request.POST.get("text"), "sent": sent}
            return render(request, "journal/refused.html", context, status=422)

    return explained

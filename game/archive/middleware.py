from collections.abc import Callable
from contextlib import nullcontext

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from game.campaigns import room
from game.once.held import hold
from game.once.receipts import replay
from game.requests import HtmxRequest
from rules.saves import NewerSave


class ExplainNewerSaves(MiddlewareMixin):
    """Any page may open a campaign that a later version has since written to."""

    def process_exception(self, request: HtmxRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, NewerSave):
            return render(request, "archive/newer.html", {"error": error}, status=409)
        return None


class KeepWithinLimits:
    """Stops a full account from storing more, on every page but those that it needs for making room."""

    ALWAYS_OPEN = frozenset(
        {
            "delete_campaign",
            "delete_hero",
            "delete-piece",
            "journal-hide",
            "journal-share",
            "delete_account",
            "password_change",
            "signup",
            "login",
            "logout",
        }
    )

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HtmxRequest) -> HttpResponse:
        owner_id = _writer(request)
        with room.metered(owner_id) if owner_id else nullcontext():
            return self.get_response(request)

    def process_view(self, request: HtmxRequest, *_: object) -> HttpResponse | None:
        route = request.resolver_match
        if (owner_id := _writer(request)) and route and route.url_name not in self.ALWAYS_OPEN:
            try:
                room.check_before_writing(owner_id)
            except room.Full as full:
                # This may be a repeat of the very form that filled it.
                return replay(request) or self.process_exception(request, full)
        return None

    def process_exception(self, request: HtmxRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, room.Full):
            return None
        if request.htmx:
            return HttpResponse(str(error), status=507, content_type="text/plain; charset=utf-8")
        return hold(request, "archive/full.html", 507, reason=error)


def _writer(request: HtmxRequest) -> int | None:
    """The account whose bytes this request may add to, if they are limited."""
    return request.user.pk if request.method == "POST" and room.most_bytes() else None

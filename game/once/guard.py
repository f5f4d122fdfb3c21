"""Puts every view in the site behind its form's receipt."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any, TypeVar

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver

from game.once.receipts import Repeat, has_ticket, record, replay, unsay

View = Callable[..., HttpResponse]
V = TypeVar("V", bound=Callable[..., Any])
Patterns = list[URLPattern | URLResolver]

# A reply that has none of these is a refusal or a preview, which may be asked for again.
_OUTCOME_HEADERS = ("Location", "HX-Redirect", "Content-Location")


def guarded(patterns: Patterns) -> Patterns:
    """A decorator, unlike middleware, lets a failed commit be handled like any error in the view."""
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            guarded(pattern.url_patterns)
        else:
            pattern.callback = _once(pattern.callback)
    return patterns


def records_itself(view: V) -> V:
    """For a view too slow to hold SQLite's one write lock throughout. It calls `record` when it writes."""
    vars(view)["records_itself"] = True
    return view


def _once(view: View) -> View:
    by_itself = getattr(view, "records_itself", False)

    def apply(request: HttpRequest, **arguments: object) -> HttpResponse:
        with nullcontext() if by_itself else transaction.atomic():
            response = view(request, **arguments)
            header = next(filter(response.has_header, _OUTCOME_HEADERS), None)
            if header and not by_itself:
                record(request, response[header], leaves_page=header == "HX-Redirect")
        # A twin that got in just ahead may be the very reason for a refusal.
        return replay(request) or response

    @wraps(view)
    def once(request: HttpRequest, **arguments: object) -> HttpResponse:
        if not has_ticket(request):
            return view(request, **arguments)
        try:
            return replay(request) or apply(request, **arguments)
        except Exception as error:
            unsay(request)
            if isinstance(error, Repeat | Http404) and (outcome := replay(request)):
                return outcome
            if isinstance(error, Repeat):
                # The twin that was under way has come to nothing.
                return once(request, **arguments)
            raise

    return once

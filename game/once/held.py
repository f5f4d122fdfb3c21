"""A page that holds a form which could not be applied, so that what was typed can be sent again."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from game.once.receipts import TICKET
from game.requests import HtmxRequest

_WORDS = ("text", "name")


def login_ended(request: HtmxRequest) -> HttpResponse:
    # htmx would swap a whole page into a fragment. On a 401, site.js says so and the page stays put.
    if request.htmx:
        return HttpResponse("Your login has expired.", status=401, content_type="text/plain")
    return hold(request, "errors/logged_out.html", 401)


def has_password(request: HtmxRequest) -> bool:
    return any("password" in name for name in request.POST)


def hold(request: HtmxRequest, template: str, status: int, **extra: object) -> HttpResponse:
    held = _fields(request) if _is_ours(request) and TICKET in request.POST else []
    response = render(request, template, {"held": held, "typed": typed(request), **extra}, status=status)
    add_never_cache_headers(response)
    return response


def typed(request: HtmxRequest) -> list[str]:
    """What the player may want to copy. Ids, choices and tokens are single words."""
    return [value for name, value in _fields(request) if value and (name in _WORDS or value.split()[1:])]


def _fields(request: HtmxRequest) -> list[tuple[str, str]]:
    """Another site's form must never be offered with a good token, nor a password put into a page."""
    if has_password(request) or ("Origin" in request.headers and not _is_ours(request)):
        return []
    fields = ((name, value) for name, values in request.POST.lists() for value in values)
    return [(name, value) for name, value in fields if name != "csrfmiddlewaretoken"]


def _is_ours(request: HtmxRequest) -> bool:
    here = f"{request.scheme}://{request.get_host()}"
    return request.headers.get("Origin") in (here, *settings.CSRF_TRUSTED_ORIGINS)

"""A page that holds a form which could not be applied, so that what was typed can be sent again."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from game.once.receipts import TICKET
from game.requests import by_htmx


def login_ended(request: HttpRequest) -> HttpResponse:
    # htmx would swap a whole page into a fragment. On a 401, site.js says so and the page stays put.
    if by_htmx(request):
        return HttpResponse("Your login has expired.", status=401, content_type="text/plain")
    return hold(request, "errors/logged_out.html", 401)


def has_password(request: HttpRequest) -> bool:
    return any("password" in name for name in request.POST)


def hold(request: HttpRequest, template: str, status: int, **extra: object) -> HttpResponse:
    origin = request.headers.get("Origin")
    ours = origin in (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
    # Another site's form must never be offered with a good token, nor a password put into a page.
    barred = (origin and not ours) or has_password(request)
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if not barred and name != "csrfmiddlewaretoken"
    ]
    context = {
        "held": fields if ours and TICKET in request.POST else [],
        # Ids, choices and tokens are single words.
        "typed": [
            value for name, value in fields if value and (name in ("text", "name") or value.split()[1:])
        ],
    }
    response = render(request, template, context | extra, status=status)
    add_never_cache_headers(response)
    return response

"""The pages that belong to no app."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.once.held import hold, login_ended, typed
from game.requests import HtmxRequest


@login_not_required
@require_safe
def welcome(request: HtmxRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "landing.html", {"signup_open": settings.SIGNUP_OPEN})


def report_missing(request: HtmxRequest, exception: Exception) -> HttpResponse:
    """A form's subject may have been deleted in another tab while the player typed."""
    return render(request, "404.html", {"typed": typed(request)}, status=404)


def refuse_stale_form(request: HtmxRequest, reason: str = "") -> HttpResponse:
    if request.user.is_anonymous and request.htmx:
        return login_ended(request)
    return hold(request, "errors/stale_form.html", 403)

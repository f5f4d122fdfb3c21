"""The pages that belong to no app."""

import logging

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.once.held import hold, login_ended
from game.requests import by_htmx

log = logging.getLogger(__name__)


@login_not_required
@require_safe
def welcome(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "landing.html", {"signup_open": settings.SIGNUP_OPEN})


@login_not_required
@require_safe
@never_cache
def report_health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error as error:
        log.error("The database is not answering: %s", error)
        return JsonResponse({"status": "database unreachable"}, status=503)
    return JsonResponse({"status": "ok"})


def refuse_stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.user.is_anonymous and by_htmx(request):
        return login_ended(request)
    return hold(request, "errors/stale_form.html", 403)

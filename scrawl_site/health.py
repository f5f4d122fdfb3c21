"""Whether moves can be saved, and what to tell a player when they cannot."""

import errno
import logging
import secrets
import sys

from django.contrib.auth.decorators import login_not_required
from django.contrib.sessions.models import Session
from django.db import Error
from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.once.held import typed
from game.requests import HtmxRequest
from scrawl_site import database

# More than a move writes, since a full disk may still have room for a little.
_PROBE_BYTES = 2**16

log = logging.getLogger(__name__)


@login_not_required
@require_safe
@never_cache
def report_health(request: HtmxRequest) -> HttpResponse:
    """Stores a login that has already expired, because a database that can be read may refuse to write."""
    trouble = "database unreachable"
    try:
        Session.objects.exists()
        trouble = "cannot save"
        key, filling = secrets.token_hex(16), secrets.token_urlsafe(_PROBE_BYTES)
        Session.objects.create(session_key=key, session_data=filling, expire_date=timezone.now()).delete()
    except Error as error:
        log.error("Unhealthy, %s: %s", trouble, error)
        return JsonResponse({"status": trouble}, status=503)
    return JsonResponse({"status": "ok"})


def explain_crash(request: HtmxRequest) -> HttpResponse:
    """Django calls this while the exception is in hand, whether it came from a view or from middleware."""
    error = sys.exception()
    no_room = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    template, status = (
        ("errors/unavailable.html", 503) if no_room or database.is_outage(error) else ("500.html", 500)
    )
    # Without the request, since looking up its user would fail again.
    return HttpResponse(render_to_string(template, {"typed": typed(request)}), status=status)

"""A form's receipt is written in the same transaction as its changes. Whoever sends it again gets that."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect

from game.once.models import Receipt

TICKET = "ticket"
LIFETIME = timedelta(days=7)
# In seconds.
LONGEST_WAIT = 5


class Repeat(Exception):
    """Another request has applied this form, so this one's transaction must roll back."""


def has_ticket(request: HttpRequest) -> bool:
    """A script may leave it out, and then every request counts."""
    return request.method == "POST" and bool(request.POST.get(TICKET))


def record(request: HttpRequest, address: str, leaves_page: bool = False) -> None:
    """Call last in the transaction that applies the form. Raises Repeat."""
    if not has_ticket(request):
        return
    _write(request, Receipt(address=address, leaves_page=leaves_page, messages=_messages(request)))
    vars(request)["recorded"] = True


@contextmanager
def under_way(request: HttpRequest, address: str, meanwhile: str) -> Iterator[None]:
    """For work too long for one transaction, which calls `record` at its end. Raises Repeat.

    A repeat waits a while for the outcome, and is then sent to `address` and told `meanwhile`.
    """
    if not has_ticket(request):
        yield
        return
    stopgap = Receipt(
        address=address, leaves_page=False, messages=[(messages.INFO, meanwhile)], unfinished=True
    )
    with transaction.atomic():
        _write(request, stopgap)
    vars(request)["under_way"] = True
    try:
        yield
    finally:
        Receipt.objects.filter(key=_key(request), unfinished=True).delete()


def replay(request: HttpRequest) -> HttpResponse | None:
    """The outcome of this form, if another request has applied it."""
    if not has_ticket(request) or "recorded" in vars(request):
        return None
    key = _key(request)
    if not Receipt.objects.filter(key=key).exists():
        return None
    give_up = time.monotonic() + LONGEST_WAIT
    while (
        (receipt := Receipt.objects.filter(key=key).first())
        and receipt.unfinished
        and time.monotonic() < give_up
    ):
        time.sleep(0.1)
    if not receipt:
        return None
    unsay(request)
    for level, text in receipt.messages:
        messages.add_message(request, level, text)
    if receipt.session and request.session.exists(receipt.session):
        # A browser that sends a form again throws away the first reply, cookies and all.
        request.session = type(request.session)(receipt.session)
        request.session.modified = True
    return (HttpResponseClientRedirect if receipt.leaves_page else HttpResponseRedirect)(receipt.address)


def unsay(request: HttpRequest) -> None:
    """Drops the messages of a request that came to nothing. Reading them is what clears them."""
    list(messages.get_messages(request))


def _write(request: HttpRequest, receipt: Receipt) -> None:
    key, now = _key(request), timezone.now()
    receipt.key, receipt.made_at, receipt.session = key, now, _new_session(request)
    try:
        receipt.save(force_insert="under_way" not in vars(request))
    except IntegrityError:
        raise Repeat from None
    # One form in 256 clears up after the others.
    if key.startswith("00"):
        Receipt.objects.filter(made_at__lt=now - LIFETIME).delete()


def _key(request: HttpRequest) -> str:
    """A form that was changed before it was sent again is a new one, so no typing is dropped as a repeat."""
    fields = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for _, chosen in request.FILES.lists() for file in chosen]
    return sha256(json.dumps([request.get_full_path(), fields, files]).encode()).hexdigest()[:32]


def _messages(request: HttpRequest) -> list[tuple[int, str]]:
    waiting = messages.get_messages(request)
    said = [(message.level, str(message)) for message in waiting]
    waiting.used = False  # type: ignore[union-attr]
    return said


def _new_session(request: HttpRequest) -> str:
    key = request.session.session_key
    if not key or key == request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        return ""
    request.session.save()
    return key

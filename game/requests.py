"""What every app asks of a request."""

from typing import cast

from django.contrib.auth.models import User
from django.http import HttpRequest, QueryDict
from django_htmx.middleware import HtmxDetails

# Any more digits might not fit in the database's integers.
_LONGEST_ID = 18


class HtmxRequest(HttpRequest):
    """Any request, once django-htmx's middleware has seen it."""

    htmx: HtmxDetails


def user_of(request: HttpRequest) -> User:
    """For a view that needs a login, as all do unless they are marked."""
    return cast(User, request.user)


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data, or None to leave it unbound."""
    return request.POST if request.method == "POST" else None


def id_in(sent: QueryDict, name: str) -> int:
    """The id of a row, or 0, which no row has."""
    typed = sent.get(name, "")
    return int(typed) if typed.isdecimal() and len(typed) <= _LONGEST_ID else 0

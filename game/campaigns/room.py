"""How much one account may store. A limit of 0 is none, as on a laptop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, models
from django.db.models import Count, Func, Sum
from django.db.models.functions import Cast

from game.campaigns.models import Campaign

# About what a row's numbers and keys take, on disk or in a campaign file.
ROW_BYTES = 100
# An account is weighed again when a process has written this much for it: every few hundred moves.
BETWEEN_WEIGHINGS = 2_000_000

_TEXTS = (models.CharField, models.TextField, models.JSONField)

# By account, what this process may still write before it weighs again.
_leeway: dict[int, int] = {}


class Full(Exception):
    """Nothing was stored. The message says which limit is in the way, and what to do."""

    def __init__(self, limit: str) -> None:
        super().__init__(
            f"An account on this server can keep {limit}, and yours has no room for that. "
            "Download a campaign that you have finished with, delete it, and try again."
        )


def most_bytes() -> int:
    return int(settings.ACCOUNT_MEGABYTES * 10**6)


def check_campaigns(owner_id: int) -> None:
    """Whether there is room for one more."""
    most = settings.ACCOUNT_CAMPAIGNS
    if most and Campaign.objects.filter(owner_id=owner_id).count() >= most:
        raise Full(f"{most:,} campaigns")


def make_way(owner_id: int) -> None:
    """Call in the transaction that adds a campaign, so that several sent at once take turns."""
    if settings.ACCOUNT_CAMPAIGNS:
        User.objects.select_for_update(no_key=True).get(pk=owner_id)
        check_campaigns(owner_id)


def check_bytes(owner_id: int, more: int = 0) -> None:
    if not most_bytes():
        return
    free = most_bytes() - bytes_stored(owner_id) - more
    _leeway[owner_id] = min(free, BETWEEN_WEIGHINGS)
    if free <= 0:
        raise Full(f"{settings.ACCOUNT_MEGABYTES:,} MB of campaigns")


def check_file(owner_id: int, size: int) -> None:
    """Whether a campaign file of this many bytes would fit."""
    check_campaigns(owner_id)
    check_bytes(owner_id, size)


def check_before_writing(owner_id: int) -> None:
    """Usually costs no query. The write that crosses the limit is let through, and the next is not."""
    if _leeway.get(owner_id, 0) <= 0:
        check_bytes(owner_id)


@contextmanager
def metered(owner_id: int) -> Iterator[None]:
    """Charges the account for whatever is sent to the database inside, so no way of storing is missed."""

    def charge(execute: Callable[..., Any], query: str, values: Any, *others: Any) -> Any:
        if not query.startswith("SELECT"):
            _leeway[owner_id] = _leeway.get(owner_id, 0) - ROW_BYTES - len(ascii(values))
        return execute(query, values, *others)

    with connection.execute_wrapper(charge):
        yield


def bytes_stored(owner_id: int) -> int:
    """In every table that hangs from a campaign. The workshop keeps its own count."""
    tables: list[Any] = [Campaign.objects.filter(owner_id=owner_id)]
    for relation in Campaign._meta.related_objects:
        model: Any = relation.related_model
        tables.append(model.objects.filter(**{f"{relation.field.name}__owner_id": owner_id}))
    total = 0
    for rows in tables:
        texts = (field for field in rows.model._meta.fields if isinstance(field, _TEXTS))
        sums = {f"bytes_{field.name}": Sum(_Bytes(Cast(field.name, models.TextField()))) for field in texts}
        total += sum(filter(None, rows.aggregate(rows=Count("pk") * ROW_BYTES, **sums).values()))
    return total


class _Bytes(Func):
    function = "OCTET_LENGTH"
    output_field = models.BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **others: Any) -> Any:
        return self.as_sql(compiler, connection, template="LENGTH(CAST(%(expressions)s AS BLOB))", **others)

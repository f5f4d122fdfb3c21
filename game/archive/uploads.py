"""Files that wait to be confirmed, and clearing up after imports that never finished."""

import zlib
from datetime import timedelta
from secrets import token_urlsafe

from django.db.models import QuerySet
from django.utils import timezone

from game.archive import batches
from game.archive.models import UploadPart
from game.campaigns.models import Campaign

LIFETIME = timedelta(hours=1)
# Older uploads make way, so that an account cannot fill the database with them.
MOST_WAITING = 3
# One of more bytes than this waits alone.
LARGE = 10_000_000


def hold(owner_id: int, data: bytes) -> str:
    """Returns the token that claims it."""
    mine = UploadPart.objects.filter(owner_id=owner_id)
    token, packed = token_urlsafe(24), zlib.compress(data, 1)
    kept = 0 if len(packed) > LARGE else MOST_WAITING - 1
    newest = mine.filter(number=0).order_by("-pk").values_list("token", flat=True)[:kept]
    _delete(mine.exclude(token__in=list(newest)))
    for number, start in enumerate(range(0, len(packed), batches.BYTES)):
        with batches.taking_turns():
            mine.create(
                owner_id=owner_id, token=token, number=number, data=packed[start : start + batches.BYTES]
            )
    return token


def peek(owner_id: int, token: str) -> bytes | None:
    fresh = _parts(owner_id, token).filter(sent_at__gt=timezone.now() - LIFETIME).order_by("number")
    found = dict(fresh.values_list("number", "data"))
    # Claiming deletes the first part first.
    return zlib.decompress(b"".join(found.values())) if 0 in found else None


def claim(owner_id: int, token: str) -> bytes | None:
    """Only one request gets the file, however many ask at once."""
    data, parts = peek(owner_id, token), _parts(owner_id, token)
    if data is None or not parts.filter(number=0).delete()[0]:
        return None
    _delete(parts)
    return data


def sweep(**_: object) -> None:
    """Runs at start-up, at each login and at each import."""
    cutoff = timezone.now() - LIFETIME
    _delete(UploadPart.objects.filter(sent_at__lte=cutoff))
    for campaign in Campaign.objects.filter(owner=None, played_at__lte=cutoff):
        discard(campaign)


def discard(campaign: Campaign) -> None:
    """In small steps, so that no move waits for it. If it is cut short, `sweep` finishes it."""
    Campaign.objects.filter(pk=campaign.pk).update(owner=None)
    batches.delete(campaign.references.all(), at_once=5 * batches.ROWS)
    batches.delete(campaign.entries.order_by())
    campaign.delete()


def _parts(owner_id: int, token: str) -> QuerySet[UploadPart]:
    return UploadPart.objects.filter(owner_id=owner_id, token=token if token.isprintable() else "")


def _delete(parts: QuerySet[UploadPart]) -> None:
    batches.delete(parts, at_once=1)

"""A campaign's own copies of its modules, and the ruleset that they make."""

import json
from collections.abc import Sequence
from hashlib import sha256
from threading import Lock

from game.campaigns.models import Campaign, ModuleCopy
from rules.content.ruleset import STANDARD, Ruleset
from rules.rulesets import MOST_KEPT, ruleset_with

# By digest, least recently used first, so that a move reads no module's text.
_rulesets: dict[str, Ruleset] = {}
_lock = Lock()


def ruleset_of(campaign: Campaign) -> Ruleset:
    digest = campaign.modules_digest
    if not digest:
        return STANDARD
    ruleset = _rulesets.get(digest)
    if ruleset is None:
        # Another request may have added one since the campaign's row was read.
        texts = texts_of(campaign)
        ruleset, digest = ruleset_with(*texts), _digest(texts)
    with _lock:
        _rulesets.pop(digest, None)
        _rulesets[digest] = ruleset
        if len(_rulesets) > MOST_KEPT:
            del _rulesets[next(iter(_rulesets))]
    return ruleset


def texts_of(campaign: Campaign) -> list[str]:
    copies = ModuleCopy.objects.filter(campaign_id=campaign.pk)
    return list(copies.order_by("number").values_list("text", flat=True))


def keep(campaign: Campaign, texts: Sequence[str]) -> None:
    """All that it has, in order. Call inside a transaction."""
    if texts:
        copies = (ModuleCopy(campaign=campaign, number=at, text=text) for at, text in enumerate(texts))
        ModuleCopy.objects.bulk_create(copies, ignore_conflicts=True)
        campaign.modules_digest = _digest(texts)
        campaign.save(update_fields=["modules_digest"])


def _digest(texts: Sequence[str]) -> str:
    return sha256(json.dumps(list(texts)).encode()).hexdigest()

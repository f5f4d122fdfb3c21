"""Carries what is in the writing box over a redirect, for a browser that has no scripts to keep a draft."""

from django.http import HttpRequest

from game.campaigns.models import Campaign
from game.journal.models import MAX_TEXT


def hold(request: HttpRequest, campaign: Campaign, text: str) -> None:
    if text.strip():
        # Text that is too long for an entry comes back too, to be shortened.
        request.session[f"unsent/{campaign.key}"] = text[: 10 * MAX_TEXT]


def take(request: HttpRequest, campaign: Campaign) -> str:
    return str(request.session.pop(f"unsent/{campaign.key}", ""))

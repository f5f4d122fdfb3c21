from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.campaigns import store
from game.requests import HtmxRequest
from rules.odds import Odds, outlook
from rules.prompts import legal_moves


@never_cache
@require_safe
def show_odds(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    """Asked for once a move has been drawn, so that it never waits for them."""
    loaded = store.owned_campaign(request, campaign_id)
    found = outlook(loaded.game)
    odds = found.moves if found else {}
    figures = [(move, _words(move.id, odds[move.id])) for move in legal_moves(loaded.game) if move.id in odds]
    context = {"campaign": loaded.campaign, "outlook": found, "figures": figures}
    return render(request, "play/odds.html#swap" if request.htmx else "play/odds.html", context)


def _words(move: str, odds: Odds) -> str:
    return f"{odds.text} to {'survive' if move == 'escape' else 'win'}"

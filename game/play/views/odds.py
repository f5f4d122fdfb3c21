from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.campaigns import store
from game.requests import HtmxRequest
from rules.engine.moves import Move
from rules.odds import FightOdds, Odds, Outlook, outlook
from rules.prompts import legal_moves
from rules.text.grammar import count


@never_cache
@require_safe
def show_odds(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    """Asked for once a move has been drawn, so that it never waits for them."""
    loaded = store.owned_campaign(request, campaign_id)
    found = outlook(loaded.game)
    odds = found.moves if found else {}
    figures = [
        (move, move.id.replace(":", "-"), *_words(move, odds[move.id], found))
        for move in legal_moves(loaded.game)
        if found and move.id in odds
    ]
    context = {"campaign": loaded.campaign, "outlook": found, "figures": figures}
    return render(request, "play/odds.html#swap" if request.htmx else "play/odds.html", context)


def _words(move: Move, odds: Odds, found: Outlook) -> tuple[str, str, str]:
    """The figure, what it is the chance of, and what to expect on the way."""
    if move.role == "escape":
        return odds.text, "to survive", ""
    if move.role in ("strike", "cast", "use"):
        return f"→ {odds.text}", found.outcome, ""
    parts = [f"if you {found.plan}"] if found.plan else []
    if isinstance(odds, FightOdds):
        parts.append(f"{odds.wounds:.1f} wounds, {count(max(1, round(odds.rounds)), 'round')}")
    return odds.text, found.outcome, ": ".join(parts)

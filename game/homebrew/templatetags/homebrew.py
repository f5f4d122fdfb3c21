from django import template

from game.campaigns.models import Campaign
from game.homebrew.models import Piece, PieceKind, summary_of
from rules.combat.specials import Special
from rules.content.ruleset import STANDARD
from rules.formats.homebrew.tables.editing import span_of

AT_HAND = 6
FOLDED = 200

register = template.Library()
register.filter("summary", summary_of)
register.filter("span", span_of)
register.filter("special", lambda key: STANDARD[Special][key])


@register.simple_tag
def own_tables(campaign: Campaign) -> dict[str, list[tuple[int, str]]]:
    """Ids and names: the few last used, then the rest."""
    tables = Piece.objects.filter(owner=campaign.owner_id, kind=PieceKind.TABLE).order_by("-used_at")
    found = list(tables.values_list("pk", "name")[: AT_HAND + FOLDED])
    parts = {"at_hand": found[:AT_HAND], "folded": found[AT_HAND:]}
    return {part: sorted(each, key=lambda table: table[1].casefold()) for part, each in parts.items()}

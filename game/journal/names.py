"""The player's own names for places and people."""

import re
from collections.abc import Mapping
from dataclasses import replace

from django.core.exceptions import ValidationError

from game.campaigns import sql
from game.campaigns.models import Campaign
from game.campaigns.store import Sitting
from rules.campaign.fog import map_view
from rules.hero.hero import Hero
from rules.world.views import LevelView, MapView

MAX_RENAMINGS = 500
# More than renaming adds to any sentence, unless a letter has been renamed as a paragraph.
_MOST_ADDED = 2_000


class Names:
    """Call it on plain text, before escaping, to put the new names in. False when there are none."""

    def __init__(self, new: Mapping[str, str]) -> None:
        self.new = new
        # A reworded line may hold a new name already, and Dray Hill must not become Dray Hill Hill.
        self._becomes = {name: name for name in new.values()} | dict(new)
        # Inside a sentence, The Crow Downs are written with a small t.
        inner = {f"t{old[1:]}": name for old, name in self._becomes.items() if old.startswith("The ")}
        self._becomes |= {old: re.sub("^The ", "the ", name) for old, name in inner.items()}
        # Longest first, so that Upper Dray is not taken for Dray.
        self._old = "|".join(map(re.escape, sorted(self._becomes, key=len, reverse=True)))

    def __bool__(self) -> bool:
        return bool(self.new)

    def __call__(self, text: str) -> str:
        if not self._old:
            return text
        renamed = re.sub(rf"(?<!\w)(?:{self._old})(?!\w)", lambda old: self._becomes[old[0]], text)
        return renamed if len(renamed) <= 2 * len(text) + _MOST_ADDED else text

    def on_map(self, view: MapView) -> MapView:
        if not self:
            return view
        sites = tuple(replace(site, name=self(site.name)) for site in view.sites)
        return replace(view, sites=sites, labels={spot: self(label) for spot, label in view.labels.items()})

    def on_level(self, view: LevelView) -> LevelView:
        return replace(view, name=self(view.name)) if self else view

    def on_hero(self, hero: Hero) -> Hero:
        """A copy to show, and never to play or save."""
        if not self:
            return hero
        items = tuple(replace(item, title=self(item.title)) if item.title else item for item in hero.items)
        titles = tuple(map(self, hero.titles))
        return replace(hero, name=self(hero.name), titles=titles, slain_by=self(hero.slain_by), items=items)


def renamings(campaign: Campaign) -> Names:
    """One query, however often it is asked of the same Campaign object."""
    if "_names" not in vars(campaign):
        pairs = sql.select('SELECT "old", "new" FROM journal_renaming WHERE campaign_id = %s', campaign.pk)
        vars(campaign)["_names"] = Names(dict(pairs))
    names: Names = vars(campaign)["_names"]
    return names


def known_map(sitting: Sitting, radius: int | None = None) -> MapView:
    """What the hero has seen, under the player's names."""
    return renamings(sitting.campaign).on_map(map_view(sitting.game, radius))


def rename(campaign: Campaign, old: str, new: str) -> None:
    """An empty name, or the old one, puts it back."""
    if new in ("", old):
        campaign.renamings.filter(old=old).delete()
    elif campaign.renamings.exclude(old=old).count() >= MAX_RENAMINGS:
        raise ValidationError(f"A campaign can have at most {MAX_RENAMINGS} renamings.")
    else:
        campaign.renamings.update_or_create(old=old, defaults={"new": new})
    vars(campaign).pop("_names", None)

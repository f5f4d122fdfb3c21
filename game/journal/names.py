"""The player's own names for people, places and quests. `Game.names` has them, by reference."""

from dataclasses import replace

from django.core.exceptions import ValidationError

from game.campaigns.models import Campaign
from rules.campaign.game import Game
from rules.formats.archive.contents import MOST_RENAMINGS
from rules.hero.hero import Hero


def rename(campaign: Campaign, ref: str, name: str) -> None:
    """An empty name puts the game's own back."""
    if name and campaign.notes.exclude(name="").exclude(ref=ref).count() >= MOST_RENAMINGS:
        raise ValidationError(f"A campaign can have at most {MOST_RENAMINGS} renamings.")
    campaign.notes.update_or_create(ref=ref, defaults={"name": name})


def shown_hero(game: Game) -> Hero:
    """A copy to show, and never to play or save."""
    hero = game.hero
    if not game.names:
        return hero
    return replace(hero, name=game.named(game.hero_name), slain_by=game.named(hero.slain_by))

"""A campaign's heroes, as the book and the roster know them."""

from django.utils.safestring import SafeString

from game.campaigns.models import Campaign
from game.drawing.portraits import portrait
from rules import saves
from rules.campaign.game import Game
from rules.hero.hero import Hero
from rules.story.book.sentences import Voice, hero_name
from rules.text.mentions import Ref


def voice_of(campaign: Campaign, game: Game, ref: str) -> Voice:
    pronouns = campaign.notes.filter(ref=ref).values_list("pronouns", flat=True).first()
    return Voice(hero_name(game, ref), pronouns or "")


def set_pronouns(campaign: Campaign, ref: str, pronouns: str) -> None:
    """Like a new name, they are the player's, and undo leaves them alone."""
    if not campaign.notes.filter(ref=ref).update(pronouns=pronouns) and pronouns:
        campaign.notes.create(ref=ref, pronouns=pronouns)


def sheet_of(campaign: Campaign, game: Game, ref: str) -> Hero | None:
    """None for one who has been deleted from the roster."""
    if ref == game.hero_ref:
        return game.hero
    if (lodger := game.campaign.lodger) and lodger.ref == ref:
        return lodger.hero
    rows = campaign.characters.filter(number=list(game.heroes).index(Ref(ref))) if ref in game.heroes else ()
    return next((saves.load(Hero, row.sheet) for row in rows), None)


def face_of(campaign: Campaign, game: Game, ref: str) -> SafeString:
    hero = sheet_of(campaign, game, ref)
    return portrait(hero.face, hero.class_) if hero else portrait(ref)

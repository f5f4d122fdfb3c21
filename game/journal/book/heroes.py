"""A campaign's heroes, as the book and the roster know them."""

from django.db.models import Q
from django.utils.safestring import SafeString

from game.campaigns.models import Campaign
from game.campaigns.modules import ruleset_of
from game.drawing.portraits import face_in, portrait
from rules import saves
from rules.campaign.campaign import Campaign as CampaignState
from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.hero.hero import Hero
from rules.story.book.sentences import Voice, hero_name
from rules.story.book.weights import Book
from rules.text.mentions import Ref, hero_ref


def voice_of(campaign: Campaign, game: Game, ref: str) -> Voice:
    pronouns = campaign.notes.filter(ref=ref).values_list("pronouns", flat=True).first()
    return Voice(hero_name(game, ref), pronouns or "", game.ruleset.one(Book).styles)


def set_pronouns(campaign: Campaign, ref: str, pronouns: str) -> None:
    """Like a new name, they are the player's, and undo leaves them alone."""
    if not campaign.notes.filter(ref=ref).update(pronouns=pronouns) and pronouns:
        campaign.notes.create(ref=ref, pronouns=pronouns)


def victory(campaign: Campaign, state: CampaignState) -> tuple[str, int | None]:
    """Who won, if anybody has, and with what score. Release 1's line has only its words and its day."""
    if not state.won:
        return "", None
    ending = Q(entry__code="tale.ended") | Q(entry__code="", entry__text__startswith="So ended")
    lines = campaign.references.filter(ending, ref__startswith="quest/").values_list(
        "entry__day", "entry__facts"
    )
    for day, facts in lines[:1]:
        by_day = hero_ref(sum(forebear.day < day for forebear in state.forebears))
        return (facts or {}).get("hero", by_day), (facts or {}).get("score")
    return "", None


def sheet_of(campaign: Campaign, game: Game, ref: str) -> Hero | None:
    """None for one who has been deleted from the roster."""
    if ref == game.hero_ref:
        return game.hero
    if (lodger := game.campaign.lodger) and lodger.ref == ref:
        return lodger.hero
    rows = campaign.characters.filter(number=list(game.heroes).index(Ref(ref))) if ref in game.heroes else ()
    return next((saves.load(Hero, row.sheet, ruleset_of(campaign)) for row in rows), None)


def face_of(campaign: Campaign, game: Game, ref: str) -> SafeString:
    if isinstance(person := game.thing(Ref(ref)), Person):
        return face_in(game, person)
    hero = sheet_of(campaign, game, ref)
    return portrait(hero.face, hero.class_) if hero else portrait(ref)

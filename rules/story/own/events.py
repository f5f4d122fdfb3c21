"""Random events, drawn from the people, quests and places of this campaign."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rules.campaign import fog
from rules.campaign.game import Game
from rules.campaign.own_story import MOST_LATELY
from rules.campaign.things import LONGEST_REF, Person
from rules.engine.referee import Referee
from rules.story.own.tables import Inventions
from rules.text.mentions import Ref, is_hero
from rules.text.phrases import Phrase, phrase
from rules.world.hexes import distance

# Takes a key and some options.
Pick = Callable[[str, Sequence[str]], str]
_NEAREST_PLACES = 5
_REMEMBERED = ("person/", "faction/", "place/own-")


def random_event(game: Game, pick: Pick, deed: str = "") -> Phrase:
    """Somebody, what they do, and what it touches."""
    tables, lately = game.ruleset.one(Inventions), game.campaign.own.lately
    actors = [ref for ref in lately if not ref.startswith("place/")]
    who = ""
    while actors and not who:
        actors.remove(chosen := pick("who", actors))
        who = _name(game, chosen)
    sorts = {
        "quest": [quest.name for quest in game.campaign.quests],
        "place": _places(game),
        "other": actors,
        "off the map": [ref for ref in lately if ref.startswith("place/")],
        "matter": list(tables.matters),
    }
    sort = pick("sort", [sort for sort, options in sorts.items() if options])
    what = pick("what", sorts[sort])
    if sort in ("other", "off the map"):
        what = _name(game, what) or pick("matter", tables.matters)
    stranger = who or phrase("event.stranger", trade=pick("trade", tables.trades))
    return phrase("event.drawn", who=stranger, deed=deed or pick("deed", tables.deeds), what=what)


def note_who_came_up(ref: Referee, game: Game) -> None:
    keep_in_mind(game, (about for event in ref.events for about in event.about))


def keep_in_mind(game: Game, refs: Iterable[str]) -> None:
    fresh = dict.fromkeys(
        ref for ref in refs if ref.startswith(_REMEMBERED) and not is_hero(ref) and len(ref) <= LONGEST_REF
    )
    if fresh:
        own = game.campaign.own
        lately = (*(ref for ref in own.lately if ref not in fresh), *fresh)
        game.campaign.own = replace(own, lately=lately[-MOST_LATELY:])


def _name(game: Game, ref: str) -> str:
    """Empty for one who can do no more."""
    thing = game.thing(Ref(ref))
    return "" if thing is None or (isinstance(thing, Person) and thing.status != "about") else thing.name


def _places(game: Game) -> list[str]:
    if game.mapless:
        return []
    known = (site.hex for site in game.sites if fog.knows(game, site.hex))
    nearest = sorted(known, key=lambda spot: distance(game.campaign.hex, spot))
    return [game.name_of(spot) for spot in nearest[:_NEAREST_PLACES]]

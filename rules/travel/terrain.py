"""Each terrain's table, and the Will that a day on it costs."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.game import Game
from rules.campaign.march import POINT
from rules.content.ruleset import STANDARD
from rules.content.schema import Content, Definition
from rules.engine.referee import Referee
from rules.hero import health, pack, rolls
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.items import ITEMS, Item, ItemId
from rules.text.grammar import in_turn, listed
from rules.text.mentions import sentence
from rules.world.hexes import Hex
from rules.world.map import Terrain

Brings = Literal["encounter", "scene"] | None
_BROUGHT = {"encounter": "foes in your way", "scene": "something to see", None: ""}


class Day(Content):
    will: int
    brings: Brings = None
    # The weather costs 1 more Will without the land's clothing.
    exposed: bool = False
    # Pairs: for the stage, and for the chronicle.
    tellings: tuple[tuple[str, str], ...]

    @property
    def summary(self) -> str:
        return _summary(self.will, self.exposed, self.brings)

    def means(self, game: Game) -> str:
        """Its summary for this hex. Nothing wanders into a settlement."""
        return _summary(self.will, self.exposed, None if game.settlement else self.brings)


@cache
def _summary(will: int, exposed: bool, brings: Brings) -> str:
    extras = listed(filter(None, ("harsh weather" * exposed, _BROUGHT[brings])))
    return (
        f"{f'a day that costs {will} Will' if will else 'an easy day'}{f', with {extras}' if extras else ''}"
    )


class Land(Definition):
    section, prefix = "terrain", "terrain"

    id: Terrain
    # How hard it is to cross: 1 to 3.
    score: int
    # The difficulty of foraging.
    forage: int
    clothing: ItemId | None = None
    # Without water, a day costs 1 more Will.
    dry: bool = False
    views: tuple[str, ...]
    # By the face of the Fate roll.
    days: Annotated[tuple[Day, ...], Field(min_length=6, max_length=6)]


LANDS = STANDARD[Land]


def roll_day(ref: Referee, game: Game, *, by_road: bool = False, fed: bool | None = None) -> Day:
    """The book's Fate roll for the hero's hex, and its loss of Will. What it brings is left to the caller.

    Food is eaten if it would help, unless `fed` says how a procedure with daily rations has settled that.
    """
    hero, land = game.hero, LANDS[game.terrain]
    day = _roll_on(ref, game, land, by_road)
    text, line = in_turn(day.tellings, hero.day)
    ref.note(f"{sentence(day.means(game))}.")
    ref.tell(text)
    loss, eased = _loss(hero, land, day, by_road)
    if land.dry and not hero.gear.sustains and pack.spend(hero, "waterskin"):
        eased.append("your waterskin")
    if loss and (pack.spend(hero, "food") if fed is None else fed):
        loss, eased = loss - 1, [*eased, "a day's food"]
    if eased:
        ref.note(f"You are spared {len(eased)} Will by {listed(eased)}.")
    if loss:
        health.hurt(ref, hero, Harm("sheer weariness", "The day wears on you", will=loss))
    if not game.site:
        ref.chronicle(line.format(place=game.place_name))
    return day


def will_range(game: Game, spot: Hex, *, by_road: bool = False, fed: bool | None = None) -> tuple[int, int]:
    """The least and most Will that a day there can cost, after food."""
    hero, land = game.hero, LANDS[game.world.terrain[spot]]
    fed = hero.find("food") is not None if fed is None else fed
    losses = [max(0, _loss(hero, land, day, by_road)[0] - fed) for day in land.days]
    return min(losses), max(losses)


def _roll_on(ref: Referee, game: Game, land: Land, by_road: bool) -> Day:
    days = dict(enumerate(land.days, 1))
    losses = {face: _loss(game.hero, land, day, by_road)[0] for face, day in days.items()}

    def best(face: int) -> bool:
        waylaid = days[face].brings == "encounter" and not game.settlement
        return losses[face] == min(losses.values()) and not waylaid

    purpose = f"A day's travel: {land.id}"
    return days[rolls.fate_table(ref, game.hero, purpose, lambda face: days[face].means(game), best)]


def _loss(hero: Hero, land: Land, day: Day, by_road: bool) -> tuple[int, list[str]]:
    """Before food, with what eased it."""
    sustained = hero.gear.sustains
    clothed = land.clothing is not None and day.exposed and hero.find(land.clothing) is not None
    loss = day.will + (day.exposed and not clothed) + (land.dry and not (sustained or hero.find("waterskin")))
    mount = vehicle(hero, land.id, by_road) or (None if land.id == "water" else hero.find("horse"))
    comforts = (
        ("the road", by_road),
        ("a Traveller's legs", hero.calling.hardy),
        (f"your {mount.noun}" if mount else "", mount),
        ("your cloak", sustained),
    )
    eased = [name for name, present in comforts if present][:loss]
    loss -= len(eased)
    if clothed and land.clothing:
        eased.append(f"your {ITEMS[land.clothing].name.lower()}")
    return loss, eased


def vehicle(hero: Hero, terrain: Terrain, by_road: bool) -> Item | None:
    """What the hero has to ride over this ground, at twice a walker's speed."""
    grounds = ("any", "smooth") if by_road or terrain == "plains" else ("any",)
    return next((item for item in hero.items if item.type.rides in grounds), None)


def least_effort(game: Game, course: Sequence[Hex]) -> int:
    """From the first hex to the last. Unseen ground counts as easy, so that the figure gives nothing away."""
    effort = 0
    for link in pairwise(course):
        terrain = game.world.terrain[link[1]] if link[1] in game.campaign.seen else "plains"
        speed = 2 if vehicle(game.hero, terrain, link in game.world.road_links) else 1
        effort += POINT * LANDS[terrain].score // speed
    return effort

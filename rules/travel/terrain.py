"""Each terrain's table, and the Will that a day on it costs."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.game import Game
from rules.campaign.march import POINT
from rules.content.schema import Content, Definition
from rules.engine.referee import Referee
from rules.hero import health, pack, rolls
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.items import Item, ItemId, ItemKind
from rules.text.grammar import in_turn
from rules.text.phrases import Phrase, phrase
from rules.world.hexes import Hex
from rules.world.map import Terrain

Brings = Literal["encounter", "scene"] | None
_BROUGHT = {"encounter": "day.foes", "scene": "day.sight"}


class Day(Content):
    will: int
    brings: Brings = None
    # The weather costs 1 more Will without the land's clothing.
    exposed: bool = False
    # Pairs: for the stage, and for the chronicle.
    tellings: tuple[tuple[str, str], ...]

    def summary(
        self, say: Callable[[Phrase | str], str], *, in_town: bool = False, priced: bool = True
    ) -> Phrase:
        """Nothing wanders into a settlement. The table's price is left off a day that has been paid for."""
        extras = [say("day.harsh-weather")] if self.exposed else []
        if self.brings and not in_town:
            extras.append(say(_BROUGHT[self.brings]))
        day = phrase("day.easy" if not self.will else "day.tiring" if priced else "day.hard", will=self.will)
        return phrase("day.with", day=day, extras=extras) if extras else day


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


def land_at(game: Game, spot: Hex | None = None) -> Land:
    """By default, the hero's."""
    return game.ruleset[Land][game.world.terrain[spot or game.campaign.hex]]


def roll_day(ref: Referee, game: Game, *, by_road: bool = False, fed: bool | None = None) -> Day:
    """The book's Fate roll for the hero's hex, and its loss of Will. What it brings is left to the caller.

    Food is eaten if it would help, unless `fed` says how a procedure with daily rations has settled that.
    """
    hero, land = game.hero, land_at(game)
    clothed = land.clothing is not None and hero.find(land.clothing) is not None
    thirsty = land.dry and not (hero.gear.sustains or hero.find("waterskin"))
    hardships = [day.will + (day.exposed and not clothed) + thirsty for day in land.days]
    comforts = _comforts(hero, land, by_road)
    losses = [max(0, hardship - len(comforts)) for hardship in hardships]
    row = _roll_on(ref, game, land, losses)
    day, loss, eased = land.days[row], losses[row], comforts[: hardships[row]]

    if clothed and day.exposed and land.clothing:
        eased.append(phrase("eased.by-item", item=hero.ruleset[ItemKind][land.clothing].name.lower()))
    if land.dry and not hero.gear.sustains and pack.spend(hero, "waterskin"):
        eased.append("eased.by-water")
    if loss and (pack.spend(hero, "food") if fed is None else fed):
        loss -= 1
        eased.append("eased.by-food")
    text, line = in_turn(day.tellings, hero.day)
    if ref.attended:
        summary = day.summary(game.say, in_town=bool(game.settlement), priced=False)
        code = "travel.day" if not eased else "travel.day-eased" if loss else "travel.day-spared"
        ref.note(code, day=summary, land=land, face=row + 1, will=loss, by=[game.say(each) for each in eased])
        ref.tell("travel.going", words=text, land=land)
    if loss:
        health.hurt(ref, hero, Harm("sheer weariness", "travel.wears", will=loss))
    if ref.attended and not game.site:
        ref.chronicle("travel.crossed", words=line, place=game.place_name, land=land, will=loss)
    return day


def _roll_on(ref: Referee, game: Game, land: Land, losses: Sequence[int]) -> int:
    """The row, counted from 0. A forecast meets the one that costs this hero most."""
    if not ref.attended:
        return losses.index(max(losses))
    in_town = bool(game.settlement)

    def means(face: int) -> str:
        return game.say(land.days[face - 1].summary(game.say, in_town=in_town))

    def best(face: int) -> bool:
        waylaid = land.days[face - 1].brings == "encounter" and not in_town
        return losses[face - 1] == min(losses) and not waylaid

    return rolls.fate_table(ref, game.hero, phrase("travel.day-roll", terrain=land.id), means, best) - 1


def _comforts(hero: Hero, land: Land, by_road: bool) -> list[Phrase | str]:
    """Each saves 1 Will."""
    comforts: list[Phrase | str] = ["eased.by-road"] if by_road else []
    if hero.calling.hardy:
        comforts.append("eased.by-legs")
    if mount := vehicle(hero, land.id, by_road) or (None if land.id == "water" else hero.find("horse")):
        comforts.append(phrase("eased.by-item", item=mount.noun))
    if hero.gear.sustains:
        comforts.append("eased.by-cloak")
    return comforts


def vehicle(hero: Hero, terrain: Terrain, by_road: bool) -> Item | None:
    """What the hero has to ride over this ground, at twice a walker's speed."""
    grounds = ("any", "smooth") if by_road or terrain == "plains" else ("any",)
    return next((item for item in hero.items if item.type.rides in grounds), None)


def least_effort(game: Game, course: Sequence[Hex]) -> int:
    """From the first hex to the last. Unseen ground counts as easy, so that the figure gives nothing away."""
    effort = 0
    for link in pairwise(course):
        terrain = game.world.terrain[link[1]] if link[1] in game.campaign.seen else "plains"
        by_road = link in game.world.road_links or game.campaign.is_pass(link)
        speed = 2 if vehicle(game.hero, terrain, by_road) else 1
        effort += POINT * game.ruleset[Land][terrain].score // speed
    return effort

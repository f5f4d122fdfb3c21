"""The map in words: what is known of one hex, and the list of known places."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.drawing.emblems import emblem
from rules.campaign import fog
from rules.campaign.game import Game
from rules.dungeon.memory import levels_entered
from rules.story.own.people import residents
from rules.story.own.vows import vows
from rules.story.tale.views import aims
from rules.text.grammar import count, listed
from rules.text.mentions import sentence
from rules.town.hall import holdings
from rules.world.hexes import Hex, code, distance
from rules.world.map import SETTLEMENTS
from rules.world.views import KnownSite, MapView


@dataclass
class HexReport:
    hex: Hex
    name: str
    way: str
    # Whether it is somewhere else, and the hero knows enough to head for it.
    reachable: bool
    lines: list[str] = field(default_factory=list)
    levels: list[int] = field(default_factory=list)
    # As far as the hero knows.
    built_on: bool = False

    @property
    def code(self) -> str:
        return code(self.hex)


class Listing(NamedTuple):
    hex: Hex
    name: str
    note: str
    levels: list[int]
    picture: str


def report(game: Game, view: MapView, spot: Hex) -> HexReport:
    site = next((site for site in view.sites if site.hex == spot), None)
    known = spot in view.terrain or site is not None
    lines = [f"{sentence(_sort(site))}."] if site else []
    lines.append(_lie_of_the_land(view, spot) if spot in view.terrain else "You have not seen this hex.")
    lines += holdings.sights(game, spot)
    lines += [f"{aim.title}: {aim.text}" for aim in aims(game) if aim.goal == spot]
    lines += [
        f"{game.named(hero.name)} {'fell' if hero.end == 'dead' else 'retired'} here on day {hero.day}."
        for hero in game.campaign.forebears
        if hero.hex == spot
    ]
    lines += [f"Your quest: {game.named(vow.name)}." for vow in vows(game) if vow.goal == spot]
    if people := [game.named(person.name) for person in residents(game, spot)]:
        lines.append(f"Here: {listed(people)}.")
    if spot in view.visited and (goods := _goods(game, spot)):
        lines.append(f"Left here: {goods}.")
    return HexReport(
        spot,
        game.name_of(spot) if known else "Unknown country",
        "You are here" if spot == view.here else sentence(fog.directions(game, spot)),
        spot != view.here and (known or spot in view.goals),
        lines,
        levels_entered(game, spot),
        site is not None,
    )


def places(game: Game, view: MapView) -> list[tuple[str, list[Listing]]]:
    """Under their headings, nearest first."""
    found: dict[str, list[Listing]] = {
        "Settlements": [],
        "Dungeons": [],
        "Landmarks": [],
        "Only heard of": [],
    }
    for site in sorted(view.sites, key=lambda site: distance(view.here, site.hex)):
        heading = "Settlements" if site.kind in SETTLEMENTS else f"{sentence(site.kind)}s"
        way = fog.directions(game, site.hex)
        note = sentence(way if site.rumoured else f"{_sort(site)}, {way}")
        levels = levels_entered(game, site.hex) if site.kind == "dungeon" else []
        picture = "" if site.rumoured else emblem(site)
        found["Only heard of" if site.rumoured else heading].append(
            Listing(site.hex, site.name, note, levels, picture)
        )
    return [(heading, listings) for heading, listings in found.items() if listings]


def _sort(site: KnownSite) -> str:
    if site.rumoured:
        return "only heard of"
    done = "cleared" if site.kind == "dungeon" else "explored"
    return ", ".join(
        filter(None, (site.theme or site.kind, "a lair" if site.lair else "", done if site.cleared else ""))
    )


def _lie_of_the_land(view: MapView, spot: Hex) -> str:
    ways = (("a road", view.roads), ("a river", view.rivers))
    features = listed(name for name, steps in ways if any(spot in step for step in steps))
    land = sentence(f"{view.terrain[spot]} with {features}" if features else view.terrain[spot])
    been = "You have been here" if spot in view.visited else "Seen from a distance"
    country = f"{land}, in {fog.DANGER[view.tiers[spot] - 1]} country."
    return country if spot == view.here else f"{country} {been}."


def _goods(game: Game, spot: Hex) -> str:
    heaps = game.atlas.place(spot).heaps
    items, gold = sum(len(heap.items) for heap in heaps), sum(heap.gold + heap.gems for heap in heaps)
    return listed(filter(None, (count(items, "item") if items else "", f"{gold} gold" if gold else "")))

"""What the hero knows of the map, and how they come to know more."""

from itertools import pairwise, takewhile

from rules.campaign.game import Game
from rules.engine.referee import Referee
from rules.text.grammar import count
from rules.world.hexes import Hex, bearing, disc, distance, middlemost, place_ref
from rules.world.map import Site
from rules.world.paths import spread
from rules.world.views import KnownSite, MapView

TRAIL = 12
DANGER = ("settled", "wild", "dangerous", "deadly")


def step_to(game: Game, spot: Hex) -> None:
    campaign = game.campaign
    campaign.came_from, campaign.hex, campaign.district = campaign.hex, spot, "gate"
    campaign.visited = campaign.visited.plus([spot])
    campaign.seen = campaign.seen.plus([spot, *game.world.neighbours(spot)])
    campaign.trail = (*campaign.trail[1 - TRAIL :], spot)


def look_around(game: Game, radius: int) -> None:
    game.campaign.seen = game.campaign.seen.plus(nearby(game, radius))


def nearby(game: Game, radius: int, centre: Hex | None = None) -> list[Hex]:
    reached = spread(centre or game.campaign.hex, game.world.neighbours)
    return [spot for spot, _ in takewhile(lambda step: step[1] <= radius, reached)]


def knows(game: Game, spot: Hex) -> bool:
    return spot in game.campaign.seen or spot in game.campaign.rumoured


def hear_of(game: Game, spot: Hex) -> None:
    game.campaign.rumoured = game.campaign.rumoured.plus([spot])


def unheard_of(game: Game) -> list[Site]:
    """The sites that a rumour could point to. Lairs are for the main quest to reveal."""
    return [site for site in game.sites if not site.lair and not knows(game, site.hex)]


def hear_rumour(ref: Referee, game: Game) -> Site | None:
    here = game.campaign.hex
    nearest = sorted(unheard_of(game), key=lambda site: distance(here, site.hex))[:3]
    if not nearest:
        ref.note("rumour.stale")
        return None
    site = ref.pick("rumour", nearest)
    hear_of(game, site.hex)
    ref.note("rumour.heard", place=game.name_of(site.hex), way=directions(game, site.hex))
    return site


def directions(game: Game, spot: Hex) -> str:
    here = game.campaign.hex
    return "here" if spot == here else f"{count(distance(here, spot), 'hex')} {bearing(here, spot)}"


def pencilled(game: Game) -> tuple[Hex, ...]:
    return game.stack[-1].pencilled if game.stack else ()


def course_ahead(game: Game) -> tuple[Hex, ...]:
    """What is left of the course that the hero is following, from their hex."""
    here, course = game.campaign.hex, game.campaign.march.course
    return course[course.index(here) :] if here in course and course[-1] == game.campaign.heading else ()


def map_view(game: Game, radius: int | None = None, centre: Hex = 0) -> MapView:
    """With a radius, only the country round `centre` or the hero, at a cost that ignores the map's size."""
    world, campaign = game.world, game.campaign
    here, seen = campaign.hex, campaign.seen
    draft = pencilled(game)
    centre = centre or (draft[-1] if draft else here)
    hexes = seen if radius is None else [spot for spot in disc(centre, radius) if spot in seen]
    terrain = {spot: world.terrain[spot] for spot in hexes}
    sites = tuple(
        _known(game, s)
        for s in game.sites
        if knows(game, s.hex) and (radius is None or distance(centre, s.hex) <= radius)
    )
    steps = [(a, b) for a in terrain for b in world.neighbours(a) if a < b and b in terrain]
    flows = [
        step for river in world.rivers if not terrain.keys().isdisjoint(river) for step in pairwise(river)
    ]
    named = (spot for spot in terrain if spot in world.labels or _named_wilds(game, spot))
    labels = {spot: game.name_of(spot) for spot in named}
    return MapView(
        name=world.name,
        width=world.width,
        height=world.height,
        here=here,
        terrain=terrain,
        visited=frozenset(spot for spot in terrain if spot in campaign.visited),
        sites=sites,
        roads=tuple(step for step in steps if step in world.road_links or campaign.is_pass(step)),
        rivers=tuple((a, b) for a, b in flows if a in terrain and b in terrain),
        trail=campaign.trail,
        course=draft or course_ahead(game),
        threat=campaign.plot.threat.hex if campaign.plot and campaign.plot.threat else None,
        pencil=centre if draft else None,
        goals=frozenset(quest.goal for quest in game.pursuits if quest.goal and not quest.done),
        labels=labels if radius else _region_labels(game, list(terrain)) | labels,
        tiers={spot: world.tier(spot) for spot in terrain},
    )


def _named_wilds(game: Game, spot: Hex) -> bool:
    return bool(game.names) and place_ref(spot) in game.names and not game.site_at(spot)


def _region_labels(game: Game, seen: list[Hex]) -> dict[Hex, str]:
    """Each region's name goes on the most central of its seen hexes, once there are a few."""
    regions: dict[int, list[Hex]] = {}
    for spot in seen:
        if not game.site_at(spot):
            regions.setdefault(game.world.regions[spot], []).append(spot)
    return {middlemost(spots): game.region_of(spots[0]) for spots in regions.values() if len(spots) >= 4}


def _known(game: Game, site: Site) -> KnownSite:
    seen, cleared = site.hex in game.campaign.seen, site.hex in game.campaign.cleared
    theme, plot = site.theme if seen else None, game.campaign.plot
    stricken = plot is not None and any(scar.hex == site.hex for scar in plot.scars)
    built = any(site.hex in (each.hexes[0], each.hexes[-1]) for each in game.campaign.holdings)
    return KnownSite(
        site.hex,
        site.kind,
        game.name_of(site.hex),
        not seen,
        cleared,
        bool(site.lair),
        theme,
        stricken,
        built,
    )

"""Finds room for a world's settlements, dungeons and landmarks, at the right distances from home."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from math import atan2, degrees, sqrt

from rules.world.chance import Chance
from rules.world.hexes import Hex, around, centre, distance
from rules.world.map import SETTLEMENTS, Site, Terrain
from rules.world.names import Namer
from rules.world.paths import spread, within
from rules.world.tuning import Overland, Placing

# Trying only so many hexes for each site keeps the largest map quick.
_SHORTLIST = 40


class Surveyor:
    """Places sites on one connected stretch of `ground`. Where it is cramped, the nearest fit will do."""

    def __init__(
        self,
        seed: str,
        terrain: Mapping[Hex, Terrain],
        ground: Sequence[Hex],
        wet: set[Hex],
        namer: Namer,
        overland: Overland,
    ) -> None:
        self.sites: dict[Hex, Site] = {}
        self._terrain, self._ground, self._wet, self._namer = terrain, ground, wet, namer
        self._rules = overland
        self._exits = within(set(ground))
        self._chance = Chance(seed, "sites")
        self._themes = self._chance.deck(list(self._rules.haunts))
        self._plenty = len(ground) / self._rules.usual_land
        self._room = dict.fromkeys(ground, self._rules.elbow_room)

    def survey(self, given: Iterable[Site], labelled: Container[Hex]) -> tuple[Hex, tuple[int, int, int]]:
        """Fills `sites`, and returns the home town and where the danger tiers start."""
        self._labelled = labelled
        for site in given:
            self._add(site)
        self._home = self._found_home()
        self._walk = dict(spread(self._home, self._exits))
        self._away = {spot: distance(self._home, spot) for spot in self._ground}
        self._starts = self._tier_starts()
        wanted = [placing for placing in self._rules.sites for _ in range(self._count(placing))]
        # Lairs go first, so that even the smallest map has its main quest.
        for placing in sorted(wanted, key=lambda placing: (not placing.lair, placing.order)):
            self._place(placing)
        return self._home, self._starts

    def _found_home(self) -> Hex:
        towns = [spot for spot in self._ground if self._settled(spot)]
        options = towns or self._free()
        far_ends = [self._ground[0], self._ground[-1], min(self._ground), max(self._ground)]
        far_ends += [end(self._ground, key=lambda spot: spot % 100) for end in (min, max)]

        def drawbacks(spot: Hex) -> float:
            reach = max(distance(spot, end) for end in far_ends)
            rough = sum(self._going(near) for near in around(spot)) + 8 * self._going(spot)
            off_centre = abs(reach - self._rules.usual_reach)
            return rough / 2 + off_centre * 2 - 3 * (spot in self._wet) + 4 * self._chance.fraction()

        home = min(options, key=drawbacks)
        if not towns:
            self._add(Site(home, "town", ""))
        return home

    def _tier_starts(self) -> tuple[int, int, int]:
        rules = self._rules
        usual_2, usual_3, usual_4 = rules.tier_starts
        roomy = 1 + max(0, sqrt(self._plenty) - 1.1) * rules.tier_growth
        scale = min(roomy, (max(self._away.values()) - 1) / usual_4)
        second = max(3, round(usual_2 * scale))
        third = max(second + 1, round(usual_3 * scale))
        return second, third, max(third + 1, round(usual_4 * scale))

    def _count(self, placing: Placing) -> int:
        if placing.scene and any(site.scene == placing.scene for site in self.sites.values()):
            return 0
        if placing.kind == "city" and any(site.kind == "city" for site in self.sites.values()):
            return 0
        return round(placing.count * self._plenty) if placing.scales else placing.count

    def _stretch(self, away: int, edge: int) -> int:
        """A distance on the usual map, as a distance in the same tier of this one."""
        usual = (1, *self._rules.tier_starts, self._rules.usual_reach + 1)
        here = (1, *self._starts, max(self._starts[-1], *self._away.values()) + 1)
        tier = min(3, sum(away >= start for start in usual[1:]))
        part = (away + edge - usual[tier]) / (usual[tier + 1] - usual[tier])
        return max(here[tier], here[tier] + int(part * (here[tier + 1] - here[tier])) - edge)

    def _place(self, placing: Placing) -> None:
        low, high = placing.away
        # The first dungeons stay a short walk from home however large the map.
        if high > 2:
            low, high = self._stretch(low, 0), self._stretch(high, 1)
        free = self._free()
        fits = [spot for spot in free if low <= self._away[spot] <= high]
        if not fits and free:
            miss = {spot: max(low - self._away[spot], self._away[spot] - high) for spot in free}
            least = min(miss.values())
            fits = [spot for spot in free if miss[spot] == least]
        if not fits:
            return
        theme = next(self._themes) if placing.kind == "dungeon" else None
        liked = self._rules.haunts[theme] if theme else placing.terrain
        if placing.lair:
            apart = {spot: min(self._angle_from_lairs(spot), self._rules.lair_angle) for spot in fits}
            widest = max(apart.values())
            fits = [spot for spot in fits if apart[spot] == widest]
        if len(fits) > _SHORTLIST:
            fits = [self._chance.pick(fits) for _ in range(_SHORTLIST)]
        spot = max(fits, key=lambda spot: self._appeal(spot, placing, liked))
        levels = self._chance.between(*placing.levels)
        self._add(Site(spot, placing.kind, placing.name, theme, levels, placing.lair, placing.scene))
        if placing.haven:
            self._ensure_haven(spot, placing.haven)

    def _angle_from_lairs(self, spot: Hex) -> int:
        """In degrees, as seen from home, to the nearest in bearing of those already placed."""
        home_x, home_y = centre(self._home)

        def bearing(of: Hex) -> int:
            x, y = centre(of)
            return round(degrees(atan2(y - home_y, x - home_x)))

        gaps = (bearing(spot) - bearing(site.hex) for site in self.sites.values() if site.lair)
        return min((abs((gap + 180) % 360 - 180) for gap in gaps), default=180)

    def _appeal(self, spot: Hex, placing: Placing, liked: Sequence[Terrain]) -> float:
        detour = self._walk[spot] - self._away[spot]
        appeal = 2 * self._room[spot] + 3 * (self._terrain[spot] in liked) - detour + self._chance.fraction()
        if placing.kind in SETTLEMENTS:
            return appeal + 2 * (spot in self._wet) - self._going(spot) / 2
        if placing.haven == 1:
            return appeal + 8 * any(self._settled(near) for near in around(spot))
        return appeal

    def _ensure_haven(self, spot: Hex, steps: int) -> None:
        nearby = self._nearby(spot, steps)
        free = [near for near in nearby if near not in self.sites and near not in self._labelled]
        # Lairs are placed before any village, and must not use up the room that the others need.
        if free and len(self._free()) > 4 and not any(map(self._settled, nearby)):
            best = max(
                free,
                key=lambda near: 2 * min(2, self._room[near]) - self._going(near) / 2 - self._walk[near] / 3,
            )
            self._add(Site(best, "village", ""))

    def _add(self, site: Site) -> None:
        if site.kind == "dungeon":
            site = replace(site, theme=site.theme or next(self._themes), levels=site.levels or 1)
        patterns = site.scene if self._namer.knows(site.scene) else site.theme or site.kind
        name = site.name or self._namer.name(patterns)
        self.sites[site.hex] = replace(site, name=name)
        for near, steps in self._nearby(site.hex, self._rules.elbow_room - 1).items():
            self._room[near] = min(self._room.get(near, 0), steps)

    def _nearby(self, spot: Hex, steps: int) -> dict[Hex, int]:
        return dict(takewhile(lambda found: found[1] <= steps, spread(spot, self._exits)))

    def _free(self) -> list[Hex]:
        free = [spot for spot in self._ground if spot not in self.sites]
        return [spot for spot in free if spot not in self._labelled] or free

    def _settled(self, spot: Hex) -> bool:
        return spot in self.sites and self.sites[spot].kind in SETTLEMENTS

    def _going(self, spot: Hex) -> int:
        return self._rules.going[self._terrain.get(spot, "water")]

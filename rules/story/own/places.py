"""Places that the player puts on the map, or only into the story."""

from dataclasses import replace
from typing import Literal, get_args

from rules.campaign import fog
from rules.campaign.campaign import MOST_ANNEXES
from rules.campaign.game import Game
from rules.campaign.things import Locale
from rules.content.schema import Content
from rules.engine.moves import IllegalMove
from rules.engine.referee import Referee
from rules.story.own.fields import Label, new_id
from rules.story.own.people import NEEDS_NAME
from rules.story.own.tables import deal
from rules.world.dungeons import build_plan
from rules.world.hexes import Hex, code, distance
from rules.world.map import Site, Theme
from rules.world.paths import spread

NEAREST_RUMOUR, FURTHEST_RUMOUR = 3, 6
_ENDINGS = {"landmark": "landmarks", "village": "hamlets", "dungeon": "depths"}


class NewPlace(Content):
    name: Label = ""
    kind: Literal["landmark", "village", "dungeon"] = "landmark"
    # "story" is a room, a street or a far country, which has no hex of its own.
    where: Literal["hex", "rumour", "story"] = "rumour"
    # 0 for the hero's.
    hex: Hex = 0
    invent: bool = False


def put(ref: Referee, game: Game, placing: NewPlace) -> None:
    ref.use_spare_dice(game.campaign.turn)
    if not (placing.name or placing.invent):
        raise IllegalMove(NEEDS_NAME)
    name = placing.name or _invented_name(game, placing.kind)
    if placing.where == "story" or game.mapless:
        locale = Locale(new_id(game, name, "place"), name, game.hero.day, game.campaign.hex)
        game.put(locale)
        name = locale.name
        ref.chronicle("own-place.made", place=name)
    else:
        spot = _build(ref, game, placing, name)
        name, way = game.name_of(spot), fog.directions(game, spot)
        ref.note("own-place.mapped", place=name, hex=code(spot))
        ref.chronicle(
            "own-place.here" if spot == game.campaign.hex else "own-place.away", place=name, way=way
        )
    if placing.invent:
        ref.chronicle(
            "own-place.invented", sight=deal(game, "sights"), trouble=deal(game, "troubles"), at=name
        )


def _invented_name(game: Game, kind: str) -> str:
    name = f"{deal(game, 'qualities')} {deal(game, _ENDINGS[kind])}"
    return name if kind == "village" else f"The {name}"


def _build(ref: Referee, game: Game, placing: NewPlace, name: str) -> Hex:
    campaign = game.campaign
    if len(campaign.annexes) >= MOST_ANNEXES:
        raise IllegalMove(f"The map has room for {MOST_ANNEXES} places of yours. More can go off the map.")
    if campaign.rules.ironman and placing.kind != "landmark":
        raise IllegalMove("In ironman you can add only landmarks, since villages and dungeons pay.")
    spot = _somewhere(ref, game) if placing.where == "rumour" else placing.hex or campaign.hex
    if spot not in game.world.terrain:
        raise IllegalMove(f"There is no hex {code(spot)} on this map.")
    if game.site_at(spot):
        raise IllegalMove(f"Hex {code(spot)} has something in it already. Choose another.")
    if placing.kind != "landmark" and game.world.terrain[spot] == "water":
        raise IllegalMove(f"Hex {code(spot)} is under water.")
    site = Site(spot, placing.kind, name)
    if placing.kind == "dungeon":
        levels = 1 + game.world.tier(spot) // 2
        site = replace(site, theme=ref.pick("theme", get_args(Theme)), levels=levels)
        game.atlas.draw(spot, build_plan(game.world, site, ruleset=game.ruleset))
    campaign.annexes += (site,)
    fog.hear_of(game, spot)
    return spot


def _somewhere(ref: Referee, game: Game) -> Hex:
    """For choice, where the hero has not yet looked."""
    here, taken = game.campaign.hex, {site.hex for site in game.sites}
    free = []
    for spot, steps in spread(here, game.world.neighbours):
        if steps > FURTHEST_RUMOUR:
            break
        if (
            distance(here, spot) >= NEAREST_RUMOUR
            and spot not in taken
            and game.world.terrain[spot] != "water"
        ):
            free.append(spot)
    if not free:
        raise IllegalMove(f"There is no empty land {NEAREST_RUMOUR} to {FURTHEST_RUMOUR} hexes away.")
    return ref.pick("somewhere", [spot for spot in free if spot not in game.campaign.seen] or free)

"""What happens when a campaign takes up a module, on its first day or later."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign import fog
from rules.campaign.campaign import MOST_ANNEXES
from rules.campaign.game import Game
from rules.content.modules import Module
from rules.content.ruleset import Ruleset
from rules.engine.referee import Referee
from rules.story.scenes.effects.world import PointTo
from rules.story.scenes.passage import open_scene
from rules.story.scenes.schema import Scene
from rules.story.tale.schema import Tale
from rules.world.handmade import HandmadeDungeon
from rules.world.hexes import Hex, distance
from rules.world.map import Site
from rules.world.names import Namer
from rules.world.paths import spread, within
from rules.world.tuning import Overland, Placing


def tale_chosen(ruleset: Ruleset) -> str | None:
    """None for a short game. Otherwise an added module's tale, or "" to leave it to the seed."""
    if ruleset.short_game:
        return None
    return next((key for module in ruleset.added for key in module.keys(Tale.section)), "")


def begin(ref: Referee, game: Game) -> None:
    # The last scene to open is the first to be played.
    for module in reversed(game.ruleset.added):
        join(ref, game, module)


def has_joined(game: Game, module: Module) -> bool:
    return _tally(module) in game.campaign.tallies


def join(ref: Referee, game: Game, module: Module) -> None:
    """Its sites go on the map, unless one of its scenes is to show the way. Then its first scene opens."""
    game.campaign.tally(_tally(module), 1)
    if game.campaign.dealt > 1:
        ref.chronicle("module.joined", title=module.title)
    effects = (effect for scene in Scene.defined_in(game.ruleset, module) for effect in scene.all_effects())
    secret = {effect.points_to for effect in effects if isinstance(effect, PointTo)}
    for placing in [] if game.mapless else placings(game.ruleset, module, _namer(game)):
        site = next((each for each in game.sites if each.scene == placing.scene), None) or _place(
            game, placing
        )
        if site is None:
            ref.note("module.no-room", place=placing.name)
        elif site.scene not in secret:
            fog.hear_of(game, site.hex)
            ref.note("rumour.heard", place=game.name_of(site.hex), way=fog.directions(game, site.hex))
    if module.start:
        open_scene(ref, game, game.ruleset[Scene][module.start])


def placings(ruleset: Ruleset, module: Module, namer: Namer | None = None) -> Iterator[Placing]:
    for dungeon in HandmadeDungeon.defined_in(ruleset, module):
        yield Placing(
            kind="dungeon", away=dungeon.away, scene=dungeon.id, name=dungeon.name, terrain=dungeon.terrain
        )
    own = {
        site.get("scene")
        for source in module.sources(Overland.section)
        for site in source.table.get("sites", ())
    }
    for placing in ruleset.one(Overland).sites:
        if placing.scene and placing.scene in own:
            rolled = namer.name(placing.scene) if namer and namer.knows(placing.scene) else ""
            name = placing.name or rolled or ruleset[Scene][placing.scene].title
            yield placing.model_copy(update={"name": name})


def _namer(game: Game) -> Namer:
    return Namer(game.world.seed, game.ruleset, (site.name for site in game.sites))


def _tally(module: Module) -> str:
    return f"joined/{module.id}"


def _place(game: Game, placing: Placing) -> Site | None:
    spot = _best_hex(game, placing)
    if spot is None or len(game.campaign.annexes) >= MOST_ANNEXES:
        return None
    site = Site(spot, placing.kind, placing.name, scene=placing.scene)
    if dungeon := game.ruleset[HandmadeDungeon].get(placing.scene):
        plan = dungeon.plan()
        site = replace(site, theme=plan.theme, levels=plan.levels)
        game.atlas.draw(spot, plan)
    game.campaign.annexes += (site,)
    return site


def _best_hex(game: Game, placing: Placing) -> Hex | None:
    """Empty land that can be walked to from home, as near to the wanted distance as there is."""
    world, (low, high) = game.world, placing.away
    land = {spot for spot, terrain in world.terrain.items() if terrain != "water"}
    taken = {game.campaign.hex, *(site.hex for site in game.sites), *world.labels}

    def drawbacks(spot: Hex) -> tuple[int, bool, bool, int, Hex]:
        away = distance(world.home, spot)
        miss = max(0, low - away, away - high)
        return miss, world.terrain[spot] not in placing.terrain, spot in game.campaign.visited, away, spot

    free = (spot for spot, _ in spread(world.home, within(land)) if spot not in taken)
    # A dungeon that was undone may have left its record behind.
    return next((spot for spot in sorted(free, key=drawbacks) if game.atlas.place(spot).delve is None), None)

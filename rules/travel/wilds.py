"""The hero in a hex with no settlement."""

from collections.abc import Iterator

from rules.campaign import belongings, fog
from rules.campaign.game import Game
from rules.dungeon.entrance import enter_move
from rules.engine.dice import Dice
from rules.engine.moves import Move, Prompt, do
from rules.engine.referee import Referee
from rules.story.callings.steps import next_step
from rules.story.quests import progress
from rules.story.scenes.passage import draw_scene, open_scene
from rules.story.scenes.schema import Scene
from rules.story.tale import lairs, scheme
from rules.text.grammar import count
from rules.text.mentions import sentence
from rules.travel import journey
from rules.travel.plotting import plot_move
from rules.travel.terrain import land_at
from rules.world.hexes import Hex, code, distance
from rules.world.map import SETTLEMENTS, Site


def prompt(game: Game) -> Prompt:
    here, site = game.campaign.hex, game.site
    text = Dice(game.world.seed).choice(f"view {here}", land_at(game).views)
    if site and site.kind == "dungeon":
        goes, quiet = (
            ("goes", " Its master is gone.") if here in game.campaign.cleared else ("is said to go", "")
        )
        text += f" The way underground {goes} down {count(site.levels, 'level')}.{quiet}"
    kicker = f"{sentence(game.terrain)} · {fog.DANGER[game.tier - 1]} country · hex {code(here)}"
    return Prompt("wilds", kicker, game.place_name, text, _moves(game, site), journey.facts(game))


def ways_out(game: Game) -> Iterator[Move]:
    heading, steps = game.campaign.heading, journey.Steps(game)
    yield from journey.onward(steps, [heading] if heading else [])
    yield from journey.exits(steps)
    goals = _destinations(game)
    yield from journey.onward(steps, (goal for goal in goals if goal != heading))
    if journey.procedure(game).plots:
        yield plot_move(game, goals)


def _destinations(game: Game) -> list[Hex]:
    """Quest goals, then the nearest known settlements and dungeons. A form takes any other known hex."""
    campaign, here = game.campaign, game.campaign.hex
    known = sorted(
        (s for s in game.sites if s.hex != here and fog.knows(game, s.hex)),
        key=lambda s: distance(here, s.hex),
    )
    threat = scheme.threat(game)
    mentor = next_step(game)
    unfinished = [
        site.hex for site in known if site.kind not in SETTLEMENTS and site.hex not in campaign.cleared
    ]
    return [
        *([threat.hex] if threat else []),
        *(quest.goal for quest in game.pursuits if quest.goal and not quest.done),
        *([mentor.hex] if mentor and not mentor.xp_short else []),
        *[site.hex for site in campaign.annexes if site.hex not in campaign.visited][-1:],
        *[site.hex for site in known if site.kind in SETTLEMENTS][:2],
        *unfinished[:2],
        *(lair.hex for lair in lairs.open_lairs(game)),
    ]


def _moves(game: Game, site: Site | None) -> Iterator[Move]:
    if site and site.kind == "dungeon":
        yield enter_move(game, site)
    elif site and _explorable(game, site):
        label, act = f"Explore {game.place_name}", do(_explore, game, site)
        yield Move("explore", label, act, "See what is here", "telescope", role="explore")
    yield from progress.hunts(game)
    yield from ways_out(game)
    yield from journey.procedure(game).pastimes(game)
    yield from belongings.heap_moves(game, "quick")


def _explorable(game: Game, site: Site) -> bool:
    """What is at one of the player's landmarks is for the player to say."""
    unexplored = site.hex not in game.campaign.cleared and site.hex in game.world.site_at
    return unexplored or _adventure(game, site)


def _adventure(game: Game, site: Site) -> bool:
    """The house rule speaks only for the adventures that come with every game."""
    scene = game.ruleset[Scene].get(site.scene)
    chosen = (module.id for module in game.ruleset.added)
    return scene is not None and (game.campaign.rules.adventures or scene.module in chosen)


def _explore(ref: Referee, game: Game, site: Site) -> None:
    """An adventure keeps its own count of what has been done. Any other landmark has one scene to give."""
    if not ref.attended:
        return
    if _adventure(game, site):
        open_scene(ref, game, game.ruleset[Scene][site.scene])
    else:
        game.campaign.cleared = game.campaign.cleared.plus([site.hex])
        if not draw_scene(ref, game, "landmark"):
            ref.tell("landmark.only-a-view")

"""Going underground."""

from rules.campaign import belongings, calendar
from rules.campaign.atlas import Delve
from rules.campaign.game import Game
from rules.dungeon import alarm, mechanisms
from rules.dungeon.crawl import Crawl
from rules.dungeon.rooms import walk_into
from rules.dungeon.signs import reading
from rules.dungeon.workings import master_stands, mechanism_here
from rules.engine.moves import Group, Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Stakes
from rules.hero import pack
from rules.hero.hero import Hero
from rules.story.quests import endings
from rules.story.tale import lairs
from rules.text.grammar import listed
from rules.world.dungeons import build_plan
from rules.world.map import Site

# The chronicle tells of one descent a day.
_TOLD = "descent"


def enter_move(game: Game, site: Site) -> Move:
    hero = game.hero
    note, refusal, burnt = "You have your own light", "", ""
    if not hero.makes_light:
        below = hero.copy()
        below.holding_light = True
        used = (item for item in hero.items if item.place == "worn" or item in hero.gear.bows)
        stowed = listed((item.noun for item in dict.fromkeys(used) if below.gear.hampered(item)), "or")
        pack.draw_spare(below)
        burnt, note = fuel(hero), f"Leaves no hand for your {stowed}" if stowed else ""
        if stowed and not below.gear.weapon:
            note += ", so you will fight with your fists"
        if not burnt:
            refusal = "You need a torch, or a lantern and oil."
        elif not below.alive:
            refusal = f"With your wounds, putting away the {stowed} would kill you."
    refusal = lairs.sealed(game, site) or refusal or belongings.too_heavy(hero)
    group: Group = "quick" if site.hex in game.campaign.cleared else "main"
    label, act = f"Enter {game.place_name}", do(_enter, game, site)
    stakes = Stakes(uses=(burnt,) if burnt else ())
    return Move("enter", label, act, note, "door-open", group, refusal, role="enter", stakes=stakes)


def fuel(hero: Hero) -> str:
    """What would be burnt to see by, if there is anything."""
    if hero.find("lantern") and hero.find("oil"):
        return "oil"
    return "torch" if hero.find("torch") else ""


def _enter(ref: Referee, game: Game, site: Site) -> None:
    hero = game.hero
    if game.atlas.plan(site.hex) is None:
        game.atlas.draw(site.hex, build_plan(game.world, site, ruleset=game.ruleset))
    if not hero.makes_light:
        pack.spend(hero, fuel(hero))
        hero.holding_light = True
    hero.underground = True
    pack.draw_spare(hero)
    delve = game.here.delve
    if delve is None:
        game.change_here(delve=Delve(generation=game.generation))
        ref.tell("dungeon.approach", words=game.plan.text)
        if mechanism := mechanism_here(game):
            ref.tell("mechanism.explained", words=mechanism.rule)
        if ability := reading(game):
            ref.aside("sign.read", "tale", ability=ability.name.lower())
        ref.chronicle("dungeon.first-descent", place=game.place_name, nth=len(game.campaign.cleared))
    elif delve.generation < game.generation and endings.restocks(game, site.hex):
        # The doors stay as they were left, but every room has to be walked into afresh.
        game.change_here(delve=Delve(opened=delve.opened, generation=game.generation))
        ref.tell("dungeon.restocked")
        ref.chronicle("dungeon.old-map", place=game.place_name)
    else:
        if not calendar.wait_left(game, _TOLD):
            ref.chronicle("dungeon.went-back", place=game.place_name, nth=game.campaign.turn)
        if master_stands(game) and len(delve.known) > 1:
            alarm.come_back(ref, game)
            mechanisms.stir(ref, game, "return")
    game.change_delve(day=hero.day, unseen=frozenset())
    calendar.start_wait(game, _TOLD, 1)
    game.push(Crawl())
    walk_into(ref, game, 0, 0)

"""Going underground."""

from rules.campaign import belongings, calendar
from rules.campaign.atlas import Delve
from rules.campaign.game import Game
from rules.campaign.tellings import TELLINGS, retell
from rules.dungeon.crawl import Crawl
from rules.dungeon.rooms import walk_into
from rules.engine.moves import Group, Move, do
from rules.engine.referee import Referee
from rules.hero import pack
from rules.hero.hero import Hero
from rules.story.quests import endings, tale
from rules.text.grammar import listed
from rules.world.dungeons import build_plan
from rules.world.map import Site

# The chronicle tells of one descent a day.
_TOLD = "descent"


def enter_move(game: Game, site: Site) -> Move:
    hero = game.hero
    hint, refusal = "You have your own light", ""
    if not hero.makes_light:
        below = hero.copy()
        below.holding_light = True
        stowed = listed(
            item.noun for item in hero.items if item.place == "worn" and below.gear.hampered(item)
        )
        fuel = _fuel(hero)
        hint = f"Burns 1 {fuel or 'torch'}{f', and leaves no hand for your {stowed}' if stowed else ''}"
        if not fuel:
            refusal = "You need a torch, or a lantern and oil."
        elif not below.alive:
            refusal = f"With your wounds, putting away the {stowed} would kill you."
    refusal = tale.sealed(game, site) or refusal or belongings.too_heavy(hero)
    group: Group = "quick" if site.hex in game.campaign.cleared else "main"
    return Move("enter", f"Enter {site.name}", do(_enter, game, site), hint, "door-open", group, refusal)


def _fuel(hero: Hero) -> str:
    if hero.find("lantern") and hero.find("oil"):
        return "oil"
    return "torch" if hero.find("torch") else ""


def _enter(ref: Referee, game: Game, site: Site) -> None:
    hero = game.hero
    if game.atlas.plan(site.hex) is None:
        game.atlas.draw(site.hex, build_plan(game.world, site))
    if not hero.makes_light:
        pack.spend(hero, _fuel(hero))
        hero.holding_light = True
    hero.underground = True
    pack.draw_spare(hero)
    delve = game.here.delve
    if delve is None:
        game.change_here(delve=Delve(generation=game.generation))
        ref.tell(game.plan.text)
        retell(ref, game, TELLINGS.first_descent, len(game.campaign.cleared))
    elif delve.generation < game.generation and endings.restocks(game, site.hex):
        # The doors stay as they were left, but every room has to be walked into afresh.
        game.change_here(delve=Delve(opened=delve.opened, generation=game.generation))
        ref.tell("New tenants have moved in since the map was made.")
        ref.chronicle("Followed an old map down.")
    elif not calendar.wait_left(game, _TOLD):
        retell(ref, game, TELLINGS.went_back, game.campaign.turn)
    calendar.start_wait(game, _TOLD, 1)
    game.push(Crawl())
    walk_into(ref, game, 0, 0)

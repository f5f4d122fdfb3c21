"""Games in every kind of situation, reached by playing, and their campaign files."""

import json
from dataclasses import replace
from functools import cache
from itertools import chain
from random import Random

from rules import saves
from rules.additions import vacant_hexes
from rules.campaign import fog
from rules.campaign.activity import Activity
from rules.campaign.march import March
from rules.campaign.shop import Keeper, Shop, Week
from rules.dungeon.garrison import Threshold
from rules.encounters.hazard import Hazard
from rules.play import play
from rules.prompts import legal_moves
from rules.story.callings.rewards import Rewarding
from rules.story.own.scenes import Framed
from rules.story.own.vows import VowKept
from rules.story.quests.endings import Curtain, Triumph
from rules.story.quests.notices import make_quest
from rules.town.lodgers import Recruiting
from rules.town.shop.front import Shopfront
from rules.town.shop.staff import Hiring
from rules.world.dungeons import build_plan
from tests.rules.standard import MONSTERS, TRAPS
from tests.rules.table import Table, item

WEIGHTS = {"main": 10, "exit": 3, "offer": 3, "far": 1, "pack": 0.1, "table": 1, "more": 0.3}
RULES = ({}, {"real_dice": True}, {"travel": "points", "always_ask": True}, {"travel": "watches"})
TRAITS = {
    "paused": lambda game: game.rewind and game.rewind.question,
    "offer": lambda game: game.rewind and game.rewind.offers,
    "ankh": lambda game: game.ankh,
    "quest": lambda game: game.jobs,
    "shop": lambda game: game.campaign.shop,
    "annexe": lambda game: game.campaign.annexes,
    "successor": lambda game: game.campaign.forebears and not game.stack,
    "course": lambda game: game.campaign.march.course,
    "heap": lambda game: game.here.heaps,
}


def any_move(game, chance):
    moves = legal_moves(game)
    return chance.choices(moves, [WEIGHTS.get(move.group, 2) for move in moves])[0].id


def wanderings(seed, moves):
    """Each state of one random game."""
    kit = ("sword", "goggles-of-seeing", "mule", *["ankh"] * (seed % 3 == 0))
    sheet = {"base_vitality": 3 + seed % 2 * 12, "fate": 3, "xp": 6, "gold": 300}
    table = Table("fighter", *kit, rules=RULES[seed % 4], **sheet)
    game, chance = table.game, Random(seed)
    if seed % 3 == 1:
        game = play(game, "add-resident", {"monster": MONSTERS["goblin"].called("Snag")}).game
        plan = replace(build_plan(game.world, game.world.lairs[0]), name="The Annexe")
        game = play(game, "place-dungeon", {"hex": vacant_hexes(game)[0], "plan": plan}).game
    elif seed % 3 == 0:
        game = play(table.at_dungeon().game, "enter").game
    for _ in range(moves):
        game = play(game, any_move(game, chance)).game
        yield game


def rarities():
    """What random play seldom reaches."""

    def within(*activities, **campaign):
        game = Table("fighter", "sword", gold=100).game
        game.stack = list(activities)
        vars(game.campaign).update(campaign)
        return game

    home = within().world.home
    shop = Shop(home, Keeper("Nan", 1), 0, 3, 0, 0, partners=("Bo",), loot=(item("axe"),), ledger=(Week(0),))
    hunter = within(quests=(make_quest(within(), "bounty", "rats"),))
    fog.step_to(hunter, hunter.jobs[0].goal)
    at_last_door = Table("bard").delve({"foes": ("orc",), "master": True}, lair=1).play("door:0").game
    at_last_door.stack[1:] = [Threshold()]
    return [
        at_last_door,
        Table("fighter", xp_earned=3).play("recruit").game,
        within(Shopfront(), shop=shop),
        within(Shopfront(), Hiring(), shop=shop),
        within(Hazard(trap=next(iter(TRAPS)))),
        within(Triumph(told=True), seals=frozenset({1, 2, 3, 4})),
        play(hunter, "hunt:rats").game,
        within(Curtain(text="So that is that.")),
        within(Recruiting()),
        within(Framed(title="At the ford", since=0)),
        within(VowKept(title="Find Maren"), won=True),
        Table("trickster", xp_earned=99).play("hall").play("calling").game,
        Table().play("rule-treasure").game,
        within(Rewarding(giver="Nan", text="Take one.", items=("axe",))),
        within(march=March(course=(home, within().world.neighbours(home)[0]))),
    ]


def wanted():
    ours = {kind for kind, each in Activity.kinds.items() if each.__module__.startswith("rules.")}
    return ours | TRAITS.keys()


@cache
def situations():
    """The first state to show each activity or trait, by its name.

    A test checks that none is missing: an error here is not cached, so every caller would search again.
    """
    names, found = wanted(), {}
    for game in chain(rarities(), *(wanderings(seed, 250) for seed in range(30))):
        shown = {each.kind for each in game.stack} | {name for name, has in TRAITS.items() if has(game)}
        found |= dict.fromkeys(shown - found.keys(), game)
        if found.keys() >= names:
            break
    return dict(sorted(found.items()))


def document(game):
    """Its campaign file, as JSON values, put together without the exporter."""
    save, home = json.loads(saves.save_game(game)), game.world.home
    roll = {"kind": "roll", "text": "Luck", "roll": {"faces": [2, 5], "result": 5, "needed": 4}}
    line = {"turn": 0, "rank": 0, "day": 0, "hex": home, "kind": "line", "hidden": False, "text": "Set out."}
    return {
        "format": "scrawl-campaign",
        "version": 2,
        "title": "A tale",
        "state": save["state"],
        "world": save["world"],
        "heroes": [{"number": saves.hero_number(game), "sheet": save["hero"]}],
        "plans": [{"hex": int(spot), "saved": plan} for spot, plan in save["plans"].items()],
        "places": [{"hex": int(spot), "saved": place} for spot, place in save["places"].items()],
        "things": [{"ref": f"{each['sort']}/{each['id']}", "saved": each} for each in save["things"]],
        "notes": [
            {"ref": "person/own-nan", "original": "Nan", "hex": home, "text": "Keeps goats.", "closed": None},
            {"ref": f"place/{home:04d}", "name": "Goatham", "hex": None, "text": "Home.", "closed": None},
        ],
        "entries": [
            line | {"earlier": ["Left."], "events": [roll]},
            line | {"rank": 1, "kind": "writing", "text": "Met [[Nan]].", "earlier": None, "events": []},
        ],
    }


def encoded(file):
    return json.dumps(file).encode()

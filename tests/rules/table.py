"""A game in a chosen situation, played with scripted dice.

t = Table("fighter", "sword", "luck ring", xp=1).fight("orc")
t.play("attack", 2, 5)
assert t.foes == [2]
"""

from dataclasses import replace
from functools import cache

from rules.campaign import fog
from rules.campaign.house_rules import HouseRules
from rules.campaign.plot import Plot
from rules.combat.monsters import Monster
from rules.content.ruleset import STANDARD
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms
from rules.engine.dice import ScriptedDice
from rules.hero import pack
from rules.hero.classes import HeroClass
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.play import new_game, play
from rules.prompts import legal_moves, prompt
from rules.rulesets import ruleset_with
from rules.saves import load_game, save_game
from rules.world.generation import generate_world
from rules.world.plan import Door, Plan, Room

world = cache(generate_world)


def with_module(text):
    """The standard ruleset, and these sections besides."""
    return ruleset_with(f'[module]\nid = "test"\ntitle = "Test"\n{text}')


def item(name, ruleset=STANDARD):
    """From "sword", or with its make, "masterwork sword"."""
    *make, kind = name.split()
    return Item(kind, *make, ruleset=ruleset)


def plan(*rooms, doors=()):
    """An entrance and then a row of rooms, each given as a dict of fields. `doors` are their kinds."""
    built = [
        replace(Room(at, 1, at * 5, 0, 3, 3, f"Room {at}", f"This is room {at}."), **fields)
        for at, fields in enumerate(({}, *rooms))
    ]
    kinds = (*doors, *["open"] * len(rooms))
    ways = [Door(at, at, at + 1, kinds[at], ((at * 5 + 3, 1), (at * 5 + 4, 1))) for at in range(len(rooms))]
    return Plan("The Cellar", "Steps go down.", "caves", 1, "Old Grin", tuple(built), tuple(ways))


class Table:
    """The hero starts at home, with only the items named, and no Fate or XP unless `sheet` gives some."""

    def __init__(
        self, class_="fighter", *items, rules=None, seed="table", ruleset=STANDARD, tale="", **sheet
    ):
        sheet = {"fate": 0, "xp": 0, "spells": ruleset[HeroClass][class_].spells, **sheet}
        hero = Hero("Ada", class_, ruleset=ruleset, **sheet)
        for name in items:
            pack.add(hero, item(name, ruleset))
        self.turn = new_game(
            hero, world(seed, ruleset=ruleset), HouseRules(**rules or {}), secret="table", tale=tale
        )
        self.game = self.turn.game
        if tale == "":
            # Unless a test names a tale, no villain interrupts it.
            self.game.campaign.plot = Plot()

    def play(self, move, *faces, **fields):
        """The move must roll exactly these dice. One that stops to save the hero has rolled them all."""
        dice = ScriptedDice(faces, seed=str(self.game.campaign.turn))
        self.turn = play(self.game, move, fields, dice=dice)
        assert not dice.left, f"{move} left {dice.left} unrolled"
        self.game = self.turn.game
        return self

    def take(self, option, *faces, nth=0):
        """Answer the open question, or take up the nth open offer that has this option."""
        matches = [move for move in self.moves if _option_of(move).startswith(option)]
        assert matches, f"{option} is not on offer among {list(self.moves)}"
        return self.play(matches[nth], *faces)

    def use(self, prefix, *faces):
        """Play the first move that starts like this, where the rest of its id is a place in the pack."""
        matches = [move for move in self.moves if move.startswith(prefix)]
        assert matches, f"{prefix} is not among {list(self.moves)}"
        return self.play(matches[0], *faces)

    def handle(self, verb, name):
        """`verb` is one of worn, pack, mule, horse, drop and sell."""
        at = next(at for at, held in enumerate(self.hero.items) if _is(held, name))
        return self.play(f"{verb}:{at}")

    def meet(self, *foes, **terms):
        self.game.rewind = None
        self.game.push(
            Meeting(
                monsters=tuple(self.game.ruleset[Monster][foe] for foe in foes),
                terms=Terms("A meeting", **terms),
            )
        )
        return self

    def fight(self, *foes, dice=(), **terms):
        return self.meet(*foes, **terms).play("fight", *dice)

    def lucky(self, move):
        """Every die shows a six."""
        self.turn = play(self.game, move, dice=ScriptedDice([6] * 200))
        self.game = self.turn.game
        return self

    def finish_fight(self):
        while self.scene == "fight" and not self.asking:
            self.lucky("attack")
        return self

    def pocket(self):
        """Roll any treasure that is waiting and throw it away, so that it cannot overload the hero."""
        items = self.hero.items
        while self.scene == "treasure":
            self.game = play(self.game, next(iter(self.moves))).game
        self.hero.items, self.hero.gold, self.hero.gems = items, 0, 0
        return self

    def stand_at(self, spot):
        fog.step_to(self.game, spot)
        return self

    def at_dungeon(self, layout=None, lair=0):
        """Outside the nearest dungeon or the given lair, with this plan in place of its own."""
        world = self.game.world
        sites = (site for site in world.sites if site.kind == "dungeon" and site.lair == lair)
        site = min(sites, key=lambda site: world.tier(site.hex))
        if layout:
            self.game.atlas.draw(site.hex, layout)
        return self.stand_at(site.hex)

    def delve(self, *rooms, doors=(), lair=0):
        """Into the entrance of a `plan`. The hero needs a light."""
        return self.at_dungeon(plan(*rooms, doors=doors), lair).play("enter")

    def retire(self):
        self.hero.xp_earned = max(self.hero.xp_earned, 3)
        return self.play("retire")

    def reload(self):
        self.game = load_game(save_game(self.game))
        return self

    @property
    def hero(self):
        return self.game.hero

    @property
    def scores(self):
        return self.hero.vitality, self.hero.will

    @property
    def kit(self):
        return [" ".join(filter(None, (held.make, held.kind))) for held in self.hero.items]

    @property
    def foes(self):
        """Each foe's Vitality."""
        return [card.vitality for card in prompt(self.game).foes]

    @property
    def scene(self):
        return prompt(self.game).scene

    @property
    def moves(self):
        return {move.id: move for move in legal_moves(self.game)}

    @property
    def offers(self):
        """The options of the open question or offers."""
        return [option for option in map(_option_of, self.moves) if option]

    @property
    def asking(self):
        return bool(self.game.rewind and self.game.rewind.question)

    @property
    def codes(self):
        """Of the last move's events."""
        return [event.code for event in self.turn.events]

    def event(self, code):
        """The last move's only event with this code."""
        (found,) = (event for event in self.turn.events if event.code == code)
        return found

    @property
    def rolls(self):
        return [event.roll for event in self.game.recent if event.roll]


def _option_of(move):
    kind, _, rest = move.partition(":")
    return {"answer": rest, "redo": rest.partition(":")[2]}.get(kind, "")


def _is(held, name):
    wanted = item(name)
    return (held.kind, held.make) == (wanted.kind, wanted.make)

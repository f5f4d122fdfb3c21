"""A made-to-order map: plains, with a chosen strip of hexes running south from the hero."""

from dataclasses import replace

from rules.campaign.hexset import NOWHERE
from rules.content.ruleset import STANDARD
from rules.engine.dice import Dice
from rules.play import play
from rules.prompts import prompt
from rules.story.scenes.needs import pool
from rules.travel.points.reserve import foul_weather
from rules.world.hexes import hex_at
from rules.world.map import Site
from tests.rules.table import Table

START, HOME = 502, 101
HEXES = [hex_at(column, row) for column in range(1, 10) for row in range(1, 17)]
FOOD = ("food",) * 4


class Sixes(Dice):
    def face(self, key):
        return 6


class Country(Table):
    """Every hex has been visited unless `new`, and the weather is fair for a week unless `foul`."""

    def __init__(self, travel, strip="", *items, road=False, town=0, new=False, foul=False, **sheet):
        rules = {"travel": travel, "checks": sheet.pop("checks", 1)}
        super().__init__(sheet.pop("class_", "priest"), *items, rules=rules, **sheet)
        game = self.game
        game.world = replace(
            game.world,
            terrain=dict.fromkeys(HEXES, "plains") | dict(enumerate(strip.split(), START + 1)),
            regions=dict.fromkeys(HEXES, 0),
            roads=(tuple(range(START, START + 14)),) * road,
            rivers=(),
            sites=(Site(HOME, "town", "Home"), *[Site(START + town, "village", "Endby")] * bool(town)),
            home=HOME,
            tier_starts=(50, 60, 70),
        )
        game.campaign.visited = NOWHERE.plus([] if new else HEXES)
        game.campaign.seen, game.campaign.rumoured = NOWHERE.plus(HEXES), NOWHERE
        game.campaign.tallies = {f"festival-{scene.id}": 9 for scene in pool(STANDARD, "festival")}
        self.stand_at(START)
        while [foul_weather(game, ahead) for ahead in range(7)] != [foul, *[False] * 6]:
            game.hero.day += 1
        self.first_day = game.hero.day

    def go(self, *faces):
        return self.play(f"go:{self.game.campaign.hex + 1}", *faces)

    def luckily(self, move, **fields):
        self.turn = play(self.game, move, fields, dice=Sixes(""))
        self.game = self.turn.game
        return self

    def refusal(self, key):
        return next(move.refusal for move in prompt(self.game).moves if move.id == key)

    def stroll(self, hexes):
        for _ in range(hexes):
            self.luckily(f"go:{self.game.campaign.hex + 1}")
        return self

    @property
    def ahead(self):
        return self.moves[f"go:{self.game.campaign.hex + 1}"]

    @property
    def progress(self):
        """Hexes gone, and nights passed."""
        return self.game.campaign.hex - START, self.hero.day - self.first_day

    @property
    def facts(self):
        return dict(prompt(self.game).facts)

    @property
    def conditions(self):
        return {held.kind for held in self.hero.conditions}

    @property
    def food(self):
        return self.kit.count("food")

    @property
    def said(self):
        return " ".join(event.text for event in self.game.recent)

    @property
    def doing(self):
        return self.game.stack[-1].kind if self.game.stack else None

import pytest

from rules.campaign.house_rules import HouseRules
from rules.engine.dice import ScriptedDice
from rules.hero.creation import create_hero
from rules.play import new_game, play
from rules.prompts import legal_moves, prompt
from rules.saves import load_game, save_game
from rules.world.generation import generate_world


class Visit:
    """A game that is played by move id, keeping its events."""

    def __init__(self, game):
        self.game, self.events = game, []

    @property
    def hero(self):
        return self.game.hero

    @property
    def shop(self):
        return self.game.campaign.shop

    @property
    def page(self):
        return prompt(self.game)

    @property
    def moves(self):
        return {move.id: move for move in self.page.moves}

    @property
    def legal(self):
        return [move.id for move in legal_moves(self.game)]

    @property
    def people(self):
        return [event.text for event in self.events if event.code == "person.met"]

    def play(self, *moves, faces=None, **fields):
        for move in moves:
            turn = play(self.game, move, fields, dice=faces and ScriptedDice(faces))
            self.game = turn.game
            self.events += turn.events
        return self

    def at(self, kind):
        return next(at for at, item in enumerate(self.hero.items) if item.kind == kind)

    def reload(self):
        again = load_game(save_game(self.game))
        assert again == self.game
        self.game = again


@pytest.fixture(scope="session")
def world():
    return generate_world("shopkeeping")


@pytest.fixture
def visit(world):
    """A new hero in the home town, a village, or a district of the city, with these changes to the sheet."""

    def begin(where="town", class_="fighter", rules=None, secret="secret", **sheet):
        game = new_game(create_hero("Ada", class_), world, HouseRules(**rules or {}), secret).game
        if where != "town":
            kind = "village" if where == "village" else "city"
            game.campaign.hex = next(site.hex for site in world.sites if site.kind == kind)
        if where not in ("town", "village"):
            game.campaign.district = where
        for field, value in sheet.items():
            assert hasattr(game.hero, field)
            setattr(game.hero, field, value)
        return Visit(game)

    return begin

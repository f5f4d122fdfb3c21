"""A table with one of the cast on the stage."""

from dataclasses import replace

from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.story.cast import roster
from rules.story.scenes import drawing
from rules.story.scenes.passage import Passage
from rules.travel.arrival import MOST_DIVERSIONS
from tests.rules.adventures.visit import Visit
from tests.rules.table import Table


class Company(Visit):
    def __init__(self, *args, **sheet):
        Table.__init__(self, *args, **{"gold": 30, **sheet})

    def person(self, part):
        return roster.find(self.game, f"person/cast-{part}")

    def change(self, part, **fields):
        self.game.put(replace(self.person(part), **fields))
        return self

    def stage(self, scene, part):
        self.change(part)
        self.game.campaign.played += (scene,)
        self.game.push(Passage(scene=scene, who=f"person/cast-{part}"))
        return self

    def wake_on(self, day):
        """After a night at the inn, with no festival."""
        self.hero.day, self.hero.diversions = day - 1, MOST_DIVERSIONS
        return self.lucky("inn")

    def draws(self, where, times=40):
        drawn = (drawing.draw(Referee(Dice(str(n))), self.game, where) for n in range(times))
        return [each for each in drawn if each]

"""A table at an adventure's site, with choices made by their labels."""

from rules.story.scenes import counts
from rules.story.scenes.passage import Passage
from rules.story.scenes.schema import Scene
from tests.rules.table import Table


class Visit(Table):
    def __init__(self, adventure, *args, **sheet):
        super().__init__(*args, **sheet)
        self.site = next(site for site in self.game.sites if site.scene == adventure)

    def explore(self):
        return self.stand_at(self.site.hex).play("explore")

    def begin(self, scene):
        """Where a scene drawn in town would be."""
        self.game.push(Passage(scene=self.game.ruleset[Scene][scene].id))
        return self

    def button(self, label):
        matches = [move for move in self.moves.values() if move.label.startswith(label)]
        assert len(matches) == 1, f"{label!r} among {[move.label for move in self.moves.values()]}"
        return matches[0]

    def choose(self, label, *faces):
        return self.play(self.button(label).id, *faces)

    def succeed(self, *labels):
        for label in labels:
            self.lucky(self.button(label).id)
        return self

    def leave_treasure(self):
        while self.scene == "treasure":
            self.lucky(next(move.id for move in self.moves.values() if move.group == "main"))
        return self

    def count(self, tally):
        return counts.read(self.game, tally)

    def reported(self, code):
        return [event.text for event in self.turn.events if event.code == code]

    @property
    def at(self):
        """The scene on the stage, if any."""
        return getattr(self.game.stack[-1], "scene", None) if self.game.stack else None

    @property
    def finished(self):
        return self.site.hex in self.game.campaign.cleared

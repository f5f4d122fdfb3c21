"""The part of hero creation that begins the story."""

from random import Random
from typing import Any

from django import forms

from game.journal.forms import LineField
from rules.content.ruleset import STANDARD
from rules.story.own.fields import LONGEST_LINE, LONGEST_NAME
from rules.story.own.opening import Opening
from rules.story.own.tables import Inventions

WAYS = (
    ("tale", "SCRAWL's tale", "A world, a villain and a clock. Add your own story whenever you like."),
    ("own", "My own tale", "A world, but no villain. What you want is the ending."),
    ("referee", "Just referee", "No map. The sheet, dice and fights, for a printed module."),
)


class OpeningForm(forms.Form):
    mode = forms.ChoiceField(choices=[way[:2] for way in WAYS], initial="tale", required=False)
    past = LineField("A past", LONGEST_LINE, label="Who were you?", required=False)
    want = LineField("A want", LONGEST_NAME, label="What do you want?", required=False)
    title = LineField("A title", LONGEST_NAME, label="The campaign's title", required=False)
    ways = WAYS

    def clean(self) -> dict[str, Any]:
        for name, value in list(self.cleaned_data.items()):
            if any(letter < " " for letter in value):
                self.add_error(name, "That holds a character which cannot be printed.")
        return self.cleaned_data

    @property
    def questions(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Each with answers to roll, shuffled."""
        tables = STANDARD.one(Inventions)
        asked = (("past", tables.pasts), ("want", tables.vows))
        return [(self[name], Random().sample(answers, len(answers))) for name, answers in asked]

    @property
    def opening(self) -> Opening:
        data = self.cleaned_data
        return Opening(mode=data["mode"] or "tale", past=data["past"], want=data["want"])

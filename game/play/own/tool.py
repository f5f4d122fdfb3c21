"""What the toolbar's forms share. They sit in one HTML form with the writing box, so no tool loses text."""

from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from game.campaigns.store import LoadedCampaign
from game.journal.forms import LineField, TextField
from game.journal.models import MAX_TEXT
from rules.campaign import fog
from rules.story.own.fields import LONGEST_NAME
from rules.world.hexes import distance


def words_field(
    label: str, example: str = "", limit: int = LONGEST_NAME, *, required: bool = False
) -> LineField:
    widget = forms.TextInput({"placeholder": example})
    return LineField(f"“{label}”", limit, label=label, required=required, widget=widget)


def somebody_field(label: str, sort: str, example: str = "") -> LineField:
    field = words_field(label, example)
    field.widget.attrs["data-completes"] = sort
    return field


def note_field(label: str) -> TextField:
    """It goes in the notes, so undo leaves it alone."""
    return TextField("A note", MAX_TEXT, label=label, required=False, widget=forms.Textarea)


def number_field(label: str, least: int, most: int, initial: int | None = None) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, initial=initial, required=False)


def one_of_field(
    label: str, choices: list[tuple[int, str]], initial: int | None = None
) -> forms.IntegerField:
    """The rules judge the number, so one that is not listed is still accepted."""
    return forms.IntegerField(
        label=label, widget=forms.Select(choices=choices), initial=initial, required=False
    )


def choice_field(label: str, *choices: tuple[str, str], initial: str | None = None) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, initial=initial, required=False)


class Tool(forms.Form):
    # The id of its move.
    key: ClassVar[str]
    title: ClassVar[str]
    # Each button's label, by the field of the move that it sets, if any.
    buttons: ClassVar[dict[str, str]]
    # What the move calls the `name` field.
    name_is = "name"
    hint = ""
    use_required_attribute = False

    def __init__(self, data: QueryDict | None, loaded: LoadedCampaign, **initial: str) -> None:
        super().__init__(data, prefix=self.prefix if self.prefix is not None else self.key, initial=initial)
        self.loaded, self.game = loaded, loaded.game
        self.prepare()

    def prepare(self) -> None:
        """Fits the fields to the game."""

    def move_fields(self) -> dict[str, Any]:
        """What is blank takes the rules' default."""
        given = (item for item in self.cleaned_data.items() if item[1] not in (None, ""))
        return {self.name_is if name == "name" else name: value for name, value in given if name != "note"}

    def drop(self, *names: str) -> None:
        for name in names:
            del self.fields[name]

    def offer_places(self, name: str) -> None:
        """The hero's hex, any that the page was opened for, and the known sites, nearest first."""
        game, here = self.game, self.game.campaign.hex
        if game.mapless:
            return self.drop(name)
        known = sorted((s.hex for s in game.sites if fog.knows(game, s.hex)), key=lambda s: distance(here, s))
        asked = self.initial.get(name, "")
        wanted = [spot for spot in game.world.terrain if str(spot) == asked] if asked else []
        spots = dict.fromkeys([here, *(spot for spot in wanted if fog.knows(game, spot)), *known])
        widget = self.fields[name].widget
        widget.choices = widget.choices + [
            (spot, f"{game.name_of(spot)}{' (here)' if spot == here else ''}") for spot in spots
        ]
        return None

"""Forms for editing what is kept, and for taking it into a campaign."""

import json
from dataclasses import replace
from typing import Any, cast, get_args

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict

from game.campaigns.models import Character
from game.play.forms import Defaulted
from rules import saves
from rules.additions import vacant_hexes
from rules.campaign import fog
from rules.campaign.game import Game
from rules.combat.monsters import MOST_FOES
from rules.formats.archive.workshop import Homebrew
from rules.formats.homebrew.reading import MAX_BYTES
from rules.formats.homebrew.tables.editing import read_rows, write_rows
from rules.formats.homebrew.text import MAX_NAME, MAX_TEXT, ReadError, plain
from rules.story.oracle.dice import DiceError, DiceFormula, parse_dice
from rules.story.oracle.tables import Table
from rules.world.hexes import code
from rules.world.map import Theme

TIERS = [(tier, danger.capitalize()) for tier, danger in enumerate(fog.DANGER, 1)]


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_NAME, **options)

    def to_python(self, value: Any) -> str:
        return plain((super().to_python(value) or "")[:MAX_TEXT])


class RenameForm(forms.Form):
    name = NameField()

    def __init__(self, data: QueryDict | None, definition: Homebrew) -> None:
        super().__init__(data, initial={"name": definition.name})
        self.definition, self.warnings = definition, tuple[str, ...]()

    def clean(self) -> None:
        if not self.errors:
            self.definition = replace(self.definition, name=self.cleaned_data["name"])


class TableForm(RenameForm):
    dice = forms.CharField(required=False, help_text="Such as d12, 2d6 or d66. Left empty, it fits the rows.")
    description = forms.CharField(required=False, max_length=MAX_TEXT)
    rows = forms.CharField(
        max_length=MAX_BYTES,
        widget=forms.Textarea({"rows": 16, "spellcheck": "false"}),
        help_text="One to a line, as in 7-9: Rain, or with no rolls at all. [Name] rolls on another of your "
        "tables, 2d4 rolls dice, and anything after ### is a note.",
    )

    def __init__(self, data: QueryDict | None, definition: Table) -> None:
        super().__init__(data, definition)
        self.initial = {**self.initial, "dice": definition.dice, "description": definition.description}
        self.initial["rows"] = write_rows(definition)

    def clean_dice(self) -> DiceFormula | None:
        try:
            return parse_dice(self.cleaned_data["dice"]) if self.cleaned_data["dice"] else None
        except DiceError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        if not self.errors:
            data = self.cleaned_data
            try:
                read = read_rows(data["rows"], data["name"], data["dice"], data["description"])
            except ReadError as error:
                self.add_error("rows", str(error))
            else:
                self.definition, self.warnings = read.tables[0], read.warnings


class CampaignForm(Defaulted):
    """Chooses one of the account's campaigns, the last played first."""

    def __init__(self, data: QueryDict | None, owner: User, **options: Any) -> None:
        super().__init__(data, **options)
        heroes = Character.objects.filter(campaign__owner=owner, campaign__format__lte=saves.FORMAT)
        heroes = heroes.order_by("-campaign__played_at", "number")
        # Campaigns on one map share a title, so each goes by its latest hero too.
        latest = {row[0]: row for row in heroes.values_list("campaign", "campaign__title", "sheet")}
        self.campaigns = [
            (pk, f"{json.loads(sheet)['name']}, {title}") for pk, title, sheet in latest.values()
        ]
        self.fields = {"campaign": forms.TypedChoiceField(choices=self.campaigns, coerce=int), **self.fields}


class EncounterForm(CampaignForm):
    number = forms.IntegerField(label="How many", min_value=1, max_value=MOST_FOES, initial=1, required=False)
    tier = forms.TypedChoiceField(
        label="Wanders",
        choices=[(1, "Everywhere"), *((tier, f"{danger} country and beyond") for tier, danger in TIERS[1:])],
        coerce=int,
        initial=1,
        required=False,
    )


class SeedForm(forms.Form):
    seed = forms.CharField(
        max_length=MAX_NAME,
        required=False,
        help_text="Any words or number. The same seed fills in the map in the same way.",
    )


class PlacingForm(Defaulted):
    hex = forms.TypedChoiceField(
        coerce=int,
        help_text="Dry land that you have seen, with nothing on it.",
        error_messages={"invalid_choice": "That is not an empty land hex that you have seen."},
    )
    theme = forms.ChoiceField(
        choices=[(theme, theme.capitalize()) for theme in get_args(Theme)],
        initial="fortress",
        required=False,
        help_text="Decides who lives there.",
    )
    tier = forms.TypedChoiceField(
        label="Danger", choices=[("", "The same as its hex"), *TIERS], coerce=int, required=False
    )

    def __init__(self, data: QueryDict | None, game: Game) -> None:
        super().__init__(data)
        self.hexes = {
            spot: f"{code(spot)}: {game.world.terrain[spot]}, {fog.directions(game, spot)}"
            for spot in vacant_hexes(game)
        }
        cast(forms.ChoiceField, self.fields["hex"]).choices = list(self.hexes.items())

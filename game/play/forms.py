"""Forms for making a hero, a world and the house rules."""

from collections.abc import Mapping
from random import Random
from typing import Any, get_args

from django import forms
from django.http import QueryDict

from game.journal.forms import PronounsField
from game.play.faces import FaceField
from rules.campaign.house_rules import HouseRules
from rules.content.ruleset import STANDARD, Ruleset
from rules.engine.moves import IllegalMove
from rules.hero.classes import HeroClass, Spell, wizard_spells
from rules.hero.creation import LONGEST_NAME, MOST_FOOD, SUGGESTED_SPELLS, create_hero, roll_hero
from rules.hero.hero import Hero
from rules.hero.items import Item, weapons
from rules.world.generation import HEIGHTS, WIDTHS

LONGEST_SEED = 1000
_PACE = {
    "unhurried": "Unhurried: the villain waits for you",
    "steady": "Steady: a blow every few weeks",
    "dire": "Dire: one blow on the heels of another",
}
_TRAVEL = {
    "days": "The book's: a hex a day",
    "points": "Wilderness Adventures: points, weather and hazards",
    "watches": "Overland Travel Time: three watches a day",
}


def named(entries: Mapping[str, Any]) -> list[tuple[str, str]]:
    return sorted(((key, entry.name) for key, entry in entries.items()), key=lambda choice: choice[1])


def offer(form: forms.Form, **choices: list[tuple[str, str]]) -> None:
    """Adds to the choices of each named field, which depend on a game's ruleset."""
    for name, more in choices.items():
        field = form.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [*field.widget.choices, *more]


class Defaulted(forms.Form):
    """A field that is left out or blank takes its initial value."""

    def clean(self) -> dict[str, Any]:
        for name, field in self.fields.items():
            if self.cleaned_data.get(name, True) in (None, "") and field.initial is not None:
                self.cleaned_data[name] = field.initial
        return self.cleaned_data


class HeroForm(Defaulted):
    name = forms.CharField(max_length=LONGEST_NAME)
    pronouns = PronounsField()
    face = FaceField()
    calling = forms.ChoiceField(initial="fighter", required=False)
    weapon = forms.ChoiceField(choices=[("", "The usual one for the class")], required=False)
    spells = forms.MultipleChoiceField(initial=SUGGESTED_SPELLS, required=False)
    food = forms.IntegerField(
        label="Days of food", min_value=0, max_value=MOST_FOOD, initial=MOST_FOOD, required=False
    )

    def __init__(self, data: QueryDict | None, rolled: bool = False, ruleset: Ruleset = STANDARD) -> None:
        """A rolled hero takes nothing from the form but the name, if there is one."""
        super().__init__(data)
        self.rolled, self.ruleset = rolled, ruleset
        arms = [Item(key, ruleset=ruleset) for key in weapons(ruleset)]
        offer(
            self,
            calling=named(ruleset[HeroClass]),
            weapon=[(item.kind, f"{item.name}: {item.effect.lower()}") for item in arms],
            spells=[(key, ruleset[Spell][key].name) for key in wizard_spells(ruleset)],
        )
        self.fields["name"].required = not rolled

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if self.rolled:
            for name in self.errors.keys() - {"name"}:
                del self.errors[name]
        if not self.errors:
            try:
                self.hero = (
                    roll_hero(Random(), data["name"], self.ruleset) if self.rolled else self._build(data)
                )
            except IllegalMove as refusal:
                self.add_error(None, str(refusal))
        return data

    def _build(self, data: Mapping[str, Any]) -> Hero:
        calling = self.ruleset[HeroClass][data["calling"]]
        # Without JavaScript the spell boxes are always there, whatever the class.
        spells = data["spells"] if calling.chooses else ()
        if len(spells) != calling.chooses:
            fault = f"A {calling.name} chooses exactly {calling.chooses} spells. You ticked {len(spells)}."
            raise forms.ValidationError({"spells": fault})
        self.chosen = {
            "name": data["name"],
            "class_": calling.id,
            "weapon": data["weapon"],
            "spells": spells,
            "food": data["food"],
        }
        hero = create_hero(**self.chosen, ruleset=self.ruleset)
        hero.face = self.chosen["face"] = data["face"] or hero.face
        return hero


class WorldForm(Defaulted):
    seed = forms.CharField(
        max_length=LONGEST_SEED,
        required=False,
        help_text="Any words or number. The same seed and size make the same world.",
    )
    width = forms.IntegerField(
        label="Hexes across", min_value=WIDTHS[0], max_value=WIDTHS[-1], initial=24, required=False
    )
    height = forms.IntegerField(
        label="Hexes down", min_value=HEIGHTS[0], max_value=HEIGHTS[-1], initial=18, required=False
    )


class HouseRulesForm(Defaulted):
    """Its fields are those of `HouseRules`."""

    def __init__(self, data: QueryDict | None = None, rules: HouseRules | None = None) -> None:
        super().__init__(data)
        rules = rules or HouseRules()
        for name, rule in HouseRules.model_fields.items():
            value = getattr(rules, name)
            common: dict[str, Any] = {"label": rule.title, "initial": value, "required": False}
            if labels := {"travel": _TRAVEL, "pace": _PACE}.get(name):
                self.fields[name] = forms.ChoiceField(
                    choices=[(key, labels[key]) for key in get_args(rule.annotation)], **common
                )
            elif isinstance(value, bool):
                self.fields[name] = forms.NullBooleanField(
                    widget=Switch, disabled=name in rules.locks, **common
                )
            else:
                self.fields[name] = forms.IntegerField(min_value=1, max_value=3, **common)

    @property
    def rules(self) -> HouseRules:
        return HouseRules(**self.cleaned_data)


class Switch(forms.CheckboxInput):
    """A checkbox that can tell being unticked from not being sent, by its form's `switches` field."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool | None:
        return super().value_from_datadict(data, files, name) if name in data or "switches" in data else None

"""The form for editing the sheet. Its cleaned data are its move's fields."""

from typing import Any

from django import forms
from django.http import QueryDict

from game.play.faces import FaceField
from game.play.forms import named, offer
from rules.hero.classes import Ability, Spell
from rules.hero.creation import LONGEST_NAME
from rules.hero.hero import MOST_SCORE, Hero
from rules.hero.items import ItemKind, Make
from rules.hero.traits import ConditionKind

_LONGEST_LINE = 80


def _amount(label: str, least: int = 0, most: int = 10**6) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most)


def _any_of(label: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(label=label, required=False, widget=forms.CheckboxSelectMultiple)


def _maybe(label: str, blank: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=[("", blank)], required=False, empty_value=None)


class Lines(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        lines = [
            line.strip().replace("\t", " ") for line in super().clean(value).splitlines() if line.strip()
        ]
        if any(len(line) > _LONGEST_LINE for line in lines):
            raise forms.ValidationError(f"Each line can have at most {_LONGEST_LINE} characters.")
        return lines


class SheetForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)
    base_vitality = _amount("Vitality, before armour", 1, MOST_SCORE)
    wounds = _amount("Vitality lost")
    base_will = _amount("Will, before items", 1, MOST_SCORE)
    strain = _amount("Will lost")
    fate = _amount("Fate points")
    xp = _amount("Experience")
    gold = _amount("Gold")
    gems = _amount("Gems, in gold")
    item = _maybe("Add an item", "Nothing")
    make = _maybe("Made or enchanted as", "Plain")
    titles = Lines(required=False, help_text="One a line.")
    codewords = Lines(required=False, help_text="One a line.")
    face = FaceField()
    trained = _any_of("Training")
    trained_weapons = _any_of("Weapon training")
    spells = _any_of("Spells")
    conditions = _any_of("Conditions")

    def __init__(self, data: QueryDict | None, hero: Hero) -> None:
        initial = vars(hero) | {
            "codewords": sorted(hero.codewords),
            "conditions": [c.kind for c in hero.conditions],
        }
        super().__init__(data, initial=initial)
        self.fields["face"].widget.class_id = hero.class_
        ruleset, kinds = hero.ruleset, hero.ruleset[ItemKind]
        offer(
            self,
            item=named(kinds),
            make=[(key, make.name.format("…")) for key, make in ruleset[Make].items()],
            trained=named(ruleset[Ability]),
            trained_weapons=named(
                {key: kind for key, kind in kinds.items() if kind.weapon and not kind.weapon.trains_as}
            ),
            spells=named(ruleset[Spell]),
            conditions=named(ruleset[ConditionKind]),
        )

    def clean(self) -> dict[str, Any]:
        """Ticks come back in the form's order, which the chronicle would report as a change."""
        data = self.cleaned_data
        data["face"] = data.get("face") or self.initial["face"]
        for name in ("trained", "trained_weapons", "spells", "conditions"):
            if name in data and name not in self.changed_data:
                data[name] = list(self.initial[name])
        return data

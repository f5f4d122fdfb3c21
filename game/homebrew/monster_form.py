"""The workshop's form: eight old-school fields, and whatever overrules their conversion."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, get_args

from django import forms

from game.homebrew.forms import NameField
from game.homebrew.import_form import ARMOURS
from game.homebrew.pasted_line import LONGEST
from game.play.forms import named
from rules.combat.monsters import Monster
from rules.combat.specials import Special
from rules.content.ruleset import STANDARD
from rules.formats.homebrew.conversion import Conversion, convert
from rules.formats.homebrew.form import GUIDES, MonsterForm
from rules.formats.homebrew.monsters import FieldError, make_monster
from rules.formats.homebrew.text import MAX_TEXT
from rules.formats.homebrew.workshop import Design, Overrules, design
from rules.hero.classes import CreatureType

_FOLLOWS = {"placeholder": "As converted"}
_TYPES = [(each, each.capitalize()) for each in get_args(CreatureType)]
_NEEDED = ("name", "armour_class", "hit_dice")


class StatsForm(forms.Form):
    """All that the odds depend on."""

    difficulty = forms.IntegerField(label="Hit it on", min_value=2, max_value=6)
    vitality = forms.IntegerField(min_value=1, max_value=30)
    nerve = forms.IntegerField(label="Morale (0 for none)", min_value=0, max_value=12)
    type = forms.ChoiceField(choices=_TYPES)
    specials = forms.MultipleChoiceField(choices=named(STANDARD[Special]), required=False)

    def clean_specials(self) -> tuple[str, ...]:
        return tuple(self.cleaned_data["specials"])

    @staticmethod
    def values_of(monster: Monster) -> dict[str, Any]:
        numbers = {"difficulty": monster.difficulty, "vitality": monster.vitality, "nerve": monster.morale}
        return {**numbers, "type": monster.types[0], "specials": monster.specials}

    def monster(self) -> Monster:
        """Raises FieldError."""
        data = dict(self.cleaned_data)
        return make_monster("It", types=[data.pop("type")], morale=data.pop("nerve"), **data)


class WorkshopForm(StatsForm):
    name = NameField(widget=forms.TextInput({"placeholder": MonsterForm.name}))
    experience = forms.FloatField(
        min_value=0, max_value=99, step_size=0.5, widget=forms.NumberInput({"placeholder": "As suggested"})
    )
    only_picked = forms.BooleanField(label="Leave out the specials that the conversion gives")
    armour = forms.ChoiceField(choices=ARMOURS, widget=forms.RadioSelect)
    line = forms.CharField(
        label="A stat line from any old-school game",
        max_length=LONGEST,
        widget=forms.Textarea({"rows": 3, "placeholder": "Hag: AC 6 [13], HD 3, Att 2 × claw (1d4), ML 8"}),
    )

    # What cleaning finds. The conversion is made without an answer, to see whether there is a question.
    design: Design | None = None
    unanswered: Conversion | None = None

    def __init__(self, data: Mapping[str, object] | None) -> None:
        super().__init__(data)
        for name, guide in GUIDES.items():
            self.fields[name] = forms.CharField(
                label=guide.label, help_text=guide.advice, max_length=MAX_TEXT
            )
        self.fields["special"].widget = forms.Textarea({"rows": 2})
        for name in _NEEDED:
            self.fields[name].widget.attrs["placeholder"] = getattr(MonsterForm, name)
        for name in ("difficulty", "vitality", "nerve"):
            self.fields[name].widget.attrs |= _FOLLOWS
        self.fields["type"] = forms.ChoiceField(choices=[("", _FOLLOWS["placeholder"]), *_TYPES])
        for field in self.fields.values():
            field.required = False

    @classmethod
    def showing(cls, form: MonsterForm, armour: str | None, overrules: Overrules) -> "WorkshopForm":
        values = {**vars(overrules), **vars(form), "nerve": overrules.morale, "armour": armour}
        return cls(values | {"name": "" if form.name == MonsterForm.name else form.name})

    def refuse_line(self, cause: str) -> None:
        """The other fields are not what was meant, so they give no stat block."""
        self.errors["line"] = self.error_class([cause])
        self.design = None

    def guided(self) -> list[tuple[str, forms.BoundField]]:
        return [
            ("" if name == "special" else guide.abbreviation, self[name]) for name, guide in GUIDES.items()
        ]

    def overruling(self) -> list[forms.BoundField]:
        return [self[name] for name in ("difficulty", "vitality", "nerve", "experience", "type")]

    def faults(self) -> list[str]:
        """Every error, with the label of its field."""
        labels = {field.name: f"{field.label}: " for field in self}
        return [f"{labels.get(name, '')}{error}" for name, errors in self.errors.items() for error in errors]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        typed = {each.name: data[each.name] for each in fields(MonsterForm)}
        form = MonsterForm(**{name: text for name, text in typed.items() if text or name not in _NEEDED})
        chosen = {each.name: data[each.name] for each in fields(Overrules)}
        overrules = Overrules(**chosen | {"morale": data["nerve"]})
        try:
            self.unanswered = convert(form)
            armour = data["armour"] if self.unanswered.question else None
            self.design = design(form, armour or None, overrules)
        except FieldError as error:
            self.add_error(error.field, str(error))

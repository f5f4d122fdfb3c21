"""Choosing modules for a new campaign."""

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict

from rules.authoring.checking import accepted
from rules.authoring.samples import short_games
from rules.content.modules import ContentError
from rules.content.ruleset import STANDARD, Ruleset


class ModulesForm(forms.Form):
    modules = forms.MultipleChoiceField(
        label="Short games and modules", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: QueryDict | None, owner: User) -> None:
        super().__init__(data)
        self.ruleset: Ruleset = STANDARD
        self._kept = owner.homebrew.filter(kind="module").order_by("name")
        choices = [(key, f"A short game: {game.title}. {game.blurb}") for key, game in short_games().items()]
        choices += [(str(pk), name) for pk, name in self._kept.values_list("pk", "name")]
        self.fields["modules"].choices = choices  # type: ignore[attr-defined]
        # The hero's form needs the ruleset before it can be made.
        self.is_valid()

    def clean_modules(self) -> list[str]:
        chosen: list[str] = self.cleaned_data["modules"]
        texts = [game.text for key, game in short_games().items() if key in chosen]
        texts += [piece.definition.text for piece in self._kept.filter(pk__in=filter(str.isdecimal, chosen))]
        try:
            self.ruleset = accepted(texts)
        except ContentError as error:
            raise forms.ValidationError(f"These cannot be played as they are: {error}") from None
        if self.data.get("mode") == "referee" and any(module.short_game for module in self.ruleset.added):
            raise forms.ValidationError("A short game needs a map, so choose another way to play.")
        return chosen

"""The module editor's forms."""

from django import forms
from django.http import QueryDict

from game.play.forms import offer
from rules.authoring.checking import tidied
from rules.authoring.limits import MOST_BYTES
from rules.formats.homebrew.reading import decoded
from rules.formats.homebrew.text import ReadError

_TOO_LARGE = f"A module can be at most {MOST_BYTES // 1000} kB."
LONGEST_TRIAL = 300


class ModuleForm(forms.Form):
    text = forms.CharField(
        label="The module",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 28, "spellcheck": "false", "autocapitalize": "off"}),
    )
    file = forms.FileField(label="Or open a file in its place", required=False)

    def clean(self) -> None:
        text, upload = self.cleaned_data.get("text", ""), self.cleaned_data.get("file")
        try:
            # Windows line ends can double its size.
            if upload and upload.size > 2 * MOST_BYTES:
                raise forms.ValidationError(_TOO_LARGE)
            self.written = tidied(decoded(upload.read()) if upload else text)
        except ReadError as error:
            raise forms.ValidationError({"file": str(error)}) from None
        if len(self.written.encode()) > MOST_BYTES:
            raise forms.ValidationError(_TOO_LARGE)
        if not self.errors:
            self.data = {"text": self.written}


class TrialForm(forms.Form):
    """A trial is stored nowhere. Its page carries the moves so far, which are played again each time."""

    scene = forms.ChoiceField(label="Scene or dungeon")
    calling = forms.ChoiceField(label="As a")
    seed = forms.CharField(max_length=32, required=False)
    moves = forms.CharField(max_length=LONGEST_TRIAL * 40, required=False)
    move = forms.CharField(max_length=200, required=False)

    def __init__(
        self, data: QueryDict | None, scenes: list[tuple[str, str]], classes: list[tuple[str, str]]
    ) -> None:
        super().__init__(data)
        offer(self, scene=scenes, calling=classes)

    @property
    def so_far(self) -> list[str]:
        return f"{self.cleaned_data['moves']} {self.cleaned_data['move']}".split()[:LONGEST_TRIAL]

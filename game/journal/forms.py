"""What the journal's pages send. Limits are checked here, as the browser would cut a long paste short."""

from typing import Any

from django import forms
from django.http import QueryDict

from game.journal.models import MAX_NAME, MAX_TEXT
from game.journal.subjects import SORTS
from rules.campaign.things import LONGEST_REF
from rules.story.book.cutting import Position
from rules.story.book.sentences import PRONOUNS
from rules.story.oracle.questions import YES_FROM
from rules.story.oracle.sparks import spark_tables

MAX_QUESTION = 300
MAX_NUMBER = 2**31 - 2


class TextField(forms.CharField):
    def __init__(self, what: str, limit: int, **options: Any) -> None:
        messages = {
            "required": f"{what} cannot be empty.",
            "max_length": f"{what} can have at most {limit:,} characters, and this has %(show_value)d.",
        }
        super().__init__(max_length=limit, error_messages=messages, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LineField(TextField):
    def to_python(self, value: Any) -> str:
        return " ".join(super().to_python(value).split())


class PositionField(forms.RegexField):
    def __init__(self) -> None:
        super().__init__(r"^[0-9]{1,9}\.[0-9]{1,9}$", required=False)

    def clean(self, value: Any) -> Position | None:
        turn, _, rank = super().clean(value).partition(".")
        return (int(turn), int(rank)) if turn else None


def _choice(*options: str, **others: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(each, each) for each in options], **others)


def _hex() -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=9999, required=False)


def _chapter() -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=MAX_NUMBER, required=False)


class PronounsField(forms.ChoiceField):
    def __init__(self) -> None:
        super().__init__(choices=sorted(PRONOUNS.items()), required=False)


class ChapterForm(forms.Form):
    chapter = _chapter()
    action = _choice("retitle", "end", "share", "revoke", required=False)
    title = LineField("A title", MAX_NAME, required=False)


class EntryForm(forms.Form):
    text = TextField("An entry", MAX_TEXT)
    seen = forms.CharField(required=False)
    after = forms.IntegerField(min_value=0, max_value=2**63 - 1, required=False)


class BoxForm(forms.Form):
    """The box that takes prose, a question or dice. The oracle can be asked with nothing in it."""

    text = TextField("An entry", MAX_TEXT)
    likelihood = _choice(*YES_FROM, required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["text"].required = not data.get("likelihood")


class ToolForm(forms.Form):
    tool = _choice("oracle", "spark", "dice")
    question = LineField("A question", MAX_QUESTION, required=False)
    likelihood = _choice(*YES_FROM, required=False)
    table = forms.ChoiceField(
        choices=lambda: [(each, each) for each in (*spark_tables(), "event")], required=False
    )
    dice = forms.CharField(required=False)


class ReadingForm(forms.Form):
    """The journal's query string."""

    show = _choice("everything", "story", "removed", required=False)
    q = LineField("A search", 100, required=False)
    day = forms.IntegerField(min_value=0, max_value=MAX_NUMBER, required=False)
    chapter = _chapter()
    hex = _hex()
    at = PositionField()
    start = PositionField()
    end = PositionField()


class SubjectForm(forms.Form):
    """The notes' query string."""

    about = _choice(*SORTS.values(), required=False)
    ref = LineField("A reference", LONGEST_REF, required=False)
    name = LineField("A name", MAX_NAME, required=False)
    hex = _hex()


class NoteForm(SubjectForm):
    about = _choice(*SORTS.values())
    name = LineField("A name", MAX_NAME)
    called = LineField("A name", MAX_NAME, required=False)
    text = TextField("A note", MAX_TEXT, required=False)
    seen = forms.CharField(required=False)
    closed = forms.BooleanField(required=False)


def cleaned(form: forms.Form) -> dict[str, Any]:
    """Raises ValidationError."""
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        label = "" if isinstance(form.fields[field], TextField) else f"{field.capitalize()}: "
        raise forms.ValidationError(f"{label}{errors[0]}")
    return form.cleaned_data

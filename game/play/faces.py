"""The form field in which a player picks a portrait."""

from secrets import token_hex
from typing import Any

from django import forms

from rules.hero.hero import LONGEST_FACE

FACES_OFFERED = 10


class FacePicker(forms.Widget):
    """The present face, if there is one, and new ones each time that it is drawn."""

    template_name = "characters/_faces.html"
    class_id: str | None = None

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        seeds = [value or token_hex(4), *(token_hex(4) for _ in range(FACES_OFFERED - 1))]
        return {"name": name, "seeds": seeds, "class_id": self.class_id}


class FaceField(forms.CharField):
    widget = FacePicker

    def __init__(self) -> None:
        super().__init__(max_length=LONGEST_FACE, required=False)

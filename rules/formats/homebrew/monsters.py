"""Makes a monster from SCRAWL's own numbers."""

from collections.abc import Sequence

from pydantic import ValidationError

from rules.combat.monsters import Monster
from rules.combat.worth import appraised
from rules.engine.complaints import complaint
from rules.engine.words import slug
from rules.formats.homebrew.text import ReadError, plain


class FieldError(ReadError):
    """A fault that a form can show beside its `field`."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(cause)
        self.field = field


def make_monster(
    name: str,
    *,
    difficulty: int,
    vitality: int,
    specials: Sequence[str] = (),
    types: Sequence[str] = ("monster",),
    morale: int = 0,
    experience: float | None = None,
) -> Monster:
    """A checked monster, or a FieldError. Experience left out is suggested."""
    name = plain(name)
    # The prefix keeps a home-made goblin apart from the book's.
    fields = {"id": f"own-{slug(name)}", "name": name, "types": types, "specials": [*dict.fromkeys(specials)]}
    numbers = {
        "difficulty": difficulty,
        "vitality": vitality,
        "morale": morale,
        "experience": experience or 0,
    }
    try:
        monster = Monster.model_validate(fields | numbers)
    except ValidationError as error:
        fault = error.errors()[0]
        field = str(fault["loc"][0])
        if (field, fault["type"]) == ("specials", "too_long"):
            raise FieldError(
                field, f"a monster can have at most {fault['ctx']['max_length']} specials."
            ) from None
        raise FieldError(field, f"{field}: {complaint(fault)}.") from None
    return appraised(monster) if experience is None else monster

"""Lays a pasted stat line over what has been typed in the workshop."""

import re

from django.http import QueryDict

from rules.formats.homebrew.form import GUIDES, MonsterForm
from rules.formats.homebrew.statlines import read_monsters
from rules.formats.homebrew.text import MAX_TEXT, ReadError, lines_of

LONGEST = 10 * MAX_TEXT


def filled_in(sent: QueryDict, new: bool) -> tuple[QueryDict, list[str]]:
    """The form's data with the line's first monster in it, and remarks on that. Raises ReadError.

    What the line does not mention stays, except the examples that a `new` monster's fields start with.
    """
    if len(text := sent.get("line", "").strip()) > LONGEST:
        raise ReadError(f"that runs past {LONGEST:,} characters. Import takes longer files.")
    if not text:
        raise ReadError("paste a stat line here first.")
    found = read_monsters(lines_of(text), MonsterForm.name, None)
    first, data = found.monsters[0], sent.copy()
    for name in GUIDES.keys() - {"special"}:
        if (given := getattr(first.form, name)) or (new and sent.get(name) == getattr(MonsterForm, name)):
            data[name] = given
    # Dice among the attacks are the line's damage.
    if re.search(r"d\d|\d-\d", first.form.attacks):
        data["damage"] = first.form.damage
    if first.form.name != MonsterForm.name:
        data["name"] = first.form.name
    if first.form.special not in (typed := sent.get("special", "")):
        data["special"] = f"{first.form.special} {typed}".strip()
    if first.monster.types != ("monster",):
        data["type"] = ""
    data["armour"], data["line"] = first.armour or sent.get("armour", ""), ""
    if found.monsters[1:]:
        return data, ["That was several monsters, and this is the first. Import takes them all at once."]
    # The workshop asks its own question.
    return data, [warning for warning in found.warnings if not warning.endswith("?")]

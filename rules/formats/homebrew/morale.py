"""Reads a morale score, on the game's 2d6 or on another scale."""

import re
from itertools import product

from rules.formats.homebrew.monsters import FieldError
from rules.formats.homebrew.text import quoted

# AD&D's words for morale, each with a score from its scale of 2 to 20.
_NERVES = {
    "unreliable": 3,
    "unsteady": 6,
    "average": 9,
    "steady": 12,
    "elite": 14,
    "champion": 16,
    "fanatic": 18,
    "fearless": 20,
}


def read_morale(text: str) -> tuple[int, tuple[str, ...]]:
    """The score and any note. One on another scale becomes the one with the nearest odds of holding."""
    number = re.match(r"(?:[^\W\d]+ ){0,2}\(?(\d{1,9})", text.strip())
    # In "12 (fearless)" the word is only a comment.
    word = re.match(rf"(?i)(?:very )?({'|'.join(_NERVES)})\b", text.strip())
    if not (score := int(number[1]) if number else _NERVES[word[1].lower()] if word else 0):
        return 0, ()
    if text.strip().startswith(f"{score}%"):
        chance, scale = score / 100, "a percentage"
    elif not 2 <= score <= 20:
        raise FieldError("morale", f"morale runs from 2 to 12, or to 20 in AD&D, so {score} will not do.")
    elif word or score > 12:
        chance, scale = _at_most(score, 10), "on AD&D's scale of 2 to 20"
    else:
        return score, ()
    nearest = min(range(2, 13), key=lambda each: abs(_at_most(each, 6) - chance))
    return nearest, (f"Morale {quoted(text)} is {scale}, and becomes {nearest}.",)


def _at_most(score: int, sides: int) -> float:
    """The chance that two dice do not beat it."""
    return sum(sum(faces) <= score for faces in product(range(1, sides + 1), repeat=2)) / sides**2

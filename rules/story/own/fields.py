"""What the moves of the player's story share: limits on their words, and ids for what they make."""

from hashlib import sha256
from itertools import count
from typing import Annotated

from pydantic import Field

from rules.campaign.game import Game
from rules.content.schema import Content
from rules.text.mentions import Ref

LONGEST_NAME = 80
LONGEST_LINE = 300
Label = Annotated[str, Field(max_length=LONGEST_NAME, pattern=r"^[^\x00-\x1f]*$")]
OneLine = Annotated[str, Field(max_length=LONGEST_LINE, pattern=r"^[^\x00-\x1f]*$")]


class NoFields(Content):
    pass


def new_id(game: Game, name: str, *sorts: str) -> str:
    """From the name, so that what is made again after an undo finds its notes and links waiting."""
    stem = f"own-{sha256(name.encode()).hexdigest()[:16]}"
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(id for id in ids if not any(game.thing(Ref(f"{sort}/{id}")) for sort in sorts))


def without_full_stop(line: str) -> str:
    """For words that a phrase will end with its own full stop."""
    return line.rstrip(". ")

"""Chronicle lines for what a hero does again and again, with several ways to put each."""

from collections.abc import Sequence

from rules.campaign.game import Game
from rules.content.ruleset import STANDARD
from rules.content.schema import Settings
from rules.engine.referee import Referee
from rules.text.grammar import in_turn


class Tellings(Settings):
    section = "tellings"

    camped: tuple[str, ...]
    rested: tuple[str, ...]
    foraged: tuple[str, ...]
    went_hungry: tuple[str, ...]
    slept: tuple[str, ...]
    lay_up: tuple[str, ...]
    worked_for_bed: tuple[str, ...]
    trained: tuple[str, ...]
    first_descent: tuple[str, ...]
    went_back: tuple[str, ...]
    shut_in: tuple[str, ...]
    paid: tuple[str, ...]
    too_late: tuple[str, ...]


TELLINGS = STANDARD.one(Tellings)


def retell(ref: Referee, game: Game, lines: Sequence[str], nth: int = 0, **words: object) -> None:
    """The lines take turns by the day. `nth` is any count that tells two of one day apart."""
    ref.chronicle(in_turn(lines, game.hero.day + nth).format(**{"place": game.place_name, **words}))

"""Reading and changing the day's march."""

from dataclasses import replace
from typing import TypedDict, Unpack

from rules.campaign.game import Game
from rules.campaign.march import Course, Footing, March


class _Changes(TypedDict, total=False):
    spent: int
    risen: bool
    fed: bool
    busy: bool
    walked: bool
    rolled: bool
    steered: bool
    forced: bool
    feared_foul: bool
    vigil: bool
    checks: int
    footing: Footing
    course: Course


def march(game: Game) -> March:
    return game.campaign.march.on(game.hero.day)


def change(game: Game, **fields: Unpack[_Changes]) -> None:
    """Not by `dataclasses.replace`, which took a quarter of the time of every step's forecast."""
    changed = object.__new__(March)
    vars(changed).update(vars(march(game)), **fields)
    game.campaign.march = changed


def spend(game: Game, effort: int) -> None:
    """More than the day has left is taken from the next morning."""
    change(game, spent=march(game).spent + effort)


def footing(game: Game) -> Footing:
    kept, here = game.campaign.march.footing, game.campaign.hex
    return kept if kept.hex == here else Footing(here)


def change_footing(game: Game, **fields: int) -> None:
    change(game, footing=replace(footing(game), **fields))

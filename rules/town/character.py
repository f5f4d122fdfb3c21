"""What sets one settlement apart: its character, its quarrel, and the side that was taken."""

from collections.abc import Iterator
from math import ceil
from typing import Literal, TypeVar

from rules.campaign.game import Game
from rules.content.schema import Content, Definition
from rules.engine.dice import Dice
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.hero.classes import Ability, AbilityId
from rules.text.phrases import phrase
from rules.world.hexes import Hex
from rules.world.map import SETTLEMENTS

D = TypeVar("D", bound=Definition)
Shelf = Literal["tools", "weapons", "armour", "alchemy", "animals"]
# In thirds of the usual price. The lower is still more than any market pays.
_CHEAP, _DEAR = 2, 4


class TownCharacter(Definition):
    section, prefix = "town-characters", "town-character"

    text: str
    # Always taught here.
    teaches: AbilityId


class Side(Content):
    name: str
    # Its members sell this cheaply to a friend and dearly to an enemy, and teach this only to a friend.
    sells: Shelf
    teaches: AbilityId
    # The street, once this side has won.
    after: str


class Quarrel(Definition):
    section, prefix = "quarrels", "quarrel"

    text: str
    sides: tuple[Side, Side]


def character(game: Game) -> TownCharacter:
    return _dealt(game, TownCharacter, game.campaign.hex)


def quarrel(game: Game) -> Quarrel:
    return _dealt(game, Quarrel, game.campaign.hex)


def sides(game: Game) -> tuple[Side, Side] | None:
    """The friends and the enemies, once a side has been taken here."""
    first, second = quarrel(game).sides
    done = game.here.done
    return (first, second) if "side:0" in done else (second, first) if "side:1" in done else None


def local_price(taken: tuple[Side, Side] | None, shelf: str | None, price: int) -> int:
    if taken and shelf == taken[0].sells:
        return ceil(price * _CHEAP / 3)
    return ceil(price * _DEAR / 3) if taken and shelf == taken[1].sells else price


def cheap_shelves(game: Game) -> set[Shelf]:
    """Those that are cheap somewhere, thanks to a side that was taken."""
    return {
        _dealt(game, Quarrel, site.hex).sides[at].sells
        for site in game.world.sites
        for at in (0, 1)
        if site.kind in SETTLEMENTS and f"side:{at}" in game.atlas.place(site.hex).done
    }


def side_moves(game: Game) -> Iterator[Move]:
    if sides(game):
        return
    both, abilities = quarrel(game).sides, game.ruleset[Ability]
    for at, (side, other) in enumerate((both, both[::-1])):
        terms = phrase(
            "quarrel.terms",
            cheap=side.sells,
            dear=other.sells,
            taught=abilities[side.teaches],
            withheld=abilities[other.teaches],
        )
        act = do(_take_side, game, at)
        yield Move(f"side:{at}", f"Side with {side.name}", act, game.say(terms), "scale", role="accept")


def _take_side(ref: Referee, game: Game, at: int) -> None:
    both = quarrel(game).sides
    game.change_here(done=game.here.done | {f"side:{at}"})
    ref.tell("quarrel.settled", words=both[at].after)
    ref.chronicle("quarrel.sided", side=both[at].name, other=both[1 - at].name, place=game.place_name)


def _dealt(game: Game, kind: type[D], here: Hex) -> D:
    """In turn from a place that the seed picks, so that none repeats until all have been used."""
    entries = list(game.ruleset[kind].values())
    earlier = sum(site.kind in SETTLEMENTS and site.hex < here for site in game.world.sites)
    return entries[(Dice(game.world.seed).below(kind.section, len(entries)) + earlier) % len(entries)]

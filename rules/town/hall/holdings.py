"""What holdings cost, which there are, and how they show."""

from collections.abc import Iterator

from rules.campaign.game import Game
from rules.campaign.holding import MOST_HOLDINGS, Holding, HoldingKind
from rules.content.schema import Content, Settings
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.hero.items import ItemId, MakeId
from rules.story.tale import scheme
from rules.text.phrases import phrase
from rules.world.hexes import Hex


class Commission(Content):
    item: ItemId
    make: MakeId


class Prices(Content):
    word: Count
    refuge: Count
    walls: Count
    ferry: Count
    rebuilding: Count
    commission: Count


class Holdings(Settings):
    section = "holdings"

    prices: Prices
    commissions: tuple[Commission, ...]
    commission_days: Count
    ferry_least_hexes: int
    ferry_hexes_a_day: int
    # What a night at a refuge or a shrine restores.
    night_vitality: int
    night_will: int


def at(game: Game, spot: Hex, *kinds: HoldingKind) -> Holding | None:
    return next((each for each in game.campaign.holdings if each.kind in kinds and spot in each.hexes), None)


def no_room(game: Game) -> str:
    return (
        f"A campaign has at most {MOST_HOLDINGS} holdings."
        if len(game.campaign.holdings) >= MOST_HOLDINGS
        else ""
    )


def add(ref: Referee, game: Game, kind: HoldingKind, *hexes: Hex) -> None:
    """Walls that are built again take the place of the old."""
    others = (each for each in game.campaign.holdings if (each.kind, each.hexes) != (kind, hexes))
    game.campaign.holdings = (*others, Holding(kind, hexes, game.hero.day))
    place, end = game.name_of(hexes[0]), game.name_of(hexes[-1])
    ref.tell("holding.made", words=game.say(f"holding-made.{kind}"))
    ref.chronicle("holding.gained", what=phrase(f"holding-name.{kind}", place=place, end=end), holding=kind)


def sights(game: Game, spot: Hex) -> Iterator[str]:
    """A sentence for each holding here, for the place's description."""
    for kind in dict.fromkeys(each.kind for each in game.campaign.holdings if spot in each.hexes):
        spent = kind in ("walls", "militia") and not scheme.walled(game, spot)
        yield game.say(f"holding-spent.{kind}" if spent else f"holding-seen.{kind}")

"""The day's points, and what a hex costs."""

from dataclasses import replace
from functools import lru_cache

from rules.campaign import today
from rules.campaign.game import Game
from rules.campaign.march import POINT, March
from rules.engine.dice import Dice
from rules.hero.hero import CAPACITY
from rules.travel import arrival
from rules.travel.terrain import land_at
from rules.world.hexes import Hex

RESERVE, FORCED_RESERVE = 4, 6
HOUR = POINT // 2
HARD = 3
# One day in this many is foul.
FOUL = 6


def score(game: Game, spot: Hex | None = None) -> int:
    return land_at(game, spot).score


def foul_weather(game: Game, days_ahead: int = 0) -> bool:
    """Fixed by the date, so that a hint can count it before the day's first die is rolled."""
    return _foul_on(game.campaign.secret, game.hero.day + days_ahead)


@lru_cache(maxsize=256)
def _foul_on(secret: str, day: int) -> bool:
    return day > 0 and Dice(secret).below(f"weather {day}", FOUL) == 0


def burdens(game: Game) -> list[str]:
    """Each adds a point to every hex."""
    weather = ["foul weather"] if today.march(game).feared_foul or foul_weather(game) else []
    return [*weather, "a full pack"] if game.hero.load >= CAPACITY else weather


def casting_about(game: Game) -> int:
    """A lost hero spends the hex's current score in hours before getting anywhere."""
    lost = today.footing(game).lost
    return HOUR * (score(game) + lost) if lost else 0


def effort(game: Game, spot: Hex) -> int:
    return POINT * (score(game, spot) + len(burdens(game))) + casting_about(game)


def allowance(game: Game, march: March) -> int:
    mount = march.ridden * (2 if march.forced else 1)
    reserve = FORCED_RESERVE if march.forced else RESERVE
    return POINT * (reserve + march.road + mount - game.hero.suffers("wasting"))


def bound_for(game: Game, spot: Hex) -> March:
    """A road and a mount each pay once a day, from the first hex in which they are of use."""
    march = today.march(game)
    rideable = score(game, spot) < HARD and game.world.terrain[spot] != "water"
    ridden = march.ridden or (rideable and game.hero.find("horse") is not None)
    road = march.road or arrival.by_road(game, spot)
    return march if (road, ridden) == (march.road, march.ridden) else replace(march, road=road, ridden=ridden)


def figure(effort: int) -> str:
    return f"{effort / POINT:g}"


def points(effort: int) -> str:
    return f"{figure(effort)} point{'' if effort == POINT else 's'}"

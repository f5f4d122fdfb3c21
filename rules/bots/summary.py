"""Many campaigns' results in a few figures. The keys are those of `scrawl simulate --json`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import mean, median
from typing import TypedDict

from rules.bots.measures import Result


class Summary(TypedDict):
    games: int
    alive_day_10: int
    won: int
    died: int
    unfinished: int
    errors: int
    mean_score: float
    fights: int
    sure_fights: int
    last_hall_deaths: int
    unwarned_deaths: int
    killers: dict[str, int]
    mean_blows: float
    median_regulars: float
    median_consequences: float
    scenes: int
    repeated_scenes: int
    median_moves_to_win: float | None
    median_days_to_win: float | None
    median_winner_vitality: float | None
    median_winner_blows: float | None
    town_share: float | None
    unspent_share: float | None
    winners_gear: dict[str, int]
    winners_training: dict[str, int]
    winners_ways: dict[str, int]
    seen: dict[str, int]


def summarise(results: Sequence[Result]) -> Summary:
    ends = Counter(result.end for result in results)
    wins = [result for result in results if result.end == "won"]
    return Summary(
        games=len(results),
        alive_day_10=sum(result.alive_day_10 for result in results),
        won=ends["won"],
        died=ends["died"],
        unfinished=ends["unfinished"],
        errors=ends["error"],
        mean_score=mean(result.score for result in results),
        fights=sum(result.fights for result in results),
        sure_fights=sum(result.sure_fights for result in results),
        last_hall_deaths=sum(result.died_in_last_hall for result in results),
        unwarned_deaths=sum(result.died_unwarned for result in results),
        killers=_commonest(result.killer for result in results if result.killer),
        mean_blows=mean(result.blows for result in results),
        median_regulars=median(result.regulars for result in results),
        median_consequences=median(result.consequences for result in results),
        scenes=sum(result.scenes for result in results),
        repeated_scenes=sum(result.repeats for result in results),
        median_moves_to_win=_median([win.moves for win in wins]),
        median_days_to_win=_median([win.days for win in wins]),
        median_winner_vitality=_median([win.vitality for win in wins]),
        median_winner_blows=_median([win.blows for win in wins]),
        town_share=_median([win.town_moves / win.moves for win in wins]),
        unspent_share=_median([win.unspent / win.earned for win in wins if win.earned]),
        winners_gear=_commonest(key for win in wins for key in win.gear),
        winners_training=_commonest(key for win in wins for key in win.training),
        winners_ways=_commonest(key for win in wins for key in win.ways),
        seen=dict(sorted(sum((result.seen for result in results), Counter[str]()).items())),
    )


def _median(figures: Sequence[float]) -> float | None:
    return median(figures) if figures else None


def _commonest(keys: Iterable[str]) -> dict[str, int]:
    return dict(Counter(keys).most_common())

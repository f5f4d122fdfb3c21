"""The passing of days."""

from rules.campaign.game import Game
from rules.engine.referee import Referee
from rules.hero import health, sickness
from rules.hero.traits import ConditionKind

YEAR = 120


def pass_days(ref: Referee, game: Game, days: int = 1) -> None:
    hero, campaign = game.hero, game.campaign
    sickness.run_course(ref, hero, days)
    hero.day += days
    campaign.inn_nights = 0
    for held in hero.conditions:
        kind = game.ruleset[ConditionKind][held.kind]
        if 0 < kind.days <= hero.day - held.since and (held.spent or not kind.keeps):
            health.relieve(ref, hero, held.kind)
    for quest in campaign.quests:
        if not quest.done and 0 < quest.deadline < hero.day:
            ref.note("job.too-late", quest=quest.name)
            if quest.kind == "vow":
                ref.chronicle("vow.lapsed", quest=quest.name)
            else:
                ref.chronicle("job.missed", nth=len(game.jobs), quest=quest.name, giver=quest.giver)
            game.close_quest(ref, quest)


def wait_left(game: Game, what: str) -> int:
    """Days until this can be done here again."""
    return max(0, game.here.waits.get(what, 0) - game.hero.day)


def start_wait(game: Game, what: str, days: int) -> None:
    game.change_here(waits={**game.here.waits, what: game.hero.day + days})

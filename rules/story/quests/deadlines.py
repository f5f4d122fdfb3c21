"""Warning of the jobs that passing days would lose."""

from collections.abc import Iterable

from rules.campaign.game import Game
from rules.campaign.things import Quest
from rules.text.grammar import listed
from rules.text.mentions import joined


def falling_due(game: Game, days: int) -> list[Quest]:
    """The jobs that will have expired once so many days have passed."""
    return [q for q in game.jobs if not q.done and 0 < q.deadline < game.hero.day + days]


def titles(quests: Iterable[Quest]) -> str:
    return listed(joined(["“", quest.name, "”"]) for quest in quests)


def warning(late: list[Quest], *, certain: bool = True) -> str:
    """The end of a hint."""
    return f". You {'would' if certain else 'could'} miss {titles(late)}" if late else ""


def missed(game: Game, days: int) -> str:
    return warning(falling_due(game, days))


def facts(game: Game) -> tuple[tuple[str, str], ...]:
    due = falling_due(game, 1)
    return (("Last day for", game.named(titles(due))),) if due else ()

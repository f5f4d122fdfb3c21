"""Warning of the jobs that passing days would lose."""

from collections.abc import Iterable

from rules.campaign.game import Game
from rules.campaign.things import Quest
from rules.engine.stakes import Trouble
from rules.text.grammar import listed
from rules.text.mentions import joined


def falling_due(game: Game, days: int) -> list[Quest]:
    """The jobs that will have expired once so many days have passed."""
    return [q for q in game.pursuits if not q.done and 0 < q.deadline < game.hero.day + days]


def titles(quests: Iterable[Quest]) -> str:
    return listed(joined(["“", quest.name, "”"]) for quest in quests)


def troubles(game: Game, late: Iterable[Quest]) -> tuple[Trouble, ...]:
    return tuple(Trouble("deadline", game.named(quest.name), (quest.ref,)) for quest in late)


def missed(game: Game, days: int) -> tuple[Trouble, ...]:
    """For the stakes of a move that takes so many days."""
    return troubles(game, falling_due(game, days))


def facts(game: Game) -> tuple[tuple[str, str], ...]:
    due = falling_due(game, 1)
    return (("Last day for", game.named(titles(due))),) if due else ()

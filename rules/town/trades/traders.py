"""Who keeps each trade."""

from rules.campaign.game import Game
from rules.content.schema import Definition
from rules.engine.words import slug
from rules.story import people


class Trade(Definition):
    section, prefix = "trades", "trade"

    person: str
    icon: str
    offers: str
    text: str
    everywhere: bool = False


def trader(game: Game, trade: str) -> str:
    """By today's name. A scene that gives the same name means the same person."""
    name = game.ruleset[Trade][trade].person
    return people.person(game, slug(name), name)

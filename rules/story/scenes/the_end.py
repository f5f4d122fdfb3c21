"""The effect that ends a module's story."""

from typing import Annotated

from pydantic import Field

from rules.campaign.game import Game
from rules.engine.referee import Referee
from rules.story.scenes import effects  # noqa: F401  Effects happen in the order that they are defined.
from rules.story.scenes.outcome import Effect, Prospect, Setting


class Conclude(Effect):
    """The story's last words, shown with the score. In a short game, they win it."""

    the_end: Annotated[str, Field(min_length=1, max_length=2000)]

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        game.campaign.last_words = at.words(game, self.the_end)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("victory")

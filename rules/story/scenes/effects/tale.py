"""What an outcome can do to the tale. Each changes the plot, and the end of the move acts on it."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.game import Game
from rules.campaign.things import Id
from rules.engine.referee import Referee
from rules.story.scenes.outcome import Effect, Prospect, Setting


class StopBlow(Effect):
    stops_blow: Literal[True]

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if (plot := game.campaign.plot) and plot.threat:
            game.campaign.plot = replace(plot, threat=replace(plot.threat, stopped=True))

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("reprieve")


class DelayBlow(Effect):
    """Puts off the next blow by so many days, whether or not it has been announced."""

    delays_blow: Annotated[int, Field(ge=1, le=30)]

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        plot, days = game.campaign.plot, self.delays_blow
        if plot is None or game.campaign.rules.pace == "unhurried":
            return
        threat = replace(plot.threat, day=plot.threat.day + days) if plot.threat else None
        game.campaign.plot = replace(plot, threat=threat, lull_from=plot.lull_from + days)
        ref.note("blow.delayed", days=days)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("time", game.campaign.rules.pace != "unhurried")


class EndTale(Effect):
    """In a finale, wins without the fight. It names one of the tale's endings."""

    ending: Id

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if plot := game.campaign.plot:
            game.campaign.plot = replace(plot, ending=self.ending)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("victory")

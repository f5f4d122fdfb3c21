"""What an outcome can do to the calendar and the map."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign import calendar, fog, today
from rules.campaign.game import Game
from rules.campaign.march import POINT
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts
from rules.story.quests import edges
from rules.story.quests.edges import EdgeId, LairEdge
from rules.story.scenes.outcome import Effect, Link, Prospect, Setting
from rules.world.map import Site


class PassDays(Effect):
    days: Annotated[int, Field(ge=0, le=30)] = 0

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if self.days:
            calendar.pass_days(ref, game, self.days)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.lose(Amounts(days=self.days))


class SpendPoints(Effect):
    """From the day's reserve. Only "trail" scenes are sure to be met by a hero who has one."""

    points: Annotated[float, Field(ge=0, le=6, multiple_of=0.5)] = 0

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        today.spend(game, round(self.points * POINT))

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.lose(Amounts(points=self.points))


class Reveal(Effect):
    # "around": the hexes within two, or this level's secret doors.  "rumour": a site not yet known.
    reveal: Literal["around", "rumour"]

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if self.reveal == "rumour":
            fog.hear_rumour(ref, game)
        elif game.hero.underground:
            self._secret_doors(ref, game)
        else:
            fog.look_around(game, 2)
            ref.note("scene.country-mapped")

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("directions")

    def _secret_doors(self, ref: Referee, game: Game) -> None:
        rooms = game.plan.rooms
        level = rooms[game.campaign.room or 0].level
        secrets = [door for door in game.plan.doors if door.kind == "secret" and rooms[door.a].level == level]
        for door in secrets:
            game.mark(opened=door.id)
        ref.note("scene.secret-doors" if secrets else "scene.no-secret-doors")


class WinEdge(Effect):
    """Over the master of the lair where the hero is, or else of the next."""

    edge: EdgeId

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if (lair := edges.next_lair(game)) is not None:
            edges.win(ref, game, lair, self.edge)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        if (lair := edges.next_lair(game)) is not None and self.edge not in edges.won(game, lair):
            prospect.win("boon")
            prospect.notes.append(f"A lair's edge: {game.ruleset[LairEdge][self.edge].name.lower()}")


class PointTo(Effect):
    """Puts on the map the site that opens this scene."""

    points_to: str

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        for site in _sites(game, self.points_to):
            fog.hear_of(game, site.hex)
            ref.note("scene.site-mapped", place=game.name_of(site.hex), way=fog.directions(game, site.hex))

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("directions")

    def relies_on(self) -> Iterable[Link]:
        return [Link("points_to", "site", self.points_to)]


class Finish(Effect):
    """Marks as finished the site that opens this scene."""

    finishes: str

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        game.campaign.cleared = game.campaign.cleared.plus(site.hex for site in _sites(game, self.finishes))

    def relies_on(self) -> Iterable[Link]:
        return [Link("finishes", "site", self.finishes)]


def _sites(game: Game, scene: str) -> list[Site]:
    """An imported map may have none."""
    return [site for site in game.sites if site.scene == scene]

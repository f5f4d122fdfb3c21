"""Setting a course of the player's own: dead straight, or hex by hex."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import dist
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.campaign import today
from rules.campaign.activity import Activity
from rules.campaign.game import Game
from rules.campaign.march import LONGEST_COURSE, Course
from rules.engine.moves import Move, Prompt, do
from rules.engine.referee import Referee
from rules.text.grammar import listed
from rules.text.mentions import sentence
from rules.travel import journey
from rules.world.hexes import DIRECTIONS, Hex, around, centre, code, distance


@dataclass(kw_only=True)
class Plotting(Activity):
    kind: Literal["plotting"] = "plotting"
    calm: ClassVar[bool] = True
    # From the hero's hex.
    course: Annotated[Course, Field(min_length=1)]
    goals: tuple[Hex, ...] = ()

    @property
    def pencilled(self) -> tuple[Hex, ...]:
        return self.course

    def prompt(self, game: Game) -> Prompt:
        ahead = self.course[1:]
        text = "Rule a straight line to somewhere, or lay out your own way a hex at a time."
        if ahead:
            text = f"Your way lies through {listed(map(code, ahead))}."
        return Prompt("scene", game.place_name, "Plot a course", text, self._moves(game))

    def _moves(self, game: Game) -> Iterator[Move]:
        course, steps = self.course, journey.Steps(game)
        if len(course) > 1:
            yield _set_out(steps, "follow", "Set out", "route", course)
            act = do(self._draw, course[:-1])
            yield Move("back", "Rub out the last hex", act, "Costs nothing", "undo-2", role="back")
        for goal in self.goals if len(course) == 1 else ():
            if line := straight_line(game, goal):
                label = f"Straight to {journey.name(game, goal)}"
                yield _set_out(steps, f"straight:{goal}", label, "signpost", line)
        for direction, spot in zip(DIRECTIONS, around(course[-1]), strict=True):
            if spot in game.world.terrain and spot not in course and len(course) <= LONGEST_COURSE:
                land = game.world.terrain[spot] if spot in game.campaign.seen else "unknown country"
                act, hint = do(self._draw, (*course, spot)), f"Hex {code(spot)}: {land}"
                yield Move(f"plot:{spot}", sentence(direction), act, hint, "pencil", "quick", role="setting")
        yield Move(
            "leave", "Put the map away", lambda ref: game.pop(), "Stay where you are", "undo-2", role="leave"
        )

    def _draw(self, ref: Referee, course: tuple[Hex, ...]) -> None:
        self.course = course


def plot_move(game: Game, goals: list[Hex]) -> Move:
    here = game.campaign.hex
    plotting = Plotting(course=(here,), goals=tuple(goal for goal in dict.fromkeys(goals) if goal != here))
    hint = "A straight line, or a route of your own"
    return Move("plot", "Plot a course", lambda ref: game.push(plotting), hint, "route", "more", role="visit")


def straight_line(game: Game, goal: Hex) -> tuple[Hex, ...]:
    """From the hero's hex, whatever the ground. Nothing if it is too long, or the map has a hole in it."""
    line, steps = [game.campaign.hex], distance(game.campaign.hex, goal)
    (x, y), (to_x, to_y) = centre(line[0]), centre(goal)
    for step in range(1, steps + 1) if steps <= LONGEST_COURSE else ():
        mark = (x + (to_x - x) * step / steps, y + (to_y - y) * step / steps)
        nearer = [spot for spot in game.world.neighbours(line[-1]) if distance(spot, goal) == steps - step]
        if not nearer:
            break
        line.append(min((dist(centre(spot), mark), spot) for spot in nearer)[1])
    return tuple(line) if line[-1] == goal else ()


def _set_out(steps: journey.Steps, key: str, label: str, icon: str, course: tuple[Hex, ...]) -> Move:
    move = journey.journey_move(steps, key, label, do(_follow, steps.game, course), course[1:])
    move.icon = icon
    return move


def _follow(ref: Referee, game: Game, course: tuple[Hex, ...]) -> None:
    game.pop()
    today.change(game, course=course)
    journey.travel(ref, game, course[-1])

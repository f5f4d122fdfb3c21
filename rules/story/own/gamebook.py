"""Just refereeing: the player reads a printed module, and the game keeps their place."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.campaign.game import Game
from rules.campaign.own_story import LONGEST_TRAIL
from rules.content.schema import Content
from rules.engine.moves import Move, Prompt, do
from rules.engine.referee import Referee
from rules.story.own import vows
from rules.story.own.fields import Label
from rules.story.quests import endings

LONGEST_SECTION = 20


class NextSection(Content):
    section: Annotated[Label, Field(min_length=1, max_length=LONGEST_SECTION)]


def turn_to(ref: Referee, game: Game, turning: NextSection) -> None:
    own = game.campaign.own
    again = turning.section in own.sections
    game.campaign.own = replace(own, sections=(*own.sections, turning.section)[-LONGEST_TRAIL:])
    ref.chronicle("gamebook.turned-back" if again else "gamebook.turned", section=turning.section)


def prompt(game: Game, services: Iterable[Move]) -> Prompt:
    """`services` are the town's, for when the book says that there is one."""
    sections = game.campaign.own.sections
    moves = [replace(move, group="more") for move in services]
    if not game.campaign.won:
        act, note = do(vows.win, game, game.world.name), "The book says that you have won"
        moves.append(Move("the-end", "The end", act, note, "crown", "more", role="retire"))
    moves.append(endings.retire_move(game, "more"))
    if not sections:
        return Prompt("own", "Just referee", "Open your book", game.say("gamebook.begin"), moves)
    return Prompt("own", f"Just referee · {game.world.name}", f"Section {sections[-1]}", "", moves)

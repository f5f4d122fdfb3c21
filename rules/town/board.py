"""The quest board."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.campaign import fog
from rules.campaign.game import Game
from rules.campaign.things import Quest
from rules.engine.moves import Move, Prompt, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.story.quests import notices, progress
from rules.town.counter import Counter


@dataclass(kw_only=True)
class Board(Counter):
    kind: Literal["board"] = "board"
    pinned: tuple[Quest, ...]

    def prompt(self, game: Game) -> Prompt:
        text = (
            "Any settlement will pay for a job done."
            if self.pinned
            else "Nothing but nails. Try again in a week or two."
        )
        return self.serve(game, "The quest board", text, self._moves(game))

    def _moves(self, game: Game) -> Iterator[Move]:
        for quest in self.pinned:
            danger = fog.DANGER[game.world.tier(quest.goal) - 1]
            deadline = f", within {quest.deadline - game.hero.day} days" if quest.deadline else ""
            where = f"{fog.directions(game, quest.goal)}, in {danger} country{deadline}"
            yield Move(
                f"accept:{quest.id}",
                game.named(quest.name),
                do(self._accept, game, quest),
                note=f"{game.named(quest.text)}\n{progress.task(game, quest)}: {where}",
                icon="scroll-text",
                group="table",
                refusal=progress.refusal(game, quest),
                section="Notices",
                button="Take it on",
                role="accept",
                stakes=Stakes(gain=Amounts(gold=quest.gold, xp=quest.xp)),
                target=quest.goal,
            )
        for quest in game.jobs:
            yield Move(
                f"abandon:{quest.id}",
                f"Give up: {game.named(quest.name)}",
                do(progress.abandon, game, quest),
                note=f"{game.named(quest.giver)} will remember it",
                group="more",
                role="abandon",
            )

    def _accept(self, ref: Referee, game: Game, quest: Quest) -> None:
        self.pinned = tuple(other for other in self.pinned if other != quest)
        game.change_here(done=game.here.done | {quest.id})
        progress.accept(ref, game, quest)


def read_board(game: Game) -> Board:
    pinned = tuple(notices.board(game))
    notices.mark_read(game, pinned)
    return Board(pinned=pinned)

"""Opening and closing quests of every kind."""

from dataclasses import replace

from rules.campaign.game import Game
from rules.campaign.things import Quest
from rules.engine.referee import Referee
from rules.text.mentions import Ref
from rules.text.phrases import phrase


def find(game: Game, id: str) -> Quest | None:
    """Open or closed."""
    found = game.thing(Ref(f"quest/{id}"))
    return found if isinstance(found, Quest) else None


def find_open(game: Game, id: str) -> Quest | None:
    return next((quest for quest in game.campaign.quests if quest.id == id), None)


def begin(ref: Referee, game: Game, quest: Quest) -> None:
    """One that is open already stays as it is."""
    if not find_open(game, quest.id):
        game.put(replace(quest, closed=False, day=game.hero.day, hex=game.campaign.hex))
        ref.report("tag", phrase("quest.opened", quest=quest.name))


def begin_thread(ref: Referee, game: Game, id: str, title: str, *, personal: bool = False) -> None:
    """A quest that only scenes open and close. A `personal` one ends with this hero."""
    begin(ref, game, Quest(id, "thread", title, personal=personal))


def close(ref: Referee, game: Game, id: str) -> None:
    """Nothing happens unless it is open."""
    if quest := find_open(game, id):
        game.close_quest(ref, quest)

"""Where the thing that a recovery job asks for lies."""

from rules.campaign.game import Game
from rules.campaign.things import Quest
from rules.engine.dice import Dice
from rules.world.plan import UNBARRED, Plan, Room, depths


def hiding_place(quest: Quest, plan: Plan) -> Room:
    """One room, which needs no key."""
    rooms = sorted(depths(0, plan.doors, UNBARRED))
    return plan.rooms[Dice(quest.id).choice("room", rooms[1:] or rooms)]


def lead(game: Game, quest: Quest) -> Room | None:
    """The room, for a hero who has been down there and so has no unopened door to go by."""
    if quest.kind != "recovery" or quest.goal not in game.campaign.visited:
        return None
    plan = game.atlas.plan(quest.goal)
    return hiding_place(quest, plan) if plan else None

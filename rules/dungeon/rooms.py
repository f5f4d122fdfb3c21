"""What happens on walking into a room."""

from rules.campaign.game import Game
from rules.combat.traps import TRAPS
from rules.dungeon.garrison import face_foes
from rules.dungeon.knowledge import foes_in, room_here
from rules.encounters import hazard
from rules.engine.referee import Referee
from rules.story.quests import hoards, progress
from rules.story.scenes.passage import draw_scene
from rules.treasure.loot import find_treasure, plain_rolls
from rules.world.plan import Room


def walk_into(ref: Referee, game: Game, room: int, before: int) -> None:
    game.campaign.room, game.campaign.room_before = room, before
    game.needs_resume = True


def face_room(ref: Referee, game: Game) -> None:
    """Starts the first of trap, foes, feature and treasure that is left. It is called again after each."""
    room = room_here(game)
    if room.id not in game.delve.known:
        game.mark(known=room.id)
    delve = game.delve
    if room.trap and room.id not in delve.marked and room.id not in delve.untrapped:
        _face_trap(ref, game, room)
    elif foes_in(game, room):
        face_foes(game, room)
    elif room.feature and room.id not in delve.examined:
        game.mark(examined=room.id)
        ref.aside(f"{room.name}. {room.text}", "tale")
        draw_scene(ref, game, "dungeon")
        game.needs_resume = True
    elif (room.treasure or room.master) and room.id not in delve.looted:
        game.mark(looted=room.id)
        if room.master:
            hoards.claim(ref, game)
        else:
            find_treasure(
                game, room.name, plain_rolls(room.treasure), f"{room.text} There is something worth taking."
            )
    else:
        progress.search_room(ref, game)


def _face_trap(ref: Referee, game: Game, room: Room) -> None:
    trap = TRAPS[room.trap]
    game.needs_resume = True
    if hazard.spot(ref, game.hero, trap):
        game.mark(marked=room.id)
    else:
        game.mark(untrapped=room.id)
        hazard.spring(ref, game, trap)

"""What happens on walking into a room."""

from rules.campaign.game import Game
from rules.combat.traps import Trap
from rules.dungeon.garrison import face_foes
from rules.dungeon.knowledge import described, foes_in, foes_seen, room_here
from rules.encounters import hazard
from rules.engine.referee import Referee
from rules.engine.stakes import Stakes, Trouble
from rules.story.quests import hoards, progress
from rules.story.scenes.passage import draw_scene
from rules.text.phrases import phrase
from rules.treasure.loot import find_treasure, plain_rolls
from rules.world.plan import Room
from rules.world.themes import Decor


def walk_into(ref: Referee, game: Game, room: int, before: int) -> None:
    game.campaign.room, game.campaign.room_before = room, before
    game.needs_resume = True
    if not ref.attended and room not in game.delve.known:
        # A forecast must not look behind the door, so it meets every trap that such a dungeon could hold.
        traps = game.ruleset[Decor][game.plan.theme].tiers[game.plan.tier - 1].traps
        _face_trap(ref, game, game.ruleset[Trap][ref.pick("trap", traps, may_harm=True)])


def stakes_of(game: Game, room: Room) -> Stakes:
    """Of walking into it, as far as the hero knows."""
    if room.id not in game.delve.known:
        return Stakes(dangers=(Trouble("hidden-trap"),))
    if foes := foes_seen(game, room):
        return Stakes(troubles=(Trouble("meeting", described(game, foes), tuple(foe.ref for foe in foes)),))
    return Stakes()


def face_room(ref: Referee, game: Game) -> None:
    """Starts the first of trap, foes, feature and treasure that is left. It is called again after each."""
    if not ref.attended:
        # A forecast has met its trap at the door, and nothing else does harm before the next move.
        return
    room = room_here(game)
    if room.id not in game.delve.known:
        game.mark(known=room.id)
    delve = game.delve
    if room.trap and room.id not in delve.marked and room.id not in delve.untrapped:
        _face_trap(ref, game, game.ruleset[Trap][room.trap])
    elif foes_in(game, room):
        face_foes(ref, game, room)
    elif room.feature and room.id not in delve.examined:
        game.mark(examined=room.id)
        ref.aside("room.described", "tale", room=room.name, text=room.text)
        draw_scene(ref, game, "dungeon")
        game.needs_resume = True
    elif (room.treasure or room.master) and room.id not in delve.looted:
        game.mark(looted=room.id)
        if room.master:
            hoards.claim(ref, game)
        else:
            text = game.say(phrase("room.treasure", text=room.text))
            find_treasure(game, room.name, plain_rolls(room.treasure), text)
    else:
        progress.search_room(ref, game)


def _face_trap(ref: Referee, game: Game, trap: Trap) -> None:
    room = room_here(game)
    game.needs_resume = True
    if hazard.spot(ref, game.hero, trap):
        game.mark(marked=room.id)
    else:
        game.mark(untrapped=room.id)
        hazard.spring(ref, game, trap)

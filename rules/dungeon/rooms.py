"""What happens on walking into a room."""

from rules.campaign.game import Game
from rules.combat.traps import Trap
from rules.dungeon import alarm, edges, mechanisms
from rules.dungeon.court import foes_in, holds
from rules.dungeon.garrison import face_foes
from rules.dungeon.knowledge import (
    described,
    fresh_doors,
    has_goods,
    heading,
    passable,
    room_here,
    secret_doors,
)
from rules.dungeon.signs import Sign, hides_trap, reading, sign_of
from rules.dungeon.workings import stage_here
from rules.encounters import hazard
from rules.engine.referee import Referee
from rules.engine.stakes import Stakes, Trouble
from rules.story.quests import hoards, progress
from rules.story.scenes.passage import draw_scene, open_scene
from rules.story.scenes.schema import Scene
from rules.treasure.loot import find_treasure, plain_rolls
from rules.world.plan import ENTRANCE, Room
from rules.world.themes import Decor


def walk_into(ref: Referee, game: Game, room: int, before: int) -> None:
    game.campaign.room, game.campaign.room_before = room, before
    game.needs_resume = True
    if not game.delve.unseen <= {before}:
        # Only the room just left is still safe to back into.
        game.change_delve(unseen=game.delve.unseen & {before})
    if room not in game.delve.known:
        _heed_sign(ref, game, game.plan.rooms[room])


def _heed_sign(ref: Referee, game: Game, room: Room) -> None:
    """A trap that the sign named needs no spotting. A forecast meets every trap that a vaguer one allows."""
    if ref.attended:
        if hides_trap(game, room) and reading(game):
            game.mark(marked=room.id)
            ref.note("trap.expected", trap=game.ruleset[Trap][room.trap])
    elif sign_of(game, room).may_be_trapped:
        traps = game.ruleset[Decor][game.plan.theme].tiers[game.plan.tier - 1].traps
        _face_trap(ref, game, game.ruleset[Trap][ref.pick("trap", traps, may_harm=True)])


def foresee(game: Game, room: Room) -> tuple[Sign | None, Stakes]:
    """Walking into it, as far as the hero knows. A room that has been seen needs no sign."""
    if room.id in game.delve.known:
        return None, stakes_of(game, room)
    sign = sign_of(game, room)
    return sign, Stakes(dangers=(Trouble("hidden-trap"),) if sign.may_be_trapped else ())


def stakes_of(game: Game, room: Room) -> Stakes:
    """Of walking into a known room."""
    if foes := foes_in(game, room):
        return Stakes(troubles=(Trouble("meeting", described(game, foes), tuple(foe.ref for foe in foes)),))
    return Stakes()


def face_room(ref: Referee, game: Game) -> None:
    """Starts the first of trap, foes, feature and treasure that is left. It is called again after each."""
    if not ref.attended:
        # A forecast has met its trap at the door, and nothing else does harm before the next move.
        return
    if game.campaign.last_words:
        # The story's end comes before the rest of the room.
        return
    room = room_here(game)
    if room.id not in game.delve.known:
        game.mark(known=room.id)
    delve = game.delve
    if hides_trap(game, room):
        _face_trap(ref, game, game.ruleset[Trap][room.trap])
    elif holds(game, room) and room.id not in delve.unseen:
        if foes_in(game, room):
            face_foes(ref, game, room)
        else:
            # The master fell earlier, and whoever was left has since gone.
            game.mark(beaten=room.id)
            game.needs_resume = True
    elif room.feature and room.id not in delve.examined:
        game.mark(examined=room.id)
        if not room.foes:
            # Otherwise the meeting has described it.
            ref.aside("room.described", "tale", room=room.name, text=room.text)
        if scene := game.ruleset[Scene].get(room.scene):
            open_scene(ref, game, scene)
        else:
            draw_scene(ref, game, "dungeon")
        game.needs_resume = True
    elif (room.treasure or room.master) and room.id not in delve.looted:
        game.mark(looted=room.id)
        _loot(ref, game, room)
    else:
        progress.search_room(ref, game)
        if room.id != ENTRANCE:
            _settle(ref, game, room)


def _loot(ref: Referee, game: Game, room: Room) -> None:
    spoilt = stage_here(game).spoils
    if spoilt:
        ref.tell("room.hoard-spoilt" if room.master else "room.treasure-spoilt")
        game.needs_resume = True
    if room.master:
        hoards.claim(ref, game, spoilt=spoilt)
    elif not spoilt:
        find_treasure(game, room.name, plain_rolls(room.treasure), game.say("room.treasure"))


def _settle(ref: Referee, game: Game, room: Room) -> None:
    """The mechanism moves only now, so that the sign on this room's door stayed true."""
    first = room.id not in game.delve.crossed
    if first:
        game.mark(crossed=room.id)
        mechanisms.stir(ref, game, "room")
    if not alarm.send_patrol(ref, game) and first and _offers_nothing(game, room):
        _walk_on(ref, game, room)


def _offers_nothing(game: Game, room: Room) -> bool:
    stocked = room.foes or room.trap or room.feature or room.treasure
    chance = room.id in edges.chances(game).values() or any(mechanisms.lever_moves(game, room))
    return not (stocked or has_goods(game, room) or chance or secret_doors(game, room.id))


def _walk_on(ref: Referee, game: Game, room: Room) -> None:
    """By the only way onward, unless it is shut, or its sign is one that a player would stop to weigh."""
    doors = fresh_doors(game, room.id)
    if len(doors) != 1 or not passable(game, door := doors[0]):
        return
    beyond = game.plan.rooms[door.beyond(room.id)]
    if sign_of(game, beyond).meaning in ("bare", "feature", "treasure"):
        ref.aside("room.walked-on", "tale", room=room.name, text=room.text, way=heading(room, door))
        walk_into(ref, game, beyond.id, room.id)


def _face_trap(ref: Referee, game: Game, trap: Trap) -> None:
    room = room_here(game)
    game.needs_resume = True
    if hazard.spot(ref, game.hero, trap):
        game.mark(marked=room.id)
    else:
        game.mark(untrapped=room.id)
        hazard.spring(ref, game, trap)

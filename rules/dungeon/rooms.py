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
from rules.text.grammar import a
from rules.text.phrases import phrase
from rules.treasure.loot import find_treasure, plain_rolls
from rules.world.plan import Room
from rules.world.themes import Decor


def walk_into(ref: Referee, game: Game, room: int, before: int) -> None:
    """A room's trap comes before anything else in it."""
    game.campaign.room, game.campaign.room_before = room, before
    game.needs_resume = True
    if ref.attended:
        _discover(game)
        if trap := _hidden_trap(game):
            _face_trap(ref, game, trap)
    elif room not in game.delve.known:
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
    """Starts the first of foes, feature and treasure that is left. It is called again after each.

    None of them does harm before the next move, so a forecast has no need to see them.
    """
    if not ref.attended:
        return
    _discover(game)
    room, delve = room_here(game), game.delve
    if trap := _hidden_trap(game):
        # Only another trap can have sent the hero here. No warning could cover a chain of them.
        game.mark(marked=room.id)
        ref.note("room.landed-by-trap", trap=trap, kind=a(trap.name.lower()))
    if foes_in(game, room):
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


def _discover(game: Game) -> None:
    if (room := room_here(game).id) not in game.delve.known:
        game.mark(known=room)


def _hidden_trap(game: Game) -> Trap | None:
    room, delve = room_here(game), game.delve
    hidden = room.trap and room.id not in delve.marked and room.id not in delve.untrapped
    return game.ruleset[Trap][room.trap] if hidden else None


def _face_trap(ref: Referee, game: Game, trap: Trap) -> None:
    room = room_here(game)
    if hazard.spot(ref, game.hero, trap):
        game.mark(marked=room.id)
    else:
        game.mark(untrapped=room.id)
        hazard.spring(ref, game, trap)

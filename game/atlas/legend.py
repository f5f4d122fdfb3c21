"""What the symbols on a map mean. Each key is a symbol in `game.drawing`."""

from typing import get_args

from rules.world.map import Terrain
from rules.world.views import LevelView

GROUND = {f"{terrain}0": terrain.capitalize() for terrain in get_args(Terrain)}
SITES = {
    "hero": "You",
    "village": "Village",
    "town": "Town",
    "city": "City",
    "barrow": "Barrow",
    "caves": "Caves",
    "mine": "Mine",
    "fortress": "Fortress",
    "temple": "Temple",
    "tower": "Tower",
    "lair": "Lair",
    "landmark": "Landmark",
    "rumour": "Rumour",
    "goal": "Quest",
    "cleared": "Cleared",
    "threat": "Next blow",
    "stricken": "Fallen",
    "holding": "Holding",
}
LINES = {
    "road": "Road",
    "river": "River",
    "trail": "Your trail",
    "course": "Your course",
    "border": "More danger",
}
MARKS = {"foes": "Foes", "master": "Master", "trap": "Trap", "goods": "Goods left"}
UNDERGROUND = {
    "explorer": "You",
    "exit": "Way out",
    "door": "Door",
    "locked": "Locked",
    "stuck": "Stuck",
    "secret": "Secret door",
    "down": "Stairs down",
    "up": "Stairs up",
    "unknown": "Unexplored",
    **MARKS,
}


def rooms_in_words(view: LevelView) -> list[tuple[str, str]]:
    """Each room's name, and what the drawing shows in it."""
    rooms = []
    for room in view.rooms:
        doors = [door for door in view.doors if door.room == room.id]
        symbols = (
            *(["explorer"] if room.id == view.here else []),
            *(["exit"] if room.id == 0 else []),
            *room.marks,
            *("down" if door.down else "up" for door in doors if door.kind == "stairs"),
        )
        notes = [UNDERGROUND.get(symbol, symbol) for symbol in symbols]
        if not all(door.explored for door in doors):
            notes.append("a way not yet taken")
        rooms.append((room.name, ", ".join(notes).capitalize()))
    return rooms

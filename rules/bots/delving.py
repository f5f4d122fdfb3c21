"""The careful bot in a quiet dungeon room."""

from rules.bots.notebook import Notebook
from rules.bots.sight import Sight
from rules.engine.moves import Move
from rules.hero.hero import Hero

# Days before going back to a dungeon that had something too big in it, or no way on.
_DAUNTED = 25


def delve(sight: Sight, notes: Notebook) -> Move | None:
    hero = sight.hero
    if not battered(hero) and (move := _explore(sight, notes)):
        return move
    if leave := sight.first("leave"):
        notes.done.add("delved")
        notes.balked[sight.here] += "balked" in notes.done
        if not battered(hero) and not ("balked" in notes.done and (hero.wounds or hero.strain > 1)):
            notes.shunned[sight.here] = hero.day + _DAUNTED
    return leave


def battered(hero: Hero) -> bool:
    return hero.wounds > 0 and (hero.vitality <= 2 or hero.vitality * 2 <= hero.max_vitality)


def _explore(sight: Sight, notes: Notebook) -> Move | None:
    hero = sight.hero
    disarm = sight.first("disarm")
    if disarm and not disarm.perilous and (disarm.chance or 0) >= 0.7:
        return disarm
    doors = [move for move in sight.starting("door:") if move.group == "main"]
    # One level at a time.
    doors.sort(key=lambda move: move.role == "stairs")
    barred = [
        *sight.starting("pick:"),
        *(move for move in sight.starting("force:") if hero.will > 2 and (move.chance or 0) >= 0.5),
    ]
    if barred or doors:
        return (barred or doors)[0]
    search = sight.first("search")
    if search and not hero.wounds and (search.chance or 0) > 0.5:
        return search
    held = None if "balked" in notes.done else next(sight.starting("return:"), None)
    return sight.first("press-on") or held

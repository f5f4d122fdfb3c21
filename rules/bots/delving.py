"""The careful bot in a quiet dungeon room."""

from rules.bots.notes import Notes
from rules.bots.sight import Sight
from rules.dungeon.crawl import CrawlPrompt
from rules.dungeon.signs import Sign, SignedMove
from rules.engine.moves import Move
from rules.hero.hero import Hero

# Days before going back to a dungeon that had something too big in it, or no way on.
_DAUNTED = 25
# The order in which it takes doors. It leaves a room with nothing in it, and the master, until last.
_APPEAL = ("treasure", "feature", "foes", "tampered", "trap", "bare", "master")
# The alarm that it will risk for something that it can do without.
_QUIET = 3


def delve(sight: Sight, notes: Notes) -> Move | None:
    hero = sight.hero
    if move := _work_mechanism(sight):
        return move
    if not wants_bed(hero, notes) and (move := _explore(sight, notes)):
        return move
    if leave := sight.first("leave"):
        notes.done.add("delved")
        notes.balked[sight.here] += "balked" in notes.done
        if not wants_bed(hero, notes) and not ("balked" in notes.done and (hero.wounds or hero.strain > 1)):
            notes.shunned[sight.here] = hero.day + _DAUNTED
    return leave


def battered(hero: Hero) -> bool:
    return hero.wounds > 0 and (hero.vitality <= 2 or hero.vitality * 2 <= hero.max_vitality)


def wants_bed(hero: Hero, notes: Notes) -> bool:
    return battered(hero) or (notes.temper.habit == "rest" and hero.wounds > 0)


def _explore(sight: Sight, notes: Notes) -> Move | None:
    hero = sight.hero
    disarm = sight.first("disarm")
    if disarm and not disarm.perilous and (disarm.chance or 0) >= 0.7:
        return disarm
    room = _quiet_left(sight)
    for edge in sight.starting("edge:"):
        if (edge.chance or 0) >= 0.5 and room >= 0:
            return edge
    if notes.temper.hurries:
        room = -1
    doors = list(sight.starting("door:", "press-on", "pick:"))
    if room > 0 and hero.will > 2:
        doors += (move for move in sight.starting("force:") if (move.chance or 0) >= 0.5)
    ways = [(move, sign) for move in doors if (sign := _sign(move)) and not move.perilous]
    search = sight.first("search")
    if search and room > 0 and (search.chance or 0) >= 0.5:
        return search
    if ways:
        return min(ways, key=lambda way: _rank(*way, hurry=room < 0))[0]
    if "balked" in notes.done:
        return None
    return next((move for move in sight.starting("return:") if notes.once(move.id)), None)


def _sign(move: Move) -> Sign | None:
    return move.sign if isinstance(move, SignedMove) else None


def _rank(move: Move, sign: Sign, *, hurry: bool) -> tuple[bool, bool, bool, int]:
    """Once the alarm is high it makes for the master, stopping only for what it came for."""
    stairs, wanted = move.role == "stairs", sign.errand or (sign.edge and not hurry)
    onward = hurry and (stairs or sign.meaning == "master")
    return not wanted, not onward, stairs, _APPEAL.index(sign.meaning)


def _quiet_left(sight: Sight) -> int:
    return _QUIET - sight.stage.alarm.filled if isinstance(sight.stage, CrawlPrompt) else 0


def _work_mechanism(sight: Sight) -> Move | None:
    """By what the lever costs and how the stage would change, so that it needs to know no theme."""
    move, stage, hero = sight.first("mechanism"), sight.stage, sight.hero
    if not move or not isinstance(stage, CrawlPrompt) or move.perilous:
        return None
    mechanism, lever = stage.mechanism, stage.mechanism.lever
    now, then = (mechanism.stage_at(n) for n in (stage.stirred, mechanism.moved(stage.stirred, lever.change)))
    if lever.noise > max(0, _quiet_left(sight)) or (lever.will and hero.will - lever.will < 2):
        return None
    eased = now.hall_guards + now.master_vitality - then.hall_guards - then.master_vitality
    next_is_hall = any(sign.meaning == "master" for sign in filter(None, map(_sign, sight.moves.values())))
    wanted = (
        eased > 0 and (lever.once_a_room or next_is_hall),
        now.spoils and not then.spoils and next_is_hall,
        lever.heals and hero.wounds >= lever.heals,
        lever.noise < 0 and _quiet_left(sight) <= 1 and then.room_guards == now.room_guards,
        lever.treasure and not stage.stirred and not hero.wounds and hero.max_vitality > 4,
    )
    return move if any(wanted) else None

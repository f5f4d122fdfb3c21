"""The careful bot: one policy for every class, and a module for each situation."""

from collections import Counter

from rules.bots import choices, delving, errands, fighting, hall, kit, roaming
from rules.bots.notes import Notes
from rules.bots.sight import Sight
from rules.bots.temper import CAREFUL, Temper
from rules.engine.moves import Move
from rules.town.hall.door import HallPrompt

# The same move from the same position this often is a rut.
_RUT = 6
_SHAPES = ("choose:sword", "choose:mace")


class CarefulBot:
    def __init__(self, temper: Temper = CAREFUL) -> None:
        self._notes = Notes(temper)
        self._ruts: Counter[tuple[object, ...]] = Counter()

    def choose(self, sight: Sight) -> Move:
        notes, stage, hero = self._notes, sight.stage, sight.hero
        notes.arrive(sight.here)
        move = self._by_situation(sight)
        sheet = (hero.day, hero.xp_earned, hero.wounds, hero.gold, hero.gems, len(hero.items))
        position = (sight.here, sheet, stage.kicker, stage.title, stage.facts, move and move.id)
        self._ruts[position] += 1
        if move is None or self._ruts[position] > _RUT:
            move = choices.improvise(sight, notes)
        notes.pressed[stage.title, move.id] += 1
        return move

    def _by_situation(self, sight: Sight) -> Move | None:
        notes, scene = self._notes, sight.stage.scene
        if any(sight.starting("answer:")):
            return choices.answer(sight)
        if move := choices.second_thought(sight):
            return move
        if any(not card.out for card in sight.stage.foes):
            return fighting.fight(sight, notes) if scene == "fight" else fighting.meet(sight, notes)
        if scene == "treasure":
            weapon = sight.hero.gear.weapon
            return sight.first("roll-rest", f"choose:{weapon and weapon.kind}", *_SHAPES)
        if move := hall.reward(sight) or kit.tend(sight):
            return move
        if scene == "dungeon":
            return delving.delve(sight, notes)
        if isinstance(sight.stage, HallPrompt):
            return hall.in_hall(sight, notes)
        if scene == "town" and "back" in sight.moves:
            return errands.at_counter(sight, notes)
        if scene == "town":
            return errands.in_street(sight, notes) or hall.by_ferry(sight, notes, roaming.roam(sight, notes))
        if scene == "wilds":
            return hall.in_the_wilds(sight, notes) or roaming.roam(sight, notes)
        return None

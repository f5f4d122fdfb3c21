"""Moves that come with a form: the book's Rules 1 and 2, a journey to any hex, and a successor."""

from typing import Annotated

from pydantic import Field

from rules.additions import addition_moves
from rules.campaign import bad_blood
from rules.campaign.game import Game
from rules.campaign.house_rules import HouseRules
from rules.campaign.sheet_edits import SheetEdit, edit_sheet
from rules.combat.monsters import MOST_FOES, Monster, MonsterId
from rules.combat.traps import Trap, TrapId
from rules.content.schema import Content
from rules.encounters.hazard import meet_trap
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms
from rules.engine.moves import FormMove, IllegalMove
from rules.engine.referee import Referee
from rules.engine.words import UnknownName
from rules.hero import rolls
from rules.hero.classes import Ability, AbilityId, ClassId
from rules.hero.creation import MOST_FOOD, create_hero
from rules.hero.hero import Face
from rules.hero.pools import Test
from rules.story.own.fields import OneLine, without_full_stop
from rules.story.own.moves import own_moves
from rules.story.own.scenes import change_fortune
from rules.story.quests import endings
from rules.story.scenes.schema import Difficulty
from rules.text.grammar import a
from rules.text.mentions import sentence
from rules.text.phrases import phrase, several
from rules.travel import journey
from rules.treasure.loot import find_treasure
from rules.treasure.tables import FIRST_TABLE, TableId

_GIFTS = ("edit-sheet", "rule-fight", "rule-trap", "rule-treasure", "add-resident")


class RuledFight(Content):
    foes: Annotated[tuple[MonsterId, ...], Field(max_length=MOST_FOES)] = ()
    made: Annotated[tuple[Monster, ...], Field(max_length=MOST_FOES)] = ()


class RuledTrap(Content):
    trap: TrapId


class RuledTreasure(Content):
    table: TableId = FIRST_TABLE
    rolls: Annotated[int, Field(ge=1, le=20)] = 1


class FreeTest(Content):
    # None for a Fate roll.
    ability: AbilityId | None = None
    difficulty: Difficulty = 4
    purpose: OneLine = ""


class Successor(Content):
    name: str
    class_: ClassId = "fighter"
    weapon: str = ""
    spells: tuple[str, ...] = ()
    food: int = MOST_FOOD
    face: Face = ""


def form_moves(game: Game) -> dict[str, FormMove]:
    if game.paused:
        return {}
    if endings.ended(game):
        return {"successor": FormMove(Successor, _succeed)}
    moves = {"free-test": FormMove(FreeTest, _test)}
    moves["edit-sheet"] = FormMove(SheetEdit, edit_sheet)
    if game.calm:
        moves["house-rules"] = FormMove(HouseRules, _set_house_rules)
        moves["rule-fight"] = FormMove(RuledFight, _fight)
        moves["rule-trap"] = FormMove(RuledTrap, _trap)
        moves |= addition_moves()
        moves["rule-treasure"] = FormMove(RuledTreasure, _treasure)
    moves |= own_moves(game)
    if not (game.stack or game.mapless):
        moves["journey"] = FormMove(journey.Destination, journey.set_out)
    return {key: move for key, move in moves.items() if not barred(game, key)}


def barred(game: Game, move: str) -> str:
    """The refusal for a ruling that would hand out gold or experience in ironman."""
    if game.campaign.rules.ironman and move in _GIFTS:
        return "Ironman allows no sheet edits, homebrew monsters, or fights, traps or treasure by ruling."
    return ""


def _succeed(ref: Referee, game: Game, new: Successor) -> None:
    try:
        hero = create_hero(new.name, new.class_, new.weapon, new.spells, new.food, ruleset=game.ruleset)
    except UnknownName as unknown:
        raise IllegalMove(str(unknown)) from None
    hero.face = new.face or hero.face
    endings.succeed(ref, game, hero)


def _set_house_rules(ref: Referee, game: Game, rules: HouseRules) -> None:
    for name, refusal in game.campaign.rules.locks.items():
        if getattr(rules, name) != getattr(game.campaign.rules, name):
            raise IllegalMove(refusal)
    if rules != game.campaign.rules:
        game.campaign.rules = rules
        ref.note("ruling.house-rules")
        bad_blood.weigh(ref, game)


def _fight(ref: Referee, game: Game, ruled: RuledFight) -> None:
    monsters = (*(game.ruleset[Monster][foe] for foe in ruled.foes), *ruled.made)
    if not 0 < len(monsters) <= MOST_FOES:
        raise IllegalMove(f"A fight needs from 1 to {MOST_FOES} foes.")
    ref.chronicle("ruling.fight", foes=monsters)
    game.push(Meeting(monsters=monsters, terms=Terms(sentence(several(monsters)), "By your own ruling.")))


def _trap(ref: Referee, game: Game, ruled: RuledTrap) -> None:
    trap = game.ruleset[Trap][ruled.trap]
    ref.chronicle("ruling.trap", trap=a(trap.name.lower()), about=trap)
    meet_trap(ref, game, trap)


def _treasure(ref: Referee, game: Game, ruled: RuledTreasure) -> None:
    ref.chronicle("ruling.treasure", rolls=ruled.rolls)
    find_treasure(game, "By your own ruling", [ruled.table] * ruled.rolls, by_hand=True)


def _test(ref: Referee, game: Game, free: FreeTest) -> None:
    ref.use_spare_dice(game.campaign.turn)
    if free.ability:
        what = phrase("free-test.of-ability", ability=game.ruleset[Ability][free.ability])
        passed = rolls.attempt(ref, game.hero, Test(free.ability, free.difficulty))
    else:
        what, passed = (
            phrase("free-test.of-fate"),
            rolls.fate(ref, game.hero, "free-test.fate", free.difficulty),
        )
    ref.note("free-test.success" if passed else "free-test.failure")
    change_fortune(game, 1 if passed else -1)
    if purpose := without_full_stop(free.purpose):
        code = "free-test.managed" if passed else "free-test.fell-short"
        ability = game.ruleset[Ability][free.ability] if free.ability else phrase("free-test.fate")
        ref.chronicle(code, purpose=purpose, ability=ability, difficulty=free.difficulty)
    else:
        code = "free-test.passed" if passed else "free-test.failed"
        ref.chronicle(code, test=what, difficulty=free.difficulty)

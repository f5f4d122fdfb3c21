"""Each class's own way to face a lair's master. It is tried before the fight, and changes the fight."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign import calendar
from rules.campaign.game import Game
from rules.combat.monsters import Monster
from rules.combat.specials import Special
from rules.content.schema import Definition
from rules.encounters.meeting import Meeting
from rules.engine.moves import Move, do, short_of
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import health, pools, rolls
from rules.hero.classes import AbilityId
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.hero.pools import Test
from rules.hero.traits import ConditionId, ConditionKind
from rules.story.quests.edges import KNOWN_BANE
from rules.text.grammar import listed
from rules.text.phrases import phrase

Kit = Literal["any", "light", "blunt", "bow"]
# The weight of heavy armour.
_HEAVY = 3
_TRIED = "gambit"


class Gambit(Definition):
    """Its id is its class's."""

    section, prefix = "gambits", "gambit"

    label: str
    icon: str
    ability: AbilityId
    difficulty: Annotated[int, Field(ge=2, le=6)] = 4
    kit: Kit = "any"
    # Paid on trying, and the Vitality lost by failing.
    will: Count = 1
    harm: Count = 1
    # The share of the master's Vitality that it takes.
    wounds: Annotated[float, Field(ge=0, lt=1)] = 0
    # How many attendants leave, the strongest first.
    dismisses: Count = 0
    # The master loses their first special.
    unpicks: bool = False
    heals: Count = 0
    boon: ConditionId | None = None
    worked: str
    failed: str


@dataclass(frozen=True, slots=True)
class _Aftermath:
    foes: tuple[Monster, ...]
    told: tuple[str, ...]


def gambit_moves(game: Game) -> Iterator[Move]:
    hero, meeting = game.hero, game.top
    if not (isinstance(meeting, Meeting) and _faces_master(game, meeting)) or calendar.wait_left(
        game, _TRIED
    ):
        return
    gambit = game.ruleset[Gambit].get(hero.class_)
    if gambit and (told := _result(game, gambit, meeting.monsters).told):
        test = Test(gambit.ability, gambit.difficulty, phrase("gambit.roll", label=gambit.label))
        stakes = Stakes(Amounts(will=gambit.will), check=pools.check(hero, test), risk=Amounts(gambit.harm))
        yield Move(
            "gambit",
            gambit.label,
            do(_try, game, gambit, meeting, test),
            listed(told),
            gambit.icon,
            refusal=_unsuited(hero, gambit.kit) or short_of(hero.will, gambit.will, "Will"),
            role="study",
            stakes=stakes,
        )


def rules_out(kit: Kit, item: Item) -> bool:
    """Whether wearing or wielding this bars a gambit."""
    weapon = item.type.weapon
    if kit == "blunt":
        return bool(weapon and weapon.edge != "bludgeoning")
    armour = item.type.slot == "body" and item.weight >= _HEAVY
    return kit != "any" and (armour or bool(weapon and weapon.heavy))


def _unsuited(hero: Hero, kit: Kit) -> str:
    if kit == "bow" and not any(item.type.weapon and item.type.weapon.ranged for item in hero.items):
        return "You need a bow or a sling."
    barred = [item.noun for item in hero.items if item.place == "worn" and rules_out(kit, item)]
    return f"Not with your {listed(barred)}." if barred else ""


def _faces_master(game: Game, meeting: Meeting) -> bool:
    room = game.campaign.room
    in_hall = room is not None and game.site and game.site.lair and game.plan.rooms[room].master
    return bool(in_hall and meeting.monsters[0].proper)


def _result(game: Game, gambit: Gambit, foes: tuple[Monster, ...]) -> _Aftermath:
    master, *attendants = foes
    gone = sorted(attendants, key=lambda each: -each.experience)[: gambit.dismisses]
    for each in gone:
        attendants.remove(each)
    lost = min(master.vitality - 1, ceil(master.vitality * gambit.wounds))
    power = next((key for key in master.specials if key != KNOWN_BANE), None) if gambit.unpicks else None
    told = (
        lost and phrase("gambit.wounds", master=master, vitality=lost),
        power and phrase("gambit.unpicks", master=master, power=game.ruleset[Special][power].name.lower()),
        gone and phrase("gambit.dismisses", foes=gone),
        gambit.heals and game.hero.healable and phrase("gambit.heals", vitality=gambit.heals),
        gambit.boon and phrase("gambit.boon", boon=game.ruleset[ConditionKind][gambit.boon]),
    )
    master = master.altered(
        vitality=master.vitality - lost, specials=[key for key in master.specials if key != power]
    )
    return _Aftermath((master, *attendants), tuple(game.say(each) for each in told if each))


def _try(ref: Referee, game: Game, gambit: Gambit, meeting: Meeting, test: Test) -> None:
    hero, master = game.hero, meeting.monsters[0]
    hero.strain += gambit.will
    calendar.start_wait(game, _TRIED, 1)
    if not rolls.attempt(ref, hero, test):
        ref.tell("gambit.failed", words=gambit.failed, master=master)
        health.hurt(ref, hero, Harm(master.the, "gambit.harm", gambit.harm))
        return
    result = _result(game, gambit, meeting.monsters)
    game.stack[-1] = Meeting(monsters=result.foes, terms=meeting.terms)
    ref.tell("gambit.worked", words=gambit.worked, master=master)
    ref.chronicle("gambit.won", label=gambit.label.lower(), master=master, place=game.place_name)
    health.restore(ref, hero, gambit.heals)
    if gambit.boon:
        health.afflict(ref, hero, gambit.boon)

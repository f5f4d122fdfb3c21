"""Sizing up a fight, as roughly as a player would: what it should cost, against what there is to spend."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from rules.bots.temper import CAREFUL
from rules.combat.behaviours import Assaulting, Drain, Mending, Regeneration, Venomous
from rules.combat.fight import Fight, melee_test
from rules.combat.monsters import Monster, band
from rules.encounters.cards import MonsterCard
from rules.engine.moves import FoeCard
from rules.hero import pools
from rules.hero.classes import Spell
from rules.hero.gear import traits_of
from rules.hero.hero import Hero

# Each foe, with the Vitality that it has left.
Foes = Sequence[tuple[Monster, int]]
# What a hard room is expected to hold in danger tiers 2, 3 and 4.
_YARDSTICKS = (("warrior",), ("troll",), ("knight",))
# The share of its nerve that it will stake on such a room.
_READY = 0.8
_NORMAL = NormalDist()


class FightEstimate(NamedTuple):
    # The Vitality that fighting to the end should cost, and the chance that it costs too much.
    loss: float
    risk: float
    defensive: bool


def foes_on(cards: Sequence[FoeCard], first: FoeCard | None = None) -> Foes:
    """The target comes first, unless another is named."""
    standing = [card for card in cards if not card.out]
    standing.sort(key=lambda card: card is not first if first else not card.targeted)
    return [(card.monster, card.vitality) for card in standing if isinstance(card, MonsterCard)]


def size_up(hero: Hero, foes: Foes, *, advantage: bool = False) -> FightEstimate:
    fighter = hero.copy()
    fighter.fighting = True
    fight = Fight(monsters=tuple(monster for monster, _ in foes), advantage="Advantage" if advantage else "")
    loss, chance = _cost(fighter, fight, foes)
    fight.stance = "defensive"
    guarded, guarded_chance = _cost(fighter, fight, foes)
    defensive = guarded < loss
    if defensive:
        loss, chance = guarded, guarded_chance
    spread = sqrt(loss * (1 + loss / max(1, sum(left for _, left in foes))) * foes[0][0].usual_damage) + 0.3
    return FightEstimate(loss, 1 - _NORMAL.cdf((_stamina(hero, chance) - 0.5 - loss) / spread), defensive)


def ready_for(hero: Hero, nerve: float = CAREFUL.nerve) -> int:
    """The highest danger tier that the hero would face, once rested. Anyone will try the first."""
    rested = hero.copy()
    rested.wounds = rested.strain = 0
    rested.holding_light = not hero.makes_light
    tier = 1
    for ids in _YARDSTICKS:
        if size_up(rested, [(foe, foe.vitality) for foe in band(ids, hero.ruleset)]).risk > _READY * nerve:
            break
        tier += 1
    return tier


def _cost(hero: Hero, fight: Fight, foes: Foes) -> tuple[float, float]:
    """The foes fall in order, and each does its harm until then. Also gives the chance to hit the first."""
    rounds = loss = 0.0
    chances = [pools.pool_for(hero, melee_test(hero, fight, at)).chance for at in range(len(foes))]
    for (monster, left), chance in zip(foes, chances, strict=True):
        burning = any(monster.is_any(hero.ruleset[Spell][spell].burns) for spell in hero.spells_up)
        pace = chance * _blow(hero, monster) / (2 if fight.stance == "defensive" else 1) + burning
        pace -= (1 - chance) * len(monster.having(Drain)) + 0.25 * bool(
            monster.having(Mending) or monster.having(Regeneration)
        )
        rounds += left / max(pace, 0.05)
        hits = rounds * (1 - chance)
        loss += hits * monster.usual_damage + sum(
            each.venom.vitality * min(1, hits) for each in monster.having(Venomous)
        )
        for assault in (each.assault for each in monster.having(Assaulting)):
            harm = (assault.vitality + assault.will / 2) * (0.5 if assault.save or assault.fate else 1)
            loss += harm * (rounds / assault.every if assault.when == "round" else 0.5)
    return loss, chances[0]


def _blow(hero: Hero, monster: Monster) -> float:
    weapon = hero.gear.weapon
    traits, form = traits_of(weapon), weapon.type.weapon if weapon else None
    resisted = sum(each.resists(weapon) for each in monster.behaviours)
    halves = bool(form and form.heavy) + ("strength" in hero.spells_up) - resisted
    return 1 + traits.damage + monster.is_any(traits.bane) + halves / 2


def _stamina(hero: Hero, chance: float) -> float:
    """Vitality, and everything that can stand in for it."""
    per_will = 2.5 if "shield" in hero.spells else 0.8 if "cure" in hero.spells else 0
    carried = (item.type.dose for item in hero.items if item.place == "pack")
    doses = sum(min(dose.vitality, hero.max_vitality - 2) for dose in carried if dose)
    # One die can be bought for each roll, so a hero who is nearly down has little time to spend.
    rerolls = min(hero.xp + hero.fate, hero.vitality, 6)
    return hero.vitality + hero.ward + per_will * hero.will + doses + rerolls * chance / 2

"""The standard ruleset's content, under short names."""

from rules.combat import monsters
from rules.combat.monsters import Monster
from rules.combat.specials import Special
from rules.combat.traps import Trap
from rules.content.ruleset import STANDARD
from rules.encounters import wanderers
from rules.encounters.wanderers import Wandering
from rules.hero.classes import Ability, HeroClass, Spell, wizard_spells
from rules.hero.items import ItemKind, Make, weapons
from rules.hero.traits import ConditionKind
from rules.travel.terrain import Land
from rules.treasure.tables import TreasureTable

ABILITIES = STANDARD[Ability]
SPELLS = STANDARD[Spell]
CLASSES = STANDARD[HeroClass]
WIZARD_SPELLS = wizard_spells(STANDARD)
ITEMS = STANDARD[ItemKind]
MAKES = STANDARD[Make]
WEAPONS = weapons(STANDARD)
CONDITIONS = STANDARD[ConditionKind]
MONSTERS = STANDARD[Monster]
SPECIALS = STANDARD[Special]
TRAPS = STANDARD[Trap]
WANDERING = STANDARD.one(Wandering)
LANDS = STANDARD[Land]
TABLES = STANDARD[TreasureTable]


def band(ids):
    return monsters.band(ids, STANDARD)


def outlaws(ids):
    return wanderers.outlaws(ids, STANDARD)

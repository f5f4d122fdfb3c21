"""A whole fight in a sentence, for the chronicle."""

from rules.campaign.game import Verdict
from rules.combat.fight import Fight
from rules.combat.monsters import describe
from rules.content.ruleset import STANDARD
from rules.content.schema import Settings
from rules.engine.referee import Referee
from rules.hero.hero import Hero
from rules.text.grammar import in_turn
from rules.text.mentions import sentence


class FightLines(Settings):
    section = "fight-lines"

    swift: tuple[str, ...]
    unhurt: tuple[str, ...]
    hurt: tuple[str, ...]
    long: tuple[str, ...]
    narrow: tuple[str, ...]
    routed: tuple[str, ...]
    fused: tuple[str, ...]
    fled: tuple[str, ...]
    fled_bloodied: tuple[str, ...]


LINES = STANDARD.one(FightLines)


def fight_line(ref: Referee, hero: Hero, fight: Fight, verdict: Verdict, wounds: int) -> str:
    if verdict.end == "fled":
        lines = LINES.fled_bloodied if fight.round else LINES.fled
    elif any(foe.fused for foe in fight.foes):
        lines = LINES.fused
    elif all(foe.routed for foe in fight.foes):
        lines = LINES.routed
    elif wounds > 0 and hero.vitality == 1:
        lines = LINES.narrow
    elif fight.round > 6:
        lines = LINES.long
    elif wounds > 0:
        lines = LINES.hurt
    else:
        lines = LINES.swift if fight.round <= 2 else LINES.unhurt
    weapon = hero.gear.weapon
    line = in_turn(lines, hero.foes_beaten + hero.day)
    return sentence(line.format(foes=describe(fight.monsters), weapon=weapon.noun if weapon else "fists"))

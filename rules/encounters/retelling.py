"""A whole fight in a sentence, for the chronicle."""

from rules.campaign.activity import Verdict
from rules.campaign.game import Game
from rules.combat.fight import Fight
from rules.engine.referee import Referee
from rules.hero.hero import Hero


def chronicle_fight(ref: Referee, game: Game, fight: Fight, verdict: Verdict, wounds: int) -> None:
    hero, weapon = game.hero, game.hero.gear.weapon
    ref.chronicle(
        _how_it_went(hero, fight, verdict, wounds),
        foes=fight.monsters,
        weapon=weapon or "fists",
        place=game.place_name,
        end=verdict.end,
        rounds=fight.round,
        wounds=max(0, wounds),
        nth=hero.foes_beaten,
    )


def _how_it_went(hero: Hero, fight: Fight, verdict: Verdict, wounds: int) -> str:
    if verdict.end == "fled":
        return "fight.fled-bloodied" if fight.round else "fight.fled"
    if any(foe.fused for foe in fight.foes):
        return "fight.won-fused"
    if all(foe.gone for foe in fight.foes):
        return "fight.won-rid"
    if all(foe.routed for foe in fight.foes):
        return "fight.won-routed"
    if wounds > 0 and hero.vitality == 1:
        return "fight.won-narrow"
    if fight.round > 6:
        return "fight.won-long"
    if wounds > 0:
        return "fight.won-hurt"
    return "fight.won-swift" if fight.round <= 2 else "fight.won-unhurt"

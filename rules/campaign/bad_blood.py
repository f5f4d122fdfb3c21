"""The house rule under which killing is written down, and weighs on the killer."""

from rules.campaign.game import Game
from rules.engine.referee import Referee
from rules.hero import health
from rules.hero.hero import Hero
from rules.text.phrases import Phrase, phrase

_CONDITION = "bad-blood"


def spill(ref: Referee, game: Game, experience: float) -> None:
    """A point for each XP of the foes killed. Those that ran, or were got round, do not count."""
    if game.campaign.rules.bad_blood and experience:
        game.hero.bad_blood += experience
        ref.report("note", standing(game.hero))
        weigh(ref, game)


def standing(hero: Hero) -> Phrase:
    code = "bad-blood.hinders" if hero.burdens else "bad-blood.stands"
    return phrase(code, points=hero.bad_blood, hindrances=hero.burdens)


def weigh(ref: Referee, game: Game) -> None:
    """Give or lift the hindrance, after a change to the count or to the house rule."""
    hero = game.hero
    if not game.campaign.rules.bad_blood or not hero.burdens:
        health.relieve(ref, hero, _CONDITION)
    elif not hero.suffers(_CONDITION):
        health.afflict(ref, hero, _CONDITION)

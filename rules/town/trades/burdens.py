"""Those who lift a weight for money: Hattie, who also lays one on, and the man with the book of names."""

from collections.abc import Iterator
from math import ceil

from rules.campaign import bad_blood
from rules.campaign.game import Game
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.hero import health
from rules.hero.hero import BURDEN
from rules.hero.traits import ConditionKind
from rules.story.scenes import needs
from rules.story.scenes.passage import open_scene
from rules.story.scenes.schema import Scene
from rules.town.trades.deals import deal
from rules.town.trades.traders import trader

UNCURSING = 300


def hattie_approaches(ref: Referee, game: Game) -> bool:
    """Once to a hero, and only to one who is carrying her price."""
    scene = game.ruleset[Scene]["hatties-protection"]
    comes = game.campaign.rules.trades and needs.met(game, scene.needs)
    if comes:
        open_scene(ref, game, scene)
    return comes


def hattie(game: Game) -> Iterator[Move]:
    hero = game.hero
    curses = health.ailments(hero, "curse")
    if not curses:
        yield deal(hero, "cure", "Be rid of a curse", "", UNCURSING, lambda ref: None, "You have none. Yet.")
    for curse in curses:
        kind, act = game.ruleset[ConditionKind][curse], do(_uncurse, game, curse)
        yield deal(hero, f"cure:{curse}", f"Be rid of: {kind.noun}", f"Ends {kind.effect}", UNCURSING, act)


def absolver(game: Game) -> Iterator[Move]:
    hero = game.hero
    owed = ceil(hero.bad_blood)
    hint = f"{game.say(bad_blood.standing(hero))} Each {BURDEN} is a hindrance on every test"
    refusal = "" if owed else "Your page is blank. He looks disappointed."
    yield deal(hero, "absolve:all", "Have the page wiped", hint, owed, do(_absolve, game, owed), refusal)
    if 0 < (part := min(hero.gold, 10)) < owed:
        act = do(_absolve, game, part)
        yield deal(hero, "absolve:some", "Have a few lines out", f"{part} less bad blood", part, act)


def _uncurse(ref: Referee, game: Game, curse: str) -> None:
    ref.tell("hattie.uncursing")
    health.relieve(ref, game.hero, curse)
    ref.chronicle("hattie.uncursed", person=trader(game, "hattie"))


def _absolve(ref: Referee, game: Game, points: int) -> None:
    game.hero.bad_blood = max(0.0, game.hero.bad_blood - points)
    ref.tell("absolver.rubbing")
    ref.report("note", bad_blood.standing(game.hero))
    bad_blood.weigh(ref, game)
    ref.chronicle("absolver.absolved", gold=points)

"""The Ankh, which once takes a dead hero back to the last calm moment."""

from dataclasses import replace

from rules.campaign.game import Game
from rules.engine.referee import Referee
from rules.hero import pack
from rules.hero.hero import Hero
from rules.hero.items import Item


def mark(ref: Referee, game: Game) -> None:
    """At the start of a move. In the middle of an encounter, the earlier mark stands."""
    if game.calm or not game.ankh:
        game.ankh = game.before if _worn(game.hero) else None


def remember(ref: Referee, game: Game) -> None:
    """At the end of a move, with what it touched as it was."""
    if game.ankh:
        before = game.as_it_began()
        game.ankh = game.ankh.keeping(before.places, before.things)


def revive(ref: Referee, game: Game) -> None:
    """If an Ankh can. The move counter is not wound back, so the dice are fresh."""
    if not (game.ankh and _worn(game.hero)):
        return
    cause = game.hero.slain_by
    game.restore(game.ankh)
    hero = game.hero
    hero.wounds = hero.strain = 0
    if ankh := _worn(hero):
        pack.swap(hero, ankh, replace(ankh, used=1))
    ref.tell("ankh.wakes")
    ref.chronicle("ankh.revived", cause=cause)
    game.ankh = None


def _worn(hero: Hero) -> Item | None:
    worn = (item for item in hero.items if item.place == "worn")
    return next((item for item in worn if item.traits.revives and not item.used), None)

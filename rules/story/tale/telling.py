"""Which tale a campaign has, and putting its texts into words."""

from collections.abc import Collection
from random import Random

from rules.campaign.game import Game
from rules.content.ruleset import STANDARD, Ruleset
from rules.engine.dice import Dice
from rules.story.scenes.naming import with_people
from rules.story.scenes.schema import Scene
from rules.story.tale.schema import Tale, Villain
from rules.text.mentions import joined, mention, parts_of
from rules.text.phrases import Phrasebook, Value

# How many there were to pick from before campaigns recorded their tale.
_FIRST_TALES = 4


def tale_for(seed: str, ruleset: Ruleset = STANDARD, among: int | None = None) -> Tale:
    tales = sorted(ruleset[Tale].values(), key=lambda tale: (tale.number, tale.id))
    return Dice(seed).choice("tale", tales[:among])


def first_tale_for(seed: str, ruleset: Ruleset) -> Tale:
    """For a campaign from before the tale was recorded."""
    return tale_for(seed, ruleset, _FIRST_TALES)


def fresh_seed(seen: Collection[str], chance: Random) -> str:
    """A seed whose tale is not among these references, unless they all are."""
    unmet = {tale.ref for tale in STANDARD[Tale].values()} - set(seen)
    while True:
        seed = str(chance.randrange(10**5, 10**6))
        if not unmet or tale_for(seed).ref in unmet:
            return seed


def tale_of(game: Game) -> Tale | None:
    plot = game.campaign.plot
    if plot is None:
        return None
    return game.ruleset[Tale][plot.tale] if plot.tale else first_tale_for(game.world.seed, game.ruleset)


def villain_of(game: Game) -> Villain | None:
    plot = game.campaign.plot
    return game.ruleset[Tale][plot.tale].villain if plot and plot.tale else None


def told(game: Game, text: str, **values: Value) -> str:
    """With its blanks filled, and the tale's people and places under today's names."""
    world = game.world
    places = {
        "home": game.name_of(world.home),
        "last": game.name_of(world.lairs[-1].hex),
        "world": world.name,
    }
    filled = game.ruleset.one(Phrasebook).fill(text, {**places, **values})
    if villain := villain_of(game):
        scene = game.ruleset[Scene][villain.opening]
        parts = parts_of(filled)
        filled = joined(with_people(game, scene, p) if isinstance(p, str) else mention(*p) for p in parts)
    return game.named(filled)

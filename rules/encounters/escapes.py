"""Getting out of a fight: by taking a parting blow, or untouched, with a smoke bomb or a spell."""

from collections.abc import Iterator

from rules.combat import blows
from rules.combat.fight import Fight
from rules.engine.moves import Act, Move, do
from rules.engine.stakes import Stakes
from rules.hero import magic, pack
from rules.hero.classes import Spell
from rules.hero.hero import Hero
from rules.text.mentions import sentence


def escapes(hero: Hero, fight: Fight) -> Iterator[Move]:
    """Each move pays the price of leaving. Ending the fight is left to the caller."""
    act = do(blows.take_hit, hero, fight, fight.hardest_hitter)
    yield Move(
        "escape",
        "Run",
        act,
        f"{sentence(fight.foe(fight.hardest_hitter).the)} gets one free hit",
        "footprints",
        role="escape",
    )
    if hero.dazed:
        return
    if bomb := next((item for item in hero.items if item.type.escapes and hero.can_reach(item)), None):
        stakes = Stakes(uses=(bomb.noun,))
        yield _untouched(bomb.kind, f"Use the {bomb.noun}", lambda ref: pack.use_up(hero, bomb), stakes)
    for casting in magic.castings(hero, (spell for spell in hero.ruleset[Spell].values() if spell.escapes)):
        act = do(magic.cast, hero, casting)
        yield _untouched(casting.id, casting.label, act, Stakes(casting.price), casting.note)


def _untouched(key: str, label: str, pay: Act, stakes: Stakes, cost: str = "") -> Move:
    note = f"Escape untouched: {cost}" if cost else "Escape untouched"
    return Move(f"escape:{key}", f"{label} and run", pay, note, "wind", "quick", role="escape", stakes=stakes)

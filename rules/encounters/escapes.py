"""Getting out of a fight: by taking a parting blow, or untouched, with a smoke bomb or a spell."""

from collections.abc import Iterator

from rules.combat import blows, threat
from rules.combat.fight import Fight
from rules.engine.moves import Act, Move, do
from rules.hero import magic, pack
from rules.hero.hero import Hero

_SPELLS = magic.spells_that(escapes=True)


def escapes(hero: Hero, fight: Fight) -> Iterator[Move]:
    """Each move pays the price of leaving. Ending the fight is left to the caller."""
    yield _run_move(hero, fight)
    if hero.dazed:
        return
    doomed = threat.doomed(hero, fight)

    def untouched(key: str, label: str, cost: str, pay: Act) -> Move:
        hint = f"Escape untouched: {cost}"
        return Move(f"escape:{key}", f"{label} and run", pay, hint, "wind", "quick", given_peril=doomed)

    if bomb := next((item for item in hero.items if item.type.escapes and hero.can_reach(item)), None):
        yield untouched(bomb.kind, f"Use the {bomb.noun}", "uses it up", lambda ref: pack.use_up(hero, bomb))
    for casting in magic.castings(hero, _SPELLS):
        yield untouched(casting.id, casting.label, casting.hint, do(magic.cast, hero, casting))


def _run_move(hero: Hero, fight: Fight) -> Move:
    perilous = threat.escape_could_kill(hero, fight)
    worst = threat.hardest_hits(fight, fight.target)
    hit = f"up to {worst}" if worst > 1 else str(worst)
    hint = f"Take a free hit of {hit}. {'It could kill you' if perilous else 'You would live'}"
    act = do(blows.take_hit, hero, fight, fight.target)
    return Move("escape", "Run", act, hint, "footprints", given_peril=perilous)

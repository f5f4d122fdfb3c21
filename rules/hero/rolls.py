"""Rolling ability tests and Fate rolls, with every reroll that can be bought after seeing the dice."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.engine.events import Roll
from rules.engine.questions import Option, Pause
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts
from rules.hero import magic, pack
from rules.hero.classes import Ability, Spell
from rules.hero.hero import Hero
from rules.hero.magic import Casting
from rules.hero.pools import Pool, Test, fate_pool, pool_for
from rules.text.phrases import Phrase, as_phrase, phrase

T = TypeVar("T")

_XP = Option("xp", "Reroll", price=Amounts(xp=1))
_XP_DIE = "1 XP"
_FATE = Option("fate", "Reroll", price=Amounts(fate=1))


def attempt(ref: Referee, hero: Hero, test: Test) -> bool:
    pool = pool_for(hero, test)
    if not ref.attended:
        return bool(pool.automatic) or ref.passes(pool.chance, two_edged=test.two_edged)
    purpose = test.purpose or phrase("test.ability", ability=hero.ruleset[Ability][test.ability])
    key = test.key
    if pool.automatic:
        ref.note("test.automatic", purpose=as_phrase(purpose), source=pool.automatic)
        return True
    roll = throw(ref, pool, purpose, key)
    while not roll.passed and (bought := ref.offer(purpose, _test_options(hero, test, roll), key=key)):
        if not isinstance(bought, Casting):
            source = _pay(hero, bought)
        elif bought.spell.passes:
            if lands(ref, hero, bought, test.counters if bought.spell.on_foe else ()):
                return True
            continue
        elif lands(ref, hero, bought, test.counters):
            source = bought.spell.name
        else:
            continue
        roll = _add_die(ref, roll, purpose, source, key, masterwork=pool.masterwork)
        ref.amend(purpose, roll)
    return roll.passed


def fate(
    ref: Referee,
    hero: Hero,
    purpose: Phrase | str,
    needed: int = 4,
    *,
    saving: bool = True,
    moot: bool = False,
    windfall: bool = False,
    key: str = "",
    two_edged: bool = False,
) -> bool:
    """A Fate roll whose better side is the high one, as all of the book's are.

    `saving`: a reroll might keep the hero alive. `moot`: passing would change nothing, so none is offered.
    `windfall`: missing it is no failure, so it is then shown as a plain die.
    `key` and `two_edged` are as for a `Test`.
    """
    pool = fate_pool(hero, needed)
    if not ref.attended:
        return ref.passes(pool.chance, two_edged=two_edged)
    roll = throw(ref, pool, purpose, key)
    while not (roll.passed or moot) and (
        bought := ref.offer(purpose, _fate_options(hero), saving=saving, key=key)
    ):
        roll = _add_die(ref, roll, purpose, _pay_for_fate(ref, hero, bought), key)
        ref.amend(purpose, roll)
    if windfall and not roll.passed:
        ref.amend(purpose, Roll(roll.faces, roll.result, 0, roll.sources))
    return roll.passed


def fate_amount(ref: Referee, hero: Hero, purpose: Phrase | str) -> int:
    """A Fate roll that gives a number. It never causes a pause of its own."""
    roll = throw(ref, fate_pool(hero, 0), purpose)
    while roll.result < 6 and (bought := ref.offer(purpose, _fate_options(hero), saving=False)):
        roll = _add_die(ref, roll, purpose, _pay_for_fate(ref, hero, bought))
        ref.amend(purpose, roll)
    return roll.result


def fate_table(
    ref: Referee,
    hero: Hero,
    purpose: Phrase | str,
    row: Callable[[int], str],
    best: Callable[[int], bool],
    *,
    key: str = "",
) -> int:
    """A Fate roll on a table, where the player picks between the dice.

    `row` names a face's result. `best` says that no other face could beat it, so no die is for sale.
    """
    roll = throw(ref, fate_pool(hero, 0), purpose, key)
    while True:
        others = {row(face): face for face in roll.faces if row(face) != row(roll.result)}
        picks = [Option(f"take:{face}", f"Take the {face}", result) for result, face in others.items()]
        rerolls = [] if best(roll.result) else _fate_options(hero)
        try:
            bought = ref.offer(purpose, [*picks, *rerolls], key=key)
        except Pause:
            # The caller has yet to say what the face means, and the player must know it to answer.
            ref.aside("test.row", row=row(roll.result))
            raise
        if bought is None:
            return roll.result
        if bought in picks:
            face = others[bought.note]
        else:
            roll = _add_die(ref, roll, purpose, _pay_for_fate(ref, hero, bought), key)
            face = roll.faces[-1]
        roll = Roll(roll.faces, face, 0, roll.sources)
        ref.amend(purpose, roll)


def two_dice(ref: Referee, purpose: Phrase | str, needed: int, key: str = "") -> bool:
    """Whether 2d6 add up to enough. It is not a Fate roll, so nothing rerolls it."""
    if not ref.attended:
        return ref.passes(two_dice_chance(needed))
    return two_dice_total(ref, purpose, needed, key) >= needed


def two_dice_total(ref: Referee, purpose: Phrase | str, needed: int = 0, key: str = "") -> int:
    faces = (ref.die(purpose, key=key, which="die 1 of 2"), ref.die(purpose, key=key, which="die 2 of 2"))
    ref.report("roll", purpose, Roll(faces, sum(faces), needed))
    return sum(faces)


def two_dice_chance(needed: int) -> float:
    return sum(6 - abs(total - 7) for total in range(needed, 13)) / 36


def choose(ref: Referee, purpose: Phrase | str, options: Sequence[T], key: str = "") -> T:
    """One plain die, whose faces are shared in order among one, two or three options."""
    if len(options) == 1:
        return options[0]
    return options[(throw(ref, Pool(0), purpose, key).result - 1) * len(options) // 6]


def lands(ref: Referee, hero: Hero, casting: Casting, counters: Sequence[int]) -> bool:
    """Cast a spell on a foe. If it is countered, the cost is still lost."""
    magic.cast(ref, hero, casting)
    if not all(
        fate(ref, hero, phrase("spell.past-guard", spell=casting.spell), needed) for needed in counters
    ):
        ref.note("spell.countered", spell=casting.spell)
        return False
    return True


def throw(ref: Referee, pool: Pool, purpose: Phrase | str, key: str = "") -> Roll:
    """Roll a pool's free dice, all at once."""
    roll = Roll((), 0, pool.needed)
    for number, source in enumerate(("", *pool.sources), 1):
        free = f"die {number} of {len(pool.sources) + 1}" if pool.sources else "a die"
        roll = _add_die(ref, roll, purpose, source, key, masterwork=pool.masterwork, free=free)
    ref.report("roll", purpose, roll)
    return roll


def _add_die(
    ref: Referee,
    roll: Roll,
    purpose: Phrase | str,
    source: str,
    key: str = "",
    *,
    masterwork: bool = False,
    free: str = "",
) -> Roll:
    """`free` says which of the pool's own dice this is. Any other has been bought."""
    which = free or f"die {len(roll.faces) + 1}"
    if source:
        which += f" ({source})"
    faces = (*roll.faces, ref.die(purpose, key=key, bought=not free, which=which))
    sources = (*roll.sources, source) if roll.faces else ()
    if masterwork and faces[-1] == 1:
        again = ref.die(
            purpose, key=key, bought=not free, which=f"{which} again, since masterwork rerolls a 1"
        )
        faces, sources = (*faces, again), (*sources, "masterwork")
    return Roll(faces, max(faces), roll.needed, sources)


def _test_options(hero: Hero, test: Test, roll: Roll) -> list[Option | Casting]:
    """Experience buys one die a test."""
    options: list[Option | Casting] = [_XP] if hero.xp and _XP_DIE not in roll.sources else []
    for kind in test.starred:
        if item := hero.find(kind):
            options.append(Option(f"spend:{kind}", "Reroll", f"uses up the {item.noun}"))
    return [*options, *magic.castings_of(hero, lambda spell: _answers(spell, test))]


def _fate_options(hero: Hero) -> list[Option | Casting]:
    return [*([_FATE] if hero.fate else []), *magic.castings_of(hero, lambda spell: spell.rerolls == "fate")]


def _answers(spell: Spell, test: Test) -> bool:
    return test.ability in spell.passes or (test.humanoid and spell.rerolls == "humanoid")


def _pay(hero: Hero, option: Option) -> str:
    if option is _XP:
        hero.xp -= 1
        return _XP_DIE
    kind = option.id.removeprefix("spend:")
    pack.spend(hero, kind)
    return kind.replace("-", " ")


def _pay_for_fate(ref: Referee, hero: Hero, bought: Option | Casting) -> str:
    if isinstance(bought, Casting):
        magic.cast(ref, hero, bought)
        return bought.spell.name
    hero.fate -= 1
    return "Fate point"

"""The ways in which a hero can cast a spell right now, and what each costs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import pack
from rules.hero.classes import Spell
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.text.grammar import amounts, listed

WISHES = 3


@dataclass(frozen=True, slots=True)
class Casting:
    id: str
    label: str
    spell: Spell
    # Will or Vitality from memory, and the XP for acting as a class that can use the item.
    price: Amounts
    # None from memory.
    item: Item | None = None
    # What it costs the item.
    note: str = ""

    @property
    def stakes(self) -> Stakes:
        return Stakes(price=self.price)

    @property
    def hint(self) -> str:
        """The whole cost, in words."""
        return listed(filter(None, (self.note, *amounts(self.price))))

    @property
    def xp(self) -> int:
        return self.price.xp


def castings(hero: Hero, spells: Iterable[Spell]) -> Iterator[Casting]:
    casters = hero.gear.casters
    if not (hero.spells or casters):
        return
    for spell in spells:
        if spell.id in hero.spells and (hero.will or hero.vitality > 1):
            price = Amounts(will=1) if hero.will else Amounts(vitality=1)
            yield Casting(f"cast:{spell.id}", f"Cast {spell.name}", spell, price)
        for item in dict.fromkeys(item for item in casters if spell.id in item.traits.casts):
            xp = int(item.traits.needs is not None and not hero.has(item.traits.needs))
            if _charged(hero, item, spell) and hero.xp >= xp:
                yield _from_item(hero, item, spell, xp)


def castings_of(hero: Hero, suits: Callable[[Spell], object]) -> list[Casting]:
    """For example `castings_of(hero, lambda spell: spell.heals)`."""
    return list(castings(hero, filter(suits, hero.ruleset[Spell].values())))


def cast(ref: Referee, hero: Hero, casting: Casting) -> None:
    """Pay for the spell. What it does is up to the rule that offered it."""
    item = casting.item
    hero.xp -= casting.xp
    if item is None:
        # Straight off the sheet: Shield never pays for a spell.
        hero.strain += casting.price.will
        hero.wounds += casting.price.vitality
    elif item.traits.uses == "once":
        pack.remove(hero, item)
    elif item.traits.uses == "three-ever":
        pack.swap(hero, item, replace(item, used=item.used + 1))
    else:
        today = (*_cast_today(hero, item), casting.spell.id)
        pack.swap(hero, item, replace(item, cast_today=today, cast_on=hero.day))
    if item and item.traits.uses == "once":
        ref.note("item.used", item=item, spell=casting.spell)
    else:
        ref.note("spell.cast", spell=casting.spell, cost=casting.hint, price=casting.price)


def share_left(item: Item) -> float:
    """Of the uses that never come back."""
    return max(0, WISHES - item.used) / WISHES if item.traits.uses == "three-ever" else 1


def _cast_today(hero: Hero, item: Item) -> tuple[str, ...]:
    return item.cast_today if item.cast_on == hero.day else ()


def _charged(hero: Hero, item: Item, spell: Spell) -> bool:
    match item.traits.uses:
        case "each-a-day":
            return spell.id not in _cast_today(hero, item)
        case "one-a-day":
            return not _cast_today(hero, item)
        case "three-ever":
            return item.used < WISHES
        case "once":
            return True


def _from_item(hero: Hero, item: Item, spell: Spell, xp: int) -> Casting:
    uses = item.traits.uses
    if uses == "once":
        label, cost = f"Use the {item.noun}", f"uses up the {item.noun.split()[0]}"
    else:
        label = f"{spell.name} from the {item.noun}"
        cost = f"1 of {WISHES - item.used} uses left" if uses == "three-ever" else "today's use"
    key = f"cast:{spell.id}:{hero.items.index(item)}"
    return Casting(key, label, spell, Amounts(xp=xp), item, cost)

"""The blow that the hero can strike before a fight begins: an ambush, a shot or a throw."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from rules.combat import blows
from rules.combat.behaviours import Watchful
from rules.combat.fight import Fight, attack_test
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import pack, pools, rolls
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.hero.pools import Test
from rules.text.grammar import listed
from rules.text.mentions import sentence
from rules.text.phrases import phrase


@dataclass(frozen=True, slots=True)
class FirstBlow:
    """It is the rule of a `Step`, so the odds can count it."""

    way: Literal["ambush", "shoot", "throw"]
    weapon: Item | None
    xp: int = 0

    @property
    def deed(self) -> str:
        return f"{self.way} the {self.weapon.noun}" if self.weapon and self.way != "ambush" else self.way

    def test(self, hero: Hero, fight: Fight, at: int) -> Test:
        foe = fight.foe(at)
        if self.way != "ambush":
            return attack_test(
                hero, fight, at, self.weapon, "ranged-combat", phrase("fight.aim-roll", foe=foe)
            )
        # Whoever may ambush, by class or for 1 XP, gets the reroll of the classes that do.
        purpose = phrase("fight.ambush-roll", foe=foe)
        return attack_test(hero, fight, at, self.weapon, "melee-combat", purpose, classes=(hero.class_,))

    def __call__(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        if rolls.attempt(ref, hero, self.test(hero, fight, at)):
            blows.strike(ref, hero, fight, self.weapon)
        else:
            ref.note("fight.missed-opening")


def first_blows(hero: Hero, fight: Fight) -> dict[str, FirstBlow]:
    """By the id of its move."""
    found, price = {}, int("ambush" not in hero.calling.stunts)
    if hero.xp >= price and not fight.monsters[fight.target].having(Watchful):
        found["ambush"] = FirstBlow("ambush", hero.gear.weapon, price)
    for at, item in pack.distinct(hero.items):
        form = item.type.weapon
        if form and (form.ranged or form.thrown) and hero.can_reach(item) and not hero.gear.hampered(item):
            blow = FirstBlow("shoot" if form.ranged else "throw", item)
            found[f"{blow.way}:{at}"] = blow
    return found


def foreword(hero: Hero, fight: Fight) -> str:
    """What this hero could do before the first round, and what they could not."""
    ways = dict.fromkeys(blow.way for blow in first_blows(hero, fight).values())
    deeds = [*ways, *(["cast"] if hero.spells or hero.gear.casters else [])]
    notes = [f"Time to {listed(deeds, 'or')} first"] if deeds else []
    if idle := [item.noun for item in hero.items if item.type.weapon and hero.gear.hampered(item)]:
        notes.append(f"Your light leaves no hand for the {listed(dict.fromkeys(idle), 'or')}")
    return ". ".join(notes)


def opening_moves(hero: Hero, fight: Fight, let_fly: Callable[[Item], None]) -> Iterator[Move]:
    """`let_fly` takes a thrown weapon out of the hero's hands."""

    def strike(ref: Referee, blow: FirstBlow) -> None:
        hero.xp -= blow.xp
        blow(ref, hero, fight, fight.target)
        if blow.way == "throw" and blow.weapon:
            let_fly(blow.weapon)

    for key, blow in first_blows(hero, fight).items():
        stakes = Stakes(Amounts(xp=blow.xp), check=pools.check(hero, blow.test(hero, fight, fight.target)))
        icon = blow.weapon.type.icon if blow.weapon and blow.way != "ambush" else "eye-off"
        move = Move(
            key,
            sentence(blow.deed),
            do(strike, blow),
            "A blow before they are ready",
            icon,
            "quick" if blow.xp else "main",
            role="strike",
            stakes=stakes,
        )
        if blow.way == "throw" and blow.weapon:
            move.note += ". You get it back if you win"
            move.refusal, move.group = pack.fatal(hero, blow.weapon), "quick"
        yield move

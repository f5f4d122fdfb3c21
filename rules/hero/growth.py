"""Earning experience, and spending it on the sheet."""

from collections.abc import Iterator

from rules.engine.moves import Move, do, short_of
from rules.engine.referee import Referee
from rules.hero.classes import ABILITIES, SPELLS
from rules.hero.hero import MOST_SCORE, Hero
from rules.text.grammar import in_turn

WILL_COST = 6
VITALITY_COST = 12
_HARDIER = (
    "Woke up harder to kill.",
    "Had the armour let out at the shoulders.",
    "Noticed that the old scars had stopped forecasting rain.",
    "Learned to fall over properly.",
    "Was by now mostly gristle.",
    "Stopped counting the small cuts.",
    "Walked into a beam, and the beam came off worse.",
)
_BOLDER = (
    "Found that less and less was frightening.",
    "Began to sleep through the howling.",
    "Caught a noise in the dark, and was only annoyed.",
    "Took to whistling on the way down stairs.",
)


def earn(ref: Referee, hero: Hero, xp: int, deed: str = "") -> None:
    if xp:
        hero.xp += xp
        hero.xp_earned += xp
        ref.note(f"{deed} is worth {xp} XP." if deed else f"You gain {xp} XP.")


def advances(hero: Hero) -> Iterator[Move]:
    for score, base, cost, rule, icon in (
        ("Vitality", hero.base_vitality, VITALITY_COST, _gain_vitality, "heart"),
        ("Will", hero.base_will, WILL_COST, _gain_will, "brain"),
    ):
        if base < MOST_SCORE:
            hint = f"{cost} XP, and refills it"
            refusal = short_of(hero.xp, cost, "XP")
            yield Move(f"raise:{score.lower()}", f"+1 {score}", do(rule, hero), hint, icon, "sheet", refusal)


def learn(ref: Referee, hero: Hero, ability: str) -> None:
    if ability not in hero.calling.abilities + hero.trained:
        hero.trained += (ability,)
        ref.note(f"You have learned {ABILITIES[ability].name.lower()}.")


def learn_spell(ref: Referee, hero: Hero, spell: str) -> None:
    if spell not in hero.spells:
        hero.spells += (spell,)
        ref.note(f"You have learned {SPELLS[spell].name}.")


def entitle(ref: Referee, hero: Hero, title: str) -> None:
    if title not in hero.titles:
        hero.titles += (title,)
        ref.note(f"You are now known as {title}.")


def _gain_vitality(ref: Referee, hero: Hero) -> None:
    hero.xp -= VITALITY_COST
    hero.base_vitality += 1
    hero.wounds = 0
    ref.note(f"Your Vitality rises to {hero.max_vitality}.")
    ref.chronicle(in_turn(_HARDIER, hero.base_vitality))


def _gain_will(ref: Referee, hero: Hero) -> None:
    hero.xp -= WILL_COST
    hero.base_will += 1
    hero.strain = 0
    ref.note(f"Your Will rises to {hero.max_will}.")
    ref.chronicle(in_turn(_BOLDER, hero.base_will))

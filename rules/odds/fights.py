"""The chance of winning a fight: exact within a budget, and estimated beyond it."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import fields
from math import inf, sqrt
from operator import attrgetter
from random import Random
from threading import Lock
from typing import NamedTuple
from weakref import WeakValueDictionary

from rules.combat.fight import Fight, Stance
from rules.combat.monsters import MOST_FOES, Monster
from rules.combat.rounds import Opening, opening_steps
from rules.combat.steps import Step
from rules.content.ruleset import STANDARD, Ruleset
from rules.engine.words import named, slug
from rules.hero.classes import HeroClass
from rules.hero.hero import MOST_SCORE, Hero
from rules.hero.items import Item, ItemKind, weapons
from rules.odds.chain import Chain, Stances
from rules.odds.positions import HARM_FIELDS, harm_of
from rules.odds.solving import OverBudget
from rules.text.grammar import percent

# States worked through for one figure, counting those between the steps of a round.
STATE_BUDGET = 250_000
# A fight this small gets a larger budget. The worst trio found, against 12 Will, uses two thirds of it.
FEW_FOES, LOW_SCORE, FOE_VITALITY, SMALL_FIGHT_FACTOR = 3, 12, 27, 10
# An estimate plays this many fights, or as many as fit in this many states.
TRIALS, TRIAL_BUDGET = 4000, 150_000
# The cache holds at most this many fights, and this many results across them all.
KEPT_FIGHTS, KEPT_RESULTS = 64, 60_000
# Finished figures are kept apart, since the dearest are estimates or come of chains too big to hold.
KEPT_FIGURES = 1024

STANCES: dict[str, Stance] = {"attack": "attack", "defensive": "defensive", "charge": "charge"}
_OPENINGS: tuple[Opening, ...] = ("on_meeting", "before_action", "after_action")
# What can change between rounds and leave a chain good. Any field not named here starts a new one.
_IRRELEVANT_FIELDS = {*HARM_FIELDS, "dazed", "name", "fate", "xp", "gold", "gems", "day", "fighting", "items"}
_sheet = attrgetter(*(field.name for field in fields(Hero) if field.name not in _IRRELEVANT_FIELDS))


class Odds(NamedTuple):
    chance: float
    # How many fights were played for an estimate. None for an exact figure.
    trials: int | None = None

    @property
    def exact(self) -> bool:
        return self.trials is None

    @property
    def margin(self) -> float:
        """How far out an estimate may be, 19 times in 20, whatever the true chance."""
        return 0.0 if self.trials is None else min(1.0, 0.98 / sqrt(self.trials or 0.5))

    @property
    def text(self) -> str:
        """For example "90%" or "about 12%"."""
        return percent(self.chance) if self.exact else f"about {self.chance:.0%}"

    def __float__(self) -> float:
        return self.chance


class FightOdds(Odds):
    """Exact odds, with the Vitality lost and the rounds fought on average, win or lose.

    They are not fields, so that it still unpacks as a pair.
    """

    wounds: float
    rounds: float


def fight_odds(
    class_: str,
    foes: Sequence[str],
    *,
    vitality: int = 3,
    will: int = 3,
    weapon: str = "sword",
    stance: str = "attack",
    ruleset: Ruleset = STANDARD,
) -> Odds:
    """The chance that a plain hero is alive after fighting these foes. It is what `scrawl odds` prints.

    >>> fight_odds("bard", ["orc"]).chance
    0.5

    The hero wears no armour, takes no opening action, spends nothing and attacks the first living foe.
    Names ignore letter case. Raises UnknownName, suggesting the nearest, or ValueError for a bad number.
    """
    for score, points in (("Vitality", vitality), ("Will", will)):
        if not isinstance(points, int) or not 1 <= points <= MOST_SCORE:
            raise ValueError(f"{score} runs from 1 to {MOST_SCORE}, so {points!r} will not do.")
    hero = Hero("Anyone", named(class_, ruleset[HeroClass], "class").id, vitality, will, ruleset=ruleset)
    if slug(weapon) != "fists":
        hero.items = (Item(_weapon_named(weapon, ruleset).id, place="worn", ruleset=ruleset),)
    names = [foes] if isinstance(foes, str) else foes
    return win_chance(hero, [named(foe, ruleset[Monster], "monster") for foe in names], stance)


def _weapon_named(name: str, ruleset: Ruleset) -> ItemKind:
    """Listing every weapon takes a while beside a small fight, so it waits for a name that is wrong."""
    kind = ruleset[ItemKind].get(slug(name))
    return kind if kind and kind.shelf == "weapons" else named(name, weapons(ruleset), "weapon")


def win_chance(hero: Hero, monsters: Sequence[Monster], stance: str = "attack") -> Odds:
    """The chance that this hero, as they are, wins a fresh fight by keeping a stance and spending nothing."""
    if not 1 <= len(monsters) <= MOST_FOES:
        raise ValueError(f"A fight has from 1 to {MOST_FOES} foes, not {len(monsters)}.")
    fight = Fight(monsters=tuple(monsters))
    opening = [step for when in _OPENINGS for step in opening_steps(fight, when)]
    return win_from(hero, fight, opening, keeping(named(stance, STANCES, "stance")))


def keeping(stance: Stance) -> Stances:
    """A charge is followed by plain attacks."""
    return stance, "attack" if stance == "charge" else stance


def win_from(
    hero: Hero, fight: Fight, opening: Sequence[Step], stances: Stances, *, too_big: bool = False
) -> Odds:
    """The same from any point between rounds. `opening` is whatever comes before the next one.

    `too_big` is for a fight already known to be past the budget.
    """
    if not hero.alive:
        return Odds(0.0)
    moment = (harm_of(hero), hero.dazed, fight.foes, fight.round, fight.target)
    setting = _setting(hero, fight)
    key = (setting, moment, tuple(opening), stances, too_big)
    with _lock:
        turn = _turns.setdefault(key, Lock())
    # Threads that want the same figure wait for the first, and then find it kept.
    with turn:
        odds = _figures.get(key) or _work_out(hero, fight, opening, stances, None if too_big else setting)
        with _lock:
            _figures[key] = odds
            _figures.move_to_end(key)
            if len(_figures) > KEPT_FIGURES:
                _figures.popitem(last=False)
    return odds


def _work_out(hero: Hero, fight: Fight, opening: Sequence[Step], stances: Stances, setting: Hashable) -> Odds:
    """Without a `setting`, it goes straight to an estimate."""
    if setting:
        chain = _take_chain(setting, hero, fight)
        try:
            won, left, rounds = chain.expect(hero, fight, opening, stances)
        except OverBudget:
            pass
        else:
            _keep_chain(setting, chain)
            odds = FightOdds(min(1.0, won))
            odds.wounds, odds.rounds = hero.vitality - left, rounds
            return odds
    # A new chain, so that the estimate does not depend on what was cached.
    chain, dice = Chain(hero, fight), Random(0)
    chain.budget.left = TRIAL_BUDGET
    results: list[bool] = []
    with suppress(OverBudget):
        while len(results) < TRIALS:
            results.append(chain.trial(hero, fight, opening, stances, dice))
    return Odds(sum(results) / (len(results) or 1), len(results))


def escape_chance(hero: Hero, fight: Fight) -> Odds:
    """The chance of being alive after running, with nothing spent."""
    setting = _setting(hero, fight)
    chain = _take_chain(setting, hero, fight)
    chain.budget.left = inf
    chance = chain.escape(hero, fight)
    _keep_chain(setting, chain)
    return Odds(min(1.0, chance))


def forget() -> None:
    """Empty the cache."""
    with _lock:
        _kept.clear()
        _figures.clear()


_kept: OrderedDict[Hashable, tuple[Chain, int]] = OrderedDict()
_figures: OrderedDict[Hashable, Odds] = OrderedDict()
_turns: WeakValueDictionary[Hashable, Lock] = WeakValueDictionary()
_lock = Lock()


def _setting(hero: Hero, fight: Fight) -> Hashable:
    # Potions and flasks do nothing until they are spent, so the odds after using one need no new chain.
    kit = tuple([item for item in hero.items if not (item.type.dose or item.type.flask)])
    return _sheet(hero), kit, fight.monsters, fight.eyes_shut, fight.called, fight.advantage, fight.aim


def _budget(hero: Hero, fight: Fight) -> int:
    foes = [fight.monsters[at].vitality for at in fight.standing]
    small = len(foes) <= FEW_FOES and sum(foes) <= FOE_VITALITY and hero.max_vitality <= LOW_SCORE
    return STATE_BUDGET * (SMALL_FIGHT_FACTOR if small else 1)


def _take_chain(key: Hashable, hero: Hero, fight: Fight) -> Chain:
    """A chain leaves the cache while it is in use, so no thread shares one or waits for another's sums."""
    with _lock:
        kept = _kept.pop(key, None)
    chain = kept[0] if kept else Chain(hero, fight)
    chain.budget.left = _budget(hero, fight)
    return chain


def _keep_chain(key: Hashable, chain: Chain) -> None:
    if (size := len(chain)) > KEPT_RESULTS:
        return
    with _lock:
        _kept[key] = (chain, size)
        while len(_kept) > KEPT_FIGHTS or sum(held for _, held in _kept.values()) > KEPT_RESULTS:
            _kept.popitem(last=False)

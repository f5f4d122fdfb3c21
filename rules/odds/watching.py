"""A hero and a fight that tell the referee which slots of a position a step looks at."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from rules.combat.behaviours import Schedule
from rules.combat.fight import Fight, Foe, Stance
from rules.combat.steps import Step
from rules.hero.hero import Hero
from rules.odds.branching import Brancher
from rules.odds.folding import schedules_of
from rules.odds.positions import DAZED, FOES, HARM, HARM_FIELDS, ROUND, SLOT, TARGET, WIDTH, Positions

_harm_in = itemgetter(*HARM_FIELDS)


def _watched(field: str, slot: int) -> Any:
    def read(record: Any) -> Any:
        record.ref.look(slot)
        return record.__dict__[field]

    def write(record: Any, value: Any) -> None:
        record.ref.look(slot)
        record.__dict__[field] = value

    return property(read, write)


class _WatchedHero(Hero):
    ref: Brancher
    wounds = _watched("wounds", HARM)
    strain = _watched("strain", HARM)
    ward = _watched("ward", HARM)
    half_healed = _watched("half_healed", HARM)
    dazed = _watched("dazed", DAZED)


class _WatchedFoes:
    """Each foe is unpacked when it is first looked at."""

    def __init__(self, ref: Brancher, numbered: list[Foe], many: int) -> None:
        self._ref, self._numbered, self._places = ref, numbered, range(many)
        self.changed: dict[int, Foe] = {}

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Foe]:
        return map(self.__getitem__, self._places)

    def __getitem__(self, at: int | slice) -> Any:
        if isinstance(at, slice):
            return tuple(map(self.__getitem__, self._places[at]))
        at = self._places[at]
        return self.changed.get(at) or self._numbered[self._ref.look(FOES + WIDTH * at)]


class _WatchedFight(Fight):
    ref: Brancher
    watched_foes: _WatchedFoes
    schedules: set[Schedule]
    target = _watched("target", TARGET)

    @property
    def foes(self) -> Any:
        return self.watched_foes

    @foes.setter
    def foes(self, foes: tuple[Foe, ...]) -> None:
        self.watched_foes.changed.update(enumerate(foes))

    @property
    def round(self) -> int:  # type: ignore[override]
        raise TypeError("The odds fold rounds together, so a step must ask `fight.due(schedule)`.")

    def due(self, schedule: Schedule) -> bool:
        if schedule not in self.schedules:
            raise TypeError(f"{schedule} is not among any behaviour's `schedules`.")
        return schedule.includes(self.ref.look(ROUND))

    def put(self, at: int, foe: Foe) -> None:
        self.watched_foes.changed[at] = foe


class Watcher:
    def __init__(self, hero: Hero, fight: Fight, positions: Positions) -> None:
        self._positions, self._full_vitality, self._many = positions, hero.max_vitality, len(fight.monsters)
        self._hero, self._fight = object.__new__(_WatchedHero), object.__new__(_WatchedFight)
        vars(self._hero).update(vars(hero))
        vars(self._fight).update(vars(fight), schedules=schedules_of(fight))

    def run(self, step: Step, stance: Stance, ref: Brancher) -> int | None:
        """What the step adds to the referee's position, or None if it kills the hero."""
        harms, numbers, position = self._positions.harms, self._positions.foes, ref.position
        harm, dazed, target = position & SLOT, position >> DAZED & SLOT, position >> TARGET & SLOT
        # Through `vars`, so that setting the scene and reading the result do not count as looking.
        hero, fight = vars(self._hero), vars(self._fight)
        foes = _WatchedFoes(ref, numbers.in_order, self._many)
        hero.update(zip(HARM_FIELDS, harms.in_order[harm], strict=True), dazed=dazed, ref=ref)
        fight.update(watched_foes=foes, stance=stance, target=target, ref=ref)

        step.rule(ref, self._hero, self._fight, step.at)

        if hero["wounds"] >= self._full_vitality:
            return None
        change = harms[_harm_in(hero)] - harm
        change += (hero["dazed"] - dazed << DAZED) + (fight["target"] - target << TARGET)
        for at, foe in foes.changed.items():
            slot = FOES + WIDTH * at
            change += numbers[foe] - ref.look(slot) << slot
        return int(change)

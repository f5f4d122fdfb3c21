"""What one step of a fight can do to a position, found by running the step itself."""

from operator import itemgetter
from typing import Any, NamedTuple

from rules.combat.fight import Fight, Stance
from rules.combat.rounds import Step
from rules.hero.hero import Hero
from rules.odds.branching import Brancher, Tree
from rules.odds.positions import FOES, HARM_FIELDS, ROUND, SLOT, WIDTH, Position, Positions
from rules.odds.solving import Budget

# The parts of a position that a step can look at.
_HARM, _FOE, _ROUND = range(3)
_DEAD = -1
_harm_in = itemgetter(*HARM_FIELDS)
# Running a rule takes about as long as this many states, and is charged to the budget as such.
_RUN_COST = 15
# The numbers of the hero's harm and of the foe afterwards. None is for one that the step never touched.
_Result = tuple[int | None, int | None]


class Effect(NamedTuple):
    # What is added to the position, and with what chance.
    changes: list[tuple[int, float]]
    death: float


_SKIPPED = Effect([(0, 1.0)], 0.0)


def _watched(field: str, part: int) -> Any:
    def read(record: Any) -> Any:
        record.ref.look(part)
        return record.__dict__[field]

    def write(record: Any, value: Any) -> None:
        record.ref.look(part)
        record.__dict__[field] = value

    return property(read, write)


class _WatchedHero(Hero):
    ref: Brancher
    wounds = _watched("wounds", _HARM)
    strain = _watched("strain", _HARM)
    ward = _watched("ward", _HARM)
    dazed = _watched("dazed", _HARM)
    half_healed = _watched("half_healed", _HARM)


class _WatchedFight(Fight):
    ref: Brancher
    foes = _watched("foes", _FOE)
    round = _watched("round", _ROUND)


class Effects(dict[Position, Effect]):
    """One step's effect on each position, masked down to the parts that a step may read."""

    def __init__(self, steps: "Steps", step: Step, stance: Stance, target: int, tree: Tree[_Result]) -> None:
        self._rule, self._at = step
        self._stance, self._target, self._tree = stance, target, tree
        self._hero, self._fight, self._positions = steps.hero, steps.fight, steps.positions
        self._full_vitality, self._budget = steps.full_vitality, steps.budget
        self._slot = FOES + WIDTH * self._at
        self.mask = SLOT | SLOT << ROUND | SLOT << self._slot

    def __missing__(self, masked: Position) -> Effect:
        harm, foe = masked & SLOT, masked >> self._slot
        if not self._positions.foes.in_order[foe].standing:
            self[masked] = _SKIPPED
            return _SKIPPED
        self._budget.spend(_RUN_COST // 3)
        changes: dict[int, float] = {}
        death = 0.0
        view = (harm, foe, masked >> ROUND & SLOT)
        for (new_harm, new_foe), chance in self._tree.outcomes(self._run, view):
            if new_harm == _DEAD:
                death += chance
                continue
            change = 0 if new_harm is None else new_harm - harm
            if new_foe is not None:
                change += (new_foe - foe) << self._slot
            changes[change] = changes.get(change, 0.0) + chance
        effect = self[masked] = Effect(list(changes.items()), death)
        return effect

    def _run(self, ref: Brancher) -> _Result:
        self._budget.spend(_RUN_COST)
        harms, foes = self._positions.harms, self._positions.foes
        harm, foe, round_ = ref.view
        # Through `vars`, so that setting the scene and reading the result do not count as looking.
        hero, fight = vars(self._hero), vars(self._fight)
        hero.update(zip(HARM_FIELDS, harms.in_order[harm], strict=True))
        fight["foes"], fight["round"] = (foes.in_order[foe],) * len(fight["monsters"]), round_
        fight["stance"], fight["target"] = self._stance, self._target
        hero["ref"] = fight["ref"] = ref

        self._rule(ref, self._hero, self._fight, self._at)

        if hero["wounds"] >= self._full_vitality:
            return _DEAD, None
        return (
            harms[_harm_in(hero)] if _HARM in ref.looked_at else None,
            foes[fight["foes"][self._at]] if _FOE in ref.looked_at else None,
        )


class Steps:
    """The effects of every step of one fight. Identical foes share their paths."""

    def __init__(self, hero: Hero, fight: Fight, positions: Positions, budget: Budget) -> None:
        self.positions, self.budget, self.full_vitality = positions, budget, hero.max_vitality
        self.hero, self.fight = object.__new__(_WatchedHero), object.__new__(_WatchedFight)
        vars(self.hero).update(vars(hero))
        vars(self.fight).update(vars(fight))
        self._effects: dict[tuple[Step, Stance, int], Effects] = {}
        self._trees: dict[tuple[object, ...], Tree[_Result]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._effects.values()))

    def effects(self, step: Step, stance: Stance, target: int) -> Effects:
        if (step, stance, target) not in self._effects:
            (rule, at), monsters = step, self.fight.monsters
            likeness = (rule, stance, monsters.index(monsters[at]), at == target, at == self.fight.called)
            tree = self._trees.setdefault(likeness, Tree())
            self._effects[step, stance, target] = Effects(self, step, stance, target, tree)
        return self._effects[step, stance, target]

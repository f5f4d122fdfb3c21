"""Overland Travel Time: three watches a day, 13 km to a watch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.campaign import today
from rules.campaign.game import Game
from rules.campaign.march import March
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import health, pools, rolls
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.pools import Test
from rules.text.grammar import count
from rules.text.phrases import Phrase, phrase
from rules.travel import arrival, rations, searching
from rules.travel.pace import Pace, hunger
from rules.travel.procedure import Procedure, StepOutlook
from rules.travel.terrain import Brings, land_at
from rules.world.hexes import Hex

HEX_KM, WATCH_KM, WATCHES_A_DAY, WATCH_HOURS = 10, 13, 3, 8
DAY_KM = WATCH_KM * WATCHES_A_DAY
# Kilometres an hour, without and with the day's halts.
BRISK, STEADY = 4.8, 1.6
DAWN = 6
HUNGER = ("hungry", "famished", "starving")
_NAMES = ("watch.first", "watch.second", "watch.third")
_MET: tuple[Brings, ...] = ("encounter", "scene")


class Arrival(NamedTuple):
    # Counted from 1, and on through the following days.
    watch: int
    # The distance left for that watch, and the hours that it takes.
    km: int
    hours: float

    @property
    def clock(self) -> str:
        start = DAWN + (self.watch - 1) * WATCH_HOURS
        hour, minute = divmod(round((start + self.hours) * 60), 60)
        return f"{hour % 24:02}:{minute:02}"

    @property
    def name(self) -> Phrase:
        return phrase(_NAMES[(self.watch - 1) % WATCHES_A_DAY])


def arrival_after(km: int, *, in_sight: bool = True) -> Arrival:
    """Nobody stops for lunch in a day's first watch with the end in sight."""
    before = max(0, km - 1) // WATCH_KM
    rest = km - before * WATCH_KM
    speed = BRISK if in_sight and before % WATCHES_A_DAY == 0 else STEADY
    return Arrival(before + 1, rest, min(rest / speed, WATCH_HOURS))


class Watches(Pace):
    def effort(self, game: Game, spot: Hex) -> int:
        return HEX_KM * land_at(game, spot).score

    def allowance(self, game: Game, march: March) -> int:
        return DAY_KM

    def price(self, effort: int) -> Amounts:
        return Amounts(km=effort)

    def morning(self, ref: Referee, game: Game) -> None:
        hero, days = game.hero, _hunger(game.hero)
        if today.march(game).fed:
            return
        health.worsen(ref, hero, HUNGER[min(days, len(HUNGER) - 1)])
        if days:
            health.hurt(ref, hero, Harm("hunger", "hunger.another-day", vitality=1))

    def first_steps(self, ref: Referee, game: Game) -> None:
        needed = 5 if game.hero.has("survival") else 6
        if rolls.fate(ref, game.hero, "forage.scavenge", needed, saving=False):
            rations.gather(ref, game, rolls.fate_amount(ref, game.hero, "forage.scavenged"))

    def night(self, ref: Referee, game: Game) -> int:
        _digest(ref, game)
        if not game.stack:
            arrival.happen(ref, game, _check(ref, game, WATCHES_A_DAY))
        return 0


PACE = Watches()


def _hunger(hero: Hero) -> int:
    """Days without food, as far as they are counted."""
    return next((days for days, kind in enumerate(HUNGER, 1) if hero.suffers(kind)), 0)


def _digest(ref: Referee, game: Game) -> None:
    """Hunger outlasts the meal until the watch is over."""
    if today.march(game).fed:
        health.relieve_all(ref, game.hero, "hunger")


def _now(game: Game, more: int = 0) -> Arrival:
    return arrival_after(today.march(game).spent + more)


def _check(ref: Referee, game: Game, watches: int) -> Brings:
    """Make the checks owed for so many of today's watches, until one of them brings something."""
    if not ref.attended:
        return None
    each = game.campaign.rules.checks
    for made in range(today.march(game).checks, watches * each):
        today.change(game, checks=made + 1)
        if _disturbed(ref, game, phrase("watch.quiet", watch=phrase(_NAMES[made // each]))):
            return ref.pick("met", _MET)
    return None


def _disturbed(ref: Referee, game: Game, purpose: Phrase | str) -> bool:
    if rolls.fate(ref, game.hero, purpose, 2, saving=False):
        return False
    ref.note("watch.disturbed", hour=ref.pick("hour", range(WATCH_HOURS)) + 1)
    return True


def _step(ref: Referee, game: Game, spot: Hex) -> None:
    if not PACE.cross(ref, game, spot):
        return
    brings = PACE.reach(ref, game, spot)
    if not (ref.attended and game.hero.alive):
        return
    now = _now(game)
    if now.watch > 1 or game.settlement:
        _digest(ref, game)
    if game.site:
        ref.note("watch.arrived", watch=now.name, clock=now.clock)
    watches = min(now.watch, WATCHES_A_DAY)
    if game.settlement:
        today.change(game, checks=watches * game.campaign.rules.checks)
    arrival.arrive(ref, game, brings or _check(ref, game, watches), phrase("when.watch", watch=now.name))


def _outlook(game: Game, spot: Hex) -> StepOutlook:
    km = PACE.owed(game, spot)
    overnight = PACE.overnight(game, spot, km)
    day, watch = "tomorrow's" if overnight else "the", game.say(_now(game, km).name)
    stakes = Stakes(PACE.price(km), troubles=hunger(game, overnight=overnight))
    return StepOutlook(stakes, (f"there in {day} {watch}",))


def _pastimes(game: Game) -> Iterator[Move]:
    yield from PACE.rest_move(game)
    test = _foraging(game.hero)
    yield Move(
        "forage",
        game.say(test.purpose),
        do(_forage, game),
        icon="wheat",
        group="quick",
        refusal=rations.picked_clean(game),
        role="forage",
        stakes=Stakes(PACE.whole_day_price(game), check=pools.check(game.hero, test), prizes=("food",)),
    )
    yield from searching.search_move(game, searching.SEARCH, PACE.price(WATCH_KM), do(_search, game))


def _foraging(hero: Hero) -> Test:
    """An edge cancels each of hunger's hindrances, or the first missed meal would be the start of the end."""
    edges = tuple(f"Being {kind}" for kind in HUNGER[: _hunger(hero)])
    return Test("survival", 5, "forage.and-hunt", edges=edges)


def _forage(ref: Referee, game: Game) -> None:
    if not PACE.whole_day(ref, game):
        return
    hero = game.hero
    found = rolls.attempt(ref, hero, _foraging(hero)) and rolls.fate_amount(ref, hero, "forage.found")
    rations.forage(ref, game, found)
    if _disturbed(ref, game, "forage.undisturbed"):
        arrival.happen(ref, game, "encounter")
    PACE.sleep(ref, game)


def _search(ref: Referee, game: Game) -> None:
    if PACE.occupy(ref, game, WATCH_KM):
        searching.search(ref, game, searching.SEARCH)
        if not game.stack:
            arrival.happen(ref, game, _check(ref, game, min(_now(game).watch, WATCHES_A_DAY)))


def _facts(game: Game, ahead: Sequence[Hex]) -> tuple[tuple[str, str], ...]:
    left = PACE.left(game)
    facts = [
        ("Watch", f"{_now(game, 1).watch} of {WATCHES_A_DAY}" if left else "The day is spent"),
        ("Left today", f"{left} km"),
        ("Food", count(rations.carried(game.hero), "ration")),
    ]
    if ahead:
        km = f"{PACE.length(game, ahead).km} km"
        facts.append(("To go", km if all(spot in game.campaign.seen for spot in ahead) else f"At least {km}"))
    return tuple(facts)


WATCHES = Procedure(_step, _outlook, PACE.length, _pastimes, _facts)

"""The book's procedure: a hex a day."""

from collections.abc import Iterator

from rules.campaign import belongings, calendar
from rules.campaign.game import Game
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import health, pack, pools, rolls
from rules.hero.pools import Test
from rules.travel import arrival, rations, searching
from rules.travel.procedure import Procedure, StepOutlook
from rules.travel.terrain import land_at, roll_day
from rules.world.hexes import Hex

# A day spent in one place is interrupted one time in this many.
DISTURBED = 6
FORAGED = 2
# With this much food to hand there is no foraging for more.
PLENTY = 6
_A_DAY = Amounts(days=1)


def _step(ref: Referee, game: Game, spot: Hex) -> None:
    by_road = arrival.by_road(game, spot)
    # The book knows neither, so any left over from another procedure end here.
    health.relieve_all(ref, game.hero, "fatigue", "hunger")
    arrival.enter_hex(ref, game, spot)
    calendar.pass_days(ref, game)
    arrival.arrive(ref, game, roll_day(ref, game, by_road=by_road).brings)


def _pastimes(game: Game) -> Iterator[Move]:
    hero = game.hero
    if hero.strain:
        refusal = "" if hero.gear.sustains or hero.find("food") else "You need food to camp. Try foraging."
        stakes = Stakes(Amounts(days=1, food=0 if hero.gear.sustains else 1), gain=Amounts(will=1))
        yield Move("camp", "Camp", do(_camp, game), "", "tent", "quick", refusal, role="rest", stakes=stakes)
    yield Move(
        "forage",
        "Forage",
        do(_forage, game),
        icon="wheat",
        group="quick",
        refusal=_well_stocked(game),
        role="forage",
        stakes=Stakes(_A_DAY, check=pools.check(hero, _foraging(game)), gain=Amounts(food=FORAGED)),
    )
    yield from searching.search_move(game, searching.SEARCH, _A_DAY, do(_search, game))


def _well_stocked(game: Game) -> str:
    """The refusal for foraging. Food put down here counts, or it could be heaped up without end."""
    food = rations.carried(game.hero) + belongings.heap_here(game).items.count(rations.ration(game.hero))
    return f"You have {food} days' food here already." if food >= PLENTY else ""


def _foraging(game: Game) -> Test:
    return Test("survival", land_at(game).forage, "forage.test")


def _camp(ref: Referee, game: Game) -> None:
    hero = game.hero
    calendar.pass_days(ref, game)
    if not hero.gear.sustains:
        pack.spend(hero, "food")
    ref.tell("camp.pitched")
    health.restore(ref, hero, will=1)
    ref.chronicle("camp.camped", place=game.place_name)
    _risk_company(ref, game)


def _forage(ref: Referee, game: Game) -> None:
    calendar.pass_days(ref, game)
    if rolls.attempt(ref, game.hero, _foraging(game)):
        for _ in range(FORAGED):
            pack.add(game.hero, rations.ration(game.hero))
        ref.tell("forage.days-of-food", food=FORAGED)
        ref.chronicle("forage.lived-off", place=game.place_name, food=FORAGED)
    else:
        ref.tell("forage.nothing-edible")
        ref.chronicle("forage.went-hungry", place=game.place_name)
    _risk_company(ref, game)


def _search(ref: Referee, game: Game) -> None:
    calendar.pass_days(ref, game)
    if not searching.search(ref, game, searching.SEARCH):
        _risk_company(ref, game)


def _risk_company(ref: Referee, game: Game) -> None:
    if ref.one_in(DISTURBED, "disturbed"):
        arrival.happen(ref, game, "encounter")


DAYS = Procedure(
    _step,
    lambda game, spot: StepOutlook(Stakes(_A_DAY)),
    lambda game, steps: Amounts(days=len(steps)),
    _pastimes,
)

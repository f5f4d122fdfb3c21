"""The book's procedure: a hex a day."""

from collections.abc import Iterator

from rules.campaign import belongings, calendar
from rules.campaign.game import Game
from rules.campaign.tellings import TELLINGS, retell
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.hero import health, pack, pools, rolls, sickness
from rules.hero.items import Item
from rules.hero.pools import Test
from rules.travel import arrival, rations, searching
from rules.travel.procedure import Procedure
from rules.travel.terrain import LANDS, roll_day, will_range
from rules.world.hexes import Hex

# A day spent in one place is interrupted one time in this many.
DISTURBED = 6
FORAGED = 2
# With this much food to hand there is no foraging for more.
PLENTY = 6


def _step(ref: Referee, game: Game, spot: Hex) -> None:
    by_road = arrival.by_road(game, spot)
    # The book knows neither, so any left over from another procedure end here.
    health.relieve_all(ref, game.hero, "fatigue", "hunger")
    arrival.enter_hex(ref, game, spot)
    calendar.pass_days(ref, game)
    arrival.arrive(ref, game, roll_day(ref, game, by_road=by_road).brings)


def _cost(game: Game, spot: Hex) -> tuple[str, bool]:
    least, most = will_range(game, spot, by_road=arrival.by_road(game, spot))
    will = f"{least}–{most} Will" if least < most else f"{most or 'no'} Will"
    return f"1 day, {will}", most >= game.hero.will + sickness.lowest_vitality(game.hero, 1)


def _pastimes(game: Game) -> Iterator[Move]:
    hero = game.hero
    fed = hero.gear.sustains or hero.find("food")
    if hero.strain:
        hint = "1 day: +1 Will" if hero.gear.sustains else "1 day and 1 food: +1 Will"
        refusal = "" if fed else "You need food to camp. Try foraging."
        yield Move("camp", "Camp", do(_camp, game), hint, "tent", "quick", refusal)
    words, chance = pools.preview(hero, _foraging(game))
    hint = f"1 day. {words}, for {FORAGED} food"
    yield Move("forage", "Forage", do(_forage, game), hint, "wheat", "quick", _well_stocked(game), chance)
    yield from searching.search_move(game, searching.SEARCH, "1 day", do(_search, game))


def _well_stocked(game: Game) -> str:
    """The refusal for foraging. Food put down here counts, or it could be heaped up without end."""
    food = rations.carried(game.hero) + belongings.heap_here(game).items.count(Item("food"))
    return f"You have {food} days' food here already." if food >= PLENTY else ""


def _foraging(game: Game) -> Test:
    return Test("survival", LANDS[game.terrain].forage, "Forage")


def _camp(ref: Referee, game: Game) -> None:
    hero = game.hero
    calendar.pass_days(ref, game)
    if not hero.gear.sustains:
        pack.spend(hero, "food")
    ref.tell("You get a fire going, and your boots off.")
    health.restore(ref, hero, will=1)
    retell(ref, game, TELLINGS.camped)
    _risk_company(ref, game)


def _forage(ref: Referee, game: Game) -> None:
    calendar.pass_days(ref, game)
    if rolls.attempt(ref, game.hero, _foraging(game)):
        for _ in range(FORAGED):
            pack.add(game.hero, Item("food"))
        ref.tell(f"It is not pretty, but it is {FORAGED} days' food.")
        retell(ref, game, TELLINGS.foraged)
    else:
        ref.tell("Everything here is either too quick or too purple.")
        retell(ref, game, TELLINGS.went_hungry)
    _risk_company(ref, game)


def _search(ref: Referee, game: Game) -> None:
    calendar.pass_days(ref, game)
    if not searching.search(ref, game, searching.SEARCH):
        _risk_company(ref, game)


def _risk_company(ref: Referee, game: Game) -> None:
    if ref.one_in(DISTURBED, "disturbed"):
        arrival.happen(ref, game, "encounter")


DAYS = Procedure(_step, _cost, lambda game, steps: len(steps), _pastimes)

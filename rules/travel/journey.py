"""Setting out: for the next hex, or for a far one until something happens."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from rules.campaign import belongings, fog, today
from rules.campaign.forecast import forecast
from rules.campaign.game import Game
from rules.campaign.things import Quest
from rules.content.schema import Content
from rules.engine.moves import Act, IllegalMove, Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes, Worst
from rules.story.quests import deadlines
from rules.story.tale import scheme
from rules.story.tale.views import journey_note
from rules.text.grammar import amounts, count, listed
from rules.text.mentions import sentence
from rules.travel import arrival
from rules.travel.days import DAYS
from rules.travel.points.steps import POINTS
from rules.travel.procedure import Procedure, StepOutlook
from rules.travel.terrain import land_at
from rules.travel.watches import WATCHES
from rules.world.hexes import DIRECTIONS, Hex, around, bearing, distance
from rules.world.paths import cheapest

PROCEDURES: dict[str, Procedure] = {"days": DAYS, "points": POINTS, "watches": WATCHES}
# How far a route may stray from the straight line, in hexes, and how many steps one move may take.
_DETOUR = 4
_LONGEST = 30
_NO_WAY = "You know of no way there."
STOPS = "Stops at any trouble or wound, or at 0 Will"
_TOO_RISKY = "The next stretch could kill you. Rest, or choose the hex yourself."


class Destination(Content):
    hex: int


class Steps:
    """The steps out of the hero's hex, with one forecast for all those that are alike."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._worst: dict[tuple[arrival.Ground, StepOutlook], Worst] = {}
        self._outlooks: dict[Hex, StepOutlook] = {}

    def outlook(self, spot: Hex) -> StepOutlook:
        if spot not in self._outlooks:
            self._outlooks[spot] = procedure(self.game).outlook(self.game, spot)
        return self._outlooks[spot]

    def worst(self, spot: Hex) -> Worst:
        kind = arrival.ground(self.game, spot), self.outlook(spot)
        if kind not in self._worst:
            self._worst[kind] = forecast(self.game, do(self._take, spot))
        return self._worst[kind]

    def refusal(self, first: Hex) -> str:
        """Why a journey cannot begin with this step."""
        return belongings.too_heavy(self.game.hero) or (_TOO_RISKY if self.worst(first).fatal else "")

    def _take(self, ref: Referee, spot: Hex) -> None:
        # A course that is being plotted is put away before its first step.
        self.game.stack.clear()
        procedure(self.game).step(ref, self.game, spot)


def procedure(game: Game) -> Procedure:
    return PROCEDURES[game.campaign.rules.travel]


def facts(game: Game) -> tuple[tuple[str, str], ...]:
    heading = game.campaign.heading
    return (*procedure(game).facts(game, route(game, heading) if heading else ()), *deadlines.facts(game))


def jobs_lost(game: Game, steps: Sequence[Hex]) -> list[Quest]:
    """The jobs that would expire on the way. One for a site on the route has only to last until then."""
    lost = []
    for quest in game.pursuits:
        if steps and quest.deadline:
            on_the_way = quest.goal in steps and game.site_at(quest.goal)
            stretch = steps[: steps.index(quest.goal) + 1] if on_the_way else steps
            if quest in deadlines.falling_due(game, procedure(game).length(game, stretch).days):
                lost.append(quest)
    return lost


def exits(steps: Steps) -> Iterator[Move]:
    game = steps.game
    world, heavy = game.world, belongings.too_heavy(game.hero)
    for direction, spot in zip(DIRECTIONS, around(game.campaign.hex), strict=True):
        if spot not in world.terrain:
            continue
        stakes, going, _ = steps.outlook(spot)
        if fare := arrival.fare(game, spot):
            stakes = stakes._replace(price=stakes.price._replace(gold=fare))
        if any(quest.deadline for quest in game.pursuits):
            lost = jobs_lost(game, [spot])
            at_risk = [q for q in deadlines.falling_due(game, steps.worst(spot).days) if q not in lost]
            stakes = stakes._replace(
                troubles=stakes.troubles + deadlines.troubles(game, lost),
                dangers=stakes.dangers + deadlines.troubles(game, at_risk),
            )
        notes = (
            game.name_of(spot) if game.site_at(spot) else world.terrain[spot],
            "by road" if arrival.by_road(game, spot) else "",
            _worse_country(game, spot),
            *going,
        )
        yield Move(
            f"go:{spot}",
            sentence(direction),
            do(_step, game, spot),
            note=", ".join(filter(None, notes)),
            group="exit",
            refusal=heavy,
            role="step",
            stakes=stakes,
            target=spot,
            section=direction,
            about=land_at(game, spot).ref,
            forecast=partial(steps.worst, spot),
        )


def onward(steps: Steps, goals: Iterable[Hex]) -> Iterator[Move]:
    """A journey to each of these. The one that the hero broke off is a main move."""
    game = steps.game
    here, heading = game.campaign.hex, game.campaign.heading
    for goal in dict.fromkeys(goals):
        if goal != here:
            label = f"{'Press on to' if goal == heading else 'To'} {name(game, goal)}"
            move = journey_move(steps, f"journey:{goal}", label, do(travel, game, goal), route(game, goal))
            move.group, move.target = "main" if goal == heading else "far", goal
            yield move


def journey_move(steps: Steps, key: str, label: str, act: Act, way: Sequence[Hex]) -> Move:
    """Its price is what the whole way should take. `way` starts with the next hex."""
    game = steps.game
    if not way:
        return Move(key, label, act, icon="signpost", refusal=_NO_WAY, role="journey")
    first, goal = steps.outlook(way[0]).stakes, way[-1]
    worst, price = steps.worst(way[0]), first.price
    most = Amounts(worst.vitality, worst.will, days=worst.days if worst.days > price.days else 0)
    where = ", ".join(filter(None, (bearing(game.campaign.hex, goal), _worse_country(game, goal))))
    length = procedure(game).length(game, way)
    news, blow = journey_note(game, goal, length.days), scheme.troubles(game, length.days)
    if length.days and (length.points or length.km):
        where, length = f"{where}, with {count(length.days, 'night')} on the way", length._replace(days=0)
    note = f"{where}. {STOPS}"
    if most:
        note += f". First step at worst {listed(amounts(most))}"
    stakes = Stakes(
        length,
        troubles=first.troubles + deadlines.troubles(game, jobs_lost(game, way)) + blow,
        dangers=first.dangers,
    )
    refusal = steps.refusal(way[0])
    move = Move(
        key, label, act, note, "signpost", refusal=refusal, role="journey", stakes=stakes, target=goal
    )
    if len(way) == 1:
        move.note, move.forecast = where, partial(steps.worst, goal)
    if news:
        move.note = f"{news}. {sentence(move.note)}"
    return move


def _worse_country(game: Game, spot: Hex) -> str:
    tier = game.world.tier(spot)
    return f"{fog.DANGER[tier - 1]} country" if tier > game.tier else ""


def set_out(ref: Referee, game: Game, to: Destination) -> None:
    goals = (quest.goal for quest in game.pursuits)
    if to.hex not in game.world.terrain or not (fog.knows(game, to.hex) or to.hex in goals):
        raise IllegalMove("You can only set out for a hex that you have seen or heard of.")
    if to.hex == game.campaign.hex:
        raise IllegalMove("You are there already.")
    travel(ref, game, to.hex)


def route(game: Game, goal: Hex) -> tuple[Hex, ...]:
    """The course plotted, or else the easiest way as far as the hero knows, starting with the next hex."""
    world, here, course = game.world, game.campaign.hex, game.campaign.march.course
    if here in course and course[-1] == goal:
        return course[course.index(here) + 1 :]
    # Only an imported map with holes in it can need the second, wider search.
    for limit in (distance(here, goal) + _DETOUR, len(world.terrain)):

        def cost(spot: Hex, limit: int = limit) -> int | None:
            on_the_way = spot in world.terrain and distance(here, spot) + distance(spot, goal) <= limit
            return _effort(game, spot) if on_the_way else None

        if way := cheapest(here, goal, cost):
            return way[1:]
    return ()


def _effort(game: Game, spot: Hex) -> int:
    world = game.world
    danger = 2 * world.tier(spot)
    if spot not in game.campaign.seen:
        return danger + 3
    if spot in world.road_hexes or any(h.kind == "pass" and spot in h.hexes for h in game.campaign.holdings):
        return danger
    return danger + land_at(game, spot).score + 2 * (world.terrain[spot] == "water")


def name(game: Game, spot: Hex) -> str:
    if game.site_at(spot):
        return game.name_of(spot)
    title = next((game.named(quest.name) for quest in game.pursuits if quest.goal == spot), "")
    return f"{game.name_of(spot)}, for “{title}”" if title else f"hex {spot:04d}"


def _end_journey(game: Game) -> None:
    game.campaign.heading = None
    if game.campaign.march.course:
        today.change(game, course=())


def _step(ref: Referee, game: Game, spot: Hex) -> None:
    _end_journey(game)
    procedure(game).step(ref, game, spot)


def travel(ref: Referee, game: Game, goal: Hex) -> None:
    """Stops at any site, event, wound, new affliction or lost job, and before any step that could kill."""
    campaign, hero, way = game.campaign, game.hero, procedure(game)
    steps, wounds = list(route(game, goal)), hero.wounds
    if not steps:
        raise IllegalMove(_NO_WAY)
    if refused := Steps(game).refusal(steps[0]):
        raise IllegalMove(refused)
    campaign.heading, foreseen = goal, jobs_lost(game, steps)
    blow_foreseen = scheme.troubles(game, way.length(game, steps).days)
    for taken in range(_LONGEST):
        if taken:
            if Steps(game).refusal(steps[0]):
                ref.tell("journey.overloaded" if hero.overloaded else "journey.too-risky")
                return
            if late := [quest for quest in jobs_lost(game, steps) if quest not in foreseen]:
                ref.tell("journey.running-late", jobs=deadlines.titles(late))
                return
            if not blow_foreseen and (blow := scheme.troubles(game, way.length(game, steps).days)):
                ref.tell("blow.running-late", place=blow[0].name)
                return
            ref.settle()
            game.move_ankh_up()
        start, afflictions = campaign.hex, {held.kind for held in hero.conditions}
        jobs = [quest for quest in game.pursuits if quest.deadline and not quest.done]
        way.step(ref, game, steps[0])
        held_now = {quest.id for quest in game.pursuits}
        gone = [quest.goal for quest in jobs if quest.id not in held_now]
        if campaign.hex == goal or goal in gone:
            _end_journey(game)
        if campaign.hex == steps[0]:
            del steps[0]
        elif campaign.hex != start:
            return
        if not steps or gone or game.stack or not hero.alive or (game.site and campaign.hex != start):
            return
        if hero.wounds > wounds or any(held.kind not in afflictions for held in hero.conditions):
            ref.aside("journey.the-worse-for-it", "tale")
            return
        if not hero.will:
            ref.aside("journey.worn-out", "tale")
            return

"""Setting out: for the next hex, or for a far one until something happens."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from rules.campaign import belongings, fog, today
from rules.campaign.campaign import Quest
from rules.campaign.game import Game
from rules.content.schema import Content
from rules.engine.moves import IllegalMove, Move, do
from rules.engine.referee import Referee
from rules.story.quests import deadlines
from rules.text.mentions import sentence
from rules.travel import arrival
from rules.travel.days import DAYS
from rules.travel.points.steps import POINTS
from rules.travel.procedure import Procedure
from rules.travel.terrain import LANDS
from rules.travel.watches import WATCHES
from rules.world.hexes import DIRECTIONS, Hex, around, distance
from rules.world.paths import cheapest

PROCEDURES: dict[str, Procedure] = {"days": DAYS, "points": POINTS, "watches": WATCHES}
# How far a route may stray from the straight line, in hexes, and how many steps one move may take.
_DETOUR = 4
_LONGEST = 30
_TOO_RISKY = "The next stretch could kill you. Rest, or choose the hex yourself."


class Destination(Content):
    hex: int


def procedure(game: Game) -> Procedure:
    return PROCEDURES[game.campaign.rules.travel]


def facts(game: Game) -> tuple[tuple[str, str], ...]:
    heading = game.campaign.heading
    return (*procedure(game).facts(game, route(game, heading) if heading else ()), *deadlines.facts(game))


def jobs_lost(game: Game, steps: Sequence[Hex]) -> list[Quest]:
    """The jobs that would expire on the way. One for a site on the route has only to last until then."""
    lost = []
    for quest in game.jobs:
        if steps and quest.deadline:
            on_the_way = quest.goal in steps and game.site_at(quest.goal)
            stretch = steps[: steps.index(quest.goal) + 1] if on_the_way else steps
            if quest in deadlines.falling_due(game, procedure(game).days(game, stretch)):
                lost.append(quest)
    return lost


def exits(game: Game) -> Iterator[Move]:
    world, campaign, way = game.world, game.campaign, procedure(game)
    heavy = belongings.too_heavy(game.hero)
    for direction, spot in zip(DIRECTIONS, around(campaign.hex), strict=True):
        if spot in world.terrain:
            cost, perilous = way.cost(game, spot)
            site, fare, tier = game.site_at(spot), arrival.fare(game, spot), world.tier(spot)
            notes = (
                site.name if site else world.terrain[spot],
                "by road" if arrival.by_road(game, spot) else "",
                f"{fog.DANGER[tier - 1]} country" if tier > game.tier else "",
                cost,
                f"{fare} gold" if fare else "",
            )
            hint, act = sentence(", ".join(filter(None, notes))), do(_step, game, spot)
            hint += deadlines.warning(jobs_lost(game, [spot]))
            yield Move(
                f"go:{spot}",
                sentence(direction),
                act,
                note=hint,
                group="exit",
                refusal=heavy,
                target=spot,
                section=direction,
                given_peril=perilous,
            )


def onward(game: Game, goals: Iterable[Hex]) -> Iterator[Move]:
    """A journey to each of these. The one that the hero broke off is a main move."""
    here, heading = game.campaign.hex, game.campaign.heading
    goals = [goal for goal in dict.fromkeys(goals) if goal != here]
    if not goals:
        return
    refusals = {refusal(game, spot) for spot in game.world.neighbours(here)}
    for goal in goals:
        tier = game.world.tier(goal)
        hint = sentence(fog.directions(game, goal))
        if tier > game.tier:
            hint += f", {fog.DANGER[tier - 1]} country"
        # Routes are slow to find, and matter here only when a deadline is near,
        # or when some first steps are refused and others not.
        if deadlines.falling_due(game, distance(here, goal) + _DETOUR):
            hint += deadlines.warning(jobs_lost(game, route(game, goal)))
        if len(refusals) > 1:
            steps = route(game, goal)
            refused = refusal(game, steps[0]) if steps else ""
        else:
            refused = next(iter(refusals), "")
        yield Move(
            f"journey:{goal}",
            f"{'Press on to' if goal == heading else 'To'} {name(game, goal)}",
            do(travel, game, goal),
            note=hint,
            icon="signpost",
            group="main" if goal == heading else "far",
            refusal=refused,
            target=goal,
        )


def refusal(game: Game, first: Hex) -> str:
    """Why a journey cannot begin with this step."""
    if heavy := belongings.too_heavy(game.hero):
        return heavy
    _, perilous = procedure(game).cost(game, first)
    return _TOO_RISKY if perilous else ""


def set_out(ref: Referee, game: Game, to: Destination) -> None:
    goals = (quest.goal for quest in game.jobs)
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

        @cache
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
    if spot in world.road_hexes:
        return danger
    return danger + LANDS[world.terrain[spot]].score + 2 * (world.terrain[spot] == "water")


def name(game: Game, spot: Hex) -> str:
    if game.site_at(spot):
        return game.name_of(spot)
    title = next((quest.title for quest in game.jobs if quest.goal == spot), "")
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
        raise IllegalMove("You know of no way there.")
    if refused := refusal(game, steps[0]):
        raise IllegalMove(refused)
    campaign.heading, foreseen = goal, jobs_lost(game, steps)
    for taken in range(_LONGEST):
        if taken:
            if refused := refusal(game, steps[0]):
                ref.tell(f"You stop. {refused}")
                return
            if late := [quest for quest in jobs_lost(game, steps) if quest not in foreseen]:
                ref.tell(f"You stop. At this pace you would miss {deadlines.titles(late)}.")
                return
            ref.settle()
            game.move_ankh_up()
        start, afflictions = campaign.hex, {held.kind for held in hero.conditions}
        jobs = [quest for quest in game.jobs if quest.deadline and not quest.done]
        way.step(ref, game, steps[0])
        held_now = {quest.id for quest in game.jobs}
        gone = [quest.goal for quest in jobs if quest.id not in held_now]
        if campaign.hex == goal or goal in gone:
            _end_journey(game)
        if campaign.hex == steps[0]:
            del steps[0]
        elif campaign.hex != start:
            return
        if (
            not steps
            or gone
            or game.stack
            or hero.wounds > wounds
            or not hero.will
            or any(held.kind not in afflictions for held in hero.conditions)
            or (game.site and campaign.hex != start)
        ):
            return

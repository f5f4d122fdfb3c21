"""Paying for holdings, and using those that are in a settlement."""

from collections.abc import Iterator
from math import ceil

from rules.campaign import belongings, calendar, fog
from rules.campaign.game import Game
from rules.campaign.holding import HoldingKind
from rules.engine.dice import Dice
from rules.engine.moves import Act, Move, do, short_of
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import pack
from rules.hero.items import Item
from rules.story.quests import deadlines, edges
from rules.story.quests.edges import EdgeId
from rules.story.tale import lairs, scheme
from rules.town.hall import holdings
from rules.town.hall.holdings import Holdings
from rules.travel import arrival
from rules.world.hexes import Hex, distance
from rules.world.map import SETTLEMENTS, Site

_COLLECTED = "commission-collected"


def rows(game: Game, site: Site) -> Iterator[Move]:
    rules, here = game.ruleset.one(Holdings), site.hex
    prices = rules.prices
    unsealed = [lair.hex for lair in lairs.open_lairs(game) if fog.knows(game, lair.hex)] or open_lairs(game)
    for nth, lair in enumerate(spot for spot in unsealed if "bane" not in edges.won(game, spot)):
        label, act = f"Word of the weakness of {game.name_of(lair)}", do(edges.win, game, lair, "bane")
        key, note = f"word:{lair}" if nth else "word", "An extra die against its master"
        yield _row(game, key, label, note, "book-open", prices.word, act, lair)
    for nth, lair in enumerate(spot for spot in unsealed if not holdings.at(game, spot, "refuge", "shrine")):
        note = f"Each night there restores {rules.night_vitality} Vitality and {rules.night_will} Will"
        label, act = f"A refuge beside {game.name_of(lair)}", do(holdings.add, game, "refuge", lair)
        yield _row(game, f"refuge:{lair}" if nth else "refuge", label, note, "tent", prices.refuge, act, lair)
    if needs_walls(game):
        note, act = "They hold off the next blow that would fall here", do(fortify, game, "walls")
        yield _row(game, "walls", "Walls", note, "brick-wall", prices.walls, act, here)
    if end := _ferry_end(game):
        kind: HoldingKind = "ferry" if _by_water(game, here) and _by_water(game, end) else "coach"
        note = f"Either way, free and safe, at {rules.ferry_hexes_a_day} hexes a day"
        label, act = f"A {kind} to {game.name_of(end)}", do(holdings.add, game, kind, here, end)
        yield _row(game, "ferry", label, note, "ship", prices.ferry, act, end)
    if site.kind != "city" and not holdings.at(game, here, "temple", "school"):
        ruin: HoldingKind = "temple" if site.kind == "village" else "school"
        note = "Blessings, and the end of curses" if ruin == "temple" else "Every ability and spell is taught"
        act = do(holdings.add, game, ruin, here)
        yield _row(game, ruin, f"Rebuild the ruined {ruin}", note, "hammer", prices.rebuilding, act, here)
    if site.kind != "village" and not (holdings.at(game, here, "commission") or _COLLECTED in game.here.done):
        item, act = _commissioned(game), do(holdings.add, game, "commission", here)
        note = f"{item.effect}. Ready here in {rules.commission_days} days"
        yield _row(
            game, "commission", f"Commission {item.phrase}", note, "anvil", prices.commission, act, here
        )


def uses(game: Game) -> Iterator[Move]:
    rules, here, hero = game.ruleset.one(Holdings), game.campaign.hex, game.hero
    for holding in (each for each in game.campaign.holdings if here in each.hexes):
        if holding.kind in ("ferry", "coach"):
            end = holding.hexes[-1] if holding.hexes[0] == here else holding.hexes[0]
            days = ceil(distance(here, end) / rules.ferry_hexes_a_day)
            yield Move(
                f"ferry:{end}",
                f"Take the {holding.kind} to {game.name_of(end)}",
                do(_ride, game, end, days),
                icon="ship",
                group="quick",
                refusal=belongings.too_heavy(hero),
                role="march",
                stakes=days_stakes(game, Amounts(days=days)),
                target=end,
            )
        elif holding.kind == "commission":
            item, left = _commissioned(game), holding.day + rules.commission_days - hero.day
            refusal = f"It will be ready on day {hero.day + left}." if left > 0 else ""
            act = do(_collect, game, item)
            label = f"Collect your {item.noun}"
            yield Move(
                "collect",
                label,
                act,
                item.effect,
                "anvil",
                "quick" if refusal else "main",
                refusal,
                role="take",
            )


def open_lairs(game: Game) -> list[Hex]:
    """Those that the hero knows of and has yet to break, easiest first."""
    return [s.hex for s in game.world.lairs if s.lair not in game.campaign.seals and fog.knows(game, s.hex)]


def lair_without(game: Game, edge: EdgeId) -> Hex | None:
    return next((spot for spot in open_lairs(game) if edge not in edges.won(game, spot)), None)


def needs_walls(game: Game) -> bool:
    campaign = game.campaign
    blows_fall = (
        campaign.plot and campaign.plot.tale and campaign.rules.pace != "unhurried" and not campaign.won
    )
    return bool(blows_fall) and not scheme.walled(game, campaign.hex)


def fortify(ref: Referee, game: Game, kind: HoldingKind) -> None:
    scheme.build_walls(game, game.campaign.hex)
    holdings.add(ref, game, kind, game.campaign.hex)


def days_stakes(game: Game, price: Amounts) -> Stakes:
    return Stakes(price, troubles=deadlines.missed(game, price.days))


def _row(game: Game, key: str, label: str, note: str, icon: str, gold: int, act: Act, spot: Hex) -> Move:
    refusal = short_of(game.hero.gold + game.hero.gems, gold) or holdings.no_room(game)
    return Move(
        f"build:{key}",
        label,
        do(_pay, game, gold, act),
        note,
        icon,
        "table",
        refusal,
        section="Holdings, for gold or gems",
        role="buy",
        stakes=Stakes(Amounts(gold=gold)),
        target=spot,
    )


def _pay(ref: Referee, game: Game, price: int, act: Act) -> None:
    """Gems first, since the inn and the market take only coin."""
    hero = game.hero
    gems = min(hero.gems, price)
    hero.gems, hero.gold = hero.gems - gems, hero.gold - (price - gems)
    ref.note("holding.paid", paid=Amounts(gold=price - gems, gems=gems))
    act(ref)


def _ferry_end(game: Game) -> Hex | None:
    """The farthest settlement that the hero has been to. A settlement has one ferry of its own."""
    here, campaign = game.campaign.hex, game.campaign
    ferries = [each.hexes for each in campaign.holdings if each.kind in ("ferry", "coach")]
    if any(ends[0] == here for ends in ferries):
        return None
    least = game.ruleset.one(Holdings).ferry_least_hexes
    towns = (
        site.hex for site in game.world.sites if site.kind in SETTLEMENTS and site.hex in campaign.visited
    )
    far = (spot for spot in towns if distance(here, spot) >= least and (spot, here) not in ferries)
    return max(far, key=lambda spot: distance(here, spot), default=None)


def _by_water(game: Game, spot: Hex) -> bool:
    world = game.world
    return any(
        at in world.river_hexes or world.terrain[at] == "water" for at in (spot, *world.neighbours(spot))
    )


def _commissioned(game: Game) -> Item:
    order = Dice(game.world.seed).choice(f"smith {game.campaign.hex}", game.ruleset.one(Holdings).commissions)
    return game.hero.item(order.item, order.make)


def _collect(ref: Referee, game: Game, item: Item) -> None:
    order = holdings.at(game, game.campaign.hex, "commission")
    game.campaign.holdings = tuple(each for each in game.campaign.holdings if each is not order)
    game.mark_done(game.campaign.hex, _COLLECTED)
    pack.add(game.hero, item)
    ref.note("reward.taken", item=item)
    ref.chronicle("holding.collected", item=item, place=game.place_name)


def _ride(ref: Referee, game: Game, end: Hex, days: int) -> None:
    game.pop()
    calendar.pass_days(ref, game, days)
    game.campaign.heading, game.new_ground = None, False
    fog.step_to(game, end)
    # Nobody who runs from a fight here is carried back across the map.
    game.campaign.came_from, game.campaign.trail = end, (end,)
    ref.tell("holding.rode", place=game.place_name)
    arrival.arrive(ref, game)

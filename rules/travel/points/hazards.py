"""Starvation, exhaustion, darkness, disease and getting lost. Damage and falling come with trail scenes."""

from dataclasses import replace

from rules.campaign import today
from rules.campaign.game import Game
from rules.campaign.march import POINT
from rules.dungeon.entrance import fuel
from rules.encounters.meeting import Meeting
from rules.encounters.wanderers import meet_wanderers
from rules.engine.referee import Referee
from rules.hero import health, pack, rolls
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.pools import Test
from rules.travel import arrival
from rules.travel.points import reserve
from rules.world.hexes import Hex, around

# Exhaustion costs one more Will after each spell of this many days.
DEEPENS = 3
_MARSH_AIR = Test("strength", 4, "camp.marsh-air", classes=("traveller",))


def exhaustion(hero: Hero) -> int:
    """The Will that it takes this morning."""
    since = next((held.since for held in hero.conditions if held.kind == "exhausted"), None)
    return 0 if since is None else 1 + max(0, hero.day - since - 1) // DEEPENS


def exhaust(ref: Referee, hero: Hero) -> None:
    if not hero.suffers("exhausted"):
        health.afflict(ref, hero, "exhausted")


def wake(ref: Referee, game: Game) -> None:
    hero = game.hero
    if loss := exhaustion(hero):
        health.hurt(ref, hero, Harm("exhaustion", "camp.woke-exhausted", will=loss))
    if today.march(game).fed or not hero.alive:
        return
    if health.ailments(hero, "hunger"):
        health.worsen(ref, hero, "wasting")
        exhaust(ref, hero)
    else:
        health.afflict(ref, hero, "unfed")


def breathe_marsh_air(ref: Referee, game: Game) -> None:
    hero = game.hero
    exposed = game.terrain == "swamp" and not (hero.gear.immune or hero.suffers("ague"))
    if exposed and not rolls.attempt(ref, hero, _MARSH_AIR):
        health.afflict(ref, hero, "ague")
        exhaust(ref, hero)


def light_the_way(ref: Referee, hero: Hero) -> None:
    if hero.makes_light:
        return
    if burnt := fuel(hero):
        pack.spend(hero, burnt)
        ref.note("march.lit", fuel=burnt)
    else:
        health.afflict(ref, hero, "benighted")


def after_dark(game: Game) -> bool:
    """Only the points that forcing adds are walked by night."""
    march = today.march(game)
    return march.forced and march.spent > reserve.allowance(game, replace(march, forced=False))


def meet(ref: Referee, game: Game, *, surprised: bool = False, lit: bool = False) -> None:
    """Wanderers who surprise the hero cannot be crept past, and a light makes that harder."""
    meet_wanderers(ref, game)
    meeting = game.top
    if isinstance(meeting, Meeting):
        meeting.terms = replace(meeting.terms, surprised=surprised, alert=surprised, wary=int(lit))


def trackless(game: Game, spot: Hex) -> bool:
    """With no road, boatman, place or memory to steer by."""
    guided = arrival.by_road(game, spot) or game.world.terrain[spot] == "water" or game.site_at(spot)
    return not (guided or spot in game.campaign.visited)


def strays(ref: Referee, game: Game, spot: Hex) -> bool:
    """It is rolled once a day."""
    march = today.march(game)
    if march.steered or not trackless(game, spot):
        return False
    today.change(game, steered=True)
    treacherous = reserve.foul_weather(game) or reserve.score(game, spot) >= reserve.HARD
    # The hex that was meant may be the harder one.
    two_edged = not march.rolled and bool(other_ground(game, spot))
    test = Test("pathfinding", 2 + treacherous, "lost.hold-course", two_edged=two_edged)
    return not rolls.attempt(ref, game.hero, test)


def wrong_hex(ref: Referee, game: Game, spot: Hex) -> Hex:
    if ref.attended:
        return ref.pick("wrong hex", _sides(game, spot) or [spot])
    # A forecast need try only one hex of each other kind, and those only if the day's table is to come.
    others = list(other_ground(game, spot).values())
    return ref.pick("wrong hex", others or [spot], may_harm=not today.march(game).rolled)


def other_ground(game: Game, spot: Hex) -> dict[arrival.Ground, Hex]:
    """Where straying could lead, leaving out ground that is like the hex that was meant."""
    grounds = {arrival.ground(game, near): near for near in _sides(game, spot)}
    grounds.pop(arrival.ground(game, spot), None)
    return grounds


def _sides(game: Game, spot: Hex) -> list[Hex]:
    """To one side of the hex that was meant, but never in water, a place or worse country."""
    world, ring = game.world, around(spot)
    return [
        near
        for near in around(game.campaign.hex)
        if near in ring
        and world.terrain.get(near, "water") != "water"
        and world.tier(near) <= world.tier(spot)
        and not game.site_at(near)
    ]


def be_lost(ref: Referee, game: Game) -> None:
    today.change_footing(game, lost=ref.pick("how lost", range(1, 5)))
    ref.tell("lost.realised")
    ref.note("lost.casting-about", points=reserve.casting_about(game) / POINT)
    ref.chronicle("lost.the-way", place=game.place_name)

"""A ration a day, and room in the pack for more."""

from dataclasses import replace

from rules.campaign import calendar, today
from rules.campaign.game import Game
from rules.engine.referee import Referee
from rules.hero import health, pack
from rules.hero.hero import CAPACITY, Hero
from rules.hero.items import Item
from rules.text.grammar import count

# How long a hex takes to recover from a successful forager.
REGROWTH = 10


def ration(hero: Hero) -> Item:
    return hero.item("food")


def carried(hero: Hero) -> int:
    return hero.count("food")


def provided(game: Game) -> bool:
    """Whether today's meal is found without opening the pack. An inn's price includes breakfast."""
    return game.hero.gear.sustains or bool(game.settlement and game.campaign.inn_nights)


def eat(game: Game) -> bool:
    """Today's ration, unless it has been had. False if the hero goes without."""
    if not today.march(game).fed and (provided(game) or pack.spend(game.hero, "food")):
        today.change(game, fed=True)
    return today.march(game).fed


def runs_out(game: Game, *, overnight: bool) -> bool:
    """Whether there is no breakfast for today, if that is still to come, or else for tomorrow."""
    if game.hero.gear.sustains:
        return False
    wanted_today = not (today.march(game).risen or provided(game))
    return carried(game.hero) < wanted_today + overnight


def gather(ref: Referee, game: Game, found: int) -> None:
    """A hungry hero eats first. Nothing is kept that would fill the pack and slow the march."""
    eaten = not today.march(game).fed
    today.change(game, fed=True)
    kept = sum(_stow(game.hero) for _ in range(found - eaten))
    if kept:
        ref.note("forage.ate-and-packed" if eaten else "forage.packed", found=found, kept=kept)
    else:
        ref.note("forage.ate" if eaten else "forage.no-room", found=found, kept=0)


def forage(ref: Referee, game: Game, found: int) -> None:
    """What comes of a day spent looking for food."""
    if found:
        gather(ref, game, found)
        health.relieve_all(ref, game.hero, "hunger")
        calendar.start_wait(game, "forage", REGROWTH)
        ref.chronicle("forage.lived-off", place=game.place_name, food=found)
    else:
        ref.tell("forage.only-leaves")
        ref.chronicle("forage.went-hungry", place=game.place_name)


def picked_clean(game: Game) -> str:
    """The refusal for foraging."""
    days = calendar.wait_left(game, "forage")
    return f"You have picked this hex clean for {count(days, 'day')}." if days else ""


def _stow(hero: Hero) -> bool:
    food = ration(hero)
    place = "pack" if hero.load + food.weight < CAPACITY else pack.animal_with_room(hero, food)
    if place:
        hero.items += (replace(food, place=place),)
    return place is not None

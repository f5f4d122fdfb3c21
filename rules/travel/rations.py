"""A ration a day, and room in the pack for more."""

from dataclasses import replace

from rules.campaign import calendar, today
from rules.campaign.game import Game
from rules.campaign.tellings import TELLINGS, retell
from rules.engine.referee import Referee
from rules.hero import health, pack
from rules.hero.hero import CAPACITY, Hero
from rules.hero.items import Item
from rules.text.grammar import count

# How long a hex takes to recover from a successful forager.
REGROWTH = 10


def carried(hero: Hero) -> int:
    return sum(item.kind == "food" for item in hero.items)


def provided(game: Game) -> bool:
    """Whether today's meal is found without opening the pack. An inn's price includes breakfast."""
    return game.hero.gear.sustains or bool(game.settlement and game.campaign.inn_nights)


def eat(game: Game) -> bool:
    """Today's ration, unless it has been had. False if the hero goes without."""
    if not today.march(game).fed and (provided(game) or pack.spend(game.hero, "food")):
        today.change(game, fed=True)
    return today.march(game).fed


def fasts(game: Game, mornings: int) -> int:
    """How many of the coming mornings will have no breakfast."""
    if game.hero.gear.sustains:
        return 0
    return max(0, mornings - carried(game.hero) - (provided(game) and not today.march(game).risen))


def gather(ref: Referee, game: Game, found: int) -> None:
    """A hungry hero eats first. Nothing is kept that would fill the pack and slow the march."""
    eaten = not today.march(game).fed
    today.change(game, fed=True)
    kept = sum(_stow(game.hero) for _ in range(found - eaten))
    ref.note(f"You find {count(found, 'ration')}{', eat one' if eaten else ''} and pack {kept or 'none'}.")


def forage(ref: Referee, game: Game, found: int) -> None:
    """What comes of a day spent looking for food."""
    if found:
        gather(ref, game, found)
        health.relieve_all(ref, game.hero, "hunger")
        calendar.start_wait(game, "forage", REGROWTH)
        retell(ref, game, TELLINGS.foraged)
    else:
        ref.tell("You come back with a good appetite and some interesting leaves.")
        retell(ref, game, TELLINGS.went_hungry)


def picked_clean(game: Game) -> str:
    """The refusal for foraging."""
    days = calendar.wait_left(game, "forage")
    return f"You have picked this hex clean for {count(days, 'day')}." if days else ""


def _stow(hero: Hero) -> bool:
    food = Item("food")
    place = "pack" if hero.load + food.weight < CAPACITY else pack.animal_with_room(hero, food)
    if place:
        hero.items += (replace(food, place=place),)
    return place is not None

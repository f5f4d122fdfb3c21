"""Buying and selling."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules.campaign import belongings
from rules.campaign.game import Game
from rules.content.ruleset import Ruleset, cached_in_ruleset
from rules.engine.moves import Act, Move, Prompt, Role, do, short_of
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import pack
from rules.hero.hero import CAPACITY, COINS_PER_POINT, Hero
from rules.hero.items import Item
from rules.text.grammar import gold
from rules.text.mentions import sentence
from rules.town import character, fitting, prices
from rules.town.counter import Counter
from rules.world.map import SiteKind

# The chronicle mentions purchases that cost at least this.
_NOTABLE = 10
# The food that is enough for the road, without an animal and with one.
_DAYS_ON_FOOT, _DAYS_LADEN = 3, 6


@dataclass(kw_only=True)
class Market(Counter):
    kind: Literal["market"] = "market"
    bought: tuple[str, ...] = ()
    takings: Count = 0

    def prompt(self, game: Game) -> Prompt:
        hero = game.hero
        text = f"You have {gold(hero.gold)}, and are carrying {hero.load} of {CAPACITY}."
        return self.serve(game, "The market", text, self._moves(game, hero))

    def close(self, ref: Referee, game: Game) -> None:
        sold = self.takings >= _NOTABLE
        if sold or self.bought:
            code = "market.traded" if sold and self.bought else "market.sold-up" if sold else "market.shopped"
            ref.chronicle(code, gold=self.takings, goods=self.bought, place=game.place_name)
        game.pop()

    def _moves(self, game: Game, hero: Hero) -> Iterator[Move]:
        art = sum(item.value for item in hero.items)
        if worth := art + hero.gems:
            yield Move(
                "sell:valuables",
                "Sell your valuables",
                do(self._cash_in, hero),
                note="Gems and art",
                role="sell",
                stakes=Stakes(gain=Amounts(gold=worth)),
                icon="gem",
            )
        yield from _provisions(hero)
        taken = character.sides(game)
        for key, section, item, usual in _shelves(game.ruleset, game.site.kind if game.site else "village"):
            price = character.local_price(taken, item.type.shelf, usual)
            refusal = short_of(hero.gold, price) or belongings.no_room(hero, item)
            row = _row(
                key,
                section,
                item,
                do(self._buy, hero, item, price),
                refusal,
                "buy",
                Stakes(Amounts(gold=price)),
            )
            row.note += fitting.advice(hero, item) + fitting.burden(hero, item, price)
            if price != usual:
                row.note += f". Usually {gold(usual)}"
            row.button = gold(price)
            yield row
        if hero.gold > COINS_PER_POINT:
            amount = (hero.gold - 1) // COINS_PER_POINT * COINS_PER_POINT
            act, hint = do(_buy_gems, hero, amount), "They weigh a tenth as much, and sell for what you paid"
            yield Move(
                "buy:gems",
                "Gems",
                act,
                hint,
                "gem",
                "table",
                section="Money changer",
                role="buy",
                stakes=Stakes(Amounts(gold=amount)),
            )
        for at, item in pack.spares_first(hero.items):
            if price := prices.offer(hero, item):
                act = do(self._sell, hero, item, price)
                row = _row(
                    f"sell:{at}",
                    "Sell",
                    item,
                    act,
                    pack.fatal(hero, item),
                    "sell",
                    Stakes(gain=Amounts(gold=price)),
                )
                row.label, row.button, row.target = pack.label(hero, item), gold(price), at
                yield row

    def _buy(self, ref: Referee, hero: Hero, item: Item, price: int) -> None:
        hero.gold -= price
        if price >= _NOTABLE and item.phrase not in self.bought:
            self.bought += (item.phrase,)
        ref.note("market.bought", item=item, gold=price)
        fitting.hand_over(ref, hero, item)

    def _sell(self, ref: Referee, hero: Hero, item: Item, price: int) -> None:
        pack.remove(hero, item)
        if item.place == "worn" and item.type.weapon:
            pack.draw_spare(hero)
        hero.gold += price
        self.takings += price
        ref.note("market.sold", item=item, gold=price)

    def _cash_in(self, ref: Referee, hero: Hero) -> None:
        for item in (item for item in hero.items if item.value):
            self._sell(ref, hero, item, item.value)
        if hero.gems:
            ref.note("market.sold-gems", gold=hero.gems)
            hero.gold, hero.gems = hero.gold + hero.gems, 0


def _provisions(hero: Hero) -> Iterator[Move]:
    """Only where it saves a click, and never more than can be paid for and carried."""
    food = hero.item("food")
    stocked, price = hero.copy(), prices.price(food)
    enough = _DAYS_LADEN if pack.animal_with_room(hero, food) else _DAYS_ON_FOOT
    short = enough - hero.count(food.kind)
    days = 0
    while days < short and stocked.gold >= price and not belongings.no_room(stocked, food):
        _stow(stocked, food, price)
        if stocked.overloaded:
            break
        days += 1
    if days > 1:
        act, stakes = do(_stock_up, hero, days), Stakes(Amounts(gold=days * price), gain=Amounts(food=days))
        yield Move("provisions", "Food for the road", act, icon="drumstick", role="buy", stakes=stakes)


def _stock_up(ref: Referee, hero: Hero, days: int) -> None:
    food = hero.item("food")
    for _ in range(days):
        _stow(hero, food, prices.price(food))
    ref.note("market.provisioned", days=days, gold=days * prices.price(food))


def _stow(hero: Hero, item: Item, price: int) -> None:
    hero.gold -= price
    hero.items += (replace(item, place=pack.animal_with_room(hero, item) or "pack"),)


@cached_in_ruleset
def _shelves(ruleset: Ruleset, size: SiteKind) -> tuple[tuple[str, str, Item, int], ...]:
    return tuple(
        (
            f"buy:{item.make}:{item.kind}" if item.make else f"buy:{item.kind}",
            sentence(shelf),
            item,
            prices.price(item),
        )
        for shelf, item in prices.stock(ruleset, size)
    )


def _row(key: str, section: str, item: Item, act: Act, refusal: str, role: Role, stakes: Stakes) -> Move:
    name, hint, icon, about = _ticket(item.ruleset, item)
    return Move(
        key, name, act, hint, icon, "table", refusal, section=section, role=role, stakes=stakes, about=about
    )


@cached_in_ruleset
def _ticket(ruleset: Ruleset, item: Item) -> tuple[str, str, str, str]:
    hint = ". ".join(filter(None, (item.effect, f"Weighs {item.weight}")))
    return item.name, hint, item.type.icon, item.about


def _buy_gems(ref: Referee, hero: Hero, amount: int) -> None:
    hero.gold, hero.gems = hero.gold - amount, hero.gems + amount
    ref.note("market.bought-gems", gold=amount)

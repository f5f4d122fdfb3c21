"""The shop as the hero finds it: to let, or with a till, shelves and a ledger."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules.campaign import belongings, calendar, fog, stake
from rules.campaign.game import Game
from rules.campaign.shop import MOST_LOOT, MOST_PARTNERS, Shop
from rules.engine.moves import Act, Move, Prompt, do
from rules.engine.referee import Referee
from rules.hero import pack
from rules.hero.items import Item
from rules.story.quests import deadlines
from rules.text.grammar import count, listed
from rules.town import prices
from rules.town.counter import Counter
from rules.town.shop import ownership, staff, tables, weeks

_TO_LET = (
    "One room, one window and a sign that has said YE OLDE SHOPPE since it was new. It would sell rope to "
    "people like you while you are away, and get more for your loot than the market gives."
)
_FORGOTTEN = "Nobody has heard of you lately, and only loot is selling. Each foe overcome is a week's custom."


@dataclass(kw_only=True)
class Shopfront(Counter):
    kind: Literal["shopfront"] = "shopfront"

    def resume(self, ref: Referee, game: Game) -> None:
        if shop := game.campaign.shop:
            weeks.reckon(ref, game, shop)

    def prompt(self, game: Game) -> Prompt:
        shop = game.campaign.shop
        if not shop:
            return self.serve(game, "A shop to let", _TO_LET, ownership.founding_moves(game))
        text = tables.standing(shop).text if shop.custom else _FORGOTTEN
        page = self.serve(game, "Ye Olde Shoppe", text, _moves(game, shop))
        page.facts, page.ledger = tuple(_facts(shop)), weeks.ledger(shop)
        return page


def door(game: Game) -> Iterator[Move]:
    """A campaign has one shop, so premises are to let only until it has."""
    shop = game.campaign.shop

    def enter(ref: Referee) -> None:
        game.push(Shopfront())

    if not shop:
        least = ownership.share(MOST_PARTNERS + 1)
        hint = f"{ownership.share(1)} gold, or from {least} with partners"
        yield Move(
            "shop", "A shop to let", enter, hint, "key", "quick" if game.hero.gold >= least else "more"
        )
    elif shop.hex == game.campaign.hex:
        yield Move("shop", "Your shop", enter, "The till, the shelves and the ledger", "key", "quick")


def whereabouts(game: Game) -> tuple[tuple[str, str], ...]:
    """For the street, so that an heir knows what they have inherited."""
    shop = game.campaign.shop
    return (("Your shop", f"{game.name_of(shop.hex)}, {fog.directions(game, shop.hex)}"),) if shop else ()


def _facts(shop: Shop) -> Iterator[tuple[str, str]]:
    reputation = tables.standing(shop).reputation
    yield "Reputation", f"{reputation}: prices at {tables.asking(100, reputation)}%"
    yield "Keeper", f"{shop.keeper.name}. {staff.terms(shop.keeper)}" if shop.keeper else "The owners"
    if shop.partners:
        yield "Partners", listed(shop.partners)
    yield "Custom in hand", count(shop.custom, "week")
    yield "Earned", f"{shop.earned} gold, on {shop.paid_in} put in"


def _moves(game: Game, shop: Shop) -> Iterator[Move]:
    hero = game.hero
    if shop.till:
        yield Move("till", "Empty the till", do(_empty_till, game, shop), f"{shop.till} gold", "coins")
    if not shop.keeper:
        hint = f"{weeks.WEEK} days of selling, with no commission{deadlines.missed(game, weeks.WEEK)}"
        yield Move("mind", "Mind the counter", do(_mind, game, shop), hint, "bell")
    yield Move(
        "staff", "Staff", lambda ref: game.push(staff.Hiring()), "Choose who keeps the shop", "user", "quick"
    )
    yield from ownership.growing_moves(game, shop)

    reputation = tables.standing(shop).reputation

    def row(key: str, section: str, item: Item, act: Act, refusal: str) -> Move:
        hint = f"The market would pay {prices.offer(hero, item)}"
        move = Move(key, item.name, act, hint, item.type.icon, "table", refusal, section=section)
        move.given_price, move.about = f"{tables.ticket(item, reputation)} gold", item.about
        return move

    full = "The shelves are full." if len(shop.loot) >= MOST_LOOT else ""
    for at, item in pack.spares_first(hero.items):
        if tables.worth_shelving(item, reputation):
            act = do(_shelve, game, shop, item)
            refusal = full or stake.refusal(game) or pack.fatal(hero, item)
            move = row(f"shelve:{at}", "Put on sale", item, act, refusal)
            move.label = pack.label(hero, item)
            yield move
    for at, item in pack.distinct(shop.loot):
        act = do(_unshelve, game, shop, at)
        yield row(f"unshelve:{at}", "On sale: take back", item, act, belongings.no_room(hero, item))


def _empty_till(ref: Referee, game: Game, shop: Shop) -> None:
    game.hero.gold += shop.till
    game.campaign.shop = replace(shop, till=0)
    ref.note(f"You take {shop.till} gold from the till.")


def _mind(ref: Referee, game: Game, shop: Shop) -> None:
    calendar.pass_days(ref, game, weeks.WEEK)
    ref.tell("For seven days you explain that if it is not on the shelf, you have not got it.")
    ref.chronicle("Spent a week behind the counter.")
    weeks.reckon(ref, game, shop, minded=True)


def _shelve(ref: Referee, game: Game, shop: Shop, item: Item) -> None:
    pack.remove(game.hero, item)
    game.campaign.shop = replace(shop, loot=(*shop.loot, replace(item, place="pack")))
    ref.note(f"You put the {item.noun} in the window.")


def _unshelve(ref: Referee, game: Game, shop: Shop, at: int) -> None:
    pack.add(game.hero, shop.loot[at])
    game.campaign.shop = replace(shop, loot=shop.loot[:at] + shop.loot[at + 1 :])
    ref.note(f"You take back the {shop.loot[at].noun}.")

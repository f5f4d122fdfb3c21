"""The shop as the hero finds it: to let, or with a till, shelves and a ledger."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules.campaign import belongings, calendar, fog, stake
from rules.campaign.game import Game
from rules.campaign.shop import MOST_LOOT, MOST_PARTNERS, Shop
from rules.engine.moves import Act, Move, Prompt, Role, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import pack
from rules.hero.items import Item
from rules.story.quests import deadlines
from rules.text.grammar import count, listed
from rules.town import character, prices
from rules.town.counter import Counter
from rules.town.shop import ownership, staff, tables, weeks

_TO_LET = (
    "One room, one window and a sign that has said YE OLDE SHOPPE since it was new. It would sell rope to "
    "people like you while you are away, and get more for your loot than the market gives."
)
_FORGOTTEN = "Nobody has heard of you lately, and only loot is selling. Each foe overcome is a week's custom."

_UNDERCUTS = "Your friends sell you these cheap, on the understanding that you do not."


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
        text = tables.of(game).standing(shop).text if shop.custom else _FORGOTTEN
        page = self.serve(game, "Ye Olde Shoppe", text, _moves(game, shop))
        page.facts, page.ledger = tuple(_facts(game, shop)), weeks.ledger(shop)
        return page


def door(game: Game) -> Iterator[Move]:
    """A campaign has one shop, so premises are to let only until it has."""
    shop = game.campaign.shop

    def enter(ref: Referee) -> None:
        game.push(Shopfront())

    if not shop:
        least = tables.of(game).share(MOST_PARTNERS + 1)
        hint = f"{tables.of(game).share(1)} gold, or from {least} with partners"
        yield Move(
            "shop",
            "A shop to let",
            enter,
            hint,
            "key",
            "quick" if game.hero.gold >= least else "more",
            role="visit",
        )
    elif shop.hex == game.campaign.hex:
        yield Move(
            "shop", "Your shop", enter, "The till, the shelves and the ledger", "key", "quick", role="visit"
        )


def whereabouts(game: Game) -> tuple[tuple[str, str], ...]:
    """For the street, so that an heir knows what they have inherited."""
    shop = game.campaign.shop
    return (("Your shop", f"{game.name_of(shop.hex)}, {fog.directions(game, shop.hex)}"),) if shop else ()


def _facts(game: Game, shop: Shop) -> Iterator[tuple[str, str]]:
    reputation = tables.of(game).standing(shop).reputation
    yield "Reputation", f"{reputation}: prices at {tables.asking(100, reputation)}%"
    yield (
        "Keeper",
        f"{game.named(shop.keeper.name)}. {staff.terms(game, shop.keeper)}" if shop.keeper else "The owners",
    )
    if shop.partners:
        yield "Partners", game.named(listed(shop.partners))
    yield "Custom in hand", count(shop.custom, "week")
    yield "Earned", f"{shop.earned} gold, on {shop.paid_in} put in"


def _moves(game: Game, shop: Shop) -> Iterator[Move]:
    hero = game.hero
    if shop.till:
        yield Move(
            "till",
            "Empty the till",
            do(_empty_till, game, shop),
            icon="coins",
            role="take",
            stakes=Stakes(gain=Amounts(gold=shop.till)),
        )
    if not shop.keeper:
        stakes = Stakes(Amounts(days=weeks.WEEK), troubles=deadlines.missed(game, weeks.WEEK))
        yield Move(
            "mind",
            "Mind the counter",
            do(_mind, game, shop),
            "Selling, with no commission",
            "bell",
            role="study",
            stakes=stakes,
        )
    yield Move(
        "staff",
        "Staff",
        lambda ref: game.push(staff.Hiring()),
        "Choose who keeps the shop",
        "user",
        "quick",
        role="visit",
    )
    yield from ownership.growing_moves(game, shop)

    reputation = tables.of(game).standing(shop).reputation

    def row(key: str, section: str, item: Item, act: Act, refusal: str, role: Role) -> Move:
        hint = f"The market would pay {prices.offer(hero, item)}"
        move = Move(key, item.name, act, hint, item.type.icon, "table", refusal, role=role, section=section)
        move.button, move.about = f"{tables.ticket(item, reputation)} gold", item.about
        return move

    full = "The shelves are full." if len(shop.loot) >= MOST_LOOT else ""
    cheap = character.cheap_shelves(game)
    for at, item in pack.spares_first(hero.items):
        if tables.worth_shelving(item, reputation):
            act = do(_shelve, game, shop, item)
            undercuts = _UNDERCUTS if prices.sold_new(item) and item.type.shelf in cheap else ""
            refusal = full or undercuts or stake.refusal(game) or pack.fatal(hero, item)
            move = row(f"shelve:{at}", "Put on sale", item, act, refusal, "drop")
            move.label = pack.label(hero, item)
            yield move
    for at, item in pack.distinct(shop.loot):
        act = do(_unshelve, game, shop, at)
        yield row(f"unshelve:{at}", "On sale: take back", item, act, belongings.no_room(hero, item), "take")


def _empty_till(ref: Referee, game: Game, shop: Shop) -> None:
    game.hero.gold += shop.till
    game.campaign.shop = replace(shop, till=0)
    ref.note("shop.till-emptied", gold=shop.till)


def _mind(ref: Referee, game: Game, shop: Shop) -> None:
    calendar.pass_days(ref, game, weeks.WEEK)
    ref.tell("shop.minding")
    ref.chronicle("shop.minded")
    weeks.reckon(ref, game, shop, minded=True)


def _shelve(ref: Referee, game: Game, shop: Shop, item: Item) -> None:
    pack.remove(game.hero, item)
    game.campaign.shop = replace(shop, loot=(*shop.loot, replace(item, place="pack")))
    ref.note("shop.shelved", item=item)


def _unshelve(ref: Referee, game: Game, shop: Shop, at: int) -> None:
    pack.add(game.hero, shop.loot[at])
    game.campaign.shop = replace(shop, loot=shop.loot[:at] + shop.loot[at + 1 :])
    ref.note("shop.unshelved", item=shop.loot[at])

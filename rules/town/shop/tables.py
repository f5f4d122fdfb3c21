"""The shop's five tables, and the prices that follow from them."""

from rules.campaign.game import Game
from rules.campaign.shop import LEAST_CHARM, MOST_CHARM, Shop
from rules.content.schema import Content, Settings
from rules.hero.items import Item, ItemId
from rules.town import prices


class Standing(Content):
    reputation: int
    customers: int
    text: str


class Purchase(Content):
    least: int
    wares: int


class Seller(Content):
    charm: int
    manner: str
    modifier: int
    commission: int
    # None for one who cannot be hired.
    fee: int | None = None


class ShopTables(Settings):
    section = "shop"

    stake: int
    wholesale: int
    loot_from: int
    custom: int
    standings: tuple[Standing, ...]
    purchases: tuple[Purchase, ...]
    sellers: tuple[Seller, ...]
    wares: tuple[ItemId, ...]

    def standing(self, shop: Shop) -> Standing:
        return self.standings[shop.stakes - 1]

    def seller(self, charm: int) -> Seller:
        return self.sellers[min(max(charm, LEAST_CHARM), MOST_CHARM) - LEAST_CHARM]

    def wares_bought(self, roll: int) -> int:
        return next((row.wares for row in self.purchases if roll >= row.least), 0)

    def share(self, members: int) -> int:
        """One member's part of a stake."""
        return -(-self.stake // members)


# Loot's base price, as a percentage of the most that a market would pay for it.
LOOT_BASE = 150


def of(game: Game) -> ShopTables:
    return game.ruleset.one(ShopTables)


def asking(base: int, reputation: int) -> int:
    return base * (100 + reputation) // 100


def ticket(item: Item, reputation: int) -> int:
    """What loot sells for, rounded up. Nobody pays a new thing's price for a used one."""
    marked = -(-prices.best_offer(item) * LOOT_BASE * (100 + reputation) // 100**2)
    return min(marked, max(0, prices.price(item) - 1)) if prices.sold_new(item) else marked


def worth_shelving(item: Item, reputation: int) -> bool:
    return not item.type.carries and ticket(item, reputation) > prices.best_offer(item)

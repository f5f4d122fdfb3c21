"""Founding the shop, investing in it and sharing it. Members pay and take equal shares."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign import stake
from rules.campaign.game import Game
from rules.campaign.shop import MOST_PARTNERS, MOST_STAKES, Shop
from rules.engine.moves import Move, do, short_of
from rules.engine.referee import Referee
from rules.text.grammar import count, listed
from rules.town.shop import staff, tables
from rules.town.shop.tables import TABLES


def share(members: int) -> int:
    """One member's part of a stake."""
    return -(-TABLES.stake // members)


def founding_moves(game: Game) -> Iterator[Move]:
    for partners in (0, 1, MOST_PARTNERS):
        price = share(partners + 1)
        label = f"Open with {count(partners, 'partner')}" if partners else "Open it yourself"
        split = f"A cooperative: you take 1/{partners + 1} of the profit" if partners else "All the profit"
        act, refusal = do(_found, game, partners), short_of(game.hero.gold, price) or stake.refusal(game)
        icon = "users" if partners else "store"
        yield Move(f"found:{partners}", label, act, f"{price} gold. {split}", icon, refusal=refusal)


def growing_moves(game: Game, shop: Shop) -> Iterator[Move]:
    if shop.stakes < MOST_STAKES:
        price, better = share(shop.members), TABLES.standings[shop.stakes]
        hint = f"{price} gold: reputation {better.reputation}, and {better.customers} customers a week"
        act, refusal = do(_invest, game, shop), short_of(game.hero.gold, price) or stake.refusal(game)
        yield Move("invest", "Invest", act, hint, "trending-up", "quick", refusal)
    if len(shop.partners) < MOST_PARTNERS:
        hint = f"You get {_buy_in(shop)} gold, and your share falls to 1/{shop.members + 1} for good"
        yield Move("partner", "Take a partner", do(_admit, game, shop), hint, "users", "more")


def _found(ref: Referee, game: Game, partners: int) -> None:
    hero, price, keeper = game.hero, share(partners + 1), staff.hireling(game, 0)
    names = tuple(_partner(game, at) for at in range(partners))
    hero.gold -= price
    game.campaign.shop = Shop(
        game.campaign.hex,
        keeper,
        reckoned=hero.day,
        custom=TABLES.custom,
        generation=game.generation,
        deeds=hero.foes_beaten,
        partners=names,
        paid_in=price,
    )
    for name in (keeper.name, *names):
        ref.report("person", name)
    ref.tell(f"The key is as long as your forearm. {keeper.name} comes with the lease, and has the other.")
    company = f", with {listed(names)}" if names else ""
    ref.chronicle(f"Opened Ye Olde Shoppe in {game.place_name}{company}.")


def _invest(ref: Referee, game: Game, shop: Shop) -> None:
    price = share(shop.members)
    game.hero.gold -= price
    shop = game.campaign.shop = replace(shop, stakes=shop.stakes + 1, paid_in=shop.paid_in + price)
    ref.note(f"The shop's reputation rises to {tables.standing(shop).reputation}.")
    ref.chronicle(f"Sank another {price} gold into the shop.")


def _admit(ref: Referee, game: Game, shop: Shop) -> None:
    name, price = _partner(game, len(shop.partners)), _buy_in(shop)
    game.hero.gold += price
    game.campaign.shop = replace(shop, partners=(*shop.partners, name), paid_in=max(0, shop.paid_in - price))
    ref.report("person", name)
    ref.note(f"{name} buys in, and {price} gold of it comes to you.")
    ref.chronicle(f"Took {name} into partnership.")


def _buy_in(shop: Shop) -> int:
    """What each member gets back when one more takes on an equal part of all that was invested."""
    return shop.stakes * TABLES.stake // (shop.members * (shop.members + 1))


def _partner(game: Game, at: int) -> str:
    return staff.local(game, f"partner {at}")

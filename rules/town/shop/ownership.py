"""Founding the shop, investing in it and sharing it. Members pay and take equal shares."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign import stake
from rules.campaign.game import Game
from rules.campaign.shop import MOST_PARTNERS, MOST_STAKES, Shop
from rules.engine.moves import Move, do, short_of
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.story import people
from rules.text.grammar import count
from rules.town.shop import staff, tables


def founding_moves(game: Game) -> Iterator[Move]:
    for partners in (0, 1, MOST_PARTNERS):
        price = tables.of(game).share(partners + 1)
        label = f"Open with {count(partners, 'partner')}" if partners else "Open it yourself"
        split = f"A cooperative: you take 1/{partners + 1} of the profit" if partners else "All the profit"
        act, refusal = do(_found, game, partners), short_of(game.hero.gold, price) or stake.refusal(game)
        icon = "users" if partners else "store"
        yield Move(
            f"found:{partners}",
            label,
            act,
            split,
            icon,
            refusal=refusal,
            role="buy",
            stakes=Stakes(Amounts(gold=price)),
        )


def growing_moves(game: Game, shop: Shop) -> Iterator[Move]:
    if shop.stakes < MOST_STAKES:
        price, better = tables.of(game).share(shop.members), tables.of(game).standings[shop.stakes]
        hint = f"Reputation {better.reputation}, and {better.customers} customers a week"
        act, refusal = do(_invest, game, shop), short_of(game.hero.gold, price) or stake.refusal(game)
        yield Move(
            "invest",
            "Invest",
            act,
            hint,
            "trending-up",
            "quick",
            refusal,
            role="buy",
            stakes=Stakes(Amounts(gold=price)),
        )
    if len(shop.partners) < MOST_PARTNERS:
        hint = f"Your share falls to 1/{shop.members + 1} for good"
        yield Move(
            "partner",
            "Take a partner",
            do(_admit, game, shop),
            hint,
            "users",
            "more",
            role="sell",
            stakes=Stakes(gain=Amounts(gold=_buy_in(game, shop))),
        )


def _found(ref: Referee, game: Game, partners: int) -> None:
    hero, price, keeper = game.hero, tables.of(game).share(partners + 1), staff.hireling(game, 0)
    names = tuple(_partner(game, at) for at in range(partners))
    hero.gold -= price
    game.campaign.shop = Shop(
        game.campaign.hex,
        keeper,
        reckoned=hero.day,
        custom=tables.of(game).custom,
        generation=game.generation,
        deeds=hero.foes_beaten,
        partners=names,
        paid_in=price,
    )
    for name in (keeper.name, *names):
        people.meet_mentioned(ref, game, name)
    ref.tell("shop.leased", keeper=keeper.name)
    ref.chronicle("shop.opened-together" if names else "shop.opened", place=game.place_name, partners=names)


def _invest(ref: Referee, game: Game, shop: Shop) -> None:
    price = tables.of(game).share(shop.members)
    game.hero.gold -= price
    shop = game.campaign.shop = replace(shop, stakes=shop.stakes + 1, paid_in=shop.paid_in + price)
    ref.note("shop.reputation", reputation=tables.of(game).standing(shop).reputation)
    ref.chronicle("shop.invested", gold=price)


def _admit(ref: Referee, game: Game, shop: Shop) -> None:
    name, price = _partner(game, len(shop.partners)), _buy_in(game, shop)
    game.hero.gold += price
    game.campaign.shop = replace(shop, partners=(*shop.partners, name), paid_in=max(0, shop.paid_in - price))
    people.meet_mentioned(ref, game, name)
    ref.note("shop.bought-in", partner=name, gold=price)
    ref.chronicle("shop.partnered", partner=name)


def _buy_in(game: Game, shop: Shop) -> int:
    """What each member gets back when one more takes on an equal part of all that was invested."""
    return shop.stakes * tables.of(game).stake // (shop.members * (shop.members + 1))


def _partner(game: Game, at: int) -> str:
    return staff.local(game, f"partner {at}")

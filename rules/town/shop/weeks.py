"""Trading, a week at a time. The weeks since the last visit are reckoned when the hero walks in."""

from dataclasses import replace

from rules.campaign.game import Game
from rules.campaign.shop import LEDGER_WEEKS, Shop, Week
from rules.content.ruleset import Ruleset
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.hero.items import ItemKind
from rules.town.charm import charm_of
from rules.town.shop import tables

WEEK = 7


def reckon(ref: Referee, game: Game, before: Shop, *, minded: bool = False) -> None:
    """`minded` when the hero has been at the counter since the last reckoning."""
    hero = game.hero
    shop = replace(
        before,
        custom=before.custom + before.new_custom(hero.foes_beaten, game.generation),
        generation=game.generation,
        deeds=hero.foes_beaten,
    )
    weeks = max(0, hero.day - shop.reckoned) // WEEK
    last_day = shop.reckoned + weeks * WEEK
    charm = shop.keeper.charm if shop.keeper else charm_of(hero) if minded else 0
    staffed = bool(shop.keeper or shop.partners or minded)
    # The week's own dice, not the move's: it is the same week whenever the hero calls.
    dice = Dice(f"{game.campaign.secret}/shop")
    while staffed and shop.reckoned < last_day and (shop.custom or shop.loot):
        shop = trade_week(game.ruleset, shop, charm, dice)
    game.campaign.shop = replace(shop, reckoned=last_day, custom=min(shop.custom, tables.of(game).custom))
    if weeks:
        _report(ref, before, shop, weeks, staffed=staffed)


def trade_week(ruleset: Ruleset, shop: Shop, charm: int, dice: Dice) -> Shop:
    rules = ruleset.one(tables.ShopTables)
    day, standing, seller = shop.reckoned + WEEK, rules.standing(shop), rules.seller(charm)
    rate = seller.commission if shop.keeper else 0
    unsold, base, loot, sales = shop.loot, 0, 0, 0
    for customer in range(standing.customers):
        key = f"{day}/{customer}"
        roll = dice.face(f"{key}/a") + dice.face(f"{key}/b") + seller.modifier
        bought = rules.wares_bought(roll) if shop.custom else 0
        base += bought * ruleset[ItemKind][dice.choice(f"{key}/ware", rules.wares)].price
        tempted = bool(unsold) and roll >= rules.loot_from
        if tempted:
            loot += tables.ticket(unsold[0], standing.reputation)
            unsold = unsold[1:]
        sales += bool(bought or tempted)

    wares, restocking = tables.asking(base, standing.reputation), base * rules.wholesale // 100
    on_wares, on_loot = wares * rate // 100, loot * rate // 100
    # Partners share what the wares make. The loot was the hero's own.
    profit = wares - restocking - on_wares
    partners = profit - round(profit / shop.members)
    week = Week(day, sales, wares, loot, restocking, on_wares + on_loot, partners)
    return replace(
        shop,
        reckoned=day,
        custom=max(0, shop.custom - 1),
        loot=unsold,
        till=shop.till + week.yours,
        earned=shop.earned + week.yours,
        ledger=(*shop.ledger, week)[-LEDGER_WEEKS:],
    )


def ledger(shop: Shop) -> tuple[tuple[str, ...], ...]:
    """The latest week first, and the profit before its workings, which a narrow page may cut off."""
    if not shop.ledger:
        return ()
    heading = ("Day", "Yours", "Sales", "Wares", "Loot", "Stock", "Wages", "Partners")
    rows = (
        (w.day, w.yours, w.sales, w.wares, w.loot, w.restocking, w.commission, w.partners)
        for w in reversed(shop.ledger)
    )
    return (heading, *(tuple(map(str, row)) for row in rows))


def _report(ref: Referee, before: Shop, after: Shop, weeks: int, *, staffed: bool) -> None:
    if not staffed:
        ref.tell("shop.shut")
        return
    ref.note("shop.share", weeks=weeks, gold=after.earned - before.earned)
    if sold := before.loot[: len(before.loot) - len(after.loot)]:
        ref.note("shop.sold", goods=[item.phrase for item in sold])
    if before.earned < after.paid_in <= after.earned:
        ref.chronicle("shop.paid-off")

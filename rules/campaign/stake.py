"""A successor's purse and kit are a loan, or a line of heroes could each put theirs by and die."""

from collections import Counter
from collections.abc import Iterable

from rules.campaign.game import Game
from rules.engine.referee import Referee
from rules.hero import pack
from rules.hero.items import Item, Make

# The experience that makes the stake a hero's own.
XP_TO_KEEP = 3


def worth(items: Iterable[Item], money: int = 0) -> int:
    """At what it would cost, so that shopping neither hides nor makes any."""
    return money + sum(
        item.value
        or max(item.type.price, item.type.resale or 0)
        + (item.ruleset[Make][item.make].resale if item.make else 0)
        for item in items
    )


def on_loan(game: Game) -> bool:
    return (game.generation > 0 or game.campaign.lodger is not None) and game.hero.xp_earned < XP_TO_KEEP


def refusal(game: Game) -> str:
    """For putting goods or gold where the lenders could not follow."""
    return f"What you have is borrowed until you have earned {XP_TO_KEEP} XP." if on_loan(game) else ""


def lend(ref: Referee, game: Game) -> None:
    """To a new successor, less whatever earlier ones put by."""
    hero, campaign = game.hero, game.campaign
    campaign.stake, debt = worth(hero.items, hero.gold), campaign.debt
    campaign.debt, seized = _collect(game, hero.items, debt)
    for item in seized:
        pack.remove(hero, item)
    # What is kept back still lies in some store, so it counts as put by until it is fetched.
    campaign.put_by = kept = debt - campaign.debt
    ref.note("loan.made", xp=XP_TO_KEEP)
    if kept:
        ref.note("loan.kept-back", gold=kept)


def call_in(ref: Referee, game: Game, goods: tuple[Item, ...]) -> tuple[Item, ...]:
    """From a dead hero's purse and goods. Returns the goods that are left."""
    hero, campaign = game.hero, game.campaign
    if not on_loan(game):
        return goods
    # What was eaten, burnt or spent on beds is written off.
    due = max(0, min(campaign.stake, campaign.put_by + worth(goods, hero.gold + hero.gems)))
    owed, seized = _collect(game, goods, due)
    # Only what was put out of the lenders' reach is asked of the next hero.
    campaign.debt += min(owed, max(0, campaign.put_by))
    if owed < due:
        ref.note("loan.called-in")
    return tuple((Counter(goods) - Counter(seized)).elements())


def _collect(game: Game, goods: Iterable[Item], owed: int) -> tuple[int, list[Item]]:
    """Money, then the cheapest things, with change given. Returns what is still owed, and what to take."""
    hero = game.hero
    gold = min(owed, hero.gold)
    gems = min(owed - gold, hero.gems)
    hero.gold, hero.gems, owed = hero.gold - gold, hero.gems - gems, owed - gold - gems
    seized = []
    for item in sorted(goods, key=lambda item: worth([item])):
        if owed > 0 and 0 < worth([item]) <= game.campaign.stake:
            owed -= worth([item])
            seized.append(item)
    hero.gold += max(0, -owed)
    return max(0, owed), seized

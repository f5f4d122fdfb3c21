"""The four ways to staff the shop: its owners, a retired hero, a new character or a hireling."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules.campaign.game import Game
from rules.campaign.shop import MOST_CHARM, Keeper, Shop
from rules.engine.dice import Dice
from rules.engine.moves import Move, Prompt, do, short_of
from rules.engine.referee import Referee
from rules.hero.classes import CLASSES
from rules.hero.creation import NAMES
from rules.town.charm import charm_of, class_charm
from rules.town.counter import Counter
from rules.town.shop import tables

# A new character is given the purse that any hero starts with.
SETTING_UP = 25


@dataclass(kw_only=True)
class Hiring(Counter):
    kind: Literal["hiring"] = "hiring"

    def prompt(self, game: Game) -> Prompt:
        shop = game.campaign.shop
        text = "Charm sells more, and knows what it is worth."
        moves = self._moves(game, shop) if shop else ()
        return self.serve(game, "Who keeps the shop?", text, moves, "Back to the shop")

    def _moves(self, game: Game, shop: Shop) -> Iterator[Move]:
        def post(key: str, section: str, label: str, keeper: Keeper | None, hint: str, fee: int = 0) -> Move:
            serving = keeper == shop.keeper
            refusal = "Already behind the counter." if serving else short_of(game.hero.gold, fee)
            act, price = do(_appoint, game, shop, keeper, fee), f"{fee} gold" if fee else ""
            return Move(
                f"staff:{key}", label, act, hint, "user", "table", refusal, section=section, given_price=price
            )

        away = "Your partners take turns" if shop.partners else "The shop shuts"
        modifier = tables.seller(charm_of(game.hero)).modifier
        hint = f"{modifier:+} to sell, no commission. {away} while you are away"
        yield post("hero", "The owners", game.hero.name, None, hint)
        for at, forebear in enumerate(game.campaign.forebears):
            if forebear.end == "retired":
                # A name that people have heard is worth a point.
                keeper = Keeper(forebear.name, min(class_charm(forebear.class_) + 1, MOST_CHARM))
                yield post(f"retired:{at}", "Retired heroes", keeper.name, keeper, terms(keeper))
        for calling in CLASSES.values():
            keeper = Keeper(local(game, calling.id), class_charm(calling.id))
            label = f"{keeper.name}, a {calling.name}"
            yield post(f"new:{calling.id}", "A new character", label, keeper, terms(keeper), SETTING_UP)
        for seller in tables.TABLES.sellers:
            if seller.fee is not None:
                keeper = hireling(game, seller.charm)
                yield post(
                    f"hire:{seller.manner}", "Hirelings", keeper.name, keeper, terms(keeper), seller.fee
                )


def local(game: Game, role: str) -> str:
    """The name of whoever in this settlement would fill the role."""
    dice = Dice(f"{game.world.seed}/{game.campaign.hex}/{role}")
    return f"{dice.choice('given', NAMES.given)} {dice.choice('family', NAMES.family)}"


def hireling(game: Game, charm: int) -> Keeper:
    return Keeper(local(game, f"hireling {charm}"), charm)


def terms(keeper: Keeper) -> str:
    seller = tables.seller(keeper.charm)
    return f"{seller.manner.capitalize()}: {seller.modifier:+} to sell, {seller.commission}% commission"


def _appoint(ref: Referee, game: Game, shop: Shop, keeper: Keeper | None, fee: int) -> None:
    game.hero.gold -= fee
    game.campaign.shop = replace(shop, keeper=keeper, paid_in=shop.paid_in + fee)
    if keeper:
        ref.report("person", keeper.name)
        ref.tell(f"{keeper.name} ties on the apron, and moves everything an inch to the left.")
        ref.chronicle(f"Put {keeper.name} in charge of the shop.")
    else:
        ref.tell("The apron is yours. So is the stool with the short leg.")
    game.pop()

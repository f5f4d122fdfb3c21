"""The four ways to staff the shop: its owners, a retired hero, a new character or a hireling."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules.campaign.game import Game
from rules.campaign.shop import MOST_CHARM, Keeper, Shop
from rules.engine.dice import Dice
from rules.engine.moves import Move, Prompt, do, short_of
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.engine.words import slug
from rules.hero.classes import HeroClass
from rules.hero.creation import HeroNames
from rules.story import people
from rules.town.charm import charm_of, class_charm
from rules.town.counter import Counter
from rules.town.shop import tables
from rules.world.hexes import code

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
            act, stakes = do(_appoint, game, shop, keeper, fee), Stakes(Amounts(gold=fee))
            return Move(
                f"staff:{key}",
                game.named(label),
                act,
                hint,
                "user",
                "table",
                refusal,
                section=section,
                role="buy",
                stakes=stakes,
            )

        away = "Your partners take turns" if shop.partners else "The shop shuts"
        modifier = tables.of(game).seller(charm_of(game.hero)).modifier
        hint = f"{modifier:+} to sell, no commission. {away} while you are away"
        yield post("hero", "The owners", game.hero.name, None, hint)
        for at, forebear in enumerate(game.campaign.forebears):
            if forebear.end == "retired":
                # A name that people have heard is worth a point.
                keeper = Keeper(
                    forebear.name, min(class_charm(game.ruleset[HeroClass][forebear.class_]) + 1, MOST_CHARM)
                )
                yield post(f"retired:{at}", "Retired heroes", keeper.name, keeper, terms(game, keeper))
        for calling in game.ruleset[HeroClass].values():
            keeper = Keeper(local(game, calling.id), class_charm(calling))
            label = f"{keeper.name}, a {calling.name}"
            yield post(f"new:{calling.id}", "A new character", label, keeper, terms(game, keeper), SETTING_UP)
        for seller in tables.of(game).sellers:
            if seller.fee is not None:
                keeper = hireling(game, seller.charm)
                yield post(
                    f"hire:{seller.manner}", "Hirelings", keeper.name, keeper, terms(game, keeper), seller.fee
                )


def local(game: Game, role: str) -> str:
    """The name of whoever in this settlement would fill the role."""
    dice = Dice(f"{game.world.seed}/{game.campaign.hex}/{role}")
    name = game.ruleset.one(HeroNames).rolled(dice)
    return people.person(game, f"shop-{code(game.campaign.hex)}-{slug(role)}", name)


def hireling(game: Game, charm: int) -> Keeper:
    return Keeper(local(game, f"hireling {charm}"), charm)


def terms(game: Game, keeper: Keeper) -> str:
    seller = tables.of(game).seller(keeper.charm)
    return f"{seller.manner.capitalize()}: {seller.modifier:+} to sell, {seller.commission}% commission"


def _appoint(ref: Referee, game: Game, shop: Shop, keeper: Keeper | None, fee: int) -> None:
    game.hero.gold -= fee
    game.campaign.shop = replace(shop, keeper=keeper, paid_in=shop.paid_in + fee)
    if keeper:
        people.meet_mentioned(ref, game, keeper.name)
        ref.tell("shop.apron", keeper=keeper.name)
        ref.chronicle("shop.appointed", keeper=keeper.name)
    else:
        ref.tell("shop.own-apron")
    game.pop()

"""A priced row at a trader's counter."""

from rules.campaign import belongings
from rules.campaign.game import Game
from rules.engine.moves import Act, Move, do, short_of
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.story.quests import deadlines
from rules.town import fitting


def deal(
    hero: Hero, key: str, label: str, hint: str, price: int, act: Act, refusal: str = "", section: str = ""
) -> Move:
    def pay(ref: Referee) -> None:
        hero.gold -= price
        act(ref)

    refusal, section = refusal or short_of(hero.gold, price), section or "On offer"
    return Move(
        key,
        label,
        pay,
        hint,
        "",
        "table",
        refusal,
        section=section,
        role="buy",
        stakes=Stakes(Amounts(gold=price)),
    )


def taking(game: Game, days: int, move: Move) -> Move:
    """A deal that takes days, in which a disease may run on or a job fall due."""
    move.role = "study"
    move.stakes = move.stakes._replace(toll=Amounts(days=days), troubles=deadlines.missed(game, days))
    return move


def sale(hero: Hero, kind: str, section: str = "", extra: int = 0) -> Move:
    item = hero.item(kind)
    hint = f"{item.effect}. Weighs {item.weight}{fitting.advice(hero, item)}"
    act = do(_hand_over, hero, item)
    refusal = belongings.no_room(hero, item)
    move = deal(hero, f"buy:{kind}", item.name, hint, item.type.price + extra, act, refusal, section)
    move.icon, move.about = item.type.icon, item.about
    return move


def _hand_over(ref: Referee, hero: Hero, item: Item) -> None:
    ref.note("trade.got", item=item)
    fitting.hand_over(ref, hero, item)
    ref.chronicle("trade.bought", item=item)

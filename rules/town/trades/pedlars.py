"""Those who sell things and news: the bookseller, the brewer and the gossip."""

from collections.abc import Iterator

from rules.campaign import fog
from rules.campaign.game import Game
from rules.engine.dice import Dice
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.hero import health, pack
from rules.hero.hero import Hero
from rules.hero.items import ItemKind
from rules.hero.traits import ConditionKind
from rules.town.charm import charm_of
from rules.town.trades.deals import deal, sale

ALE = "dwarven-ale"
GOSSIP = 10
BOOKS_IN_STOCK = 5
ORDER_FEES = (5, 10, 15, 20, 25)
# A town feasts for a week in every four.
FEAST_DAYS, FEAST_CYCLE = 7, 28
# Two conditions, so that the sheet names the help and the hindrance apart.
_DRUNK = ("pot-valiant", "unsteady")
_UNDER_THE_COAT = ("widows-drops", "picklocks", "hanged-mans-thumb", "tome-of-venoms", "tome-of-wounds")


def bookseller(game: Game) -> Iterator[Move]:
    hero, dice = game.hero, Dice(f"{game.world.seed}/{game.campaign.hex}/books")
    books = [kind for kind in game.ruleset[ItemKind] if kind.startswith("book-of-")]
    stocked = dice.shuffled(books)[:BOOKS_IN_STOCK]
    for kind in stocked:
        yield sale(hero, kind, "Books")
    for kind in _UNDER_THE_COAT:
        yield sale(hero, kind, "The inside pocket")
    for kind in books:
        if kind not in stocked:
            yield sale(hero, kind, "She can get it", dice.choice(f"fee {kind}", ORDER_FEES))


def brewer(game: Game) -> Iterator[Move]:
    yield sale(game.hero, ALE)


def drink_moves(hero: Hero) -> Iterator[Move]:
    if hero.find(ALE) and not hero.suffers("pot-valiant"):
        effects = "; ".join(hero.ruleset[ConditionKind][kind].effect for kind in _DRUNK)
        hint = f"Through the day of your next fight: {effects}"
        yield Move("drink", "Drink the dwarven ale", do(_drink, hero), hint, "beer", "quick", role="use")


def feasting(game: Game) -> bool:
    start = Dice(game.world.seed).below(f"feast {game.campaign.hex}", FEAST_CYCLE)
    return (game.hero.day - start) % FEAST_CYCLE < FEAST_DAYS


def revels(game: Game) -> Iterator[Move]:
    price = GOSSIP * (10 - charm_of(game.hero)) // 10
    refusal = "" if fog.unheard_of(game) else "You have heard it all."
    hint = "Hear of somewhere new, as often as you can pay"
    yield deal(game.hero, "gossip", "Buy her a drink", hint, price, do(_gossip, game), refusal)


def _drink(ref: Referee, hero: Hero) -> None:
    pack.spend(hero, ALE)
    ref.tell("brewer.drunk")
    for kind in _DRUNK:
        health.afflict(ref, hero, kind)


def _gossip(ref: Referee, game: Game) -> None:
    ref.tell("revels.gossip")
    if site := fog.hear_rumour(ref, game):
        ref.chronicle("revels.heard", site=game.name_of(site.hex))

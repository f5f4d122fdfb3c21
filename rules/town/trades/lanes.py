"""The back streets of a town, and who is to be found in them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from rules.campaign.game import Game
from rules.content.schema import id_of
from rules.engine.dice import Dice
from rules.engine.moves import Move, Prompt, do
from rules.engine.referee import Referee
from rules.story import people
from rules.text.phrases import Phrasebook
from rules.town.counter import Counter
from rules.town.trades import burdens, improvers, pedlars
from rules.town.trades.traders import Trade, trader

_DEALS: dict[str, Callable[[Game], Iterable[Move]]] = {
    "surgeon": improvers.surgeon,
    "hattie": burdens.hattie,
    "brain": improvers.brain,
    "absolver": burdens.absolver,
    "revels": pedlars.revels,
    "bookseller": pedlars.bookseller,
    "tutor": improvers.tutor,
    "brewer": pedlars.brewer,
    "lovelie": improvers.lovelie,
}


@dataclass(kw_only=True)
class BackLanes(Counter):
    kind: Literal["lanes"] = "lanes"

    def prompt(self, game: Game) -> Prompt:
        text = "Behind the honest shops are the interesting ones. Nobody here has a sign, or gives change."
        moves = (
            Move(
                f"trade:{trade.id}",
                trader(game, trade.id),
                do(_call_on, game, trade),
                note=trade.offers,
                icon=trade.icon,
                group="table",
                section="Who is about",
                role="visit",
            )
            for trade in game.ruleset[Trade].values()
            if _present(game, trade)
        )
        return self.serve(game, "The back streets", text, moves)


@dataclass(kw_only=True)
class Trader(Counter):
    kind: Literal["trader"] = "trader"
    trade: Annotated[str, id_of(Trade, "trade")]

    def prompt(self, game: Game) -> Prompt:
        trade = game.ruleset[Trade][self.trade]
        moves = _DEALS[trade.id](game) if _allowed(game, trade) else ()
        person = trader(game, trade.id)
        text = game.ruleset.one(Phrasebook).fill(trade.text, {"person": person})
        page = self.serve(game, person, text, moves, "Take your leave")
        page.facts = (("Your purse", f"{game.hero.gold} gold"),)
        return page


def way_in(game: Game) -> Iterator[Move]:
    rules = game.campaign.rules
    if rules.trades or rules.bad_blood:
        yield Move(
            "lanes", "Back streets", do(_enter, game), "Odd trades, at a price", "lamp", "quick", role="visit"
        )


def _allowed(game: Game, trade: Trade) -> bool:
    rules = game.campaign.rules
    return rules.bad_blood if trade.id == "absolver" else rules.trades


def _present(game: Game, trade: Trade) -> bool:
    if not _allowed(game, trade) or (trade.id == "revels" and not pedlars.feasting(game)):
        return False
    if trade.everywhere or (game.site and game.site.kind == "city"):
        return True
    return Dice(game.world.seed).below(f"{trade.id} in {game.campaign.hex}", 2) == 0


def _enter(ref: Referee, game: Game) -> None:
    game.push(BackLanes())
    burdens.hattie_approaches(ref, game)


def _call_on(ref: Referee, game: Game, trade: Trade) -> None:
    people.meet_mentioned(ref, game, trader(game, trade.id))
    game.push(Trader(trade=trade.id))

"""Treasure in play: a table at a time, or the rest at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.activity import Activity
from rules.campaign.game import Game
from rules.engine.moves import Move, Prompt, do
from rules.engine.records import Prose
from rules.engine.referee import Referee
from rules.hero import pack
from rules.hero.items import weapons
from rules.text.grammar import count, listed
from rules.treasure.finds import Find, choose_weapon, roll_table
from rules.treasure.tables import FIRST_TABLE, TableId

_NOTHING = Find(None)
# Less gold than this, with nothing else, is not worth a line in the chronicle.
_SMALL_CHANGE = 10
# A find of more rolls than this is an occasion, and waits for the player.
_SMALL_FIND = 3


@dataclass(kw_only=True)
class Loot(Activity):
    kind: Literal["loot"] = "loot"
    title: Prose
    text: Prose = ""
    find: Find
    # The first table of each roll still to come.
    queue: Annotated[tuple[TableId, ...], Field(max_length=100)] = ()
    # Everything so far, for the chronicle.
    haul: Find = _NOTHING
    rolled: bool = False
    # It is rolled as soon as it is found, with every reroll left on offer.
    at_once: bool = False

    @property
    def under_way(self) -> bool:
        return self.rolled

    def resume(self, ref: Referee, game: Game) -> None:
        if not (self.at_once and ref.attended):
            return
        if self.text and not self.rolled:
            ref.aside("room.described", "tale", room=self.title, text=self.text)
        while self.find.table and not self.find.choosing:
            self._roll(ref, game)

    def prompt(self, game: Game) -> Prompt:
        table = self.find.next_table(game.hero)
        more = count(len(self.queue), "more find") if self.queue else ""
        facts = (("Still to come", more), ("So far", listed(self.haul.phrases)))
        rows = (("–".join(map(str, dict.fromkeys(row.on))), row.text) for row in table.rows)
        ledger = () if self.find.choosing else (("Die", table.name), *rows)
        return Prompt(
            "treasure",
            f"Treasure · {game.place_name}",
            self.title,
            self.text,
            self._moves(game),
            tuple(fact for fact in facts if fact[1]),
            ledger,
        )

    def _moves(self, game: Game) -> Iterator[Move]:
        if self.find.choosing:
            for kind in (*weapons(game.ruleset), "gauntlets"):
                item = game.hero.item(kind)
                act = do(self._choose, game, kind)
                yield Move(
                    f"choose:{kind}",
                    item.name,
                    act,
                    note=item.effect,
                    icon=item.type.icon,
                    group="table",
                    role="take",
                    about=item.about,
                    section="Choose its shape",
                )
            return
        table = self.find.next_table(game.hero)
        hint = f"One die, on this table: {table.name}" if table.needs_die else table.name
        yield Move(
            "roll",
            "Look closer" if self.rolled else "Look",
            do(self._roll, game),
            hint,
            "dice-5",
            role="roll",
        )
        hint = "Skip to what you come away with"
        yield Move("roll-rest", "Roll the rest", do(self._roll_rest, game), hint, "fast-forward", role="roll")

    def _roll(self, ref: Referee, game: Game) -> None:
        self.find, self.rolled = roll_table(ref, game.hero, self.find), True
        if self.find.table and not self.find.choosing and not self.find.next_table(game.hero).needs_die:
            self.find = roll_table(ref, game.hero, self.find)
        self._collect(ref, game)

    def _roll_rest(self, ref: Referee, game: Game) -> None:
        while self.find.table and not self.find.choosing:
            left = len(self.queue)
            self._roll(ref, game)
            if len(self.queue) < left:
                ref.settle()

    def _choose(self, ref: Referee, game: Game, kind: str) -> None:
        self.find = choose_weapon(game.hero, self.find, kind)
        game.needs_resume |= self.at_once
        self._collect(ref, game)

    def _collect(self, ref: Referee, game: Game) -> None:
        hero, find, haul = game.hero, self.find, self.haul
        if find.table:
            return
        hero.gold += find.coins
        hero.gems += find.gems
        for item in find.items:
            pack.add(hero, item)
        self.haul = Find(
            None, items=haul.items + find.items, coins=haul.coins + find.coins, gems=haul.gems + find.gems
        )
        if self.queue:
            if not self.at_once:
                _lay_out(ref, find)
            self.find, self.queue = Find(self.queue[0]), self.queue[1:]
            return
        come_away(ref, game, self.haul)
        game.pop()


def come_away(ref: Referee, game: Game, haul: Find) -> None:
    """Tells of all that the hero has just taken."""
    ref.aside("treasure.laid-out", "tale")
    _lay_out(ref, haul)
    if haul.items or haul.gold >= _SMALL_CHANGE:
        ref.chronicle(
            "treasure.found", haul=haul.phrases, items=haul.items, gold=haul.gold, nth=game.campaign.turn
        )


def _lay_out(ref: Referee, find: Find) -> None:
    for purse in (*Find(None, coins=find.coins).phrases, *Find(None, gems=find.gems).phrases):
        ref.aside("treasure.money", "find", money=purse)
    for item in find.items:
        ref.aside("treasure.item", "find", item=item, effect=item.effect)


def find_treasure(
    game: Game,
    title: str,
    tables: Sequence[str],
    text: str = "",
    *,
    by_hand: bool = False,
    in_hand: Find = _NOTHING,
) -> None:
    """One roll for each of these tables. A small find is rolled at once, unless it is to be `by_hand`.

    What is `in_hand` has been taken already, and is told with the rest.
    """
    if tables:
        at_once = not by_hand and len(tables) <= _SMALL_FIND
        game.push(
            Loot(
                title=title,
                text=text,
                find=Find(tables[0]),
                queue=tuple(tables[1:]),
                haul=in_hand,
                at_once=at_once,
            )
        )
        game.needs_resume |= at_once


def plain_rolls(number: int) -> list[str]:
    return [FIRST_TABLE] * number

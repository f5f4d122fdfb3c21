"""What the player's story gives the hero, or takes away."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign import belongings, calendar
from rules.campaign.game import Game
from rules.content.schema import Content
from rules.engine.moves import IllegalMove, short_of
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts
from rules.hero import growth, health, pack
from rules.hero.items import KEEPSAKE, Item, ItemKind
from rules.story.own.fields import Label
from rules.story.own.vows import NO_REWARDS
from rules.text.mentions import sentence

MOST_AT_ONCE = 10_000
MOST_ITEMS_AT_ONCE = 12
MOST_CODEWORDS = 200
_UNITS = {"gold": "gold", "xp": "XP", "fate": "Fate"}


class GainOrLoss(Content):
    what: Literal["item", "codeword", "gold", "xp", "fate", "vitality", "will", "days"] = "item"
    # An item or codeword. With anything else, the reason.
    words: Label = ""
    amount: Annotated[int, Field(ge=1, le=MOST_AT_ONCE)] = 1
    lose: bool = False


def apply(ref: Referee, game: Game, change: GainOrLoss) -> None:
    # In a world, a codeword can open the way to a reward, and days bring a shop its takings.
    barred = not game.mapless if change.what in ("codeword", "days") else not change.lose
    if game.campaign.rules.ironman and barred:
        raise IllegalMove(NO_REWARDS)
    if change.what in ("item", "codeword") and not change.words:
        raise IllegalMove(f"Say which {change.what}.")
    if change.what == "item":
        (_lose_item if change.lose else _gain_item)(ref, game, change)
    elif change.what == "codeword":
        _codeword(ref, game, change)
    elif change.what == "days":
        calendar.pass_days(ref, game, change.amount)
        ref.chronicle("own-change.days", days=change.amount)
    else:
        _number(ref, game, change)


def _number(ref: Referee, game: Game, change: GainOrLoss) -> None:
    hero, what, amount = game.hero, change.what, change.amount
    before = getattr(hero, what)
    if what in _UNITS:
        if change.lose and (refusal := short_of(before, amount, _UNITS[what])):
            raise IllegalMove(refusal)
        if what == "xp" and not change.lose:
            growth.earn(ref, hero, amount)
        else:
            setattr(hero, what, before - amount if change.lose else before + amount)
    else:
        vitality, will = (amount, 0) if what == "vitality" else (0, amount)
        if change.lose:
            health.hurt(ref, hero, health.Harm(change.words, "own-change.harm", vitality, will))
        else:
            health.restore(ref, hero, vitality, will)
            if not (amount := getattr(hero, what) - before):
                raise IllegalMove(f"There is no {sentence(what)} to regain.")
    amounts = Amounts(**{what: amount})
    if change.words:
        ref.chronicle(
            "own-change.lost-for" if change.lose else "own-change.gained-for", what=amounts, why=change.words
        )
    else:
        ref.chronicle("own-change.lost" if change.lose else "own-change.gained", what=amounts)


def _gain_item(ref: Referee, game: Game, change: GainOrLoss) -> None:
    hero = game.hero
    if change.amount > MOST_ITEMS_AT_ONCE:
        raise IllegalMove("That is more than anybody could carry.")
    kinds = (kind for kind in game.ruleset[ItemKind].values() if kind.id != KEEPSAKE and not kind.grafted)
    known = next((hero.item(kind.id) for kind in kinds if _is_called(hero.item(kind.id), change.words)), None)
    item = known or replace(hero.item(KEEPSAKE), title=change.words)
    for _ in range(change.amount):
        if refusal := belongings.no_room(hero, item):
            raise IllegalMove(refusal)
        pack.add(hero, item)
    ref.chronicle("own-change.gained", what=_counted(item, change.amount), item=item)


def _lose_item(ref: Referee, game: Game, change: GainOrLoss) -> None:
    hero = game.hero
    held = [item for item in hero.items if _is_called(item, change.words) and not item.type.grafted]
    if len(held) < change.amount:
        raise IllegalMove(f"You have {len(held) or 'nothing'} called “{change.words}”.")
    for item in sorted(held, key=lambda item: item.place == "worn")[: change.amount]:
        if refusal := pack.fatal(hero, item):
            raise IllegalMove(refusal)
        if item.type.carries and pack.load_on(hero, item.kind):
            raise IllegalMove(f"Unload the {item.noun} first.")
        pack.remove(hero, item)
    ref.chronicle("own-change.lost", what=_counted(held[0], change.amount), item=held[0])


def _is_called(item: Item, words: str) -> bool:
    return words.casefold() in (item.name.casefold(), item.phrase.casefold())


def _counted(item: Item, many: int) -> str:
    return item.phrase if many == 1 else f"{item.noun} (×{many})"


def _codeword(ref: Referee, game: Game, change: GainOrLoss) -> None:
    hero = game.hero
    held = next((word for word in sorted(hero.codewords) if word.casefold() == change.words.casefold()), None)
    if bool(held) != change.lose:
        raise IllegalMove(f"You {'already have' if held else 'do not have'} the codeword “{change.words}”.")
    if not held and len(hero.codewords) >= MOST_CODEWORDS:
        raise IllegalMove(f"The sheet has room for {MOST_CODEWORDS} codewords.")
    hero.codewords ^= {held or change.words}
    ref.chronicle("own-change.codeword-lost" if held else "own-change.codeword", word=held or change.words)

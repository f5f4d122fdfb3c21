"""Changing the sheet by the player's own ruling, which the chronicle records."""

from typing import Annotated

from pydantic import Field

from rules.campaign import belongings
from rules.campaign.game import Game
from rules.content.schema import Content
from rules.engine.moves import IllegalMove
from rules.engine.records import Name
from rules.engine.referee import Referee
from rules.hero import pack
from rules.hero.classes import AbilityId, SpellId
from rules.hero.hero import Face, Hero, Score
from rules.hero.items import Item, ItemId, MakeId
from rules.hero.traits import Condition, ConditionId

# What the chronicle calls the fields whose own names would not do.
_WORDS = {
    "base_vitality": "Vitality",
    "base_will": "Will",
    "strain": "lost Will",
    "fate": "Fate",
    "xp": "XP",
    "trained": "training",
    "trained_weapons": "weapon training",
}

Amount = Annotated[int, Field(ge=0, le=10**6)]
Labels = Annotated[tuple[Name, ...], Field(max_length=200)]


class SheetEdit(Content):
    """Whatever is left out stays as it is."""

    name: Name | None = None
    face: Face | None = None
    base_vitality: Score | None = None
    base_will: Score | None = None
    wounds: Amount | None = None
    strain: Amount | None = None
    fate: Amount | None = None
    xp: Amount | None = None
    gold: Amount | None = None
    gems: Amount | None = None
    trained: tuple[AbilityId, ...] | None = None
    trained_weapons: tuple[ItemId, ...] | None = None
    spells: tuple[SpellId, ...] | None = None
    titles: Labels | None = None
    codewords: Labels | None = None
    conditions: tuple[ConditionId, ...] | None = None
    item: ItemId | None = None
    make: MakeId | None = None


def edit_sheet(ref: Referee, game: Game, edit: SheetEdit) -> None:
    hero, changed = game.hero, []
    for field, given in edit.model_dump(exclude_none=True, exclude={"item", "make"}).items():
        old, new = getattr(hero, field), _as_held(hero, field, given)
        if new != old:
            setattr(hero, field, new)
            what = _WORDS.get(field, field)
            readable = isinstance(new, int | str) and field != "face"
            changed.append(f"{what} from {old} to {new}" if readable else what)
    if edit.item:
        _give(hero, item := hero.item(edit.item, edit.make))
        changed.append(f"the pack, to hold {item.phrase}")
    if not hero.alive:
        raise IllegalMove("That would leave the hero with no Vitality.")
    if changed:
        ref.note("ruling.sheet")
        ref.chronicle("ruling.edited", changes=changed)


def _as_held(hero: Hero, field: str, given: object) -> object:
    """A form's value in the shape that the sheet keeps. A condition already held keeps its start."""
    if not isinstance(given, tuple):
        return given
    names = tuple(dict.fromkeys(given))
    if field == "conditions":
        held = {condition.kind: condition for condition in hero.conditions}
        return tuple(held.get(kind, Condition(kind, hero.day)) for kind in names)
    return frozenset(names) if field == "codewords" else names


def _give(hero: Hero, item: Item) -> None:
    if item.make and not (item.type.weapon or item.type.slot):
        raise IllegalMove("Only a weapon or something worn can have an enchantment.")
    if refusal := belongings.no_room(hero, item):
        raise IllegalMove(refusal)
    pack.add(hero, item)

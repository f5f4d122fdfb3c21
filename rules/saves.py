"""Games to JSON and back. A game is saved in parts, so that storage can leave untouched ones alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from rules.campaign.activity import Activity, AnyActivity
from rules.campaign.atlas import UNTOUCHED, Atlas, Place
from rules.campaign.campaign import Campaign
from rules.campaign.game import Game, Rewind, Snapshot
from rules.campaign.things import Thing
from rules.content.modules import ContentError
from rules.content.ruleset import STANDARD, Ruleset
from rules.engine.complaints import complaint
from rules.engine.events import Event
from rules.hero.hero import Hero
from rules.rulesets import own_modules, ruleset_with
from rules.story.callings.steps import Proving
from rules.story.quests.endings import ended
from rules.story.scenes.passage import Passage, Sequel
from rules.story.scenes.schema import Scene
from rules.world.hexes import Hex
from rules.world.map import World
from rules.world.plan import Plan

FORMAT = 2
T = TypeVar("T")


class BadSave(ValueError):
    """The message says what is wrong with it."""


class NewerSave(BadSave):
    def __init__(self, found: int) -> None:
        super().__init__(
            f"This campaign was saved by a newer SCRAWL, in format {found}. "
            f"This one reads format {FORMAT}, so upgrade it first."
        )


@dataclass(frozen=True)
class State:
    """All that a move can change, apart from the hero and the atlas."""

    campaign: Campaign
    stack: tuple[AnyActivity, ...] = ()
    recent: tuple[Event, ...] = ()
    rewind: Rewind | None = None
    ankh: Snapshot | None = None


@dataclass(frozen=True)
class Save:
    """A whole game in one piece."""

    format: int
    world: World
    hero: Hero
    state: State
    places: Mapping[Hex, Place] = field(default_factory=dict)
    plans: Mapping[Hex, Plan] = field(default_factory=dict)
    things: tuple[Thing, ...] = ()
    # The text of each module that is not one of the game's own.
    modules: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Label:
    """What must be known of a save before the rest of it can be read."""

    format: int
    modules: tuple[str, ...] = ()


def dump(part: object) -> str:
    """A World, Hero, State, Place, Plan, Thing or Save."""
    kind: type = type(part)
    return _adapter(kind).dump_json(part).decode()


def load(kind: type[T], text: str | bytes, ruleset: Ruleset = STANDARD) -> T:
    try:
        part: T = _adapter(cast(type, kind)).validate_json(text, context=ruleset)
    except ValidationError as error:
        raise first_fault(error) from None
    return part


def load_thing(text: str, ruleset: Ruleset = STANDARD) -> Thing:
    thing: Thing = load(cast(type, Thing), text, ruleset)
    return thing


def first_fault(error: ValidationError) -> BadSave:
    fault = error.errors(include_url=False, include_input=False)[0]
    where = ".".join(map(str, fault["loc"]))
    return BadSave(f"{where}: {complaint(fault)}" if where else f"it {complaint(fault)}")


def refuse_newer(found: int) -> None:
    if found > FORMAT:
        raise NewerSave(found)


def hero_number(game: Game) -> int:
    """Counting from 0. One who has died or retired keeps the number until a successor comes."""
    return game.generation - ended(game)


def state_of(game: Game) -> State:
    return State(game.campaign, tuple(game.stack), game.recent, game.rewind, game.ankh)


def assemble(world: World, hero: Hero, state: State, atlas: Atlas) -> Game:
    game = Game(world, state.campaign, hero, list(state.stack), atlas, state.recent, state.rewind, state.ankh)
    _skip_removed_scenes(game)
    return game


def save_of(game: Game) -> Save:
    """For a game whose atlas is all in memory."""
    places = {spot: place for spot, place in sorted(game.atlas.places.items()) if place != UNTOUCHED}
    plans = dict(sorted(game.atlas.plans.items()))
    things = tuple(thing for _, thing in sorted(game.atlas.things.items()) if thing)
    return Save(
        FORMAT, game.world, game.hero, state_of(game), places, plans, things, own_modules(game.ruleset)
    )


def game_of(save: Save) -> Game:
    refuse_newer(save.format)
    atlas = Atlas()
    atlas.places, atlas.plans = dict(save.places), dict(save.plans)
    atlas.things = {thing.ref: thing for thing in save.things}
    return assemble(save.world, save.hero, save.state, atlas)


def save_game(game: Game) -> str:
    return dump(save_of(game))


def load_game(text: str | bytes) -> Game:
    label = load(_Label, text)
    refuse_newer(label.format)
    if label.format < FORMAT:
        # Imported late, since it is built on this module.
        from rules.upgrade.saved_game import load_old_game

        return load_old_game(text)
    try:
        ruleset = ruleset_with(*label.modules)
    except ContentError as fault:
        raise BadSave(str(fault)) from None
    return game_of(load(Save, text, ruleset))


def _adapter(kind: type) -> TypeAdapter[Any]:
    return _adapter_knowing(kind, len(Activity.kinds))


@cache
def _adapter_knowing(kind: type, activities: int) -> TypeAdapter[Any]:
    """Made again if a program defines an activity of its own after its first save."""
    return TypeAdapter(kind)


def _skip_removed_scenes(game: Game) -> None:
    """A save that names a scene since removed resumes at its place."""
    rewind = game.rewind
    if rewind and any(_removed(game, each) for each in rewind.before.stack):
        # The move cannot be run again. If it was never finished, it was never made.
        if rewind.question:
            game.restore(rewind.before)
            game.ankh, game.recent = rewind.ankh, ()
        game.rewind = None
    elif rewind and rewind.ankh:
        game.rewind = replace(rewind, ankh=replace(rewind.ankh, stack=_remaining(game, rewind.ankh.stack)))
    if game.ankh:
        game.ankh = replace(game.ankh, stack=_remaining(game, game.ankh.stack))
    game.stack = list(_remaining(game, game.stack))


def _removed(game: Game, activity: Activity) -> bool:
    return isinstance(activity, Passage) and activity.scene not in game.ruleset[Scene]


def _remaining(game: Game, stack: Iterable[Activity]) -> tuple[Activity, ...]:
    kept: list[Activity] = []
    for activity in stack:
        if not _removed(game, activity):
            kept.append(activity)
            continue
        # These have nothing to show by themselves.
        while kept and isinstance(kept[-1], Sequel | Proving):
            kept.pop()
    return tuple(kept)

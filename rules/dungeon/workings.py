"""How dungeons work, as a module writes it. `heists.toml` and `workings.toml` explain each field."""

from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.game import Game
from rules.combat.monsters import MonsterId
from rules.content.schema import Content, Definition, Settings
from rules.engine.records import Count
from rules.hero.classes import AbilityId
from rules.world.handmade import HandmadeDungeon
from rules.world.map import Theme
from rules.world.plan import Room
from rules.world.themes import Texts

Occasion = Literal["room", "return"]
Segments = Annotated[int, Field(ge=1, le=12)]


class AlarmStep(Content):
    at: Segments
    # It follows "At 3,".
    says: str
    patrol: bool = False
    hall_guards: Count = 0
    alert: bool = False


class Heists(Settings):
    section = "heists"

    segments: Segments
    steps: tuple[AlarmStep, ...]
    return_noise: Count
    days_to_settle: Annotated[int, Field(ge=1)]
    edge_noise: Count
    unarmoured: Annotated[float, Field(ge=0, lt=1)]


class Signs(Content):
    master: Texts
    people: Texts
    beasts: Texts
    horrors: Texts
    tampered: Texts
    feature: Texts
    bare: Texts


class Stage(Content):
    """What holds from this many segments until the next stage."""

    at: Count
    says: str
    hall_guards: Count = 0
    room_guards: Count = 0
    master_vitality: Count = 0
    echo: Count = 0
    spoils: bool = False


_AT_REST = Stage(at=0, says="")


class Lever(Content):
    """The move that works a mechanism."""

    label: str
    note: str
    icon: str
    text: str
    # It is found in this many rooms: as a sign names it, and as the room shows it.
    rooms: Segments
    thing: str
    sight: str
    change: int
    once_a_room: bool = True
    noise: int = 0
    will: Count = 0
    food: Count = 0
    heals: Count = 0
    treasure: Count = 0


class Mechanism(Content):
    name: str
    rule: str
    segments: Segments
    wraps: bool = False
    rises_on: tuple[Occasion, ...] = ()
    stages: Annotated[tuple[Stage, ...], Field(min_length=1)]
    lever: Lever

    def moved(self, level: int, change: int) -> int:
        return (level + change) % self.segments if self.wraps else max(0, min(self.segments, level + change))

    def stage_at(self, level: int) -> Stage:
        return next((stage for stage in reversed(self.stages) if stage.at <= level), self.stages[0])


class Workings(Definition):
    section, prefix = "workings", "theme"

    id: Theme
    read_by: tuple[AbilityId, ...]
    guards: tuple[MonsterId, MonsterId, MonsterId, MonsterId]
    signs: Signs
    mechanism: Mechanism


def workings_here(game: Game) -> Workings:
    return game.ruleset[Workings][game.plan.theme]


def handmade_here(game: Game) -> HandmadeDungeon | None:
    site = game.site
    return game.ruleset[HandmadeDungeon].get(site.scene) if site and site.scene else None


def mechanism_here(game: Game) -> Mechanism | None:
    made = handmade_here(game)
    return workings_here(game).mechanism if made is None or made.themed else None


def master_stands(game: Game) -> bool:
    """The alarm and the theme's mechanism both stop with the master's fall."""
    return game.plan.hall not in game.delve.beaten


def lever_in(game: Game, room: Room) -> Lever | None:
    """Levers are spaced evenly, back from the furthest room. One that is used up is gone."""
    plan, mechanism = game.plan, mechanism_here(game)
    if not (mechanism and master_stands(game)):
        return None
    lever = mechanism.lever
    if lever.once_a_room and room.id in game.delve.worked:
        return None
    rooms = [each.id for each in reversed(plan.rooms[1:]) if not each.master]
    chosen = (rooms[nth * len(rooms) // lever.rooms] for nth in range(lever.rooms) if rooms)
    return lever if room.id in chosen else None


def stage_here(game: Game) -> Stage:
    mechanism = mechanism_here(game)
    return mechanism.stage_at(game.delve.stirred) if mechanism else _AT_REST


def difficulty_here(game: Game) -> int:
    return 5 if game.plan.tier > 2 else 4

"""Who and what is pictured on the stage: a town's places and people, foes, and where a journey leads."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.drawing.emblems import emblem
from game.drawing.icons import icon
from game.drawing.portraits import face_in, masters, portrait
from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.combat.monsters import Monster
from rules.encounters.cards import MonsterCard
from rules.engine.events import Event
from rules.engine.moves import FoeCard, Move, Prompt
from rules.story.cast import roster
from rules.story.scenes.passage import Passage
from rules.text.mentions import ref_of, refs_in

# By the id of the move that goes there.
_PLACES = {
    "board": "service/board",
    "market": "service/market",
    "trainers": "service/trainers",
    "hall": "service/hall",
    "lanes": "service/lanes",
    "storehouse": "service/storehouse",
    "shop": "service/shop",
    "district:gate": "site/city",
    "district:market": "service/market",
    "district:temple": "service/temple",
    "district:college": "service/trainers",
    "district:docks": "service/storehouse",
    "district:warrens": "service/lanes",
}
_SERVICES = {
    "inn": "service/inn",
    "rest": "service/inn",
    "healer": "service/healer",
    "blessing": "service/temple",
}
_OPENED_BY = {"shopfront": "shop"}


class Doorway(NamedTuple):
    move: Move
    emblem: str
    # The move that closes it, while the hero is inside.
    close: Move | None
    # Something waits there, or the advice points to it.
    calls: bool


class Neighbour(NamedTuple):
    person: Person
    name: str
    met: bool


def is_place(move: Move) -> bool:
    return move.id in _PLACES


def places(game: Game, doors: Iterable[Move], back: Move | None, advised: Sequence[str]) -> list[Doorway]:
    inside = _OPENED_BY.get(game.stack[0].kind, game.stack[0].kind) if game.stack else ""
    in_city = bool(game.site and game.site.kind == "city")
    return [
        Doorway(
            move,
            emblem(_PLACES[move.id]),
            back if move.id == inside else None,
            move.id in advised or (move.id == "hall" and move.group == "main" and not in_city),
        )
        for move in sorted(doors, key=lambda move: list(_PLACES).index(move.id))
    ]


def neighbours(game: Game) -> Iterator[Neighbour]:
    """The townsfolk who live here."""
    for person in roster.townsfolk_here(game):
        yield Neighbour(person, game.named(person.name), game.thing(person.ref) is not None)


def of_foe(game: Game, card: FoeCard) -> str:
    """Somebody whose face the player knows keeps it in a fight."""
    if not isinstance(card, MonsterCard):
        return emblem("type/monster")
    person = roster.find(game, ref_of(card.monster.name))
    known = person and (person.stats or person.part or person.id.startswith("own-"))
    return face_in(game, person) if person and known else emblem(card.monster)


def of_scene(game: Game, prompt: Prompt) -> str:
    """Whoever the scene is with, or else where it is. An ending is the hero's."""
    if prompt.scene in ("dead", "victory"):
        return portrait(game.hero.face, game.hero.class_)
    passage = game.top
    if prompt.scene != "scene" or not isinstance(passage, Passage):
        return ""
    if who := roster.find(game, passage.who):
        return face_in(game, who)
    court = masters(game)
    if named := next((ref for ref in refs_in(prompt.text) if ref in court), None):
        return emblem(game.ruleset[Monster][court[named]])
    return emblem(game.site) if game.site and not game.mapless else ""


def of_fate(game: Game, line: Event) -> str:
    """Whoever a line of the epilogue is about, or else a town."""
    ref = str(line.values.get("person", ""))
    if monster := masters(game).get(ref):
        return emblem(game.ruleset[Monster][monster])
    person = roster.find(game, ref)
    return face_in(game, person) if person else emblem("site/village")


def of_move(game: Game, move: Move) -> str:
    if move.id in _SERVICES:
        return emblem(_SERVICES[move.id])
    if move.id.startswith("successor:"):
        return emblem(move.id.replace("successor:", "class/"))
    if move.role == "enter" and game.site:
        return emblem(game.site)
    # A place that is only rumoured keeps its looks to itself.
    goal = move.target if move.role == "journey" else None
    if goal and goal in game.campaign.seen and (site := game.site_at(goal)):
        return emblem(site)
    return icon(move.icon) if move.icon else ""

"""Going through a dungeon's doors, and picking or forcing those that are shut."""

from collections.abc import Iterator
from typing import Protocol

from rules.campaign import belongings
from rules.campaign.game import Game
from rules.dungeon import knowledge
from rules.dungeon.rooms import stakes_of, walk_into
from rules.engine.moves import Group, Move, Role, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Trouble
from rules.hero import health, pools, rolls
from rules.hero.health import Harm
from rules.hero.items import ItemKind
from rules.hero.pools import Test
from rules.text.mentions import sentence
from rules.text.phrases import phrase
from rules.world.plan import Door, Room

_NAMES = {"open": "passage", "secret": "secret door"}


class Visit(Protocol):
    """The stay in the dungeon, on which a failed attempt leaves its mark."""

    tried: frozenset[str]

    def make_noise(self, ref: Referee, game: Game) -> None: ...


def door_moves(game: Game, visit: Visit, door: Door) -> Iterator[Move]:
    """For a door of the hero's room."""
    way = knowledge.heading(knowledge.room_here(game), door)
    if knowledge.passable(game, door):
        yield _through_move(game, door, way)
        return
    if door.kind == "locked" and _pick_key(door) not in visit.tried:
        yield _pick_move(game, visit, door, way)
    yield _force_move(game, visit, door, way)


def _through_move(game: Game, door: Door, way: str) -> Move:
    """An unexplored way is a main move, and a known one an exit."""
    role: Role = "door"
    label, icon = f"{sentence(way)} {_NAMES.get(door.kind, 'door')}", "door-open"
    if door.kind == "stairs":
        role, label, icon = "stairs", f"Take the stairs {way}", "arrow-down-up"
    beyond = _beyond(game, door)
    known = beyond.id in game.delve.known
    return Move(
        f"door:{door.id}",
        label,
        do(_go_through, game, door),
        beyond.name if known else "Unexplored",
        icon,
        "exit" if known else "main",
        belongings.too_heavy(game.hero),
        role=role,
        stakes=stakes_of(game, beyond),
        target=door.id,
        section=way,
    )


def _pick_move(game: Game, visit: Visit, door: Door, way: str) -> Move:
    test = Test("lock-picking", _difficulty(game), phrase("door.pick", way=way), two_edged=True)
    return Move(
        _pick_key(door),
        game.say(test.purpose),
        do(_pick, game, visit, door, test),
        "It is locked. One try a visit",
        "key-round",
        _shut_group(game, door),
        belongings.too_heavy(game.hero),
        role="door",
        stakes=stakes_of(game, _beyond(game, door))._replace(check=pools.check(game.hero, test)),
        target=door.id,
        section=way,
    )


def _force_move(game: Game, visit: Visit, door: Door, way: str) -> Move:
    hero = game.hero
    difficulty = 6 if door.kind == "locked" else _difficulty(game)
    tools = (game.ruleset[ItemKind]["pick"].name,) if hero.find("pick") else ()
    test = Test("strength", difficulty, phrase("door.force", way=way), edges=tools, two_edged=True)
    check = pools.check(hero, test)
    stakes = stakes_of(game, _beyond(game, door))._replace(check=check)
    if check.chance < 1:
        stakes = stakes._replace(risk=Amounts(will=1), dangers=(Trouble("company"), *stakes.dangers))
    return Move(
        f"force:{door.id}",
        game.say(test.purpose),
        do(_force, game, visit, door, test),
        f"It is {door.kind}",
        "hammer",
        _shut_group(game, door),
        belongings.too_heavy(hero) or ("" if hero.will else "You have no Will left for it."),
        role="door",
        stakes=stakes,
        target=door.id,
        section=way,
    )


def _beyond(game: Game, door: Door) -> Room:
    return game.plan.rooms[door.beyond(knowledge.room_here(game).id)]


def _shut_group(game: Game, door: Door) -> Group:
    return "quick" if _beyond(game, door).id in game.delve.known else "main"


def _difficulty(game: Game) -> int:
    return 5 if game.plan.tier > 2 else 4


def _pick_key(door: Door) -> str:
    return f"pick:{door.id}"


def _pick(ref: Referee, game: Game, visit: Visit, door: Door, test: Test) -> None:
    if rolls.attempt(ref, game.hero, test):
        _open(ref, game, door, "door.picked")
    else:
        visit.tried |= {_pick_key(door)}
        ref.tell("door.lock-holds")


def _force(ref: Referee, game: Game, visit: Visit, door: Door, test: Test) -> None:
    if rolls.attempt(ref, game.hero, test):
        _open(ref, game, door, "door.forced")
    else:
        health.hurt(ref, game.hero, Harm("a door", "door.holds", will=1))
        visit.make_noise(ref, game)


def _open(ref: Referee, game: Game, door: Door, code: str) -> None:
    ref.tell(code)
    game.mark(opened=door.id)
    _go_through(ref, game, door)


def _go_through(ref: Referee, game: Game, door: Door) -> None:
    here = knowledge.room_here(game).id
    walk_into(ref, game, door.beyond(here), here)

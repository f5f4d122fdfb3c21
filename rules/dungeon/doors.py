"""Going through a dungeon's doors, and picking or forcing those that are shut."""

from collections.abc import Iterator
from typing import Protocol

from rules.campaign import belongings
from rules.campaign.game import Game
from rules.dungeon import alarm, knowledge
from rules.dungeon.rooms import foresee, walk_into
from rules.dungeon.signs import SignedMove
from rules.dungeon.workings import difficulty_here
from rules.engine.moves import Group, Move, Role, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts
from rules.hero import health, pools, rolls
from rules.hero.health import Harm
from rules.hero.items import ItemKind
from rules.hero.pools import Test
from rules.text.mentions import sentence
from rules.text.phrases import phrase
from rules.text.spelling import small_the
from rules.world.plan import Door, Room

_NAMES = {"open": "passage", "secret": "secret door"}


class Visit(Protocol):
    """The stay in the dungeon, on which a failed attempt leaves its mark."""

    tried: frozenset[str]


def door_moves(game: Game, visit: Visit, door: Door) -> Iterator[Move]:
    """For a door of the hero's room."""
    way = knowledge.heading(knowledge.room_here(game), door)
    if knowledge.passable(game, door):
        yield _through_move(game, door, way)
        return
    if door.kind == "locked" and _pick_key(door) not in visit.tried:
        yield _pick_move(game, visit, door, way)
    yield _force_move(game, door, way)


def _through_move(game: Game, door: Door, way: str) -> Move:
    """An unexplored way is a main move, and a known one an exit."""
    role: Role = "door"
    label, icon = f"{sentence(way)} {_NAMES.get(door.kind, 'door')}", "door-open"
    if door.kind == "stairs":
        role, label, icon = "stairs", f"Take the stairs {way}", "arrow-down-up"
    beyond = _beyond(game, door)
    sign, stakes = foresee(game, beyond)
    if not sign:
        # A corridor can bend, so that the way back is not the opposite of the way here.
        label = (
            f"{sentence(way)} to {small_the(beyond.name)}"
            if door.kind == "stairs"
            else f"To {small_the(beyond.name)}"
        )
    return SignedMove(
        f"door:{door.id}",
        label,
        do(_go_through, game, door),
        sign.text if sign else "",
        icon,
        "main" if sign else "exit",
        belongings.too_heavy(game.hero),
        role=role,
        stakes=stakes,
        sign=sign,
        target=door.id,
        section=way,
    )


def _pick_move(game: Game, visit: Visit, door: Door, way: str) -> Move:
    test = Test("lock-picking", difficulty_here(game), phrase("door.pick", way=way), two_edged=True)
    sign, stakes = foresee(game, _beyond(game, door))
    return SignedMove(
        _pick_key(door),
        game.say(test.purpose),
        do(_pick, game, visit, door, test),
        f"{sign.text}. One try a visit" if sign else "One try a visit",
        "key-round",
        _shut_group(game, door),
        belongings.too_heavy(game.hero),
        role="door",
        stakes=stakes._replace(check=pools.check(game.hero, test)),
        sign=sign,
        target=door.id,
        section=way,
    )


def _force_move(game: Game, door: Door, way: str) -> Move:
    hero = game.hero
    difficulty = 6 if door.kind == "locked" else difficulty_here(game)
    tools = (game.ruleset[ItemKind]["pick"].name,) if hero.find("pick") else ()
    test = Test("strength", difficulty, phrase("door.force", way=way), edges=tools, two_edged=True)
    check = pools.check(hero, test)
    sign, stakes = foresee(game, _beyond(game, door))
    stakes = stakes._replace(check=check)
    if check.chance < 1:
        stakes = stakes._replace(risk=Amounts(will=1))
    loud = [f"Alarm +{each.name}, pass or fail" for each in alarm.trouble(game, 1)]
    return SignedMove(
        f"force:{door.id}",
        game.say(test.purpose),
        do(_force, game, door, test),
        ". ".join([sign.text if sign else f"It is {door.kind}", *loud]),
        "hammer",
        _shut_group(game, door),
        belongings.too_heavy(hero) or ("" if hero.will else "You have no Will left for it."),
        sign=sign,
        role="door",
        stakes=stakes,
        target=door.id,
        section=way,
    )


def _beyond(game: Game, door: Door) -> Room:
    return game.plan.rooms[door.beyond(knowledge.room_here(game).id)]


def _shut_group(game: Game, door: Door) -> Group:
    return "more" if _beyond(game, door).id in game.delve.known else "main"


def _pick_key(door: Door) -> str:
    return f"pick:{door.id}"


def _pick(ref: Referee, game: Game, visit: Visit, door: Door, test: Test) -> None:
    if rolls.attempt(ref, game.hero, test):
        _open(ref, game, door, "door.picked")
    else:
        visit.tried |= {_pick_key(door)}
        ref.tell("door.lock-holds")


def _force(ref: Referee, game: Game, door: Door, test: Test) -> None:
    forced = rolls.attempt(ref, game.hero, test)
    alarm.make_noise(ref, game, 1)
    if forced:
        _open(ref, game, door, "door.forced")
    else:
        health.hurt(ref, game.hero, Harm("a door", "door.holds", will=1))
        game.needs_resume = True


def _open(ref: Referee, game: Game, door: Door, code: str) -> None:
    ref.tell(code)
    game.mark(opened=door.id)
    _go_through(ref, game, door)


def _go_through(ref: Referee, game: Game, door: Door) -> None:
    here = knowledge.room_here(game).id
    walk_into(ref, game, door.beyond(here), here)

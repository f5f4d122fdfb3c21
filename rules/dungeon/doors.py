"""Going through a dungeon's doors, and picking or forcing those that are shut."""

from collections.abc import Iterator
from typing import Protocol

from rules.campaign import belongings
from rules.campaign.game import Game
from rules.dungeon import knowledge
from rules.dungeon.rooms import walk_into
from rules.engine.moves import Group, Move, do
from rules.engine.referee import Referee
from rules.hero import health, pools, rolls
from rules.hero.health import Harm
from rules.hero.items import ITEMS
from rules.hero.pools import Test
from rules.text.mentions import sentence
from rules.world.plan import Door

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
    if door.kind == "stairs":
        label, icon = f"Take the stairs {way}", "arrow-down-up"
    else:
        label, icon = f"{sentence(way)} {_NAMES.get(door.kind, 'door')}", "door-open"
    beyond = game.plan.rooms[door.beyond(knowledge.room_here(game).id)]
    hint = "Unexplored"
    group: Group = "main"
    if beyond.id in game.delve.known:
        foes = knowledge.held_by(game, beyond)
        hint, group = f"{beyond.name}, held by {foes}" if foes else beyond.name, "exit"
    act, refusal = do(_go_through, game, door), belongings.too_heavy(game.hero)
    return Move(f"door:{door.id}", label, act, hint, icon, group, refusal, target=door.id)


def _pick_move(game: Game, visit: Visit, door: Door, way: str) -> Move:
    test = Test("lock-picking", _difficulty(game), f"Pick the lock of the {way} door")
    words, chance = pools.preview(game.hero, test)
    return Move(
        _pick_key(door),
        game.say(test.purpose),
        do(_pick, game, visit, door, test),
        note=f"It is locked. {words}. One try a visit",
        icon="key-round",
        refusal=belongings.too_heavy(game.hero),
        given_chance=chance,
        target=door.id,
    )


def _force_move(game: Game, visit: Visit, door: Door, way: str) -> Move:
    hero = game.hero
    difficulty = 6 if door.kind == "locked" else _difficulty(game)
    tools = (ITEMS["pick"].name,) if hero.find("pick") else ()
    test = Test("strength", difficulty, f"Force the {way} door", edges=tools)
    words, chance = pools.preview(hero, test)
    risk = ". Failing costs 1 Will, and may be heard" if chance < 1 else ""
    return Move(
        f"force:{door.id}",
        game.say(test.purpose),
        do(_force, game, visit, door, test),
        note=f"It is {door.kind}. {words}{risk}",
        icon="hammer",
        refusal=belongings.too_heavy(hero) or ("" if hero.will else "You have no Will left for it."),
        given_chance=chance,
        target=door.id,
    )


def _difficulty(game: Game) -> int:
    return 5 if game.plan.tier > 2 else 4


def _pick_key(door: Door) -> str:
    return f"pick:{door.id}"


def _pick(ref: Referee, game: Game, visit: Visit, door: Door, test: Test) -> None:
    if rolls.attempt(ref, game.hero, test):
        _open(ref, game, door, "The lock sighs and gives in.")
    else:
        visit.tried |= {_pick_key(door)}
        ref.tell("The lock is better than you are, today.")


def _force(ref: Referee, game: Game, visit: Visit, door: Door, test: Test) -> None:
    if rolls.attempt(ref, game.hero, test):
        _open(ref, game, door, "The door goes in, and you after it.")
    else:
        health.hurt(ref, game.hero, Harm("a door", "The door wins", will=1))
        visit.make_noise(ref, game)


def _open(ref: Referee, game: Game, door: Door, telling: str) -> None:
    ref.tell(telling)
    game.mark(opened=door.id)
    _go_through(ref, game, door)


def _go_through(ref: Referee, game: Game, door: Door) -> None:
    here = knowledge.room_here(game).id
    walk_into(ref, game, door.beyond(here), here)

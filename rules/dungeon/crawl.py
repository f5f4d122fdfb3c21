"""A visit to a dungeon: the moves in a quiet room."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import ClassVar, Literal

from rules.campaign import belongings, calendar
from rules.campaign.forecast import forecast
from rules.campaign.game import Activity, Game
from rules.combat.traps import Trap
from rules.dungeon import knowledge
from rules.dungeon.doors import door_moves
from rules.dungeon.rooms import face_room, stakes_of, walk_into
from rules.encounters import hazard
from rules.encounters.wanderers import meet_wanderers
from rules.engine.moves import Group, Move, Prompt, do
from rules.engine.records import Words
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes, Trouble
from rules.hero import pools, rolls
from rules.hero.pools import Test
from rules.story.quests import leads, progress
from rules.world.plan import Door, Room

# Noise brings wanderers one time in this many.
NOISE = 6
_ENTRANCE = 0
_SEARCH = Test("perception", 4, "room.search")


@dataclass(kw_only=True)
class Crawl(Activity):
    kind: Literal["crawl"] = "crawl"
    calm: ClassVar[bool] = True
    # Locks and searches that have been tried. Another visit brings another try.
    tried: Words = frozenset()

    def resume(self, ref: Referee, game: Game) -> None:
        face_room(ref, game)

    def prompt(self, game: Game) -> Prompt:
        room = knowledge.room_here(game)
        kicker = f"{game.place_name} · level {room.level}"
        if game.campaign.hex in game.campaign.cleared:
            kicker += " · masterless"
        return Prompt("dungeon", kicker, room.name, room.text, self._moves(game, room))

    def make_noise(self, ref: Referee, game: Game) -> None:
        if ref.attended and ref.one_in(NOISE, "noise"):
            meet_wanderers(ref, game)

    def _moves(self, game: Game, room: Room) -> Iterator[Move]:
        """The ways onward come first, and the ways back last."""
        delve, doors = game.delve, knowledge.visible_doors(game, room.id)
        fresh = [door for door in doors if door.beyond(room.id) not in delve.known]
        reachable = knowledge.reachable(game)
        yield from _follow_leads(game, reachable)
        yield from _sharing_a_forecast(
            game, (move for door in fresh for move in door_moves(game, self, door))
        )
        if not any(knowledge.passable(game, door) for door in fresh):
            yield from _from_dead_end(game, reachable)
        if room.id in delve.marked and room.id not in delve.untrapped:
            yield hazard.disarm_move(game.hero, game.ruleset[Trap][room.trap], do(_disarm, game, room))
        group: Group = "quick" if fresh and room.id != _ENTRANCE else "main"
        yield _leave_move(game, group, lost=_ENTRANCE not in reachable)
        if room.id not in delve.searched and f"search:{room.id}" not in self.tried:
            yield self._search_move(game, room)
        yield from belongings.heap_moves(game, "quick")
        for door in doors:
            if door not in fresh:
                yield from door_moves(game, self, door)
        yield from _walks(game, room, reachable)

    def _search_move(self, game: Game, room: Room) -> Move:
        label, act = game.say(_SEARCH.purpose), do(self._search, game, room)
        stakes = Stakes(check=pools.check(game.hero, _SEARCH), dangers=(Trouble("company"),))
        return Move("search", label, act, "", "search", "quick", role="search", stakes=stakes)

    def _search(self, ref: Referee, game: Game, room: Room) -> None:
        self.tried |= {f"search:{room.id}"}
        if rolls.attempt(ref, game.hero, _SEARCH):
            opened = game.delve.opened
            secrets = [d for d in game.plan.doors_of[room.id] if d.kind == "secret" and d.id not in opened]
            game.mark(searched=room.id)
            for door in secrets:
                game.mark(opened=door.id)
                ref.tell("room.false-wall", way=knowledge.heading(room, door))
                ref.chronicle("room.secret-door", room=room.name, place=game.place_name)
            if not secrets:
                ref.tell("room.no-secrets")
        else:
            ref.tell("room.search-failed")
        self.make_noise(ref, game)


def _sharing_a_forecast(game: Game, moves: Iterable[Move]) -> Iterator[Move]:
    """All unexplored ways that need no roll have the same worst, so one is run for all."""
    shared = None
    for move in moves:
        if not move.stakes.check:
            move.forecast = shared = shared or cache(partial(forecast, game, move.act))
        yield move


def _follow_leads(game: Game, reachable: dict[int, int]) -> Iterator[Move]:
    heavy = belongings.too_heavy(game.hero)
    for quest in progress.open_here(game, "recovery"):
        room = leads.hiding_place(quest, game.plan)
        if room.id in reachable:
            yield Move(
                f"lead:{quest.id}",
                f"Fetch {game.named(quest.subject)}",
                do(walk_into, game, room.id, reachable[room.id]),
                f"Last seen in {room.name}",
                "footprints",
                refusal=heavy,
                role="walk",
                stakes=stakes_of(game, room),
                about=quest.ref,
            )


def _from_dead_end(game: Game, reachable: dict[int, int]) -> Iterator[Move]:
    """Straight through the nearest open door that leads somewhere new or, with none, back to known foes."""
    heavy = belongings.too_heavy(game.hero)
    if nearest := next(_untried_doors(game, reachable), None):
        there, door = nearest
        beyond = game.plan.rooms[door.beyond(there.id)]
        yield Move(
            "press-on",
            "Try another way",
            do(walk_into, game, beyond.id, there.id),
            f"Back to {there.name}, then {knowledge.heading(there, door)}",
            "route",
            refusal=heavy,
            role="stairs" if door.kind == "stairs" else "door",
            stakes=stakes_of(game, beyond),
            section=knowledge.heading(there, door),
        )
        return
    for other, before in reachable.items():
        room = game.plan.rooms[other]
        if (stakes := stakes_of(game, room)).troubles:
            label, act = f"Return to {room.name}", do(walk_into, game, other, before)
            yield Move(f"return:{other}", label, act, "", "swords", refusal=heavy, role="walk", stakes=stakes)


def _untried_doors(game: Game, reachable: dict[int, int]) -> Iterator[tuple[Room, Door]]:
    for room in (game.plan.rooms[number] for number in reachable):
        if knowledge.foes_in(game, room):
            continue
        for door in knowledge.visible_doors(game, room.id):
            if door.beyond(room.id) not in game.delve.known and knowledge.passable(game, door):
                yield room, door


def _walks(game: Game, here: Room, reachable: dict[int, int]) -> Iterator[Move]:
    heavy = belongings.too_heavy(game.hero)
    for other, before in reachable.items():
        if other != here.id:
            room = game.plan.rooms[other]
            yield Move(
                f"room:{other}",
                f"Walk to {room.name}",
                do(walk_into, game, other, before),
                icon="footprints",
                group="far",
                refusal=heavy,
                role="walk",
                stakes=stakes_of(game, room),
                target=other,
            )


def _leave_move(game: Game, group: Group, *, lost: bool) -> Move:
    act, refusal = do(_leave, game, lost), belongings.too_heavy(game.hero)
    note = "You are lost" if lost else "Back the way you came, safely"
    move = Move("leave", "Leave the dungeon", act, note, "log-out", group, refusal, role="leave")
    if lost:
        move.stakes, move.forecast = Stakes(Amounts(days=1)), cache(partial(forecast, game, act))
    return move


def _disarm(ref: Referee, game: Game, room: Room) -> None:
    game.mark(untrapped=room.id)
    hazard.disarm(ref, game, game.ruleset[Trap][room.trap])


def _leave(ref: Referee, game: Game, lost: bool) -> None:
    hero = game.hero
    game.pop()
    game.campaign.room, hero.underground, hero.holding_light = None, False, False
    if lost:
        calendar.pass_days(ref, game)
    ref.tell("dungeon.found-way-out" if lost else "dungeon.left")

"""A visit to a dungeon: the moves in a quiet room."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal

from rules.campaign import belongings, calendar
from rules.campaign.game import Activity, Game
from rules.combat.traps import TRAPS
from rules.dungeon import knowledge
from rules.dungeon.doors import door_moves
from rules.dungeon.rooms import face_room, walk_into
from rules.encounters import hazard
from rules.encounters.wanderers import meet_wanderers
from rules.engine.moves import Group, Move, Prompt, do
from rules.engine.records import Words
from rules.engine.referee import Referee
from rules.hero import pools, rolls
from rules.hero.pools import Test
from rules.story.quests import leads, progress
from rules.text.grammar import in_turn
from rules.world.plan import Door, Room

# Noise brings wanderers one time in this many.
NOISE = 6
_ENTRANCE = 0
_SEARCH = Test("perception", 4, "Search for secret doors")
_DAYLIGHT = (
    "You come up blinking into the air.",
    "The sky is where you left it.",
    "Outside, a bird is carrying on as though nothing had happened.",
    "You had forgotten that air could smell of nothing.",
    "You climb out, and count your fingers in the daylight.",
)


@dataclass(kw_only=True)
class Crawl(Activity):
    kind: Literal["crawl"] = "crawl"
    calm: ClassVar[bool] = True
    # Locks and searches that have been tried. Another visit brings another try.
    tried: Words = frozenset()

    def resume(self, ref: Referee, game: Game) -> None:
        face_room(ref, game)

    def prompt(self, game: Game) -> Prompt:
        plan, room = game.plan, knowledge.room_here(game)
        kicker = f"{plan.name} · level {room.level}"
        if game.campaign.hex in game.campaign.cleared:
            kicker += " · masterless"
        return Prompt("dungeon", kicker, room.name, room.text, self._moves(game, room))

    def make_noise(self, ref: Referee, game: Game) -> None:
        if ref.one_in(NOISE, "noise"):
            meet_wanderers(ref, game)

    def _moves(self, game: Game, room: Room) -> Iterator[Move]:
        """The ways onward come first, and the ways back last."""
        delve, doors = game.delve, knowledge.visible_doors(game, room.id)
        fresh = [door for door in doors if door.beyond(room.id) not in delve.known]
        reachable = knowledge.reachable(game)
        yield from _follow_leads(game, reachable)
        for door in fresh:
            yield from door_moves(game, self, door)
        if not any(knowledge.passable(game, door) for door in fresh):
            yield from _from_dead_end(game, reachable)
        if room.id in delve.marked and room.id not in delve.untrapped:
            yield hazard.disarm_move(game.hero, TRAPS[room.trap], do(_disarm, game, room))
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
        words, chance = pools.preview(game.hero, _SEARCH)
        act, hint = do(self._search, game, room), f"{words}. One time in {NOISE}, something hears"
        return Move("search", game.say(_SEARCH.purpose), act, hint, "search", "quick", given_chance=chance)

    def _search(self, ref: Referee, game: Game, room: Room) -> None:
        self.tried |= {f"search:{room.id}"}
        if rolls.attempt(ref, game.hero, _SEARCH):
            opened = game.delve.opened
            secrets = [d for d in game.plan.doors_of[room.id] if d.kind == "secret" and d.id not in opened]
            game.mark(searched=room.id)
            for door in secrets:
                game.mark(opened=door.id)
                ref.tell(f"Part of the {knowledge.heading(room, door)} wall is only pretending.")
                ref.chronicle(f"Found a secret door in {room.name}.")
            if not secrets:
                ref.tell("These walls are honest. You are sure of it.")
        else:
            ref.tell("You find nothing, which proves nothing.")
        self.make_noise(ref, game)


def _follow_leads(game: Game, reachable: dict[int, int]) -> Iterator[Move]:
    heavy = belongings.too_heavy(game.hero)
    for quest in progress.open_here(game, "recovery"):
        room = leads.hiding_place(quest, game.plan)
        if room.id in reachable:
            act, hint = do(walk_into, game, room.id, reachable[room.id]), f"Last seen in {room.name}"
            yield Move(f"lead:{quest.id}", f"Fetch {quest.subject}", act, hint, "footprints", refusal=heavy)


def _from_dead_end(game: Game, reachable: dict[int, int]) -> Iterator[Move]:
    """Straight through the nearest open door that leads somewhere new or, with none, back to known foes."""
    heavy = belongings.too_heavy(game.hero)
    if nearest := next(_untried_doors(game, reachable), None):
        there, door = nearest
        act = do(walk_into, game, door.beyond(there.id), there.id)
        hint = f"Back to {there.name}, then {knowledge.heading(there, door)}"
        yield Move("press-on", "Try another way", act, hint, "route", refusal=heavy)
        return
    for other, before in reachable.items():
        if foes := knowledge.held_by(game, game.plan.rooms[other]):
            label, act = f"Return to {game.plan.rooms[other].name}", do(walk_into, game, other, before)
            yield Move(f"return:{other}", label, act, f"Held by {foes}", "swords", refusal=heavy)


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
            label, act = f"Walk to {game.plan.rooms[other].name}", do(walk_into, game, other, before)
            yield Move(f"room:{other}", label, act, "", "footprints", "far", heavy, target=other)


def _leave_move(game: Game, group: Group, *, lost: bool) -> Move:
    hint = "You are lost: it will take a day" if lost else "Back the way you came, safely"
    refusal = belongings.too_heavy(game.hero)
    return Move("leave", "Leave the dungeon", do(_leave, game, lost), hint, "log-out", group, refusal)


def _disarm(ref: Referee, game: Game, room: Room) -> None:
    game.mark(untrapped=room.id)
    hazard.disarm(ref, game, TRAPS[room.trap])


def _leave(ref: Referee, game: Game, lost: bool) -> None:
    hero = game.hero
    game.pop()
    game.campaign.room, hero.underground, hero.holding_light = None, False, False
    if lost:
        calendar.pass_days(ref, game)
    ref.tell("You follow the draught for a very long time." if lost else in_turn(_DAYLIGHT, hero.day))

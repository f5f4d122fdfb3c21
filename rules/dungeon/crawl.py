"""A visit to a dungeon: the moves in a quiet room."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar, Literal

from rules.campaign import belongings
from rules.campaign.activity import Activity, Verdict
from rules.campaign.forecast import lazy_forecast
from rules.campaign.game import Game
from rules.campaign.things import Clock
from rules.combat.traps import Trap
from rules.dungeon import alarm, edges, knowledge, mechanisms, ways_out
from rules.dungeon.court import holds
from rules.dungeon.doors import door_moves
from rules.dungeon.rooms import face_room, foresee, stakes_of, walk_into
from rules.dungeon.signs import SignedMove
from rules.dungeon.workings import Heists, Mechanism, lever_in, master_stands, workings_here
from rules.encounters import hazard
from rules.engine.moves import Group, Move, Prompt, do
from rules.engine.records import Words
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import pools, rolls
from rules.hero.pools import Test
from rules.story.quests import leads, progress
from rules.text.phrases import phrase
from rules.text.spelling import small_the
from rules.world.plan import ENTRANCE, Door, Room

# Of the doors left untried in other rooms, so many get a button.
_OTHER_WAYS = 3
_SEARCH = Test("perception", 4, "room.search")


@dataclass(slots=True, kw_only=True)
class CrawlPrompt(Prompt):
    """With the values behind its facts."""

    alarm: Clock
    mechanism: Mechanism
    stirred: int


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
        text = room.text
        if knowledge.secret_doors(game, room.id):
            text = game.say(phrase("room.draught", text=text))
        if lever := lever_in(game, room):
            text = game.say(phrase("room.lever", text=text, sight=lever.sight))
        if holds(game, room):
            text = game.say(phrase("room.unseen", text=text))
        return CrawlPrompt(
            "dungeon",
            kicker,
            room.name,
            text,
            self._moves(game, room),
            alarm=alarm.clock(game),
            mechanism=workings_here(game).mechanism,
            stirred=game.delve.stirred,
        )

    def hear(self, ref: Referee, game: Game, verdict: Verdict) -> None:
        alarm.make_noise(ref, game, verdict.noise)

    def _moves(self, game: Game, room: Room) -> Iterator[Move]:
        """The ways onward come first, and the ways back last."""
        doors = knowledge.visible_doors(game, room.id)
        fresh, reachable = knowledge.fresh_doors(game, room.id), knowledge.reachable(game)
        yield from edges.edge_moves(game, room)
        yield from _follow_leads(game, reachable)
        dead_end = not any(knowledge.passable(game, door) for door in fresh)
        onward = [move for door in fresh for move in door_moves(game, self, door)]
        others = list(_other_ways(game, reachable, "main" if dead_end else "quick"))
        ways = [move for move in onward + others if not _long_shot(move)]
        yield from (move for move in ways if not _promises_nothing(move))
        returns = list(_returns(game, room, reachable, masters_only=not dead_end))
        yield from returns
        for move in filter(_promises_nothing, ways):
            # While the master stands, an empty room may be the way there.
            if move.group == "main" and not master_stands(game):
                move.group = "quick"
            yield move
        yield from filter(_long_shot, onward)
        yield from mechanisms.lever_moves(game, room)
        if knowledge.shows_trap(game, room):
            yield hazard.disarm_move(game.hero, game.ruleset[Trap][room.trap], do(_disarm, game, room))
        tempted = bool(fresh) and (master_stands(game) or not all(map(_promises_nothing, onward)))
        group: Group = "quick" if tempted and room.id != ENTRANCE else "main"
        yield _leave_move(game, group, reachable)
        if knowledge.secret_doors(game, room.id) and f"search:{room.id}" not in self.tried:
            yield self._search_move(game, room)
        yield from belongings.heap_moves(game, "quick")
        for door in doors:
            if door not in fresh and all(move.id != f"return:{door.beyond(room.id)}" for move in returns):
                yield from door_moves(game, self, door)
        yield from _walks(game, room, reachable)

    def _search_move(self, game: Game, room: Room) -> Move:
        label, act = game.say(_SEARCH.purpose), do(self._search, game, room)
        stakes = Stakes(check=pools.check(game.hero, _SEARCH), dangers=alarm.trouble(game, 1))
        return Move("search", label, act, "One try a visit", "search", "quick", role="search", stakes=stakes)

    def _search(self, ref: Referee, game: Game, room: Room) -> None:
        self.tried |= {f"search:{room.id}"}
        if rolls.attempt(ref, game.hero, _SEARCH):
            for door in knowledge.secret_doors(game, room.id):
                game.mark(opened=door.id)
                ref.tell("room.false-wall", way=knowledge.heading(room, door))
                ref.chronicle("room.secret-door", room=room.name, place=game.place_name)
        else:
            ref.tell("room.search-failed")
            alarm.make_noise(ref, game, 1)
            game.needs_resume = True


def _long_shot(move: Move) -> bool:
    """A door that is as likely as not to stay shut."""
    return move.chance is not None and move.chance <= 0.5


def _promises_nothing(move: Move) -> bool:
    sign = move.sign if isinstance(move, SignedMove) else None
    return sign is not None and sign.meaning == "bare" and not (sign.edge or sign.errand)


def _follow_leads(game: Game, reachable: dict[int, int]) -> Iterator[Move]:
    heavy = belongings.too_heavy(game.hero)
    for quest in progress.open_here(game, "recovery"):
        room = leads.hiding_place(quest, game.plan)
        if room.id in reachable:
            yield Move(
                f"lead:{quest.id}",
                f"Fetch {game.named(quest.subject)}",
                do(walk_into, game, room.id, reachable[room.id]),
                f"Last seen in {small_the(room.name)}",
                "footprints",
                refusal=heavy,
                role="walk",
                stakes=stakes_of(game, room),
                about=quest.ref,
            )


def _other_ways(game: Game, reachable: dict[int, int], group: Group) -> Iterator[Move]:
    """Straight through an open door that was passed over in another room, the nearest first."""
    heavy = belongings.too_heavy(game.hero)
    for nth, (there, door) in enumerate(islice(_untried_doors(game, reachable), _OTHER_WAYS)):
        beyond, way = game.plan.rooms[door.beyond(there.id)], knowledge.heading(there, door)
        sign, stakes = foresee(game, beyond)
        yield SignedMove(
            f"press-on:{door.id}" if nth else "press-on",
            f"Back to {small_the(there.name)}, then {way}",
            do(walk_into, game, beyond.id, there.id),
            sign.text if sign else "",
            "route",
            group,
            heavy,
            role="stairs" if door.kind == "stairs" else "door",
            stakes=stakes,
            section=way,
            sign=sign,
        )


def _returns(game: Game, here: Room, reachable: dict[int, int], *, masters_only: bool) -> Iterator[Move]:
    """To known foes, unless they were slipped past and guard nothing more."""
    heavy = belongings.too_heavy(game.hero)
    for other, before in reachable.items():
        room = game.plan.rooms[other]
        if room is here or not holds(game, room) or (masters_only and not room.master):
            continue
        beyond = {door.beyond(other) for door in knowledge.visible_doors(game, other)}
        if other not in game.delve.passed or (ENTRANCE in reachable and not beyond <= reachable.keys()):
            label, act = f"Return to {small_the(room.name)}", do(walk_into, game, other, before)
            stakes = stakes_of(game, room)
            yield Move(f"return:{other}", label, act, "", "swords", refusal=heavy, role="walk", stakes=stakes)


def _untried_doors(game: Game, reachable: dict[int, int]) -> Iterator[tuple[Room, Door]]:
    """One to each unseen room, leaving out those that this room's own doors lead to."""
    here, offered = knowledge.room_here(game), set()
    for room in (game.plan.rooms[number] for number in reachable):
        if room is not here and holds(game, room):
            continue
        for door in knowledge.fresh_doors(game, room.id):
            if knowledge.passable(game, door) and door.beyond(room.id) not in offered:
                offered.add(door.beyond(room.id))
                if room is not here:
                    yield room, door


def _walks(game: Game, here: Room, reachable: dict[int, int]) -> Iterator[Move]:
    heavy = belongings.too_heavy(game.hero)
    for other, before in reachable.items():
        if other != here.id:
            room = game.plan.rooms[other]
            yield Move(
                f"room:{other}",
                f"Walk to {small_the(room.name)}",
                do(walk_into, game, other, before),
                icon="footprints",
                group="far",
                refusal=heavy,
                role="walk",
                stakes=stakes_of(game, room),
                target=other,
            )


def _leave_move(game: Game, group: Group, reachable: dict[int, int]) -> Move:
    act, refusal = do(ways_out.leave, game), belongings.too_heavy(game.hero)
    move = Move(
        "leave", "Leave the dungeon", act, "The way out is clear", "log-out", group, refusal, role="leave"
    )
    if ENTRANCE in reachable:
        if master_stands(game) and len(game.delve.known) > 1:
            move.note = f"Safe, but coming back raises the alarm by {game.ruleset.one(Heists).return_noise}"
    elif (held := ways_out.in_the_way(game, reachable)) is not None:
        room = game.plan.rooms[held]
        move.act, move.note = (
            do(walk_into, game, held, reachable[held]),
            f"The way out is through {small_the(room.name)}",
        )
        move.stakes = stakes_of(game, room)
    else:
        move.act, move.note = do(ways_out.leave, game, lost=True), "You are lost"
        move.stakes, move.forecast = Stakes(Amounts(days=1)), lazy_forecast(game, move.act)
    return move


def _disarm(ref: Referee, game: Game, room: Room) -> None:
    game.mark(untrapped=room.id)
    hazard.disarm(ref, game, game.ruleset[Trap][room.trap])

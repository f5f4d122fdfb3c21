"""The foes that hold a room, and a lair's last door."""

from dataclasses import dataclass
from typing import Literal

from rules.campaign.activity import Activity, Verdict
from rules.campaign.game import Game
from rules.dungeon import alarm, ways_out
from rules.dungeon.court import foes_in, is_last_hall, remember_fallen
from rules.dungeon.knowledge import reachable, room_here
from rules.encounters.start import meet
from rules.encounters.terms import Terms
from rules.engine.moves import Move, Prompt, do
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.story import people
from rules.text.phrases import phrase
from rules.world.plan import ENTRANCE, Room


@dataclass(kw_only=True)
class Garrison(Activity):
    """Waits under a room's encounter, to remember how it went."""

    kind: Literal["garrison"] = "garrison"
    room: Count

    def hear(self, ref: Referee, game: Game, verdict: Verdict) -> None:
        game.pop()
        room = game.plan.rooms[self.room]
        if verdict.prop_used:
            game.mark(stripped=room.id)
        if verdict.end == "fled" and room.master:
            remember_fallen(game, room, verdict.survivors)
        elif verdict.end == "fled":
            game.change_delve(alert={**game.delve.alert, room.id: verdict.survivors})
        elif verdict.end == "bribed":
            game.mark(beaten=room.id, looted=room.id)
        elif verdict.how == "sneaked" and not room.master:
            game.mark(passed=room.id, unseen=room.id)
        elif verdict.end == "won":
            game.mark(beaten=room.id)
        alarm.make_noise(ref, game, verdict.noise)
        if verdict.end == "fled" and self._bars_the_way_out(game):
            ref.tell("dungeon.ran-out")
            ways_out.leave(ref, game)

    def _bars_the_way_out(self, game: Game) -> bool:
        """Then an escape runs on past them, or it would be no escape."""
        within_reach = reachable(game)
        return ENTRANCE not in within_reach and ways_out.in_the_way(game, within_reach) == self.room


@dataclass(kw_only=True)
class Threshold(Activity):
    """Only in a campaign that release 1 left at a last door, which did not yet show who was behind it."""

    kind: Literal["threshold"] = "threshold"

    def prompt(self, game: Game) -> Prompt:
        room = room_here(game)
        look = Move(
            "step-in", "Look through the door", do(lambda ref: game.pop()), "Safe", "eye", role="enter"
        )
        return Prompt("scene", f"The last door · {game.place_name}", room.name, room.text, (look,))


def face_foes(ref: Referee, game: Game, room: Room) -> None:
    delve, foes, last = game.delve, foes_in(game, room), is_last_hall(game, room)
    alert = room.id in delve.alert or any(step.alert for step in alarm.steps_reached(game))
    if room.master:
        people.meet_mentioned(ref, game, foes[0].name)
    if last:
        sight = phrase("last-hall.seen", text=room.text, foes=foes)
    elif alert:
        sight = phrase("room.foes-alert", text=room.text)
    elif room.master:
        sight = phrase("room.master", text=room.text, foes=foes)
    elif room.id in delve.passed:
        sight = phrase("room.foes-again", text=room.text, foes=foes)
    else:
        sight = phrase("room.foes", text=room.text, foes=foes)
    terms = Terms(
        room.name,
        game.say(sight),
        guarding=True,
        alert=alert,
        wary=int(room.master),
        implacable=last,
        blocking=room.id not in delve.passed,
        paid_for=room.id in delve.passed,
        steadfast=room.master,
    )
    game.push(Garrison(room=room.id))
    meet(ref, game, foes, terms)

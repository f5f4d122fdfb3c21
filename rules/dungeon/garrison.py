"""The foes that hold a room, and the doors of a lair's last hall."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.campaign.game import Activity, Game, Verdict
from rules.campaign.tellings import TELLINGS, retell
from rules.combat.fight import Fight
from rules.combat.monsters import MONSTERS, describe
from rules.dungeon.knowledge import foes_in, room_here, shuts_behind
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms, cards
from rules.engine.moves import Move, Prompt, do
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.text.grammar import count
from rules.world.plan import Room


@dataclass(kw_only=True)
class Garrison(Activity):
    """Waits under a room's encounter, to remember how it went."""

    kind: Literal["garrison"] = "garrison"
    room: Count

    def hear(self, ref: Referee, game: Game, verdict: Verdict) -> None:
        game.pop()
        if verdict.end == "fled":
            alert = {**game.delve.alert, self.room: verdict.survivors}
            game.change_here(delve=replace(game.delve, alert=alert))
        elif verdict.end == "bribed":
            game.mark(beaten=self.room, looted=self.room)
        elif verdict.end == "won":
            game.mark(beaten=self.room)


@dataclass(kw_only=True)
class Threshold(Activity):
    """The last chance to turn back. A hero who can always retreat and rest would never be in danger."""

    kind: Literal["threshold"] = "threshold"

    def prompt(self, game: Game) -> Prompt:
        room = room_here(game)
        master, *attendants = foes_in(game, room)
        company = " There is company just out of sight, and it may be no better." if attendants else ""
        text = (
            f"Through the crack of a great door you can see {master.name}, {MONSTERS[room.foes[0]].one}."
            f"{company} The door is hung to swing shut, and has no handle on the inside."
        )
        moves = (
            Move("withdraw", "Not yet", do(_turn_back, game), "Safe. You can come back", "undo-2"),
            Move(
                "step-in",
                "Go in",
                do(_step_in, game, room),
                note="No running from this. Come rested, with potions and spare XP",
                icon="skull",
            ),
        )
        facts = (("Out of sight", count(len(attendants), "more foe")),) if attendants else ()
        foes = cards(Fight(monsters=(master,)))
        return Prompt("scene", f"The last door · {game.place_name}", room.name, text, moves, facts, foes=foes)


def face_foes(game: Game, room: Room) -> None:
    if shuts_behind(game, room):
        game.push(Threshold())
        return
    alert = room.id in game.delve.alert
    if alert:
        sight = "You have not been forgotten."
    elif room.master:
        master = MONSTERS[room.foes[0]].one
        sight = f"This is the seat of {game.plan.master_name}, {master}, and you have come in unannounced."
    else:
        sight = f"You see {describe(foes_in(game, room))} before you are seen."
    _meet(
        game,
        room,
        Terms(room.name, f"{room.text} {sight}", guarding=True, alert=alert, wary=int(room.master)),
    )


def _turn_back(ref: Referee, game: Game) -> None:
    game.pop()
    game.campaign.room = game.campaign.room_before
    ref.tell("You take your eye from the crack, and your hand from the door.")


def _step_in(ref: Referee, game: Game, room: Room) -> None:
    game.pop()
    ref.tell("The door closes behind you, quite gently.")
    retell(ref, game, TELLINGS.shut_in)
    _meet(game, room, Terms(room.name, room.text, no_escape=True, wary=1, implacable=True))


def _meet(game: Game, room: Room, terms: Terms) -> None:
    game.push(Garrison(room=room.id))
    game.push(Meeting(monsters=foes_in(game, room), terms=terms))

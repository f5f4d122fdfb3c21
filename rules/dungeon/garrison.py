"""The foes that hold a room, and the doors of a lair's last hall."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.campaign.game import Activity, Game, Verdict
from rules.combat.fight import Fight
from rules.combat.monsters import Monster
from rules.dungeon.knowledge import foes_in, room_here, shuts_behind
from rules.encounters.cards import cards
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms
from rules.engine.moves import Move, Prompt, do
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.engine.stakes import Stakes, Trouble
from rules.story import people
from rules.story.quests.hoards import master_name
from rules.text.grammar import count
from rules.text.phrases import phrase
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
        name = master_name(game)
        company = " There is company just out of sight, and it may be no better." if attendants else ""
        text = (
            f"Through the crack of a great door you can see {name}, {_kind(game, room).one}."
            f"{company} The door is hung to swing shut, and has no handle on the inside."
        )
        moves = (
            Move(
                "withdraw",
                "Not yet",
                do(_turn_back, game),
                "Safe. You can come back",
                "undo-2",
                role="withdraw",
            ),
            Move(
                "step-in",
                "Go in",
                do(_step_in, game, room),
                note="No running from this. Come rested, with potions and spare XP",
                icon="skull",
                role="enter",
                stakes=Stakes(troubles=(Trouble("fight", name, (master.ref,)),)),
            ),
        )
        facts = (("Out of sight", count(len(attendants), "more foe")),) if attendants else ()
        foes = cards(Fight(monsters=(master,)))
        return Prompt("scene", f"The last door · {game.place_name}", room.name, text, moves, facts, foes=foes)


def face_foes(ref: Referee, game: Game, room: Room) -> None:
    if room.master:
        people.meet_mentioned(ref, game, master_name(game))
    if shuts_behind(game, room):
        game.push(Threshold())
        return
    alert = room.id in game.delve.alert
    if alert:
        sight = phrase("room.foes-alert", text=room.text)
    elif room.master:
        sight = phrase("room.master", text=room.text, master=master_name(game), kind=_kind(game, room))
    else:
        sight = phrase("room.foes", text=room.text, foes=foes_in(game, room))
    _meet(game, room, Terms(room.name, game.say(sight), guarding=True, alert=alert, wary=int(room.master)))


def _kind(game: Game, room: Room) -> Monster:
    """What sort of creature the master is."""
    return game.ruleset[Monster][room.foes[0]]


def _turn_back(ref: Referee, game: Game) -> None:
    game.pop()
    game.campaign.room = game.campaign.room_before
    ref.tell("last-hall.turned-back")


def _step_in(ref: Referee, game: Game, room: Room) -> None:
    game.pop()
    ref.tell("last-hall.door-closes")
    ref.chronicle("last-hall.shut-in", place=game.place_name, master=master_name(game))
    _meet(game, room, Terms(room.name, room.text, no_escape=True, wary=1, implacable=True))


def _meet(game: Game, room: Room, terms: Terms) -> None:
    game.push(Garrison(room=room.id))
    game.push(Meeting(monsters=foes_in(game, room), terms=terms))

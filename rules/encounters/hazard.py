"""Spotting, disarming and springing traps."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.campaign.activity import Activity
from rules.campaign.game import Game
from rules.combat.traps import Trap, TrapId
from rules.encounters.start import meet
from rules.encounters.terms import Terms
from rules.encounters.wanderers import pick_wanderers
from rules.engine.moves import Act, Move, Prompt, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes, Trouble
from rules.hero import growth, health, pack, pools, rolls
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.pools import Test
from rules.text.phrases import phrase


@dataclass(kw_only=True)
class Hazard(Activity):
    """A trap that the hero has spotted, and will not pass again."""

    kind: Literal["hazard"] = "hazard"
    trap: TrapId

    def prompt(self, game: Game) -> Prompt:
        trap = game.ruleset[Trap][self.trap]
        text = "You have seen it in time. It would be easy to leave alone."
        return Prompt("scene", f"Trap · {game.place_name}", trap.name, text, self._moves(game, trap))

    def _moves(self, game: Game, trap: Trap) -> Iterator[Move]:
        act = do(self._avoid, game)
        yield Move("avoid", "Step round it", act, "No risk, and no experience", "redo-2", role="avoid")
        yield disarm_move(game.hero, trap, do(self._disarm, game, trap))

    def _avoid(self, ref: Referee, game: Game) -> None:
        ref.tell("trap.avoided")
        game.pop()

    def _disarm(self, ref: Referee, game: Game, trap: Trap) -> None:
        game.pop()
        disarm(ref, game, trap)


def meet_trap(ref: Referee, game: Game, trap: Trap) -> None:
    if spot(ref, game.hero, trap):
        game.push(Hazard(trap=trap.id))
    else:
        spring(ref, game, trap)


def spot(ref: Referee, hero: Hero, trap: Trap) -> bool:
    spotted = rolls.attempt(ref, hero, Test("perception", trap.difficulty, "trap.spot-roll", trap.classes))
    if spotted:
        ref.note("trap.spotted", trap=trap)
    return spotted


def disarm_move(hero: Hero, trap: Trap, act: Act) -> Move:
    dangers = []
    if trap.sends:
        dangers.append(Trouble("lost"))
    if trap.summons:
        dangers.append(Trouble("fight", "whatever hears it"))
    stakes = Stakes(
        check=pools.check(hero, _disarming(trap)),
        gain=Amounts(xp=trap.experience),
        risk=Amounts(trap.vitality + trap.heavy, trap.will, fate=trap.fate),
        dangers=tuple(dangers),
    )
    label = f"Disarm the {trap.noun}"
    return Move("disarm", label, act, icon="wrench", role="disarm", stakes=stakes, about=trap.ref)


def disarm(ref: Referee, game: Game, trap: Trap) -> None:
    hero = game.hero
    if not rolls.attempt(ref, hero, _disarming(trap)):
        spring(ref, game, trap)
        return
    ref.tell("trap.slackened")
    growth.earn(ref, hero, trap.experience)
    if trap.salvage:
        pack.add(hero, item := hero.item(trap.salvage))
        ref.note("trap.salvaged", item=item)
    ref.chronicle("trap.disarmed", trap=trap, place=game.place_name)


def spring(ref: Referee, game: Game, trap: Trap) -> None:
    hero, place = game.hero, game.place_name
    ref.tell("trap.triggered", words=trap.text, trap=trap)
    if trap.rune and health.dispelled(ref, hero, "trap.flares"):
        ref.chronicle("trap.dispelled", trap=trap, place=place)
        return
    if trap.dodge and rolls.attempt(ref, hero, Test("dodging", trap.difficulty, "trap.dodge-roll")):
        ref.chronicle("trap.dodged", trap=trap, place=place)
        return
    if trap.vitality or trap.will:
        damage = trap.vitality + (trap.heavy and not rolls.fate(ref, hero, "trap.heavy-roll"))
        says = phrase("trap.catches-you", trap=trap)
        health.hurt(ref, hero, Harm(trap.one, says, damage, trap.will, trap.energy))
    if not hero.alive:
        return
    if fate := min(trap.fate, hero.fate):
        hero.fate -= fate
        ref.note("trap.fate-lost", fate=fate)
    ref.chronicle("trap.sprung", trap=trap, place=place, nth=game.campaign.dealt)
    if trap.sends and hero.underground:
        _send(ref, game, trap)
    if trap.summons:
        terms = Terms(game.say("trap.alarm-title"), game.say("trap.alarm-text"))
        meet(ref, game, pick_wanderers(ref, game, attacking=True), terms, at_once=True)


def _disarming(trap: Trap) -> Test:
    return Test("disarming", trap.difficulty, "trap.disarm-roll", trap.classes)


def _send(ref: Referee, game: Game, trap: Trap) -> None:
    """Never onto a trap that is still hidden, since no warning could tell of that one."""
    campaign, rooms = game.campaign, game.plan.rooms
    found = game.delve.marked | game.delve.untrapped
    here = rooms[campaign.room or 0]
    landings = [
        room
        for room in rooms
        if room is not here and not room.master and (trap.sends == "anywhere" or room.level == here.level + 1)
        if not room.trap or room.id in found
    ]
    if landings:
        # Running from whatever is there leads, blindly, to the entrance.
        campaign.room, campaign.room_before = ref.pick("landing", landings).id, 0
        game.needs_resume = True

"""Spotting, disarming and springing traps."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.campaign.game import Activity, Game
from rules.combat.traps import TRAPS, Trap, TrapId
from rules.encounters.battle import join_battle
from rules.encounters.terms import Terms
from rules.encounters.wanderers import pick_wanderers
from rules.engine.moves import Act, Move, Prompt, do
from rules.engine.referee import Referee
from rules.hero import growth, health, pack, pools, rolls
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.hero.pools import Test
from rules.text.grammar import a

_SPRUNG = (
    "Found {} the hard way.",
    "Can confirm that {} was in working order.",
    "Walked into {}, thinking of something else.",
    "Noticed {}, just after setting it off.",
)


@dataclass(kw_only=True)
class Hazard(Activity):
    """A trap that the hero has spotted, and will not pass again."""

    kind: Literal["hazard"] = "hazard"
    trap: TrapId

    def prompt(self, game: Game) -> Prompt:
        trap = TRAPS[self.trap]
        text = "You have seen it in time. It would be easy to leave alone."
        return Prompt("scene", f"Trap · {game.place_name}", trap.name, text, self._moves(game, trap))

    def _moves(self, game: Game, trap: Trap) -> Iterator[Move]:
        yield Move("avoid", "Step round it", do(self._avoid, game), "No risk, and no experience", "redo-2")
        yield disarm_move(game.hero, trap, do(self._disarm, game, trap))

    def _avoid(self, ref: Referee, game: Game) -> None:
        ref.tell("You leave it for the next person.")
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
    spotted = rolls.attempt(ref, hero, Test("perception", trap.difficulty, "Spot the trap", trap.classes))
    if spotted:
        ref.note(f"You spot {a(trap.name.lower())}.")
    return spotted


def disarm_move(hero: Hero, trap: Trap, act: Act) -> Move:
    words, chance = pools.preview(hero, _disarming(trap))
    hint = f"{words}. {trap.experience} XP, or it costs you {trap.effect}"
    perilous = trap.vitality + trap.heavy + max(0, trap.will - hero.will) >= hero.vitality
    label, about = f"Disarm the {trap.name.lower()}", f"trap/{trap.id}"
    return Move("disarm", label, act, hint, "wrench", given_chance=chance, about=about, given_peril=perilous)


def disarm(ref: Referee, game: Game, trap: Trap) -> None:
    hero = game.hero
    if not rolls.attempt(ref, hero, _disarming(trap)):
        spring(ref, game, trap)
        return
    ref.tell("Something goes slack, and it is only furniture.")
    growth.earn(ref, hero, trap.experience)
    if trap.salvage:
        pack.add(hero, item := Item(trap.salvage))
        ref.note(f"You keep the {item.noun}.")
    ref.chronicle(f"Took {a(trap.name.lower())} to pieces.")


def spring(ref: Referee, game: Game, trap: Trap) -> None:
    hero, name = game.hero, a(trap.name.lower())
    ref.tell(trap.text)
    if trap.rune and health.dispelled(ref, hero, "The rune flares"):
        ref.chronicle(f"Set off {name}, and dispelled it as it flared.")
        return
    if trap.dodge and rolls.attempt(ref, hero, Test("dodging", trap.difficulty, "Dodge it")):
        ref.chronicle(f"Set off {name}, and was not there when it arrived.")
        return
    if trap.vitality or trap.will:
        damage = trap.vitality + (trap.heavy and not rolls.fate(ref, hero, "Roll with the blow"))
        health.hurt(ref, hero, Harm(name, "The trap catches you", damage, trap.will, trap.energy))
    if not hero.alive:
        return
    if trap.fate and hero.fate:
        hero.fate -= 1
        ref.note("You lose 1 Fate point.")
    ref.chronicle(ref.pick("trap line", _SPRUNG).format(name))
    if trap.sends and hero.underground:
        _send(ref, game, trap)
    if trap.summons:
        terms = Terms("Somebody heard that", "They come at a run, and have left their valuables behind.")
        join_battle(ref, game, pick_wanderers(ref, game), terms)


def _disarming(trap: Trap) -> Test:
    return Test("disarming", trap.difficulty, "Disarm the trap", trap.classes)


def _send(ref: Referee, game: Game, trap: Trap) -> None:
    campaign, rooms = game.campaign, game.plan.rooms
    here = rooms[campaign.room or 0]
    landings = [
        room
        for room in rooms
        if room is not here and not room.master and (trap.sends == "anywhere" or room.level == here.level + 1)
    ]
    if landings:
        # Running from whatever is there leads, blindly, to the entrance.
        campaign.room, campaign.room_before = ref.pick("landing", landings).id, 0
        game.needs_resume = True

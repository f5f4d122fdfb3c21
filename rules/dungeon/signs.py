"""What an unopened door gives away. A sign is made from the room as it is now, so it cannot be false."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.campaign.game import Game
from rules.combat.monsters import Monster
from rules.combat.traps import Trap
from rules.dungeon import edges
from rules.dungeon.court import foes_in
from rules.dungeon.workings import handmade_here, lever_in, stage_here, workings_here
from rules.engine.moves import Move
from rules.hero.classes import Ability
from rules.story.quests import leads, progress
from rules.text.grammar import in_turn
from rules.text.phrases import Phrase, phrase
from rules.world.plan import Room

# "tampered" is a trap or treasure, which only a reader can tell apart.
Meaning = Literal["master", "foes", "tampered", "trap", "treasure", "feature", "bare"]


class Sign(NamedTuple):
    meaning: Meaning
    # The theme's own words, and then what they mean.
    text: str
    # For a reader.
    foes: tuple[Monster, ...] = ()
    # An edge can be won there, or something fetched for a job.
    edge: bool = False
    errand: bool = False

    @property
    def may_be_trapped(self) -> bool:
        """One that is named is walked round."""
        return self.meaning == "tampered"


@dataclass(slots=True, kw_only=True)
class SignedMove(Move):
    """A way into a room that has not been seen."""

    sign: Sign | None


def reading(game: Game) -> Ability | None:
    """The hero's ability that reads more from this theme's signs."""
    known = (game.ruleset[Ability][key] for key in workings_here(game).read_by if game.hero.has(key))
    return next(known, None)


def hides_trap(game: Game, room: Room) -> bool:
    return bool(room.trap) and room.id not in game.delve.marked | game.delve.untrapped


def sign_of(game: Game, room: Room) -> Sign:
    signs, foes, reader = workings_here(game).signs, foes_in(game, room), reading(game)
    meaning = _meaning(game, room, foes, bool(reader))
    if meaning == "foes":
        beasts = signs.beasts if foes[0].is_any(("animal",)) else signs.horrors
        words = signs.people if foes[0].is_any(("humanoid",)) else beasts
    else:
        words = {"master": signs.master, "feature": signs.feature, "bare": signs.bare}.get(
            meaning, signs.tampered
        )
    seen = foes if reader and meaning in ("foes", "master") else ()
    edge = room.id in edges.chances(game).values()
    errand = any(leads.hiding_place(job, game.plan) is room for job in progress.open_here(game, "recovery"))
    gloss = _gloss(game, room, meaning, seen)
    if lever := lever_in(game, room):
        gloss = phrase("sign.with-lever", gloss=gloss, thing=lever.thing)
    if edge:
        gloss = phrase("sign.with-edge", gloss=gloss)
    if errand:
        gloss = phrase("sign.with-errand", gloss=gloss)
    sign = in_turn(words, room.id)
    if made := handmade_here(game):
        sign = made.sign(room.id) or (sign if made.themed else "")
    text = game.say(phrase("sign.shown", sign=sign, gloss=gloss) if sign else gloss)
    return Sign(meaning, text, seen, edge, errand)


def _meaning(game: Game, room: Room, foes: tuple[Monster, ...], read: bool) -> Meaning:
    if hides_trap(game, room):
        return "trap" if read else "tampered"
    if foes:
        return "master" if room.master else "foes"
    if room.feature:
        return "feature"
    if room.treasure and not stage_here(game).spoils:
        return "treasure" if read else "tampered"
    return "bare"


def _gloss(game: Game, room: Room, meaning: Meaning, foes: tuple[Monster, ...]) -> Phrase:
    match meaning:
        case "trap":
            return phrase("sign.trap", trap=game.ruleset[Trap][room.trap])
        case "treasure":
            return phrase("sign.treasure")
        case "foes" | "master" if foes:
            return phrase("sign.named", foes=foes)
        case "foes":
            return phrase("sign.foes")
        case "master":
            return phrase("sign.master")
        case "tampered":
            return phrase("sign.tampered")
        case "feature":
            return phrase("sign.feature")
    return phrase("sign.bare")

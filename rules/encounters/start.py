"""The one way in which a meeting with foes begins."""

from rules.campaign import fog
from rules.campaign.game import Game, Verdict
from rules.combat.monsters import Monster
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms, pass_on
from rules.engine.referee import Referee
from rules.hero.hero import Hero

# Foes give way to a hero with this much full Vitality for each point of their experience.
OUTMATCHED = 5


def meet(ref: Referee, game: Game, monsters: tuple[Monster, ...], terms: Terms) -> None:
    """Whoever wants the `Verdict` must be on top of the stack already, since weak foes give way at once.

    The aim and the prop are chosen here, by the place. Foes who are `guarding` have the same on a return.
    """
    if not (terms.steadfast or terms.implacable) and outmatched(game.hero, monsters):
        _give_way(ref, game, monsters, terms)
    else:
        game.push(Meeting(monsters=monsters, terms=terms))


def outmatched(hero: Hero, monsters: tuple[Monster, ...]) -> bool:
    return OUTMATCHED * sum(monster.experience for monster in monsters) <= hero.max_vitality


def _give_way(ref: Referee, game: Game, monsters: tuple[Monster, ...], terms: Terms) -> None:
    talks = "humanoid" in monsters[0].types
    if terms.wanted:
        ref.tell("meeting.gave-up", foes=monsters)
    elif talks and ref.attended and ref.one_in(2, "grovel"):
        ref.tell("meeting.grovelled", foes=monsters)
        fog.hear_rumour(ref, game)
    else:
        ref.tell("meeting.scattered", foes=monsters)
    ref.chronicle("meeting.gave-way", foes=monsters, place=game.place_name)
    game.needs_resume = True
    pass_on(ref, game, Verdict("won", how="scattered"))

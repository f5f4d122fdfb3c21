"""The one way in which a meeting with foes begins."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from rules.campaign import fog
from rules.campaign.activity import Verdict
from rules.campaign.game import Game
from rules.combat.aims import Aim, Scenery
from rules.combat.monsters import Monster
from rules.encounters.battle import join_battle, strike_awe
from rules.encounters.meeting import Meeting
from rules.encounters.props import Prop
from rules.encounters.terms import Terms, pass_on
from rules.encounters.tuning import Tuning
from rules.engine.dice import Dice
from rules.engine.referee import Referee

S = TypeVar("S", bound=Scenery)


def meet(
    ref: Referee, game: Game, monsters: tuple[Monster, ...], terms: Terms, *, at_once: bool = False
) -> None:
    """Whoever wants the `Verdict` must be on top of the stack already, since weak foes give way at once.

    The aim and the prop are chosen here, by the place. Foes who are `guarding` have the same on a return.
    `at_once` is for a fight that the hero has already been warned of, and cannot now avoid.
    """
    tuning = game.ruleset.one(Tuning)
    stubborn = terms.steadfast or terms.implacable or tuning.any_unyielding(monsters)
    if not stubborn and tuning.outmatched(game.hero, monsters):
        _give_way(ref, game, monsters, terms)
        return
    if not game.settlement:
        terms = _with_scenery(game, monsters, terms, to_the_end=stubborn or terms.wanted)
    if at_once:
        strike_awe(ref, game.hero, monsters)
        join_battle(ref, game, monsters, terms)
    else:
        game.push(Meeting(monsters=monsters, terms=terms))


def _with_scenery(game: Game, monsters: tuple[Monster, ...], terms: Terms, *, to_the_end: bool) -> Terms:
    """Foes who must be fought `to_the_end` are given no aim, and no prop that would remove them."""
    campaign, tuning, underground = game.campaign, game.ruleset.one(Tuning), game.hero.underground
    day = 0 if terms.guarding else game.hero.day
    dice = Dice(f"{campaign.secret}/scenery/{campaign.hex}/{campaign.room}/{day}")
    place = game.plan.theme if underground else game.terrain

    def choose(key: str, among: Iterable[S], percent: int) -> S | None:
        here = [each for each in among if place in each.where]
        return dice.choice(key, here) if here and dice.below(f"any-{key}", 100) < percent else None

    aims = (aim for aim in game.ruleset[Aim].values() if not to_the_end and aim.suits(monsters))
    props = (prop for prop in game.ruleset[Prop].values() if not (to_the_end and prop.removes))
    stripped = underground and campaign.room in game.delve.stripped
    return replace(
        terms,
        aim=terms.aim or choose("aim", aims, tuning.aim_percent),
        prop=terms.prop or choose("prop", props, 0 if stripped else tuning.prop_percent),
    )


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

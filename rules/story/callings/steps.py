"""A calling's steps: where each is, when it opens, and taking it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from rules.campaign import fog
from rules.campaign.activity import Activity
from rules.campaign.game import Game
from rules.campaign.things import Quest
from rules.content.schema import Definition, id_of
from rules.engine.moves import Move, do
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.hero import growth
from rules.story import people
from rules.story.callings.rewards import Rewarding, Rewards
from rules.story.quests import log
from rules.story.scenes.passage import open_scene
from rules.story.scenes.schema import NamedPerson, Scene
from rules.text.phrases import phrase
from rules.world.hexes import Hex


class CallingStep(Rewards):
    scene: Annotated[str, id_of(Scene, "scene")]
    # The experience that the hero must have earned, spent or not.
    after_xp: Count
    # What the mentor does as the rewards are laid out.
    offer: str

    @model_validator(mode="after")
    def _is_a_choice(self) -> Self:
        if len(self.items + self.knacks) not in (2, 3):
            raise ValueError("a step offers two or three `items` and `knacks`")
        return self


class Calling(Definition):
    """Its id is its class's."""

    section, prefix = "callings", "calling"

    title: str
    mentor: NamedPerson
    # The hero's title at the end of it.
    honour: str
    steps: Annotated[tuple[CallingStep, ...], Field(min_length=1)]


class NextStep(NamedTuple):
    calling: Calling
    step: CallingStep
    # From 1.
    number: int
    hex: Hex
    xp_short: int


def next_step(game: Game) -> NextStep | None:
    calling, taken = game.ruleset[Calling].get(game.hero.class_), game.campaign.tallies.get(_key(game), 0)
    if calling is None or game.mapless or game.ruleset.short_game or taken not in range(len(calling.steps)):
        return None
    step, towns = calling.steps[taken], game.world.settlements
    if not towns:
        return None
    # The mentor moves outwards from home, and stays put on a map with too few settlements.
    spot = towns[min(taken, len(towns) - 1)].hex
    return NextStep(calling, step, taken + 1, spot, max(0, step.after_xp - game.hero.xp_earned))


def quest_of(game: Game, calling: Calling) -> Quest:
    return Quest(_key(game), "thread", calling.title, personal=True)


def task(game: Game, ahead: NextStep) -> str:
    code = "calling.not-yet" if ahead.xp_short else "calling.waits"
    mentor, place = _mentor(game, ahead.calling), game.name_of(ahead.hex)
    steps = len(ahead.calling.steps)
    return game.say(
        phrase(code, step=ahead.number, steps=steps, mentor=mentor, place=place, xp=ahead.xp_short)
    )


def step_moves(game: Game) -> Iterator[Move]:
    ahead = next_step(game)
    if ahead and ahead.hex == game.campaign.hex:
        yield Move(
            "calling",
            f"See {_mentor(game, ahead.calling)}",
            do(_take, game, ahead),
            f"{ahead.calling.title}: a trial. Pass, or try again, for a choice of rewards",
            "milestone",
            "quick" if ahead.xp_short else "main",
            f"Earn {ahead.xp_short} more XP first." if ahead.xp_short else "",
            role="visit",
        )


def _take(ref: Referee, game: Game, ahead: NextStep) -> None:
    calling = ahead.calling
    people.meet(ref, game, calling.mentor.id, calling.mentor.name)
    log.begin(ref, game, quest_of(game, calling))
    game.push(Proving())
    open_scene(ref, game, game.ruleset[Scene][ahead.step.scene])


@dataclass(kw_only=True)
class Proving(Activity):
    """Waits under a step's trial, to see how it goes."""

    kind: Literal["proving"] = "proving"
    failed: bool = False

    def hear_of_failure(self) -> None:
        self.failed = True

    def resume(self, ref: Referee, game: Game) -> None:
        game.pop()
        if (ahead := next_step(game)) is None:
            return
        if self.failed:
            ref.tell("calling.try-again", mentor=_mentor(game, ahead.calling))
        else:
            _reward(ref, game, ahead)


def _reward(ref: Referee, game: Game, ahead: NextStep) -> None:
    calling, step, mentor = ahead.calling, ahead.step, _mentor(game, ahead.calling)
    game.campaign.tally(_key(game), 1)
    if following := next_step(game):
        fog.hear_of(game, following.hex)
    else:
        log.close(ref, game, _key(game))
        growth.entitle(ref, game.hero, calling.honour)
    text = game.say(phrase("calling.offer", mentor=mentor, offer=step.offer))
    game.push(Rewarding(giver=mentor, text=text, items=step.items, knacks=step.knacks))


def _mentor(game: Game, calling: Calling) -> str:
    return people.person(game, calling.mentor.id, calling.mentor.name)


def _key(game: Game) -> str:
    return f"calling-{game.hero_ref.rpartition('-')[2]}"

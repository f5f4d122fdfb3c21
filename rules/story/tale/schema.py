"""The vocabulary in which a tale is written. `rules/data/drowned-king` uses all of it."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.campaign.house_rules import Pace
from rules.campaign.plot import BLOWS
from rules.campaign.things import Id
from rules.combat.monsters import MOST_FOES, MonsterId
from rules.combat.specials import SpecialId
from rules.content.schema import Content, Definition, Settings, id_of, unknown
from rules.engine.records import Count, Name
from rules.story.scenes.effects.story import GoTo
from rules.story.scenes.effects.tale import EndTale, StopBlow
from rules.story.scenes.schema import NamedPerson, Needs, Scene

# The ending of a tale whose villain was beaten in a fight.
FOUGHT = "fought"

SceneId = Annotated[str, id_of(Scene, "scene")]
# Never the inn, since a hero must be able to rest.
Service = Literal["healer", "board", "market", "trainers", "temple", "storehouse"]


class Token(Content):
    name: str
    found: str
    # The villain has this special until the token is taken.
    power: SpecialId | None = None


class Master(Content):
    person: NamedPerson
    # Their own stat block, then their attendants'.
    foes: Annotated[tuple[MonsterId, ...], Field(min_length=1, max_length=MOST_FOES)]
    grievance: str
    # Told on reaching their hall.
    greeting: str


class Lieutenant(Master):
    # In order: the last at the door of their lair, and the others on the way to it.
    scenes: Annotated[tuple[SceneId, ...], Field(min_length=2)]
    # Their line in the epilogue, if their lair was never broken.
    at_large: str


class Blow(Content):
    """Its texts may name its `{place}`."""

    title: Name
    strikes: Literal["home", "village", "town", "any"] = "any"
    closes: Annotated[tuple[Service, ...], Field(min_length=1)]
    warning: str
    # The warning when it has been stopped once, and comes round again.
    again: str = ""
    # The button that opens its scene.
    meet: str
    scene: SceneId
    bought: str
    falls: str
    # The street, until it is mended.
    scar: str
    mend: str
    mended: str
    # The town's line in the epilogue, if it never was.
    lasting: str


class Villain(Master):
    """The master of the last lair, and all that they bring to the tale."""

    # One for each token, in the same order, from the weakest.
    lieutenants: tuple[Lieutenant, Lieutenant, Lieutenant]
    # The name of the clock.
    scheme: Name
    blows: Annotated[tuple[Blow, ...], Field(min_length=BLOWS, max_length=BLOWS)]
    # They take turns to stand in for the scene of a blow that has come round again.
    reprisals: tuple[SceneId, ...] = ()
    # It waits in the home town, behind a button with its title.
    opening: SceneId
    # Each opens once, on reaching a settlement, when its scene's needs are met.
    interludes: tuple[SceneId, ...] = ()
    # It opens in the last hall. Unless it comes to an `ending`, the fight follows.
    finale: SceneId
    # Added to the ending when all six blows have fallen.
    darkened: str


class TaleEnding(Content):
    text: str
    honour: str


class Tale(Definition):
    """Its texts may name the `{home}` town, the `{last}` lair and the `{world}`."""

    section, prefix = "tales", "tale"

    # Its place among the tales from which a seed picks.
    number: Count = 100
    title: Name
    premise: str
    tokens: tuple[Token, Token, Token]
    # How many of them open the last lair, and what is said to a hero with fewer.
    door: Annotated[int, Field(ge=0, le=3)] = 3
    sealed: str
    endings: Mapping[Id, TaleEnding]
    # Without one, the lairs have their dungeons' own masters, and there is no scheme.
    villain: Villain | None = None

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if FOUGHT not in self.endings:
            raise ValueError(f"endings: one must be called {FOUGHT!r}")
        if self.villain:
            reached = {
                each.ending for each in self._effects(self.villain.finale) if isinstance(each, EndTale)
            }
            for ending in sorted(reached - set(self.endings)):
                raise ValueError(f"finale: {unknown('ending', ending, self.endings)}")
            for ending in sorted(set(self.endings) - reached - {FOUGHT}):
                raise ValueError(f"endings: {ending}: the finale never comes to it")
            for scene in (*(blow.scene for blow in self.villain.blows), *self.villain.reprisals):
                if not any(isinstance(each, StopBlow) for each in self._effects(scene)):
                    raise ValueError(f"blows: {scene}: no choice has `stops_blow`")
        return self

    def _effects(self, first: str) -> Iterator[object]:
        """Of this scene, and of all that it leads to."""
        scenes = [first]
        for key in scenes:
            for effect in self.ruleset[Scene][key].all_effects():
                yield effect
                if isinstance(effect, GoTo):
                    scenes += [onward for onward in effect.goto if onward not in scenes]


class Fate(Definition):
    """A line of the epilogue, for somebody who has been met. Their first whose needs hold is told."""

    section, prefix = "fates", "fate"

    person: Id
    needs: Needs = Needs()
    # It names them as `{person}`.
    text: str


class Tempo(Content):
    # Days of peace before the first blow is announced, and after the day of each.
    first: Count
    lull: Count
    # The lull is this much longer for each blow that has fallen, so that a slow hero is not buried.
    respite: Count
    # Days from the announcement to the blow.
    notice: Count


class Schemes(Settings):
    section = "schemes"

    paces: Mapping[Pace, Tempo]
    nearest: Annotated[int, Field(ge=1)]
    price: Count
    price_rise: Count
    xp: Count
    mend_gold: Count
    mend_days: Count
    omen_reach: Count

"""The vocabulary in which scenes are written. docs/architecture.md has a worked example."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.campaign.campaign import District, QuestKind
from rules.combat.monsters import MOST_FOES, MonsterId
from rules.combat.traps import TrapId
from rules.content.modules import ContentError
from rules.content.ruleset import Ruleset
from rules.content.schema import Content, Definition, unknown
from rules.engine.records import Count
from rules.hero.classes import AbilityId, ClassId, Energy, SpellId
from rules.hero.items import ItemId, MakeId
from rules.hero.traits import ConditionId
from rules.treasure.tables import FIRST_TABLE, TableId
from rules.world.map import Terrain, Theme

Difficulty = Annotated[int, Field(ge=2, le=6)]
Rolls = Annotated[int, Field(ge=0, le=20)]
# The scenes that landmarks open. Each also names its site on the map.
Adventure = Literal["circus", "fourth-wall", "stardust-valley"]


class Needs(Content):
    """All of these must hold. Within a list, any one entry will do."""

    classes: tuple[ClassId, ...] = ()
    abilities: tuple[AbilityId, ...] = ()
    items: tuple[ItemId, ...] = ()
    codewords: tuple[str, ...] = ()
    conditions: tuple[ConditionId, ...] = ()
    # The hero has none of these codewords.
    lacks: tuple[str, ...] = ()
    titled: bool = False
    gold: Count = 0
    # The house rule that allows the three adventures is on.
    adventures: bool = False
    # Tallies belong to the campaign, and so pass to a successor. Each starts at 0.
    at_least: Mapping[str, int] = {}
    under: Mapping[str, int] = {}


class Price(Content):
    """Paid on choosing, whatever comes of it."""

    gold: Count = 0
    xp: Count = 0
    will: Count = 0
    item: ItemId | None = None
    # Cast from memory or from any item.
    spell: SpellId | None = None


class Trial(Content):
    """An ability test. A hero with the ability gets its reroll without being listed."""

    ability: AbilityId
    difficulty: Difficulty
    classes: tuple[ClassId, ...] = ()
    # Each gives a free reroll.
    items: tuple[ItemId, ...] = ()
    codewords: tuple[str, ...] = ()
    # Can be used up for a reroll.
    starred: tuple[ItemId, ...] = ()
    # Carrying one passes with no roll.
    automatic: tuple[ItemId, ...] = ()
    # It is against a humanoid, so Illusion helps.
    humanoid: bool = False


class Clash(Content):
    foes: tuple[MonsterId, ...] = ()
    # How many to roll on the circus's generator.
    henchfreaks: Count = 0
    # The first foe's own name.
    name: str = ""
    # The hero may first try to sneak, talk, bribe or run.
    avoidable: bool = False
    surprised: bool = False
    no_escape: bool = False
    won: "Outcome | None" = None
    fled: "Outcome | None" = None

    @model_validator(mode="after")
    def _fits_the_stage(self) -> Self:
        # Any henchfreak may bring a beast.
        if not 0 < len(self.foes) + 2 * self.henchfreaks <= MOST_FOES:
            raise ValueError(f"foes: a fight needs 1 to {MOST_FOES}, counting each henchfreak as two")
        return self


class Outcome(Content):
    """What happens, in the order of these fields."""

    # For the stage, in the second person.
    text: str = ""
    # For the chronicle: past tense, with no subject, and clear without the scene.
    line: str = ""

    days: Annotated[int, Field(ge=0, le=30)] = 0
    # Taken from the day's reserve. Only "trail" scenes are sure to be met by a hero who has one.
    points: Annotated[float, Field(ge=0, le=6, multiple_of=0.5)] = 0
    harm: Count = 0
    energy: Energy | None = None
    strain: Count = 0
    # For the epitaph, should the harm or strain kill: "a tank".
    cause: str = ""
    heal: Count = 0
    # The hot tub: every wound for a hero above half Vitality, or else half as much again as they have.
    soak: bool = False
    calm: Count = 0
    # Either may be negative, and stops at 0.
    gold: int = 0
    fate: int = 0
    gems: Count = 0
    xp: Count = 0
    take: tuple[ItemId, ...] = ()
    give: tuple[ItemId, ...] = ()
    # Worked into the first item given.
    make: MakeId | None = None
    learn: AbilityId | None = None
    learn_spell: SpellId | None = None
    condition: ConditionId | None = None
    cure: Literal["disease", "curse"] | None = None
    codeword: str = ""
    forget: str = ""
    title: str = ""
    tally: Mapping[str, int] = {}
    # "around": the hexes within two, or this level's secret doors.  "rumour": a site not yet known.
    reveal: Literal["around", "rumour"] | None = None
    # A side quest, of this kind, from the scene's person.
    quest: QuestKind | None = None
    # An adventure's site goes on the map, or is marked there as finished.
    points_to: Adventure | None = None
    finishes: Adventure | None = None
    # A thread in the journal, by its title.
    opens: str = ""
    closes: str = ""
    # No successor can take up the thread that it opens.
    personal: bool = False

    trap: TrapId | None = None
    fight: Clash | None = None
    treasure: Rolls = 0
    table: TableId = FIRST_TABLE
    # The first of these scenes whose needs are met or, with `shuffle`, any of them.
    goto: tuple[str, ...] = ()
    shuffle: bool = False

    def branches(self) -> Iterator["Outcome"]:
        """This outcome and all that can follow from its fight."""
        yield self
        for sequel in (self.fight.won, self.fight.fled) if self.fight else ():
            if sequel:
                yield from sequel.branches()


class Choice(Content):
    label: str
    # Stakes that the button cannot work out for itself, such as what a tally means.
    warning: str = ""
    needs: Needs = Needs()
    pay: Price = Price()
    test: Trial | None = None
    # The Fate roll needed, where luck alone decides.
    luck: Difficulty | None = None
    then: Outcome
    fail: Outcome | None = None

    @model_validator(mode="after")
    def _fails_only_with_a_roll(self) -> Self:
        if (self.test is not None) + (self.luck is not None) != (self.fail is not None):
            raise ValueError("a choice has `fail` exactly when it has one of `test` and `luck`")
        return self

    @property
    def always_open(self) -> bool:
        return not (self.needs.model_fields_set or self.pay.model_fields_set)

    def dearer(self, xp: int) -> Self:
        return self.model_copy(update={"pay": self.pay.model_copy(update={"xp": self.pay.xp + xp})})

    def outcomes(self) -> Iterator[Outcome]:
        yield from self.then.branches()
        if self.fail:
            yield from self.fail.branches()


class Scene(Definition):
    section, prefix = "scenes", "scene"

    # Its pool. A "story" scene is reached only by `goto`, a landmark or a rule.
    where: Literal["wilds", "landmark", "dungeon", "town", "city", "festival", "trail", "story"]
    # Each of these narrows the pool when it is given.
    terrain: tuple[Terrain, ...] = ()
    themes: tuple[Theme, ...] = ()
    districts: tuple[District, ...] = ()
    tiers: tuple[Annotated[int, Field(ge=1, le=4)], ...] = ()
    needs: Needs = Needs()
    # The first of these whose needs are met opens in its place, so that a site can remember.
    instead: tuple[str, ...] = ()
    # It never comes twice in a campaign.
    once: bool = False
    # A festival's day of the year.
    date: Annotated[int, Field(ge=1, le=120)] | None = None
    # Somebody named, who joins the journal's list of people.
    person: str = ""
    title: str
    text: str
    # Tallies to show beside the text, with their labels.
    shows: Mapping[str, str] = {}
    choices: Annotated[tuple[Choice, ...], Field(min_length=1)]

    @classmethod
    def catalogue(cls, ruleset: Ruleset) -> Mapping[str, Self]:
        scenes = super().catalogue(ruleset)
        for file, table in ruleset.sources(cls.section) if any(_broken_links(scenes)) else ():
            for key, field, missing in _broken_links(scenes):
                if key in table:
                    raise ContentError(f"{file}: {key}: {field}: {unknown('scene', missing, scenes)}")
        return scenes

    @model_validator(mode="after")
    def _strands_nobody(self) -> Self:
        if not any(choice.always_open for choice in self.choices):
            raise ValueError("choices: at least one must have no `needs` and no `pay`")
        return self

    def outcomes(self) -> Iterator[Outcome]:
        return (outcome for choice in self.choices for outcome in choice.outcomes())

    def links(self) -> Iterator[tuple[str, str]]:
        """Every scene that it can lead to, after the field that names it."""
        yield from (("instead", key) for key in self.instead)
        yield from (("goto", key) for outcome in self.outcomes() for key in outcome.goto)


def _broken_links(scenes: Mapping[str, Scene]) -> Iterator[tuple[str, str, str]]:
    return ((key, *link) for key, scene in scenes.items() for link in scene.links() if link[1] not in scenes)

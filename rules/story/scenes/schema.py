"""The vocabulary in which scenes are written. `effects` has what an outcome can do."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.campaign.campaign import District
from rules.campaign.things import Id
from rules.content.modules import Address, Fault
from rules.content.ruleset import Ruleset
from rules.content.schema import Content, Definition, unknown
from rules.engine.records import Count, Name
from rules.engine.words import slug
from rules.hero.classes import AbilityId, ClassId, SpellId
from rules.hero.items import ItemId
from rules.hero.traits import ConditionId
from rules.story import codewords
from rules.story.cast import roster, words
from rules.story.cast.parts import Part
from rules.story.codewords import BLOWS_FALLEN, TOKENS_HELD
from rules.story.quests.notices import Errand
from rules.story.scenes.effects.cast import Impress, Personal
from rules.story.scenes.outcome import Effect, Link, Outcome, Sort, links
from rules.text.phrases import PLAIN_BLANK
from rules.world.handmade import HandmadeDungeon
from rules.world.map import Terrain, Theme
from rules.world.tuning import Overland

Difficulty = Annotated[int, Field(ge=2, le=6)]
Roles = Annotated[
    tuple[str, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
]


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
    # The house rule that allows adventures is on.
    adventures: bool = False
    # Tallies and clocks belong to the campaign, and so pass to a successor. Each starts at 0.
    at_least: Mapping[str, int] = {}
    under: Mapping[str, int] = {}
    # The hero has no companion.
    alone: bool = False
    # The rest are about the scene's `who`. They remember one of these of this hero.
    remembers: tuple[str, ...] = ()
    # Their regard is at least this far above 0, or below it.
    regard: Count = 0
    grudge: Count = 0
    # They live here.
    local: bool = False
    # They are the hero's companion.
    along: bool = False

    @property
    def personal(self) -> bool:
        return any((self.remembers, self.regard, self.grudge, self.local, self.along))

    def relies_on(self) -> Iterator[Link]:
        yield from links("needs.remembers", "memory", self.remembers)
        yield from links("needs.codewords", "codeword", self.codewords)
        yield from links("needs.lacks", "codeword", self.lacks)
        yield from links("needs.at_least", "tally or clock", self.at_least)
        yield from links("needs.under", "tally or clock", self.under)


# As a plain default, pydantic would copy it for every choice, which is a quarter of reading the scenes.
_NO_NEEDS = Needs()


class Price(Content):
    """Paid on choosing, whatever comes of it."""

    gold: Count = 0
    xp: Count = 0
    will: Count = 0
    item: ItemId | None = None
    # Cast from memory or from any item.
    spell: SpellId | None = None


class ChoiceTest(Content):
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


class NamedPerson(Content):
    """Written as just a name, or as `{ name = "Osk the cooper", short = ["Osk"] }`."""

    # Made from the name unless given. Give the old one when rewording a name, so that saves still know them.
    id: Id
    name: Name
    short: tuple[Name, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: object) -> object:
        match given:
            case str(name):
                return {"id": slug(name), "name": name}
            case {"name": str(name), **others}:
                return {"id": slug(name), "name": name, **others}
        return given


class Choice(Content):
    label: str
    # Stakes that the button cannot work out for itself, such as what a tally means.
    warning: str = ""
    needs: Needs = Field(default_factory=lambda: _NO_NEEDS)
    pay: Price = Price()
    test: ChoiceTest | None = None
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

    def all_effects(self) -> Iterator[Effect]:
        yield from self.then.all_effects()
        if self.fail:
            yield from self.fail.all_effects()

    def relies_on(self) -> Iterator[Link]:
        yield from self.needs.relies_on()
        if self.test:
            yield from links("test.codewords", "codeword", self.test.codewords)
        for effect in self.all_effects():
            yield from effect.relies_on()


class Scene(Definition):
    section, prefix = "scenes", "scene"

    # Its pool. A "story" scene is reached only by `goto`, a landmark or a rule.
    where: Literal["wilds", "landmark", "dungeon", "town", "city", "festival", "trail", "story"]
    # Each of these narrows the pool when it is given.
    terrain: tuple[Terrain, ...] = ()
    themes: tuple[Theme, ...] = ()
    districts: tuple[District, ...] = ()
    tiers: tuple[Annotated[int, Field(ge=1, le=4)], ...] = ()
    needs: Needs = Field(default_factory=lambda: _NO_NEEDS)
    # The first of these whose needs are met opens in its place, so that a site can remember.
    instead: tuple[str, ...] = ()
    # It never comes twice in a campaign.
    once: bool = False
    # A festival's day of the year.
    date: Annotated[int, Field(ge=1, le=120)] | None = None
    # They join the campaign's people, and all the scenes of this module follow their renaming.
    person: NamedPerson | None = None
    # Parts or groups of the cast, of whom one is found who meets its needs. Its text calls them {who}.
    who: Roles = ()
    title: str
    text: str
    # Tallies and clocks to show beside the text, with their labels. "Keys, of 3" is shown as "Keys 2 of 3".
    shows: Mapping[str, str] = {}
    choices: Annotated[tuple[Choice, ...], Field(min_length=1)]

    @classmethod
    def catalogue(cls, ruleset: Ruleset) -> Mapping[str, Self]:
        scenes = super().catalogue(ruleset)
        _check_links(ruleset, scenes)
        for scene in scenes.values():
            if fault := next(_casting_faults(ruleset, scene, scenes), ""):
                ruleset.complain(Fault(scene.file, (cls.section, scene.id), fault))
        return scenes

    @model_validator(mode="after")
    def _strands_nobody(self) -> Self:
        if not any(choice.always_open for choice in self.choices):
            raise ValueError("choices: at least one must have no `needs` and no `pay`")
        return self

    def all_effects(self) -> Iterator[Effect]:
        return (effect for choice in self.choices for effect in choice.all_effects())

    def provides(self) -> Iterator[Link]:
        return (link for effect in self.all_effects() for link in effect.provides())

    def relies_on(self) -> Iterator[Link]:
        yield from links("instead", "scene", self.instead)
        yield from links("shows", "tally or clock", self.shows)
        yield from self.needs.relies_on()
        for at, choice in enumerate(self.choices):
            yield from (link._replace(field=f"choices.{at}: {link.field}") for link in choice.relies_on())


def _casting_faults(ruleset: Ruleset, scene: Scene, scenes: Mapping[str, Scene]) -> Iterator[str]:
    roles, effects = (*roster.GROUPS, *ruleset[Part]), list(scene.all_effects())
    yield from (f"who: {unknown('part', role, roles)}" for role in scene.who if role not in roles)
    blanks = {blank.lower() for blank in PLAIN_BLANK.findall(scene.model_dump_json())}
    needs = (scene.needs, *(choice.needs for choice in scene.choices))
    personal = any(each.personal for each in needs) or any(isinstance(each, Personal) for each in effects)
    if scene.who:
        yield from (unknown("blank", blank, words.BLANKS) for blank in sorted(blanks - words.BLANKS))
    elif personal or blanks & words.BLANKS:
        yield "who: it speaks of one of the cast, but does not say which"
    for key in (key for each in effects if isinstance(each, Impress) for key in each.next):
        if key in scenes and scenes[key].who != ("same",):
            yield f'next: {key} must have who = "same"'


def _check_links(ruleset: Ruleset, scenes: Mapping[str, Scene]) -> None:
    """Whatever a scene tests or leads to must be provided somewhere, or it is surely misspelt."""
    provided: dict[Sort, set[str]] = defaultdict(set)
    provided["scene"] = set(scenes)
    provided["tally or clock"] = {BLOWS_FALLEN, TOKENS_HELD}
    provided["site"] = {site.scene for site in ruleset.one(Overland).sites if site.scene}
    provided["site"] |= set(ruleset[HandmadeDungeon])
    provided["codeword"] = {*codewords.FROM_THE_RULES, *(each.codeword for each in ruleset[Errand].values())}
    provided["memory"] = set(codewords.MEMORIES)
    for scene in scenes.values():
        for link in scene.provides():
            provided[link.sort].add(link.name)
    for file, address, name in openings(ruleset):
        if name not in scenes:
            ruleset.complain(Fault(file, address, unknown("scene", name, scenes), name))
    for scene in scenes.values():
        for field, sort, name in scene.relies_on():
            if name not in provided[sort]:
                choice, _, key = field.rpartition(": ")
                under = ("choices", int(choice.partition(".")[2])) if choice else ()
                message = f"{key}: {unknown(sort, name, provided[sort])}"
                ruleset.complain(Fault(scene.file, (Scene.section, scene.id, *under), message, name))


def openings(ruleset: Ruleset) -> Iterator[tuple[str, Address, str]]:
    """Each scene that a module's start, a site or a room opens, after the file and place that name it."""
    yield from ((module.id, ("module", "start"), module.start) for module in ruleset.modules if module.start)
    sites = ruleset.one(Overland).sites
    yield from (("overland", ("overland", "sites"), site.scene) for site in sites if site.scene)
    for dungeon in ruleset[HandmadeDungeon].values():
        for key, room in dungeon.rooms.items():
            if room.scene:
                yield dungeon.file, (HandmadeDungeon.section, dungeon.id, "rooms", key, "scene"), room.scene

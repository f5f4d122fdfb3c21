"""What can be wrong with a module although each of its entries is well formed."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from rules.authoring import paths
from rules.authoring.limits import LONGEST_NAME
from rules.combat.monsters import Monster, StatBlock
from rules.combat.specials import Special
from rules.content.modules import Fault, Module
from rules.content.ruleset import STANDARD, Ruleset
from rules.content.schema import faults_in, unknown
from rules.engine.words import slug
from rules.hero.items import ItemKind
from rules.hero.traits import ConditionKind
from rules.story.cast import roster, words
from rules.story.cast.parts import Part
from rules.story.scenes.effects.encounters import StartFight
from rules.story.scenes.effects.story import Conclude, GoTo
from rules.story.scenes.effects.tale import EndTale
from rules.story.scenes.schema import Scene
from rules.story.tale.schema import Tale
from rules.text.phrases import PLAIN_BLANK
from rules.world.handmade import HandmadeDungeon
from rules.world.names import PlaceNames
from rules.world.tuning import Placing

# It leaves room for what is added to a name that is taken.
_LONGEST_PLACE = LONGEST_NAME - 20


def wrong_parts(ruleset: Ruleset, module: Module) -> Iterator[Fault]:
    # A companion is known by the condition that they lend, so no two can share one.
    unlent = set(module.keys(ConditionKind.section))
    for part in Part.defined_in(ruleset, module):
        address = (part.section, part.id)
        if part.id in roster.GROUPS:
            yield Fault("", address, "this id is already taken")
        if (part.sort == "companion") != bool(part.lends):
            yield Fault("", address, "a part has `lends` exactly when it is a companion")
        elif part.lends and part.lends not in unlent:
            yield Fault(
                "", (*address, "lends"), "it must be one of this module's conditions, lent by nobody else"
            )
        unlent.discard(part.lends or "")
        said = " ".join([part.fond, part.cold, *(line for lines in part.opinions.values() for line in lines)])
        for blank in sorted(set(PLAIN_BLANK.findall(said.lower())) - words.BLANKS):
            yield Fault("", address, unknown("blank", blank, words.BLANKS))


def wrong_place_names(tables: Mapping[str, Any]) -> Iterator[Fault]:
    """A module names only its own sites, so a seed makes the same world with it as without."""
    section, usual = PlaceNames.section, STANDARD.one(PlaceNames)
    if section not in tables:
        return
    own = {"words": {}, "patterns": {}, **tables[section]}
    known = {**usual.words, **own["words"]} if isinstance(own["words"], dict) else own["words"]
    try:
        names = PlaceNames.model_validate(own | {"words": known})
    except ValidationError as error:
        yield from faults_in(error, PlaceNames, "", (section,))
        return
    for key in (key for key in own["words"] if key in usual.words):
        yield Fault("", (section, "words", key), "this id is already taken")
    sites = [str(site["scene"]) for site in tables.get("overland", {}).get("sites", ())]
    longest = {key: max(listed, key=len, default="") for key, listed in names.words.items()}
    for key, patterns in names.patterns.items():
        address = (section, "patterns", key)
        made = [PLAIN_BLANK.sub(lambda blank: longest[blank[1]], each[:LONGEST_NAME]) for each in patterns]
        pieces = [*patterns, *(word for key in own["words"] for word in names.words[key])]
        if key in usual.patterns:
            yield Fault("", address, "this id is already taken")
        elif key not in sites:
            yield Fault("", address, unknown("site of this module with a scene", key, sites))
        elif not (patterns and all(each.strip() and each.isprintable() for each in pieces)):
            yield Fault("", address, "each pattern and word needs some letters, on one line")
        elif max(map(len, [*made, *patterns])) > _LONGEST_PLACE:
            yield Fault("", address, f"a name can come to at most {_LONGEST_PLACE} characters")


def wrong_sites(tables: Mapping[str, Any]) -> Iterator[Fault]:
    if tables["module"]["id"] in (module.id for module in STANDARD.modules):
        yield Fault("", ("module", "id"), "this id is already taken")
    for at, site in enumerate(tables.get("overland", {}).get("sites", ())):
        try:
            Placing.model_validate(site)
        except ValidationError as error:
            yield from faults_in(error, Placing, "", ("overland", "sites", at))


def wrong_things(ruleset: Ruleset, module: Module) -> Iterator[Fault]:
    items, specials = ruleset[ItemKind], ruleset[Special]
    icons = {"package", *(kind.icon for kind in STANDARD[ItemKind].values())}
    for kind in ItemKind.defined_in(ruleset, module):
        trained = kind.weapon.trains_as if kind.weapon else ""
        for what, name, known in (
            ("icon", kind.icon, icons),
            ("item", kind.leaves, items),
            ("item", trained, items),
        ):
            if name not in known and (name or what == "icon"):
                yield Fault("", (kind.section, kind.id), unknown(what, name, known), name)
    assaults = {key for key, special in specials.items() if special.assault and not special.spellbook}
    for special in Special.defined_in(ruleset, module):
        address = (special.section, special.id, "spellbook")
        if not all(special.spellbook):
            yield Fault("", address, "each level needs a spell")
        for name in (name for level in special.spellbook for name in level if name not in assaults):
            yield Fault("", address, unknown("assault", name, assaults), name)
    for key in module.keys(StatBlock.section):
        if not all(map(slug, ruleset[StatBlock][key].names)):
            yield Fault("", (StatBlock.section, key, "names"), "a name needs a letter or a digit")
    for key in module.keys(HandmadeDungeon.section):
        if key in ruleset[Scene]:
            yield Fault("", (HandmadeDungeon.section, key), "a scene has this id too")


def wrong_paths(ruleset: Ruleset, module: Module) -> Iterator[Fault]:
    scenes = paths.scenes_of(ruleset, module)
    for key in paths.traps(ruleset, module):
        yield Fault("", ("scenes", key), "this loops for ever: no choice that is open to everybody leads out")
    for key, scene in scenes.items():
        if any(other == key or key in ruleset[Scene][other].instead for other in scene.instead):
            yield Fault("", ("scenes", key, "instead"), "these scenes loop without a choice")
        for other in (other for other in scene.instead if ruleset[Scene][other].instead and other != key):
            yield Fault("", ("scenes", key, "instead"), f"{other!r} has an `instead` too, which could loop")
        for at, choice in enumerate(scene.choices):
            outcomes = [choice.then, *filter(None, [choice.fail])]
            for outcome in outcomes + [b for effect in choice.all_effects() for b in effect.branches()]:
                if outcome.find(Conclude) and (outcome.find(StartFight) or outcome.find(GoTo)):
                    message = "nothing can follow `the_end`. To end after a fight, put it in `won`"
                    yield Fault("", ("scenes", key, "choices", at), message)
    effects = [effect for scene in scenes.values() for effect in scene.all_effects()]
    if module.short_game and not (module.start and any(isinstance(each, Conclude) for each in effects)):
        yield Fault("", ("module", "short_game"), "a short game needs a `start`, and a choice with `the_end`")
    endings = {ending for tale in Tale.defined_in(ruleset, module) for ending in tale.endings}
    for name in (each.ending for each in effects if isinstance(each, EndTale) and each.ending not in endings):
        yield Fault("", ("scenes",), unknown("tale's ending", name, endings), name)


def doubts_about(ruleset: Ruleset, module: Module) -> Iterator[Fault]:
    scenes, reached = paths.scenes_of(ruleset, module), paths.depths(ruleset, module)
    read = {link.name for scene in scenes.values() for link in scene.relies_on()}
    for key, scene in scenes.items():
        if key not in reached:
            yield Fault("", ("scenes", key), "nothing leads to this scene")
        for link in scene.provides():
            if link.sort == "codeword" and link.name not in read and not module.keys("fates"):
                yield Fault(
                    "", ("scenes", key), f"the codeword {link.name!r} is given but never tested", link.name
                )
    for key in module.keys(StatBlock.section):
        if key not in ruleset[Monster]:
            name = slug(ruleset[StatBlock][key].names[0])
            yield Fault(
                "", ("monsters", key), f"a monster is known by its name, so fights must call it {name!r}"
            )

"""Entries for classes, abilities, spells and conditions."""

from collections.abc import Callable, Iterator

from game.reference.entries import Article, line, link, links, paragraphs
from game.reference.items import make_name
from rules.content.ruleset import STANDARD
from rules.hero.classes import Ability, HeroClass, Spell
from rules.hero.items import ItemKind, Make
from rules.hero.traits import ConditionKind, Traits
from rules.text.grammar import count, listed
from rules.text.mentions import sentence
from rules.town import services
from rules.town.trainers import SPELL_COST

_ENDINGS = {
    "disease": (
        "Diseases",
        "[Cure](spell/cure), a [potion of curing](item/potion-of-curing) or a healer"
        f" ({services.HEALER} gold) ends it.",
    ),
    "curse": ("Curses", f"A [temple](topic/town) lifts it for {services.LIFT_CURSE} gold."),
    "fatigue": ("On the road", "A day's rest, or a night at an [inn](topic/town), ends it."),
    "hunger": ("On the road", "A meal, or a night at an [inn](topic/town), ends it."),
    "other": ("For better or worse", ""),
}
_HINDRANCE = "A [hindrance](topic/dice) takes away one free die or, failing that, adds 1 to the difficulty."


def classes() -> Iterator[Article]:
    for calling in STANDARD[HeroClass].values():
        body = paragraphs(
            line("An extra die for", links("ability", (STANDARD[Ability][key] for key in calling.abilities))),
            line(
                "Above ground, also", links("ability", (STANDARD[Ability][key] for key in calling.outdoors))
            ),
            line("An extra die in melee against", (f"{kind} foes" for kind in calling.fights)),
            line("Stunts", (f"[{sentence(s.replace('-', ' '))}](topic/fight)" for s in calling.stunts)),
            line("Spells", links("spell", (STANDARD[Spell][key] for key in calling.spells))),
            f"**Spells:** any {calling.chooses} [wizard spells](spell)." if calling.chooses else "",
            "Loses 1 less Will to each day's [travel](topic/wilds)." if calling.hardy else "",
            line("Suggested weapon", [link("item", STANDARD[ItemKind][calling.weapon])]),
        )
        yield Article(
            "class", calling.id, calling.name, calling.text, body=body, emblem=f"class/{calling.id}"
        )


def abilities() -> Iterator[Article]:
    return map(_ability, sorted(STANDARD[Ability].values(), key=lambda ability: ability.name))


def spells() -> Iterator[Article]:
    return map(_spell, STANDARD[Spell].values())


def conditions() -> Iterator[Article]:
    for kind in STANDARD[ConditionKind].values():
        group, ending = _ENDINGS.get(kind.sort, _ENDINGS["other"])
        if kind.id == services.HATTIES_CURSE:
            ending = "While the [town trades](topic/supplement-trades) are in play, no temple will lift it."
        lasts = count(kind.days, "day") if kind.days else ""
        if kind.keeps:
            lasts = "Through the day of your next fight"
        effects = listed(kind.traits.effects())
        body = paragraphs(
            f"{sentence(effects)}." if kind.text and effects else "",
            _HINDRANCE if kind.traits.hinders else "",
            ending,
        )
        summary = f"{sentence(kind.effect).rstrip('.')}."
        facts = (("Lasts", lasts or "Until ended"),)
        yield Article("condition", kind.id, kind.name, summary, group, lasts, "activity", facts, body)


def _ability(ability: Ability) -> Article:
    key = ability.id
    holders = [
        link("class", calling) + (" above ground" if key in calling.outdoors else "")
        for calling in STANDARD[HeroClass].values()
        if key in calling.abilities + calling.outdoors
    ]
    spells = links("spell", (spell for spell in STANDARD[Spell].values() if key in spell.passes))
    body = paragraphs(
        line("Comes with", holders),
        line("Passed with no roll by", [*spells, *_gear(lambda traits: key in traits.passes)]),
        line("Helped by", _gear(lambda traits: key in traits.helps)),
        line("Lets you use", _gear(lambda traits: key == traits.needs)),
        line(
            "Lets you learn",
            links("spell", (spell for spell in STANDARD[Spell].values() if spell.school == key)),
        ),
        "Having an ability adds a die to its [tests](topic/dice). Anyone can learn it from a trainer.",
    )
    cost = f"{ability.cost} XP"
    return Article("ability", key, ability.name, ability.text, "", cost, "", (("To learn", cost),), body)


def _spell(spell: Spell) -> Article:
    school = STANDARD[Ability][spell.school]
    body = paragraphs(
        line("Passes", links("ability", (STANDARD[Ability][key] for key in spell.passes))),
        line("Learning it needs", [link("ability", school)]),
        line("Also cast by", _gear(lambda traits: spell.id in traits.casts)),
    )
    facts = (("To cast", "1 Will"), ("To learn", f"{SPELL_COST} XP"))
    return Article("spell", spell.id, spell.name, spell.text, school.name, "", "sparkles", facts, body)


def _gear(wanted: Callable[[Traits], bool]) -> list[str]:
    """Links to the items and enchantments whose traits are wanted."""
    return [
        *links("item", (kind for kind in STANDARD[ItemKind].values() if wanted(kind.traits))),
        *(f"[{make_name(make)}](make/{make.id})" for make in STANDARD[Make].values() if wanted(make.traits)),
    ]

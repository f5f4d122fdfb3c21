"""Entries for classes, abilities, spells and conditions."""

from collections.abc import Callable, Iterator

from game.reference.entries import Entry, line, link, links, paragraphs
from game.reference.goods import make_name
from rules.hero.classes import ABILITIES, CLASSES, SPELLS, Ability, Spell
from rules.hero.items import ITEMS, MAKES
from rules.hero.traits import CONDITIONS, Traits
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


def classes() -> Iterator[Entry]:
    for calling in CLASSES.values():
        body = paragraphs(
            line("An extra die for", links("ability", (ABILITIES[key] for key in calling.abilities))),
            line("Above ground, also", links("ability", (ABILITIES[key] for key in calling.outdoors))),
            line("An extra die in melee against", (f"{kind} foes" for kind in calling.fights)),
            line("Stunts", (f"[{sentence(s.replace('-', ' '))}](topic/fight)" for s in calling.stunts)),
            line("Spells", links("spell", (SPELLS[key] for key in calling.spells))),
            f"**Spells:** any {calling.chooses} [wizard spells](spell)." * bool(calling.chooses),
            "Loses 1 less Will to each day's [travel](topic/wilds)." * calling.hardy,
            line("Suggested weapon", [link("item", ITEMS[calling.weapon])]),
        )
        yield Entry("class", calling.id, calling.name, calling.text, icon=calling.icon, body=body)


def abilities() -> Iterator[Entry]:
    return map(_ability, sorted(ABILITIES.values(), key=lambda ability: ability.name))


def spells() -> Iterator[Entry]:
    return map(_spell, SPELLS.values())


def conditions() -> Iterator[Entry]:
    for kind in CONDITIONS.values():
        group, ending = _ENDINGS.get(kind.sort, _ENDINGS["other"])
        if kind.id == services.HATTIES_CURSE:
            ending = "While the [town trades](topic/supplement-trades) are in play, no temple will lift it."
        lasts = count(kind.days, "day") if kind.days else ""
        if kind.keeps:
            lasts = "Through the day of your next fight"
        effects = listed(kind.traits.effects())
        body = paragraphs(
            f"{sentence(effects)}." * bool(kind.text and effects),
            _HINDRANCE * bool(kind.traits.hinders),
            ending,
        )
        summary = f"{sentence(kind.effect).rstrip('.')}."
        facts = (("Lasts", lasts or "Until ended"),)
        yield Entry("condition", kind.id, kind.name, summary, group, lasts, "activity", facts, body)


def _ability(ability: Ability) -> Entry:
    key = ability.id
    holders = [
        link("class", calling) + " above ground" * (key in calling.outdoors)
        for calling in CLASSES.values()
        if key in calling.abilities + calling.outdoors
    ]
    spells = links("spell", (spell for spell in SPELLS.values() if key in spell.passes))
    body = paragraphs(
        line("Comes with", holders),
        line("Passed with no roll by", [*spells, *_gear(lambda traits: key in traits.passes)]),
        line("Helped by", _gear(lambda traits: key in traits.helps)),
        line("Lets you use", _gear(lambda traits: key == traits.needs)),
        line("Lets you learn", links("spell", (spell for spell in SPELLS.values() if spell.school == key))),
        "Having an ability adds a die to its [tests](topic/dice). Anyone can learn it from a trainer.",
    )
    cost = f"{ability.cost} XP"
    return Entry("ability", key, ability.name, ability.text, "", cost, "", (("To learn", cost),), body)


def _spell(spell: Spell) -> Entry:
    school = ABILITIES[spell.school]
    body = paragraphs(
        line("Passes", links("ability", (ABILITIES[key] for key in spell.passes))),
        line("Learning it needs", [link("ability", school)]),
        line("Also cast by", _gear(lambda traits: spell.id in traits.casts)),
    )
    facts = (("To cast", "1 Will"), ("To learn", f"{SPELL_COST} XP"))
    return Entry("spell", spell.id, spell.name, spell.text, school.name, "", "sparkles", facts, body)


def _gear(wanted: Callable[[Traits], bool]) -> list[str]:
    """Links to the items and enchantments whose traits are wanted."""
    return [
        *links("item", (kind for kind in ITEMS.values() if wanted(kind.traits))),
        *(f"[{make_name(make)}](make/{make.id})" for make in MAKES.values() if wanted(make.traits)),
    ]

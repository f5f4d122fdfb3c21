"""Entries for monsters, their specials and traps."""

from collections.abc import Iterator

from game.drawing.emblems import choose
from game.reference.entries import Article, line, link, links, paragraphs
from rules.campaign.fog import DANGER
from rules.combat.monsters import Monster, StatBlock
from rules.combat.specials import Special
from rules.combat.traps import Trap
from rules.content.ruleset import STANDARD
from rules.encounters.approaches import Approach
from rules.encounters.wanderers import Wandering
from rules.engine.words import slug
from rules.hero.classes import Ability, HeroClass
from rules.hero.items import ItemKind
from rules.text.grammar import listed
from rules.text.mentions import sentence

_GROUPS = {
    "humanoid": "Humanoids",
    "animal": "Animals",
    "plant": "Plants",
    "demon": "Demons",
    "monster": "Monsters",
}


def monsters() -> Iterator[Article]:
    alike = {slug(name): block.names for block in STANDARD[StatBlock].values() for name in block.names}
    for monster in sorted(STANDARD[Monster].values(), key=lambda each: (each.experience, each.name)):
        specials = monster.its_specials
        ways = (way for way in STANDARD[Approach].values() if way.suits(monster))
        twins = (STANDARD[Monster][slug(name)] for name in alike[monster.id] if name != monster.name)
        body = paragraphs(
            *(f"- **{link('special', special)}.** {_does(special)}" for special in specials),
            "It may flee when hurt: see [morale](topic/fight)." if monster.morale else "",
            line("An extra die against it", _classes(monster.rerolled_by)),
            line("Ways round it", links("ability", (STANDARD[Ability][way.ability] for way in ways))),
            line("Wanders", _haunts(monster)),
            line("Fights just like", links("monster", twins)),
        )
        facts = (
            ("Hit it on", f"{monster.difficulty}+"),
            ("Vitality", str(monster.vitality)),
            ("XP", monster.worth),
            ("Morale", str(monster.morale or "")),
        )
        names = "".join(f" {special.name}." for special in specials)
        summary = (
            f"{sentence(listed(monster.types))}, hit on {monster.difficulty}+, {monster.vitality} Vitality."
        )
        group, worth = _GROUPS.get(monster.types[0], sentence(monster.types[0])), f"{monster.worth} XP"
        yield Article(
            "monster",
            monster.id,
            monster.name,
            summary + names,
            group,
            worth,
            "",
            facts,
            body,
            choose(monster),
        )


def specials() -> Iterator[Article]:
    for special in sorted(STANDARD[Special].values(), key=lambda each: each.name):
        owners = links(
            "monster", (each for each in STANDARD[Monster].values() if special.id in each.specials)
        )
        body = paragraphs(
            _does(special), line("Found in", owners) or "Only a monster from your workshop has it."
        )
        yield Article("special", special.id, special.name, special.text, icon="zap", body=body)


def traps() -> Iterator[Article]:
    for trap in STANDARD[Trap].values():
        body = paragraphs(
            f"*{trap.text}*",
            line(
                "An extra die to [spot](ability/perception) and [disarm](ability/disarming)",
                _classes(trap.classes),
            ),
            f"[Dodging](ability/dodging) it needs {trap.difficulty}+." if trap.dodge else "",
            "It deals 2 on a Fate roll of 1–3." if trap.heavy else "",
            "[Dispel](spell/dispel) cancels it." if trap.rune else "",
            line(
                "Disarm it and keep", [link("item", STANDARD[ItemKind][trap.salvage])] if trap.salvage else []
            ),
            "See [how traps are met](topic/scene).",
        )
        facts = (("Spot or disarm on", f"{trap.difficulty}+"), ("XP for disarming", str(trap.experience)))
        summary, group = f"Costs you {trap.effect}.", "Magical" if trap.magical else "Mechanical"
        yield Article(
            "trap", trap.id, trap.name, summary, group, f"{trap.experience} XP", "triangle-alert", facts, body
        )


def _does(special: Special) -> str:
    save = special.assault and special.assault.save
    helped = f" An extra die for: {', '.join(_classes(save.classes))}." if save and save.classes else ""
    return f"{special.text}{helped}"


def _classes(ids: tuple[str, ...]) -> list[str]:
    return links("class", (STANDARD[HeroClass][key] for key in ids))


def _haunts(monster: Monster) -> Iterator[str]:
    for terrain, tiers in STANDARD.one(Wandering).wilds.items():
        met = [
            danger
            for danger, groups in zip(DANGER, tiers, strict=True)
            if any(monster.id in g for g in groups)
        ]
        if met:
            yield f"{listed(met)} {terrain}"

"""What monsters can do besides hit."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal

from rules.content.ruleset import STANDARD
from rules.content.schema import Content, Definition, id_of
from rules.hero.classes import ABILITIES, AbilityId, ClassId, Energy
from rules.hero.items import Edge
from rules.hero.traits import CONDITIONS, ConditionId
from rules.text.grammar import listed
from rules.text.mentions import sentence

Quality = Literal["enchanted", "silver", "bludgeoning"]
Mood = Literal["hostile", "unfriendly", "indifferent", "talkative"]
SPELLS_A_LEVEL = 2


class Save(Content):
    ability: AbilityId
    difficulty: int
    classes: tuple[ClassId, ...] = ()


class Assault(Content):
    """Harm that comes without a hit. A save or a Fate roll, if it has one, avoids it."""

    says: str
    # "first" is before the hero's opening action, and "opening" after it.
    when: Literal["first", "opening", "round"] = "round"
    start: int = 1
    every: int = 1
    # The last round in which it comes, or 0 if it never runs out.
    until: int = 0
    save: Save | None = None
    fate: int = 0
    vitality: int = 0
    will: int = 0
    energy: Energy | None = None
    # The most rounds for which the hero cannot act. Above 1, a die says how many.
    dazes: int = 0
    # A waterskin cuts those rounds to one.
    washes_off: bool = False
    # Melee tests against the foe are hindered until one is passed.
    hides: bool = False
    # It takes the place of the foe's attack in that round.
    instead: bool = False
    gaze: bool = False
    # Dispel cancels a spell, and ends a lingering one for good.
    spell: bool = False
    lingers: bool = False

    def due(self, round_: int) -> bool:
        in_season = self.when == "round" and self.start <= round_ <= (self.until or round_)
        return in_season and (round_ - self.start) % self.every == 0


class Venom(Content):
    """Poison that lands after the fight: once, or with `fate`, for each hit whose Fate roll falls short."""

    vitality: int
    will: int = 0
    fate: int = 0


class Contagion(Content):
    """A disease that takes hold after the fight, and the test that keeps it out."""

    disease: ConditionId
    save: Save


class Powers(Content):
    """The typed behaviours of one special, or of all of a monster's together."""

    damage: int = 1
    heavy: bool = False
    energy: Energy | None = None
    drains: bool = False
    venom: Venom | None = None
    # None takes full damage from any weapon.
    resists_unless: tuple[Quality, ...] | None = None
    brittle: Edge | Literal["any"] | None = None
    weakness: Energy | None = None
    # The Fate roll that a spell cast on it needs.
    counters: int = 0
    mends: Literal["always", "unburned"] | None = None
    # Its first hit is a touch for 1, and the test comes after the fight.
    infection: Contagion | None = None
    # Tested each round in place of its attack, until one side has won the grapple twice.
    fusion: Contagion | None = None
    # Specials, by spell level. In place of its attacks it casts some of each level, chosen at random.
    spellbook: tuple[tuple[str, ...], ...] = ()
    # Each mood that it can be met in, with the highest 2d6 that gives it.
    reactions: tuple[tuple[int, Mood], ...] = ()
    # It cannot be ambushed or sneaked past.
    watchful: bool = False
    # Its hit hinders the next melee test against it.
    worries: bool = False


class Special(Powers, Definition):
    section, prefix = "specials", "special"

    name: str
    assault: Assault | None = None

    @property
    def text(self) -> str:
        return " ".join(_describe(self))


SPECIALS = STANDARD[Special]
SpecialId = Annotated[str, id_of(Special, "special")]
_NO_POWERS = Powers.model_construct()


@cache
def powers_of(specials: tuple[str, ...]) -> Powers:
    given = (SPECIALS[special] for special in specials)
    fields = {key: getattr(s, key) for s in given for key in s.model_fields_set if key in Powers.model_fields}
    return _NO_POWERS.model_copy(update=fields)


@cache
def assaults_of(specials: tuple[str, ...]) -> tuple[tuple[str, Assault], ...]:
    return tuple((SPECIALS[key].name, assault) for key in specials if (assault := SPECIALS[key].assault))


def spans(reactions: tuple[tuple[int, Mood], ...]) -> Iterator[tuple[range, Mood]]:
    """The totals of 2d6 that give each mood."""
    lowest = 2
    for highest, mood in reactions:
        yield range(lowest, highest + 1), mood
        lowest = highest + 1


def _describe(special: Special) -> Iterator[str]:
    if special.damage > 1:
        yield f"Its hits deal {special.damage}."
    if special.heavy:
        yield "Its hits deal 2 on a Fate roll of 1–3."
    if special.energy:
        yield f"Its hits are {special.energy} damage."
    if special.drains:
        yield "It heals 1 with each hit that costs you Vitality."
    if venom := special.venom:
        trigger = (
            f"Each hit, on a Fate roll under {venom.fate}," if venom.fate else "If it hits you at all, it"
        )
        yield f"{trigger} leaves poison that costs {_losses(venom.vitality, venom.will)} after the fight."
    if special.resists_unless is not None:
        qualities = listed(special.resists_unless, "or")
        unless = f", unless your weapon is {qualities}" if qualities else ""
        yield f"Your hits deal 1 less on a Fate roll of 1–3{unless}."
    if special.brittle:
        kind = "All" if special.brittle == "any" else sentence(special.brittle)
        yield f"{kind} weapons deal 1 more on a Fate roll of 4+."
    if special.weakness:
        yield f"{sentence(special.weakness)} deals it double damage."
    if special.counters:
        yield f"A spell cast on it needs a Fate roll of {special.counters}+."
    if special.mends:
        rounds = "each round" if special.mends == "always" else "a round in which it was hurt but not burned"
        yield f"After {rounds}, it heals 1 on a Fate roll of 1–3."
    if infection := special.infection:
        yield "Its first hit is a touch, which deals only 1."
        yield f"If that lands, pass {_test(infection.save)} after the fight or {_catch(infection)}."
    if fusion := special.fusion:
        yield f"It grapples instead of attacking: test {_test(fusion.save)}. Pass twice and it gives up."
        yield f"Fail twice first and it pours itself into you: it leaves the fight, and you {_catch(fusion)}."
    if special.spellbook:
        yield f"Instead of attacking it casts a spell a round: {SPELLS_A_LEVEL} of each level, at random."
    for level, keys in enumerate(special.spellbook, 1):
        for name, assault in assaults_of(keys):
            yield f"{name} (level {level}): {_effect(assault)}."
    if special.reactions:
        moods = (
            f"{mood} on {totals[0]}{f'–{totals[-1]}' if len(totals) > 1 else ''}"
            for totals, mood in spans(special.reactions)
        )
        yield f"Greet it, and 2d6 give its mood: {listed(moods)}."
    if special.watchful:
        yield "It is never surprised, so it cannot be ambushed or sneaked past."
    if special.worries:
        yield "Once it hits you, your melee tests against it are hindered until you pass one."
    if special.assault:
        yield _describe_assault(special.assault)


def _describe_assault(assault: Assault) -> str:
    when = {"first": "Before you can act", "opening": "As the fight opens", "round": _rounds(assault)}
    text = f"{when[assault.when]}, {_effect(assault)}."
    if assault.instead:
        text += " It does not attack in the same round."
    if assault.washes_off:
        text += " With a waterskin to wash in, you lose only one round."
    if assault.gaze:
        text += " Shut your eyes to be safe from it, at +2 difficulty."
    return text


def _effect(assault: Assault) -> str:
    if assault.dazes:
        text = f"you cannot act for {f'1–{assault.dazes} rounds' if assault.dazes > 1 else 'a round'}"
    elif assault.hides:
        text = "your melee tests against it are hindered until you pass one"
    else:
        text = f"you lose {_losses(assault.vitality, assault.will)}"
    if assault.energy:
        text += f" to {assault.energy}"
    if assault.save:
        text += f" unless you pass {_test(assault.save)}"
    if assault.fate:
        text += f" unless a Fate roll shows {assault.fate}+"
    return text


def _rounds(assault: Assault) -> str:
    if assault.start == assault.until:
        return f"After round {assault.start}"
    rounds = "each round" if assault.every == 1 else f"one round in {assault.every}"
    start = f", from round {assault.start}" if assault.start > 1 else ""
    return f"After {rounds}{start}{f' up to round {assault.until}' if assault.until else ''}"


def _test(save: Save) -> str:
    return f"{ABILITIES[save.ability].name.lower()} at {save.difficulty}"


def _catch(contagion: Contagion) -> str:
    kind = CONDITIONS[contagion.disease]
    return f"catch a disease ({kind.name.lower()}: {kind.effect})"


def _losses(vitality: int, will: int) -> str:
    return listed(f"{points} {score}" for points, score in ((vitality, "Vitality"), (will, "Will")) if points)

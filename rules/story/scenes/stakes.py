"""What a choice's button says: its price, its test, what it is for and what could go wrong."""

from collections.abc import Callable, Iterator
from itertools import islice

from rules.combat.monsters import band, describe
from rules.combat.traps import TRAPS
from rules.engine.moves import short_of
from rules.hero import health, magic, pack, pools, sickness
from rules.hero.classes import ABILITIES, SPELLS
from rules.hero.hero import Hero
from rules.hero.items import ITEMS, Item
from rules.hero.pools import Test
from rules.hero.traits import CONDITIONS
from rules.story.scenes.schema import Choice, Outcome, Price, Trial
from rules.text.grammar import count, listed, tally
from rules.text.mentions import sentence

_PRIZES_NAMED = 2


def test_for(hero: Hero, trial: Trial) -> Test:
    edges = (
        *(ITEMS[kind].name for kind in trial.items if hero.find(kind)),
        *(sentence(word.replace("-", " ")) for word in trial.codewords if word in hero.codewords),
    )
    return Test(
        trial.ability, trial.difficulty, "", trial.classes, edges, trial.starred, humanoid=trial.humanoid
    )


def free_pass(hero: Hero, trial: Trial) -> Item | None:
    return next(filter(None, map(hero.find, trial.automatic)), None)


def cannot_pay(hero: Hero, choice: Choice) -> str:
    price, lesson = choice.pay, choice.then
    if lesson.learn and price.xp and hero.has(lesson.learn):
        return "You know this already."
    if lesson.learn_spell and price.xp and lesson.learn_spell in hero.spells:
        return "You know this already."
    if price.item:
        item = hero.find(price.item)
        if refusal := pack.fatal(hero, item) if item else f"You need {Item(price.item).phrase}.":
            return refusal
    return (
        short_of(hero.gold, price.gold)
        or short_of(hero.xp, price.xp, "XP")
        or short_of(hero.will, price.will, "Will")
    )


def cheapest_casting(hero: Hero, spell: str) -> magic.Casting | None:
    """An item's daily use, then memory, then something that gets used up."""

    def cost(casting: magic.Casting) -> tuple[int, int]:
        daily = casting.item is not None and casting.item.traits.uses.endswith("a-day")
        return casting.xp, 0 if daily else 2 if casting.item else 1

    return min(magic.castings(hero, [SPELLS[spell]]), key=cost, default=None)


def describe_choice(hero: Hero, choice: Choice) -> tuple[str, float | None]:
    """The hint, and the chance of success if there is a roll."""
    parts, chance = [], None
    if price := listed(_price(hero, choice.pay)):
        parts.append(price)
    if choice.test and (item := free_pass(hero, choice.test)):
        parts.append(f"No roll, with your {item.noun}")
    elif choice.test:
        words, chance = pools.preview(hero, test_for(hero, choice.test))
        parts.append(words)
    elif choice.luck:
        pool = pools.fate_pool(hero, choice.luck)
        parts.append(f"Fate roll {pool.summary}")
        chance = pool.chance
    if choice.then.learn:
        parts.append(f"Learn {ABILITIES[choice.then.learn].name.lower()}")
    will, proviso = hero.will - choice.pay.will, "" if chance is None else ", if you succeed"
    if tolls := listed(_tolls(choice.then, will)):
        parts.append(f"Costs {tolls}{proviso}")
    if troubles := listed(_troubles(hero, choice.then)):
        parts.append(f"Means {troubles}{proviso}")
    # A choice with no stake keeps its surprise, and so does not give away a riddle.
    if parts and (prize := listed(islice(_prizes(hero, choice.then), _PRIZES_NAMED))):
        parts.append(f"{'Brings' if chance is None and not choice.then.fight else 'Could win'} {prize}")
    if chance is not None and chance < 1 and choice.fail:
        tolls = listed(_tolls(choice.fail, will))
        if risk := listed(filter(None, (tolls and f"losing {tolls}", *_troubles(hero, choice.fail)))):
            parts.append(f"Risks {risk}")
    if choice.warning:
        parts.append(choice.warning)
    return ". ".join(map(sentence, parts)) or _plain(hero, choice.then), chance


def _plain(hero: Hero, outcome: Outcome) -> str:
    """For a choice with no price, roll or loss. It promises nothing about the scene that follows."""
    if outcome.goto:
        return "The story goes on"
    if outcome.quest:
        return "Costs nothing, and may bring work"
    heal = (outcome.heal + hero.half_healed) // 2 if hero.gear.half_healing else outcome.heal
    vitality, will = min(heal, hero.healable), min(outcome.calm, hero.max_will - hero.will)
    if mends := listed(_amounts((vitality, "Vitality"), (will, "Will"))):
        return f"Costs nothing, and restores {mends}"
    return "Costs nothing, and needs no roll"


def could_kill(hero: Hero, choice: Choice) -> bool:
    will = hero.will - choice.pay.will
    outcomes = filter(None, (choice.then, choice.fail))
    return any(
        _worst_harm(each) + max(0, each.strain - will) >= sickness.lowest_vitality(hero, each.days)
        for each in outcomes
    )


def _worst_harm(outcome: Outcome) -> int:
    trap = TRAPS[outcome.trap] if outcome.trap else None
    return outcome.harm + (trap.vitality + trap.heavy if trap else 0)


def _amounts(*amounts: tuple[int, str]) -> Iterator[str]:
    return (f"{amount} {what}" for amount, what in amounts if amount > 0)


def _price(hero: Hero, price: Price) -> Iterator[str]:
    yield from _amounts((price.gold, "gold"), (price.xp, "XP"), (price.will, "Will"))
    if price.item:
        yield f"uses your {Item(price.item).noun}"
    if price.spell and (casting := cheapest_casting(hero, price.spell)):
        yield f"{casting.spell.name} ({casting.hint})"


def _prizes(hero: Hero, outcome: Outcome) -> Iterator[str]:
    """The kinds of thing to be had, best first. Amounts, codewords and titles are left to be found out."""
    won = outcome.fight.won if outcome.fight else None
    gains = (outcome, won) if won else (outcome,)
    kinds: dict[str, Callable[[Outcome], object]] = {
        "treasure": lambda gain: gain.treasure,
        "gold": lambda gain: gain.gold > 0,
        "gems": lambda gain: gain.gems,
        "Fate": lambda gain: gain.fate > 0,
        "a spell": lambda gain: gain.learn_spell and gain.learn_spell not in hero.spells,
        "XP": lambda gain: gain.xp,
        "a cure": lambda gain: gain.cure and health.ailments(hero, gain.cure),
        "healing": lambda gain: (gain.heal or gain.soak) and hero.healable,
        "Will": lambda gain: gain.calm and hero.strain,
        "food": lambda gain: "food" in gain.give,
        "gear": lambda gain: set(gain.give) - {"food", "empty-waterskin"},
        "a boon": lambda gain: gain.condition and CONDITIONS[gain.condition].is_boon,
        "work": lambda gain: gain.quest,
        "directions": lambda gain: gain.reveal or gain.points_to,
    }
    return (kind for kind, given in kinds.items() if any(map(given, gains)))


def _tolls(outcome: Outcome, will: int) -> Iterator[str]:
    """Will that the hero has not got comes off Vitality."""
    short = max(0, outcome.strain - max(0, will))
    yield from _amounts(
        (outcome.harm + short, "Vitality (for want of Will)" if short else "Vitality"),
        (outcome.strain - short, "Will"),
        (-outcome.gold, "gold"),
        (-outcome.fate, "Fate"),
    )
    if outcome.days:
        yield count(outcome.days, "day")
    if outcome.points:
        yield f"{outcome.points:g} of the day's points"


def _troubles(hero: Hero, outcome: Outcome) -> Iterator[str]:
    for kind in filter(hero.find, dict.fromkeys(outcome.take)):
        yield f"losing your {Item(kind).noun}"
    if outcome.condition and CONDITIONS[outcome.condition].traits.hinders:
        yield f"a hindrance ({CONDITIONS[outcome.condition].name.lower()})"
    elif outcome.condition and CONDITIONS[outcome.condition].sort == "fatigue":
        yield f"being {CONDITIONS[outcome.condition].name.lower()}"
    if outcome.trap:
        yield "a trap"
    if clash := outcome.fight:
        foes = filter(None, (describe(band(clash.foes)), *tally(["henchfreak"] * clash.henchfreaks)))
        yield f"{'meeting' if clash.avoidable else 'a fight with'} {listed(foes)}"

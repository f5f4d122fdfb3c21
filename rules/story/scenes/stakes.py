"""What a choice's button says: its price, its test, what it is for and what could go wrong."""

from collections.abc import Iterator
from typing import get_args

from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.engine.moves import short_of
from rules.engine.stakes import Amounts, Check, Prize, Stakes
from rules.hero import magic, pack, pools
from rules.hero.classes import Spell
from rules.hero.hero import Hero
from rules.hero.items import Item, ItemKind
from rules.hero.pools import Test
from rules.hero.traits import ConditionKind
from rules.story.cast import roster
from rules.story.scenes import needs
from rules.story.scenes.effects.hero import Learn
from rules.story.scenes.effects.story import GoTo
from rules.story.scenes.outcome import Prospect
from rules.story.scenes.schema import Choice, ChoiceTest
from rules.text.grammar import percent
from rules.text.mentions import sentence

_PRIZES_NAMED = 2


def test_for(hero: Hero, trial: ChoiceTest) -> Test:
    edges = (
        *(hero.ruleset[ItemKind][kind].name for kind in trial.items if hero.find(kind)),
        *(sentence(word.replace("-", " ")) for word in trial.codewords if word in hero.codewords),
    )
    return Test(
        trial.ability,
        trial.difficulty,
        classes=trial.classes,
        edges=edges,
        starred=trial.starred,
        humanoid=trial.humanoid,
        two_edged=True,
    )


def free_pass(hero: Hero, trial: ChoiceTest) -> Item | None:
    return next(filter(None, map(hero.find, trial.automatic)), None)


def companion_supplies(game: Game, item: str) -> bool:
    """One who carries the light has a torch to spare."""
    part = roster.companion_part(game) if item == "torch" else None
    return bool(part and part.lends and game.ruleset[ConditionKind][part.lends].traits.light)


def cannot_pay(game: Game, choice: Choice) -> str:
    hero, price = game.hero, choice.pay
    if price.xp and (lesson := choice.then.find(Learn)) and lesson.known(game):
        return "You know this already."
    if price.item and not companion_supplies(game, price.item):
        item = hero.find(price.item)
        if item is None:
            return f"You need {hero.item(price.item).phrase}."
        if refusal := pack.fatal(hero, item):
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

    return min(magic.castings(hero, [hero.ruleset[Spell][spell]]), key=cost, default=None)


def weigh(game: Game, choice: Choice, who: Person | None = None) -> tuple[Stakes, list[str]]:
    """Its stakes, and notes of what they cannot say."""
    hero, pay = game.hero, choice.pay
    price, notes = Amounts(will=pay.will, gold=pay.gold, xp=pay.xp), []
    if pay.spell and (casting := cheapest_casting(hero, pay.spell)):
        price = price.plus(casting.price)
        notes.append(f"Casts {casting.spell.name}" + (f" ({casting.note})" if casting.note else ""))
    borrowed = bool(pay.item and companion_supplies(game, pay.item))
    notes += ["Your companion has one"] if borrowed else []
    check, then = _check(hero, choice), choice.then.prospect(game, who)
    fail = choice.fail.prospect(game, who) if choice.fail and check and check.chance < 1 else Prospect()
    will = max(0, hero.will - price.will)
    notes += then.notes
    stakes = Stakes(
        price=price,
        uses=(hero.item(pay.item).noun,) if pay.item and not borrowed else (),
        check=check,
        toll=_borne(then.loss, will),
        troubles=tuple(then.troubles),
        risk=_borne(fail.loss, will),
        dangers=tuple(fail.troubles),
    )
    if not (any(stakes) or notes or choice.warning):
        return _free(then)
    stakes = stakes._replace(prizes=_best_prizes(then))
    if check and check.chance < 1 and not (stakes.prizes or stakes.risk or stakes.dangers or choice.warning):
        notes.append(
            "Success may help later, and failure does not hurt" if then.lingers else "Failure does not hurt"
        )
    if max(then.loss.will, fail.loss.will) > will:
        notes.append("Will that you lack comes off Vitality")
    if choice.warning:
        notes += [choice.warning, *_roll_to_come(game, choice, who)]
    return stakes, notes


def _roll_to_come(game: Game, choice: Choice, who: Person | None) -> Iterator[str]:
    """For a choice that leads to a scene with no way round a roll."""
    goto = choice.then.find(GoTo)
    for scene in needs.open_among(game, goto.goto, who)[:1] if goto and not goto.shuffle else ():
        open_ = (
            each for each in scene.choices if needs.met(game, each.needs, who) and not cannot_pay(game, each)
        )
        checks = [_check(game.hero, each) for each in open_]
        if checks and all(checks):
            best = max(filter(None, checks), key=lambda check: check.chance)
            yield f"Your best chance at the roll to come is {percent(best.chance)}"


def _check(hero: Hero, choice: Choice) -> Check | None:
    if choice.test:
        check, item = pools.check(hero, test_for(hero, choice.test)), free_pass(hero, choice.test)
        return check._replace(chance=1.0, automatic=item.noun) if item else check
    return pools.fate_check(hero, choice.luck) if choice.luck else None


def _borne(loss: Amounts, will: int) -> Amounts:
    """By a hero with this much Will."""
    short = max(0, loss.will - will)
    return loss._replace(vitality=loss.vitality + short, will=loss.will - short)


def _best_prizes(then: Prospect) -> tuple[Prize, ...]:
    return tuple(prize for prize in get_args(Prize) if prize in then.prizes)[:_PRIZES_NAMED]


def _free(then: Prospect) -> tuple[Stakes, list[str]]:
    """Healing is given as a figure, and anything else only by its kind."""
    if then.mends:
        then.prizes -= {"healing", "will"}
    note = "No cost today, but it will be remembered" if then.lingers else "Costs nothing"
    stakes = Stakes(gain=then.mends, prizes=_best_prizes(then))
    return stakes, ["The story goes on" if then.goes_on else note]

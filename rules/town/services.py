"""The inn, the healer and the temple."""

from collections.abc import Iterator

from rules.campaign import calendar, fog
from rules.campaign.forecast import forecast
from rules.campaign.game import Game
from rules.engine.moves import Act, Move, Role, do, short_of
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import health
from rules.hero.hero import Hero
from rules.hero.traits import ConditionKind
from rules.story.quests import deadlines
from rules.town import surgery
from rules.town.trades.traders import trader
from rules.travel import arrival

NIGHT = 1
HEALER = 10
BLESSING = 100
LIFT_CURSE = 20
RUMOUR = 1
NIGHTS_TO_MEND = 3
RUMOUR_DAYS = 3
HATTIES_CURSE = "grave-cold"


def inn(game: Game) -> Iterator[Move]:
    hero, nights = game.hero, _nights_to_heal(game)
    if nights > 1:
        yield _stay_move(game, "rest", "Rest until healed", "", "bed", nights)
    note = "+1 Will. By a ruling, +1 Vitality every third night running"
    night = _stay_move(game, "inn", "A night at the inn", note, "moon", 1)
    night.group = "main" if nights == 1 else "more"
    yield night
    if not calendar.wait_left(game, "rumour") and fog.unheard_of(game):
        yield _paid(
            hero, "rumour", "Stand a round", do(_listen, game), "Hear of somewhere new", "beer", RUMOUR, "buy"
        )


def _stay_move(game: Game, key: str, label: str, note: str, icon: str, nights: int) -> Move:
    paid = min(nights * NIGHT, game.hero.gold)
    act = do(_stay, game, nights, until_healed=nights > 1)
    worst, late = forecast(game, act), deadlines.missed(game, nights)
    at_risk = tuple(job for job in deadlines.missed(game, worst.days) if job not in late)
    stakes = Stakes(Amounts(days=nights, gold=paid), troubles=late, dangers=at_risk)
    if paid < nights * NIGHT:
        note = f"Chores pay for the rest. {note}" if paid else f"Paid for in chores. {note}"
    return Move(key, label, act, note.strip(), icon, role="rest", stakes=stakes, forecast=lambda: worst)


def _paid(hero: Hero, key: str, label: str, act: Act, note: str, icon: str, gold: int, role: Role) -> Move:
    refusal, stakes = short_of(hero.gold, gold), Stakes(Amounts(gold=gold))
    return Move(key, label, act, note, icon, "quick", refusal, role=role, stakes=stakes)


def _nights_to_heal(game: Game) -> int:
    hero = game.hero
    to_mend = NIGHTS_TO_MEND * hero.wounds - game.campaign.inn_nights % NIGHTS_TO_MEND
    return max(to_mend, hero.max_will - hero.will)


def healer(game: Game) -> Iterator[Move]:
    hero = game.hero
    if hero.wounds:
        move = _paid(
            hero,
            "healer",
            "See the healer",
            do(_heal, hero),
            health.healing(hero, 1),
            "heart-plus",
            HEALER,
            "heal",
        )
        if not hero.healable:
            move.refusal = "Nothing will heal until you have rested."
        move.group = "quick" if move.refusal else "main"
        yield move
        if not move.refusal and (visits := min(hero.wounds, hero.gold // HEALER)) > 1:
            act, note = do(_heal, hero, visits), health.healing(hero, visits)
            yield _paid(
                hero, "healer:all", "Take the full cure", act, note, "heart-plus", visits * HEALER, "heal"
            )
    yield from _cures(game, "disease", HEALER)


def temple(game: Game) -> Iterator[Move]:
    hero = game.hero
    move = _paid(hero, "blessing", "Be blessed", do(_bless, hero), "+1 Fate point", "church", BLESSING, "buy")
    move.group = "more" if move.refusal else "quick"
    yield move
    # With the trades switched off there is no Hattie to be sent to.
    yield from _cures(game, "curse", LIFT_CURSE, HATTIES_CURSE if game.campaign.rules.trades else "")


def _cures(game: Game, sort: str, price: int, beyond: str = "") -> Iterator[Move]:
    hero = game.hero
    for ailment in health.ailments(hero, sort):
        kind = hero.ruleset[ConditionKind][ailment]
        if kind.needs_surgery:
            yield surgery.operation(hero, kind, price)
            continue
        move = _paid(
            hero,
            f"cure:{ailment}",
            f"Be rid of: {kind.noun}",
            do(_cure, hero, ailment, price),
            "",
            "heart-plus",
            price,
            "heal",
        )
        if ailment == beyond:
            move.refusal = f"That is {trader(game, 'hattie')}'s work. Ask for her in the back streets."
        yield move


def _stay(ref: Referee, game: Game, nights: int, *, until_healed: bool = False) -> None:
    hero, campaign = game.hero, game.campaign
    before, chores = campaign.inn_nights, hero.gold < nights * NIGHT
    ref.tell("inn.chores" if chores else "inn.bed", nth=nights)
    _sleep(ref, game, nights)
    # A disease can open new wounds meanwhile, but none goes on doing so for a year.
    limit = hero.day + calendar.YEAR
    while until_healed and hero.day < limit and (more := _nights_to_heal(game)):
        _sleep(ref, game, more)
        nights += more
    if nights > 1:
        ref.chronicle("inn.worked-for-bed" if chores else "inn.lay-up", place=game.place_name, days=nights)
    elif not before:
        ref.chronicle("inn.slept", place=game.place_name)
    arrival.join_festival(ref, game)


def _sleep(ref: Referee, game: Game, nights: int) -> None:
    hero, campaign = game.hero, game.campaign
    before = campaign.inn_nights
    hero.gold = max(0, hero.gold - nights * NIGHT)
    calendar.pass_days(ref, game, nights)
    campaign.inn_nights = before + nights
    health.relieve_all(ref, hero, "fatigue", "hunger")
    health.restore(ref, hero, campaign.inn_nights // NIGHTS_TO_MEND - before // NIGHTS_TO_MEND, nights)


def _listen(ref: Referee, game: Game) -> None:
    game.hero.gold -= RUMOUR
    calendar.start_wait(game, "rumour", RUMOUR_DAYS)
    ref.tell("inn.gossip")
    if site := fog.hear_rumour(ref, game):
        ref.chronicle("inn.heard", site=game.name_of(site.hex))


def _heal(ref: Referee, hero: Hero, visits: int = 1) -> None:
    hero.gold -= visits * HEALER
    health.restore(ref, hero, visits)


def _cure(ref: Referee, hero: Hero, ailment: str, price: int) -> None:
    hero.gold -= price
    health.relieve(ref, hero, ailment)


def _bless(ref: Referee, hero: Hero) -> None:
    hero.gold -= BLESSING
    hero.fate += 1
    ref.note("temple.fate")
    ref.chronicle("temple.blessed")

"""The inn, the healer and the temple."""

from collections.abc import Iterator

from rules.campaign import calendar, fog
from rules.campaign.game import Game
from rules.campaign.tellings import TELLINGS, retell
from rules.engine.moves import Move, do, short_of
from rules.engine.referee import Referee
from rules.hero import health, sickness
from rules.hero.hero import Hero
from rules.hero.traits import CONDITIONS
from rules.story.quests import deadlines
from rules.text.grammar import count, in_turn
from rules.town import surgery
from rules.travel import arrival

NIGHT = 1
HEALER = 10
BLESSING = 100
LIFT_CURSE = 20
RUMOUR = 1
NIGHTS_TO_MEND = 3
RUMOUR_DAYS = 3
HATTIES_CURSE = "grave-cold"
_SEE_HATTIE = "That is Hattie's work. Ask for her in the back streets."
_BEDS = (
    "A bed, a door that shuts, and soup.",
    "The mattress has a valley in it. You settle there.",
    "Nothing tries to eat you but the bedding.",
    "You sleep like a dropped sack, and somebody dries your boots.",
    "The room is over the kitchen, and you dream of onions.",
)
_GOSSIP = (
    "Everybody knows somebody whose cousin went there, and nearly came back.",
    "A carter draws you a map in spilt beer. You copy it before it dries.",
    "Two old men disagree about the way so exactly that you can work it out.",
    "The landlady says that she is not one to talk, and is.",
    "It takes the whole round, and a song, to get to the point.",
)
_HEARD = (
    "Heard of {}, for the price of a round.",
    "Was told the way to {} by several people at once.",
    "Stood a round, and learned of {}.",
    "Came out of the taproom with {} written on one cuff.",
    "Sat through a long story for the sake of the part about {}.",
    "Got a carter talking, and the talk came round to {}.",
    "Bought a drink for somebody who had once been to {}.",
)


def inn(game: Game) -> Iterator[Move]:
    hero, nights = game.hero, _nights_to_heal(game)
    if nights > 1:
        act = do(_stay, game, nights, until_healed=True)
        yield Move("rest", "Rest until healed", act, _rest_hint(game, nights), "bed")
    hint = f"{_bill(hero, 1).capitalize()}: +1 Will. By a ruling, +1 Vitality every third night running"
    hint += deadlines.missed(game, 1)
    yield Move(
        "inn", "A night at the inn", do(_stay, game, 1), hint, "moon", "main" if nights == 1 else "more"
    )
    if not calendar.wait_left(game, "rumour") and fog.unheard_of(game):
        hint = f"{RUMOUR} gold: hear of somewhere new"
        yield Move(
            "rumour", "Stand a round", do(_listen, game), hint, "beer", "quick", short_of(hero.gold, RUMOUR)
        )


def _rest_hint(game: Game, nights: int) -> str:
    hero = game.hero
    hint = f"{count(nights, 'day')}, {_bill(hero, nights)}"
    if not sickness.most_harm(hero, nights):
        return hint + deadlines.missed(game, nights)
    longest = nights + NIGHTS_TO_MEND * sickness.most_harm(hero, calendar.YEAR)
    late = deadlines.warning(deadlines.falling_due(game, longest), certain=False)
    return f"{hint}, and more if the sickness sets you back{late}"


def _nights_to_heal(game: Game) -> int:
    hero = game.hero
    to_mend = NIGHTS_TO_MEND * hero.wounds - game.campaign.inn_nights % NIGHTS_TO_MEND
    return max(to_mend, hero.max_will - hero.will)


def healer(hero: Hero) -> Iterator[Move]:
    if hero.wounds:
        hint = f"{HEALER} gold: {health.healing(hero, 1)}"
        refusal = short_of(hero.gold, HEALER) if hero.healable else "Nothing will heal until you have rested."
        yield Move(
            "healer",
            "See the healer",
            do(_heal, hero),
            note=hint,
            icon="heart-plus",
            group="quick" if refusal else "main",
            refusal=refusal,
        )
    yield from _cures(hero, "disease", HEALER)


def temple(game: Game) -> Iterator[Move]:
    hero = game.hero
    hint, refusal = f"{BLESSING} gold: +1 Fate point", short_of(hero.gold, BLESSING)
    yield Move(
        "blessing", "Be blessed", do(_bless, hero), hint, "church", "more" if refusal else "quick", refusal
    )
    # With the trades switched off there is no Hattie to be sent to.
    yield from _cures(hero, "curse", LIFT_CURSE, HATTIES_CURSE if game.campaign.rules.trades else "")


def _cures(hero: Hero, sort: str, price: int, beyond: str = "") -> Iterator[Move]:
    for ailment in health.ailments(hero, sort):
        if CONDITIONS[ailment].needs_surgery:
            yield surgery.operation(hero, ailment, price)
            continue
        label, act = f"Be rid of: {CONDITIONS[ailment].name.lower()}", do(_cure, hero, ailment, price)
        refusal = _SEE_HATTIE if ailment == beyond else short_of(hero.gold, price)
        yield Move(f"cure:{ailment}", label, act, f"{price} gold", "heart-plus", "quick", refusal)


def _bill(hero: Hero, nights: int) -> str:
    paid = min(nights * NIGHT, hero.gold)
    if paid == nights * NIGHT:
        return f"{paid} gold"
    return f"{paid} gold and chores" if paid else "chores"


def _stay(ref: Referee, game: Game, nights: int, *, until_healed: bool = False) -> None:
    hero, campaign = game.hero, game.campaign
    before, chores = campaign.inn_nights, hero.gold < nights * NIGHT
    ref.tell("You scrub pots for a place by the stove." if chores else in_turn(_BEDS, hero.day + nights))
    _sleep(ref, game, nights)
    # A disease can open new wounds meanwhile, but none goes on doing so for a year.
    limit = hero.day + calendar.YEAR
    while until_healed and hero.day < limit and (more := _nights_to_heal(game)):
        _sleep(ref, game, more)
        nights += more
    if nights > 1:
        retell(ref, game, TELLINGS.worked_for_bed if chores else TELLINGS.lay_up, days=count(nights, "day"))
    elif not before:
        retell(ref, game, TELLINGS.slept)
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
    ref.tell(in_turn(_GOSSIP, game.hero.day))
    if site := fog.hear_rumour(ref, game):
        ref.chronicle(in_turn(_HEARD, game.hero.day).format(site.name))


def _heal(ref: Referee, hero: Hero) -> None:
    hero.gold -= HEALER
    health.restore(ref, hero, 1)


def _cure(ref: Referee, hero: Hero, ailment: str, price: int) -> None:
    hero.gold -= price
    health.relieve(ref, hero, ailment)


def _bless(ref: Referee, hero: Hero) -> None:
    hero.gold -= BLESSING
    hero.fate += 1
    ref.note("You gain 1 Fate point.")
    ref.chronicle("Was blessed, at the usual rate.")

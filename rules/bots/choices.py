"""The careful bot reads the buttons: in scenes, beside the dice, and wherever else it finds itself."""

from collections.abc import Iterable

from rules.bots.judgement import foes_on, size_up
from rules.bots.notes import Notes
from rules.bots.sight import Sight
from rules.combat.monsters import Monster
from rules.engine.moves import Move
from rules.engine.stakes import Amounts, Trouble
from rules.hero.hero import Hero

# What a gamble is hoped to bring, and what walking on is worth, in Vitality.
_PRIZE = 1.5
_SAFE = 0.45
_GROUPS = {"main": 0, "quick": -1, "table": -3, "exit": -3, "far": -3}
_TROUBLES = {"trap": 0.8, "condition": 0.8, "item": 0.4, "deadline": 0.4}
# From the cheapest way of not dying to the dearest.
_RESCUES = ("take:", "cast:", "antidote", "spend:", "xp", "fate")
_PASSING = ("invisibility", "charm", "speed", "dispel", "levitate", "open")


def improvise(sight: Sight, notes: Notes) -> Move:
    """The likeliest-looking move, tiring of any that it has pressed here before."""

    def appeal(move: Move) -> float:
        stale = notes.pressed[sight.stage.title, move.id]
        return _GROUPS.get(move.group, -6) + _expected_gain(sight.hero, move) - stale

    return max(sight.moves.values(), key=appeal)


def answer(sight: Sight) -> Move | None:
    """A question that the dice have stopped for."""
    accept = sight.first("answer:accept")
    if accept and not accept.perilous:
        return accept
    return next((move for way in _RESCUES for move in sight.starting(f"answer:{way}")), accept)


def second_thought(sight: Sight) -> Move | None:
    """An offer beside the last move's dice that is worth its price."""
    offers = [move for move in sight.moves.values() if move.group == "offer"]
    if not offers:
        return None
    hero, foes = sight.hero, foes_on(sight.stage.foes)
    # A way round has just failed, and the fight is about to begin.
    caught = sight.stage.scene == "fight" and sight.fight is not None and not sight.fight.round
    prospect = size_up(hero, foes) if foes else None
    for move in offers:
        option, price = move.id.split(":", 2)[2], move.stakes.price
        if option == "called-hit" and not price.xp and foes and foes[0][1] > 2:
            return move
        if option == "antidote" or (_passes(option) and _is_daily(hero, option)):
            return move
        if _passes(option) and price.will and hero.will > 1:
            return move
        if option == "cast:shield" and price.will and (foes or hero.vitality <= 2):
            return move
        if option == "xp" and caught and prospect and prospect.risk > 0.2 and _good_odds(sight, move):
            return move
    return None


def _passes(option: str) -> bool:
    return option.startswith("cast:") and option.split(":")[1] in _PASSING


def _is_daily(hero: Hero, option: str) -> bool:
    """Whether it is cast from an item that will be good again tomorrow."""
    return any(hero.items[int(at)].traits.uses in ("each-a-day", "one-a-day") for at in option.split(":")[2:])


def _good_odds(sight: Sight, move: Move) -> bool:
    at = move.target if move.target is not None else -1
    roll = sight.recent[at].roll if 0 <= at < len(sight.recent) else None
    return roll is not None and roll.needed <= 4


def _expected_gain(hero: Hero, move: Move) -> float:
    stakes = move.stakes
    if move.chance is not None:
        hope = move.chance * _PRIZE - (1 - move.chance) * _cost(hero, stakes.risk, stakes.dangers)
    elif stakes.toll or stakes.troubles:
        hope = 0.4 * _PRIZE
    else:
        # Somebody who names a price usually has something to sell.
        hope = 0.7 * _PRIZE if stakes.price or stakes.uses or stakes.prizes else _SAFE
    if {"reprieve", "victory"} & set(stakes.prizes):
        hope += _PRIZE * (1 if move.chance is None else move.chance)
    sure = _cost(hero, stakes.price, ()) + _cost(hero, stakes.toll, stakes.troubles) + 0.3 * len(stakes.uses)
    return hope - sure - 10 * move.perilous


def _cost(hero: Hero, loss: Amounts, troubles: Iterable[Trouble]) -> float:
    dread = 3 * loss.vitality / max(hero.vitality, 1) + loss.will / (hero.will + 0.5)
    dread += 3 * loss.gold / (hero.gold + 10) + 0.4 * loss.xp + loss.fate + 0.1 * loss.days
    for trouble in troubles:
        dread += _TROUBLES.get(trouble.kind, 0)
        if foes := [(foe, foe.vitality) for foe in _foes_in(hero, trouble)]:
            prospect = size_up(hero, foes)
            dread += prospect.loss / 2 + 10 * prospect.risk
    return dread


def _foes_in(hero: Hero, trouble: Trouble) -> list[Monster]:
    known = hero.ruleset[Monster]
    keys = (ref.removeprefix("monster/") for ref in trouble.about if ref.startswith("monster/"))
    return [known[key] for key in keys if key in known]

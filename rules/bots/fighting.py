"""The careful bot meets something, and perhaps fights it."""

from math import ceil

from rules.bots.delving import battered
from rules.bots.judgement import FightEstimate, foes_on, size_up
from rules.bots.notes import Notes
from rules.bots.sight import Sight
from rules.campaign.activity import NOISY_ROUNDS
from rules.encounters.cards import EncounterPrompt
from rules.engine.moves import Move
from rules.odds.fights import FightOdds

# How much more risk it will accept each time that it has walked away.
_IMPATIENCE = 0.04
# The chance of losing at which it runs at any time, and the multiple of its nerve when it is now or never.
_HOPELESS, _LAST_CALL = 0.8, 2
# The share of lost fights that it expects not to get away from, if it starts them in fair health.
_CORNERED = 0.25
# What losing, and a step of the alarm, are each worth in Vitality.
_DEFEAT, _NOISE = 15, 0.5
# A risk that is not worth reading the odds for.
_SLIGHT = 0.005


def meet(sight: Sight, notes: Notes) -> Move | None:
    foes = foes_on(sight.stage.foes)
    if (gambit := sight.first("gambit")) and not gambit.perilous:
        return gambit
    if notes.temper.habit == "sneak" and (sneak := sight.first("sneak")):
        return sneak
    risk, nerve = size_up(sight.hero, foes).risk, notes.temper.nerve
    ways = [move for move in sight.moves.values() if move.chance and move.group == "main"]
    best = max(
        (move for move in ways if move.id not in ("run", "greet", "gambit")),
        key=lambda move: move.chance or 0,
        default=None,
    )
    terms = sight.stage.terms if isinstance(sight.stage, EncounterPrompt) else None
    if best and best.role == "avoid" and terms and risk < nerve / 2:
        # A safe fight is better than an attempt that earns nothing, or is likely to be heard.
        earns = terms.blocking or terms.wanted
        best = best if earns and (best.chance or 0) > 0.5 else None
    if best and best.chance:
        ploy = best.role == "study"
        even_so = size_up(sight.hero, foes, advantage=True).risk if ploy else 0
        risk = best.chance * even_so + (1 - best.chance) * risk
    if terms and not terms.no_escape and not battered(sight.hero):
        risk *= _CORNERED
    if risk > nerve + _IMPATIENCE * notes.balked[sight.here]:
        if away := sight.first("withdraw"):
            notes.done.add("balked")
            return away
        if bribe := sight.first("bribe"):
            return bribe
        run = sight.first("run")
        if run and (not best or (run.chance or 0) > (best.chance or 0)):
            return run
    return best or sight.first("fight")


def fight(sight: Sight, notes: Notes) -> Move | None:
    foes = foes_on(sight.stage.foes)
    prospect = size_up(sight.hero, foes, advantage=bool(sight.fight and sight.fight.advantage))
    if better := _better_target(sight, prospect):
        return better
    if action := _action(sight, prospect, foes[0][1]):
        return action
    # One more round might leave too little Vitality to pay for running.
    last_call = sight.hero.vitality + sight.hero.ward <= sum(
        ceil(foe.usual_damage) for foe, _ in [*foes, foes[0]]
    )
    last_call |= _in_peril(sight)
    if last_call:
        # What could be spent has been, so the figure on the best button is the truth.
        losing = (
            1 - max((odds.chance for odds in sight.odds().values()), default=1)
            > _LAST_CALL * notes.temper.nerve
        )
    else:
        losing = prospect.risk > _HOPELESS
    if losing and (escape := _escape(sight)):
        notes.done.add("balked")
        return escape
    if for_the_aim := _pursue_aim(sight, pressed=prospect.risk > notes.temper.nerve):
        return for_the_aim
    stance = "defensive" if notes.temper.habit == "defensive" else _stance(sight, prospect)
    hurry, kept = sight.first("fight-on"), sight.fight and sight.fight.stance
    if hurry and prospect.loss < 1 and (kept == "defensive") == (stance == "defensive"):
        return hurry
    return sight.first(stance, "attack")


def _better_target(sight: Sight, prospect: FightEstimate) -> Move | None:
    """Whoever does most harm for the time that they take to kill. An aim has its own order."""
    fight, cards = sight.fight, sight.stage.foes
    if not fight or prospect.loss < 1 or (fight.aim and fight.aim.kind in ("runner", "leader")):
        return None
    losses = {}
    for move in sight.starting("target:"):
        order = foes_on(cards, first=cards[move.target or 0])
        losses[move.id] = size_up(sight.hero, order, advantage=bool(fight.advantage)).loss
    best = min(losses, key=lambda key: losses[key], default=None)
    return sight.moves[best] if best and losses[best] < prospect.loss - 0.5 else None


def _stance(sight: Sight, prospect: FightEstimate) -> str:
    """By the figures on the two buttons. Underground, the rounds count too, since a long fight is heard."""
    if not prospect.defensive or (prospect.loss < 1 and prospect.risk < _SLIGHT):
        return "attack"
    shown = {key: odds for key, odds in sight.odds().items() if key in ("attack", "defensive")}
    din = _NOISE / NOISY_ROUNDS if sight.hero.underground else 0
    costs = {
        key: _DEFEAT * (1 - odds.chance) + odds.wounds + din * odds.rounds
        for key, odds in shown.items()
        if isinstance(odds, FightOdds)
    }
    if len(costs) < len(shown) or not costs:
        return "defensive"
    return min(costs, key=lambda key: costs[key])


def _pursue_aim(sight: Sight, *, pressed: bool) -> Move | None:
    """A runner is worth stopping when there is time. The other aims earn nothing, so they are ways out."""
    fight = sight.fight
    if not (fight and fight.aim):
        return None
    kind = fight.aim.kind
    if kind == "runner" and not pressed:
        return sight.first(f"target:{len(fight.foes) - 1}")
    if kind == "hold" and pressed:
        return sight.first("defensive")
    task = sight.first("task")
    return task if pressed and task and (task.chance or 0) >= 0.5 else None


def _prop(sight: Sight, prospect: FightEstimate) -> Move | None:
    move = sight.first("prop")
    if not move or move.perilous:
        return None
    chance, stakes = move.chance or 0, move.stakes
    worth_the_risk = chance > 0.6 or not stakes.risk
    return move if worth_the_risk and prospect.loss > (2 if stakes.dangers else 1) else None


def _in_peril(sight: Sight) -> bool:
    return any(move.perilous for move in sight.starting("attack"))


def _escape(sight: Sight) -> Move | None:
    ways = (*sight.starting("escape:"), *sight.starting("escape"))
    return next((move for move in ways if not move.perilous), None)


def _action(sight: Sight, prospect: FightEstimate, left: int) -> Move | None:
    hero, loss = sight.hero, prospect.loss
    pressed, low = prospect.risk > 0.1, hero.vitality + hero.ward <= 2 or _in_peril(sight)
    wishes = (
        (low and hero.wounds >= hero.vitality, sight.first("use:potion-of-healing")),
        (left == 1 and (low or loss > 0.7), _spell(sight, "bolt")),
        (loss > 0.7, _spell(sight, "holy-light")),
        (not hero.ward and (low or loss > 1), _spell(sight, "shield")),
        (low, _spell(sight, "cure") or sight.first("use:healing-salve")),
        (True, _prop(sight, prospect)),
        (loss > 2.5, _spell(sight, "prowess") or _spell(sight, "strength")),
        (pressed or left == 1, next(sight.starting("flask:"), None)),
        (pressed, next(sight.starting("cast:bolt:"), None)),
        (bool(hero.spells) and not hero.will, sight.first("use:potion-of-will", "use:potion-of-clarity")),
    )
    if wish := next((move for wanted, move in wishes if wanted and move), None):
        return wish
    free = (move for move in sight.starting("ambush", "shoot:") if move.group == "main")
    return max(free, key=lambda move: move.chance or 0, default=None)


def _spell(sight: Sight, spell: str) -> Move | None:
    """Never paid for in Vitality, unless it gives back more."""
    move = sight.casting(spell)
    bleeds = move and move.id == f"cast:{spell}" and not sight.hero.will
    return None if bleeds and spell != "shield" else move

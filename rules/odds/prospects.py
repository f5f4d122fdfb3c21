"""The odds on the moves of the encounter that a game is in."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from rules.campaign.game import Game
from rules.combat.aims import Aim
from rules.combat.fight import Fight, Stance
from rules.combat.rounds import leaderless_steps, opening_steps
from rules.combat.steps import Step
from rules.encounters.battle import Battle
from rules.encounters.meeting import Meeting
from rules.encounters.openings import FirstBlow, first_blows
from rules.engine.moves import Move
from rules.hero.hero import Hero
from rules.odds.branching import Brancher, outcomes
from rules.odds.chain import Stances
from rules.odds.fights import Odds, escape_chance, keeping, win_from

# Plain attacks are the plan, unless another stance is better to this many decimal places.
_CLOSE_ENOUGH = 2
_KEEPING: dict[Stance, str] = {
    "attack": "attack",
    "defensive": "fight defensively",
    "charge": "charge",
    "task": "keep at the task",
}


class Outlook(NamedTuple):
    # By move id: the chance of winning, or for "escape", of surviving.
    moves: Mapping[str, Odds]
    # A sentence or two on what the figures assume.
    assumes: str
    # What the chances are of.
    outcome: str
    # At a meeting, how the hero would have to fight.
    plan: str = ""


def outlook(game: Game) -> Outlook | None:
    """None unless the game is waiting for a move in a Battle or a Meeting. The game is left as it was."""
    hero, activity = game.hero, game.top
    if not hero.alive or game.paused:
        return None
    if isinstance(activity, Meeting):
        odds, plan = _best_plan(hero, activity)
        moves = {"fight": odds}
        return Outlook(
            moves,
            " ".join(_assumptions(plan, moves, activity.terms.aim)),
            _goal(activity.terms.aim),
            plan,
        )
    if not isinstance(activity, Battle):
        return None

    moves = stance_odds(hero, activity)
    actions = dict(_action_odds(hero, activity)) if moves["attack"].exact else {}
    if not activity.terms.no_escape:
        moves["escape"] = escape_chance(hero, activity)
    moves |= actions
    notes = list(_assumptions(_conduct(activity), moves, activity.aim))
    if actions:
        notes.insert(1, "After an arrow is your chance if you do that first, and then keep your best stance.")
    elif not moves["attack"].exact and not activity.acted:
        notes.append("Spells and other actions are left out.")
    if hero.underground:
        notes.append("Whatever the noise brings afterwards is left out.")
    return Outlook(moves, " ".join(notes), _goal(activity.aim))


def _goal(aim: Aim | None) -> str:
    """These aims can end a fight with nobody beaten."""
    return {"hold": "to win or outlast", "task": "to win or get clear"}.get(aim.kind if aim else "", "to win")


def _best_plan(hero: Hero, meeting: Meeting) -> tuple[Odds, str]:
    """The best first blow that costs nothing, and then the best stance."""
    fight, terms = meeting.fight, meeting.terms
    before = [*opening_steps(fight, "on_meeting"), *opening_steps(fight, "before_action")]
    after = [*leaderless_steps(fight), *opening_steps(fight, "after_action")]

    def odds(blow: FirstBlow | None, stance: Stance) -> Odds:
        struck = [Step(blow, fight.target)] if blow else []
        return win_from(hero, fight, [*before, *struck, *after], keeping(stance))

    offered = () if terms.alert or terms.surprised else first_blows(hero, fight).values()
    # Throwing the weapon in hand would make it a different fight.
    free = [
        each for each in offered if not (each.xp or (each.way == "throw" and each.weapon is hero.gear.weapon))
    ]
    blow = free[0] if free else None
    stance: Stance = "attack"
    # An estimate is too dear to make for every plan.
    if odds(blow, stance).exact:
        blow = max(free, key=lambda each: odds(each, "attack").chance, default=None)
        stance = max(_stances(fight), key=lambda each: round(odds(blow, each).chance, _CLOSE_ENOUGH))
    return odds(blow, stance), f"{blow.deed}, then {_KEEPING[stance]}" if blow else _KEEPING[stance]


def stance_odds(hero: Hero, battle: Battle) -> dict[str, Odds]:
    opening = _opening(battle)
    attack = win_from(hero, battle, opening, keeping("attack"))
    moves = {"attack": attack}
    for stance in _stances(battle)[1:]:
        moves[stance] = win_from(hero, battle, opening, _plan(battle, stance), too_big=not attack.exact)
    moves["fight-on"] = moves[battle.kept_stance]
    if battle.stunts_barred:
        moves["attack"] = max(attack, moves.pop("defensive"), key=float)
    return moves


def _action_odds(hero: Hero, battle: Battle) -> Iterator[tuple[str, Odds]]:
    """Each action is really taken, on copies, down every path of its dice."""
    twin, trial = hero.copy(), battle.copy()

    def rewind() -> None:
        for copy, original in ((twin, hero), (trial, battle)):
            vars(copy).clear()
            vars(copy).update(vars(original))

    def results(move: Move) -> list[tuple[tuple[Hero, Battle], float]]:
        def take(ref: Brancher) -> tuple[Hero, Battle]:
            rewind()
            move.act(ref)
            trial.acted = True
            return twin.copy(), trial.copy()

        return outcomes(take)

    for move in list(chain(trial.opening_attacks(twin), trial.actions(twin))):
        if not move.refusal:
            best = [(_best(*after), chance) for after, chance in results(move)]
            trials = min((odds.trials for odds, _ in best if odds.trials is not None), default=None)
            yield move.id, Odds(min(1.0, sum(odds.chance * chance for odds, chance in best)), trials)


def _best(hero: Hero, battle: Battle) -> Odds:
    opening = _opening(battle)
    return max((win_from(hero, battle, opening, _plan(battle, each)) for each in _stances(battle)), key=float)


def _stances(battle: Fight) -> list[Stance]:
    stances: list[Stance] = ["attack", "defensive"]
    if not battle.round:
        stances.append("charge")
    if battle.aim and battle.aim.test:
        stances.append("task")
    return stances


def _plan(battle: Battle, stance: Stance) -> Stances:
    return ("attack", stance) if stance == "defensive" and battle.stunts_barred else keeping(stance)


def _opening(battle: Battle) -> Sequence[Step]:
    return [*leaderless_steps(battle), *([] if battle.opened else opening_steps(battle, "after_action"))]


def _conduct(battle: Battle) -> str:
    conduct = "attack now, then keep your best stance" if battle.stunts_barred else "keep that stance"
    if not battle.round:
        conduct += " (plain attacks after a charge)"
    if not battle.opened:
        conduct += ", take no opening action"
    if battle.eyes_shut:
        conduct += ", keep your eyes shut"
    if len(battle.standing) > 1:
        conduct += ", finish your target before taking the rest in order"
    return conduct


def _assumptions(conduct: str, moves: Mapping[str, Odds], aim: Aim | None) -> Iterator[str]:
    yield f"Your chance of winning, with average wounds and rounds, if you {conduct} and spend nothing."
    if "escape" in moves:
        yield "For running, it is your chance of getting away alive."
    if aim:
        yield "It counts as a win if you are left standing, whoever gets away."
    if margin := max(odds.margin for odds in moves.values()):
        yield f"This fight is too big to work out exactly: “about” is an estimate, within {margin:.0%} or so."

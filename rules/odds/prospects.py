"""The odds on the moves of the encounter that a game is in."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from rules.campaign.game import Game
from rules.combat.rounds import opening_steps
from rules.encounters.battle import Battle
from rules.encounters.meeting import Meeting
from rules.odds.fights import Odds, escape_chance, win_chance, win_from


class Outlook(NamedTuple):
    # By move id: the chance of winning, or for "escape", of surviving.
    moves: Mapping[str, Odds]
    # A sentence or two on what the figures assume.
    assumes: str


def outlook(game: Game) -> Outlook | None:
    """None unless the game is waiting for a move in a Battle or a Meeting. The game is left as it was."""
    hero, activity = game.hero, game.stack[-1] if game.stack else None
    if not hero.alive or (game.rewind and game.rewind.question):
        return None
    if isinstance(activity, Meeting):
        moves = {"fight": win_chance(hero, activity.monsters)}
        return Outlook(moves, _assumptions("make plain attacks, take no opening action", moves))
    if not isinstance(activity, Battle):
        return None

    opening = [] if activity.opened else opening_steps(activity, "after_action")
    attack = win_from(hero, activity, opening, "attack")
    other = partial(win_from, hero, activity, opening, too_big=not attack.exact)
    moves = {"attack": attack, "defensive": other("defensive")}
    if not activity.round:
        moves["charge"] = other("charge")
    moves["fight-on"] = moves["defensive" if activity.stance == "defensive" else "attack"]
    if not activity.terms.no_escape:
        moves["escape"] = escape_chance(hero, activity)
    conduct = "keep that stance" + ("" if activity.round else " (plain attacks after a charge)")
    if not activity.opened:
        conduct += ", take no opening action"
    if activity.eyes_shut:
        conduct += ", keep your eyes shut"
    if len(activity.standing) > 1:
        conduct += ", finish your target before taking the rest in order"
    return Outlook(moves, _assumptions(conduct, moves))


def _assumptions(conduct: str, moves: Mapping[str, Odds]) -> str:
    text = f"Your chance of winning, if you {conduct} and spend nothing."
    if "escape" in moves:
        text += " For running, it is your chance of getting away alive."
    if margin := max(odds.margin for odds in moves.values()):
        text += (
            f" This fight is too big to work out exactly: “about” is an estimate, within {margin:.0%} or so."
        )
    return text

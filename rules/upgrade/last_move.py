"""A move that is paused, or open to a reroll, kept its dice and answers under English keys.

Today's keys are found by making the move again as the player did, with the same faces in the same order.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from rules.campaign.game import Game, Rewind
from rules.encounters.battle import Battle
from rules.engine.dice import ScriptedDice
from rules.engine.moves import IllegalMove
from rules.engine.questions import DECLINE, Question
from rules.play import play
from rules.prompts import ANSWER, REDO

# An old answer does not say which open offer it took up, so each is tried. This bounds the search.
_MOST_PLAYS = 300
_SCORES = ("alive", "wounds", "strain", "ward", "fate", "xp", "gold", "gems", "day")


def translated(game: Game) -> Game:
    """If today's rules would not lead to the same spot, offers lapse and an unfinished move is taken back.

    The places that taking it back changes are in `atlas.earlier`.
    """
    old = game.rewind
    if not old:
        return game
    start = replace(game, atlas=game.atlas.fork(), recent=(), rewind=None, ankh=old.ankh)
    start.restore(old.before)
    wanted = _outcome(game)
    for again in islice(_replays(start, old, old.move, list(old.answers.values())), _MOST_PLAYS):
        if _outcome(again) == wanted:
            return replace(game, rewind=again.rewind, recent=again.recent)
    return start if old.question else replace(game, rewind=None)


def _replays(game: Game, old: Rewind, move: str, answers: Sequence[str]) -> Iterator[Game]:
    """Where this move leads, and then each way of giving the answers that are left."""
    faces = list(old.faces.values())
    dice = ScriptedDice(
        faces[len(game.rewind.faces) if game.rewind else 0 :],
        f"{old.before.campaign.secret}/{old.before.campaign.dealt}",
    )
    try:
        game = play(game, move, old.fields, dice=dice).game
    except (IllegalMove, LookupError):
        return
    yield game
    if not (rewind := game.rewind):
        return
    if rewind.question and rewind.question.wants_die:
        if len(rewind.faces) < len(faces):
            yield from _replays(game, old, f"{ANSWER}:{faces[len(rewind.faces)]}", answers)
    elif answers and rewind.question:
        yield from _replays(game, old, f"{ANSWER}:{answers[0]}", answers[1:])
    elif answers:
        for at, offer in enumerate(rewind.offers):
            if any(option.id == answers[0] for option in offer.options):
                yield from _replays(game, old, f"{REDO}:{at}:{answers[0]}", answers[1:])


def _outcome(game: Game) -> object:
    """What the player has seen and may choose, without the words."""
    hero, campaign, rewind = game.hero, game.campaign, game.rewind
    return rewind and (
        list(rewind.faces.values()),
        sum(not answer.startswith(DECLINE) for answer in rewind.answers.values()),
        rewind.question and _choice(rewind.question),
        [_choice(offer) for offer in rewind.offers],
        [(event.roll.faces, event.roll.needed) for event in game.recent if event.roll],
        [getattr(hero, score) for score in _SCORES],
        [item.kind for item in hero.items],
        (campaign.hex, campaign.room),
        [each.kind for each in game.stack],
        [[foe.vitality for foe in each.foes] for each in game.stack if isinstance(each, Battle)],
    )


def _choice(question: Question) -> object:
    return {option.id for option in question.options}, question.declinable, question.fatal

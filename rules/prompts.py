"""The one list of what can be done now. Buttons, validation and bots all read it."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain

from rules.campaign import belongings
from rules.campaign.forecast import forecast
from rules.campaign.game import Game
from rules.engine.moves import RISKY_ROLES, Move, Prompt, SceneKind
from rules.engine.questions import DECLINE, Option, Question
from rules.engine.referee import Referee
from rules.hero import growth
from rules.hero.classes import SPELLS
from rules.hero.remedies import remedies
from rules.town import square
from rules.town.trades.pedlars import drink_moves
from rules.travel import wilds

ANSWER, REDO = "answer", "redo"


def prompt(game: Game) -> Prompt:
    """Its moves can be gone through once. Those with a `refusal` are for showing, not for playing."""
    rewind = game.rewind
    if rewind and rewind.question:
        return _asking(game, rewind.question)
    found = _place(game)
    if game.calm:
        found.moves = chain(found.moves, _own_moves(game))
    found.moves = _with_forecasts(game, found.moves)
    found.title, found.text = game.named(found.title), game.named(found.text)
    if rewind:
        found.moves = chain(found.moves, _offers(rewind.offers))
    return found


def legal_moves(game: Game) -> list[Move]:
    return [move for move in prompt(game).moves if not move.refusal]


def _place(game: Game) -> Prompt:
    if game.stack:
        return game.stack[-1].prompt(game)
    site = game.settlement
    return square.prompt(game, site) if site else wilds.prompt(game)


def _with_forecasts(game: Game, moves: Iterable[Move]) -> Iterator[Move]:
    for move in moves:
        if move.role in RISKY_ROLES and not move.forecast:
            move.forecast = cache(partial(forecast, game, move.act))
        yield move


def _own_moves(game: Game) -> Iterator[Move]:
    yield from remedies(game.hero)
    yield from drink_moves(game.hero)
    yield from growth.advances(game.hero)
    yield from belongings.pack_moves(game)


def _offers(offers: Iterable[Question]) -> Iterator[Move]:
    for at, offer in enumerate(offers):
        for option in offer.options:
            key = f"{REDO}:{at}:{option.id}"
            yield Move(
                key, _label(option), _replayed, option.note, "dices", "offer", target=offer.events_before - 1
            )


def _label(option: Option) -> str:
    """A spell's name alone does not say what it would do to the roll."""
    kind, _, rest = option.id.partition(":")
    if kind != "cast":
        return option.label
    spell = SPELLS[rest.partition(":")[0]]
    return f"{option.label} to {'pass' if spell.passes else 'reroll' if spell.rerolls else 'ward it off'}"


def _asking(game: Game, question: Question) -> Prompt:
    """The move stopped part-way, so the activity on top may be one that has nothing to show."""
    top = game.stack[-1] if game.stack else None
    fight = top.prompt(game) if top and game.hero.fighting and top.kind == "battle" else None
    moves = [
        Move(f"{ANSWER}:{option.id}", _label(option), _replayed, option.note, "dices")
        for option in question.options
    ]
    roll = game.recent[-1].roll if game.recent else None
    for move in moves:
        if roll and roll.needed and move.label == "Reroll":
            move.note += f", for one more die. You need {roll.needed}+"
    kicker, text, decline = "Your call", "", f"{ANSWER}:{DECLINE}"
    if question.fatal:
        # Last, so that nobody dies of pressing Enter once too often.
        moves.append(Move(decline, "Let it happen", _replayed, "Spend nothing", "skull", given_peril=True))
        kicker = "At death's door"
        text = "Everything goes very slow and clear. Left as it is, this will be the end of you."
    elif question.declinable:
        moves.insert(0, Move(decline, "Accept it", _replayed, "Spend nothing", "check"))
        text = "You can still change this."
    elif question.key.startswith("die:"):
        text = "Which face came up?"
    scene: SceneKind = "fight" if fight else "scene"
    return Prompt(
        scene, f"{kicker} · {game.place_name}", question.text, text, moves, foes=fight.foes if fight else ()
    )


def _replayed(ref: Referee) -> None:
    raise AssertionError("An answer is played by running its move again.")

"""The one list of what can be done now. Buttons, validation and bots all read it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from rules.campaign import belongings
from rules.campaign.forecast import lazy_forecast
from rules.campaign.game import Game
from rules.campaign.making_room import make_room_move
from rules.dungeon import dials
from rules.engine.moves import RISKY_ROLES, Move, Prompt, Role, SceneKind, do
from rules.engine.questions import DECLINE, Option, Question
from rules.engine.referee import Referee
from rules.engine.stakes import Stakes, Worst
from rules.hero import growth
from rules.hero.classes import Spell
from rules.hero.remedies import remedies
from rules.story.callings.gambits import gambit_moves
from rules.story.own import gamebook
from rules.story.tale import beats, scheme
from rules.town import counter, square
from rules.town.hall import holdings, ways
from rules.town.trades.pedlars import drink_moves
from rules.travel import wilds

ANSWER, REDO = "answer", "redo"
# Only this near to a blow is it worth a forecast to learn whether a move could overrun.
_USUAL_DELAY = 3
_BUY_A_DIE = ("xp", "fate", "spend")


def prompt(game: Game) -> Prompt:
    """Its moves can be gone through once. Those with a `refusal` are for showing, not for playing."""
    game.name_foes()
    rewind = game.rewind
    if rewind and rewind.question:
        return _asking(game, rewind.question)
    found = _place(game)
    if game.calm:
        found.moves = chain(found.moves, _own_moves(game))
    found.moves = _with_forecasts(game, found.moves)
    found.street = _with_forecasts(game, _street(game))
    found.facts += tuple(dials.facts(game))
    found.title, found.text = game.named(found.title), game.named(found.text)
    if rewind:
        found.moves = chain(found.moves, _offers(game, rewind.offers))
    return found


def legal_moves(game: Game) -> list[Move]:
    return [move for move in prompt(game).moves if not move.refusal]


def _place(game: Game) -> Prompt:
    if game.stack:
        found = game.stack[-1].prompt(game)
        found.moves = chain(gambit_moves(game), found.moves, beats.ways_back(game))
        return found
    if game.mapless:
        return gamebook.prompt(game, square.gamebook_services(game))
    if site := game.settlement:
        return square.prompt(game, site)
    found = wilds.prompt(game)
    found.text = " ".join((found.text, *holdings.sights(game, game.campaign.hex)))
    found.moves = chain(found.moves, ways.shelter_moves(game), ways.way_moves(game))
    return found


def _street(game: Game) -> Iterator[Move]:
    site = game.settlement
    if (
        site
        and game.stack
        and not game.mapless
        and all(isinstance(each, counter.Counter) for each in game.stack)
    ):
        for move in square.prompt(game, site).moves:
            move.act = do(counter.step_outside, game, move.act)
            yield move


def _with_forecasts(game: Game, moves: Iterable[Move]) -> Iterator[Move]:
    threat = scheme.threat(game)
    for move in moves:
        if move.role in RISKY_ROLES and not move.forecast:
            move.forecast = lazy_forecast(game, move.act)
        if threat and move.role != "journey":
            _warn_of_blow(game, move, threat.day - game.hero.day)
        yield move


def _warn_of_blow(game: Game, move: Move, days_left: int) -> None:
    """A journey gives its own warning, since its price is not always in days."""
    stakes = move.stakes
    if certain := scheme.troubles(game, stakes.price.days + stakes.toll.days):
        move.stakes = stakes._replace(troubles=stakes.troubles + certain)
    elif stakes.risk.days or (stakes.price.days and days_left <= stakes.price.days + _USUAL_DELAY):
        possible = scheme.troubles(game, max(move.worst.days, stakes.price.days + stakes.risk.days))
        move.stakes = stakes._replace(dangers=stakes.dangers + possible)


def _own_moves(game: Game) -> Iterator[Move]:
    yield from make_room_move(game)
    yield from remedies(game.hero)
    yield from drink_moves(game.hero)
    yield from growth.advances(game.hero)
    yield from belongings.pack_moves(game)


def _offers(game: Game, offers: Iterable[Question]) -> Iterator[Move]:
    for at, offer in enumerate(offers):
        for option in offer.options:
            move = _option_move(game, f"{REDO}:{at}:{option.id}", option, "reroll")
            move.group, move.target = "offer", offer.events_before - 1
            yield move


def _option_move(game: Game, key: str, option: Option, role: Role) -> Move:
    move = Move(
        key, option.label, _replayed, option.note, "dices", role=role, stakes=Stakes(price=option.price)
    )
    kind, _, rest = option.id.partition(":")
    if kind == "cast":
        # A spell's name alone does not say what it would do to the roll.
        spell = game.ruleset[Spell][rest.partition(":")[0]]
        move.label += f" to {'pass' if spell.passes else 'reroll' if spell.rerolls else 'ward it off'}"
        move.about = spell.ref
    return move


def _asking(game: Game, question: Question) -> Prompt:
    """The move stopped part-way, so the activity on top may be one that has nothing to show."""
    top = game.top
    fight = top.prompt(game) if top and game.hero.fighting and top.kind == "battle" else None
    moves = [_option_move(game, f"{ANSWER}:{option.id}", option, "answer") for option in question.options]
    roll = game.recent[-1].roll if game.recent else None
    for move, option in zip(moves, question.options, strict=True):
        if roll and roll.needed and option.id.partition(":")[0] in _BUY_A_DIE:
            move.note = f"{move.note or 'One more die'}. You need {roll.needed}+"
    kicker, text = "Your call", ""
    decline = Move(f"{ANSWER}:{DECLINE}", "Accept it", _replayed, "Spend nothing", "check", role="decline")
    if question.fatal:
        # Last, so that nobody dies of pressing Enter once too often.
        moves.append(
            replace(decline, label="Let it happen", icon="skull", forecast=lambda: Worst(fatal=True))
        )
        kicker = "At death's door"
        text = "Everything goes very slow and clear. Left as it is, this will be the end of you."
    elif question.declinable:
        moves.insert(0, decline)
        text = "You can still change this."
    elif question.wants_die:
        text = "Which face came up?"
    scene: SceneKind = "fight" if fight else "scene"
    title, foes = game.named(question.text), fight.foes if fight else ()
    return Prompt(scene, f"{kicker} · {game.place_name}", title, text, moves, foes=foes)


def _replayed(ref: Referee) -> None:
    raise AssertionError("An answer is played by running its move again.")

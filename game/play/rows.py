"""Which of a prompt's moves are on show, in what order, and which are folded away."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from game.play import buttons, pictures
from rules.campaign.game import Game
from rules.engine.moves import Group, Move, Prompt, Role
from rules.text import hints
from rules.travel.journey import STOPS

Heading = Group | Literal["street"]
Groups = Mapping[Heading, Sequence[Move]]

MOST_BUTTONS = 6
# Roads are added to the large buttons until there are this many.
_USUAL_LARGE = 4
# What a hero who carries too much cannot do.
_MOVING: frozenset[Role] = frozenset({"step", "journey", "march", "enter", "door", "stairs", "walk", "leave"})
_TOO_RISKY = Move(
    "fight-on",
    "Fight on",
    lambda ref: None,
    icon="fast-forward",
    refusal="Not while a round could kill you",
    role="fight-on",
)


class Rows(NamedTuple):
    main: list[Move]
    quick: list[Move]
    # These three are folded away.
    journeys: list[Move]
    exits: list[Move]
    more: list[Move]


def grouped(prompt: Prompt) -> Groups:
    groups: dict[Heading, list[Move]] = defaultdict(list)
    for move in prompt.moves:
        groups[move.group].append(move)
    own = {move.id for group in groups.values() for move in group}
    for move in prompt.street:
        if move.id not in own:
            heading: Heading = "exit" if move.group == "exit" else "street"
            groups["far" if move.role == "journey" else heading].append(move)
    return groups


def arranged(game: Game, prompt: Prompt, moves: Groups, advised: Sequence[str], inside: bool) -> Rows:
    """`inside` one of a town's places, its picture is what closes it."""
    heavy = game.hero.overloaded

    def row(*groups: Heading) -> list[Move]:
        found = (move for group in groups for move in moves[group])
        if heavy:
            # The advice says so once, and what can be dropped comes to the top.
            found = (move for move in found if not (move.refusal and move.role in _MOVING))
        if prompt.scene != "town":
            return list(found)
        return [move for move in found if not (pictures.is_place(move) or (inside and move.id == "back"))]

    main, quick, far, exits, more = row("main"), row("quick"), row("far"), row("exit"), row("street", "more")
    if game.hero.underground:
        quick, more, far, exits = [*quick, *exits], [*more, *far], [], []
    main, quick = _in_their_places([_briefly(move) for move in main]), [_briefly(move) for move in quick]
    quick += [move for move in moves["sheet"] if move.id == "raise:vitality" and not move.refusal]
    quick.sort(
        key=lambda move: (
            not (heavy and move.role in ("drop", "use")),
            bool(move.refusal),
            move.role == "stance",
            # A caster's spells usually change the odds most.
            not (prompt.scene == "fight" and move.role == "cast"),
        )
    )
    if all(move.refusal for move in far):
        # One barred road says why as well as four.
        quick, far = quick + far[:1], []
    elif not game.stack:
        first = [move for move in far if not move.refusal][: max(1, _USUAL_LARGE - len(main))]
        main, far = main + first, [move for move in far if move not in first]
    elif inside:
        # The likeliest road is one click from a counter too.
        road = next(move for move in far if not move.refusal)
        main, far = [*main, road], [move for move in far if move is not road]
    first_road = next((move for move in main if STOPS in move.note), None)
    main, far = (
        [move if move is first_road else _briefly_far(move) for move in each] for each in (main, far)
    )
    rows = Rows(main, quick, far, exits, more)
    legal = {move.id: move for each in (*rows, moves["sheet"]) for move in each if not move.refusal}
    if best := next((legal[key] for key in advised if key in legal), None):
        rows = Rows(*([move for move in each if move is not best] for each in rows))
        rows.main.insert(0, best)
    return _within_six(rows, prompt)


def _within_six(rows: Rows, prompt: Prompt) -> Rows:
    """The choices of a scene or a question are never folded, since they are all that there is to do."""
    large = MOST_BUTTONS if prompt.scene in ("town", "wilds", "dungeon", "fight") else len(rows.main)
    small = max(0, MOST_BUTTONS - len(rows.main))
    more = [*rows.main[large:], *rows.quick[small:], *rows.more]
    return rows._replace(main=rows.main[:large], quick=rows.quick[:small], more=more)


def _in_their_places(main: list[Move]) -> list[Move]:
    """In a fight each button keeps its place and its key, so that a second "Fight on" is never "Run"."""
    by_id = {move.id: move for move in main}
    if "defensive" not in by_id:
        return sorted(main, key=lambda move: move.id != "sell:valuables")
    by_id.setdefault("fight-on", _TOO_RISKY)
    standing = [by_id.pop(key) for key in buttons.STANDING if key in by_id]
    first, *others = by_id.values()
    return [first, *standing, *others]


def _briefly(move: Move) -> Move:
    """A foe's card has the number that a stance needs, and the fight's odds replace a round's."""
    check = move.stakes.check
    if move.role != "stance" or not check or check.automatic:
        return move
    note = ". ".join(filter(None, (hints.dice(check), move.note)))
    return replace(move, note=note, stakes=move.stakes._replace(check=None))


def _briefly_far(move: Move) -> Move:
    """What stops a journey is said on the first road only."""
    return replace(move, note=move.note.replace(f". {STOPS}", "")) if STOPS in move.note else move

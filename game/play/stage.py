"""The middle of the play screen: what just happened, where the hero stands, and what can be done."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from game.play import buttons
from game.play.beats import beats, cleared_away, in_full
from rules.bots.advice import advise
from rules.campaign.game import Game
from rules.engine.events import Event
from rules.engine.moves import Group, Move, Prompt, Role
from rules.text.mentions import flowing

Groups = Mapping[Group, Sequence[Move]]

_STANDING = ("defensive", "fight-on", "escape")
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


def grouped(moves: Iterable[Move]) -> Groups:
    groups: dict[Group, list[Move]] = defaultdict(list)
    for move in moves:
        groups[move.group].append(move)
    return groups


def stage(
    game: Game,
    prompt: Prompt,
    moves: Groups,
    revision: int,
    events: Sequence[Event] = (),
) -> dict[str, Any]:
    question = game.rewind.question if game.rewind else None
    odds_for = revision if prompt.foes and not question else None
    under_way = bool(game.stack) and game.stack[-1].under_way
    advice = advise(game)
    main, quick, journeys, exits, more = _arranged(game, moves, advice.moves)
    told = beats(_named(game, game.recent), moves["offer"])
    earlier = in_full(_named(game, cleared_away(events, game.recent)))
    # A sentence that sums up the earlier dice is the handle of their fold.
    lead = told.pop(0).tale if earlier and told and told[0].tale else ""
    ending = prompt.scene in ("dead", "victory")
    # Whoever is tapping a key through a fight must not tap on through the end of the story.
    keys = buttons.NO_KEYS if ending else buttons.number_keys()
    real_die = bool(question and question.key.startswith("die:"))
    switches = {move.target: move for move in moves["foe"]}
    return {
        "prompt": prompt,
        # Once dice are rolling, they need the room.
        "text": "" if under_way and not question else flowing(prompt.text),
        "dire": bool(question and question.fatal),
        "ending": ending,
        "real_die": real_die,
        "advice": advice,
        "beats": told,
        "earlier": earlier,
        "lead": lead,
        # While something goes on, results belong under its title. Otherwise they are what led to it.
        "results_last": bool(question or moves["table"]) or under_way,
        "foes": [(card, switches.get(at)) for at, card in enumerate(prompt.foes)],
        "odds_for": odds_for,
        "main": buttons.keyed(main, keys),
        "journeys": buttons.keyed(journeys, keys),
        "quick": buttons.keyed(quick, keys),
        "exits": buttons.exits(exits),
        "table": buttons.priced_table(moves["table"], game.hero),
        "more": buttons.keyed(more),
    }


def _named(game: Game, events: Sequence[Event]) -> Sequence[Event]:
    """Something may have been renamed since they were told."""
    return [replace(event, text=game.named(event.text)) for event in events] if game.names else events


def _in_their_places(main: list[Move]) -> list[Move]:
    """In a fight each button keeps its place and its key, so that a second "Fight on" is never "Run"."""
    by_id = {move.id: move for move in main}
    if "defensive" not in by_id:
        return sorted(main, key=lambda move: move.id != "sell:valuables")
    by_id.setdefault("fight-on", _TOO_RISKY)
    standing = [by_id.pop(key) for key in _STANDING if key in by_id]
    first, *others = by_id.values()
    return [first, *standing, *others]


def _arranged(game: Game, moves: Groups, advised: Sequence[str]) -> list[list[Move]]:
    """The large buttons, the small ones, journeys, the next hexes, and what is folded away."""
    main, quick, far, exits, more = (moves[group] for group in ("main", "quick", "far", "exit", "more"))
    if game.hero.underground:
        quick, more, far, exits = [*quick, *exits], [*more, *far], (), ()
    rows = [list(row) for row in (main, quick, far, exits, more)]
    rows[0] = _in_their_places(rows[0])
    rows[1] += [move for move in moves["sheet"] if move.id == "raise:vitality" and not move.refusal]
    if game.hero.overloaded:
        # The advice says so once, and what can be dropped comes to the top.
        rows = [[move for move in row if not (move.refusal and move.role in _MOVING)] for row in rows]
        rows[1].sort(key=lambda move: move.role != "drop")
    if all(move.refusal for move in rows[2]):
        # One barred road says why as well as four.
        rows[2] = rows[2][:1]
    elif all(move.refusal for move in rows[0]):
        # With nothing else to do here, the obvious thing is to go somewhere.
        rows[0], rows[2] = rows[0] + rows[2][:4], rows[2][4:]
    if advised:
        legal = {move.id: move for row in (*rows, moves["sheet"]) for move in row if not move.refusal}
        if best := next((legal[key] for key in advised if key in legal), None):
            rows = [[move for move in row if move is not best] for row in rows]
            rows[0].insert(0, best)
    return rows

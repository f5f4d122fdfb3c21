"""The middle of the play screen: what just happened, where the hero stands, and what can be done."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from game.play import buttons, pictures
from game.play.beats import beats, cleared_away, fitted, in_full
from rules.bots.advice import advise
from rules.bots.caution import way_out
from rules.campaign.game import Game
from rules.dungeon.dials import Dial, dials
from rules.engine.events import Event
from rules.engine.moves import Group, Move, Prompt, Role
from rules.story.quests.edges import LairEdge
from rules.text import hints
from rules.text.mentions import flowing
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
            road = "far" if move.role == "journey" else "exit" if move.group == "exit" else None
            groups[road or "street"].append(move)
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
    places = _places(game, moves, advice.moves) if prompt.scene == "town" else []
    safer = way_out(game.hero, prompt, (*moves["main"], *moves["quick"]))
    # A fight's buttons keep their places, so there the way out is only marked.
    advised = (safer.id,) if safer and prompt.scene != "fight" else advice.moves
    rows = _arranged(game, prompt, moves, advised, any(place.close for place in places))
    clocks = dials(game)
    recent = _named(game, game.recent)
    fates = [event for event in recent if event.code.startswith("epilogue.")]
    told = beats([event for event in recent if event not in fates], moves["offer"])
    for beat in told:
        beat.finds = [fitted(find, game.hero, moves["pack"]) for find in beat.finds]
    earlier = in_full(_named(game, cleared_away(events, game.recent)))
    # A sentence that sums up the earlier dice is the handle of their fold.
    lead = told.pop(0).tale if earlier and told and told[0].tale else ""
    ending = prompt.scene in ("dead", "victory")
    # Whoever is tapping a key through a fight must not tap on through the end of the story.
    keys = buttons.NO_KEYS if ending else buttons.number_keys()
    real_die = bool(question and question.key.startswith("die:"))
    usual = next((move for move in rows.main if not move.refusal), None)
    switches = {move.target: move for move in moves["foe"]}
    return {
        "prompt": prompt,
        # Once dice are rolling, they need the room.
        "text": "" if under_way and not question else flowing(prompt.text),
        "dire": bool(question and question.fatal),
        "ending": ending,
        "real_die": real_die,
        "advice": advice,
        "foremost": None if ending or real_die else safer or usual,
        "face": pictures.of_scene(game, prompt),
        "fates": [(pictures.of_fate(game, event), event.text) for event in fates],
        "under_way": under_way,
        "beats": told,
        "earlier": earlier,
        "lead": lead,
        # While something goes on, results belong under its title. Otherwise they are what led to it.
        "results_last": bool(question or moves["table"]) or under_way or prompt.scene == "victory",
        "foes": [
            (card, pictures.of_foe(game, card), switches.get(at)) for at, card in enumerate(prompt.foes)
        ],
        "dials": clocks,
        "figures": _figures(game, prompt, clocks),
        "places": places,
        "neighbours": list(pictures.neighbours(game)) if places and not game.stack else [],
        "picture": partial(pictures.of_move, game),
        "odds_for": odds_for,
        "main": buttons.keyed(rows.main, keys),
        "quick": buttons.keyed(rows.quick, keys),
        "journeys": buttons.keyed(rows.journeys),
        "exits": buttons.exits(rows.exits),
        "table": buttons.priced_table(moves["table"], game.hero),
        "more": buttons.keyed(rows.more),
    }


def _named(game: Game, events: Sequence[Event]) -> Sequence[Event]:
    """Something may have been renamed since they were told."""
    return [replace(event, text=game.named(event.text)) for event in events] if game.names else events


def _figures(game: Game, prompt: Prompt, clocks: Sequence[Dial]) -> list[tuple[str, str]]:
    """Clocks are drawn instead, and a lair's edges wait until the talking is over."""
    left_out = {dial.clock.title for dial in clocks}
    if clocks and prompt.scene == "scene" and not prompt.foes:
        left_out |= {edge.name for edge in game.ruleset[LairEdge].values()}
    return [fact for fact in prompt.facts if fact[0] not in left_out]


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


def _in_their_places(main: list[Move]) -> list[Move]:
    """In a fight each button keeps its place and its key, so that a second "Fight on" is never "Run"."""
    by_id = {move.id: move for move in main}
    if "defensive" not in by_id:
        return sorted(main, key=lambda move: move.id != "sell:valuables")
    by_id.setdefault("fight-on", _TOO_RISKY)
    standing = [by_id.pop(key) for key in buttons.STANDING if key in by_id]
    first, *others = by_id.values()
    return [first, *standing, *others]


def _places(game: Game, moves: Groups, advised: Sequence[str]) -> list[pictures.Doorway]:
    back = next((move for move in moves["main"] if move.id == "back"), None)
    street = moves["street"] or [*moves["main"], *moves["quick"], *moves["more"]]
    return pictures.places(game, filter(pictures.is_place, street), back, advised)


def _arranged(game: Game, prompt: Prompt, moves: Groups, advised: Sequence[str], inside: bool) -> Rows:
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

"""The middle of the play screen: what just happened, where the hero stands, and what can be done."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from game.play import buttons, pictures
from game.play.beats import beats, cleared_away, fitted, in_full
from game.play.rows import Groups, arranged
from rules.bots.advice import advise
from rules.bots.caution import way_out
from rules.campaign.game import Game
from rules.dungeon.dials import Dial, dials
from rules.engine.events import Event
from rules.engine.moves import Prompt
from rules.story.quests.edges import LairEdge
from rules.text.mentions import flowing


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
    rows = arranged(game, prompt, moves, advised, any(place.close for place in places))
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
    real_die = bool(question and question.wants_die)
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


def _places(game: Game, moves: Groups, advised: Sequence[str]) -> list[pictures.Doorway]:
    back = next((move for move in moves["main"] if move.id == "back"), None)
    street = moves["street"] or [*moves["main"], *moves["quick"], *moves["more"]]
    return pictures.places(game, filter(pictures.is_place, street), back, advised)

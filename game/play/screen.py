"""Everything that the play page shows, from one game and its one list of moves."""

from collections.abc import Sequence
from typing import Any

from game.campaigns.store import LoadedCampaign
from game.drawing import dungeon_map, hex_map
from game.drawing.dungeons import is_shallow
from game.play.own.page import story_context
from game.play.rows import Groups, grouped
from game.play.sheet import sheet
from game.play.stage import stage
from rules.campaign.fog import map_view
from rules.campaign.game import Game
from rules.dungeon.knowledge import level_view
from rules.engine.events import Event
from rules.engine.moves import Move
from rules.prompts import prompt
from rules.rulings import form_moves
from rules.story.tale import scheme
from rules.text.grammar import count
from rules.world.views import LevelView

MAP_RADIUS = 3
# The window is wider than it is tall, and its corners are this many hexes from the hero.
_MAP_REACH = 7


def screen(loaded: LoadedCampaign, events: Sequence[Event]) -> dict[str, Any]:
    """`events` are all those of the last move, of which the game keeps only the latest."""
    game, campaign = loaded.game, loaded.campaign
    now = prompt(game)
    moves, legal, writing = grouped(now), form_moves(game), now.scene == "own"
    level = level_view(game) if game.hero.underground else None
    return {
        "campaign": campaign,
        "url": campaign.get_absolute_url(),
        "forms": legal,
        "map": "" if writing or game.mapless else _map(game, level, moves),
        "small_plan": bool(level and is_shallow(level)),
        "own_moves": moves,
        "stage_template": "own/stage.jinja" if writing else "play/stage.jinja",
        **stage(game, now, moves, campaign.revision, events),
        **sheet(game, moves),
        **story_context(loaded, legal, writing),
    }


def _map(game: Game, level: LevelView | None, moves: Groups) -> str:
    if level:
        doors = [
            move
            for move in (*moves["exit"], *moves["main"])
            if move.id.startswith(("door:", "pick:", "force:"))
        ]
        return dungeon_map(level, rooms=_clickable(moves["far"]), doors=_clickable(doors), close=True)
    steps = _clickable([*moves["exit"], *moves["far"]])
    return hex_map(map_view(game, _MAP_REACH), radius=MAP_RADIUS, moves=steps, warning=_warning(game))


def _warning(game: Game) -> str:
    threat = scheme.threat(game)
    if threat is None:
        return ""
    days = count(threat.day - game.hero.day, "day").replace(" ", "\N{NO-BREAK SPACE}")
    return f"{game.name_of(threat.hex)}: {days}"


def _clickable(moves: Sequence[Move]) -> dict[int, tuple[str, str]]:
    """The first move for each target."""
    legal = (move for move in reversed(moves) if not move.refusal)
    return {move.target: (move.id, f"{move.label}. {move.hint}") for move in legal if move.target is not None}

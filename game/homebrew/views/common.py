"""What the homebrew pages share."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from game import drawing
from game.campaigns.store import LoadedCampaign, Stale
from game.homebrew.models import Piece
from game.homebrew.shelf import pieces_of
from game.play.moves import make_move
from game.requests import user_of
from rules.engine.moves import IllegalMove
from rules.formats.homebrew.previews import view_of_dungeon
from rules.formats.homebrew.watabou import DungeonFile
from rules.rulings import barred, form_moves
from rules.story.quests.endings import ended
from rules.world.views import MapView

MOVED_ON = "The game moved on at that very moment. Try again."


def own_piece(request: HttpRequest, piece_id: int, **which: str) -> Piece:
    """The one guard on ownership. Another account's homebrew is simply not there."""
    return get_object_or_404(pieces_of(user_of(request)), pk=piece_id, **which)


def picture_of(place: MapView | DungeonFile) -> dict[str, str]:
    if isinstance(place, MapView):
        return {"glyphs": drawing.glyphs(), "drawing": drawing.hex_map(place)}
    return {"glyphs": drawing.glyphs(), "drawing": drawing.dungeon_map(view_of_dungeon(place))}


def refusal(loaded: LoadedCampaign, move: str) -> str:
    """Why the move must wait, or nothing."""
    game = loaded.game
    if move in form_moves(game):
        return ""
    if reason := barred(game, move):
        return reason
    if ended(game):
        return f"{loaded.campaign.title} needs a new hero first."
    return f"{game.hero.name} is in the middle of something. See it through first."


def try_move(request: HttpRequest, loaded: LoadedCampaign, move: str, fields: Mapping[str, Any]) -> bool:
    """These pages do not show the game, so they move from wherever it stands. A refusal becomes a message."""
    try:
        if reason := refusal(loaded, move):
            raise IllegalMove(reason)
        make_move(loaded, str(loaded.campaign.revision), move, fields)
    except Stale:
        messages.error(request, MOVED_ON)
    except IllegalMove as illegal:
        messages.error(request, str(illegal))
    else:
        return True
    return False

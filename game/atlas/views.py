from typing import Any

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from game.atlas import gazetteer, legend
from game.campaigns.store import LoadedCampaign, owned_campaign
from game.downloads import as_text, download, file_name
from game.drawing import dungeon_map, glyphs, hex_map
from game.drawing.lines import ACROSS, DOWN, point
from game.requests import HtmxRequest
from rules.campaign.fog import map_view
from rules.campaign.game import Game
from rules.dungeon.memory import levels_entered, remembered_level
from rules.formats.homebrew.map_export import write_map
from rules.rulings import form_moves
from rules.world.hexes import Hex, code, hex_at
from rules.world.views import LevelView


@require_safe
@vary_on_headers("HX-Request")
def show_map(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    loaded = owned_campaign(request, campaign_id)
    game = loaded.game
    if game.mapless:
        messages.info(request, "This campaign has no map. Your book is the world.")
        return redirect(loaded.campaign)
    world, view, typed = game.world, map_view(game), request.GET.get("hex", "").strip()
    chosen = _hex_named(game, typed) if typed else view.here
    context: dict[str, Any] = {
        "campaign": loaded.campaign,
        "report": chosen and gazetteer.report(game, view, chosen),
        "free_to_travel": "journey" in form_moves(game),
        "last_hex": code(hex_at(world.width, world.height)),
    }
    status = 200 if chosen else 422
    if request.htmx:
        return render(request, "atlas/_hex.html", context, status=status)
    chosen = chosen or view.here
    context |= {
        "world": world,
        "day": game.hero.day,
        "seen": len(view.terrain),
        "glyphs": glyphs(),
        "drawing": hex_map(view, moves={chosen: ("chosen", "The chosen hex")}),
        "grid": {"across": ACROSS, "down": DOWN, "hero": point(view.here)},
        "places": gazetteer.places(game, view),
        "ground": legend.GROUND,
        "symbols": legend.SITES,
        "lines": legend.LINES,
    }
    return render(request, "atlas/map.html", context, status=status)


@require_safe
def download_map(request: HtmxRequest, campaign_id: int) -> FileResponse:
    view = map_view(owned_campaign(request, campaign_id).game)
    return _download(request, hex_map(view, standalone=True), view.name, "map")


@require_safe
def download_text_map(request: HtmxRequest, campaign_id: int) -> FileResponse:
    view = map_view(owned_campaign(request, campaign_id).game)
    name = file_name(view.name, "txt", "map")
    return download(request, as_text([write_map(view)]), "text/plain; charset=utf-8", name)


@require_safe
def show_level(request: HtmxRequest, campaign_id: int, spot: Hex, level: int) -> HttpResponse:
    loaded = owned_campaign(request, campaign_id)
    view = _level(loaded, spot, level)
    context = {
        "campaign": loaded.campaign,
        "spot": spot,
        "view": view,
        "levels": levels_entered(loaded.game, spot),
        "rooms": legend.rooms_in_words(view),
        "glyphs": glyphs(),
        "drawing": dungeon_map(view),
        "symbols": legend.UNDERGROUND,
    }
    return render(request, "atlas/level.html", context)


@require_safe
def download_level(request: HtmxRequest, campaign_id: int, spot: Hex, level: int) -> FileResponse:
    view = _level(owned_campaign(request, campaign_id), spot, level)
    return _download(request, dungeon_map(view, standalone=True), view.name, f"level {level}")


def _hex_named(game: Game, typed: str) -> Hex | None:
    spot = int(typed) if typed.isdecimal() and len(typed) <= 4 else 0
    world = game.world
    # By the map's edges, so that the answer says nothing about what lies under the fog.
    return spot if 1 <= spot // 100 <= world.width and 1 <= spot % 100 <= world.height else None


def _level(loaded: LoadedCampaign, spot: Hex, level: int) -> LevelView:
    if level not in levels_entered(loaded.game, spot):
        raise Http404
    return remembered_level(loaded.game, spot, level)


def _download(request: HtmxRequest, drawing: str, name: str, what: str) -> FileResponse:
    return download(request, as_text([drawing]), "image/svg+xml; charset=utf-8", file_name(name, "svg", what))

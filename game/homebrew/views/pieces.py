"""The shelf, and each thing on it."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from game.edits import Edit
from game.homebrew import shelf
from game.homebrew.forms import CampaignForm, EncounterForm, RenameForm, TableForm
from game.homebrew.models import Piece, PieceKind
from game.homebrew.views import campaigns, workshop
from game.homebrew.views.common import own_piece, picture_of
from game.journal import tools
from game.requests import HtmxRequest, posted, user_of
from rules.formats.homebrew.form import stat_line
from rules.formats.homebrew.previews import view_of_map
from rules.story.oracle.tables import missing_calls, roll_table
from rules.text.grammar import listed


def list_pieces(request: HtmxRequest) -> HttpResponse:
    pieces = sorted(shelf.pieces_of(user_of(request)).defer("saved"), key=lambda piece: piece.name.casefold())
    context = {
        "kept": {kind: [piece for piece in pieces if piece.kind == kind] for kind in PieceKind.values},
        "pieces": len(pieces),
        "megabytes": sum(piece.size for piece in pieces) / 10**6,
        "most_pieces": shelf.MOST_PIECES,
        "most_megabytes": shelf.MOST_MEGABYTES,
    }
    return render(request, "homebrew/shelf.html", context)


def show_piece(request: HtmxRequest, piece_id: int) -> HttpResponse:
    piece = own_piece(request, piece_id)
    if piece.kind == PieceKind.MONSTER:
        form: CampaignForm = EncounterForm(posted(request), user_of(request))
        if form.is_valid() and (gone := campaigns.fight_or_add_monster(request, piece, form.cleaned_data)):
            return gone
    else:
        form = CampaignForm(None, user_of(request))
    context = {"piece": piece, "definition": piece.definition, "form": form, **_details(request, piece)}
    return render(request, f"homebrew/{piece.kind}.html", context)


def edit_piece(request: HtmxRequest, piece_id: int) -> HttpResponse:
    piece = own_piece(request, piece_id)
    if piece.kind == PieceKind.MONSTER:
        return workshop.make_monster(request, piece)
    if piece.kind == PieceKind.MODULE:
        return redirect("edit-module", piece.pk)
    kind = TableForm if piece.kind == PieceKind.TABLE else RenameForm
    edit = Edit.of(request, kind(None, piece.definition))
    form = kind(edit.data, piece.definition)
    edit.warn(form)
    if form.is_valid():
        try:
            callers = shelf.change(piece, form.definition)
        except shelf.Refused as refused:
            form.add_error(None, str(refused))
        else:
            if callers:
                named = listed([*callers[:5], f"{len(callers) - 5:,} more"] if callers[5:] else callers)
                messages.success(request, f"Changed the calls in {named} to suit the new name.")
            for warning in form.warnings:
                messages.warning(request, warning)
            return redirect(piece)
    return render(request, "homebrew/edit.html", {"piece": piece, "form": form, "edit": edit})


def delete_piece(request: HtmxRequest, piece_id: int) -> HttpResponse:
    piece = own_piece(request, piece_id)
    if request.method != "POST":
        return render(request, "homebrew/delete.html", {"piece": piece})
    piece.delete()
    messages.success(request, f"Deleted “{piece.name}”.")
    return redirect("homebrew")


def _details(request: HtmxRequest, piece: Piece) -> dict[str, Any]:
    if piece.kind == PieceKind.MONSTER:
        return {
            "odds_url": workshop.odds_url(piece.definition.monster),
            "stat_line": stat_line(piece.definition.form),
        }
    if piece.kind == PieceKind.MODULE:
        return {}
    if piece.kind != PieceKind.TABLE:
        return picture_of(view_of_map(piece.definition) if piece.kind == PieceKind.MAP else piece.definition)
    others = shelf.tables_called(piece)
    # A trial roll is written nowhere.
    rolled = roll_table(piece.definition, tools.CHANCE, others) if "roll" in request.GET else None
    return {"rolled": rolled, "missing": missing_calls(piece.definition, others)}

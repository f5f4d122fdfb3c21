"""Keeping an account's homebrew, within its limits, and finding it again."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, QuerySet, Sum

from game.homebrew.models import Piece, PieceKind
from rules.formats.archive.workshop import Homebrew
from rules.formats.homebrew.text import MAX_NAME
from rules.story.oracle.tables import MAX_DEPTH, Table, calls_in, directory, name_key, with_calls

MOST_PIECES = 5_000
MOST_MEGABYTES = 25


class Refused(ValueError):
    """Nothing was kept. The message says why."""


def pieces_of(owner: User | int) -> QuerySet[Piece]:
    return Piece.objects.filter(owner=owner)


def all_homebrew(owner: User) -> dict[str, list[Any]]:
    """An account's monsters, tables, maps, dungeons and modules, for JSON."""
    found: dict[str, list[Any]] = {f"{kind}s": [] for kind in PieceKind.values}
    for kind, saved in pieces_of(owner).order_by("pk").values_list("kind", "saved"):
        found[f"{kind}s"].append(json.loads(saved))
    return found


@transaction.atomic
def keep(owner: User, definitions: Sequence[Homebrew], replace_tables: bool = False) -> list[Piece]:
    """All or none. What is already kept is not kept twice, and a table whose name is taken gets a number."""
    _wait_for_turn(owner)
    tables = table_ids(owner)
    pieces = []
    for definition in definitions:
        piece = Piece(owner=owner)
        piece.hold(definition)
        if isinstance(definition, Table):
            piece = _file_table(piece, tables, replace_tables)
            tables[name_key(piece.name)] = piece.pk
        else:
            piece = _unless_kept(piece)
        pieces.append(piece)
    _check_room(owner)
    return pieces


@transaction.atomic
def change(piece: Piece, definition: Homebrew) -> list[str]:
    """Returns the names of the tables whose calls were changed to follow a new name."""
    _wait_for_turn(piece.owner)
    if (
        isinstance(definition, Table)
        and table_ids(piece.owner).get(name_key(definition.name), piece.pk) != piece.pk
    ):
        raise Refused(
            f"You already have a table called {definition.name}, and tables call one another by name."
        )
    changed = Piece(pk=piece.pk, owner=piece.owner)
    changed.hold(definition)
    before = dict(_table_names(piece.owner))
    changed.save()
    renamed = isinstance(definition, Table) and before.get(definition.name) != piece.pk
    callers = _follow_names(piece.owner, before) if renamed else []
    _check_room(piece.owner)
    return callers


def _follow_names(owner: User, before: dict[str, int]) -> list[str]:
    """Every call goes on reaching the table that it did, whether that lost its name or another took it."""
    names = {pk: name for name, pk in _table_names(owner)}
    now = directory((name, pk) for pk, name in names.items())
    moved = {
        key: names[pk] for key, pk in directory(before.items()).items() if pk in names and now.get(key) != pk
    }
    callers = []
    for piece in pieces_of(owner).filter(kind=PieceKind.TABLE).order_by("pk") if moved else ():
        if calls := {
            call: moved[name_key(call)] for call in calls_in(piece.definition) if name_key(call) in moved
        }:
            piece.hold(with_calls(piece.definition, calls))
            piece.save()
            callers.append(piece.name)
    return callers


def table_ids(owner: User) -> dict[str, int]:
    return {name_key(name): pk for name, pk in _table_names(owner)}


def tables_called(piece: Piece) -> list[Table]:
    """Only those that a roll on this one could reach."""
    ids, found, latest = directory(_table_names(piece.owner_id)), {piece.pk: piece}, [piece]
    for _ in range(MAX_DEPTH):
        wanted = {ids.get(name_key(name)) for each in latest for name in calls_in(each.definition)}
        latest = list(pieces_of(piece.owner_id).filter(pk__in=wanted - {None, *found}))
        found |= {each.pk: each for each in latest}
    return [found[pk].definition for pk in sorted(found)]


def _table_names(owner: User | int) -> Iterable[tuple[str, int]]:
    return pieces_of(owner).filter(kind=PieceKind.TABLE).order_by("pk").values_list("name", "pk")


def _file_table(piece: Piece, tables: dict[str, int], replacing: bool) -> Piece:
    table, numbers = piece.definition, count(2)
    while namesake := tables.get(name_key(piece.name)):
        if replacing or Piece.objects.filter(pk=namesake, saved=piece.saved).exists():
            piece.pk = namesake
            break
        number = f" {next(numbers)}"
        piece.hold(replace(table, name=table.name[: MAX_NAME - len(number)] + number))
    piece.save()
    return piece


def _unless_kept(piece: Piece) -> Piece:
    if same := pieces_of(piece.owner).filter(name=piece.name, saved=piece.saved).first():
        return same
    piece.save()
    return piece


def _wait_for_turn(owner: User) -> None:
    """Two imports at once could otherwise share a name, or pass the limit together."""
    User.objects.select_for_update().get(pk=owner.pk)


def _check_room(owner: User) -> None:
    kept = pieces_of(owner).aggregate(pieces=Count("pk"), bytes=Sum("size"))
    if kept["pieces"] > MOST_PIECES or kept["bytes"] > MOST_MEGABYTES * 10**6:
        raise Refused(
            f"An account can keep {MOST_PIECES:,} things, {MOST_MEGABYTES} MB in all. "
            "This would pass that, so delete something first."
        )

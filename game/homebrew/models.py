"""What an account has made or brought. Campaigns take copies, so no campaign's row points here."""

from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rules import saves
from rules.authoring.files import ModuleFile
from rules.formats.archive.workshop import Homebrew
from rules.formats.homebrew.textmapper import MapFile
from rules.formats.homebrew.watabou import DungeonFile
from rules.formats.homebrew.workshop import Design
from rules.story.oracle.tables import Table
from rules.text.grammar import count


class PieceKind(models.TextChoices):
    MONSTER = "monster"
    TABLE = "table"
    MAP = "map"
    DUNGEON = "dungeon"
    MODULE = "module"


_RECORDS: dict[str, type] = {
    PieceKind.MONSTER: Design,
    PieceKind.TABLE: Table,
    PieceKind.MAP: MapFile,
    PieceKind.DUNGEON: DungeonFile,
    PieceKind.MODULE: ModuleFile,
}


class Piece(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="homebrew")
    kind = models.CharField(max_length=8, choices=PieceKind)
    # These three repeat what `saved` says, so that lists and limits need not read it.
    name = models.CharField(max_length=80)
    summary = models.TextField()
    size = models.PositiveIntegerField()
    used_at = models.DateTimeField(default=timezone.now)
    saved = models.TextField()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("piece", args=[self.pk])

    @cached_property
    def definition(self) -> Any:
        """The record that goes with its kind."""
        return saves.load(_RECORDS[self.kind], self.saved)

    @property
    def source(self) -> str:
        """What marks its copies. Campaigns move between servers, where a bare id would be another piece's."""
        return salted_hmac("piece", str(self.pk), algorithm="sha256").hexdigest()[:16]

    def hold(self, definition: Homebrew) -> None:
        self.kind = next(kind for kind, record in _RECORDS.items() if isinstance(definition, record))
        self.definition, self.name, self.summary, self.saved = (
            definition,
            definition.name,
            summary_of(definition),
            saves.dump(definition),
        )
        self.size = len(self.saved.encode())


def summary_of(definition: Homebrew) -> str:
    match definition:
        case Design(monster=monster):
            return monster.stats
        case Table():
            return f"{definition.parsed_dice().expression} · {count(len(definition.rows), 'row')}"
        case MapFile():
            columns, rows = definition.extent()
            sites = sum(bool(spot.site) for spot in definition.hexes)
            return f"{len(columns)} × {len(rows)} hexes · {count(sites, 'site')}"
        case DungeonFile():
            return f"{count(len(definition.rooms), 'room')} · {count(len(definition.doors), 'door')}"
        case ModuleFile():
            return definition.summary

"""A campaign's rows as one file. Nothing is parsed, so even one that will not open can be taken away."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.db import connection

from game.archive.batches import giving_way
from game.archive.columns import TABLES, Columns
from game.campaigns import modules
from game.campaigns.models import Campaign
from rules.formats.homebrew.reading import CAMPAIGN_FORMAT

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the same moment. Unlike `atomic`, it takes no write lock on SQLite."""
    if connection.in_atomic_block:
        yield
        return
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def write_campaign(campaign: Campaign, file: IO[bytes]) -> None:
    """Call inside the snapshot in which `campaign` was read. Each record gets a line."""
    file.write(
        f'{{"format":"{CAMPAIGN_FORMAT}",\n"version":{campaign.format},\n"title":{_encode(campaign.title)},\n'
        f'"state":{campaign.state},\n"world":{campaign.hex_map.world}'.encode()
    )
    if campaign.modules_digest:
        file.write(f',\n"modules":{_encode(modules.texts_of(campaign))}'.encode())
    step = giving_way()
    for name, table in TABLES.items():
        file.write(f',\n"{name}":['.encode())
        for at, record in enumerate(_records(campaign, table)):
            step()
            file.write(b",\n" if at else b"\n")
            file.write(record.encode())
        file.write(b"\n]")
    file.write(b"}\n")


def _records(campaign: Campaign, table: Columns) -> Iterator[str]:
    rows = table.model.objects.filter(campaign=campaign).order_by(*table.order)
    for record in rows.values(*table.columns).iterator(200):
        if table.nested:
            name, nested = record.popitem()
            yield f'{_encode(record)[:-1]},"{name}":{nested or "[]"}}}'
        else:
            yield _encode(record)

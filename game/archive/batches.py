"""Large writes in small steps. SQLite has one write lock, and every move needs it."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

ROWS = 100
BYTES = 100_000
# How many small steps of work pass before other threads get a turn.
_STEPS = 8


@contextmanager
def taking_turns() -> Iterator[None]:
    """SQLite's waiting writers poll, so the lock is left free for at least as long as it was held."""
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        time.sleep(min(time.monotonic() - began, 0.05))


def giving_way() -> Callable[[], None]:
    """Call the result in a busy loop. Otherwise a move must wait for the interpreter after every query."""
    steps = count(1)

    def step() -> None:
        if not next(steps) % _STEPS:
            time.sleep(0)

    return step


def insert(
    model: type[Model], campaign_id: int, columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """One statement a batch. `bulk_create` would build its SQL, and read ids back, while holding the lock."""
    quote, step = connection.ops.quote_name, giving_way()
    names = ", ".join(map(quote, ["campaign_id", *columns]))
    blanks = f"({', '.join(['%s'] * (len(columns) + 1))})"
    for batch in _batched(rows, step):
        sql = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES {', '.join([blanks] * len(batch))}"
        values = [value for row in batch for value in (campaign_id, *row)]
        with taking_turns(), connection.cursor() as cursor:
            cursor.execute(sql, values)


def delete(rows: QuerySet[Any], at_once: int = ROWS) -> None:
    while ids := list(rows.values_list("pk", flat=True)[:at_once]):
        with taking_turns():
            # Django reads the rows that others depend on, and needs only their ids.
            rows.model.objects.filter(pk__in=ids).only("pk").delete()


def _batched(rows: Iterable[Sequence[Any]], step: Callable[[], None]) -> Iterator[list[Sequence[Any]]]:
    batch, size = [], 0
    for row in rows:
        step()
        batch.append(row)
        size += sum(len(value) for value in row if isinstance(value, str))
        if len(batch) == ROWS or size >= BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch

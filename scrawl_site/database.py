"""Reaching the database and bringing it up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from scrawl_site import environment
from scrawl_site.errors import Problem

MIGRATION_LOCK = int.from_bytes(b"scrawl")


@contextmanager
def explained() -> Iterator[None]:
    """Turn a database that is missing, unreachable or damaged into a plain message."""
    if environment.text("DATABASE_URL") and not find_spec("psycopg"):
        raise Problem(
            "DATABASE_URL needs the PostgreSQL driver. Install SCRAWL with its `postgres` extra: "
            "in a checkout, `uv run --extra postgres scrawl`."
        )
    try:
        yield
    except DatabaseError as error:
        # SQLite reports a damaged file with the bare class; its other subclasses mean a bug.
        if type(error) not in (DatabaseError, OperationalError):
            raise
        advice = (
            "If it is damaged, `scrawl restore FILE` brings back a backup."
            if connection.vendor == "sqlite"
            else "Check DATABASE_URL, and that PostgreSQL is running."
        )
        name = connection.settings_dict["NAME"]
        raise Problem(f"Cannot use the database {name}: {str(error).strip()}\n{advice}") from error


@contextmanager
def migrated() -> Iterator[None]:
    """Django set up on an up-to-date database. The connection closes afterwards."""
    with explained():
        django.setup()
        with migration_lock():
            pending = has_pending_migrations()
        if pending:
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        with closing(connection):
            yield


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def migration_lock() -> Iterator[None]:
    """Makes servers that start together take turns. Either lock dies with its process."""
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(settings.DATA_DIR / "migration.lock", timeout=600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])

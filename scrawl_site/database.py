"""Reaching the database and bringing it up to date."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from scrawl_site import environment, locks
from scrawl_site.data_folder import keep_private
from scrawl_site.errors import Problem

MIGRATION_LOCK = int.from_bytes(b"scrawl")
_CREATE = "createdb --encoding UTF8 --locale C.UTF-8 --template template0 --owner USER NAME"
_NEARLY_FULL_BYTES = 2**20

log = logging.getLogger(__name__)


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
        if not is_outage(error):
            raise
        name = connection.settings_dict["NAME"]
        raise Problem(f"Cannot use the database {name}: {str(error).strip()}\n{_advice()}") from error


def is_outage(error: BaseException | None) -> bool:
    """SQLite reports a damaged file with the bare class. Its other subclasses mean a bug."""
    return type(error) in (DatabaseError, OperationalError)


def _advice() -> str:
    if connection.vendor != "sqlite":
        return "Check DATABASE_URL, and that PostgreSQL is running and has room on its disk."
    if shutil.disk_usage(settings.DATA_DIR).free < _NEARLY_FULL_BYTES:
        return "Its disk is full. Make room, then try again."
    return "Check that it may be written to. If it is damaged, `scrawl restore FILE` brings back a backup."


def prepare() -> None:
    """Comes before any table is made."""
    if connection.vendor == "sqlite":
        keep_private(Path(connection.settings_dict["NAME"]))
        return
    postgresql: Any = connection
    if (encoding := postgresql.encoding) == "UTF8":
        return
    fault = f"The database's encoding is {encoding}, which cannot hold every name that players write."
    if not connection.introspection.table_names():
        raise Problem(f"{fault} Make it again with:\n  {_CREATE}")
    # Refusing would shut players out of the campaigns that it already holds.
    if encoding == "SQL_ASCII":
        postgresql.lift_length_limits()
    else:
        log.warning("%s Move it with pg_dump and pg_restore into one made with: %s", fault, _CREATE)


@contextmanager
def migrated() -> Iterator[None]:
    """Django set up on an up-to-date database. The connection closes afterwards."""
    with explained():
        django.setup()
        prepare()
        with migration_lock():
            pending = has_pending_migrations()
        if pending:
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        with closing(connection):
            yield


def settle() -> None:
    """Empties SQLite's log into the database, so that a stopped server leaves everything in the one file."""
    if connection.vendor == "sqlite":
        with suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout=100")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def migration_lock() -> Iterator[None]:
    """Makes servers that start together take turns. Either lock dies with its process."""
    if connection.vendor == "sqlite":
        with locks.setting_up(settings.DATA_DIR):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])

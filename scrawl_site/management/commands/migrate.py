from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from scrawl_site import backups, database


class Command(migrate.Command):
    """Django's `migrate`, one server at a time and with a backup first."""

    def handle(self, *args: Any, **options: Any) -> None:
        database.prepare()
        with database.migration_lock():
            if _needs_backup(options):
                copy = backups.back_up(label="before-migration", unmigrated=True)
                self.stdout.write(f"Backed up to {copy}")
            super().handle(*args, **options)


def _needs_backup(options: dict[str, Any]) -> bool:
    if connection.vendor != "sqlite" or options["plan"] or options["check_unapplied"]:
        return False
    # Naming an app may mean going backwards, which is never pending.
    changes = options["app_label"] or database.has_pending_migrations()
    return bool(changes and connection.introspection.table_names())

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class JournalConfig(AppConfig):
    name = "game.journal"

    def ready(self) -> None:
        post_migrate.connect(_cut_old_journals, sender=self)


def _cut_old_journals(plan: Any = (), **others: Any) -> None:
    """Cutting chapters needs today's rules and models, which a migration does not have."""
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from game.campaigns import store
    from game.campaigns.models import Campaign
    from game.journal.book.chapters import store_finished
    from rules.saves import BadSave

    if not any(step.name.endswith("_the_book") and not backwards for step, backwards in plan or ()):
        return
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    for key in list(Campaign.objects.exclude(owner=None).values_list("pk", flat=True)):
        loaded = store.open_campaign(pk=key)
        try:
            store_finished(loaded.campaign, loaded.game)
        except BadSave:
            # It is reported when its owner opens it, and must not stop the upgrade for the rest.
            continue

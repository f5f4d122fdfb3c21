"""Django's PostgreSQL backend, made to hold any text in a SQL_ASCII database too.

Such a database stores UTF-8 unchanged, but counts a column's length in bytes and cannot read JSON's escapes.
"""

import json
from functools import partial
from typing import Any

from django.db.backends.postgresql import base, operations
from django.utils.functional import cached_property
from psycopg.types.json import Jsonb


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: Any) -> Any:
        return Jsonb(value, dumps=partial(json.dumps, cls=encoder, ensure_ascii=False))


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations

    @cached_property
    def encoding(self) -> str:
        with self.cursor() as cursor:
            cursor.execute("SHOW server_encoding")
            return str(cursor.fetchone()[0])

    def lift_length_limits(self) -> None:
        """Forms and importers check every length, in letters. Columns that are added later get no limit."""
        self.data_types = {**self.data_types, "CharField": "varchar", "SlugField": "varchar"}
        with self.cursor() as cursor:
            cursor.execute(
                "SELECT quote_ident(table_name), quote_ident(column_name) FROM information_schema.columns "
                "WHERE table_schema = current_schema() AND data_type = 'character varying' "
                "AND character_maximum_length IS NOT NULL AND table_name = ANY(%s)",
                [self.introspection.django_table_names()],
            )
            for table, column in cursor.fetchall():
                cursor.execute(f"ALTER TABLE {table} ALTER COLUMN {column} TYPE varchar")

"""Needs a PostgreSQL, so it runs only when named: `.ci/with-postgresql pytest tests/site/postgresql.py`."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

from tests.server import Server, Tab, Visitor, free_port
from tests.site import ordeals


@pytest.fixture
def empty_database(request):
    url, name = os.environ["DATABASE_URL"], f"test_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} {getattr(request, 'param', '')}")
        yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_two_servers_start_together_on_an_empty_database_and_share_logins(empty_database, tmp_path):
    servers = [Server(tmp_path / name, env=empty_database, workers=2) for name in ["one", "two"]]
    with ExitStack() as running, ThreadPoolExecutor() as pool:
        one, two = pool.map(running.enter_context, servers)
        visitor = Visitor(one.url).sign_up("maud")
        visitor.url = two.url
        assert "Log out" in visitor.get("/accounts/")
        visitor.post("/accounts/logout/")
        visitor.url = one.url
        assert "Log out" not in visitor.get("/accounts/")


def test_fifty_bots_share_two_servers(empty_database, tmp_path):
    with (
        Server(tmp_path / "one", env=empty_database) as one,
        Server(tmp_path / "two", env=empty_database) as two,
    ):
        ordeals.crowd([one, two], bots=50, accounts=50, moves=60)


def test_hard_kills_lose_nothing(empty_database, tmp_path):
    with Server(tmp_path, env=empty_database) as server:
        ordeals.kills(server, bots=10, times=5)


def test_an_unreachable_database_is_explained_without_its_password(tmp_path):
    server = Server(tmp_path, env={"DATABASE_URL": f"postgres://me:hunter2@127.0.0.1:{free_port()}/scrawl"})
    result = server.run("serve", "--no-browser", "--port", server.port)
    assert result.returncode == 1
    assert "Check DATABASE_URL" in result.stderr
    assert "Traceback" not in result.stderr
    assert "hunter2" not in result.stderr


def test_backup_points_to_pg_dump(empty_database, tmp_path):
    assert "pg_dump" in Server(tmp_path, env=empty_database).run("backup").stderr


@pytest.mark.parametrize(
    "empty_database", ["ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0"], indirect=True
)
def test_a_new_database_that_cannot_hold_every_name_is_refused(empty_database, tmp_path):
    server = Server(tmp_path, env=empty_database)
    result = server.run("serve", "--no-browser", "--port", server.port)
    assert result.returncode == 1
    assert "createdb --encoding UTF8" in result.stderr


@pytest.mark.parametrize(
    "empty_database", ["ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0"], indirect=True
)
def test_an_old_sql_ascii_database_holds_long_names_in_any_script(empty_database, tmp_path):
    # Django's own `migrate`, which stops where release 1 did and asks nothing about the encoding.
    release_1 = (
        "import django; django.setup(); from django.db import connection; "
        "from django.db.migrations.executor import MigrationExecutor; "
        "MigrationExecutor(connection).migrate([(a, '0001_initial') for a in ('campaigns', 'journal')])"
    )
    env = {"DJANGO_SETTINGS_MODULE": "scrawl_site.settings", "SCRAWL_DATA_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", release_1], env=os.environ | empty_database | env, check=True)
    name = "Ж" * 80
    with Server(tmp_path, env=empty_database) as server:
        visitor = Visitor(server.url).sign_up(name)
        visitor.post("/characters/new/", roll="")
        visitor.post("/campaigns/1/story/", title=name)
        visitor.post("/campaigns/1/story/", ruling="person", revision=0, **{"person-name": name})
        visitor.post("/campaigns/1/journal/", text=f"[[{name}]] 🐐")
        saved = json.loads(visitor.get("/campaigns/1/export.json"))
    assert saved["title"] == name
    assert saved["entries"][-1]["mentions"][1][1] == name


def test_a_database_that_shuts_its_doors_gives_503_until_it_opens_them(empty_database, tmp_path):
    name = urlsplit(empty_database["DATABASE_URL"]).path[1:]
    with (
        Server(tmp_path, env=empty_database) as server,
        psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as admin,
    ):
        tab = Tab(server, Visitor(server.url).sign_up("maud").session)
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name]
        )
        assert [tab.get(path).status for path in ["/health/", "/characters/"]] == [503, 503]
        assert "unreachable" in tab.get("/health/").text
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert [tab.get(path).status for path in ["/health/", "/characters/"]] == [200, 200]

import sqlite3
from contextlib import closing

import pytest

from scrawl_site import backups
from scrawl_site.errors import Problem
from tests.server import Visitor, is_private


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return [row[0] for row in database.execute(sql)]


def players(path):
    return query(path, "SELECT username FROM auth_user ORDER BY 1")


@pytest.fixture
def live(tmp_path, settings, monkeypatch):
    path = tmp_path / "scrawl.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            "CREATE TABLE accounts_sharedkey (key); CREATE TABLE auth_user (username);"
            "INSERT INTO auth_user VALUES ('maud')"
        )
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(backups, "_live_database", lambda: path)
    return path


def test_a_running_server_is_backed_up_and_only_a_stopped_one_restored_and_migrated(server, tmp_path):
    database, saved = server.data_dir / "scrawl.sqlite3", tmp_path / "my backup #1.sqlite3"
    Visitor(server.url).sign_up("maud")
    assert server.run("backup", saved).returncode == 0
    Visitor(server.url).sign_up("osric")
    assert not list(server.data_dir.glob("backups/*"))
    with closing(sqlite3.connect(saved)) as older:
        older.executescript("DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'")

    refused = server.run("restore", saved)
    assert (refused.returncode, players(database)) == (1, ["maud", "osric"])
    assert "SCRAWL is running" in refused.stderr
    server.kill()
    assert server.run("restore", saved).returncode == 0

    assert players(database) == ["maud"]
    assert query(database, "SELECT * FROM django_session") == []
    assert query(database, "PRAGMA journal_mode") == ["wal"]
    (replaced,) = server.data_dir.glob("backups/before-restore-*")
    assert players(replaced) == ["maud", "osric"]
    (unmigrated,) = server.data_dir.glob("backups/before-migration-*")
    assert "django_session" not in query(unmigrated, "SELECT name FROM sqlite_master")


def test_backups_are_private_and_never_overwrite(live):
    first, second = backups.back_up(), backups.back_up()
    assert first != second
    assert is_private(first)
    with pytest.raises(Problem, match="already exists"):
        backups.back_up(first)


@pytest.mark.parametrize("kept", [0, 20, 5000])
def test_a_backup_cut_short_is_refused_and_changes_nothing(live, kept):
    saved = backups.back_up()
    saved.write_bytes(saved.read_bytes()[:kept])
    with pytest.raises(Problem, match="Nothing was changed"):
        backups.restore(saved)
    assert players(live) == ["maud"]


def test_a_damaged_database_is_kept_and_replaced(live):
    saved = backups.back_up()
    live.write_bytes(b"gnawed by rats" * 500)
    assert backups.restore(saved).read_bytes() == b"gnawed by rats" * 500
    assert players(live) == ["maud"]


@pytest.mark.parametrize(
    ("offset", "damage"),
    [(0, None), (0, b"rats"), (47, b"\x09"), (100, b"\xff" * 50), (4060, b"\xff" * 30), (8192, bytes(4096))],
    ids=["emptied", "header", "format", "first page", "table names", "later page"],
)
def test_a_damaged_database_fails_its_backup_and_can_be_restored_over(live, offset, damage):
    saved = backups.back_up()
    with live.open("r+b") as file:
        file.seek(offset)
        if damage:
            file.write(damage)
        else:
            file.truncate()
    with pytest.raises(Problem):
        backups.back_up()
    assert list(saved.parent.iterdir()) == [saved]
    backups.restore(saved)
    assert players(live) == ["maud"]
    assert is_private(live)


def test_a_first_migration_that_was_cut_short_can_still_be_backed_up(live):
    query(live, "DROP TABLE accounts_sharedkey")
    assert players(backups.back_up(unmigrated=True)) == ["maud"]

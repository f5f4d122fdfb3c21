import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.db import connection

from scrawl_site.cli import main
from scrawl_site.data_folder import secret_key
from scrawl_site.errors import Problem
from tests.server import Server, is_private


def test_help_lists_the_commands(capsys):
    assert main(["--help"]) == 0
    listed = {line.split()[0] for line in capsys.readouterr().out.splitlines() if line.startswith("  ")}
    assert {"serve", "backup", "restore", "reset-password", "SCRAWL_DATA_DIR"} <= listed


def test_the_command_itself_does_not_load_django():
    script = (
        "import sys; from scrawl_site.cli import main; main(['--help']); sys.exit('django' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_a_port_in_use_is_explained(capsys):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        assert main(["--port", str(port), "--no-browser"]) == 1
    assert f"Port {port} is already in use" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("SCRAWL_DATA_DIR", "a-file/inside", "Cannot write to the data folder"),
        ("SCRAWL_URL", "scrawl.example.org", "SCRAWL_URL must look like"),
        ("SCRAWL_SIGNUP_OPEN", "perhaps", "must be true or false"),
    ],
)
def test_a_bad_setting_gets_one_plain_line(tmp_path, name, value, message):
    (tmp_path / "a-file").touch()
    result = Server(tmp_path, env={name: value}).run("check")
    assert result.returncode == 1
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_hosted_settings_pass_the_deployment_checks(tmp_path):
    server = Server(tmp_path, env={"SCRAWL_URL": "https://scrawl.example.org"})
    result = server.run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in result.stdout, result.stderr


def test_racing_starts_agree_on_one_private_secret_key_without_hard_links(tmp_path, monkeypatch):
    monkeypatch.delattr("os.link")
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(secret_key, [tmp_path] * 16))
    assert len(key) >= 50
    assert is_private(tmp_path / "secret-key")


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe\x80", bytes(67)], ids=["empty", "garbled", "zeroed"])
def test_a_damaged_secret_key_is_explained_and_left_alone(tmp_path, damage):
    (tmp_path / "secret-key").write_bytes(damage)
    with pytest.raises(Problem, match="is damaged"):
        secret_key(tmp_path)
    assert (tmp_path / "secret-key").read_bytes() == damage


def test_the_database_is_private_in_a_shared_folder_whose_name_the_code_page_cannot_spell(tmp_path):
    server = Server(tmp_path / "Łódź", env={"PYTHONIOENCODING": "cp1252"})
    server.data_dir.chmod(0o755)
    database = server.data_dir / "scrawl.sqlite3"
    database.touch()
    database.chmod(0o644)
    with server:
        assert [is_private(part) for part in server.data_dir.glob("scrawl.sqlite3*")] == [True] * 3
        assert Path(server.run("backup").stdout.strip()).parent == server.data_dir / "backups"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="a setting of SQLite's")
def test_commits_reach_the_disk_itself_on_macos(db):
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from scrawl_site.cli import main
from scrawl_site.data_folder import secret_key
from tests.server import Server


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


def test_racing_starts_agree_on_one_private_secret_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(secret_key, [tmp_path] * 16))
    assert len(key) >= 50
    assert [(file.name, file.stat().st_mode & 0o777) for file in tmp_path.iterdir()] == [
        ("secret-key", 0o600)
    ]

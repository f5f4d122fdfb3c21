"""However a server is stopped, every worker goes and the port is free."""

import os
import signal
import sys
from functools import partial
from pathlib import Path

import pytest

from tests.server import Server, Visitor, wait_until


@pytest.fixture
def on_hangup():
    """Set what a server inherits, which otherwise depends on whether the tests run under `nohup`."""
    before = signal.getsignal(signal.SIGHUP)
    yield partial(signal.signal, signal.SIGHUP)
    signal.signal(signal.SIGHUP, before)


def test_a_killed_server_takes_its_workers_along_and_restarts_with_its_logins(tmp_path):
    with Server(tmp_path, workers=2) as server:
        visitor = Visitor(server.url).sign_up("maud")
        server.kill()
        assert not server.is_listening()
        server.workers = 1
        server.start()
        assert "Log out" in visitor.get("/accounts/")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to one process")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_a_signal_stops_it_quietly_with_an_upload_unfinished(tmp_path, on_hangup, name):
    on_hangup(signal.SIG_DFL)
    with Server(tmp_path) as server, server.connect() as upload:
        upload.sendall(b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nu")
        Visitor(server.url).get("/")
        server.process.send_signal(getattr(signal, name))
        assert server.process.wait(10) == 0
        assert not server.is_listening()
        assert len(server.output.splitlines()) == 1
    assert (tmp_path / "scrawl.sqlite3-wal").stat().st_size == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no hang-up")
def test_under_nohup_it_outlives_its_terminal(tmp_path, on_hangup):
    on_hangup(signal.SIG_IGN)
    with Server(tmp_path) as server:
        server.process.send_signal(signal.SIGHUP)
        assert "Log out" in Visitor(server.url).sign_up("maud").get("/accounts/")
        assert server.stop() == 0


@pytest.mark.skipif(sys.platform != "linux", reason="pauses one process and finds others in /proc")
def test_a_second_worker_answers_and_is_replaced_when_it_dies(tmp_path):
    def answers_while_the_first_is_paused():
        server.process.send_signal(signal.SIGSTOP)
        os.waitpid(server.process.pid, os.WUNTRACED)
        try:
            with server.connect() as visit:
                visit.settimeout(1)
                visit.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
                return visit.recv(12) == b"HTTP/1.1 200"
        except TimeoutError:
            return False  # It may have been paused half way through starting the other.
        finally:
            server.process.send_signal(signal.SIGCONT)

    def others():
        pid = server.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text(encoding="ascii").split()
        return [int(each) for each in children if b"spawn_main" in Path(f"/proc/{each}/cmdline").read_bytes()]

    with Server(tmp_path, workers=2) as server:
        wait_until(answers_while_the_first_is_paused)
        (worker,) = others()
        os.kill(worker, signal.SIGKILL)
        wait_until(lambda: "Starting another" in server.output)
        wait_until(answers_while_the_first_is_paused)
        assert server.stop() == 0
        assert not server.is_listening()

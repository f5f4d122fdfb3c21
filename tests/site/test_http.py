"""The web server, given clients that stall and small applications that are slow or fail."""

import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, IncompleteRead
from threading import Event, Thread, Timer
from urllib.parse import urlencode

import pytest
from django.urls import reverse
from waitress import wasyncore

from scrawl_site.server import http, lanes
from tests.server import PASSWORD, Tab, Visitor, wait_until

MORE_THAN_THREADS = lanes.QUICK_THREADS + lanes.SLOW_THREADS + 4


class Site(ExitStack):
    """Answers each path with the pieces that `body(path)` gives."""

    def __init__(self, body, logged=False):
        super().__init__()

        def application(environ, start_response):
            start_response("200 OK", [])
            return body(environ["PATH_INFO"])

        listener = socket.create_server(("127.0.0.1", 0))
        self.address = listener.getsockname()
        self.server = http.Server(http.logged(application) if logged else application, listener, 1000)
        self.loop = Thread(target=self.server.run, daemon=True)
        self.loop.start()
        self.callback(self._stop)

    def _stop(self):
        self.server.lanes.finish(5)
        # The loop may wake by itself, and close the trigger before it is pulled.
        with suppress(OSError):
            self.server.trigger.pull_trigger(lambda: wasyncore.close_all(self.server._map))
        self.loop.join(5)

    def ask(self, path, session=""):
        connection = self.enter_context(closing(HTTPConnection(*self.address, timeout=20)))
        connection.request("GET", path, headers={"Cookie": f"sessionid={session}"})
        return connection

    def get(self, path, session=""):
        return self.ask(path, session).getresponse().read()

    def stall_upload(self):
        upload = self.enter_context(socket.create_connection(self.address, timeout=20))
        upload.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nname=")
        return upload


def test_unfinished_uploads_keep_nobody_out_even_when_they_fill_the_server(monkeypatch):
    monkeypatch.setattr(http, "MOST_CONNECTIONS", MORE_THAN_THREADS)
    with Site(lambda path: [b"ok"]) as site:
        for _ in range(3 * MORE_THAN_THREADS):
            site.stall_upload()
        assert site.get("/") == b"ok"


def test_unread_downloads_hold_no_thread():
    finished, megabyte = [], bytes(2**20)

    def body(path):
        # Past what the system and waitress would hold by default.
        yield from [megabyte] * 24
        finished.append(path)

    with Site(body) as site:
        unread = [site.ask("/"), site.ask("/campaigns/1/export.json")]
        wait_until(lambda: len(finished) == 2)
        assert [len(each.getresponse().read()) for each in unread] == [24 * 2**20] * 2


def test_a_body_that_fails_midway_fails_for_the_client():
    def body(path):
        yield b"Day 1"
        raise ConnectionError

    with Site(body) as site, pytest.raises(IncompleteRead):
        site.get("/")


@pytest.mark.parametrize("visitors", [1, MORE_THAN_THREADS])
def test_slow_pages_wait_their_turn_without_holding_up_anybody_else(visitors):
    begun, release = [], Event()

    def body(path):
        if path == "/campaigns/1/odds/":
            begun.append(path)
            release.wait(30)
        return [b"ok"]

    with Site(body) as site:
        slow = [site.ask("/campaigns/1/odds/", f"s{n % visitors}") for n in range(MORE_THAN_THREADS)]
        at_once = min(visitors, lanes.SLOW_THREADS)
        wait_until(lambda: len(begun) >= at_once)
        assert site.get("/campaigns/1/", "s0") == b"ok"
        if visitors == 1:
            assert site.get("/campaigns/2/odds/", "another") == b"ok"
        assert len(begun) == at_once
        release.set()
        assert {each.getresponse().read() for each in slow} == {b"ok"}


def test_stopping_waits_for_a_request_in_hand_but_not_for_ever():
    begun, release, finished = Event(), Event(), []

    def body(path):
        begun.set()
        release.wait(30)
        finished.append(path)
        return [b"ok"]

    with Site(body) as site:
        site.ask("/campaigns/1/")
        begun.wait(30)
        site.server.lanes.finish(0.01)
        assert not finished
        Timer(0.05, release.set).start()
        site.server.lanes.finish(30)
        assert finished == ["/campaigns/1/"]


def test_odds_and_whole_campaigns_are_slow_pages_and_moves_are_not():
    def slow(name, *args):
        return bool(lanes.SLOW_PATHS.search(reverse(name, args=args)))

    assert all(slow(name) for name in ["monster-odds", "monsters", "account-data", "import-campaign"])
    assert all(slow(name, 1) for name in ["odds", "export-campaign", "journal-print", "journal-markdown"])
    assert slow("vault", 1)
    assert slow("entry", "monster", "troll")
    assert not any([slow("play", 1), slow("journal", 1), slow("health"), slow("entry", "item", "rope")])


def test_the_access_log_has_a_line_for_each_request(caplog):
    with Site(lambda path: [b"ok"], logged=True) as site:
        site.get("/map/?hex=3")
    assert "127.0.0.1 GET '/map/?hex=3' 200 OK" in caplog.messages


def test_a_chunked_login_works_beside_another_programs_cookie(server):
    Visitor(server.url).sign_up("maud")
    with closing(Tab(server)) as tab:
        cookies = f"place=Zoë; {tab.headers['Cookie']}"
        headers = tab.headers | {
            "Cookie": cookies.encode(),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        pieces = iter([b"username=maud&", urlencode({"password": PASSWORD}).encode()])
        tab.connection.request("POST", "/accounts/login/", pieces, headers)
        response = tab.connection.getresponse()
        response.read()
        assert response.status == 302
        (session,) = [each for each in response.headers.get_all("Set-Cookie") if "sessionid=" in each]
        tab.headers["Cookie"] = f"{cookies}; {session.partition(';')[0]}".encode()
        assert "Log out" in tab.get("/accounts/").text

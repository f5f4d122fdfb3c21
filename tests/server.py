"""A real `scrawl` process and a visitor to talk to it, for tests and benchmarks."""

import gzip
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPMessage
from http.cookiejar import CookieJar
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

SCRAWL = (sys.executable, str(Path(__file__).parents[1] / "manage.py"))
PASSWORD = "lantern-oil-and-rope"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_private(path):
    """Windows has no modes, and keeps a user's data folder private by itself."""
    return sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Server:
    """`scrawl serve` on a free loopback port. It can be stopped or killed, and started again."""

    def __init__(self, data_dir, *, env=None, workers=1, command=SCRAWL):
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.command = command
        self.workers = workers
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data_dir / f"server-{self.port}.log"
        self.process = None
        ours = ("SCRAWL_", "DJANGO_", "DATABASE_URL", "PYTHONPATH")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {"SCRAWL_DATA_DIR": str(self.data_dir), **(env or {})}

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()

    def run(self, *args, stdin=""):
        """Run another `scrawl` command on this server's data."""
        command = [*self.command, *map(str, args)]
        return subprocess.run(
            command,
            env=self.env,
            cwd=self.data_dir,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def start(self):
        options = ["serve", "--no-browser", "--port", str(self.port), "--workers", str(self.workers)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, *options],
                env=self.env,
                cwd=self.data_dir,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                Visitor(self.url).get("/health/")
                return self
            time.sleep(0.005)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def stop(self):
        """Stop it, politely except on Windows, and return its exit status."""
        self.process.terminate()
        return self._wait()

    def kill(self):
        """Kill it with no warning. Its workers have to notice."""
        if self.process:
            self.process.kill()
            self._wait()

    def _wait(self):
        status = self.process.wait(timeout=30)
        self.process = None
        deadline = time.monotonic() + 10
        while self.is_listening() and time.monotonic() < deadline:
            time.sleep(0.005)
        return status

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=20)

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Visitor:
    """Keeps cookies, follows redirects and sends the CSRF token. A 4xx or 5xx raises HTTPError."""

    def __init__(self, url):
        self.url = url
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path):
        return self._open(Request(self.url + path))

    def post(self, path, **fields):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        return self._open(Request(self.url + path, urlencode(fields).encode(), {"X-CSRFToken": token}))

    def sign_up(self, username):
        self.get("/accounts/signup/")
        fields = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        assert "Log out" in self.post("/accounts/signup/?next=/accounts/", **fields)
        return self

    @property
    def session(self):
        return next(cookie.value for cookie in self.cookies if cookie.name == "sessionid")

    def _open(self, request):
        with self.opener.open(request, timeout=60) as response:
            return response.read().decode()


class Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    # As it was sent, which is usually compressed.
    body: bytes
    seconds: float

    @property
    def content(self):
        return gzip.decompress(self.body) if self.headers["Content-Encoding"] == "gzip" else self.body

    @property
    def text(self):
        return self.content.decode()


class Tab:
    """One connection, kept open as a browser keeps it, that times each request and follows nothing."""

    def __init__(self, server, session=""):
        self.session = session
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=300)
        self.last_used = 0
        # Any token passes, so long as the cookie agrees with the header.
        token = "t" * 32
        cookies = f"csrftoken={token}; sessionid={session}" if session else f"csrftoken={token}"
        self.headers = {"Cookie": cookies, "X-CSRFToken": token, "Accept-Encoding": "gzip"}

    def get(self, path, htmx=False):
        return self._send("GET", path, None, {}, htmx)

    def post(self, path, htmx=False, headers=None, **fields):
        form = {"Content-Type": "application/x-www-form-urlencoded"} | (headers or {})
        return self._send("POST", path, urlencode(fields, doseq=True).encode(), form, htmx)

    def upload(self, path, name, content):
        boundary = os.urandom(16).hex()
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        body = b"".join([head.encode(), content, f"\r\n--{boundary}--\r\n".encode()])
        return self._send("POST", path, body, {"Content-Type": f"multipart/form-data; boundary={boundary}"})

    def close(self):
        self.connection.close()

    def _send(self, method, path, body, headers, htmx=False):
        headers = self.headers | headers | ({"HX-Request": "true"} if htmx else {})
        began = time.perf_counter()
        if began - self.last_used > 10:
            self.close()  # The server may have hung up on it.
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            body = response.read()
        except BaseException:
            self.close()
            raise
        self.last_used = time.perf_counter()
        return Reply(response.status, response.headers, body, self.last_used - began)

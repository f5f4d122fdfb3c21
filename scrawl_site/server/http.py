"""Waitress, set up so that no visitor can keep the others waiting."""

import logging
import socket
import sys
from collections.abc import Iterable
from operator import attrgetter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.adjustments import Adjustments
from waitress.server import TcpWSGIServer

from scrawl_site.server.lanes import Lanes

# Windows can watch 512 sockets at once.
MOST_CONNECTIONS = 480
# A connection may have a temporary file for each direction, and macOS starts a process with 256 files.
_OPEN_FILES = 4096

access_log = logging.getLogger("scrawl.access")


class Server(TcpWSGIServer):
    """A thread takes a request only once it has all arrived, and never waits for the reply to be read."""

    def __init__(self, application: WSGIApplication, listener: socket.socket, largest_body: int) -> None:
        _allow_open_files()
        self.lanes = Lanes()
        options = Adjustments(
            sockets=[listener],
            connection_limit=MOST_CONNECTIONS + 20,
            asyncore_use_poll=True,
            max_request_body_size=largest_body,
            recv_bytes=2**16,
            # What a client has not read goes to a temporary file.
            outbuf_high_watermark=sys.maxsize,
            # The site decides for itself which proxies to believe.
            clear_untrusted_proxy_headers=False,
        )
        where = (listener.family, listener.type, listener.proto, listener.getsockname())
        shared: dict[str, Any] = {"_sock": listener, "sockinfo": where, "dispatcher": self.lanes}
        super().__init__(application, adj=options, bind_socket=False, **shared)

    def handle_accept(self) -> None:
        """When full, waitress would stop listening. Drop the connection that has been silent longest."""
        channels = list(self.active_channels.values())  # type: ignore[attr-defined]
        if len(channels) >= MOST_CONNECTIONS and (idle := [each for each in channels if not each.requests]):
            min(idle, key=attrgetter("last_activity")).handle_close()
        super().handle_accept()


def logged(application: WSGIApplication) -> WSGIApplication:
    access_log.setLevel(logging.INFO)

    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, *others: Any) -> Any:
            asked = environ["REMOTE_ADDR"], environ["REQUEST_METHOD"], environ["REQUEST_URI"]
            access_log.info("%s %s %r %s", *asked, status)
            return start_response(status, *others)

        return application(environ, start)

    return respond


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < _OPEN_FILES:
            wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))

"""Serve the game and open it in your browser. This is what plain `scrawl` does."""

import errno
import os
import socket
import sys
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from importlib import import_module
from ipaddress import ip_address
from threading import Thread

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError

from scrawl_site import database, environment, locks
from scrawl_site.errors import Problem
from scrawl_site.server import workers


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default: %(default)s)")
    parser.add_argument("--workers", type=int, default=1, help="server processes (default: %(default)s)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--access-log", action="store_true", help="log every request")


def run(args: Namespace) -> int:
    if not 1 <= args.port <= 65535:
        raise Problem("--port must be from 1 to 65535.")
    if args.workers < 1:
        raise Problem("--workers must be at least 1.")
    with _listen(args.host, args.port) as listener, suppress(KeyboardInterrupt):
        workers.stop_on_signals()
        address = ip_address(listener.getsockname()[0])
        hosted = environment.public_url() is not None
        if not hosted:
            # On a home network the player's phone may know this machine by any name.
            os.environ.setdefault("SCRAWL_ALLOWED_HOSTS", str(address) if address.is_loopback else "*")
        locks.mark_in_use(settings.DATA_DIR)
        with database.migrated():
            _tidy()
            import_module("scrawl_site.wsgi")
        local = "127.0.0.1" if address.is_unspecified else str(address)
        url = f"http://{f'[{local}]' if ':' in local else local}:{args.port}/"
        print(f"SCRAWL is at {environment.text('SCRAWL_URL', url)} (Ctrl+C stops it)", flush=True)
        if not (args.no_browser or hosted) and _has_desktop():
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        workers.serve(listener, args.workers, args.access_log)
    return 0


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, where = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        both = where[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((str(where[0]), port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Problem(
                f"Port {port} is already in use. If SCRAWL is not running there already, "
                "choose another with --port."
            ) from error
        raise Problem(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def _tidy() -> None:
    # On a full disk this can wait, and players can still read their campaigns.
    with suppress(OperationalError):
        call_command("clearsessions")
        call_command("clearimports")


def _has_desktop() -> bool:
    """Without one, Linux would open a text browser on top of the server's own terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys())

"""The processes that serve. The first is a worker too, and starts and replaces the others."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import time
from contextlib import suppress
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import NoReturn

from django.conf import settings
from django.urls import reverse

from scrawl_site import database
from scrawl_site.cli import use_utf8
from scrawl_site.server import http

# How long requests in hand get to finish. One that is cut short is rolled back whole.
GRACE_SECONDS = 0.3

log = logging.getLogger(__name__)


def stop_on_signals() -> None:
    """Makes every request to stop arrive as Ctrl+C does."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under `nohup`.
        numbers.append(signal.SIGHUP)

    def stop(*details: object) -> None:
        # A launcher such as uv may pass on a signal that this process has had already.
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, stop)


def serve(listener: socket.socket, workers: int = 1, access_log: bool = False) -> NoReturn:
    """Runs until interrupted, and then ends the process."""
    others = [_start_worker(listener, access_log) for _ in range(workers - 1)]
    server = _server(listener, access_log)
    loop = Thread(target=server.run, daemon=True)
    with suppress(KeyboardInterrupt):
        loop.start()
        while loop.is_alive():
            # On Windows, Ctrl+C interrupts a sleep but no wait for a socket or a thread.
            time.sleep(0.5)
            for place, worker in enumerate(others):
                if not worker.is_alive():
                    log.error("A worker ended with status %s. Starting another.", worker.exitcode)
                    others[place] = _start_worker(listener, access_log)
    for worker in others:
        worker.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    server.lanes.finish(GRACE_SECONDS)
    for worker in others:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()
        worker.join()
    database.settle()
    # Python's own tidying of every cache can take a second.
    os._exit(0 if loop.is_alive() else 1)


def warm_up() -> None:
    """Loads what would otherwise be loaded during somebody's move."""
    from rules.content.ruleset import STANDARD
    from rules.story.scenes.schema import Scene

    reverse("landing")
    STANDARD[Scene]


def _server(listener: socket.socket, access_log: bool) -> http.Server:
    from scrawl_site.wsgi import application

    warm_up()
    # Otherwise a move now and then stops for 100 ms while the collector walks all that was just loaded.
    gc.freeze()
    # A move gives up the interpreter at every query. Beside a long calculation it would wait
    # out the default 5 ms each time to get it back.
    sys.setswitchinterval(0.0002)
    # An upload somewhat too large is let in, so that the site can explain its limit.
    largest_body = 2 * settings.MAX_UPLOAD_BYTES
    return http.Server(http.logged(application) if access_log else application, listener, largest_body)


def _start_worker(listener: socket.socket, access_log: bool) -> BaseProcess:
    # Windows cannot fork, and elsewhere a fork beside running threads can deadlock.
    spawning = multiprocessing.get_context("spawn")
    worker = spawning.Process(target=_work, args=(listener, access_log), daemon=True)
    worker.start()
    return worker


def _work(listener: socket.socket, access_log: bool) -> None:
    use_utf8()
    stop_on_signals()
    # Ctrl+C reaches every process at the terminal, and the first one stops the rest.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        serve(listener, access_log=access_log)


def _exit_with_parent() -> None:
    """A worker that outlived a killed server would hold the port against its replacement."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

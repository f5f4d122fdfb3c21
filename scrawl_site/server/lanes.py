"""Slow pages have threads of their own, so that a move never queues behind them."""

import logging
import re
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from threading import Lock
from typing import Any

from django.http import parse_cookie
from waitress.channel import HTTPChannel

# Each thread keeps a database connection, and PostgreSQL allows 100 by default.
QUICK_THREADS, SLOW_THREADS = 12, 4
# Odds, checking and playtesting modules, and whatever reads a whole campaign.
SLOW_PATHS = re.compile(
    r"^/reference/monster/|^/accounts/data/|^/homebrew/module/|"
    r"/(odds|print|import)/$|/(export\.json|journal\.md|vault\.zip)$"
)

log = logging.getLogger(__name__)


class Lanes:
    """Stands in for waitress's one pool. A request that is waiting its turn holds no thread."""

    def __init__(self) -> None:
        # These start a thread only when none is idle. Waitress's would use every one in turn, each with
        # its own database connection, which costs a lone player's server a tenth more memory.
        self._quick, self._slow = ThreadPoolExecutor(QUICK_THREADS), ThreadPoolExecutor(SLOW_THREADS)
        self._in_hand: set[Future[None]] = set()
        self._waiting: dict[str, deque[HTTPChannel]] = {}
        self._lock = Lock()

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        if request.error or not SLOW_PATHS.search(request.path):
            self._start(self._quick, channel.service)
            return
        visitor = parse_cookie(request.headers.get("COOKIE", "")).get("sessionid") or channel.addr[0]
        with self._lock:
            if visitor in self._waiting:
                self._waiting[visitor].append(channel)
            else:
                self._waiting[visitor] = deque()
                self._start(self._slow, partial(self._take_turn, visitor, channel))

    def finish(self, seconds: float) -> None:
        """Gives the requests in hand this long, and starts no more."""
        for pool in (self._quick, self._slow):
            pool.shutdown(wait=False, cancel_futures=True)
        wait(self._in_hand.copy(), seconds)

    def _take_turn(self, visitor: str, channel: HTTPChannel) -> None:
        """A visitor has one slow request served at a time, and the next goes behind everybody else's."""
        try:
            channel.service()
        finally:
            with self._lock:
                if waiting := self._waiting[visitor]:
                    self._start(self._slow, partial(self._take_turn, visitor, waiting.popleft()))
                else:
                    del self._waiting[visitor]

    def _start(self, pool: ThreadPoolExecutor, serve: Callable[[], None]) -> None:
        # A pool that has been shut down refuses.
        with suppress(RuntimeError):
            task = pool.submit(serve)
            self._in_hand.add(task)
            task.add_done_callback(self._end)

    def _end(self, task: Future[None]) -> None:
        self._in_hand.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A request could not be served.", exc_info=error)

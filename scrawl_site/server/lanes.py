"""Slow pages have threads of their own, so that a move never queues behind them."""

import re
from collections import deque
from threading import Lock
from time import monotonic
from typing import Any

from django.http import parse_cookie
from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

# Each thread keeps a database connection, and PostgreSQL allows 100 by default.
QUICK_THREADS, SLOW_THREADS = 12, 4
# Odds, checking and playtesting modules, and whatever reads a whole campaign.
SLOW_PATHS = re.compile(
    r"^/reference/monster/|^/accounts/data/|^/homebrew/module/|"
    r"/(odds|print|import)/$|/(export\.json|journal\.md)$"
)


class Lanes:
    """Stands in for waitress's one pool. A request that is waiting its turn holds no thread."""

    def __init__(self) -> None:
        self.quick, self.slow = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        self.quick.set_thread_count(QUICK_THREADS)
        self.slow.set_thread_count(SLOW_THREADS)
        self._waiting: dict[str, deque[HTTPChannel]] = {}
        self._lock = Lock()

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        if request.error or not SLOW_PATHS.search(request.path):
            self.quick.add_task(channel)
            return
        visitor = parse_cookie(request.headers.get("COOKIE", "")).get("sessionid") or channel.addr[0]
        with self._lock:
            if visitor in self._waiting:
                self._waiting[visitor].append(channel)
            else:
                self._waiting[visitor] = deque()
                self._start(visitor, channel)

    def pass_on(self, visitor: str) -> None:
        """A visitor has one slow request served at a time, and the next goes behind everybody else's."""
        with self._lock:
            if waiting := self._waiting[visitor]:
                self._start(visitor, waiting.popleft())
            else:
                del self._waiting[visitor]

    def finish(self, seconds: float) -> None:
        """Gives the requests in hand this long, and starts no more."""
        deadline = monotonic() + seconds
        self.slow.set_thread_count(0)
        for pool in (self.quick, self.slow):
            pool.shutdown(cancel_pending=False, timeout=deadline - monotonic())  # type: ignore[arg-type]

    def _start(self, visitor: str, channel: HTTPChannel) -> None:
        self.slow.add_task(_Turn(self, visitor, channel))  # type: ignore[arg-type]


class _Turn:
    def __init__(self, lanes: Lanes, visitor: str, channel: HTTPChannel) -> None:
        self.lanes, self.visitor, self.channel = lanes, visitor, channel

    def service(self) -> None:
        try:
            self.channel.service()
        finally:
            self.lanes.pass_on(self.visitor)

"""Messages to and from running tasks, through Dask's queues.

Each worker has a queue, and all share one to the coordinator. An item is a list of the engine's
messages, or else the name of a task that is to stop.
"""

from __future__ import annotations

import time
from collections import deque
from typing import Any

import distributed

from .._records import Progress

# The scheduler carries every message, so many workers must call less often.
_LEAST_SECONDS_BETWEEN_CALLS = 0.18
_SECONDS_PER_WORKER = 0.02

# Some searches never ask for messages.
_MOST_UNREAD = 4096


def seconds_between_calls(workers: int) -> float:
    """How long a worker or the coordinator lets messages gather."""
    return max(_LEAST_SECONDS_BETWEEN_CALLS, workers * _SECONDS_PER_WORKER)


def open_queue(search: str, address: str = "coordinator", client: Any = None) -> Any:
    """The queue that leads to a worker, or to the coordinator."""
    return distributed.Queue(f"{search} to {address}", client)


class Mailbox:
    """A worker's end."""

    def __init__(self, search: str, address: str) -> None:
        self._search = search
        self._address = address
        self._is_closed = False
        self._incoming = open_queue(search, address)
        self._outgoing = open_queue(search)
        self._unread: deque[bytes] = deque(maxlen=_MOST_UNREAD)
        self._unsent: list[bytes] = []
        self._tasks_to_stop: set[str] = set()
        self._task = ""
        self._pause = 0.0
        self._next_call = 0.0

    def begin(self, task: str, workers: int) -> None:
        """From now on, listen for a request to stop this task."""
        self._task = task
        self._pause = seconds_between_calls(workers)
        self._next_call = 0.0

    def listen(self, _: Progress) -> None:
        """End the search if its task is to stop."""
        self._call_if_due()
        if self._is_closed or self._task in self._tasks_to_stop:
            raise StopIteration

    def swap(self, message: bytes) -> list[bytes]:
        """Take a message for the other workers, and give theirs."""
        self._unsent.append(message)
        self._call_if_due()
        unread = list(self._unread)
        self._unread.clear()
        return unread

    def send(self) -> None:
        """Send what has gathered."""
        if self._unsent and not self._is_closed:
            self._outgoing.put([self._address, self._unsent])
            self._unsent = []

    def is_abandoned_by(self, coordinator: str) -> bool:
        """Whether this client is gone. If so, all queues of its search are dropped for it."""
        search = self._search

        # It is sent whole, so the scheduler needs no lastmove.
        def drop_queues_if_gone(dask_scheduler: Any) -> bool:
            if coordinator in dask_scheduler.clients:
                return False
            queues = dask_scheduler.extensions["queues"]
            for name in [name for name in queues.queues if name.startswith(search)]:
                while name in queues.queues:
                    queues.release(name)
            return True

        try:
            return bool(self._incoming.client.run_on_scheduler(drop_queues_if_gone))
        except (OSError, RuntimeError):
            return True  # The scheduler itself is gone.

    def close(self) -> None:
        """End the task, if one runs, and let the scheduler drop the queues."""
        self._is_closed = True
        self._incoming.close()
        self._outgoing.close()

    def _call_if_due(self) -> None:
        if self._is_closed or time.monotonic() < self._next_call:
            return
        self.send()
        for item in self._incoming.get(batch=True):
            if isinstance(item, str):
                self._tasks_to_stop.add(item)
            else:
                self._unread.extend(item)
        self._next_call = time.monotonic() + self._pause

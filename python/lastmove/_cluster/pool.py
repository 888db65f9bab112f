"""The workers of a search and their tasks. This is all that the coordinator knows of Dask."""

from __future__ import annotations

import concurrent.futures
import contextlib
import time
import uuid
from dataclasses import dataclass, field
from typing import Any

import dask.config
import distributed

from . import messages, worker
from .tree import Group, Position

_SECONDS_BETWEEN_REFRESHES = 0.5
_SECONDS_TO_LEAVE = 2

# Threads are started only as needed: one waits for each running task.
_MOST_WAITERS = 10_000


@dataclass(eq=False)
class Assignment:
    """A task that has been handed out."""

    queue: Any
    position: Position
    groups: list[Group]
    task: worker.Task
    future: Any
    result: concurrent.futures.Future[worker.Result | None]
    is_asked_to_stop: bool = False


@dataclass(eq=False)
class Member:
    """A worker, as the coordinator knows it."""

    address: str
    threads: int
    queue: Any
    has_engine: bool = False
    # What others have proved since its last task began.
    inbox: list[bytes] = field(default_factory=list)
    assignment: Assignment | None = None


class Pool:
    """Workers may join and go at any time."""

    def __init__(self, client: Any) -> None:
        self.search = f"lastmove-{uuid.uuid4().hex}"
        self.members: dict[str, Member] = {}
        self.client_id: str = client.id
        self._client = client
        self._waiters = concurrent.futures.ThreadPoolExecutor(_MOST_WAITERS)
        self._next_refresh = 0.0
        self._tasks = 0
        self._queue: Any = None
        self._next_relay = 0.0
        # Whether tasks share what they learn while they run.
        self.is_relaying = False

    def refresh_members(self) -> None:
        """Every so often, take in new workers, and free the work of those that are gone."""
        if time.monotonic() < self._next_refresh:
            return
        self._queue = self._queue or messages.open_queue(self.search, client=self._client)
        present = self._client.nthreads()
        for address in self.members.keys() - present.keys():
            self._remove(self.members.pop(address))
        for address in present.keys() - self.members.keys():
            queue = messages.open_queue(self.search, address, self._client)
            self.members[address] = Member(address, present[address], queue)
        self._next_refresh = time.monotonic() + _SECONDS_BETWEEN_REFRESHES

    def relay(self) -> None:
        """Every so often, pass each running task's messages on to all other workers."""
        if time.monotonic() < self._next_relay:
            return
        received = self._queue.get(batch=True)
        for member in self.members.values():
            batches = (batch for sender, batch in received if sender != member.address)
            news = [message for batch in batches for message in batch]
            if news and member.has_engine:
                member.queue.put(news)
        self.is_relaying |= bool(received)
        self._next_relay = time.monotonic() + messages.seconds_between_calls(len(self.members))

    def assignments(self) -> list[Assignment]:
        """Those that have not been ended."""
        return [
            member.assignment for member in self.members.values() if member.assignment is not None
        ]

    def name_task(self) -> str:
        """A name that no other task has."""
        self._tasks += 1
        return f"{self.search}-{self._tasks}"

    def assign(
        self, member: Member, position: Position, groups: list[Group], task: worker.Task
    ) -> None:
        """Hand a task to this worker and to no other, since it has the engine."""
        # Facts are meant for one worker and used once, so scattering them would gain nothing.
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
            future = self._client.submit(worker.work, task, key=task.name, workers=[member.address])
        member.assignment = Assignment(
            member.queue, position, groups, task, future, self._waiters.submit(future.result)
        )

    def ask_to_stop(self, assignment: Assignment) -> None:
        """Have a task end soon, with what it has found."""
        if not assignment.is_asked_to_stop:
            assignment.is_asked_to_stop = True
            assignment.queue.put(assignment.task.name)

    def wait(self, seconds: float) -> list[Member]:
        """Wait until a task is done, or so long. Returns the workers whose task is done."""
        results = [assignment.result for assignment in self.assignments()]
        if not results:
            time.sleep(seconds)
        concurrent.futures.wait(results, seconds, concurrent.futures.FIRST_COMPLETED)
        members = self.members.values()
        return [
            member for member in members if member.assignment and member.assignment.result.done()
        ]

    def unassign(self, member: Member) -> None:
        """Free a worker and its groups, whether or not its task is done."""
        assignment = member.assignment
        if assignment is None:
            return
        member.assignment = None
        assignment.position.release(assignment.groups)
        if not assignment.result.done():
            assignment.future.cancel()

    def _remove(self, member: Member) -> None:
        self.unassign(member)
        # A worker that has died never lets go of its queue.
        member.queue.get(batch=True)
        member.queue.close()

    def close(self) -> None:
        """Leave no task and no engine behind."""
        leaving = []
        for member in self.members.values():
            self._remove(member)
            pinned = {"workers": [member.address], "pure": False}
            leaving.append(self._client.submit(worker.leave, self.search, **pinned))
        with contextlib.suppress(distributed.TimeoutError, concurrent.futures.CancelledError):
            distributed.wait(leaving, timeout=_SECONDS_TO_LEAVE)
        self._client.cancel(leaving)
        if self._queue is not None:
            self._queue.get(batch=True)
            self._queue.close()
        self._waiters.shutdown(wait=False)

"""Deals out the moves of a position, splits hard ones, and passes facts between the workers."""

from __future__ import annotations

import concurrent.futures
import json
import time
from typing import Any

import distributed

from .._errors import IllegalMove, RulesError, SaveError
from .._limits import Options, allowance, unwatched
from .._native import Engine, read_limits
from .._recipe import Recipe
from .._records import Progress
from . import packing, worker
from .pool import Assignment, Member, Pool
from .tree import Position

# What is decided within so many positions is not worth a task.
_NODES_OF_A_SURVEY = 2_000

# A task is one part in so many of what an average worker has searched, so that the time for
# taking up a search again stays a small share.
_NODES_OF_A_FIRST_TASK = 50_000
_TASK_GROWTH = 3

# Tasks that relay their facts need not end to share them.
_RELAYING_TASK_FACTOR = 30

# The news of one task from each worker, together and each.
_BYTES_OF_ALL_NEWS = 64 << 20
_BYTES_OF_NEWS = 16 << 20

# Each worker takes in what all relay, so with more of them a fact must have cost more.
_RELAYED_NODES_PER_WORKER = 8

_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_TO_WIND_DOWN = 10

# Saving takes at most one part in so many of the time.
_SAVING_SHARE = 20
_LEAST_SECONDS_BETWEEN_SAVES = 2


class Coordinator:
    """Runs one question. Its engine gets all the news, and searches next to nothing."""

    def __init__(self, client: Any, engine: Engine, recipe: Recipe, limits: Options) -> None:
        self._engine = engine
        self._recipe = recipe
        self._limits = {**limits, **json.loads(read_limits(allowance(limits)[0]))}
        self._pool = Pool(client)
        self._next_save = time.monotonic() + _LEAST_SECONDS_BETWEEN_SAVES
        self._game: worker.GameCopy | None = None
        self._why_stuck = "limit"
        timeout = self._limits["timeout"]
        self.deadline: float | None = None if timeout is None else time.monotonic() + timeout
        self.nodes = 0
        self.nodes_by_worker: dict[str, int] = {}

    def run(self, line: list[str], *, needs_all: bool) -> str | None:
        """Search until the position is decided, or else return why it stopped."""
        self._engine.keep_facts()
        root = self._survey(line, needs_all=needs_all)
        if not root.is_open():
            return None
        try:
            return self._direct(root)
        except (KeyboardInterrupt, StopIteration):
            return "interrupt"
        finally:
            self._wind_down(root)

    def _direct(self, root: Position) -> str | None:
        while root.is_open():
            if self.deadline is not None and time.monotonic() >= self.deadline:
                return "timeout"
            if self._nodes_left() <= 0:
                return "limit"
            self._pool.refresh_members()
            self._deal(root)
            if self._pool.members and root.is_open() and not self._pool.assignments():
                return self._why_stuck
            for member in self._pool.wait(_SECONDS_BETWEEN_LOOKS):
                self._collect(member)
            self._pool.relay()
            self._pass_verdicts_up(root)
            self._report(root)
            self._save_if_due()
        return None

    def _nodes_left(self) -> float:
        most = self._limits["max_nodes"]
        return float("inf") if most is None else most - self.nodes

    def _survey(self, line: list[str], *, needs_all: bool = False) -> Position:
        """What the facts at hand say of a position. The engine then knows its verdict too."""
        self._engine.go_to(line)
        brief = allowance(self._limits, max_nodes=_NODES_OF_A_SURVEY, threads=1, progress=None)
        found = json.loads(self._engine.survey(brief))
        self.nodes += found["nodes"]
        position = Position(list(line), self._engine.is_first_to_move(), needs_all)
        position.list_moves(found["rows"])
        position.known = found["outcome"]
        return position

    def _deal(self, root: Position) -> None:
        """Give each idle worker a task, and stop those that are of no more use."""
        idle = [member for member in self._pool.members.values() if member.assignment is None]
        snapshot = None
        while idle:
            choices = [position for position in root.walk() if position.free_groups()]
            if not choices:
                if self._make_work(root):
                    continue
                break
            position = min(choices, key=lambda choice: (choice.workers, _least_tried(choice)))
            holders = {group.holder for group in position.free_groups()}
            member = max(idle, key=lambda member: member.address in holders)
            if not member.has_engine:
                snapshot = snapshot or self._engine.export_facts()
                member.inbox = [snapshot]
            self._assign(member, position, len(idle))
            idle.remove(member)
        wanted = set(root.walk())
        for assignment in self._pool.assignments():
            if assignment.position not in wanted or not _open_groups(assignment):
                self._pool.ask_to_stop(assignment)

    def _make_work(self, root: Position) -> bool:
        """Have a worker share its groups, or else split a move. Returns whether it has split one."""
        wanted = set(root.walk())
        assignments = [
            assignment for assignment in self._pool.assignments() if assignment.position in wanted
        ]
        fullest = max(assignments, key=_open_groups, default=None)
        if fullest is not None and _open_groups(fullest) > 1:
            self._pool.ask_to_stop(fullest)
            return False
        for position in root.walk():
            groups = [group for group in position.groups if group.below is None and group.is_taken]
            if groups:
                hardest = max(groups, key=lambda group: group.nodes)
                hardest.below = self._survey([*position.line, hardest.moves[0]])
                # A search that relays has learned much that holds only for the whole move.
                hardest.is_kept = self._pool.is_relaying
                self._pass_verdicts_up(root)
                return True
        return False

    def _assign(self, member: Member, position: Position, idle_workers: int) -> None:
        workers = len(self._pool.members)
        nodes = max(_NODES_OF_A_FIRST_TASK, self.nodes / workers / _TASK_GROWTH)
        if self._pool.is_relaying:
            nodes *= _RELAYING_TASK_FACTOR
        groups = position.take(member.address, idle_workers)
        task = worker.Task(
            search=self._pool.search,
            coordinator=self._pool.client_id,
            name=self._pool.name_task(),
            workers=workers,
            game=None if member.has_engine else self._draw_up(),
            facts=member.inbox,
            line=position.line,
            moves=[move for group in groups for move in group.moves],
            needs_all=position.needs_all,
            limits={
                "max_nodes": int(min(nodes, self._nodes_left() / workers + 1)),
                "timeout": worker.LONGEST_TASK_SECONDS,
                "memory": self._limits["memory"],
                "threads": self._limits["threads"] or member.threads,
            },
            most_news_bytes=min(_BYTES_OF_NEWS, _BYTES_OF_ALL_NEWS // workers),
            least_relayed_nodes=_RELAYED_NODES_PER_WORKER * workers,
        )
        member.inbox = []
        member.has_engine = True
        self._pool.assign(member, position, groups, task)

    def _draw_up(self) -> worker.GameCopy:
        """Workers need not see the coordinator's files, so they get what is in them."""
        if self._game is None:
            recipe = self._recipe
            rules = None
            if recipe.rules is not None:
                recipe.rules.names.insist_on_literals()
                rules = packing.pack(recipe.rules)
            self._game = worker.GameCopy(recipe.setup(), recipe.inputs.held, rules)
        return self._game

    def _collect(self, member: Member) -> None:
        assignment = member.assignment
        assert assignment is not None
        self._pool.unassign(member)
        try:
            result = assignment.result.result()
            if result is not None:
                self._engine.import_facts(result.news, unwatched(self._limits))
        except (distributed.KilledWorker, concurrent.futures.CancelledError):
            result = None
        except (SaveError, IllegalMove) as refusal:
            raise RulesError(
                "the rules give other moves on a worker than here; "
                "they must keep no state, and depend on nothing that differs between machines"
            ) from refusal
        if result is None:
            member.has_engine = False
            return
        for other in self._pool.members.values():
            if other is not member and other.has_engine and not self._pool.is_relaying:
                other.inbox.append(result.news)
        self.nodes += result.nodes
        earlier = self.nodes_by_worker.get(member.address, 0)
        self.nodes_by_worker[member.address] = earlier + result.nodes
        has_used_its_share = result.nodes * 2 >= assignment.task.limits["max_nodes"]
        is_stuck = result.stopped == "memory" or (
            result.stopped == "limit" and not has_used_its_share
        )
        if is_stuck and result.stopped is not None:
            self._why_stuck = result.stopped
        for group in assignment.groups:
            group.nodes += result.nodes / len(assignment.groups)
            group.is_stuck = is_stuck
        assignment.position.record(zip(assignment.task.moves, result.outcomes, strict=True))

    def _pass_verdicts_up(self, root: Position) -> None:
        for position in reversed(list(root.walk())):
            for group in position.groups:
                below = group.below
                if below is not None and not below.is_open():
                    self._survey(below.line)
                    position.record([(below.line[-1], below.outcome_for(position))])

    def _report(self, root: Position) -> None:
        progress = self._limits.get("progress")
        if progress is not None:
            total = len(root.outcomes)
            undecided = sum(len(group.moves) for group in root.groups)
            progress(Progress(total - undecided, total, self.nodes, 0))

    def _save_if_due(self) -> None:
        began = time.monotonic()
        if began >= self._next_save:
            self._engine.save(unwatched(self._limits))
            pause = _SAVING_SHARE * (time.monotonic() - began)
            self._next_save = began + max(pause, _LEAST_SECONDS_BETWEEN_SAVES)

    def _wind_down(self, root: Position) -> None:
        """Stop every task, and keep what it has found."""
        try:
            for assignment in self._pool.assignments():
                self._pool.ask_to_stop(assignment)
            end = time.monotonic() + _SECONDS_TO_WIND_DOWN
            while self._pool.assignments() and time.monotonic() < end:
                for member in self._pool.wait(_SECONDS_BETWEEN_LOOKS):
                    self._collect(member)
                self._pool.refresh_members()
            self._pass_verdicts_up(root)
        finally:
            self._pool.close()


def _open_groups(assignment: Assignment) -> int:
    return sum(group.is_dealt() for group in assignment.groups)


def _least_tried(position: Position) -> float:
    return min(group.nodes for group in position.free_groups())

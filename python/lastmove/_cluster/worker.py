"""What runs on a worker. It keeps its engine from one task of a search to the next."""

from __future__ import annotations

import json
import threading
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import distributed

from .._limits import Options, allowance, unwatched
from .._native import Engine
from .._records import Outcome
from . import packing
from .messages import Mailbox

LONGEST_TASK_SECONDS = 120.0

_SECONDS_BETWEEN_CHECKS = 1.0

_MOST_MEMORY = 2 << 30


@dataclass
class GameCopy:
    """A game that needs no file."""

    setup: str
    held: dict[str, bytes]
    # Rules in Python, pickled.
    rules: bytes | None


@dataclass
class Task:
    """Some moves of one position, to be searched for a while."""

    search: str
    # The id of its client.
    coordinator: str
    name: str
    workers: int
    # Only for a worker that has no engine yet.
    game: GameCopy | None
    facts: list[bytes]
    line: list[str]
    moves: list[str]
    needs_all: bool
    limits: Options
    most_news_bytes: int
    # A fact that took so many positions is relayed at once.
    least_relayed_nodes: int


@dataclass
class Result:
    """What a task has found."""

    outcomes: list[Outcome]
    stopped: str | None
    nodes: int
    news: bytes


@dataclass
class _SearchState:
    """What a worker keeps of one search."""

    engine: Engine
    mailbox: Mailbox
    modules: dict[str, ModuleType]
    is_dropped: threading.Event = field(default_factory=threading.Event)


# By search and worker.
_states: dict[tuple[str, str], _SearchState] = {}


def work(task: Task) -> Result | None:
    """Do a task. Returns None if this worker has lost its engine."""
    worker: Any = distributed.get_worker()
    key = task.search, worker.address
    limits = dict(task.limits)
    if limits["memory"] is None and worker.memory_manager.memory_limit:
        # Dask pauses a worker well before its limit, and facts on their way need room too.
        limits["memory"] = min(_MOST_MEMORY, worker.memory_manager.memory_limit // 2)
    if task.game is not None:
        _drop(key)
        game = task.game
        rules, modules = packing.unpack(game.rules) if game.rules else (None, {})
        engine = Engine(game.setup, game.held, rules, unwatched(limits))
        _states[key] = _SearchState(engine, Mailbox(*key), modules)
        watched_state = key, _states[key], task.coordinator
        threading.Thread(target=_drop_when_abandoned, args=watched_state, daemon=True).start()
    state = _states.get(key)
    if state is None:
        return None
    with packing.importable(state.modules):
        return _search(task, state, limits)


def _search(task: Task, state: _SearchState, limits: Options) -> Result:
    # The line comes first, since facts may be about its unlisted words.
    state.engine.go_to(task.line)
    for facts in task.facts:
        state.engine.import_facts(facts, unwatched(limits))
    state.mailbox.begin(task.name, task.workers)
    relay = task.least_relayed_nodes, state.mailbox.swap
    watched = allowance(limits, progress=state.mailbox.listen)
    found = json.loads(state.engine.judge(task.moves, task.needs_all, relay, watched))
    state.mailbox.send()
    return Result(**found, news=state.engine.export_news(task.most_news_bytes))


def leave(search: str) -> None:
    """Free this worker's engine."""
    _drop((search, distributed.get_worker().address))


def _drop(key: tuple[str, str]) -> None:
    state = _states.pop(key, None)
    if state is not None:
        state.is_dropped.set()
        state.mailbox.close()


def _drop_when_abandoned(key: tuple[str, str], state: _SearchState, coordinator: str) -> None:
    """A coordinator that is killed cannot tell its workers to leave."""
    while not state.is_dropped.wait(_SECONDS_BETWEEN_CHECKS):
        if state.mailbox.is_abandoned_by(coordinator):
            _drop(key)

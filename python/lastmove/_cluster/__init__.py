"""One search across the workers of a Dask cluster.

Workers prove facts, and the coordinator passes them on. The answer is then the game's own, asked
with all those facts at hand, so that no mistake in dealing out the work can change a verdict.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from .._answers import Answer
from .._limits import Options
from .._session import Session

if TYPE_CHECKING:
    from distributed import Client

A = TypeVar("A", bound=Answer)

# Enough for putting an answer together from what is proved.
_NODES_TO_CONCLUDE = 20_000
_SECONDS_TO_CONCLUDE = 1.0


def search(
    client: Client,
    session: Session,
    ask: Callable[[Options], A],
    limits: Options,
    *,
    needs_all: bool,
) -> A:
    """Have the cluster decide the position, or each of its moves, and then ask the question."""
    try:
        import distributed
    except ImportError as error:
        raise ImportError("a cluster needs Dask: pip install 'lastmove[cluster]'") from error
    if not isinstance(client, distributed.Client) or client.asynchronous:
        raise TypeError(f"cluster must be a blocking distributed.Client, not {client!r}")
    from .coordinator import Coordinator

    with session.engine() as engine:
        coordinator = Coordinator(client, engine, session.recipe_as_read(), limits)
        try:
            stopped = coordinator.run(session.line, needs_all=needs_all)
        finally:
            if not engine.is_spoiled:
                engine.go_to(session.line)
    last = {**limits, "progress": None}
    if stopped is not None:
        last |= {"max_nodes": _NODES_TO_CONCLUDE, "timeout": _SECONDS_TO_CONCLUDE}
    elif coordinator.deadline is not None:
        last["timeout"] = max(coordinator.deadline - time.monotonic(), _SECONDS_TO_CONCLUDE)
    answer = ask(last)
    answer = answer._amended(nodes=answer.nodes + coordinator.nodes)
    if answer.stopped is not None and stopped is not None:
        answer = answer._amended(stopped=stopped)
    answer.nodes_by_worker = coordinator.nodes_by_worker
    return answer

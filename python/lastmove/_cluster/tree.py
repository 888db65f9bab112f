"""The positions that a search is split into, and who should work on which of their moves."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .._records import Outcome

_FOR_OPPONENT: dict[Outcome, Outcome] = {"win": "loss", "loss": "win"}

# A position's outcome is the first of these that any of its moves has.
_DECISIVE_FIRST: list[Outcome] = ["win", "unknown", "draw", "loss"]


@dataclass(eq=False)
class Group:
    """Undecided moves that are searched together, since they lead to nearly the same position."""

    moves: list[str]
    # The worker that had it last, and so knows most about it.
    holder: str | None = None
    is_taken: bool = False
    # A limit of the search has been reached, so more time would not help.
    is_stuck: bool = False
    nodes: float = 0
    # The position after its first move. While that is open, the work goes there.
    below: Position | None = None
    # One worker goes on with it all the same.
    is_kept: bool = False

    def is_dealt(self) -> bool:
        """Whether its moves are to be searched as they are."""
        return bool(self.moves) and (self.below is None or self.is_kept)


@dataclass(eq=False)
class Position:
    """A position, by the moves that lead there."""

    line: list[str]
    is_first_to_move: bool
    needs_all: bool
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    groups: list[Group] = field(default_factory=list)
    # Its own verdict, if that was known before any work was dealt out.
    known: Outcome = "unknown"
    workers: int = 0

    def list_moves(self, rows: Iterable[tuple[str, Outcome, str | None]]) -> None:
        """Take in each move with its outcome and, in a chain, its tail."""
        by_tail: dict[str, list[str]] = {}
        for move, outcome, tail in rows:
            self.outcomes[move] = outcome
            if outcome == "unknown":
                by_tail.setdefault(tail or move, []).append(move)
        self.groups = [Group(moves) for moves in sorted(by_tail.values(), key=len, reverse=True)]

    def record(self, outcomes: Iterable[tuple[str, Outcome]]) -> None:
        """Take in what has been found of some moves."""
        self.outcomes.update(pair for pair in outcomes if pair[1] != "unknown")
        for group in self.groups:
            if group.below is not None and self.outcomes[group.moves[0]] != "unknown":
                group.below = None
            group.moves = [move for move in group.moves if self.outcomes[move] == "unknown"]
        self.groups = [group for group in self.groups if group.moves]
        if self.known == "unknown":
            self.known = min(self.outcomes.values(), key=_DECISIVE_FIRST.index, default="loss")

    def is_open(self) -> bool:
        """Whether more must be found out."""
        return bool(self.groups) and (self.needs_all or self.known == "unknown")

    def outcome_for(self, above: Position) -> Outcome:
        """The outcome of the move that led here, for its maker."""
        if self.is_first_to_move == above.is_first_to_move:
            return self.known
        return _FOR_OPPONENT.get(self.known, self.known)

    def free_groups(self) -> list[Group]:
        """Those that a worker could take now."""
        groups = (group for group in self.groups if group.is_dealt())
        return [group for group in groups if not group.is_taken and not group.is_stuck]

    def take(self, worker: str, idle_workers: int) -> list[Group]:
        """A fair share of the free groups: first the worker's own, then the least tried."""
        free = self.free_groups()
        of_all = sum(group.is_dealt() for group in self.groups) / (self.workers + idle_workers)
        share = math.ceil(min(of_all, len(free) / idle_workers))
        own = [group for group in free if group.holder == worker]
        others = [group for group in free if group.holder != worker]
        # Every nth, so that the heavy groups at the front go to different workers.
        spread = others[::idle_workers] + others
        spread.sort(key=lambda group: group.nodes)
        taken = list(dict.fromkeys(own + spread))[:share]
        for group in taken:
            group.holder = worker
            group.is_taken = True
        self.workers += 1
        return taken

    def release(self, groups: Iterable[Group]) -> None:
        """End what `take` has begun."""
        for group in groups:
            group.is_taken = False
        self.workers -= 1

    def walk(self) -> Iterator[Position]:
        """This position and the open ones below it, the nearest first."""
        waiting = [self] if self.is_open() else []
        for position in waiting:
            yield position
            below = (group.below for group in position.groups)
            waiting += [other for other in below if other is not None and other.is_open()]

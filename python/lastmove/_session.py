"""An engine with its moves so far. It passes on notices, and outlives a panic."""

from __future__ import annotations

import os
import stat
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ._errors import IllegalMove, InputError, RulesError, warn
from ._inputs import is_file, read_file
from ._native import Engine
from ._recipe import Recipe
from ._requests import Options, request, unwatched


class Session:
    """One game in progress, in the engine's names."""

    def __init__(self, recipe: Recipe, limits: Options) -> None:
        self.recipe = recipe
        self.limits = limits
        self.line: list[str] = []
        self.lock = threading.RLock()
        self._engine = self._open()
        self._stamps = {name: _stamp(name) for name in self._engine.files_read()}
        self._tell_notices()

    def refuse_if_changed(self) -> None:
        """Comes before the game is set up again, which reads its files again."""
        for name, stamp in self._stamps.items():
            if stamp is None or _stamp(name) != stamp:
                cause = "this needs it read again, and it is no longer what the game was made from"
                raise InputError(f"{name}: {cause}", file=name, cause=cause)

    def _open(self) -> Engine:
        recipe = self.recipe
        limits = request(self.limits, progress=None)
        return Engine(recipe.setup(), recipe.inputs.held, recipe.rules, limits)

    def _tell_notices(self) -> None:
        for sentence in self._engine.take_notices():
            warn(sentence)

    @contextmanager
    def engine(self) -> Iterator[Engine]:
        """The engine, for one thread at a time."""
        with self.lock:
            if self._engine.is_spoiled:
                self.refuse_if_changed()
                fresh = self._open()
                for text in self.line:
                    fresh.play(text)
                fresh.take_notices()
                self._engine = fresh
            try:
                yield self._engine
            finally:
                self._tell_notices()

    @contextmanager
    def searching(self, limits: Options) -> Iterator[Engine]:
        """The engine, having gone on from the saved search that the limits name."""
        path = limits.get("save")
        if path is not None:
            self.refuse_unless_saveable()
        with self.engine() as engine:
            engine.save_to(path and os.path.abspath(path), unwatched(limits))
            yield engine

    def refuse_unless_saveable(self) -> None:
        """Nothing tells whether functions are still what they were, so their author must."""
        if self.recipe.rules is not None and not self.recipe.rules.can_be_saved:
            raise RulesError(
                "what is proved of rules in Python can be saved only if they have an `identity`: "
                "any text, which you change whenever the rules change"
            )

    def play(self, move: object) -> None:
        """Play a move that is given as the user's object, or as its name."""
        text = self.recipe.names.spell(move)
        with self.engine() as engine:
            try:
                engine.play(text)
            except IllegalMove:
                if not isinstance(move, str) or move == text:
                    raise
                engine.play(move)
            self.line += engine.history(len(self.line))

    def play_all(self, moves: Any) -> None:
        """Play the moves of a file or of a collection."""
        if not is_file(moves):
            for move in moves:
                self.play(move)
            return
        with self.engine() as engine:
            engine.play_all(*read_file(moves, "played"))
            self.line += engine.history(len(self.line))

    def go_to(self, line: Iterable[str]) -> None:
        """Go to the position after these moves, which the engine has named."""
        line = list(line)
        with self.engine() as engine:
            shared = len(os.path.commonprefix([self.line, line]))
            engine.go_to(line[:shared])
            del self.line[shared:]
            # Only `play` takes in a word that the list lacks.
            for text in line[shared:]:
                engine.play(text)
                self.line.append(text)


def _stamp(name: str) -> tuple[int, int, int] | None:
    """What tells a file from a later one. A pipe, or what is gone, has none."""
    try:
        status = os.stat(name)
    except OSError:
        return None
    is_file = stat.S_ISREG(status.st_mode)
    return (status.st_ino, status.st_size, status.st_mtime_ns) if is_file else None

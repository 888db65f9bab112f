"""An engine with its moves so far. It passes on notices, and outlives a panic."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ._errors import IllegalMove, RulesError, warn
from ._inputs import is_file, read_file
from ._limits import Options, allowance, unwatched
from ._native import Engine
from ._recipe import Recipe


class Session:
    """One game in progress, in the engine's names."""

    def __init__(self, recipe: Recipe, limits: Options) -> None:
        self.recipe = recipe
        self.limits = limits
        self.line: list[str] = []
        self.lock = threading.RLock()
        self._engine = self._open()
        self._tell_notices()

    def recipe_as_read(self) -> Recipe:
        """The recipe with its files as they were read, for setting the same game up again."""
        with self.lock:
            recipe = self.recipe.with_options({})
            recipe.inputs.held.update(self._engine.files_read())
            return recipe

    def lasting_line(self) -> tuple[str, ...]:
        """The moves so far, for playing them in another copy of the game."""
        with self.engine() as engine:
            engine.check_history_lasts()
            return tuple(self.line)

    def _open(self) -> Engine:
        recipe = self.recipe
        limits = allowance(self.limits, progress=None)
        return Engine(recipe.setup(), recipe.inputs.held, recipe.rules, limits)

    def _tell_notices(self) -> None:
        for sentence in self._engine.take_notices():
            warn(sentence)

    @contextmanager
    def engine(self) -> Iterator[Engine]:
        """The engine, for one thread at a time."""
        with self.lock:
            if self._engine.is_spoiled:
                self.recipe = self.recipe_as_read()
                fresh = self._open()
                fresh.go_to(self.line)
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
            try:
                engine.go_to(line)
            finally:
                if not engine.is_spoiled:
                    self.line[:] = engine.history(0)

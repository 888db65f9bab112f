"""The exceptions, and the warning that notices come as."""

from __future__ import annotations

import contextlib
import os
import sys
import warnings
from collections.abc import Mapping
from types import FrameType, MappingProxyType
from typing import Any

# The files whose frames lie between a notice and the code that led to it.
_OURS = (os.path.dirname(__file__) + os.sep, contextlib.__file__)


class Error(Exception):
    """Whatever lastmove raises of its own. A search that runs out of budget raises nothing."""

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        vars(self).update(details)


class InputError(Error, ValueError):
    """A file cannot be read or written, or breaks its format. `line` counts from 1.

    If it can be read in several ways, `readings` has the keywords that choose each.
    """

    file: str
    line: int | None = None
    cause: str
    readings: Mapping[str, Mapping[str, Any]] = MappingProxyType({})


class MissingFile(InputError, FileNotFoundError):
    """There is no file of that name."""


class IllegalMove(Error, ValueError):
    """A move is not legal. `nearest` has the legal moves that are spelled most alike."""

    text: str
    cause: str
    nearest: list[Any]


class IllegalStart(Error, ValueError):
    """A start is no position of the game. `nearest` has those that are spelled most alike."""

    text: str
    cause: str
    nearest: list[str]


class RulesError(Error, ValueError):
    """The rules or the options make no sense, alone or together."""


class LimitError(Error):
    """The game is past a stated limit, or the budget ran out before it was even set up."""


class ProofError(Error):
    """A proof does not hold. `line` is the first that fails, unless it is the proof as a whole."""

    file: str
    line: int | None
    cause: str


class SaveError(InputError):
    """A saved search is damaged, of a newer release, or about another game. It is left as it is."""


class InternalError(Error):
    """A fault in lastmove itself. The game that raised it forgets what it has proved."""


class Notice(UserWarning):
    """Something was guessed, left out or missed."""


def warn(sentence: str) -> None:
    """Issue a notice, from the line of the user's own code that led to it."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_code.co_filename.startswith(_OURS):
        frame = frame.f_back
        level += 1
    warnings.warn(sentence, Notice, stacklevel=level)

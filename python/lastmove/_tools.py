"""The functions that make no game."""

from __future__ import annotations

from typing import Literal

from . import _native
from ._inputs import read_file
from ._types import File


def examples() -> dict[str, str]:
    """The built-in inputs, whose names stand where a path can, and what each is."""
    return {f"example:{name}": about for name, about in _native.examples()}


def judge(problem: Literal["poj2599", "timus1045", "cf455b"], cases: File) -> str:
    """The answers to an online judge's cases, in its own format."""
    return _native.judge(problem, *read_file(cases, "cases"))

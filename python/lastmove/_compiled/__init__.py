"""Rules that numba compiles, so that the search calls them without the interpreter.

Only `_rules` imports this package, and only for `compiled=True`.
"""

from ._functions import CompiledRules

__all__ = ["CompiledRules"]

"""An exact solver for two-player games: who wins under perfect play, and how.

Each game is a function, each verb of the command a method, and each flag a keyword.

>>> import lastmove
>>> lastmove.geography("example:europe", start="France").solve().best
'Andorra'
>>> lastmove.game(moves=lambda n: [n - k for k in (1, 3, 4) if k <= n], start=10).solve().best
7
"""

from ._answers import (
    Answer,
    Checked,
    Moves,
    Picture,
    Review,
    Solution,
    Strategy,
    Suggestion,
    Table,
)
from ._errors import (
    Error,
    IllegalMove,
    IllegalStart,
    InputError,
    InternalError,
    LimitError,
    MissingFile,
    Notice,
    ProofError,
    RulesError,
    SaveError,
)
from ._game import Game
from ._games import *
from ._native import VERSION as __version__
from ._native import Move
from ._own_game import game
from ._positions import Sum
from ._records import Counts, Outcome, Progress
from ._rows import Row, Rows
from ._tools import examples, judge
from ._values import Value

__all__ = [
    "Answer",
    "Checked",
    "Counts",
    "Error",
    "Game",
    "IllegalMove",
    "IllegalStart",
    "InputError",
    "InternalError",
    "LimitError",
    "MissingFile",
    "Move",
    "Moves",
    "Notice",
    "Outcome",
    "Picture",
    "Progress",
    "ProofError",
    "Review",
    "Row",
    "Rows",
    "RulesError",
    "SaveError",
    "Solution",
    "Strategy",
    "Suggestion",
    "Sum",
    "Table",
    "Value",
    "__version__",
    "examples",
    "game",
    "judge",
]

# `cargo xtask generate` writes the rest.
__all__ += [
    "board",
    "chain",
    "geography",
    "ghost",
    "heaps",
    "script",
    "token",
]

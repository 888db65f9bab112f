"""Who wins Connect Four, with a memo and early exits. Usage: connect4.py COLUMNS ROWS"""

import sys
from functools import cache

COLUMNS, ROWS = map(int, sys.argv[1:])
HEIGHT = ROWS + 1
MIDDLE_FIRST = sorted(range(COLUMNS), key=lambda column: abs(2 * column - COLUMNS + 1))
SLOTS = [((1 << ROWS) - 1) << column * HEIGHT for column in MIDDLE_FIRST]
BOTTOM = sum(1 << column * HEIGHT for column in range(COLUMNS))


def has_line(stones: int) -> bool:
    for step in (1, HEIGHT - 1, HEIGHT, HEIGHT + 1):
        pairs = stones & stones >> step
        if pairs & pairs >> 2 * step:
            return True
    return False


@cache
def succeeds(mine: int, taken: int, tie_is_enough: bool) -> bool:
    cells = [cell for slot in SLOTS if (cell := taken + BOTTOM & slot)]
    if not cells:
        return tie_is_enough
    for cell in cells:
        if has_line(mine | cell):
            return True
    for cell in cells:
        if not succeeds(mine ^ taken, taken | cell, not tie_is_enough):
            return True
    return False


print("win" if succeeds(0, 0, False) else "draw" if succeeds(0, 0, True) else "loss")

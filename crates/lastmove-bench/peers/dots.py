"""The first player's margin in Dots and Boxes, with a memo. Usage: dots.py ROWS COLUMNS"""

import sys
from functools import cache

ROWS, COLUMNS = map(int, sys.argv[1:])
ACROSS = (ROWS + 1) * COLUMNS


def box(row: int, column: int) -> int:
    top = row * COLUMNS + column
    left = ACROSS + row * (COLUMNS + 1) + column
    return 1 << top | 1 << (top + COLUMNS) | 1 << left | 1 << (left + 1)


BOXES = [box(row, column) for row in range(ROWS) for column in range(COLUMNS)]
BITS = [1 << line for line in range(ACROSS + ROWS * (COLUMNS + 1))]
LINES = [(bit, [sides for sides in BOXES if sides & bit]) for bit in BITS]


@cache
def margin(drawn: int) -> int:
    margins = []
    for bit, boxes in LINES:
        if not drawn & bit:
            after = drawn | bit
            closed = sum(after & sides == sides for sides in boxes)
            margins.append(closed + margin(after) if closed else -margin(after))
    return max(margins, default=0)


print(margin(0))

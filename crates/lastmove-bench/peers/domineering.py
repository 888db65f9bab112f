"""Who wins Domineering, with a memo and early exits. Usage: domineering.py ROWS COLUMNS"""

import sys
from functools import cache

ROWS, COLUMNS = map(int, sys.argv[1:])


@cache
def wins(board: str, is_vertical: bool) -> bool:
    step = COLUMNS if is_vertical else 1
    for cell in range(len(board) - step):
        fits = is_vertical or (cell + 1) % COLUMNS != 0
        if board[cell] == "." and board[cell + step] == "." and fits:
            between = board[cell + 1 : cell + step]
            after = board[:cell] + "#" + between + "#" + board[cell + step + 1 :]
            if not wins(after, not is_vertical):
                return True
    return False


print("win" if wins("." * (ROWS * COLUMNS), True) else "loss")

"""Three games as rules for the Python package, with no hints for the search.

Usage: own_rules.py chomp SIDE | domineering ROWS COLUMNS | connect4 COLUMNS ROWS
"""

import sys

import lastmove

Bar = tuple[int, ...]
Stones = tuple[int, int]


def chomp(side: int) -> object:
    def moves(rows: Bar) -> list[Bar]:
        return [
            rows[:row] + tuple(min(length, kept) for length in rows[row:])
            for row in range(len(rows))
            for kept in range(rows[row])
            if row or kept
        ]

    return lastmove.game(moves=moves, start=(side,) * side).solve(grundy=True).grundy


def domineering(rows: int, columns: int) -> object:
    def moves(board: str, player: int) -> list[str]:
        step = columns if player == 1 else 1
        after = []
        for cell in range(len(board) - step):
            fits = player == 1 or (cell + 1) % columns != 0
            if board[cell] == "." and board[cell + step] == "." and fits:
                between = board[cell + 1 : cell + step]
                after.append(board[:cell] + "#" + between + "#" + board[cell + step + 1 :])
        return after

    return lastmove.game(moves=moves, players="VH", start="." * (rows * columns)).solve().outcome


def connect4(columns: int, rows: int) -> object:
    height = rows + 1
    middle_first = sorted(range(columns), key=lambda column: abs(2 * column - columns + 1))
    slots = [((1 << rows) - 1) << column * height for column in middle_first]
    bottom = sum(1 << column * height for column in range(columns))
    full = sum(slots)

    def moves(board: Stones, _: int) -> list[Stones]:
        mine, taken = board
        return [(mine ^ taken, taken | cell) for slot in slots if (cell := taken + bottom & slot)]

    def result(board: Stones, _: int) -> str | None:
        stones = board[0] ^ board[1]
        for step in (1, height - 1, height, height + 1):
            pairs = stones & stones >> step
            if pairs & pairs >> 2 * step:
                return "loss"
        return "tie" if board[1] == full else None

    return lastmove.game(moves=moves, result=result, players="XO", start=(0, 0)).solve().outcome


sizes = [int(size) for size in sys.argv[2:]]
match sys.argv[1]:
    case "chomp":
        print(chomp(*sizes))
    case "domineering":
        print(domineering(*sizes))
    case "connect4":
        print(connect4(*sizes))

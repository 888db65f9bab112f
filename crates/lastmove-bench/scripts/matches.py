"""`suggest` on rules in Lua with no hints, against four plies of alpha-beta.

Usage: matches.py LASTMOVE [OPENINGS [SECONDS]]

Each opening is two random moves, and is played twice with the sides swapped.
"""

import json
import math
import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PLIES = 4
WON = 10_000

Position = tuple[int, ...]


class Move(NamedTuple):
    name: str
    to: Position
    points: int = 0
    again: bool = False


class Game(NamedTuple):
    title: str
    arguments: list[str]
    start: Position
    moves: Callable[[Position], list[Move]]
    # For the mover: a guess, or without moves the result.
    estimate: Callable[[Position], int]


COLUMNS, ROWS = 7, 6
SLOTS = [((1 << ROWS) - 1) << column * (ROWS + 1) for column in range(COLUMNS)]
BOTTOM = sum(slot & -slot for slot in SLOTS)
LINES = [
    line
    for cell in range(COLUMNS * (ROWS + 1))
    for step in (1, ROWS, ROWS + 1, ROWS + 2)
    if not (line := sum(1 << cell + index * step for index in range(4))) & ~sum(SLOTS)
]
# By the stones in a line that the other player has not blocked.
LINE_WEIGHTS = (0, 1, 4, 16, WON)


def connect4_moves(board: Position) -> list[Move]:
    mine, taken = board
    if any(line & (mine ^ taken) == line for line in LINES):
        return []
    cells = [taken + BOTTOM & slot for slot in SLOTS]
    boards = [(mine ^ taken, taken | cell) for cell in cells if cell]
    return [Move(f"[{after[0]},{after[1]}]", after) for after in boards]


def open_lines(board: Position) -> int:
    mine, theirs = board[0], board[0] ^ board[1]
    own = sum(LINE_WEIGHTS[(line & mine).bit_count()] for line in LINES if not line & theirs)
    other = sum(LINE_WEIGHTS[(line & theirs).bit_count()] for line in LINES if not line & mine)
    return own - other


PITS = 6


def kalah_moves(pits: Position) -> list[Move]:
    return [sow(pits, pit) for pit in range(PITS) if pits[pit]]


def sow(pits: Position, start: int) -> Move:
    ring = [*pits[:PITS], 0, *pits[PITS:]]
    seeds, ring[start] = ring[start], 0
    for step in range(1, seeds + 1):
        ring[(start + step) % len(ring)] += 1
    last = (start + seeds) % len(ring)
    if last < PITS and ring[last] == 1 and ring[2 * PITS - last]:
        ring[PITS] += 1 + ring[2 * PITS - last]
        ring[last] = ring[2 * PITS - last] = 0
    own, points, others = ring[:PITS], ring[PITS], ring[PITS + 1 :]
    if not any(own) or not any(others):
        points += sum(own) - sum(others)
        own = others = [0] * PITS
    after = own + others if last == PITS else others + own
    return Move(str(start + 1), tuple(after), points, last == PITS)


HERE = Path(__file__).parent
GAMES = [
    Game(
        "Connect Four 7×6",
        [str(HERE / "connect4.lua"), "--set", f"columns={COLUMNS}", "--set", f"rows={ROWS}"],
        (0, 0),
        connect4_moves,
        open_lines,
    ),
    Game("Kalah(6,4)", [str(HERE / "kalah.lua")], (4,) * 2 * PITS, kalah_moves, lambda _: 0),
]


def worth_of(game: Game, move: Move, plies: int, alpha: float, beta: float) -> float:
    """For the player who makes it."""
    alpha, beta = alpha - move.points, beta - move.points
    if move.again:
        return move.points + alpha_beta(game, move.to, plies - 1, alpha, beta)
    return move.points - alpha_beta(game, move.to, plies - 1, -beta, -alpha)


def alpha_beta(game: Game, position: Position, plies: int, alpha: float, beta: float) -> float:
    moves = game.moves(position) if plies else []
    if not moves:
        estimate = game.estimate(position)
        # A quicker win is a better one.
        return estimate if estimate > -WON // 2 else -WON * (1 + plies)
    best = -math.inf
    for move in moves:
        best = max(best, worth_of(game, move, plies, max(alpha, best), beta))
        if best >= beta:
            break
    return best


def suggested(game: Game, played: list[Move]) -> str:
    after = [word for move in played for word in ("--after", move.name)]
    limits = ["--timeout", SECONDS, "--threads", "1", "--format", "json"]
    command = [LASTMOVE, "suggest", "script", *game.arguments, *after, *limits]
    return str(json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))["move"])


def our_points(game: Game, opening: int, we_begin: bool) -> float:
    rng = random.Random(opening)
    position, played, is_ours, lead = game.start, list[Move](), we_begin, 0
    while moves := game.moves(position):
        if len(played) < 2:
            move = rng.choice(moves)
        elif is_ours:
            name = suggested(game, played)
            move = next(move for move in moves if move.name == name)
        else:
            rng.shuffle(moves)
            move = max(moves, key=lambda move: worth_of(game, move, PLIES, -math.inf, math.inf))
        played.append(move)
        position = move.to
        lead += move.points if is_ours else -move.points
        is_ours ^= not move.again
    lead += game.estimate(position) if is_ours else -game.estimate(position)
    return 0.5 if lead == 0 else float(lead > 0)


LASTMOVE, OPENINGS, SECONDS = [*sys.argv[1:], *["", "10", "1"][len(sys.argv) - 1 :]]
print("| Game | Won | Tied | Lost | Points |\n|---|---|---|---|---|")
for game in GAMES:
    points = [
        our_points(game, opening, we_begin)
        for opening in range(int(OPENINGS))
        for we_begin in (True, False)
    ]
    counts = " | ".join(str(points.count(result)) for result in (1, 0.5, 0))
    print(f"| {game.title} | {counts} | {sum(points) / len(points):.0%} |", flush=True)

"""Judges a word chain on local workers of one thread each, and counts their positions.

Usage: cluster.py moves|solve WORDS WORKERS...
"""

import sys
import time
import warnings

import distributed

import lastmove


def measure(verb: str, words: str, workers: int) -> str:
    cluster = distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        memory_limit=0,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
    )
    with cluster, distributed.Client(cluster) as client:
        began = time.monotonic()
        game = lastmove.chain(words)
        answer = game.moves(cluster=client) if verb == "moves" else game.solve(cluster=client)
        seconds = time.monotonic() - began
    busiest = max(answer.nodes_by_worker.values(), default=0)
    found = f"{answer.counts.win} win" if isinstance(answer, lastmove.Moves) else answer.outcome
    return f"| {workers} | {seconds:.1f} s | {answer.nodes:,} | {busiest:,} | {found} |"


if __name__ == "__main__":
    warnings.simplefilter("ignore", lastmove.Notice)
    print("| Workers | Time | Positions | Of the busiest | Answer |\n|---|---|---|---|---|")
    for count in sys.argv[3:]:
        print(measure(sys.argv[1], sys.argv[2], int(count)), flush=True)

"""Holds a solution of Codeforces 455B against the solver, on small random cases.

The solution has a fault that is often made, and this prints a case that shows it.
"""

import random

import lastmove


def first_player_wins(words: list[str], rounds: int) -> bool:
    """The solution under test. It forgets that a player may want to lose a round."""

    def can_win(prefix: str) -> bool:
        longer = {word[: len(prefix) + 1] for word in words if word.startswith(prefix)} - {prefix}
        return any(not can_win(fragment) for fragment in longer)

    return can_win("") and rounds % 2 == 1


rng = random.Random(1)
for _ in range(10_000):
    words = sorted({"".join(rng.choices("ab", k=rng.randint(1, 4))) for _ in range(3)})
    rounds = rng.randint(1, 4)
    right = lastmove.ghost(words, variant="prefix", rounds=rounds).solve()
    if first_player_wins(words, rounds) != (right.outcome == "win"):
        print(f"Wrong on {words} with {rounds} rounds. {right}")
        break
else:
    print("No difference found.")

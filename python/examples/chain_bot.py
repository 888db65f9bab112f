"""A word-chain bot: it reads a word from each line, and answers with one.

Usage: python chain_bot.py [WORDS]
"""

import sys

import lastmove

game = lastmove.chain(sys.argv[1] if len(sys.argv) > 1 else "example:capitals")
for line in sys.stdin:
    try:
        game.play(line.strip())
    except lastmove.IllegalMove as refusal:
        print(f"No: {refusal.cause}. Try one of {refusal.nearest}.")
        continue
    reply = game.suggest(timeout=1)
    if reply.move is None:
        print("You win.")
        break
    game.play(reply.move)
    print(f"{reply.move}!" if reply.outcome == "win" else reply.move, flush=True)
    if not game.legal_moves():
        print("I win.")
        break

"""How many sheets up to N by N win (POJ 2311), by Grundy values. Usage: sheets.py N"""

import sys
from functools import cache


@cache
def grundy(width: int, height: int) -> int:
    seen = set()
    for cut in range(2, width // 2 + 1):
        seen.add(grundy(cut, height) ^ grundy(width - cut, height))
    for cut in range(2, height // 2 + 1):
        seen.add(grundy(width, cut) ^ grundy(width, height - cut))
    value = 0
    while value in seen:
        value += 1
    return value


SIDES = range(int(sys.argv[1]) + 1)
print(sum(grundy(width, height) != 0 for width in SIDES for height in SIDES))

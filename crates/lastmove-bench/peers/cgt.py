"""The value of an empty board of Domineering, by cgt-py. Usage: cgt.py ROWS COLUMNS"""

import sys
from importlib import import_module

ROWS, COLUMNS = map(int, sys.argv[1:])
board = import_module("cgt_py").Domineering("|".join(["." * COLUMNS] * ROWS))
print(repr(board.canonical_form).split("'")[1])

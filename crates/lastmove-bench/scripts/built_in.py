"""Asks the Python package what the command would be asked with --summary, on one thread.

Usage: built_in.py moves|table GAME INPUT [NAME=VALUE]...
"""

import json
import sys

import lastmove

verb, game, source, *settings = sys.argv[1:]
options = dict(setting.split("=") for setting in settings)
answer = getattr(getattr(lastmove, game)(source, threads=1, **options), verb)(summary=True)
print(json.dumps(answer.to_dict()))

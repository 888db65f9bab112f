import json
import random
import subprocess
import sys

import pytest


@pytest.fixture
def command():
    """The JSON that the package's own command prints."""

    def run(*arguments):
        line = [sys.executable, "-m", "lastmove", *map(str, arguments), "--format", "json"]
        return json.loads(subprocess.run(line, capture_output=True, check=False).stdout)

    return run


@pytest.fixture
def random_words():
    """A chain over so many letters. With 20 letters and 400 words it is out of reach."""

    def make(letters, count, seed=0):
        rng = random.Random(seed)
        alphabet = "abcdefghijklmnopqrstuvwxyz"
        middles = (a + b for a in alphabet for b in alphabet)
        ends = alphabet[:letters]
        return [rng.choice(ends) + next(middles) + rng.choice(ends) for _ in range(count)]

    return make


@pytest.fixture
def hard_words(random_words):
    return random_words(26, 500)

"""The examples, and what the manual and the docstrings show."""

import doctest
import subprocess
import sys
from pathlib import Path

import lastmove

ROOT = Path(__file__).parents[2]


def run_example(name, *arguments, typed=""):
    line = [sys.executable, ROOT / "python/examples" / name, *arguments]
    return subprocess.run(line, input=typed, capture_output=True, text=True, check=True).stdout


def test_the_bot_refuses_a_wrong_word_and_wins(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("cat\ntoad\ntiger\nrabbit\ndog\ngoat\ntapir\nray\n")
    said = run_example("chain_bot.py", words, typed="cow\ntiger\n").splitlines()
    assert said[0].startswith("No: ")
    assert said[1:] == ["ray!", "I win."]


def test_the_stress_test_finds_the_fault():
    assert run_example("stress_test.py").startswith("Wrong on ")


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for page in ["README.md", "docs/python.md", "docs/values.md"]:
        text = (ROOT / page).read_text("utf-8").replace("```", "")
        examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
        failed, tried = doctest.DocTestRunner().run(examples)
        assert tried > 0
        assert failed == 0
    assert doctest.testmod(lastmove).failed == 0

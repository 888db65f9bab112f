"""What a game holds on to, what it reads again, and what it lets go of."""

import copy
import io
import os
import pickle
import subprocess
import sys

import pytest

import lastmove


def subtraction(takes, **options):
    def moves(n):
        return [n - k for k in takes if k <= n]

    return lastmove.game(moves, start=70_000, identity="mine", **options)


def test_a_game_and_its_pickle_hold_what_was_read(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("ab\nbc\n")
    game = lastmove.chain(path, after="ab")
    kept = pickle.dumps(game)
    path.write_text("ab\nbd\nde\n")
    for other in (copy.copy(game), pickle.loads(kept)):
        other.play("bc")
    assert game.history == ["ab"]
    assert game.solve(plies=True).plies == 1
    with pytest.raises(lastmove.InputError, match="replace an input"):
        game.prove(path, misere=True)
    path.unlink()
    assert pickle.loads(pickle.dumps(game)).solve().best == "bc"


@pytest.mark.filterwarnings("ignore::lastmove.Notice")
def test_a_file_that_is_given_to_a_verb_is_read_again(tmp_path):
    path = tmp_path / "used.txt"
    path.write_text("dog")
    game = lastmove.chain(["cat", "tiger", "dog"], start="c", exclude=str(path))
    for struck, outcome in [("dog", "loss"), ("tiger", "win"), ("dog", "loss")]:
        path.write_text(struck)
        assert game.solve(exclude=str(path)).outcome == outcome


def test_an_unlisted_word_goes_with_an_undo_or_a_refusal():
    game = lastmove.chain(["cat", "dog"], start="c", accept_unlisted=True)
    with pytest.warns(lastmove.Notice, match="not in the list"):
        game.play("cat", "tiger")
    assert copy.copy(game).history == ["cat", "tiger"]
    game.undo()
    assert game.legal_moves() == []
    with pytest.warns(lastmove.Notice), pytest.raises(lastmove.IllegalMove):
        game.play("tiger", "dog")
    assert game.legal_moves() == []


def test_moves_that_a_script_has_numbered_are_not_played_in_a_copy():
    numbering = """local heaps = {9}
        start = 1
        function moves(n) heaps[n + 1] = heaps[n] - 1 return heaps[n] > 0 and {n + 1} or {} end"""
    game = lastmove.script(io.StringIO(numbering))
    assert copy.copy(game).position == "1"
    game.play(2)
    for again in (lambda: copy.copy(game), lambda: game.solve(misere=True)):
        with pytest.raises(lastmove.RulesError, match="keep state"):
            again()


def test_a_start_beside_starts_is_refused():
    game = lastmove.heaps("nim", start=3)
    assert len(game.table(starts=[1, 2])) == 2
    with pytest.raises(lastmove.RulesError, match="`start` would be ignored"):
        game.table(starts=[1, 2], start=5)


@pytest.mark.parametrize("takes", [(1, 2), (1, 3, 4, 69_000), [1, "a slip"]])
def test_other_rules_under_the_same_identity_are_noticed(takes, tmp_path):
    path = tmp_path / "saved"
    subtraction((1, 3, 4)).solve(save=path)
    saved = path.read_bytes()
    with pytest.raises(lastmove.SaveError, match="other rules of the same identity"):
        subtraction(takes).solve(save=path)
    assert path.read_bytes() == saved
    assert subtraction((4, 3, 1)).solve(save=path).nodes < 10_000


def test_a_file_that_was_refused_is_never_replaced(tmp_path):
    path, other = tmp_path / "saved", tmp_path / "other"
    game = lastmove.heaps("officers", start=100, save=path)
    game.solve()
    lastmove.heaps("kayles", start=100).solve(save=other)
    path.write_bytes(other.read_bytes())
    for ask in (game.moves, game.table, game.moves):
        with pytest.raises(lastmove.SaveError):
            ask()
    assert path.read_bytes() == other.read_bytes()


def test_what_was_proved_before_an_exception_is_saved_with_its_witnesses(tmp_path):
    def moves(n):
        return [n - 1] * (n > 0) if n < 50_000 else 1 / 0

    path = tmp_path / "saved"
    with pytest.raises(ZeroDivisionError):
        lastmove.game(moves, identity="mine").table(up_to=50_000, save=path)
    assert lastmove.game(moves, identity="mine", start=49_000).solve(save=path).nodes < 10_000
    with pytest.raises(lastmove.SaveError):
        subtraction((1, 3)).solve(save=path)


@pytest.mark.skipif(sys.platform != "linux", reason="it counts the entries of /proc")
def test_no_file_stays_open(tmp_path):
    path = tmp_path / "edges.txt"
    path.write_text("1 2\n")
    starts = tmp_path / "starts.txt"
    starts.write_text("1\n")
    before = len(os.listdir("/proc/self/fd"))
    games = [lastmove.token(path) for _ in range(20)]
    for game in games:
        game.table(starts=starts, save=tmp_path / "saved")
    assert len(os.listdir("/proc/self/fd")) <= before


WITH_LITTLE_MEMORY = """
import io, resource, lastmove
resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
def attempt(work):
    try:
        work()
    except (MemoryError, lastmove.LimitError):
        print("refused")
for _ in range(2):
    attempt(lambda: lastmove.geography(io.BytesIO(b"p edge 100000000 0\\n"), memory="10M"))
    attempt(lambda: lastmove.heaps("nim").table(up_to=40_000_000).to_csv())
print(lastmove.heaps("nim", start=[1, 2]).solve().outcome)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")
def test_a_lack_of_memory_leaves_the_interpreter_alive():
    line = [sys.executable, "-c", WITH_LITTLE_MEMORY]
    ran = subprocess.run(line, capture_output=True, text=True, check=False)
    assert ran.stdout.split() == ["refused"] * 4 + ["win"], ran.stderr


def test_a_result_that_is_added_under_the_same_identity_is_noticed(tmp_path):
    path = tmp_path / "saved"
    subtraction((1, 3, 4)).solve(save=path)
    with pytest.raises(lastmove.SaveError, match="other rules of the same identity"):
        subtraction((1, 3, 4), result=lambda n: "win" if n == 0 else None).solve(save=path)

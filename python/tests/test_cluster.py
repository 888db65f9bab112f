"""Real worker processes, on loopback."""

import importlib
import io
import os
import random
import signal
import subprocess
import sys
import time

import distributed
import pytest

import lastmove
from lastmove._cluster import coordinator, worker


@pytest.fixture(scope="module")
def client():
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    cluster = distributed.LocalCluster(n_workers=3, threads_per_worker=1, **loopback)
    with cluster, distributed.Client(cluster) as client:
        yield client


@pytest.fixture(autouse=True)
def small_tasks(monkeypatch):
    """Makes small games go through all that large ones do."""
    monkeypatch.setattr(coordinator, "_NODES_OF_A_SURVEY", 20)
    monkeypatch.setattr(coordinator, "_NODES_OF_A_FIRST_TASK", 2000)


def verdicts(answer):
    return {row.move: row.outcome for row in answer}


def assert_nothing_is_left(client):
    def count(dask_worker):
        running = [task for task in dask_worker.state.executing if "leave" not in task.key]
        return len(running) + len(worker._states)

    assert set(client.run(count).values()) == {0}


def assert_same_answers(client, make):
    expected = make().moves()
    answer = make().moves(cluster=client)
    assert verdicts(answer) == verdicts(expected)
    assert answer.stopped is None
    solution = make().solve(cluster=client)
    assert solution.outcome == expected.outcome
    assert verdicts(expected)[solution.best] == solution.outcome
    assert_nothing_is_left(client)
    return answer


@pytest.mark.parametrize("seed", range(4))
def test_chains(client, random_words, seed):
    words = random_words(12, 55 if seed % 2 else 75, seed)
    after = words[: seed // 2]
    answer = assert_same_answers(
        client, lambda: lastmove.chain(words, misere=seed % 2 == 1, after=after)
    )
    assert answer.nodes_by_worker


@pytest.mark.parametrize("options", [{"directed": True}, {"burn": "edge", "misere": True}])
def test_geography(client, options):
    rng = random.Random(1)
    size, edges = (45, 170) if "directed" in options else (11, 27)
    pairs = [(rng.randrange(size), rng.randrange(size)) for _ in range(edges)]
    make = lambda: lastmove.geography(pairs, start=pairs[0][0], **options)
    assert assert_same_answers(client, make).nodes_by_worker


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("chomp", {"start": [8] * 7}),
        ("connect4", {"set": {"columns": 4, "rows": 4}}),
        ("dots", {"set": {"rows": 2, "columns": 3}}),
    ],
)
def test_scripts(client, name, options):
    make = lambda: lastmove.script(f"example:{name}", **options)
    assert assert_same_answers(client, make).nodes_by_worker


@pytest.mark.parametrize(
    ("ruleset", "width"), [("connect4", 5), ("domineering", 5), ("cram", 4), ("hex", 5)]
)
def test_boards(client, ruleset, width):
    assert_same_answers(client, lambda: lastmove.board(ruleset, width=width, height=5))


def test_one_hard_move_is_split_among_all_workers(client):
    def moves(rows):
        if rows == "begin":
            return [(8,) * 7]
        bites = ((row, kept) for row in range(7) for kept in range(rows[row]) if row or kept)
        return [rows[:row] + tuple(min(n, kept) for n in rows[row:]) for row, kept in bites]

    answer = lastmove.game(moves, start="begin").solve(cluster=client)
    assert answer.outcome == "loss"
    assert len(answer.nodes_by_worker) == 3


def test_the_answer_outlives_a_killed_worker(client, random_words, tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("\n".join(random_words(14, 100, 3)))
    victims = list(client.run(os.getpid).values())[:1]

    def kill(progress):
        if victims and progress.nodes > 5000:
            os.kill(victims.pop(), signal.SIGKILL)

    answer = lastmove.chain(path).moves(cluster=client, progress=kill)
    assert not victims
    assert verdicts(answer) == verdicts(lastmove.chain(path).moves())
    client.wait_for_workers(3)


def test_a_timeout_or_ctrl_c_returns_what_is_proved(client, hard_words):
    def interrupt(progress):
        if progress.nodes > 10_000:
            signal.raise_signal(signal.SIGINT)

    game = lastmove.chain([*hard_words, "aё"], lang="en", keep_accents=True)
    for reason, limits in [
        ("timeout", {"timeout": 1}),
        ("interrupt", {"progress": interrupt}),
        ("limit", {"max_nodes": 10_000}),
    ]:
        answer = game.moves(cluster=client, **limits)
        assert answer.stopped == reason
        assert "aё" in answer.winning
        assert_nothing_is_left(client)


def test_what_workers_have_decided_is_in_an_unfinished_answer(client):
    told = []

    def stop(progress):
        told.append(progress.decided)
        if progress.decided >= told[0] + 5:
            raise StopIteration

    answer = lastmove.script("example:chomp", start=[12] * 11).moves(cluster=client, progress=stop)
    assert answer.stopped == "interrupt"
    assert len(answer) - answer.counts.unknown >= told[-1]


def test_a_coordinator_goes_on_from_what_was_saved_meanwhile(client, hard_words, tmp_path):
    saved, copy = tmp_path / "search", tmp_path / "copy"
    empty = len(lastmove.chain(hard_words).export_facts())

    def copy_the_file(_):
        if saved.exists() and saved.stat().st_size > 10 * empty:
            copy.write_bytes(saved.read_bytes())
            raise StopIteration
        time.sleep(0.05)

    lastmove.chain(hard_words).moves(cluster=client, save=saved, progress=copy_the_file)
    resumed = lastmove.chain(hard_words)
    resumed.moves(cluster=client, save=copy, max_nodes=1)
    assert len(resumed.export_facts()) > 10 * empty


def test_an_error_on_a_worker_reaches_the_caller(client):
    home = os.getpid()

    def moves(n):
        return [n - 1, n - 2] if os.getpid() == home else [1 / 0]

    with pytest.raises(ZeroDivisionError):
        lastmove.game(moves, start=0).solve(cluster=client)
    assert_nothing_is_left(client)


SETTINGS = "SIDE = 3\n"
CHOMP = """
import functools
import chomp_settings

POISONED = False

@functools.cache
def bites(rows):
    return [(row, kept) for row in range(chomp_settings.SIDE) for kept in range(rows[row])]

def moves(rows):
    allowed = bites(rows)[POISONED:]
    return [rows[:row] + tuple(min(n, kept) for n in rows[row:]) for row, kept in allowed]
"""


def test_workers_play_the_rules_as_the_client_has_changed_them(client, tmp_path, monkeypatch):
    (tmp_path / "chomp_settings.py").write_text(SETTINGS)
    (tmp_path / "chomp_rules.py").write_text(CHOMP)
    client.run(lambda folder: sys.path.append(folder), str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    rules = importlib.import_module("chomp_rules")
    rules.POISONED = True
    rules.chomp_settings.SIDE = 7
    make = lambda: lastmove.game(rules, start=(8,) * 7)
    assert assert_same_answers(client, make).nodes_by_worker


def test_workers_get_a_module_that_a_function_imports(client, tmp_path, monkeypatch):
    (tmp_path / "late_settings.py").write_text(SETTINGS)
    client.run(lambda folder: sys.path.append(folder), str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module("late_settings").SIDE = 7

    def moves(rows):
        from late_settings import SIDE

        bites = ((row, kept) for row in range(SIDE) for kept in range(rows[row]) if row or kept)
        return [rows[:row] + tuple(min(n, kept) for n in rows[row:]) for row, kept in bites]

    make = lambda: lastmove.game(moves, start=(8,) * 7)
    assert assert_same_answers(client, make).nodes_by_worker


def test_rules_that_number_their_positions_are_refused(client):
    boards = [(8,) * 7]
    numbers = {}

    def number(rows):
        if rows not in numbers:
            numbers[rows] = len(boards)
            boards.append(rows)
        return numbers[rows]

    def moves(n):
        rows = boards[n]
        bites = ((row, kept) for row in range(7) for kept in range(rows[row]) if row or kept)
        return [number(rows[:row] + tuple(min(n, kept) for n in rows[row:])) for row, kept in bites]

    with pytest.raises(lastmove.RulesError, match="must keep no state"):
        lastmove.game(moves, start=0).moves(cluster=client)
    counting = "start = 0 function moves(n) last = n return {n + 1, n + 2} end"
    with pytest.raises(lastmove.RulesError, match="changed `last`"):
        lastmove.script(io.StringIO(counting)).solve(cluster=client)
    assert_nothing_is_left(client)


def test_a_line_with_an_unlisted_word(client, random_words):
    def make():
        with pytest.warns(lastmove.Notice, match="not in the list"):
            return lastmove.chain(random_words(12, 75), accept_unlisted=True, after="azzzb")

    assert assert_same_answers(client, make).nodes_by_worker


COORDINATOR = """
import os, signal, sys, distributed, lastmove
def die(progress):
    if progress.nodes > 10_000:
        os.kill(os.getpid(), signal.SIGKILL)
lastmove.chain(sys.argv[2:]).moves(cluster=distributed.Client(sys.argv[1]), progress=die)
"""


def test_a_coordinator_that_is_killed_leaves_nothing_behind(client, hard_words):
    def queues(dask_scheduler):
        return list(dask_scheduler.extensions["queues"].queues)

    earlier = set(client.run_on_scheduler(queues))
    line = [sys.executable, "-c", COORDINATOR, client.scheduler.address, *hard_words]
    assert subprocess.run(line, check=False).returncode == -signal.SIGKILL
    for _ in range(300):
        time.sleep(0.1)
        if not any(client.run(lambda dask_worker: len(dask_worker.active_keys)).values()):
            break
    time.sleep(2 * worker._SECONDS_BETWEEN_CHECKS)
    assert set(client.run_on_scheduler(queues)) <= earlier
    assert_nothing_is_left(client)

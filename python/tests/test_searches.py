"""A long search inside an interpreter."""

import signal
import threading
import time

import pytest

import lastmove


def test_other_threads_run_meanwhile_and_ctrl_c_stops_it(hard_words):
    game = lastmove.chain(hard_words)
    has_begun = threading.Event()

    def interrupt():
        has_begun.wait()
        time.sleep(0.05)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        game.moves(progress=lambda _: has_begun.set())
    assert game.moves(max_nodes=100).stopped == "limit"


def test_a_budget_that_ends_as_the_table_grows_loses_no_verdict():
    game = lastmove.script("example:chomp", start=[12] * 11)
    unknown = [game.moves(max_nodes=5000, threads=1).counts.unknown for _ in range(25)]
    assert unknown == sorted(unknown, reverse=True)
    assert unknown[-1] < unknown[0]


def test_progress_is_told_and_may_end_the_search(hard_words):
    told = []

    def watch(progress):
        told.append(progress)
        if progress.nodes > 1000:
            raise StopIteration

    answer = lastmove.chain(hard_words).moves(progress=watch)
    assert answer.stopped == "interrupt"
    assert answer.nodes >= told[-1].nodes > 1000
    with pytest.raises(ZeroDivisionError):
        lastmove.chain(hard_words).moves(progress=lambda _: 1 / 0)


def test_a_timeout_leaves_unknown_and_a_script_can_be_played_on():
    game = lastmove.script("example:connect4", set={"columns": 7, "rows": 6})
    answer = game.solve(timeout=0.05)
    assert (answer.outcome, answer.stopped) == ("unknown", "timeout")
    game.play(*[1, 2, 3, 4, 5, 6, 7] * 2)
    assert len(game.history) == 14


def test_a_panic_is_an_exception_and_the_game_goes_on():
    game = lastmove.geography("example:europe", start="France", after=["Spain"])
    with pytest.raises(lastmove.InternalError), game._session.engine() as engine:
        engine.panic()
    assert game.position == "Spain"
    assert game.solve().outcome == "win"


def test_threads_can_share_a_game(hard_words):
    game = lastmove.chain(hard_words)
    answers = []
    threads = [
        threading.Thread(target=lambda: answers.append(game.moves(timeout=0.05))) for _ in range(3)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [answer.stopped for answer in answers] == ["timeout"] * 3

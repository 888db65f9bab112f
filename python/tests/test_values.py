"""Values as objects, and the classic games through Python."""

import io
import pickle
from fractions import Fraction

import networkx
import pytest

import lastmove
from lastmove import Value


def test_values_have_operators():
    up, star, switch = Value("^"), Value("*"), Value.of_options([2], [0])
    assert str(2 * up + star - Fraction(1, 2)) == "-1/2^2*"
    assert (1 - up, -switch, switch * -2) == (Value("1v"), Value("{0|-2}"), -2)
    assert sum([star, star, Value(0.25)]) == Fraction(1, 4)
    assert 0 < up < Fraction(1, 1024)
    assert not (up <= star or up >= star or up == star)
    assert up.is_confused_with(star)
    assert len({Value("2/2"), 1, Value("{0|}"), "1"}) == 2
    assert [Value(text).winner for text in ("1", "v", "±1", "0")] == [
        "left",
        "right",
        "first",
        "second",
    ]
    assert (switch.stops, switch.mean, switch.temperature) == ((2, 0), 1, 1)
    assert pickle.loads(pickle.dumps(switch)) == switch
    assert switch.thermograph().startswith("<svg")
    with pytest.raises(lastmove.RulesError, match="power of two"):
        Value(Fraction(1, 3))


def test_the_values_of_boards_add_up():
    def value(diagram):
        return Value(lastmove.board("domineering", start=diagram, value=True).solve().value)

    assert value("..#...|..#...") == value("..|..") + value("...|...")


def test_hackenbush_takes_a_graph_with_colours():
    drawing = networkx.MultiGraph([(0, 1, {"color": "blue"}), (1, 2, {"color": "red"}), (0, 0)])
    game = lastmove.board("hackenbush", graph=drawing, ground=0, value=True)
    assert game.solve().value == "1/2*"
    rows = [("a", "b", "red"), ("c", "d", "blue"), ("d", "e", "blue")]
    game = lastmove.board("hackenbush", graph=rows, ground=["a", "c"], value=True)
    assert game.solve().value == "1"


def test_costs_are_weights():
    graph = networkx.DiGraph()
    graph.add_weighted_edges_from([(1, 2, 1), (1, 3, 2.5), (2, 4, 7)])
    solution = lastmove.token(graph, start=1, costs=True).solve()
    assert (solution.best, solution.cost) == (3, 2.5)
    assert lastmove.token([(1, 2, 5), (2, 1, 5)], start=1, costs=True).solve().cost is None


def test_heaps_take_ranges_and_stairs():
    assert lastmove.heaps("nim", start=range(1, 10**16 + 1)).solve().grundy == 10**16
    assert lastmove.heaps("nim", start=[range(5, 8), 9, "2..3"]).solve().grundy == 12
    assert lastmove.heaps("nim", start=range(1, 8, 2)).solve().outcome == "loss"
    assert lastmove.heaps("staircase", start=[0, 2, 1]).moves().winning == ["0,3,0", "1,1,1"]


def test_a_script_reads_its_input():
    rules = (
        "local args = ... start = #args.input function moves(n) return n > 0 and {n - 1} or {} end"
    )
    game = lastmove.script(io.StringIO(rules), input=io.BytesIO(b"\xef\xbb\xbf a\r\n"))
    assert game.position == "7"


def test_a_result_can_end_the_whole_sum():
    def cuts(sheet):
        width, height = sheet
        for cut in range(1, width):
            yield lastmove.Move(parts=[(cut, height), (width - cut, height)])
        for cut in range(1, height):
            yield lastmove.Move(parts=[(width, cut), (width, height - cut)])

    def outcome(sheet):
        game = lastmove.game(
            cuts, result=lambda sheet: sheet == (1, 1) and "loss", sudden_death=True, start=sheet
        )
        return game.solve().outcome

    assert [outcome(sheet) for sheet in [(2, 2), (3, 2), (4, 2)]] == ["loss", "loss", "win"]

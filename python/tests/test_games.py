"""The built-in games: their inputs, their verbs and their errors."""

import gzip
import io
import json
import pickle
import re
import subprocess
import sys
from xml.etree import ElementTree

import networkx
import pytest

import lastmove
from lastmove._recipe import Recipe

GAMES = [
    ("geography", "example:europe", {"start": "France"}),
    ("token", "example:streets", {"start": "Station"}),
    ("ghost", "example:animals", {"variant": "superghost"}),
    ("chain", "example:capitals", {"start": "o"}),
    ("heaps", "kayles", {"start": "3,4", "up_to": 6}),
    ("board", "domineering", {"width": 3, "height": 3}),
    ("script", "example:chomp", {"start": "[3,3]"}),
]

pytestmark = pytest.mark.filterwarnings("ignore::lastmove.Notice")


@pytest.mark.parametrize("verb", ["solve", "moves", "table", "strategy", "suggest", "review"])
@pytest.mark.parametrize(("kind", "source", "options"), GAMES)
def test_an_answer_is_the_commands(command, verb, kind, source, options):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    game = getattr(lastmove, kind)(source, **options, threads=1)
    move = game.legal_moves()[0]
    game.play(move)
    answer = getattr(game, verb)()
    assert answer.to_dict() == command(verb, kind, source, *flags, "--after", move, "--threads", 1)
    sent = pickle.loads(pickle.dumps(answer))
    assert (sent, str(sent), sent.to_csv()) == (answer, str(answer), answer.to_csv())
    assert repr(answer).startswith(type(answer).__name__)
    assert ElementTree.fromstring(answer._repr_svg_()).tag.endswith("svg")
    for field in answer.to_dict():
        assert hasattr(answer, field)


@pytest.mark.parametrize("kind", [kind for kind, _, _ in GAMES])
def test_each_flag_is_a_keyword(kind):
    line = [sys.executable, "-m", "lastmove", "solve", kind, "--help"]
    shown = subprocess.run(line, capture_output=True, text=True, check=True).stdout
    flags = re.findall(r"^ {2,6}(?:-\w, )?--([a-z-]+)", shown, re.MULTILINE)
    keywords = {flag.replace("-", "_") for flag in flags} - {"help", "format"}
    assert keywords == Recipe(kind).keywords - {"progress"}


def test_a_graphs_own_nodes_are_starts_and_moves():
    game = lastmove.geography(networkx.grid_2d_graph(2, 3), start=(0, 0))
    assert game.moves().winning == [(0, 1), (1, 0)]
    game.play(game.solve().best)
    assert game.position == (0, 1)
    assert game.history == [(0, 1)]
    with pytest.raises(lastmove.IllegalMove) as refusal:
        game.play((1, 2))
    assert set(refusal.value.nearest) <= {(0, 2), (1, 1)}
    assert game.undo() == (0, 1)
    assert game.undo() is None


def test_nodes_that_are_spelled_alike_stay_apart():
    game = lastmove.geography([(1, "1"), ("1", " 1"), (" 1", "")], start=1)
    for node in ["1", " 1", ""]:
        assert game.legal_moves() == [node]
        game.play(node)


def test_a_graph_keeps_its_direction_its_repeated_edges_and_its_lone_nodes():
    arrow = networkx.DiGraph([(1, 2)])
    arrow.add_node(3)
    outcomes = {row.position: row.outcome for row in lastmove.geography(arrow).table()}
    assert outcomes == {1: "win", 2: "loss", 3: "loss"}
    assert lastmove.geography({1: [2]}, start=2).solve().outcome == "loss"
    assert lastmove.geography({"Oslo": "Bergen"}, start="Bergen", directed=False).legal_moves() == [
        "Oslo"
    ]
    assert lastmove.geography([(1, 2)], start=2).solve().outcome == "win"
    assert lastmove.geography([(1, 2)], start=2, directed=True).solve().outcome == "loss"
    for double in (networkx.MultiGraph([(1, 2), (1, 2)]), [(1, 2), (1, 2)]):
        assert lastmove.geography(double, start=1, burn="edge").solve().outcome == "loss"


def test_several_tokens_move_by_pairs():
    game = lastmove.token({2: [1, 0], 1: [0]}, start=[2, 1])
    assert game.solve().best == (2, 1)
    game.play((2, 1))
    assert game.solve().outcome == "loss"


def test_words_come_as_a_collection_a_path_or_an_open_file(tmp_path):
    words = ["cat", "calf", "dog", "bear"]
    path = tmp_path / "words.txt.gz"
    path.write_bytes(gzip.compress("\n".join(words).encode()))
    sources = [set(words), iter(words), path, str(path), io.StringIO("\n".join(words))]
    expected = lastmove.ghost(words, min_length=3).moves()
    assert expected.winning == ["b", "c"]
    for source in sources:
        assert lastmove.ghost(source, min_length=3).moves() == expected


def test_a_chain_takes_readings_exclusions_and_further_heads():
    assert lastmove.chain({"猫": "ねこ", "独楽": "こま"}, after=["猫"]).legal_moves() == ["独楽"]
    game = lastmove.chain(
        ["ab", "bc", "cd", "dx"], exclude=["bc"], follow={"b": "d"}, played=["ab"]
    )
    assert game.legal_moves() == ["dx"]


def test_a_verb_takes_the_games_options_for_itself_alone():
    game = lastmove.heaps("nim", start=[1, 1, 2])
    game.play([1, 1])
    assert game.solve(misere=True).outcome == "win"
    assert game.solve().outcome == "loss"
    game.undo()
    assert game.solve(misere=True).best == "1,1,1"
    assert game.solve(start=[2, 2]).outcome == "loss"
    assert lastmove.heaps("kayles").table(period=True).period.period == 12
    rows = lastmove.heaps("nim").table(starts=[[1, 2], [3, 3], 0])
    assert [row.outcome for row in rows] == ["win", "loss", "loss"]


def test_rows_go_into_pandas():
    frame = lastmove.geography(networkx.path_graph(3)).table().to_pandas()
    assert frame.to_dict("list") == {"position": [0, 1, 2], "outcome": ["loss", "win", "loss"]}


def test_rows_outlive_the_budget_of_their_question():
    table = lastmove.heaps("nim").table(up_to=20_000, timeout=0.2)
    subprocess.run([sys.executable, "-c", "import time; time.sleep(0.6)"], check=True)
    assert len(table.to_csv().splitlines()) == len(table) + 1 == 20_002
    assert table.rows[-1].grundy == 20_000


def test_a_repeated_question_searches_nothing(random_words):
    game = lastmove.chain(random_words(10, 60))
    first = game.moves()
    again = game.moves()
    assert first.nodes > 0
    assert again.to_dict() == first.to_dict() | {"nodes": 0}


def test_a_picture_is_of_the_position_that_was_asked_about(tmp_path):
    game = lastmove.token("example:streets", start="Station")
    answer = game.solve()
    picture = game.render(tmp_path / "streets.svg")
    game.play("Market")
    assert answer._repr_svg_() == picture.text == (tmp_path / "streets.svg").read_text("utf-8")
    assert game._repr_svg_() != picture.text
    assert game.history == ["Market"]
    assert game.render(format="dot").text.startswith("digraph")


def test_a_proof_is_checked_and_a_false_one_refused(tmp_path):
    path = tmp_path / "proof.jsonl"
    game = lastmove.geography("example:europe", start="France")
    proved = game.prove(path, all_moves=True)
    assert game.check(path).counts == proved.counts
    with path.open("rb") as file:
        assert game.check(file).outcome == "win"
    heading, *steps = path.read_text().splitlines()
    path.write_text("\n".join([json.dumps(json.loads(heading) | {"outcome": "loss"}), *steps]))
    with pytest.raises(lastmove.ProofError) as refusal:
        game.check(path)
    assert refusal.value.file == str(path)


def test_a_saved_search_is_shared_with_the_command(tmp_path, command, random_words):
    words = tmp_path / "words.txt"
    words.write_text("\n".join(random_words(10, 60)))
    saved = tmp_path / "search"
    first = lastmove.chain(words).moves(save=saved)
    assert lastmove.chain(words, save=saved).moves().nodes * 10 < first.nodes
    assert command("moves", "chain", words, "--save", saved)["nodes"] * 10 < first.nodes
    with pytest.raises(lastmove.SaveError, match="another word list"):
        lastmove.chain(["ab"]).solve(save=saved)
    with pytest.raises(lastmove.InputError, match="would replace an input"):
        lastmove.chain(words).solve(save=words)


def test_errors_carry_the_file_the_line_and_the_nearest_moves(tmp_path):
    path = tmp_path / "broken.dot"
    path.write_text("graph {\n a -- b\n c -- }\n")
    with pytest.raises(lastmove.InputError) as broken:
        lastmove.geography(path)
    sent = pickle.loads(pickle.dumps(broken.value))
    assert (sent.file, sent.line) == (str(path), 3)
    with pytest.raises(FileNotFoundError, match="absent.txt"):
        lastmove.chain(tmp_path / "absent.txt")
    with pytest.raises(lastmove.IllegalStart, match="France"):
        lastmove.geography("example:europe", start="Frnace")
    game = lastmove.geography("example:europe", start="France")
    with pytest.raises(lastmove.IllegalMove) as illegal:
        game.play("Spain", "Portugl")
    assert illegal.value.nearest[0] == "Portugal"
    assert game.history == []


def test_bad_options_are_named():
    with pytest.raises(TypeError, match="did you mean 'min_length'"):
        lastmove.ghost(["word"], minlength=3)
    with pytest.raises(lastmove.RulesError, match="`min_length`"):
        lastmove.ghost(["word"], min_length="three")
    with pytest.raises(lastmove.RulesError, match="`timeout`"):
        lastmove.ghost(["word"]).solve(timeout=-1)
    with pytest.raises(lastmove.InputError, match="item 1"):
        lastmove.geography([(1, 2), 3])


def test_notices_are_warnings_from_the_callers_line():
    with pytest.warns(lastmove.Notice, match="`min_length`") as heard:
        lastmove.ghost(["cat", "calf"])
    assert heard[0].filename == __file__


def test_the_judges_and_the_examples():
    assert lastmove.judge("cf455b", io.StringIO("2 3\na\nb\n")) == "First\n"
    assert "example:europe" in lastmove.examples()


def test_a_side_may_be_named_by_its_number():
    for turn, side in [(1, "X"), (2, "O"), ("2", "O")]:
        assert lastmove.script("example:tictactoe", turn=turn).solve().turn == side


def test_a_board_takes_numbers_graphs_and_lists_of_sets():
    game = lastmove.board("connect4", width=4, height=4, turn=2)
    game.play(1, "b")
    assert game.position == "....|....|....|OX.."
    assert lastmove.board("nodekayles", graph=networkx.path_graph(3)).moves().winning == [1]
    grid = lastmove.board("snort", graph=networkx.grid_2d_graph(1, 3))
    assert grid.solve().best == (0, 1)
    fork = lastmove.board("sets", sets=[["a", "b"], {"a", 1}])
    assert fork.moves().winning == ["a"]
    with pytest.raises(lastmove.Error, match="takes no"):
        lastmove.board("hex", line=3)

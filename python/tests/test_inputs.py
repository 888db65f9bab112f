"""Files as their own tools write them, and collections, against the game that they hold."""

import collections
import dataclasses
import functools
import io
import json
import random
import shutil
import subprocess

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
import scipy.sparse

import lastmove

pytestmark = pytest.mark.filterwarnings("ignore::lastmove.Notice")

TOWNS = ["Oslo", "New York", "Zürich", "São Paulo", "Köln", "Rio", "Graz", "Lyon", "Bern", "Kyiv"]
WORDS = ["apple", "egg", "grape", "eel", "lime", "melon", "nut", "tea", "almond", "date"]


def random_graph(seed, kind, names=None):
    """Every vertex has an edge, so that a list of edges holds them all."""
    rng = random.Random(seed)
    size = rng.randint(5, len(TOWNS))
    graph = kind()
    graph.add_nodes_from(range(size))
    for one in range(size):
        for other in rng.sample([v for v in range(size) if v != one], rng.randint(1, 2)):
            graph.add_edge(one, other, weight=rng.randint(20, 90) / 2)
    return nx.relabel_nodes(graph, dict(enumerate(names))) if names else graph


def graphs(names=None):
    return [random_graph(seed, kind, names) for seed in range(6) for kind in (nx.Graph, nx.DiGraph)]


def by_brute_force(graph):
    """Each start's outcome, and its moves."""

    @functools.cache
    def wins(vertex, gone):
        return any(not wins(to, gone | {vertex}) for to in graph[vertex] if to not in gone)

    return {str(v): (wins(v, frozenset()), {str(to) for to in graph[v]}) for v in graph}


def as_played(source, **options):
    game = lastmove.geography(source, **options)
    found = {}
    for row in game.table():
        game.play(row.position)
        found[str(row.position)] = (row.outcome == "win", set(map(str, game.legal_moves())))
        game.undo()
    return found


def write_json(convert):
    return lambda graph, path: path.write_text(json.dumps(convert(graph)))


def with_totals(matrix):
    matrix.loc["All"] = matrix.sum()
    return matrix.assign(All=matrix.sum(axis="columns"))


STATING_DIRECTION = {
    "g.graphml": nx.write_graphml,
    "g.gexf": nx.write_gexf,
    "g.gml": nx.write_gml,
    "g.gml.gz": nx.write_gml,
    "g.net": nx.write_pajek,
    "links.json": write_json(functools.partial(nx.node_link_data, edges="links")),
    "edges.json": write_json(functools.partial(nx.node_link_data, edges="edges")),
    "adjacency.json": write_json(nx.adjacency_data),
}

TABLES = {
    "edges.csv": lambda g, path: nx.to_pandas_edgelist(g).to_csv(path, index=False),
    "indexed.csv": lambda g, path: nx.to_pandas_edgelist(g).to_csv(path),
    "german.csv": lambda g, path: nx.to_pandas_edgelist(g).to_csv(path, sep=";", decimal=","),
    "edges.xlsx": lambda g, path: nx.to_pandas_edgelist(g).to_excel(path),
    "lower.xlsx": lambda g, path: nx.to_pandas_edgelist(g).to_excel(path, startrow=2, startcol=1),
    "edges.ods": lambda g, path: nx.to_pandas_edgelist(g).to_excel(path, index=False),
    "records.json": lambda g, path: nx.to_pandas_edgelist(g).to_json(path, orient="records"),
    "columns.json": lambda g, path: nx.to_pandas_edgelist(g).to_json(path),
    "split.json": lambda g, path: nx.to_pandas_edgelist(g).to_json(path, orient="split"),
    "lines.jsonl": lambda g, path: nx.to_pandas_edgelist(g).to_json(
        path, orient="records", lines=True
    ),
    "matrix.csv": lambda g, path: nx.to_pandas_adjacency(g).to_csv(path),
    "matrix.xlsx": lambda g, path: nx.to_pandas_adjacency(g).to_excel(path),
    "inset.xlsx": lambda g, path: nx.to_pandas_adjacency(g).to_excel(path, startrow=1, startcol=2),
    "totals.csv": lambda g, path: with_totals(nx.to_pandas_adjacency(g)).to_csv(path),
    "lists.json": write_json(nx.to_dict_of_lists),
    "dicts.json": write_json(nx.to_dict_of_dicts),
    "tabs.txt": functools.partial(nx.write_weighted_edgelist, delimiter="\t"),
}

OF_NUMBERS = {
    "g.edgelist": nx.write_edgelist,
    "plain.txt": functools.partial(nx.write_edgelist, data=False),
    "weighted.txt": nx.write_weighted_edgelist,
    "lists.txt": nx.write_adjlist,
    "numpy.txt": lambda g, path: np.savetxt(path, nx.to_numpy_array(g)),
    "bits.csv": lambda g, path: np.savetxt(path, nx.to_numpy_array(g) > 0, "%d", ","),
}


@pytest.mark.parametrize("names", [None, TOWNS])
@pytest.mark.parametrize("name", STATING_DIRECTION)
def test_files_that_state_their_direction(tmp_path, name, names):
    for graph in graphs(names):
        STATING_DIRECTION[name](graph, tmp_path / name)
        assert as_played(tmp_path / name) == by_brute_force(graph)


@pytest.mark.parametrize("names", [None, TOWNS])
@pytest.mark.parametrize("name", TABLES)
def test_tables(tmp_path, name, names):
    for graph in graphs(names):
        TABLES[name](graph, tmp_path / name)
        assert as_played(tmp_path / name, directed=graph.is_directed()) == by_brute_force(graph)


@pytest.mark.parametrize("name", OF_NUMBERS)
def test_files_of_numbers(tmp_path, name):
    for graph in graphs():
        OF_NUMBERS[name](graph, tmp_path / name)
        assert as_played(tmp_path / name, directed=graph.is_directed()) == by_brute_force(graph)


def test_matrix_market_counts_from_one(tmp_path):
    for graph in graphs():
        scipy.io.mmwrite(tmp_path / "g.mtx", nx.to_scipy_sparse_array(graph))
        from_one = nx.relabel_nodes(graph, lambda vertex: vertex + 1)
        assert as_played(tmp_path / "g.mtx") == by_brute_force(from_one)


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
@pytest.mark.parametrize("line", ["dot -Tdot", "dot -Tcanon", "dot -Txdot", "nop", "gv2gml"])
def test_what_graphviz_writes(line):
    for graph in graphs(TOWNS)[:4]:
        kind, arrow = ("digraph", "->") if graph.is_directed() else ("graph", "--")
        edges = "".join(f'"{one}" {arrow} "{other}";' for one, other in graph.edges)
        text = f"{kind} {{ {edges} }}".encode()
        written = subprocess.run(line.split(), input=text, capture_output=True, check=True)
        assert as_played(io.BytesIO(written.stdout)) == by_brute_force(graph)


def test_xml_is_read_in_the_encoding_that_it_names(tmp_path):
    graph = nx.path_graph(["Ł", "ő", "č"])
    nx.write_graphml(graph, tmp_path / "g.graphml", encoding="iso-8859-2")
    assert as_played(tmp_path / "g.graphml") == by_brute_force(graph)


Edge = collections.namedtuple("Edge", "source target weight")


@dataclasses.dataclass
class Road:
    length: float
    source: object
    target: object


def weighted(graph):
    return list(graph.edges(data="weight"))


COLLECTIONS = {
    "graph": lambda g: g,
    "view": lambda g: g.edges,
    "called view": lambda g: g.edges(),
    "view with data": lambda g: g.edges(data=True),
    "pairs": lambda g: list(g.edges),
    "a generator": lambda g: (list(edge) for edge in g.edges),
    "triples": weighted,
    "triples with data": lambda g: list(g.edges(data=True)),
    "weights": lambda g: nx.get_edge_attributes(g, "weight"),
    "lists": nx.to_dict_of_lists,
    "dicts": nx.to_dict_of_dicts,
    "adjacency iterator": lambda g: g.adjacency(),
    "adjacency view": lambda g: g.adj,
    "lists with weights": lambda g: {v: [(to, 0.5) for to in g[v]] for v in g},
    "node-link data": functools.partial(nx.node_link_data, edges="links"),
    "records": lambda g: nx.to_pandas_edgelist(g).to_dict("records"),
    "columns": lambda g: nx.to_pandas_edgelist(g).to_dict("list"),
    "named tuples": lambda g: [Edge(*edge) for edge in weighted(g)],
    "dataclasses": lambda g: [Road(length, one, other) for one, other, length in weighted(g)],
    "frame": nx.to_pandas_edgelist,
    "frame without names": lambda g: pd.DataFrame(list(g.edges)),
    "rows of a frame": lambda g: nx.to_pandas_edgelist(g).itertuples(),
    "frame of a matrix": nx.to_pandas_adjacency,
    "series of pairs": lambda g: pd.Series(list(g.edges)),
    "series of weights": lambda g: pd.Series(nx.get_edge_attributes(g, "weight")),
    "array of pairs": lambda g: np.array(g.edges),
}

MATRICES = {
    "array": nx.to_numpy_array,
    "booleans": lambda g: nx.to_numpy_array(g) > 0,
    "nested lists": lambda g: (nx.to_numpy_array(g) > 0).astype(int).tolist(),
    "sparse array": nx.to_scipy_sparse_array,
    "sparse matrix": lambda g: scipy.sparse.lil_matrix(nx.to_numpy_array(g)),
    "dictionary of keys": lambda g: scipy.sparse.dok_array(nx.to_numpy_array(g)),
}


@pytest.mark.parametrize("name", COLLECTIONS | MATRICES)
def test_collections_are_the_game_of_their_file(name):
    for graph in graphs() + (graphs(TOWNS) if name in COLLECTIONS else []):
        source = (COLLECTIONS | MATRICES)[name](graph)
        assert as_played(source, directed=graph.is_directed()) == by_brute_force(graph)


@pytest.mark.parametrize("name", ["view", "weights", "records", "frame", "array", "sparse array"])
def test_numbers_in_a_collection_stay_numbers(name):
    graph = random_graph(0, nx.Graph)
    game = lastmove.geography((COLLECTIONS | MATRICES)[name](graph), start=0)
    assert sorted(game.legal_moves()) == sorted(graph[0])


def test_none_is_no_successor():
    table = lastmove.token({"a": "b", "b": None, "c": [None]}).table()
    assert {row.position: row.outcome for row in table} == {"a": "win", "b": "loss", "c": "loss"}


def test_a_refusal_has_the_keywords_that_choose():
    rows = [("a", "b", "c"), ("b", "d", "e")]
    with pytest.raises(lastmove.InputError) as refused:
        lastmove.token(rows)
    games = [lastmove.token(rows, **chosen) for chosen in refused.value.readings.values()]
    assert sorted(len(list(game.table())) for game in games) == [3, 5]


def test_a_workbook_with_two_sheets_needs_one_named(tmp_path):
    workbook = openpyxl.Workbook()
    for title, words in [("Fruit", WORDS[:3]), ("Drinks", ["tea", "ale"])]:
        sheet = workbook.create_sheet(title)
        for row in [["Word", "Score"], *([word, 2] for word in words), ["Total", 2 * len(words)]]:
            sheet.append(row)
    workbook.create_sheet("Read me").append(["Scores from the first term"])
    workbook.save(tmp_path / "w.xlsx")
    with pytest.raises(lastmove.InputError) as refused:
        lastmove.chain(tmp_path / "w.xlsx")
    assert list(refused.value.readings.values()) == [{"sheet": "Fruit"}, {"sheet": "Drinks"}]
    assert sorted(lastmove.chain(tmp_path / "w.xlsx", sheet="Drinks").legal_moves()) == [
        "ale",
        "tea",
    ]


def scored():
    return pd.DataFrame({"score": range(len(WORDS)), "word": WORDS})


WORD_FILES = {
    "w.csv": lambda path: scored().to_csv(path),
    "w.tsv": lambda path: scored().to_csv(path, sep="\t", index=False, encoding="utf-16"),
    "series.csv": lambda path: pd.Series(WORDS).to_csv(path),
    "counts.csv": lambda path: scored()["word"].value_counts().to_csv(path),
    "w.xlsx": lambda path: scored().to_excel(path),
    "plain.xlsx": lambda path: pd.Series(WORDS).to_excel(path, index=False, header=False),
    "w.ods": lambda path: scored().to_excel(path, index=False),
    "records.json": lambda path: scored().to_json(path, orient="records"),
    "columns.json": lambda path: scored().to_json(path),
    "series.json": lambda path: pd.Series(WORDS).to_json(path),
}

WORD_COLLECTIONS = {
    "set": lambda: set(WORDS),
    "counter": lambda: collections.Counter(WORDS),
    "most common": lambda: collections.Counter(WORDS).most_common(),
    "meanings": lambda: dict.fromkeys(WORDS, "a thing to eat"),
    "records": lambda: scored().to_dict("records"),
    "columns": lambda: scored().to_dict("list"),
    "frame": scored,
    "indexed frame": lambda: scored().set_index("word"),
    "series": lambda: pd.Series([*WORDS, None]),
    "array": lambda: np.array(WORDS),
}


@pytest.mark.parametrize("name", WORD_FILES)
def test_word_lists_as_pandas_writes_them(tmp_path, name):
    WORD_FILES[name](tmp_path / name)
    assert sorted(lastmove.chain(tmp_path / name).legal_moves()) == sorted(WORDS)


@pytest.mark.parametrize("name", WORD_COLLECTIONS)
def test_collections_of_words(name):
    assert sorted(lastmove.chain(WORD_COLLECTIONS[name]()).legal_moves()) == sorted(WORDS)


def test_a_dict_of_meanings_is_the_game_of_its_json():
    words = {"いぬ": "どうぶつ", "ぬの": "おりもの"}
    for source in (words, io.StringIO(json.dumps(words))):
        assert lastmove.chain(source).moves().winning == ["ぬの"]


def test_lists_by_index_are_the_neighbours_of_their_places():
    assert lastmove.token([[1, 2], [3], [3], []], start=0).legal_moves() == [1, 2]


def test_a_dict_of_unknown_columns_is_refused():
    with pytest.raises(lastmove.InputError, match="columns or neighbours"):
        lastmove.token({"Mentor": ["a", "b"], "Mentee": ["b", "c"]})


def test_formulas_that_were_never_worked_out_are_refused(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["From", "To"], [1, "=A2+1"], [2, "=A3+1"]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "g.xlsx")
    with pytest.raises(lastmove.InputError, match="formulas have no values"):
        lastmove.token(tmp_path / "g.xlsx")

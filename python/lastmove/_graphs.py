"""Writes a graph in memory as the file that it would be saved as."""

from __future__ import annotations

import json
import numbers
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from ._positions import NodeNames
from ._tables import (
    Written,
    is_collection,
    is_missing,
    is_pandas,
    items_of,
    refusal,
    write_frame,
    write_records,
)

# Two nodes, and what is said of the edge between them.
Edge = tuple[Hashable, Hashable, Any]

_ENDS = (("source", "target"), ("from", "to"), ("src", "dst"), ("winner", "loser"))


def write_graph(source: Any, names: NodeNames) -> Written:
    """Any of the collections that the manual lists. `names` learns its nodes."""
    if hasattr(source, "is_directed"):
        return _node_link(source.nodes, _edges_of_networkx(source), source.is_directed(), names)
    if _is_edge_view(source):
        return _node_link((), _edges_of_view(source), has_direction(source), names)
    if hasattr(source, "tocoo"):
        return _sparse_matrix(source, names)
    if is_pandas(source):
        return _frame(source, names) if source.ndim == 2 else _series(source, names)
    if isinstance(source, Mapping):
        return _mapping(source, names)
    items = items_of(source, "graph")
    return write_records(items, names.enter_cell) or _rows(items, names)


def has_direction(graph: Any) -> bool:
    """Whether a graph in memory leads one way unless it is told otherwise."""
    if hasattr(graph, "is_directed"):
        return bool(graph.is_directed())
    if _is_edge_view(graph):
        return type(graph).__name__.startswith(("Out", "In"))
    return isinstance(graph, Mapping) or is_pandas(graph) or hasattr(graph, "tocoo")


def _is_edge_view(source: object) -> bool:
    kind = type(source)
    return kind.__module__.startswith("networkx") and "Edge" in kind.__name__


def _edges_of_networkx(graph: Any) -> Iterable[Edge]:
    has_data = type(graph).__module__.startswith("networkx") or hasattr(graph, "get_edge_data")
    return _edges_of_view(graph.edges(data=True) if has_data else graph.edges())


def _edges_of_view(view: Any) -> Iterable[Edge]:
    if isinstance(view, Mapping):
        return ((edge[0], edge[1], data) for edge, data in view.items())
    return ((edge[0], edge[1], edge[-1] if len(edge) > 2 else None) for edge in view)


def _attributes(data: object) -> dict[str, object]:
    """What is said of an edge, as the members of an object."""
    if isinstance(data, Mapping):
        return {str(name): value for name, value in data.items()}
    return {} if is_missing(data) else {"weight": data}


def _as_json(document: object) -> Written:
    return Written("json", json.dumps(document, ensure_ascii=False, skipkeys=True, default=str))


def _node_link(
    nodes: Iterable[Hashable], edges: Iterable[Edge], is_directed: bool | None, names: NodeNames
) -> Written:
    listed = [names.enter(node) for node in nodes]
    links = []
    for one, other, data in edges:
        link: dict[str, object] = {"source": names.enter(one), "target": names.enter(other)}
        if attributes := _attributes(data):
            link["attributes"] = attributes
        links.append(link)
    return _as_json({"directed": is_directed, "nodes": listed, "links": links})


def _adjacency(lists: Mapping[Any, Any], is_directed: bool | None, names: NodeNames) -> Written:
    """`lists` has the pairs of a neighbour and its edge's data, for each node."""
    nodes = [names.enter(node) for node in lists]
    adjacency = [
        [{**_attributes(data), "id": names.enter(other)} for other, data in pairs]
        for pairs in lists.values()
    ]
    return _as_json({"directed": is_directed, "nodes": nodes, "adjacency": adjacency})


def _sparse_matrix(matrix: Any, names: NodeNames) -> Written:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise refusal("graph", f"an adjacency matrix is square, and this one is {matrix.shape}")
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    lists: dict[int, list[tuple[int, Any]]] = {node: [] for node in range(matrix.shape[0])}
    columns = (entries.row.tolist(), entries.col.tolist(), entries.data.tolist())
    for row, column, value in zip(*columns, strict=True):
        if value and not is_missing(value):
            lists[row].append((column, value))
    return _adjacency(lists, None, names)


def _frame(frame: Any, names: NodeNames) -> Written:
    _enter_places(frame.shape, names)
    return write_frame(frame, names.enter_cell)


def _enter_places(shape: tuple[int, ...], names: NodeNames) -> None:
    """A square table may be a matrix, whose nodes are the numbers of its rows."""
    if shape[0] == shape[1]:
        for place in range(shape[0]):
            names.enter_cell(place)


def _series(series: Any, names: NodeNames) -> Written:
    values = series.tolist()
    if all(isinstance(value, tuple) for value in values) and series.index.dtype.kind in "iu":
        return _rows(values, names)
    if series.index.nlevels > 1:
        edges = ((ends[0], ends[1], value) for ends, value in series.items())
        return _node_link((), edges, None, names)
    return _rows(list(zip(series.index.tolist(), values, strict=True)), names)


def _mapping(source: Mapping[Any, Any], names: NodeNames) -> Written:
    if _is_keyed_by_edges(source):
        edges = ((ends[0], ends[1], data) for ends, data in source.items())
        return _node_link((), edges, None, names)
    if _is_of_columns(source):
        columns = [items_of(column, "graph") for column in source.values()]
        rows = [dict(zip(source, row, strict=True)) for row in zip(*columns, strict=True)]
        return write_graph(rows, names)
    if {"links", "edges", "adjacency"} & set(source) and isinstance(source.get("nodes"), list):
        return _node_link_data(source, names)
    lists = {node: _successors(node, after, source) for node, after in source.items()}
    return _adjacency(lists, True, names)


def _is_keyed_by_edges(source: Mapping[Any, Any]) -> bool:
    """Whether it is like `{(u, v): weight}`. The nodes of a grid are pairs too, but lead to pairs."""

    def is_data(value: object) -> bool:
        if isinstance(value, Mapping):
            return all(isinstance(name, str) for name in value)
        return not is_collection(value)

    are_edges = all(isinstance(key, tuple) and len(key) in (2, 3) for key in source)
    return are_edges and all(map(is_data, source.values()))


def _is_of_columns(source: Mapping[Any, Any]) -> bool:
    """Whether it is like `{"source": [...], "target": [...]}`, and not a network with such nodes."""
    has_ends = any({one, other} <= {str(key).lower() for key in source} for one, other in _ENDS)
    columns = source.values()
    if not all(is_collection(one) and not isinstance(one, Mapping) for one in columns):
        return False
    leads_to_key = any(isinstance(cell, str) and cell in source for one in columns for cell in one)
    if leads_to_key or len({len(one) for one in columns}) > 1:
        return False
    if not has_ends and len(source) == 2 and all(_is_heading(key, columns) for key in source):
        cause = "its two lists may be columns or neighbours; give a frame, or a key for each node"
        raise refusal("graph", cause)
    return has_ends


def _is_heading(key: object, columns: Iterable[Any]) -> bool:
    """Whether a key is a word above cells that are numbers or letters, or of which one repeats."""
    lists = [list(column) for column in columns]
    are_short = all(len(str(cell)) < 2 or not isinstance(cell, str) for cell in lists[0])
    repeats = any(len({*map(str, column)}) < len(column) for column in lists)
    return isinstance(key, str) and len(key) > 2 and len(lists[0]) > 1 and (are_short or repeats)


def _node_link_data(document: Mapping[Any, Any], names: NodeNames) -> Written:
    """What networkx makes to be saved as JSON."""
    for node in document["nodes"]:
        name = node.get("id") if isinstance(node, Mapping) else node
        if isinstance(name, int):
            names.enter(name)
    return _as_json(dict(document))


def _successors(node: object, after: Any, nodes: Mapping[Any, Any]) -> list[tuple[Any, Any]]:
    """Each node that `after` names, with its edge's data."""
    if isinstance(after, Mapping):
        return list(after.items())
    is_one_node = not is_collection(after) or (
        isinstance(after, tuple | frozenset)
        and type(after) is type(node)
        and len(after) > 0
        and not any(isinstance(item, type(after)) for item in after)
    )
    others = [after] if is_one_node else items_of(after, "graph")
    pairs = [_with_weight(node, other, nodes) for other in others]
    return [(other, data) for other, data in pairs if not is_missing(other)]


def _with_weight(node: object, other: Any, nodes: Mapping[Any, Any]) -> tuple[Any, Any]:
    """Splits `(neighbour, weight)`, where the nodes themselves are no tuples."""
    if isinstance(node, tuple) or not isinstance(other, tuple | list) or len(other) != 2:
        return other, None
    if tuple(other) in nodes or not isinstance(other[1], numbers.Number | Mapping):
        return other, None
    return other[0], other[1]


def _rows(items: list[Any], names: NodeNames) -> Written:
    """Pairs, edges with more to say, a node with a list of its neighbours, or a matrix."""
    rows = []
    for index, item in enumerate(items):
        if not is_collection(item):
            raise refusal("graph", f"item {index} is {item!r}, and an edge is a pair of nodes")
        rows.append(item if type(item) is tuple else items_of(item, "graph"))
    if rows and all(len(row) == 2 and isinstance(row[1], list | set | Mapping) for row in rows):
        lists: dict[Any, list[tuple[Any, Any]]] = {}
        for node, after in rows:
            lists.setdefault(node, []).extend(_successors(node, after, {}))
        return _adjacency(lists, None, names)
    if all(len(row) == 2 for row in rows):
        return _as_json([[_name(node, names) for node in row] for row in rows])
    if len({len(row) for row in rows}) > 1 or len(rows[0]) in (1, len(rows)):
        _enter_places((len(rows), len(rows)), names)
    return _as_json([[_cell(cell, names) for cell in row] for row in rows])


def _name(node: Any, names: NodeNames) -> str | None:
    return None if is_missing(node) else names.enter(node)


def _cell(cell: object, names: NodeNames) -> object:
    if isinstance(cell, Mapping):
        return _attributes(cell)
    return None if is_missing(cell) else names.enter_cell(cell)

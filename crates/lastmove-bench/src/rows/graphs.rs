//! Geography and tokens, on generated graphs.

use super::row::Row;
use crate::runner::{Entry, Peer, Program, Runner};
use crate::site::{Result, Site};
use crate::{answers, inputs};

// Each is a row's name and its graph's recipe.

const TREES: [(&str, &str); 3] = [
    (
        "every start of a random tree, 2×10^6 vertices",
        "tree 2000000",
    ),
    ("the same, 2×10^7 vertices", "tree 20000000"),
    ("every start of a path, 2×10^6 vertices", "path 2000000"),
];

const GRAPHS: [(&str, &str); 9] = [
    (
        "random graph, 10^6 vertices, 1.5 million edges",
        "random 1000000 1500000",
    ),
    (
        "random graph, 10^6 vertices, 3 million edges",
        "random 1000000 3000000",
    ),
    (
        "random graph, 3×10^5 vertices, 450,000 edges",
        "random 300000 450000",
    ),
    ("1000×1000 grid less a fifth of its cells", "grid 1000 5"),
    ("cubic graph, 3×10^5 vertices", "cubic 300000"),
    (
        "power-law graph, 10^6 vertices, 2 million edges",
        "power-law 1000000 2000000",
    ),
    (
        "dense graph, 3,001 vertices, 2 million edges",
        "random 3001 2000000",
    ),
    (
        "chain of 999 cycles of 1,001 vertices",
        "cycles 999999 1001",
    ),
    ("chain of 333,333 triangles", "cycles 999999 3"),
];

const DRAWINGS: [(&str, &str); 3] = [
    ("Hackenbush, a green tree of 10^5 vertices", "tree 100000"),
    (
        "Hackenbush, a green graph of 150,000 edges",
        "random 100000 150000",
    ),
    (
        "Hackenbush, a blue and red tree of 10^5 vertices",
        "colours tree 100000",
    ),
];

/// These stand beside the time that merely reading their file takes, with the game's own words.
const LINEAR: [(&str, &str, &[&str]); 8] = [
    (
        "the tree of 2×10^6 vertices",
        "tree 2000000",
        &["geography"],
    ),
    ("the grid", "grid 1000 5", &["geography"]),
    (
        "the power-law graph",
        "power-law 1000000 2000000",
        &["geography"],
    ),
    ("the triangles", "cycles 999999 3", &["geography"]),
    (
        "a directed cycle of 200,000 vertices",
        "ring 200000",
        &["geography", "--directed"],
    ),
    (
        "token with costs on 2×10^5 edges",
        "costs random 100000 200000",
        &["token", "--costs"],
    ),
    (
        "token on 10^7 edges, few draws",
        "random 5000000 10000000",
        &["token"],
    ),
    (
        "token on 10^7 edges, mostly draws",
        "random 1000000 10000000",
        &["token"],
    ),
];

pub fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for (name, recipe) in TREES {
        let set_up = move |site: &Site| winning_starts(site, recipe, "tree");
        rows.push(Row::new("trees", name, set_up));
    }
    rows.push(Row::new(
        "trees",
        "growth with the tree",
        beside_larger_tree,
    ));
    for (name, recipe) in GRAPHS {
        let set_up = move |site: &Site| winning_starts(site, recipe, "lemon");
        rows.push(Row::new("graphs", name, set_up));
    }
    for (name, recipe, game) in LINEAR {
        let set_up = move |site: &Site| beside_reading(site, recipe, game);
        rows.push(Row::new("reading", name, set_up));
    }
    for (name, recipe) in DRAWINGS {
        rows.push(Row::new("reading", name, move |site| {
            hackenbush(site, recipe)
        }));
    }
    rows
}

fn winning_starts(site: &Site, recipe: &str, peer: &'static str) -> Result<Entry> {
    let graph = inputs::graph(site, recipe)?;
    let theirs = Runner::new(Program::Cpp(peer), &[&graph], answers::whole);
    Ok(Entry::new(every_start(&graph), Peer::new(theirs)))
}

fn beside_larger_tree(site: &Site) -> Result<Entry> {
    let smaller = inputs::graph(site, "tree 2000000")?;
    let larger = inputs::graph(site, "tree 20000000")?;
    let peer = Peer::new(every_start(&larger))
        .named("ten times the tree")
        .asked_another_question();
    Ok(Entry::new(every_start(&smaller), peer))
}

fn every_start(graph: &str) -> Runner {
    Runner::lastmove(&["table", "geography", graph, "--summary"], answers::wins)
}

fn beside_reading(site: &Site, recipe: &str, game: &[&str]) -> Result<Entry> {
    let graph = inputs::graph(site, recipe)?;
    let table = [&["table"], game, &[&graph, "--summary"]].concat();
    let ours = Runner::lastmove(&table, answers::wins);
    let reading = [&["solve"], game, &[&graph, "--start", "-1"]].concat();
    Ok(Entry::new(ours, reader(&reading)))
}

fn hackenbush(site: &Site, recipe: &str) -> Result<Entry> {
    let graph = inputs::graph(site, recipe)?;
    let on = |ground| {
        [
            "solve",
            "board",
            "hackenbush",
            "--graph",
            &graph,
            "--ground",
            ground,
        ]
    };
    Ok(Entry::new(
        Runner::lastmove(&on("1"), answers::outcome),
        reader(&on("-1")),
    ))
}

/// The arguments name something that is no vertex, which is refused as soon as the graph is read.
fn reader(arguments: &[&str]) -> Peer {
    Peer::new(Runner::lastmove(arguments, answers::none).refusing())
        .named("reading the file")
        .asked_another_question()
}

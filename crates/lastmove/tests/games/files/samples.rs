//! Small files, and what they must be read as. `tests/files` holds one small graph as networkx,
//! SciPy, Graphviz and nauty write it.

use std::io::Write;
use std::path::Path;

use lastmove::WordList;
use unicode_normalization::UnicodeNormalization;

pub fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
    std::fs::read(folder.join(name)).unwrap()
}

/// The names of fixtures, and the graph that each of them holds.
pub const WRITTEN: [(&[&str], &str); 8] = [
    (
        &[
            "networkx-undirected.graphml",
            "networkx-undirected.json",
            "graphviz-undirected.gv",
        ],
        "5: Oslo-São Paulo Oslo-서울 São Paulo-a&\"b\" São Paulo-서울",
    ),
    (
        &[
            "networkx-directed.graphml",
            "networkx-directed.json",
            "graphviz-directed.gv",
        ],
        "5: Oslo>서울 São Paulo>Oslo São Paulo>a&\"b\" 서울>São Paulo",
    ),
    (
        &["scipy-undirected.mtx", "scipy-array-undirected.mtx"],
        "5: 1-2 1-3 2-3 3-4",
    ),
    (
        &["scipy-directed.mtx", "scipy-array-directed.mtx"],
        "5: 1>2 2>3 3>1 3>4",
    ),
    (
        &["networkx.g6", "networkx.s6", "networkx.adjlist"],
        "5: 0-1 0-2 1-2 2-3",
    ),
    (
        &["networkx-data.txt", "networkx-weighted.txt"],
        "4: 0-1 0-2 1-2 2-3",
    ),
    (&["nauty.d6"], "5: 0>1 1>2 2>0 2>3"),
    (
        &["networkx-tuples.txt"],
        "4: (0, 0)-(0, 1) (0, 0)-(1, 0) (0, 1)-(1, 1) (1, 0)-(1, 1)",
    ),
];

/// A text, and the graph that it holds.
pub const TYPED: [(&str, &str); 29] = [
    ("Person A,Person B\nAnn,Bob\nBob,Cy\n", "3: Ann-Bob Bob-Cy"),
    (
        "Team 1,Team 2\nTeam 3,Team 4\n",
        "4: Team 1-Team 2 Team 3-Team 4",
    ),
    (
        "Flights, 2020\norigin,destination\na,b\nb,c\n",
        "3: a-b b-c",
    ),
    (
        "year,home_team,away_team\n1990,a,b\n1991,b,c\n",
        "3: a-b b-c",
    ),
    ("airline,origin,dest\nx,a,b\nx,b,c\n", "3: a-b b-c"),
    ("a b\nc\n\n  b   d  # note\n", "4: a-b b-d"),
    (
        "# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n0\t1\n1\t5\n",
        "3: 0-1 1-5",
    ),
    ("% sym unweighted\n1 2 1 99\n2 3 1 99\n", "3: 1-2 2-3"),
    (
        "\"New York\" Boston\nBoston \"St. \"\"X\"\"\" 3\n",
        "3: Boston-New York Boston-St. \"X\"",
    ),
    (
        "New York\tBoston\nBoston\tLa Paz\n",
        "3: Boston-La Paz Boston-New York",
    ),
    ("1,1 1,2\n1,2 2,2\n", "3: 1,1-1,2 1,2-2,2"),
    ("a b 0,5\nb c 1,5\n", "3: a-b b-c"),
    (
        "source a\na target\nsource target\n",
        "3: a-source a-target source-target",
    ),
    (
        "Our flights;;\n;;\nWeight;To;From\n1,5; b ;a\n2;\"c;d\";b\n;;\n",
        "3: a-b b-c;d",
    ),
    (",source,target\n0,a,b\n1,b,c\n", "3: a-b b-c"),
    ("sep=;\nleft;right;km\na;b;5\nb;c;7\n", "3: a-b b-c"),
    (
        "Source,Target,Type,Id,Weight\na,b,Directed,0,1.0\n",
        "2: a>b",
    ),
    ("a: b c\nb:\nd: a # note\n", "4: a-b a-c a-d"),
    (
        "New York: Boston, La Paz\nBoston: Lima\n",
        "4: Boston-Lima Boston-New York La Paz-New York",
    ),
    ("a -> b\nb -> c\n", "3: a>b b>c"),
    (
        "/* x */ digraph { a -> {b 서울} -> d:n [label=<<b>x</b>>]; rankdir=LR; \"e\" + \"f\" }",
        "5: a>b a>서울 b>d 서울>d",
    ),
    (
        "strict Graph g { node [shape=box]; 1 -- 2 -- 1; subgraph s { 3, 4 } -1.5 -- subgraph s {} }",
        "5: -1.5-3 -1.5-4 1-2",
    ),
    ("digraph { edge [dir=none]; a -> b }", "2: a-b"),
    ("c a comment\np edge 4 2\ne 1 2\ne 2 3\n", "4: 1-2 2-3"),
    ("p sp 2 1\na 2 1 50\n", "2: 2>1"),
    ("#..\n..#\n", "4: 1,2-1,3 1,2-2,2 2,1-2,2"),
    (":Fa@x^\n", "7: 0-1 0-2 1-2 5-6"),
    (
        r#"{"nodes": [{"name": "x"}, {"name": "y"}], "links": [{"source": 1, "target": 0}]}"#,
        "2: x-y",
    ),
    (
        "```json\n[[1, 2, NaN], // one\n[2, [3, 4], \"#,]\"],]\n```",
        "3: 1-2 2-[3,4]",
    ),
];

/// A name and a text, which holds café, pear and plum.
pub const LISTS: [(&str, &str); 11] = [
    ("w.txt", "# fruit\ncafé\n\n  pear  \nplum, \n"),
    ("w.txt", "\"café\"\npear # ripe\nplum\n"),
    ("w.txt", "café, pear, plum\n"),
    ("w.txt", "café 120\npear 80\nplum 3\n"),
    ("w.csv", "word\ncafé\npear\nplum\n"),
    (
        "w.csv",
        "Our fruit\n\nrank;Word;count\n1;café;1,5\n2;\"pear\";7\n3;plum;2\n",
    ),
    ("w.tsv", "fruit\tkilos\ncafé\t5\npear\t7\nplum\t2\n"),
    (
        "w.dic",
        "3\n\tA comment\ncafé/SM\npear po:noun\nplum/S\tst:plum\n",
    ),
    ("w.txt", "[\"café\", \"pear\", \"plum\"]\n"),
    (
        "w.json",
        "[{\"word\": \"café\"}, {\"word\": \"pear\"}, {\"word\": \"plum\"}]\n",
    ),
    ("w.json", "{\"café\": 1, \"pear\": 1, \"plum\": 1}\n"),
];

/// The entries between spaces, or the error.
pub fn words(list: lastmove::Result<WordList>) -> String {
    match list {
        Ok(list) => list.iter().collect::<Vec<_>>().join(" "),
        Err(error) => error.to_string(),
    }
}

pub fn gzip(text: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

/// The same text as other systems save it.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \n\n").into(),
        text.trim_end().into(),
        text.nfd().collect::<String>().into(),
        marked.as_str().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        gzip(text),
    ]
}

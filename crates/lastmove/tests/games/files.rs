//! Files as programs write them and as people save them. `tests/files` holds one small graph as
//! networkx, SciPy, Graphviz and nauty write it.

use std::io::{self, Write};
use std::path::Path;

use fastrand::Rng;
use lastmove::{Budget, Geography, Ghost, Graph, GraphFormat, Input, WordFormat, WordList};

use crate::known::input;

/// The number of vertices and the sorted edges, as `3: a-b b>c`.
fn describe(graph: &Graph) -> String {
    let spell = |(a, b): (String, String)| match graph.is_directed() {
        Some(true) => format!("{a}>{b}"),
        _ => format!("{}-{}", (&a).min(&b), (&a).max(&b)),
    };
    let mut edges: Vec<_> = graph.edges().map(spell).collect();
    edges.sort();
    format!("{}: {}", graph.vertex_count(), edges.join(" "))
}

fn read(name: &str, bytes: impl Into<Vec<u8>>) -> String {
    Graph::read(Input::new(name, bytes))
        .map_or_else(|error| error.to_string(), |graph| describe(&graph))
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/files")
            .join(name),
    )
    .unwrap()
}

const WRITTEN: [(&[&str], &str); 8] = [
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

const TYPED: [(&str, &str); 29] = [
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

#[test]
fn graphs_as_programs_write_them_are_recognised_by_name_or_content() {
    for (names, expected) in WRITTEN {
        for name in names {
            assert_eq!(read(name, fixture(name)), expected, "{name}");
            assert_eq!(
                read("-", fixture(name)),
                expected,
                "{name} without its name"
            );
        }
    }
}

/// The same text as other systems save it.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(text.as_bytes()).unwrap();
    let marked = format!("\u{feff}{text}");
    let decomposed: String = unicode_normalization::UnicodeNormalization::nfd(text).collect();
    let texts = [
        text.into(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \n\n"),
        text.trim_end().into(),
        decomposed,
    ];
    let wide = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
    ];
    texts
        .into_iter()
        .chain([marked])
        .map(String::into_bytes)
        .chain(wide)
        .chain([packed.finish().unwrap()])
        .collect()
}

#[test]
fn graphs_as_people_type_and_save_them() {
    for (text, expected) in TYPED {
        saved_forms(text).into_iter().for_each(|bytes| {
            assert_eq!(
                read("graph.txt", bytes.clone()),
                expected,
                "{text} as {bytes:?}"
            )
        });
    }
}

#[test]
fn a_first_line_of_counts_is_an_edge_unless_the_format_is_named() {
    let text = || Input::new("g", "4 2\n1 2\n2 3\n");
    let solver = Geography::new(Graph::read(text()).unwrap())
        .solver()
        .unwrap();
    assert!(solver.notices()[0].contains("--input-format counted"));
    assert_eq!(
        describe(&Graph::read_with(text(), Some(GraphFormat::Counted), None).unwrap()),
        "4: 1-2 2-3"
    );
    let counted = |text: &str| {
        Graph::read_with(Input::new("g", text), Some(GraphFormat::Counted), None)
            .unwrap_err()
            .to_string()
    };
    assert!(
        counted("4 3\n1 2\n").contains("promises 3 edges")
            && counted("1000000000000 0\n").contains("limit")
    );
}

#[test]
fn what_is_ambiguous_unsupported_or_too_large_is_refused_by_name() {
    let deep = |open: &str| open.repeat(100_000);
    let many = (0..20_000)
        .map(|vertex| format!("{vertex} "))
        .collect::<String>();
    for (text, message) in [
        (
            "a b\nNew York Boston\n".to_owned(),
            "line 2: this line has 3 fields",
        ),
        ("a -> b -> c\n".into(), "line 1: \"->\" is no label"),
        ("a - b\nb - c\n".into(), "line 1: \"-\" is no label"),
        ("0 1 0\n1 0 1\n0 1 0\n".into(), "adjacency matrices"),
        (
            ",a,b,c\na,0,2,0\nb,2,0,1\nc,0,1,0\n".into(),
            "adjacency matrices",
        ),
        (
            "a,b\nb,c\nc;a\n".into(),
            "line 3: \"c;a\" looks like an edge",
        ),
        ("a,b\r\n\"b,c\r\n".into(), "line 2: a quote opens here"),
        ("a b\nb \0\n".into(), "line 2: there is a NUL"),
        (
            "from,to,type\na,b,directed\nb,c,undirected\n".into(),
            "line 3: mixed graphs",
        ),
        (
            "digraph {\na -> b\nb -> c [dir=none]\n}".into(),
            "line 3: mixed graphs",
        ),
        ("graph { a -> b }".into(), "mixed graphs"),
        ("graph { a } graph { b }".into(), "several graphs"),
        ("graph { a -- b".into(), "found the end of the file"),
        (format!("graph {}", deep("{")), "limit of 128"),
        (
            format!("graph {{ {{{many}}} -- {{{many}}} }}"),
            "more than the limit",
        ),
        (
            "<graphml><graph><hyperedge/></graph></graphml>".into(),
            "hyperedges",
        ),
        (
            "<graphml><graph><node id='a'><graph/></node></graph></graphml>".into(),
            "nested graphs",
        ),
        ("<graphml><graph><node id='a'/>".into(), "ends before"),
        (format!("<graphml>{}", deep("<a>")), "limit of 128"),
        (format!("{{\"graph\": {}", deep("[")), "limit of 128"),
        (
            "{\"links\": [\n{\"source\": 1}]}".into(),
            "line 2: a link needs",
        ),
        ("p edge 1000000000000 0\n".into(), "limit of 100000000"),
        ("p edge 3 3\ne 1 2\n".into(), "promises 3 edges"),
        ("p edge 3 2\ne 1 2\na 2 3\n".into(), "line 3: mixed graphs"),
        (
            "%%MatrixMarket matrix coordinate pattern general\n2 3 0\n".into(),
            "rectangular",
        ),
        (
            "%%MatrixMarket matrix array real general\n1000000000000 1000000000000\n".into(),
            "limit",
        ),
        (">>sparse6<<:~~~~~~~~\n".into(), "limit"),
        ("DQc\nDQc\n".into(), "line 2: a second graph"),
        ("....\n.S..\n".into(), "line 2: a grid has only"),
        ("graph [\n node [ id 1 ]\n]\n".into(), "GML"),
        ("# nothing\n".into(), "there is no vertex"),
    ] {
        let found = read("g", text);
        assert!(
            found.starts_with('g') && found.contains(message),
            "{message}: {found}"
        );
    }
    assert!(
        Input::read("huge", io::empty(), Some(1 << 40))
            .unwrap_err()
            .to_string()
            .contains("limit of 1 GiB")
    );
}

#[test]
fn an_endless_gzip_stream_is_refused() {
    struct Endless(Vec<u8>, usize);
    impl io::Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let read = (&self.0[self.1..]).read(buffer)?;
            self.1 = (self.1 + read) % self.0.len();
            Ok(read)
        }
    }
    let member = saved_forms(&"\n".repeat(1 << 16)).pop().unwrap();
    assert!(
        Input::read("endless", Endless(member, 0), None)
            .unwrap_err()
            .to_string()
            .contains("limit of 1 GiB")
    );
}

const LISTS: [(&str, &str); 11] = [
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

fn words(list: lastmove::Result<WordList>) -> String {
    list.map_or_else(
        |error| error.to_string(),
        |list| list.iter().collect::<Vec<_>>().join(" "),
    )
}

#[test]
fn word_lists_as_people_keep_them() {
    for (name, text) in LISTS {
        saved_forms(text).into_iter().for_each(|bytes| {
            assert_eq!(
                words(WordList::read(Input::new(name, bytes))),
                "café pear plum",
                "{text}"
            )
        });
    }
    let table = |column| {
        words(WordList::read_with(
            Input::new("t", "en,fr\ncat,chat\n"),
            Some(WordFormat::Csv),
            Some(column),
        ))
    };
    assert_eq!(
        [table("FR"), table("de")],
        [
            "chat",
            "t: there is no column \"de\"; the first row has \"en\", \"fr\""
        ]
    );
    assert_eq!(
        words(Ok(
            WordList::new(["Cat", "dog"]).exclude(&WordList::new(["cat"]))
        )),
        "dog"
    );
}

#[test]
fn legacy_encodings_are_guessed_with_a_notice_or_named() {
    let text = "молоко\nсобака\nгород\nдерево\n";
    let bytes = encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
    let list = WordList::read(Input::new("ru", bytes)).unwrap();
    assert_eq!(list.iter().next(), Some("молоко"));
    assert!(Ghost::new(list).solver().unwrap().notices()[0].contains("windows-1251"));
    let bytes = encoding_rs::KOI8_R.encode(text).0.into_owned();
    assert!(
        words(WordList::read(Input::new("ru", bytes).encoding("koi8_r"))).starts_with("молоко")
    );
    let damaged = [text.as_bytes(), b"\xff\n"].concat();
    assert!(
        words(WordList::read(Input::new("ru", damaged)))
            .starts_with("ru, line 5: these bytes are not UTF-8")
    );
}

#[test]
fn no_reader_panics_on_mutated_files() {
    let mut rng = Rng::with_seed(15);
    let written = WRITTEN
        .iter()
        .flat_map(|(names, _)| names.iter().map(|&name| (name, fixture(name))));
    let typed = TYPED
        .iter()
        .map(|(text, _)| ("g", *text))
        .chain(LISTS)
        .map(|(name, text)| (name, text.into()));
    let pieces = [
        "\"", "\\", "\n", "\r", " ", "\t", ",", ";", ":", "#", "{", "}", "[", "(", "<", "->", "-",
        "0", "9", "/", "é", "\u{301}", "\u{feff}", "\u{a0}", "~",
    ];
    let formats = [
        GraphFormat::Counted,
        GraphFormat::Csv,
        GraphFormat::Adjacency,
        GraphFormat::Dot,
        GraphFormat::Graph6,
        GraphFormat::Grid,
        GraphFormat::Dimacs,
    ];
    let mut accepted = 0;
    for (name, original) in written.chain(typed) {
        for _ in 0..400 {
            let mut bytes: Vec<u8> = original.clone();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..=bytes.len());
                let end = bytes.len().min(at + [0, 1, 3, 1000][rng.usize(..4)]);
                bytes.splice(
                    at..end,
                    if rng.u8(..8) == 0 {
                        vec![rng.u8(..)]
                    } else {
                        pieces[rng.usize(..pieces.len())].into()
                    },
                );
            }
            let file = || Input::new(name, bytes.clone());
            let graphs = [
                Graph::read(file()),
                Graph::read_with(file(), Some(formats[rng.usize(..formats.len())]), None),
            ];
            let games = graphs.map(|graph| Geography::new(graph?).solver());
            let list = WordList::read(file()).and_then(|list| Ghost::new(list).solver());
            accepted += games
                .into_iter()
                .chain([list])
                .flatten()
                .map(|mut game| game.solve(&Budget::default()).unwrap())
                .count();
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn the_shipped_map_is_read_whole() {
    let graph = Graph::read(input(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("../lastmove-cli/samples/europe.csv"),
    ))
    .unwrap();
    assert!(
        graph
            .edges()
            .any(|edge| edge == ("Portugal".into(), "Spain".into()))
            && graph.vertex_count() > 40
    );
}

#[test]
fn what_could_be_a_title_or_a_header_gets_a_notice() {
    for (text, notice) in [
        (
            "Roads\na,b\nb,c\nc,d\n",
            "\"Roads\", as a vertex without edges",
        ),
        (
            "left,right\na,b\nb,c\n",
            "\"left, right\", as an edge that joins no other",
        ),
        ("a-b\nb-c\n", "there is no edge"),
        (
            "no,who,whom\n1,a,b\n2,b,c\n",
            "from column \"no\" to \"who\"",
        ),
    ] {
        let solver = Geography::new(Graph::read(Input::new("g", text)).unwrap())
            .solver()
            .unwrap();
        assert!(
            solver.notices().concat().contains(notice),
            "{text}: {:?}",
            solver.notices()
        );
    }
    for (name, text) in [
        ("w.csv", "Animal\ncats\ndogs\n"),
        ("w.txt", "word\ncats\n"),
        ("w.csv", "Fruit,Colour\npear,green\n"),
    ] {
        let solver = Ghost::new(WordList::read(Input::new(name, text)).unwrap())
            .solver()
            .unwrap();
        assert!(solver.notices().concat().contains("--header yes"), "{text}");
    }
}

#[test]
fn columns_are_picked_by_name_or_number() {
    for (text, columns) in [
        ("kind,who,whom\nx,a,b\ny,b,c\n", ["who", "whom"]),
        ("x b a\ny c b\n", ["3", "2"]),
    ] {
        let graph = Graph::read_with(Input::new("g", text), None, Some(columns)).unwrap();
        assert!(
            graph
                .edges()
                .eq([("a".into(), "b".into()), ("b".into(), "c".into())]),
            "{text}"
        );
    }
}

#[test]
fn japanese_in_seven_bits_is_recognised() {
    let bytes = encoding_rs::ISO_2022_JP.encode("りんご\nごりら\n").0;
    assert!(
        WordList::read(Input::new("w", bytes))
            .unwrap()
            .iter()
            .eq(["りんご", "ごりら"])
    );
}

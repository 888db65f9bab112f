//! Graphs in every format.

use std::path::Path;

use lastmove::{Graph, GraphFormat, Input};

use super::samples::{TYPED, WRITTEN, describe, fixture, gzip, saved_forms};
use crate::known::input;

/// The graph's description, or the error.
fn read(name: &str, bytes: impl Into<Vec<u8>>) -> String {
    match Graph::read(Input::new(name, bytes)) {
        Ok(graph) => describe(&graph),
        Err(error) => error.to_string(),
    }
}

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

#[test]
fn gzip_may_be_padded_with_zeros() {
    let mut padded = gzip("a b\n");
    padded.resize(512, 0);
    assert_eq!(read("graph.gz", padded), read("graph.txt", "a b\n"));
}

#[test]
fn graphs_as_people_type_and_save_them() {
    let mut faults = Vec::new();
    for &(text, expected) in TYPED {
        let mut found = saved_forms(text)
            .into_iter()
            .map(|bytes| read("graph.txt", bytes));
        let wrong = found.find(|found| found != expected);
        faults.extend(wrong.map(|found| format!("{text:?} gives {found}, not {expected}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn stated_counts_are_checked() {
    let text = "4 2\n1 2\n2 3\n";
    let counted =
        |text: &str| Graph::read_with(Input::new("g", text), Some(GraphFormat::Counted), None);
    assert_eq!(describe(&counted(text).unwrap()), "4: 1-2 2-3");

    let refusal = |text| counted(text).unwrap_err().to_string();
    assert!(refusal("4 3\n1 2\n").contains("promises 3 edges"));
    assert!(refusal("1000000000000 0\n").contains("limit"));
}

#[test]
fn what_is_ambiguous_unsupported_or_too_large_is_refused_by_name() {
    let deep = |open: &str| open.repeat(100_000);
    let many = (0..20_000)
        .map(|vertex| format!("{vertex} "))
        .collect::<String>();
    let cases = [
        (
            "a b\nNew York Boston\n".to_owned(),
            "line 2: the rows can be read as",
        ),
        ("Nine None\n".into(), "line 1: None can be read as a vertex"),
        ("bo,al\nal,null\n".into(), "line 2: null can be read as"),
        ("a -> b -> c\n".into(), "line 1: \"->\" is no label"),
        ("a - b\nb - c\n".into(), "line 1: \"-\" is no label"),
        ("0 1 0 1\n1 0 1 0\n0 1 0 0\n".into(), "matrix is square"),
        (
            ",a,b,c\na,0,1,0\nb,1,0,1\nd,0,1,0\n".into(),
            "the same labels",
        ),
        (
            ",a,b,c\na,0,#DIV/0!,0\nb,2,0,3\nc,0,4,0\n".into(),
            "line 2: \"#DIV/0!\" is not a number",
        ),
        (
            ",a,b,c,note\na,0,5,0,ok\nb,2,0,3,ok\nc,0,4,0,ok\n".into(),
            "line 2: \"ok\" is not a number",
        ),
        ("Mentor,Mentee\nAl,Bo\nBo,Cy\n".into(), "or as a header"),
        (
            "head,relation,tail\nAl,knows,Bo\n".into(),
            "from column tail to head",
        ),
        (
            "1\n3 2\n1 2\n2 3\n".into(),
            "the numbers of vertices and edges",
        ),
        (
            "3\n2\n0 1\n1 2\n".into(),
            "the numbers of vertices and edges",
        ),
        (
            "3 2\n1 2\n2 3\n0 0\n".into(),
            "the numbers of vertices and edges",
        ),
        (
            "5 2\n7 7 9 1 4\n1 2\n2 3\n".into(),
            "the numbers of vertices and edges",
        ),
        ("010\n001\n000\n".into(), "looks like an adjacency matrix"),
        ("A，B\nB，C\n".into(), "looks like an edge"),
        ("1 <-> 2, 3\n2 <-> 1\n".into(), "\"<->\" is no label"),
        ("source,weight\na,1\nb,2\n".into(), "no column of targets"),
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
        (
            "graph [\n node [ label 1 ]\n]\n".into(),
            "line 2: this node has no id",
        ),
        ("graph [ node [ id 1 ]".into(), "ends before"),
        (format!("graph [ {}", deep("a [ ")), "limit of 128"),
        ("*Vertices 1000000000000\n".into(), "limit"),
        ("*Vertices 2\n*Edges\n1 3\n".into(), "line 3"),
        (
            "*Vertices 2\n*Edges\n1 2\n*Arcs\n2 1\n".into(),
            "line 5: mixed graphs",
        ),
        (
            b"PK\x03\x04".map(char::from).iter().collect(),
            "no workbook",
        ),
        ("# nothing\n".into(), "there is no vertex"),
    ];
    for (text, message) in cases {
        let found = read("g", text);
        assert!(
            found.starts_with('g') && found.contains(message),
            "{message}: {found}"
        );
    }
}

#[test]
fn the_shipped_map_is_read_whole() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../lastmove-app/samples/europe.csv");
    let graph = Graph::read(input(&path)).unwrap();
    let border = ("Portugal".into(), "Spain".into());
    assert!(graph.edges().any(|edge| edge == border));
    assert!(graph.vertex_count() > 40);
}

#[test]
fn attributes_are_kept_only_if_they_are_asked_for() {
    for text in [
        "source,target,weight\na,b,7\n",
        "a b {'weight': 7}\n",
        ",a,b\na,0,7\nb,0,0\n",
        "digraph { a -> b [weight=7] }",
        "digraph { edge [weight=7]; a -> b }",
        r#"{"links": [{"source": "a", "target": "b", "weight": 7}]}"#,
        r#"{"a": {"b": 7}, "b": {}}"#,
        "graph [ edge [ source 1 target 2 weight 7 ] ]",
        "*Vertices 2\n*Arcs\n1 2 7\n",
        "p sp 2 1\na 1 2 7\n",
        "%%MatrixMarket matrix coordinate integer general\n2 2 1\n1 2 7\n",
        "<graphml><key id='d' for='edge' attr.name='weight'/><graph>\
         <edge source='a' target='b'><data key='d'>7</data></edge></graph></graphml>",
        "<gexf><graph><edges><edge source='a' target='b' weight='7'/></edges></graph></gexf>",
    ] {
        let read = |keeps| Graph::read(Input::new("g", text).keep_attributes(keeps)).unwrap();
        assert_eq!(
            Vec::from_iter(read(true).attributes(0)),
            [("weight", "7")],
            "{text}"
        );
        assert_eq!(read(false).attributes(0).count(), 0, "{text}");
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
fn formats_have_the_names_of_the_manual() {
    let names: [(GraphFormat, &[&str]); 15] = [
        (GraphFormat::Edges, &["edges"]),
        (GraphFormat::Counted, &["counted"]),
        (GraphFormat::Csv, &["csv", "tsv"]),
        (GraphFormat::Adjacency, &["adjacency"]),
        (GraphFormat::Dot, &["dot"]),
        (GraphFormat::GraphMl, &["graphml"]),
        (GraphFormat::Json, &["json"]),
        (GraphFormat::Dimacs, &["dimacs"]),
        (GraphFormat::Graph6, &["graph6", "sparse6", "digraph6"]),
        (GraphFormat::MatrixMarket, &["mtx"]),
        (GraphFormat::Grid, &["grid"]),
        (GraphFormat::Matrix, &["matrix"]),
        (GraphFormat::Gml, &["gml"]),
        (GraphFormat::Gexf, &["gexf"]),
        (GraphFormat::Pajek, &["pajek"]),
    ];
    for (format, names) in names {
        assert_eq!(serde_json::to_value(format).unwrap(), names[0]);
        for &name in names {
            assert_eq!(serde_json::from_value(name.into()).ok(), Some(format));
        }
    }
}

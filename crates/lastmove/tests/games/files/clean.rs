//! A clean file is never misread, and all but the smallest need no option.

use std::collections::BTreeSet;

use fastrand::Rng;
use lastmove::{Chain, Graph, Input, WordList};

use super::samples::describe;

/// Fewer rows than this may be ambiguous by chance, as "2 1" above "1 2" is.
const FEW_ROWS: usize = 8;

const TOWNS: [&str; 12] = [
    "Oslo", "Lima", "Bern", "Rome", "Kyiv", "Doha", "Baku", "Apia", "Suva", "Riga", "Male", "Dili",
];

/// Words that also name columns and totals.
const WORDS: &str = "word name total sum count list words text title entry term apple egg grape \
    eel lemon nut tea all first from to city";

fn label(style: usize, vertex: usize) -> String {
    match style {
        0 => vertex.to_string(),
        1 => (vertex + 1).to_string(),
        2 => char::from(b'a' + vertex as u8).to_string(),
        3 => format!("v{vertex}"),
        _ => TOWNS[vertex].to_owned(),
    }
}

fn connected_edges(rng: &mut Rng) -> Vec<(String, String)> {
    let (vertices, style) = (rng.usize(3..=TOWNS.len()), rng.usize(..5));
    let mut pairs = BTreeSet::from_iter((1..vertices).map(|to| (rng.usize(..to), to)));
    for _ in 0..rng.usize(..2 * vertices) {
        let to = rng.usize(1..vertices);
        pairs.insert((rng.usize(..to), to));
    }
    let labelled = pairs
        .into_iter()
        .map(|(a, b)| (label(style, a), label(style, b)));
    let mut edges = Vec::from_iter(labelled);
    if rng.bool() {
        rng.shuffle(&mut edges);
    }
    edges
}

#[test]
fn clean_lists_of_edges_are_read_as_they_are() {
    let mut rng = Rng::with_seed(26);
    for _ in 0..4000 {
        let edges = connected_edges(&mut rng);
        let (name, mark) = rng
            .choice([("g.txt", " "), ("g.csv", ","), ("g", "\t")])
            .unwrap();
        let weights = rng.choice([0, 0, 3, 100]).unwrap();
        let has_header = rng.bool();
        let mut text = String::new();
        if has_header {
            let names = ["source", "target", "weight"];
            text += &names[..if weights > 0 { 3 } else { 2 }].join(mark);
            text += "\n";
        }
        for (from, to) in &edges {
            text += &format!("{from}{mark}{to}");
            if weights > 0 {
                text += &format!("{mark}{}", rng.u32(1..=weights));
            }
            text += "\n";
        }
        match Graph::read(Input::new(name, text.as_str())) {
            Ok(graph) => assert_eq!(
                describe(&graph),
                describe(&Graph::from_edges(edges)),
                "{text}"
            ),
            Err(error) => assert!(!has_header && edges.len() < FEW_ROWS, "{text}{error}"),
        }
    }
}

#[test]
fn clean_lists_of_words_are_read_as_they_are() {
    let mut rng = Rng::with_seed(27);
    for _ in 0..2000 {
        let mut words = Vec::from_iter(WORDS.split_whitespace());
        rng.shuffle(&mut words);
        words.truncate(rng.usize(1..words.len()));
        if rng.bool() {
            words.sort_unstable();
        }
        let text = words.join("\n");
        let list = WordList::read(Input::new("w.txt", text.as_str())).unwrap();
        assert_eq!(Vec::from_iter(list.iter()), words, "{text}");
        if let Err(error) = Chain::new(list).solver() {
            let names = ["word", "words", "name", "entry", "term"];
            assert!(names.contains(&words[0]), "{text}\n{error}");
        }
    }
}

//! Damaged files are read or refused, and never cause a panic.

use fastrand::Rng;
use lastmove::{Budget, Geography, Ghost, Graph, GraphFormat, Input, WordList};

use super::samples::{LISTS, TYPED, WRITTEN, fixture};

/// What means something to one reader or another.
const PIECES: [&str; 25] = [
    "\"", "\\", "\n", "\r", " ", "\t", ",", ";", ":", "#", "{", "}", "[", "(", "<", "->", "-", "0",
    "9", "/", "é", "\u{301}", "\u{feff}", "\u{a0}", "~",
];

/// Formats that are also forced on files of other kinds.
const FORMATS: [GraphFormat; 11] = [
    GraphFormat::Edges,
    GraphFormat::Matrix,
    GraphFormat::Gml,
    GraphFormat::Pajek,
    GraphFormat::Counted,
    GraphFormat::Csv,
    GraphFormat::Adjacency,
    GraphFormat::Dot,
    GraphFormat::Graph6,
    GraphFormat::Grid,
    GraphFormat::Dimacs,
];

/// The name and the bytes of every sample.
fn originals() -> Vec<(&'static str, Vec<u8>)> {
    let mut files = Vec::new();
    for (names, _) in WRITTEN {
        files.extend(names.iter().map(|&name| (name, fixture(name))));
    }
    files.extend(TYPED.iter().map(|&(text, _)| ("g", text.into())));
    files.extend(LISTS.iter().map(|&(name, text)| (name, text.into())));
    files
}

/// Replaces a few stretches, each with a piece or with any byte.
fn mutate(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let len = rng.choice([0, 1, 3, 1000]).unwrap();
        let end = bytes.len().min(start + len);
        let replacement = if rng.u8(..8) == 0 {
            vec![rng.u8(..)]
        } else {
            rng.choice(PIECES).unwrap().into()
        };
        bytes.splice(start..end, replacement);
    }
    bytes
}

#[test]
fn no_reader_panics_on_mutated_files() {
    let mut rng = Rng::with_seed(15);
    let geography = |graph| Geography::new(graph).solver();
    let ghost = |list| Ghost::new(list).solver();
    let mut accepted = 0;
    for (name, original) in originals() {
        for _ in 0..200 {
            let file = Input::new(name, mutate(&original, &mut rng));
            let solvers = [
                Graph::read(file.clone()).and_then(geography),
                Graph::read_with(file.clone(), rng.choice(FORMATS), None).and_then(geography),
                WordList::read(file).and_then(ghost),
            ];
            for mut solver in solvers.into_iter().flatten() {
                solver.solve(&Budget::default()).unwrap();
                accepted += 1;
            }
        }
    }
    assert!(accepted > 1000);
}

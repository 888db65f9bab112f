//! Makes graphs and word lists, from a fixed seed.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use fastrand::Rng;

use crate::site::Result;

/// The published figures were measured on the inputs that this seed gives.
const SEED: u64 = 2599;

type Edge = [u32; 2];

/// Writes the input of a recipe, which is a kind and its arguments:
///
/// - `tree VERTICES`, `path VERTICES`, `cubic VERTICES`
/// - `random VERTICES EDGES`, `power-law VERTICES EDGES`
/// - `cycles VERTICES LENGTH`
/// - `grid SIDE ONE_IN`
/// - `costs GRAPH`, `colours GRAPH`: one of those, with a third column
/// - `shuffled WORDS`, `times COPIES WORDS`, `first COUNT WORDS`
pub fn write(recipe: &[&str], path: &Path) -> Result<()> {
    let rng = &mut Rng::with_seed(SEED);
    // A run that is cut short must not leave what looks like a whole input.
    let partial = path.with_extension("partial");
    let mut out = BufWriter::new(File::create(&partial)?);
    if let [kind @ ("shuffled" | "times" | "first"), sizes @ .., source] = recipe {
        let text = fs::read_to_string(source)?;
        for word in words(kind, &numbers(sizes)?, &text, rng)? {
            writeln!(out, "{word}")?;
        }
    } else if let [column @ ("costs" | "colours"), kind, sizes @ ..] = recipe {
        for [a, b] in graph(kind, &numbers(sizes)?, rng)? {
            match *column {
                "costs" => writeln!(out, "{a} {b} {}", rng.u32(..=1_000_000_000))?,
                _ => writeln!(out, "{a} {b} {}", if rng.bool() { "blue" } else { "red" })?,
            }
        }
    } else {
        let (kind, sizes) = recipe.split_first().ok_or("the recipe is empty")?;
        for [a, b] in graph(kind, &numbers(sizes)?, rng)? {
            writeln!(out, "{a} {b}")?;
        }
    }
    out.flush()?;
    Ok(fs::rename(partial, path)?)
}

fn numbers(texts: &[&str]) -> Result<Vec<u32>> {
    texts.iter().map(|text| Ok(text.parse()?)).collect()
}

fn words(kind: &str, sizes: &[u32], text: &str, rng: &mut Rng) -> Result<Vec<String>> {
    let mut words: Vec<String> = text.lines().map(String::from).collect();
    match (kind, sizes) {
        ("shuffled", []) => rng.shuffle(&mut words),
        ("times", &[copies]) => words = renamed_copies(&words, copies, rng),
        ("first", &[count]) => words.truncate(count as usize),
        _ => return Err(format!("no such word list: {kind} {sizes:?}").into()),
    }
    Ok(words)
}

/// The list, and `copies - 1` more with the letters renamed, all sorted. Its letters are a to z.
fn renamed_copies(source: &[String], copies: u32, rng: &mut Rng) -> Vec<String> {
    let mut letters: Vec<char> = ('a'..='z').collect();
    let mut words = Vec::new();
    for _ in 0..copies {
        for word in source {
            let renamed = word.bytes().map(|byte| letters[usize::from(byte - b'a')]);
            words.push(renamed.collect());
        }
        rng.shuffle(&mut letters);
    }
    words.sort_unstable();
    words
}

fn graph(kind: &str, sizes: &[u32], rng: &mut Rng) -> Result<Vec<Edge>> {
    let edges = match (kind, sizes) {
        ("tree", &[vertices]) => tree(vertices, rng),
        ("path", &[vertices]) => (1..vertices).map(|vertex| [vertex, vertex - 1]).collect(),
        ("ring", &[vertices]) => (0..vertices)
            .map(|from| [from, (from + 1) % vertices])
            .collect(),
        ("cubic", &[vertices]) => cubic(vertices, rng),
        ("random", &[vertices, edges]) => random(vertices, edges, rng),
        ("power-law", &[vertices, edges]) => power_law(vertices, edges, rng),
        ("cycles", &[vertices, length]) => cycles(vertices, length, rng),
        // A grid alone keeps its order, as a real one would.
        ("grid", &[side, one_in]) => return Ok(grid(side, one_in, rng)),
        _ => return Err(format!("no such graph: {kind} {sizes:?}").into()),
    };
    let vertices = sizes[0];
    Ok(scrambled(edges, vertices, rng))
}

/// With its vertices renumbered and its edges reordered, so that neither gives away its shape.
fn scrambled(mut edges: Vec<Edge>, vertices: u32, rng: &mut Rng) -> Vec<Edge> {
    let mut labels: Vec<u32> = (0..vertices).collect();
    rng.shuffle(&mut labels);
    rng.shuffle(&mut edges);
    for edge in &mut edges {
        *edge = edge.map(|end| labels[end as usize]);
    }
    edges
}

/// Each vertex hangs from any earlier one.
fn tree(vertices: u32, rng: &mut Rng) -> Vec<Edge> {
    (1..vertices)
        .map(|vertex| [vertex, rng.u32(..vertex)])
        .collect()
}

/// Three ends at each vertex, paired at random.
fn cubic(vertices: u32, rng: &mut Rng) -> Vec<Edge> {
    let mut ends: Vec<u32> = (0..3 * vertices).map(|end| end / 3).collect();
    rng.shuffle(&mut ends);
    let (pairs, _) = ends.as_chunks();
    pairs.to_vec()
}

fn random(vertices: u32, edges: u32, rng: &mut Rng) -> Vec<Edge> {
    (0..edges)
        .map(|_| [rng.u32(..vertices), rng.u32(..vertices)])
        .collect()
}

/// Preferential attachment: a random end of a random edge is a vertex drawn by its degree.
fn power_law(vertices: u32, edge_count: u32, rng: &mut Rng) -> Vec<Edge> {
    let mut edges = vec![[0, 1]];
    for vertex in 2..vertices {
        for _ in 0..edge_count / vertices {
            let edge = edges[rng.usize(..edges.len())];
            edges.push([vertex, edge[rng.usize(..2)]]);
        }
    }
    edges
}

/// Cycles of `length` vertices, each tied to the one before.
fn cycles(vertices: u32, length: u32, rng: &mut Rng) -> Vec<Edge> {
    let mut edges = Vec::new();
    for vertex in 0..vertices {
        let first = vertex - vertex % length;
        edges.push([vertex, first + (vertex + 1) % length]);
    }
    for cycle in 1..vertices / length {
        let first = cycle * length;
        edges.push([first + rng.u32(..length), first - 1 - rng.u32(..length)]);
    }
    edges
}

/// A square of cells less one in `one_in`, numbered and listed row by row.
fn grid(side: u32, one_in: u32, rng: &mut Rng) -> Vec<Edge> {
    let cells = side * side;
    let is_kept: Vec<bool> = (0..cells).map(|_| rng.u32(..one_in) > 0).collect();
    let mut edges = Vec::new();
    for cell in 0..cells {
        if cell % side > 0 {
            edges.push([cell - 1, cell]);
        }
        if cell >= side {
            edges.push([cell - side, cell]);
        }
    }
    edges.retain(|&[a, b]| is_kept[a as usize] && is_kept[b as usize]);
    edges
}

//! Makes the inputs, from fixed seeds.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use fastrand::Rng;

use crate::{Result, Site};

pub const MAKE_FLAG: &str = "--make-input";

/// The path of an input, made if need be. A recipe is a kind and its arguments, between spaces.
///
/// Another process makes it, because a child's peak memory starts from its parent's.
pub fn get(site: &Site, recipe: &str) -> Result<String> {
    let name: Vec<_> = recipe
        .splitn(4, ' ')
        .map(|part| part.rsplit('/').next().unwrap_or(part))
        .collect();
    let path = site.scratch.join(name.join("-") + ".txt");
    if !path.exists()
        && !Command::new(std::env::current_exe()?)
            .args([MAKE_FLAG, recipe])
            .arg(&path)
            .status()?
            .success()
    {
        return Err(format!("could not make {recipe}").into());
    }
    Ok(path.display().to_string())
}

pub fn make(recipe: &str, path: &Path) -> Result<()> {
    let mut rng = Rng::with_seed(2599);
    let partial = path.with_extension("partial");
    let mut out = BufWriter::new(File::create(&partial)?);
    match recipe.splitn(4, ' ').collect::<Vec<_>>()[..] {
        ["words", kind, size, source] => {
            let text = fs::read_to_string(source)?;
            words(kind, size.parse()?, text.lines().collect(), &mut rng)?
                .iter()
                .try_for_each(|word| writeln!(out, "{word}"))?;
        }
        [kind, vertices, edges] => {
            graph(kind, vertices.parse()?, edges.parse()?, &mut rng)?
                .iter()
                .try_for_each(|[a, b]| writeln!(out, "{a} {b}"))?;
        }
        _ => return Err(format!("no such recipe: {recipe}").into()),
    }
    out.flush()?;
    Ok(fs::rename(partial, path)?)
}

fn words(kind: &str, size: usize, mut source: Vec<&str>, rng: &mut Rng) -> Result<Vec<String>> {
    match kind {
        "shuffled" => {
            rng.shuffle(&mut source);
            Ok(source.into_iter().map(String::from).collect())
        }
        // The list, and `size - 1` copies of it with the letters renamed.
        "times" => {
            let mut letters: Vec<char> = ('a'..='z').collect();
            let mut words = Vec::new();
            for _ in 0..size {
                words.extend(source.iter().map(|word| {
                    word.bytes()
                        .map(|byte| letters[usize::from(byte - b'a')])
                        .collect::<String>()
                }));
                rng.shuffle(&mut letters);
            }
            words.sort_unstable();
            Ok(words)
        }
        _ => Err(format!("no such word list: {kind}").into()),
    }
}

fn graph(kind: &str, n: u32, m: u32, rng: &mut Rng) -> Result<Vec<[u32; 2]>> {
    let mut edges: Vec<[u32; 2]> = match kind {
        "tree" => (1..n).map(|vertex| [vertex, rng.u32(..vertex)]).collect(),
        "path" => (1..n).map(|vertex| [vertex, vertex - 1]).collect(),
        "random" => (0..m).map(|_| [rng.u32(..n), rng.u32(..n)]).collect(),
        "cubic" => {
            let mut ends: Vec<u32> = (0..3 * n).map(|end| end / 3).collect();
            rng.shuffle(&mut ends);
            ends.as_chunks().0.to_vec()
        }
        // Preferential attachment.
        "power-law" => (2..n)
            .flat_map(|vertex| (0..m / n).map(move |_| vertex))
            .fold(vec![[0, 1]], |mut edges, vertex| {
                edges.push([vertex, edges[rng.usize(..edges.len())][rng.usize(..2)]]);
                edges
            }),
        // Cycles of `m` vertices, each tied to the one before.
        "odd-cycles" => {
            let ties: Vec<_> = (1..n / m)
                .map(|cycle| [cycle * m + rng.u32(..m), cycle * m - 1 - rng.u32(..m)])
                .collect();
            (0..n)
                .map(|vertex| [vertex, vertex - vertex % m + (vertex + 1) % m])
                .chain(ties)
                .collect()
        }
        // `n` by `n` cells of which one in `m` is removed, numbered and listed row by row.
        "grid" => {
            let kept: Vec<bool> = (0..n * n).map(|_| rng.u32(..m) > 0).collect();
            let sides = (0..n * n).flat_map(|cell| {
                [
                    (cell % n > 0).then(|| [cell - 1, cell]),
                    (cell >= n).then(|| [cell - n, cell]),
                ]
            });
            return Ok(sides
                .flatten()
                .filter(|side| side.iter().all(|&cell| kept[cell as usize]))
                .collect());
        }
        _ => return Err(format!("no such graph: {kind}").into()),
    };
    let mut labels: Vec<u32> = (0..n).collect();
    rng.shuffle(&mut labels);
    rng.shuffle(&mut edges);
    Ok(edges
        .into_iter()
        .map(|edge| edge.map(|end| labels[end as usize]))
        .collect())
}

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
    let name: Vec<_> = recipe.splitn(4, ' ').map(|part| part.rsplit('/').next().unwrap_or(part)).collect();
    let path = site.scratch.join(name.join("-") + ".txt");
    if !path.exists()
        && !Command::new(std::env::current_exe()?).args([MAKE_FLAG, recipe]).arg(&path).status()?.success()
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
                    word.bytes().map(|byte| letters[usize::from(byte - b'a')]).collect::<String>()
                }));
                rng.shuffle(&mut letters);
            }
            words.sort_unstable();
            Ok(words)
        }
        _ => Err(format!("no such word list: {kind}").into()),
    }
}

fn graph(kind: &str, n: u32, _edges: u32, rng: &mut Rng) -> Result<Vec<[u32; 2]>> {
    let mut edges: Vec<[u32; 2]> = match kind {
        "tree" => (1..n).map(|vertex| [vertex, rng.u32(..vertex)]).collect(),
        "path" => (1..n).map(|vertex| [vertex, vertex - 1]).collect(),
        _ => return Err(format!("no such graph: {kind}").into()),
    };
    let mut labels: Vec<u32> = (0..n).collect();
    rng.shuffle(&mut labels);
    rng.shuffle(&mut edges);
    Ok(edges.into_iter().map(|edge| edge.map(|end| labels[end as usize])).collect())
}

//! Holds the command to the JSON, the CSV and the exit codes of release 0.1.0.
//!
//! Each file in `tests/released/answers` is a transcript that the released program wrote: a line
//! `$ ARGUMENTS`, what it printed, and a line `exit CODE`. They are never recorded again. A later
//! release may add fields, add columns at the end, and rename its methods.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::run_in;

/// Strategies in which that release passed up a quick win for a slow one.
const QUICKER_NOW: &[&str] = &[
    "strategy geography acyclic.txt --directed --format",
    "strategy chain cities.txt --format json",
    "strategy chain cities.txt --exclude acyclic.txt --head-at -1",
    "strategy chain cities.txt --head-at -1 --tail-at 1 --format csv",
];

struct Recorded<'a> {
    arguments: &'a str,
    out: &'a str,
    code: i32,
}

fn parse(transcript: &str) -> Vec<Recorded<'_>> {
    let mut runs = Vec::new();
    for entry in transcript.strip_prefix("$ ").unwrap().split("\n$ ") {
        let (arguments, rest) = entry.split_once('\n').unwrap();
        let (out, code) = rest.rsplit_once("exit ").unwrap();
        let code = code.trim().parse().unwrap();
        runs.push(Recorded {
            arguments,
            out,
            code,
        });
    }
    runs
}

fn keeps_json(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(key, old)| match new.get(key) {
                Some(new) if key == "method" => new.is_string(),
                Some(new) => keeps_json(old, new),
                None => false,
            })
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps_json(old, new))
        }
        _ => old == new,
    }
}

fn keeps_csv(old: &str, new: &str) -> bool {
    let keeps_line = |(old, new): (&str, &str)| new == old || new.starts_with(&format!("{old},"));
    old.lines().count() == new.lines().count() && old.lines().zip(new.lines()).all(keeps_line)
}

/// The same fields or columns, and the same verdicts.
fn keeps_form(old: &str, new: &str) -> bool {
    let Ok(Value::Object(old)) = serde_json::from_str(old) else {
        return old.lines().next() == new.lines().next();
    };
    let new: Value = serde_json::from_str(new).unwrap();
    let verdicts = ["outcome", "player", "player_outcome", "complete"];
    old.keys().all(|key| new.get(key).is_some()) && verdicts.iter().all(|&key| old[key] == new[key])
}

fn replay(name: &str) {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let folder = tempfile::tempdir().unwrap();
    for input in fs::read_dir(released.join("inputs")).unwrap() {
        let input = input.unwrap();
        fs::copy(input.path(), folder.path().join(input.file_name())).unwrap();
    }
    let transcript = fs::read_to_string(released.join("answers").join(name)).unwrap();
    let runs = parse(&transcript);
    assert!(runs.len() > 50);
    for old in runs {
        let new = run_in(folder.path(), old.arguments, "");
        assert_eq!(new.code, old.code, "{}: {}", old.arguments, new.err);
        let is_kept = if old.arguments.starts_with("play") {
            // It speaks only text, whose wording may change.
            !new.out.is_empty()
        } else if QUICKER_NOW
            .iter()
            .any(|start| old.arguments.starts_with(start))
        {
            keeps_form(old.out, &new.out)
        } else if old.arguments.ends_with("json") && !old.out.is_empty() {
            keeps_json(&serde_json::from_str(old.out).unwrap(), &new.json())
        } else {
            keeps_csv(old.out, &new.out)
        };
        assert!(
            is_kept,
            "{}\nwas:\n{}is:\n{}",
            old.arguments, old.out, new.out
        );
    }
}

#[test]
fn solve() {
    replay("solve.txt");
}

#[test]
fn moves() {
    replay("moves.txt");
}

#[test]
fn table() {
    replay("table.txt");
}

#[test]
fn strategy() {
    replay("strategy.txt");
}

#[test]
fn other_verbs_options_and_refusals() {
    replay("others.txt");
}

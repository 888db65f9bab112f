//! Runs two commands side by side and compares their answers, times and memory.

use serde_json::Value;

use crate::Result;
use crate::process::{Run, measure};

pub const HEADER: &str =
    "| Work | lastmove | Peer | Its time and memory | Ratio | Answer |\n|---|---|---|---|---|---|";

/// Runs are repeated until they have taken this long together, or there are `MOST_RUNS`.
const SECONDS_PER_ROW: f64 = 8.0;
const MOST_RUNS: usize = 41;

/// A command, and how to find the answer in what it prints.
pub struct Runner {
    pub command: Vec<String>,
    pub answer: fn(&str) -> String,
    /// It is meant to end with an error.
    pub refuses: bool,
}

pub struct Race {
    pub ours: Runner,
    /// The peer's name and command, or why there is none.
    pub peer: Result<(String, Runner)>,
    /// Whether the two answer the same question, and so must agree.
    pub same_question: bool,
}

impl Race {
    /// Prints a row of the table. Returns false if the answers disagree.
    pub fn run(self, name: &str) -> Result<bool> {
        let peer = self
            .peer
            .inspect_err(|reason| eprintln!("no peer for {name}: {reason}"))
            .ok();
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        let spent = |runs: &[Run]| runs.iter().map(|run| run.seconds).sum::<f64>();
        while ours.len() < MOST_RUNS && spent(&ours) + spent(&theirs) < SECONDS_PER_ROW {
            ours.push(measure(&self.ours.command, self.ours.refuses)?);
            if let Some((_, runner)) = &peer {
                theirs.push(measure(&runner.command, runner.refuses)?);
            }
        }
        let ours = median(ours);
        let answer = (self.ours.answer)(&ours.output);
        let Some((peer, runner)) = peer else {
            println!("| {name} | {} | | | | {answer} |", cost(&ours));
            return Ok(true);
        };
        let theirs = median(theirs);
        let their_answer = (runner.answer)(&theirs.output);
        let agree = answer == their_answer || !self.same_question;
        let answers = match (answer == their_answer, agree) {
            (true, _) => answer,
            (false, true) => format!("{answer}; peer: {their_answer}"),
            (false, false) => format!("DISAGREE: {answer}; peer: {their_answer}"),
        };
        println!(
            "| {name} | {} | {peer} | {} | {:.1}× | {answers} |",
            cost(&ours),
            cost(&theirs),
            theirs.seconds / ours.seconds
        );
        Ok(agree)
    }
}

fn median(mut runs: Vec<Run>) -> Run {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}

fn cost(run: &Run) -> String {
    let time = match run.seconds {
        ..0.1 => format!("{:.1} ms", run.seconds * 1e3),
        ..1.0 => format!("{:.0} ms", run.seconds * 1e3),
        _ => format!("{:.2} s", run.seconds),
    };
    format!("{time}, {:.0} MB", run.megabytes)
}

pub fn json(output: &str) -> Value {
    serde_json::from_str(output).unwrap_or_default()
}

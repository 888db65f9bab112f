//! Prints finished races as the rows of a Markdown table.

use crate::process::Run;
use crate::race::{Lane, Race, Rival};
use crate::runner::Question;

#[derive(Clone, Copy)]
pub enum Table {
    /// lastmove against its peers.
    Peers,
    /// This build against another.
    Builds,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Agreement {
    /// The answers are the same, or need not be.
    Agree,
    Disagree,
}

impl Table {
    pub fn header(self) -> String {
        let names = match self {
            Self::Peers => "| Work | lastmove | Peer | Its time and memory | Ratio | Answer |",
            Self::Builds => {
                "| Work | This build | The other | Runs | Ratio of medians | Of the fastest | Answer |"
            }
        };
        let columns = names.matches('|').count() - 1;
        format!("{names}\n|{}", "---|".repeat(columns))
    }

    pub fn print_row(self, name: &str, race: &Race) -> Agreement {
        let ours = &race.ours;
        let our_cost = cost(ours.median());
        let Some(rival) = &race.rival else {
            println!("| {name} | {our_cost} | | | | {} |", ours.answer());
            return Agreement::Agree;
        };
        let theirs = &rival.lane;
        let cells = match self {
            Self::Peers => vec![
                rival.name.clone(),
                cost(theirs.median()),
                ratio(ours, theirs, Lane::median, 1),
            ],
            Self::Builds => vec![
                cost(theirs.median()),
                ours.run_count().to_string(),
                ratio(ours, theirs, Lane::median, 2),
                ratio(ours, theirs, Lane::fastest, 2),
            ],
        };
        let (agreement, answers) = self.compare_answers(ours, rival);
        let cells = cells.join(" | ");
        println!("| {name} | {our_cost} | {cells} | {answers} |");
        agreement
    }

    fn compare_answers(self, ours: &Lane, rival: &Rival) -> (Agreement, String) {
        let our_answer = ours.answer();
        let their_answer = rival.lane.answer();
        if our_answer == their_answer {
            return (Agreement::Agree, our_answer);
        }
        let both = match self {
            Self::Peers => format!("{our_answer}; peer: {their_answer}"),
            Self::Builds => format!("{our_answer}; the other: {their_answer}"),
        };
        let both_finished = !ours.timed_out() && !rival.lane.timed_out();
        if rival.question == Question::Same && both_finished {
            return (Agreement::Disagree, format!("DISAGREE: {both}"));
        }
        (Agreement::Agree, both)
    }
}

/// Their time over ours, so above 1 we are faster. A side that ended at its timeout would have
/// taken longer: then the ratio is only a bound, and if both did, there is none.
fn ratio(ours: &Lane, theirs: &Lane, pick: fn(&Lane) -> &Run, decimals: usize) -> String {
    let bound = match (ours.timed_out(), theirs.timed_out()) {
        (true, true) => return "both timed out".into(),
        (true, false) => "< ",
        (false, true) => "> ",
        (false, false) => "",
    };
    let ratio = pick(theirs).seconds / pick(ours).seconds;
    format!("{bound}{ratio:.decimals$}×")
}

fn cost(run: &Run) -> String {
    let time = match run.seconds {
        ..0.1 => format!("{:.1} ms", run.seconds * 1e3),
        ..1.0 => format!("{:.0} ms", run.seconds * 1e3),
        _ => format!("{:.2} s", run.seconds),
    };
    format!("{time}, {:.0} MB", run.megabytes)
}

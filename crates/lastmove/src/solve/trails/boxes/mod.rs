//! A search that learns boxes: each proof is kept with the weakest bounds that it needs.
//!
//! A *box* is a place of the token, a winner, and bounds on how many copies of some links are left.
//! It stands for one strategy of that winner. A low bound says how many copies the strategy may
//! need. A high bound stands only where a move of the loser was not tried, because its link had run
//! out. More copies for the loser do no harm: each is answered as the first one was.
//!
//! A win takes the box of one move, and a loss the intersection of those of all. Either way, the
//! bounds on the link just played rise by one. Any position inside a box is decided by it, in
//! whichever opening it comes up. Links are cancelled once, in the opening.

mod board;
mod draft;
mod efforts;
mod index;
mod journal;
mod keeper;
mod library;
mod line;
mod model;
mod openings;
mod position;
mod schedule;
mod scribe;
pub(super) mod shelving;
mod signature;
#[cfg(test)]
mod tests;
mod translation;
mod workers;

use std::collections::BTreeSet;

use board::{Board, Census};
pub(crate) use journal::Journal;
pub(super) use keeper::{Keeper, Takings};
use openings::Openings;
use workers::Workers;

use super::packed::{Layout, Opening};

use crate::question::meter::Meter;
use crate::solve::dfpn::{Goal, Job, Questions, Rival};

/// One of so many parts of the memory is for the journal of a proof.
const JOURNAL_SHARE: usize = 3;

/// With less memory, boxes would be forgotten as fast as they are learned.
const LEAST_MEMORY: usize = 6 << 20;

/// The search of the open questions, if they fit a board and the budget lasts. The board also
/// fits the steps of `company`.
pub(super) fn search<'a>(
    layout: &'a Layout,
    company: &BTreeSet<u32>,
    keeper: Option<Keeper<'a>>,
    questions: &Questions,
    meter: &Meter,
) -> Option<Box<dyn Rival + 'a>> {
    if meter.memory() < LEAST_MEMORY {
        return None;
    }
    let mut openings = Openings::of_layout(layout);
    let census = take_census(layout, company, &mut openings, questions, meter)?;
    // Each width is another copy of the whole search, so there are only a few.
    Some(match census.size()?.div_ceil(64) {
        ..=1 => Box::new(
            workers::<1>(layout, openings, &census, questions, meter)
                .kept_by(keeper, questions, meter),
        ),
        2..=3 => Box::new(
            workers::<3>(layout, openings, &census, questions, meter)
                .kept_by(keeper, questions, meter),
        ),
        4..=8 => Box::new(
            workers::<8>(layout, openings, &census, questions, meter)
                .kept_by(keeper, questions, meter),
        ),
        _ => return None,
    })
}

/// Why a search has left no journal.
pub(crate) enum NoJournal {
    /// The openings fit no board, or the memory is too small for boxes.
    TooLarge,
    OutOfBudget,
}

/// Decides these openings, one for each job, and returns how each box was found.
pub(crate) fn search_with_journal(
    layout: &Layout,
    listed: Vec<Opening>,
    jobs: &[Job],
    meter: &Meter,
) -> Result<Journal, NoJournal> {
    if meter.memory() < LEAST_MEMORY {
        return Err(NoJournal::TooLarge);
    }
    let mut census = Census::new(layout);
    for opening in &listed {
        census.add(layout, opening);
    }
    let openings = Openings::Listed(listed.into());
    let questions = &Questions::new(jobs, Goal::All);
    let bytes = meter.memory() / JOURNAL_SHARE;
    let meter = &meter.without(bytes);
    // The journal's arrays double.
    let most = bytes / 2;
    let journal = match census.size().map(|size| size.div_ceil(64)) {
        Some(..=1) => workers::<1>(layout, openings, &census, questions, meter)
            .search_with_journal(questions, most, meter),
        Some(2..=3) => workers::<3>(layout, openings, &census, questions, meter)
            .search_with_journal(questions, most, meter),
        Some(4..=8) => workers::<8>(layout, openings, &census, questions, meter)
            .search_with_journal(questions, most, meter),
        _ => return Err(NoJournal::TooLarge),
    };
    journal.ok_or(NoJournal::OutOfBudget)
}

fn workers<'a, const W: usize>(
    layout: &'a Layout,
    openings: Openings,
    census: &Census,
    questions: &Questions,
    meter: &Meter,
) -> Workers<'a, W> {
    Workers::new(
        layout,
        openings,
        Board::new(layout, census),
        questions,
        meter,
    )
}

/// Counts the links of the open jobs, and settles those that need no search. `None` if that ends
/// the questions, or the budget.
fn take_census(
    layout: &Layout,
    company: &BTreeSet<u32>,
    openings: &mut Openings,
    questions: &Questions,
    meter: &Meter,
) -> Option<Census> {
    let mut census = Census::new(layout);
    for job in questions.jobs.iter().filter(|job| job.is_open()) {
        if questions.is_over(meter) {
            return None;
        }
        match openings.get(layout, job.step) {
            Ok(_) if company.contains(&job.step) => {}
            Ok(opening) => census.add(layout, &opening),
            Err(mover_wins) => questions.settle(job, mover_wins),
        }
    }
    for &step in company.iter().take_while(|_| !questions.is_over(meter)) {
        if let Ok(opening) = openings.get(layout, step) {
            census.add(layout, &opening);
        }
    }
    (!questions.is_over(meter)).then_some(census)
}

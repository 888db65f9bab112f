//! A search that generalises each proof to all the positions that it would decide. The manual's
//! page "Boxes" has a worked example.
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
mod bounds;
mod builder;
pub(super) mod encoding;
mod exchange;
mod index;
mod journal;
mod label_recorder;
mod line;
mod model;
mod moves;
mod openings;
mod position;
mod schedule;
mod search;
mod signature;
mod stack;
mod table;
#[cfg(test)]
mod tests;
mod translation;
mod tuning;
mod work_table;

use std::collections::BTreeSet;

use board::LinkStatistics;
pub(super) use exchange::BoxExchange;
pub(crate) use journal::Journal;
use openings::Openings;
use search::{AnyBoxSearch, BoxSearch};

use super::packed::{BitLayout, Opening};
use crate::question::Meter;
use crate::solve::dfpn::{Goal, JobSet, SearchJob, SecondSearch};

/// Starts a search of the open jobs, if they fit a board and the budget lasts. The board also fits
/// `other_steps`.
pub(super) fn search<'a>(
    layout: &'a BitLayout,
    other_steps: &BTreeSet<u32>,
    exchange: Option<BoxExchange<'a>>,
    job_set: &JobSet,
    meter: &Meter,
) -> Option<Box<dyn SecondSearch + 'a>> {
    if meter.memory() < tuning::LEAST_MEMORY {
        return None;
    }
    let mut openings = Openings::of_layout(layout);
    let statistics = count_links(layout, other_steps, &mut openings, job_set, meter)?;
    let mut search = start(openings, &statistics, job_set, meter)?;
    if let Some(exchange) = exchange {
        search.connect(exchange, job_set, meter);
    }
    Some(search)
}

/// Why a search has left no journal.
pub(crate) enum NoJournal {
    /// The openings fit no board, or the memory is too small for boxes.
    TooLarge,
    OutOfBudget,
}

/// Decides these openings, one for each job, and returns how each box was found.
pub(crate) fn search_with_journal(
    layout: &BitLayout,
    listed: Vec<Opening>,
    jobs: &[SearchJob],
    meter: &Meter,
) -> Result<Journal, NoJournal> {
    if meter.memory() < tuning::LEAST_MEMORY {
        return Err(NoJournal::TooLarge);
    }
    let mut statistics = LinkStatistics::new(layout);
    for opening in &listed {
        statistics.add(opening);
    }
    let openings = Openings::Listed(listed.into());
    let job_set = &JobSet::new(jobs, Goal::All);
    let bytes = meter.memory() / tuning::JOURNAL_SHARE;
    let meter = &meter.without(bytes);
    let mut search = start(openings, &statistics, job_set, meter).ok_or(NoJournal::TooLarge)?;
    // The journal may fill only half of its memory, since its arrays double.
    let journal = search.journal(job_set, bytes / 2, meter);
    journal.ok_or(NoJournal::OutOfBudget)
}

/// The search on the narrowest bit sets that hold the board, if any do.
fn start<'a>(
    openings: Openings,
    statistics: &LinkStatistics<'a>,
    job_set: &JobSet,
    meter: &Meter,
) -> Option<Box<dyn AnyBoxSearch<'a> + 'a>> {
    // Each width compiles to another copy of the whole search, so there are only a few.
    Some(match statistics.size()?.div_ceil(64) {
        ..=1 => Box::new(BoxSearch::<1>::new(openings, statistics, job_set, meter)),
        2..=3 => Box::new(BoxSearch::<3>::new(openings, statistics, job_set, meter)),
        4..=8 => Box::new(BoxSearch::<8>::new(openings, statistics, job_set, meter)),
        _ => return None,
    })
}

/// Counts the links of the open jobs, and settles the jobs that need no search. `None` if no job is
/// left then, or no budget.
fn count_links<'a>(
    layout: &'a BitLayout,
    other_steps: &BTreeSet<u32>,
    openings: &mut Openings,
    job_set: &JobSet,
    meter: &Meter,
) -> Option<LinkStatistics<'a>> {
    let mut statistics = LinkStatistics::new(layout);
    for job in job_set.jobs.iter().filter(|job| job.is_open()) {
        if job_set.is_over(meter) {
            return None;
        }
        match openings.get(layout, job.step) {
            Ok(_) if other_steps.contains(&job.step) => {}
            Ok(opening) => statistics.add(&opening),
            Err(mover_wins) => job_set.settle(job, mover_wins),
        }
    }
    for &step in other_steps.iter().take_while(|_| !job_set.is_over(meter)) {
        if let Ok(opening) = openings.get(layout, step) {
            statistics.add(&opening);
        }
    }
    (!job_set.is_over(meter)).then_some(statistics)
}

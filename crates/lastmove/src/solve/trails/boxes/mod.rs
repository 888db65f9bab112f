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
mod library;
mod line;
mod model;
mod position;
mod schedule;
mod signature;
#[cfg(test)]
mod tests;
mod workers;

use board::{Board, Census};
use workers::Workers;

use super::bits::WIDEST;
use super::packed::{Layout, Packed};
use crate::meter::Meter;
use crate::solve::search::{Questions, Rival};

/// With less memory, boxes would be forgotten as fast as they are learned.
const LEAST_MEMORY: usize = 6 << 20;

/// The search of the open questions, if they fit a board and the budget lasts.
pub(super) fn search<'a>(
    layout: &'a Layout,
    questions: &Questions,
    meter: &Meter,
) -> Option<Box<dyn Rival + 'a>> {
    if meter.memory() < LEAST_MEMORY {
        return None;
    }
    let mut reducer = Packed::<WIDEST>::new(layout);
    let census = take_census(layout, &mut reducer, questions, meter)?;
    // Each width is another copy of the whole search, so there are only a few.
    Some(match census.size()?.div_ceil(64) {
        ..=1 => Box::new(Workers::new(
            layout,
            reducer,
            Board::<1>::new(layout, &census),
            questions,
            meter,
        )),
        2..=3 => Box::new(Workers::new(
            layout,
            reducer,
            Board::<3>::new(layout, &census),
            questions,
            meter,
        )),
        4..=8 => Box::new(Workers::new(
            layout,
            reducer,
            Board::<8>::new(layout, &census),
            questions,
            meter,
        )),
        _ => return None,
    })
}

/// Counts the links of the open jobs, and settles those that need no search. `None` if that ends
/// the questions, or the budget.
fn take_census(
    layout: &Layout,
    reducer: &mut Packed<WIDEST>,
    questions: &Questions,
    meter: &Meter,
) -> Option<Census> {
    let mut census = Census::new(layout);
    for job in questions.jobs.iter().filter(|job| job.is_open()) {
        if questions.is_over(meter) {
            return None;
        }
        match reducer.opening(layout, job.step) {
            Ok(opening) => census.add(layout, &opening),
            Err(mover_wins) => questions.settle(job, mover_wins),
        }
    }
    (!questions.is_over(meter)).then_some(census)
}

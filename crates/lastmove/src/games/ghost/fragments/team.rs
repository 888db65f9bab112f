//! Judges all the moves from a fragment on several threads, a move at a time.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::bulletin::Bulletin;
use super::growth::Growth;
use super::rules::{FragmentRules, Move};
use super::search::FragmentSearch;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::symbols::Symbol;
use crate::threads::work_together;

/// A fragment with fewer fits is judged before threads could start.
const LEAST_FITS: usize = 2000;

/// Each move's outcome for the player who makes it.
pub(super) fn judge_all<S: Symbol, G: Growth<S>>(
    search: &mut FragmentSearch<S, G>,
    rules: &FragmentRules<S, G>,
    moves: &[Move<S>],
    convention: Convention,
    meter: &Meter,
) -> Vec<Outcome> {
    let threads = threads_for(search, rules, meter).min(moves.len()).max(1);
    let meter = meter.with_memory(meter.memory() / threads);
    if threads > 1 {
        search.bulletin = Some(Bulletin::default());
    }
    let mut helpers: Vec<_> = (1..threads).map(|_| search.clone()).collect();
    let outcomes = vec![OnceLock::new(); moves.len()];
    let begun = AtomicUsize::new(0);
    let decided = AtomicUsize::new(0);
    let searches = std::iter::once(&mut *search).chain(&mut helpers);
    work_together(searches, |search| {
        loop {
            let index = begun.fetch_add(1, Relaxed);
            let Some(next) = moves.get(index) else {
                return;
            };
            let outcome = search.judge(rules, next, convention, &meter);
            outcomes[index].get_or_init(|| outcome);
            decided.fetch_add(usize::from(outcome != Outcome::Unknown), Relaxed);
            meter.report(decided.load(Relaxed), moves.len());
        }
    });
    search.disband(&meter);
    outcomes
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}

fn threads_for<S: Symbol, G: Growth<S>>(
    search: &FragmentSearch<S, G>,
    rules: &FragmentRules<S, G>,
    meter: &Meter,
) -> usize {
    if rules.stage().fits.len() < LEAST_FITS {
        return 1;
    }
    // Each begins with a copy of the memo, which must be able to grow.
    let affordable = meter.memory() / (3 * search.memo_bytes() + 1);
    meter.threads().min(affordable)
}

//! Judges all the moves from a fragment on several threads, a move at a time.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::game::FragmentArena;
use super::growth::Growth;
use super::rules::Move;
use super::shared_verdicts::SharedVerdicts;
use super::tuning;
use crate::answer::Outcome;
use crate::arena::Question;
use crate::machine::threads::work_together;
use crate::solve::symbols::Symbol;

impl<S: Symbol, G: Growth<S>> FragmentArena<S, G> {
    /// How many threads are worth having for all these moves.
    pub fn threads_for(&self, moves: &[Move<S>], question: Question) -> usize {
        let Self { search, rules } = self;
        let (convention, meter) = (question.convention, question.meter);
        if rules.stage().fits.len() < tuning::LEAST_FITS_FOR_THREADS {
            return 1;
        }
        let open = moves.iter().filter(|next| !search.knows(next, convention));
        // Each begins with a copy of the memo, which must be able to grow.
        let affordable = meter.memory() / (3 * search.memo_bytes() + 1);
        meter.threads().min(affordable).min(open.count())
    }

    /// Each move's outcome for the player who makes it.
    pub fn judge_together(
        &mut self,
        moves: &[Move<S>],
        threads: usize,
        question: Question,
    ) -> Vec<Outcome> {
        let (search, rules, meter) = (&mut self.search, &self.rules, question.meter);
        let share = meter.with_memory(meter.memory() / threads);
        search.shared = Some(SharedVerdicts::default());
        let mut helpers: Vec<_> = (1..threads).map(|_| search.clone()).collect();
        let outcomes = vec![OnceLock::new(); moves.len()];
        let begun = AtomicUsize::new(0);
        let decided = AtomicUsize::new(0);
        let caller = thread::current();
        let searches = std::iter::once(&mut *search).chain(&mut helpers);
        work_together(searches, |search| {
            loop {
                let index = begun.fetch_add(1, Relaxed);
                let Some(next) = moves.get(index) else {
                    break;
                };
                let outcome = search.judge(rules, next, question.with_meter(&share));
                outcomes[index].get_or_init(|| outcome);
                decided.fetch_add(usize::from(outcome != Outcome::Unknown), Relaxed);
                meter.report(decided.load(Relaxed), moves.len());
            }
            if thread::current().id() != caller.id() {
                return caller.unpark();
            }
            // A watcher may act on this thread alone, as Python's does for Ctrl-C.
            while outcomes.iter().any(|outcome| outcome.get().is_none()) && !meter.is_spent() {
                thread::park_timeout(tuning::POLL_INTERVAL);
            }
        });
        drop(helpers);
        search.stop_sharing(meter);
        let outcomes = Vec::from_iter(outcomes.into_iter().filter_map(OnceLock::into_inner));
        for (next, &outcome) in moves.iter().zip(&outcomes) {
            if outcome != Outcome::Unknown && !next.completes() {
                let opponent_wins = outcome == Outcome::Loss;
                let misere = question.convention.is_misere();
                search.learn(&next.fragment, misere, opponent_wins, meter);
            }
        }
        outcomes
    }
}

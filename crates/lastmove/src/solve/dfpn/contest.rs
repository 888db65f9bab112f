//! Two searches take turns on the same questions, and the one that decides more gets more time.
//!
//! Time is reckoned from the positions searched, so that one thread always does the same.

use super::jobs::Job;
use super::questions::Questions;
use super::run::Run;
use super::space::Space;
use crate::question::meter::Meter;

/// Proof numbers first work alone for so many milliseconds, which is enough for most questions.
const HEAD_START: u64 = 8;

/// The first round's milliseconds. A later round adds a part of all that went before.
const FIRST_ROUND: u64 = 32;
const GROWTH: u64 = 4;

/// The proof numbers' share of a round follows the pace at which they lately decided jobs.
/// While neither search decides any, it returns to the usual one.
const LEAST_SHARE: f32 = 1.0 / 16.0;
const USUAL_SHARE: f32 = 1.0 / 8.0;
const MOST_SHARE: f32 = 2.0 / 3.0;
const FADING: f32 = 0.7;

/// One of so many parts of the memory is for the proof numbers' table.
const TABLE_SHARE: usize = 8;

/// Each verdict that is handed to the table takes a probe, after the budget may have ended.
const MOST_REMEMBERED: usize = 512;

/// Another search, which keeps its state from turn to turn.
pub(crate) trait Rival {
    /// Works for about so long, or until the questions are over.
    fn advance(&mut self, milliseconds: u64, questions: &Questions, meter: &Meter);

    /// Comes last, so that it can hand on what it has learned.
    fn retire(&mut self);
}

/// Works until the questions are over. `start_rival` is called only if they take a while.
pub(super) fn hold<'r>(
    run: &Run,
    space: &mut impl Space,
    questions: &Questions,
    meter: &Meter,
    start_rival: impl FnOnce(&Questions, &Meter) -> Option<Box<dyn Rival + 'r>>,
) {
    let table_bytes = meter.memory() / TABLE_SHARE;
    let own_meter = meter.with_memory(table_bytes);
    run.advance(space, Some(HEAD_START), meter);
    if questions.is_over(meter) {
        return;
    }
    let rivals_meter = meter.with_memory(meter.memory() - table_bytes);
    let Some(mut rival) = start_rival(questions, &rivals_meter) else {
        return run.advance(space, None, meter);
    };
    let mut contested: Vec<&Job> = questions.jobs.iter().filter(|job| job.is_open()).collect();
    let mut own_score = 0.0;
    let mut rivals_score = 0.0;
    let mut elapsed = 0;
    while !questions.is_over(meter) {
        let round = FIRST_ROUND + elapsed / GROWTH;
        elapsed += round;
        let share: f32 = (own_score + USUAL_SHARE) / (own_score + rivals_score + 1.0);
        let own_time = (round as f32 * share.clamp(LEAST_SHARE, MOST_SHARE)) as u64;
        let rivals_time = round - own_time;
        // What a search would have decided in half of the round: a large share is no merit.
        let merit = |decided: usize, time: u64| decided as f32 * round as f32 / (2 * time) as f32;

        let open = questions.open_jobs();
        rival.advance(rivals_time, questions, &rivals_meter);
        rivals_score = rivals_score * FADING + merit(open - questions.open_jobs(), rivals_time);

        let open = questions.open_jobs();
        run.advance(space, Some(own_time), &own_meter);
        own_score = own_score * FADING + merit(open - questions.open_jobs(), own_time);
    }
    rival.retire();
    // The rival ends with these questions, but its verdicts may serve later ones.
    contested.retain(|job| !job.is_open());
    for job in contested.into_iter().take(MOST_REMEMBERED) {
        run.remember(job, space, &own_meter);
    }
}

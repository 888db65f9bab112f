//! A portfolio of two searches. They take turns on the same jobs, and the one that decides more of
//! them gets more time.
//!
//! Time is estimated from the nodes searched, so a search on one thread is deterministic.

use super::job_set::JobSet;
use super::jobs::SearchJob;
use super::scheduler::JobScheduler;
use super::space::SearchSpace;
use super::tuning;
use crate::question::Meter;

/// Another search, which keeps its state from turn to turn.
pub(crate) trait SecondSearch {
    /// Works for about so long, or until the questions are over.
    fn advance(&mut self, milliseconds: u64, job_set: &JobSet, meter: &Meter);

    /// Is called once at the end, so that it can hand over what it has learned.
    fn finish(&mut self);
}

/// Works until the questions are over. `start_second` is called only if they take a while.
pub(super) fn alternate<'r>(
    scheduler: &JobScheduler,
    space: &mut impl SearchSpace,
    meter: &Meter,
    start_second: impl FnOnce(&JobSet, &Meter) -> Option<Box<dyn SecondSearch + 'r>>,
) {
    let (job_set, table) = (scheduler.job_set, scheduler.shared);
    let table_bytes = meter.memory() / tuning::TABLE_SHARE;
    let own_meter = meter.with_memory(table_bytes);
    scheduler.advance(space, Some(tuning::HEAD_START_MILLISECONDS), meter);
    if job_set.is_over(meter) {
        return;
    }
    let second_meter = meter.with_memory(meter.memory() - table_bytes);
    let Some(mut second) = start_second(job_set, &second_meter) else {
        return scheduler.advance(space, None, meter);
    };
    let late_jobs: Vec<&SearchJob> = job_set.jobs.iter().filter(|job| job.is_open()).collect();
    let mut own_score = 0.0;
    let mut second_score = 0.0;
    let mut elapsed = 0;
    while !job_set.is_over(meter) {
        let round = tuning::FIRST_ROUND_MILLISECONDS + elapsed / tuning::ROUND_GROWTH_SHARE;
        elapsed += round;
        let (least, most) = (tuning::LEAST_TIME_FRACTION, tuning::MOST_TIME_FRACTION);
        let total_score: f32 = own_score + second_score + 1.0;
        let share = (own_score + tuning::USUAL_TIME_FRACTION) / total_score;
        let own_time = (round as f32 * share.clamp(least, most)) as u64;
        let second_time = round - own_time;
        // The jobs decided in half a round at that rate, so that more time earns no higher score.
        let score = |decided: usize, time: u64| decided as f32 * round as f32 / (2 * time) as f32;

        let open = job_set.open_jobs();
        second.advance(second_time, job_set, &second_meter);
        second_score =
            second_score * tuning::SCORE_DECAY + score(open - job_set.open_jobs(), second_time);

        let open = job_set.open_jobs();
        scheduler.advance(space, Some(own_time), &own_meter);
        own_score = own_score * tuning::SCORE_DECAY + score(open - job_set.open_jobs(), own_time);
    }
    second.finish();
    // The second search ends here, but its verdicts may serve later questions.
    let verdict = |job: &SearchJob| Some((job.step, *job.verdict.get()?));
    let verdicts = late_jobs.into_iter().filter_map(verdict);
    for (step, mover_wins) in verdicts.take(tuning::MOST_COPIED_VERDICTS) {
        table.remember(space, step, mover_wins, &own_meter);
    }
}

//! Gives jobs their turns, on as many threads as the budget allows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use super::job_set::{Goal, JobSet};
use super::jobs::SearchJob;
use super::line::{Child, DfpnLine};
use super::shared_table::DfpnSearch;
use super::space::SearchSpace;
use super::tuning;
use crate::machine::threads::{lock, work_together};
use crate::question::Meter;

/// The work of proof numbers on one set of questions.
pub(super) struct JobScheduler<'a> {
    pub shared: &'a DfpnSearch,
    pub job_set: &'a JobSet<'a>,
    /// Each job that waits for its turn, after the positions that its turns have expanded so far.
    waiting: Mutex<BinaryHeap<Reverse<(u64, usize)>>>,
}

impl<'a> JobScheduler<'a> {
    pub fn new(shared: &'a DfpnSearch, job_set: &'a JobSet<'a>) -> Self {
        let jobs = job_set.jobs;
        let open = (0..jobs.len()).filter(|&job| jobs[job].is_open());
        Self {
            shared,
            job_set,
            waiting: Mutex::new(open.map(|job| Reverse((0, job))).collect()),
        }
    }

    /// Works until the jobs are over, or for about so many milliseconds. Verdicts go into the jobs.
    pub fn advance(&self, space: &mut impl SearchSpace, milliseconds: Option<u64>, meter: &Meter) {
        if let Goal::Within(positions) = self.job_set.goal {
            return self.work(space, positions, meter);
        }
        let positions = milliseconds.map_or(u64::MAX, |time| time * space.nodes_per_millisecond());
        let positions_alone = tuning::MILLISECONDS_ALONE * space.nodes_per_millisecond();
        if meter.threads() == 1 || positions <= positions_alone {
            return self.work(space, positions, meter);
        }
        self.work(space, positions_alone, meter);
        let positions = positions - positions_alone;
        if self.job_set.is_over(meter) {
            return;
        }
        let mut copies = vec![space.clone(); meter.threads() - 1];
        let spaces = std::iter::once(space).chain(&mut copies);
        work_together(spaces, |space| self.work(space, positions, meter));
    }

    /// One thread takes turns until the jobs are over or so many positions are expanded.
    fn work(&self, space: &mut impl SearchSpace, positions: u64, meter: &Meter) {
        let mut line = DfpnLine::new(meter, &self.shared.busy);
        while line.expanded < positions && !self.job_set.is_over(meter) {
            let next = lock(&self.waiting).pop();
            let Some(Reverse((spent, index))) = next else {
                self.help(space, positions - line.expanded, &mut line);
                continue;
            };
            let job = &self.job_set.jobs[index];
            let before = line.expanded;
            if job.is_open() {
                // Turns grow geometrically, so that few are spent on finding the way back down.
                let length = tuning::FIRST_TURN.max(spent / 2);
                self.take_turn(job, length.min(positions - before), space, &mut line);
            }
            if job.is_open() {
                lock(&self.waiting).push(Reverse((spent + line.expanded - before, index)));
            }
        }
    }

    /// Joins the open job that has the fewest threads.
    fn help(&self, space: &mut impl SearchSpace, most: u64, line: &mut DfpnLine) {
        let open = self.job_set.jobs.iter().filter(|job| job.is_open());
        if let Some(job) = open.min_by_key(|job| job.threads.load(Relaxed)) {
            let positions = most.min(tuning::MILLISECONDS_OF_HELP * space.nodes_per_millisecond());
            self.take_turn(job, positions, space, line);
        }
    }

    fn take_turn(
        &self,
        job: &SearchJob,
        positions: u64,
        space: &mut impl SearchSpace,
        line: &mut DfpnLine,
    ) {
        let meter = line.meter;
        let mut root = match Child::probe(space, job.step) {
            Ok(root) => root,
            Err(opponent_wins) => return self.job_set.settle(job, opponent_wins),
        };
        let until = line.expanded + positions;
        let mut table = self.shared.table(meter);
        root.recall(&table);
        if !root.numbers.is_proved() {
            job.threads.fetch_add(1, Relaxed);
            let mut counted = line.expanded;
            line.begin(root, space, &table);
            loop {
                let left_in_turn = until.saturating_sub(line.expanded);
                let left = left_in_turn.min(meter.nodes_left());
                let burst = left.min(space.nodes_per_millisecond());
                let is_done = line.advance(burst, space, &table);
                table.added.fetch_add(line.added, Relaxed);
                line.added = 0;
                meter.count_nodes(line.expanded - counted);
                counted = line.expanded;
                self.job_set.report(meter);
                let is_turn_over = is_done || line.expanded >= until || !job.is_open();
                if is_turn_over || self.job_set.is_over(meter) {
                    break;
                }
                // Lets the table grow.
                drop(table);
                table = self.shared.table(meter);
            }
            root.numbers = line.end(space, &table);
            job.threads.fetch_sub(1, Relaxed);
        }
        if root.numbers.is_proved() {
            self.job_set.settle(job, root.numbers.win == 0.0);
        }
    }
}

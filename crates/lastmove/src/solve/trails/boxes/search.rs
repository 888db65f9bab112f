//! Runs the search on all threads, in *epochs*. Between two epochs the table may be rebuilt or
//! proof numbers may have their turn, and each thread keeps its line meanwhile.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::board::{BoxBoard, LinkStatistics};
use super::encoding;
use super::exchange::BoxExchange;
use super::journal::{self, EntryId, FROM_EARLIER_SEARCH, Journal, RECEIVED};
use super::line::TurnResult;
use super::model::MoveModel;
use super::openings::Openings;
use super::schedule::{JobTurn, Schedule};
use super::stack::{BoxLine, SharedTables};
use super::table::BoxTable;
use super::translation::Translation;
use super::tuning;
use super::work_table::WorkTable;
use crate::answer::Stopped;
use crate::machine::threads::{lock, work_together};
use crate::question::Meter;
use crate::saved::BoxSet;
use crate::solve::busy::BusyCounts;
use crate::solve::dfpn::{JobSet, SecondSearch};
use crate::solve::trails::fact_store::{FactOrigin, most_box_words};
use crate::solve::trails::packed::BitLayout;

/// Past this, a bucket's thresholds might not be counted in 32 bits.
const MOST_MEMORY: u64 = 8 << 30;

/// Aligned, so that no cache line holds a part of two.
#[repr(align(128))]
struct BoxThread<const W: usize> {
    openings: Openings,
    line: BoxLine<W>,
    /// The turn that the line is on, and whether its opening's forced moves are odd in number.
    turn: Option<(JobTurn, bool)>,
}

pub(super) struct BoxSearch<'a, const W: usize> {
    layout: &'a BitLayout,
    pub board: Arc<BoxBoard<W>>,
    pub shared: SharedTables<W>,
    schedule: Mutex<Schedule>,
    threads: Vec<BoxThread<W>>,
    exchange: Option<BoxExchange<'a>>,
    /// Describes the board, and holds new boxes until they are sent.
    unsent: BoxSet,
}

const fn nodes_per_millisecond<const W: usize>() -> u64 {
    if W == 1 {
        tuning::NARROW_NODES_PER_MILLISECOND
    } else {
        tuning::WIDE_NODES_PER_MILLISECOND
    }
}

impl<'a, const W: usize> BoxSearch<'a, W> {
    pub fn new(
        openings: Openings,
        statistics: &LinkStatistics<'a>,
        job_set: &JobSet,
        meter: &Meter,
    ) -> Self {
        let board = Arc::new(BoxBoard::new(statistics));
        let memory = (meter.memory() as u64).min(MOST_MEMORY) as usize;
        let for_boxes =
            (memory - memory / tuning::SMALL_SHARE * 3).saturating_sub(MoveModel::BYTES);
        let thread = BoxThread {
            openings,
            line: BoxLine::new(&board, MoveModel::new(&board)),
            turn: None,
        };
        Self {
            layout: statistics.layout,
            shared: SharedTables {
                table: BoxTable::new(&board, for_boxes),
                work_table: WorkTable::new(),
                busy: BusyCounts::new(),
                is_parallel: false,
                journal: None,
            },
            schedule: Mutex::new(Schedule::new(job_set.jobs, job_set.goal)),
            threads: vec![thread],
            exchange: None,
            unsent: board.describe(statistics.layout),
            board,
        }
    }

    /// Adds the boxes of another search, as far as the budget goes.
    fn import(&mut self, set: &BoxSet, entry: EntryId, job_set: &JobSet, meter: &Meter) {
        if set.misere != self.unsent.misere {
            return;
        }
        let board = Arc::clone(&self.board);
        let mut translation = Translation::new(set, &self.unsent, &board);
        let mut pacer = meter.pacer();
        for old in encoding::boxes(set) {
            if pacer.is_spent_after(old.lows.len()) {
                return;
            }
            if let Some((token, bounds)) = translation.translate(&old) {
                let work = f32::from(old.cost).exp2();
                let table = &self.shared.table;
                table.add(token, old.mover_wins, bounds, work, entry);
                self.threads[0].line.model.learn_box(&board, bounds);
            }
            self.rebuild_if_needed(job_set, meter);
        }
    }

    fn encode_unsent(&mut self) {
        let table = &mut self.shared.table;
        table.take_unsent(|found| encoding::put(&mut self.unsent, &found));
    }

    fn swap_boxes(&mut self, job_set: &JobSet, meter: &Meter) {
        self.encode_unsent();
        let Some(exchange) = &self.exchange else {
            return;
        };
        let received = exchange.swap(&self.unsent);
        self.unsent.words.clear();
        for set in received {
            self.import(&set, RECEIVED, job_set, meter);
        }
    }

    fn search(&mut self, milliseconds: u64, job_set: &JobSet, meter: &Meter) {
        let left =
            AtomicU64::new(milliseconds * nodes_per_millisecond::<W>() * meter.threads() as u64);
        while left.load(Relaxed) > 0 && !job_set.is_over(meter) {
            self.rebuild_if_needed(job_set, meter);
            let mut threads = std::mem::take(&mut self.threads);
            work_together(&mut threads, |thread| {
                self.work(thread, &left, job_set, meter)
            });
            self.threads = threads;
        }
    }

    /// One thread's share of an epoch. `left` counts the positions that all may still search.
    fn work(&self, thread: &mut BoxThread<W>, left: &AtomicU64, job_set: &JobSet, meter: &Meter) {
        let (shared, line) = (&self.shared, &mut thread.line);
        while left.load(Relaxed) > 0 && !shared.table.needs_rebuild() && !job_set.is_over(meter) {
            let next_turn = || self.begin_turn(&mut thread.openings, line, job_set);
            let Some((turn, is_flipped)) = thread.turn.take().or_else(next_turn) else {
                return;
            };
            let job = &job_set.jobs[turn.job];
            if !job.is_open() {
                line.cut_short();
            }
            let before = line.searched;
            let burst = nodes_per_millisecond::<W>().min(meter.nodes_left());
            let result = line.advance(burst, shared);
            let searched = line.searched - before;
            left.update(Relaxed, Relaxed, |left| left.saturating_sub(searched));
            meter.count_nodes(searched);
            meter.report_memory(shared.table.bytes() + shared.work_table.bytes());
            job_set.report(meter);
            let Some(result) = result else {
                thread.turn = Some((turn, is_flipped));
                continue;
            };
            if let TurnResult::Proved { mover_wins, entry } = result {
                if let Some(mut journal) = shared.lock_journal() {
                    journal.roots[turn.job] = entry;
                }
                job_set.settle(job, mover_wins != is_flipped);
            }
            lock(&self.schedule).finish(turn, line.searched, job_set.jobs);
        }
    }

    /// Puts the next opening on the line, and returns what [`BoxThread::turn`] holds.
    fn begin_turn(
        &self,
        openings: &mut Openings,
        line: &mut BoxLine<W>,
        job_set: &JobSet,
    ) -> Option<(JobTurn, bool)> {
        let turn = lock(&self.schedule).next(job_set.jobs)?;
        let opening = openings
            .get(self.layout, job_set.jobs[turn.job].step)
            .expect("counting the links has settled what needs no search");
        line.begin(&self.board, &opening, turn.positions);
        Some((turn, opening.is_flipped))
    }

    /// Rebuilds the table, grows the work table to match, and adds threads once they pay.
    fn rebuild_if_needed(&mut self, job_set: &JobSet, meter: &Meter) {
        if !self.shared.table.needs_rebuild() {
            return;
        }
        self.encode_unsent();
        let (table, work_table) = (&mut self.shared.table, &mut self.shared.work_table);
        for thread in &self.threads {
            thread.line.pin_boxes(table);
        }
        table.rebuild(self.threads.len(), || job_set.is_over(meter));
        let share = meter.memory() / tuning::SMALL_SHARE;
        work_table.grow((2 * table.learned()).min(share / size_of::<u64>() / 2));
        if table.learned() >= tuning::BOXES_ALONE {
            let affordable = 1 + share / (MoveModel::BYTES + 4 * self.layout.size.pow(2));
            while self.threads.len() < meter.threads().min(affordable) {
                self.threads.push(BoxThread {
                    openings: self.threads[0].openings.clone(),
                    line: BoxLine::new(&self.board, self.threads[0].line.model.clone()),
                    turn: None,
                });
                self.shared.is_parallel = true;
            }
        }
    }
}

/// The search, whatever the width of its bit sets.
pub(super) trait AnyBoxSearch<'a>: SecondSearch {
    /// Begins with the boxes of earlier searches, as far as the budget goes.
    fn connect(&mut self, exchange: BoxExchange<'a>, job_set: &JobSet, meter: &Meter);

    /// Proves every job, with a journal of at most so many bytes. `None` if the budget ends first.
    fn journal(&mut self, job_set: &JobSet, most_bytes: usize, meter: &Meter) -> Option<Journal>;
}

impl<'a, const W: usize> AnyBoxSearch<'a> for BoxSearch<'a, W> {
    fn connect(&mut self, exchange: BoxExchange<'a>, job_set: &JobSet, meter: &Meter) {
        if let Some((relay, _)) = exchange.relay {
            self.shared.table.least_work_to_send = relay.least_nodes as f32;
        }
        self.unsent.misere = exchange.misere;
        for set in exchange.store.box_sets.iter().rev() {
            self.import(set, FROM_EARLIER_SEARCH, job_set, meter);
        }
        self.exchange = Some(exchange);
    }

    fn journal(&mut self, job_set: &JobSet, most_bytes: usize, meter: &Meter) -> Option<Journal> {
        let journal = Journal::new(self.unsent.clone(), job_set.jobs.len());
        self.shared.journal = Some(Mutex::new(journal));
        while !job_set.is_over(meter) {
            self.search(tuning::MILLISECONDS_BETWEEN_JOURNAL_CHECKS, job_set, meter);
            if self.shared.lock_journal()?.bytes() > most_bytes {
                meter.give_up(Stopped::Memory);
                break;
            }
        }
        let journal = self.shared.journal.take()?.into_inner().ok()?;
        (job_set.open_jobs() == 0).then_some(journal)
    }
}

impl<const W: usize> SecondSearch for BoxSearch<'_, W> {
    fn finish(&mut self) {
        let Some(exchange) = self.exchange.take() else {
            return;
        };
        let mut keep = |is_wanted: fn(EntryId) -> bool, origin| {
            let most_words = most_box_words(exchange.memory);
            let set = encoding::select(&self.unsent, &self.shared.table, is_wanted, most_words);
            exchange.store.add_boxes(set, origin, exchange.memory);
        };
        keep(journal::is_own, FactOrigin::Here);
        if exchange.relay.is_some() {
            keep(|entry| entry == RECEIVED, FactOrigin::Elsewhere);
        }
    }

    fn advance(&mut self, milliseconds: u64, job_set: &JobSet, meter: &Meter) {
        if !matches!(&self.exchange, Some(exchange) if exchange.relay.is_some()) {
            return self.search(milliseconds, job_set, meter);
        }
        let swaps = milliseconds.div_ceil(tuning::MILLISECONDS_BETWEEN_SWAPS);
        for _ in 0..swaps {
            self.search(milliseconds / swaps, job_set, meter);
            self.swap_boxes(job_set, meter);
            if job_set.is_over(meter) {
                return;
            }
        }
    }
}

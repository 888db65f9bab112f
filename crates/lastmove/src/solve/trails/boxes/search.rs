//! Runs the search on all threads, in *epochs*. Between two epochs the table may be rebuilt or
//! proof numbers may have their turn, and each thread keeps its line meanwhile.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::board::{BoxBoard, LinkStatistics};
use super::builder::BoxBuilder;
use super::encoding;
use super::exchange::{BoxExchange, NewBoxes};
use super::journal::{self, EntryId, FROM_EARLIER_SEARCH, Journal, RECEIVED};
use super::line::TurnResult;
use super::model::MoveModel;
use super::openings::Openings;
use super::position::BoxPosition;
use super::schedule::{JobTurn, Schedule};
use super::stack::{BoxLine, SharedTables, ThreadTools};
use super::table::BoxTable;
use super::translation::Translation;
use super::tuning;
use super::work_table::WorkTable;
use crate::answer::Stopped;
use crate::machine::threads::work_together;
use crate::question::Meter;
use crate::saved::BoxSet;
use crate::solve::busy::BusyCounts;
use crate::solve::dfpn::{JobSet, SecondSearch};
use crate::solve::trails::packed::BitLayout;

/// Past this, a bucket's thresholds might not be counted in 32 bits.
const MOST_MEMORY: u64 = 8 << 30;

/// Aligned, so that no cache line holds a part of two.
#[repr(align(128))]
struct BoxThread<const W: usize> {
    openings: Openings,
    tools: ThreadTools<W>,
    task: Option<CurrentTurn<W>>,
}

struct CurrentTurn<const W: usize> {
    turn: JobTurn,
    line: BoxLine<W>,
    /// The opening's forced moves are odd in number.
    is_flipped: bool,
}

pub(super) struct BoxSearch<'a, const W: usize> {
    layout: &'a BitLayout,
    pub board: Arc<BoxBoard<W>>,
    pub table: BoxTable<W>,
    work_table: WorkTable,
    busy: BusyCounts,
    schedule: Mutex<Schedule>,
    threads: Vec<BoxThread<W>>,
    journal: Option<Mutex<Journal>>,
    /// With a set that describes the board, and holds new boxes until they are sent.
    exchange: Option<(BoxExchange<'a>, BoxSet)>,
}

/// What all threads share during one epoch.
struct BoxEpoch<'a, const W: usize> {
    layout: &'a BitLayout,
    board: &'a Arc<BoxBoard<W>>,
    shared: SharedTables<'a, W>,
    schedule: &'a Mutex<Schedule>,
    job_set: &'a JobSet<'a>,
    meter: &'a Meter,
    positions_left: &'a AtomicU64,
}

const fn nodes_per_millisecond<const W: usize>() -> u64 {
    if W == 1 {
        tuning::NARROW_NODES_PER_MILLISECOND
    } else {
        tuning::WIDE_NODES_PER_MILLISECOND
    }
}

impl<const W: usize> BoxThread<W> {
    fn new(openings: Openings, board: &BoxBoard<W>) -> Self {
        Self {
            openings,
            tools: ThreadTools {
                model: MoveModel::new(board),
                builder: BoxBuilder::new(board),
                inputs: Vec::new(),
            },
            task: None,
        }
    }
}

impl<'a, const W: usize> BoxSearch<'a, W> {
    pub fn new(
        layout: &'a BitLayout,
        openings: Openings,
        statistics: &LinkStatistics,
        job_set: &JobSet,
        meter: &Meter,
    ) -> Self {
        let board = Arc::new(BoxBoard::new(layout, statistics));
        let memory = (meter.memory() as u64).min(MOST_MEMORY) as usize;
        let for_boxes =
            (memory - memory / tuning::SMALL_SHARE * 3).saturating_sub(MoveModel::BYTES);
        Self {
            layout,
            table: BoxTable::new(&board, for_boxes),
            work_table: WorkTable::new(),
            busy: BusyCounts::new(),
            schedule: Mutex::new(Schedule::new(job_set.jobs, job_set.goal)),
            threads: vec![BoxThread::new(openings, &board)],
            board,
            journal: None,
            exchange: None,
        }
    }

    /// Adds the boxes of another search, as far as the budget goes.
    fn import(&mut self, set: &BoxSet, entry: EntryId, job_set: &JobSet, meter: &Meter) {
        let Some((_, own)) = &self.exchange else {
            return;
        };
        if own.misere != set.misere {
            return;
        }
        let board = Arc::clone(&self.board);
        let mut translation = Translation::new(set, own, &board);
        let mut pacer = meter.pacer();
        for old in encoding::boxes(set) {
            if pacer.is_spent_after(old.lows.len()) {
                return;
            }
            if let Some((token, bounds)) = translation.translate(&old) {
                let work = f32::from(old.cost).exp2();
                self.table.add(token, old.mover_wins, bounds, work, entry);
                self.threads[0].tools.model.learn_box(&board, bounds);
            }
            if self.table.needs_rebuild() {
                self.rebuild(job_set, meter);
            }
        }
    }

    fn encode_unsent(&mut self) {
        if let Some((_, unsent)) = &mut self.exchange {
            self.table
                .take_unsent(|found| encoding::put(unsent, &found));
        }
    }

    fn swap_boxes(&mut self, job_set: &JobSet, meter: &Meter) {
        self.encode_unsent();
        let Some((exchange, unsent)) = &mut self.exchange else {
            return;
        };
        let received = exchange.swap(unsent);
        unsent.words.clear();
        for set in received {
            self.import(&set, RECEIVED, job_set, meter);
        }
    }

    fn search(&mut self, milliseconds: u64, job_set: &JobSet, meter: &Meter) {
        let positions_left =
            AtomicU64::new(milliseconds * nodes_per_millisecond::<W>() * meter.threads() as u64);
        while positions_left.load(Relaxed) > 0 && !job_set.is_over(meter) {
            if self.table.needs_rebuild() {
                self.rebuild(job_set, meter);
            }
            let epoch = &BoxEpoch {
                layout: self.layout,
                board: &self.board,
                shared: SharedTables {
                    table: &self.table,
                    work_table: &self.work_table,
                    busy: &self.busy,
                    is_parallel: self.threads.len() > 1,
                    journal: self.journal.as_ref(),
                },
                schedule: &self.schedule,
                job_set,
                meter,
                positions_left: &positions_left,
            };
            work_together(&mut self.threads, |thread| epoch.work(thread));
        }
    }

    /// Rebuilds the table, grows the work table to match, and adds threads once they pay.
    fn rebuild(&mut self, job_set: &JobSet, meter: &Meter) {
        self.encode_unsent();
        let threads = self.threads.iter();
        for task in threads.filter_map(|thread| thread.task.as_ref()) {
            task.line.pin_boxes(&self.table);
        }
        self.table
            .rebuild(self.threads.len(), || job_set.is_over(meter));
        let share = meter.memory() / tuning::SMALL_SHARE;
        self.work_table
            .grow((2 * self.table.learned()).min(share / size_of::<u64>() / 2));
        if self.table.learned() >= tuning::BOXES_ALONE {
            let affordable = 1 + share / (MoveModel::BYTES + 4 * self.layout.size.pow(2));
            while self.threads.len() < meter.threads().min(affordable) {
                let mut thread = BoxThread::new(self.threads[0].openings.clone(), &self.board);
                thread.tools.model.clone_from(&self.threads[0].tools.model);
                self.threads.push(thread);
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
            self.table.least_work_to_send = relay.least_nodes as f32;
        }
        let earlier = exchange.earlier;
        let empty_set = encoding::describe(&self.board, self.layout, exchange.misere);
        self.exchange = Some((exchange, empty_set));
        for set in earlier.iter().rev() {
            self.import(set, FROM_EARLIER_SEARCH, job_set, meter);
        }
    }

    fn journal(&mut self, job_set: &JobSet, most_bytes: usize, meter: &Meter) -> Option<Journal> {
        let journal = Journal::new(&self.board, self.layout, job_set.jobs.len());
        self.journal = Some(Mutex::new(journal));
        while !job_set.is_over(meter) {
            self.search(tuning::MILLISECONDS_BETWEEN_JOURNAL_CHECKS, job_set, meter);
            if self.journal.as_mut()?.get_mut().ok()?.bytes() > most_bytes {
                meter.give_up(Stopped::Memory);
                break;
            }
        }
        let journal = self.journal.take()?.into_inner().ok()?;
        (job_set.open_jobs() == 0).then_some(journal)
    }
}

impl<const W: usize> SecondSearch for BoxSearch<'_, W> {
    fn finish(&mut self) {
        let Some((exchange, mut learned)) = self.exchange.take() else {
            return;
        };
        learned.words.clear();
        let mut received = learned.clone();
        let (table, most_words) = (&self.table, exchange.most_words);
        encoding::fill(&mut learned, table, journal::is_own, most_words);
        if exchange.relay.is_some() {
            encoding::fill(&mut received, table, |entry| entry == RECEIVED, most_words);
        }
        *exchange.new_boxes = Some(NewBoxes { learned, received });
    }

    fn advance(&mut self, milliseconds: u64, job_set: &JobSet, meter: &Meter) {
        if !matches!(&self.exchange, Some((exchange, _)) if exchange.relay.is_some()) {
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

impl<const W: usize> BoxEpoch<'_, W> {
    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_over(&self) -> bool {
        self.positions_left.load(Relaxed) == 0
            || self.shared.table.needs_rebuild()
            || self.job_set.is_over(self.meter)
    }

    fn work(&self, thread: &mut BoxThread<W>) {
        while !self.is_over() {
            if thread.task.is_none() {
                thread.task = self.next_task(&mut thread.openings);
            }
            let Some(task) = &mut thread.task else {
                return;
            };
            let job = &self.job_set.jobs[task.turn.job];
            if !job.is_open() {
                task.line.cut_short();
            }
            let before = task.line.searched;
            let burst = nodes_per_millisecond::<W>().min(self.meter.nodes_left());
            let result = task.line.advance(burst, &mut thread.tools, self.shared);
            self.count(task.line.searched - before);
            let Some(result) = result else {
                continue;
            };
            if let TurnResult::Proved { mover_wins, entry } = result {
                if let Some(mut journal) = self.shared.lock_journal() {
                    journal.roots[task.turn.job] = entry;
                }
                self.job_set.settle(job, mover_wins != task.is_flipped);
            }
            self.schedule()
                .finish(task.turn, task.line.searched, self.job_set.jobs);
            thread.task = None;
        }
    }

    fn next_task(&self, openings: &mut Openings) -> Option<CurrentTurn<W>> {
        let turn = self.schedule().next(self.job_set.jobs)?;
        let opening = openings
            .get(self.layout, self.job_set.jobs[turn.job].step)
            .expect("counting the links has settled what needs no search");
        let position = BoxPosition::new(self.board, self.board.counts(&opening));
        Some(CurrentTurn {
            turn,
            line: BoxLine::new(position, self.board.token(&opening), turn.positions),
            is_flipped: opening.is_flipped,
        })
    }

    fn count(&self, positions: u64) {
        let less = |left: u64| Some(left.saturating_sub(positions));
        // The closure never refuses.
        let _ = self.positions_left.fetch_update(Relaxed, Relaxed, less);
        self.meter.count_nodes(positions);
        self.meter
            .report_memory(self.shared.table.bytes() + self.shared.work_table.bytes());
        self.job_set.report(self.meter);
    }
}

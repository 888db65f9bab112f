//! The threads of the search. Each keeps its line while the library is tidied, or another search runs.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::board::Board;
use super::draft::Draft;
use super::efforts::Efforts;
use super::journal::{self, EntryId, FROM_ELSEWHERE, HEARD, Journal};
use super::keeper::{Keeper, Takings};
use super::library::Library;
use super::line::{Commons, Ending, Line, Tools};
use super::model::Model;
use super::openings::Openings;
use super::position::Position;
use super::schedule::{Schedule, Turn};
use super::shelving;
use super::translation::Translation;

use crate::machine::threads::work_together;

use crate::answer::Stopped;
use crate::question::meter::Meter;
use crate::saved::facts::BoxSet;
use crate::solve::dfpn::{Questions, Rival};
use crate::solve::trails::packed::Layout;

/// About so many positions are searched in a millisecond, on sets of one word and on any more.
const ONE_WORD_PACE: u64 = 192;
const WIDER_PACE: u64 = 128;

/// How often the memory of a journal is looked at.
const MILLISECONDS_BETWEEN_WEIGHINGS: u64 = 50;

const MILLISECONDS_BETWEEN_SWAPS: u64 = 64;

/// Threads are not worth starting until so many boxes have been learned.
const BOXES_ALONE: usize = 1024;

/// One of so many parts of the memory may hold the efforts, another the threads' own tables, and a
/// third is spare for building an index.
const SMALL_SHARE: usize = 20;

/// Past this, a shelf's thresholds might not be counted in 32 bits.
const MOST_MEMORY: u64 = 8 << 30;

/// Aligned, so that no cache line holds a part of two.
#[repr(align(128))]
struct Worker<const W: usize> {
    openings: Openings,
    tools: Tools<W>,
    task: Option<Task<W>>,
}

struct Task<const W: usize> {
    turn: Turn,
    line: Line<W>,
    /// The opening's forced moves are odd in number.
    is_flipped: bool,
}

pub(super) struct Workers<'a, const W: usize> {
    layout: &'a Layout,
    board: Arc<Board<W>>,
    library: Library<W>,
    efforts: Efforts,
    schedule: Mutex<Schedule>,
    workers: Vec<Worker<W>>,
    journal: Option<Mutex<Journal>>,
    /// With a set that describes the board, and has the fresh boxes until they are sent.
    keeper: Option<(Keeper<'a>, BoxSet)>,
}

/// One stretch of work, between two pauses.
struct Shift<'a, const W: usize> {
    layout: &'a Layout,
    board: &'a Arc<Board<W>>,
    commons: Commons<'a, W>,
    schedule: &'a Mutex<Schedule>,
    questions: &'a Questions<'a>,
    meter: &'a Meter,
    positions_left: &'a AtomicU64,
}

const fn pace<const W: usize>() -> u64 {
    if W == 1 { ONE_WORD_PACE } else { WIDER_PACE }
}

impl<const W: usize> Worker<W> {
    fn new(openings: Openings, board: &Board<W>) -> Self {
        Self {
            openings,
            tools: Tools {
                model: Model::new(board),
                draft: Draft::new(board),
                features: Vec::new(),
            },
            task: None,
        }
    }
}

impl<'a, const W: usize> Workers<'a, W> {
    pub fn new(
        layout: &'a Layout,
        openings: Openings,
        board: Board<W>,
        questions: &Questions,
        meter: &Meter,
    ) -> Self {
        let board = Arc::new(board);
        let memory = (meter.memory() as u64).min(MOST_MEMORY) as usize;
        let for_boxes = (memory - memory / SMALL_SHARE * 3).saturating_sub(Model::BYTES);
        Self {
            layout,
            library: Library::new(&board, for_boxes),
            efforts: Efforts::new(),
            schedule: Mutex::new(Schedule::new(questions.jobs, questions.goal)),
            workers: vec![Worker::new(openings, &board)],
            board,
            journal: None,
            keeper: None,
        }
    }

    /// Begins with the keeper's boxes, as far as the budget goes.
    pub fn kept_by(
        mut self,
        keeper: Option<Keeper<'a>>,
        questions: &Questions,
        meter: &Meter,
    ) -> Self {
        let Some(keeper) = keeper else {
            return self;
        };
        self.keeper = Some((
            keeper,
            shelving::describe(&self.board, self.layout, keeper.misere),
        ));
        if let Some((relay, _)) = keeper.relay {
            self.library.least_fresh_worth = relay.least_nodes as f32;
        }
        for set in keeper.earlier.iter().rev() {
            self.take_in(set, FROM_ELSEWHERE, questions, meter);
        }
        self
    }

    /// Adds the boxes of another search, as far as the budget goes.
    fn take_in(&mut self, set: &BoxSet, entry: EntryId, questions: &Questions, meter: &Meter) {
        let Some((_, own)) = &self.keeper else {
            return;
        };
        if own.misere != set.misere {
            return;
        }
        let board = Arc::clone(&self.board);
        let mut translation = Translation::new(set, own, &board);
        let mut pacer = meter.pacer();
        for old in shelving::boxes(set) {
            if pacer.is_spent_after(old.lows.len()) {
                return;
            }
            if let Some((token, bounds)) = translation.carry(&old) {
                let worth = f32::from(old.cost).exp2();
                self.library
                    .add(token, old.mover_wins, bounds, worth, entry);
                self.workers[0].tools.model.learn_box(&board, bounds);
            }
            if self.library.needs_tidying() {
                self.tidy(questions, meter);
            }
        }
    }

    fn has_relay(&self) -> bool {
        matches!(&self.keeper, Some((keeper, _)) if keeper.relay.is_some())
    }

    fn shelve_fresh_boxes(&mut self) {
        if let Some((_, fresh)) = &mut self.keeper {
            self.library
                .take_fresh(|found| shelving::put(fresh, &found));
        }
    }

    fn swap_boxes(&mut self, questions: &Questions, meter: &Meter) {
        self.shelve_fresh_boxes();
        let Some((keeper, fresh)) = &mut self.keeper else {
            return;
        };
        let heard = keeper.swap(fresh);
        fresh.words.clear();
        for set in heard {
            self.take_in(&set, HEARD, questions, meter);
        }
    }

    /// Searches until every job is proved, with a journal of at most so many bytes. `None` if the
    /// budget ends first.
    pub fn search_with_journal(
        mut self,
        questions: &Questions,
        most_bytes: usize,
        meter: &Meter,
    ) -> Option<Journal> {
        let journal = Journal::new(&self.board, self.layout, questions.jobs.len());
        self.journal = Some(Mutex::new(journal));
        while !questions.is_over(meter) {
            self.advance(MILLISECONDS_BETWEEN_WEIGHINGS, questions, meter);
            if self.journal.as_mut()?.get_mut().ok()?.bytes() > most_bytes {
                meter.give_up(Stopped::Memory);
                break;
            }
        }
        let journal = self.journal?.into_inner().ok()?;
        (questions.open_jobs() == 0).then_some(journal)
    }

    fn search(&mut self, milliseconds: u64, questions: &Questions, meter: &Meter) {
        let positions_left = AtomicU64::new(milliseconds * pace::<W>() * meter.threads() as u64);
        while positions_left.load(Relaxed) > 0 && !questions.is_over(meter) {
            if self.library.needs_tidying() {
                self.tidy(questions, meter);
            }
            let shift = &Shift {
                layout: self.layout,
                board: &self.board,
                commons: Commons {
                    library: &self.library,
                    efforts: &self.efforts,
                    has_company: self.workers.len() > 1,
                    journal: self.journal.as_ref(),
                },
                schedule: &self.schedule,
                questions,
                meter,
                positions_left: &positions_left,
            };
            work_together(&mut self.workers, |worker| shift.work(worker));
        }
    }

    /// Tidies the library, and grows what grows with it.
    fn tidy(&mut self, questions: &Questions, meter: &Meter) {
        self.shelve_fresh_boxes();
        for task in self
            .workers
            .iter()
            .filter_map(|worker| worker.task.as_ref())
        {
            task.line.pin_boxes(&self.library);
        }
        self.library
            .tidy(self.workers.len(), || questions.is_over(meter));
        let share = meter.memory() / SMALL_SHARE;
        self.efforts
            .grow((2 * self.library.learned()).min(share / size_of::<u64>() / 2));
        if self.library.learned() >= BOXES_ALONE {
            let affordable = 1 + share / (Model::BYTES + 4 * self.layout.size.pow(2));
            while self.workers.len() < meter.threads().min(affordable) {
                let mut worker = Worker::new(self.workers[0].openings.clone(), &self.board);
                worker.tools.model.clone_from(&self.workers[0].tools.model);
                self.workers.push(worker);
            }
        }
    }

    #[cfg(test)]
    pub fn board(&self) -> &Arc<Board<W>> {
        &self.board
    }

    #[cfg(test)]
    pub fn library(&self) -> &Library<W> {
        &self.library
    }
}

impl<const W: usize> Rival for Workers<'_, W> {
    fn retire(&mut self) {
        let Some((keeper, mut learned)) = self.keeper.take() else {
            return;
        };
        learned.words.clear();
        let mut heard = learned.clone();
        shelving::fill(
            &mut learned,
            &self.library,
            journal::is_own,
            keeper.most_words,
        );
        if keeper.relay.is_some() {
            shelving::fill(
                &mut heard,
                &self.library,
                |entry| entry == HEARD,
                keeper.most_words,
            );
        }
        keeper.takings.replace(Some(Takings { learned, heard }));
    }

    fn advance(&mut self, milliseconds: u64, questions: &Questions, meter: &Meter) {
        if !self.has_relay() {
            return self.search(milliseconds, questions, meter);
        }
        let swaps = milliseconds.div_ceil(MILLISECONDS_BETWEEN_SWAPS);
        for _ in 0..swaps {
            self.search(milliseconds / swaps, questions, meter);
            self.swap_boxes(questions, meter);
            if questions.is_over(meter) {
                return;
            }
        }
    }
}

impl<const W: usize> Shift<'_, W> {
    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_over(&self) -> bool {
        self.positions_left.load(Relaxed) == 0
            || self.commons.library.needs_tidying()
            || self.questions.is_over(self.meter)
    }

    fn work(&self, worker: &mut Worker<W>) {
        while !self.is_over() {
            if worker.task.is_none() {
                worker.task = self.next_task(&mut worker.openings);
            }
            let Some(task) = &mut worker.task else {
                return;
            };
            let job = &self.questions.jobs[task.turn.job];
            if !job.is_open() {
                task.line.cut_short();
            }
            let before = task.line.searched;
            let burst = pace::<W>().min(self.meter.nodes_left());
            let ending = task.line.advance(burst, &mut worker.tools, self.commons);
            self.count(task.line.searched - before);
            let Some(ending) = ending else {
                continue;
            };
            if let Ending::Proved { mover_wins, entry } = ending {
                if let Some(mut journal) = self.commons.lock_journal() {
                    journal.roots[task.turn.job] = entry;
                }
                self.questions.settle(job, mover_wins != task.is_flipped);
            }
            self.schedule()
                .finish(task.turn, task.line.searched, self.questions.jobs);
            worker.task = None;
        }
    }

    fn next_task(&self, openings: &mut Openings) -> Option<Task<W>> {
        let turn = self.schedule().next(self.questions.jobs)?;
        let opening = openings
            .get(self.layout, self.questions.jobs[turn.job].step)
            .expect("the census has settled what needs no search");
        let position = Position::new(self.board, self.board.counts(&opening));
        Some(Task {
            turn,
            line: Line::new(position, self.board.token(&opening), turn.positions),
            is_flipped: opening.is_flipped,
        })
    }

    fn count(&self, positions: u64) {
        let less = |left: u64| Some(left.saturating_sub(positions));
        // The closure never refuses.
        let _ = self.positions_left.fetch_update(Relaxed, Relaxed, less);
        self.meter.count_nodes(positions);
        self.meter
            .report_memory(self.commons.library.bytes() + self.commons.efforts.bytes());
        self.questions.report(self.meter);
    }
}

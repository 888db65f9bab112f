//! Runs a depth-first method over whole positions: on all threads, and within the memory.
//!
//! Every thread starts at the root. All take a position's first move, and defer a later one while
//! another thread is searching it (Weill's ABDADA, 1996). The threads work in *epochs*, between
//! which the table grows or forgets.

mod access;
mod context;
mod full_valuation;
mod rules_pool;
mod table;
mod tags;
mod thread;
mod transfer;
mod tuning;
mod walk;

use std::hash::Hash;
use std::sync::atomic::AtomicBool;

pub(crate) use access::Knowledge;
pub(crate) use context::SearchContext;
pub(crate) use full_valuation::FullValuation;
pub(crate) use rules_pool::RulesPool;
use table::TranspositionTable;
use thread::{Epoch, SearchThread};
pub(crate) use walk::{DepthFirstWalk, Visit, clear_stack};

use crate::answer::{Error, Stopped};
use crate::machine::threads::work_together;
use crate::question::Meter;
use crate::rules::{Rules, Seat, Terms};
use crate::solve::busy::BusyCounts;
use crate::solve::expansion::Stop;

/// How the positions of a search are named outside it.
pub(crate) trait Naming<P> {
    fn names(&self, position: &P) -> Vec<String>;
    fn parse(&self, names: &[String]) -> Result<P, Error>;
    fn heap_bytes(&self, position: &P) -> usize;
}

/// What a search does when its table has filled the memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum WhenFull {
    Forget,
    Stop,
}

pub(crate) struct DepthFirstSearch<P, W: DepthFirstWalk<P>> {
    table: TranspositionTable<P, W::Knowledge>,
    /// The first one runs on the calling thread.
    workers: Vec<SearchThread<P, W>>,
    paused: Option<PausedSearch<P, W>>,
    busy: BusyCounts,
    may_cycle: bool,
    when_full: WhenFull,
}

/// The longest search that has used up its nodes. It goes on if its question is asked again, since
/// the table knows nothing yet of the positions on its line.
struct PausedSearch<P, W: DepthFirstWalk<P>> {
    root: Visit<P, W::Knowledge>,
    thread: SearchThread<P, W>,
    nodes: u64,
    bytes: usize,
}

impl<P: Clone + Eq + Hash + Send, W: DepthFirstWalk<P>> DepthFirstSearch<P, W> {
    pub fn with_walk(walk: W, terms: &Terms, when_full: WhenFull) -> Self {
        Self {
            table: TranspositionTable::new(),
            workers: vec![SearchThread::new(walk)],
            paused: None,
            busy: BusyCounts::default(),
            may_cycle: !terms.always_ends,
            when_full,
        }
    }

    /// The method of the calling thread.
    pub fn walk(&mut self) -> &mut W {
        &mut self.workers[0].walk
    }

    pub fn is_empty(&self) -> bool {
        self.table.len == 0
    }

    pub fn has_forgotten(&self) -> bool {
        self.table.has_forgotten
    }

    /// What it holds between questions.
    pub fn bytes(&self) -> usize {
        self.table.bytes() + self.paused_bytes()
    }

    fn paused_bytes(&self) -> usize {
        self.paused.as_ref().map_or(0, |paused| paused.bytes)
    }

    /// Drops the line of a search that will not be taken up again.
    pub fn end_pause(&mut self) {
        self.paused = None;
    }

    /// What the table says of a canonical image.
    pub fn look_up(&mut self, position: &P, seat: Seat) -> Option<W::Knowledge> {
        self.table.get(position, seat)
    }

    /// Searches a canonical image until what is known of it answers the question.
    pub fn search<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        position: P,
        seat: Seat,
        question: <W::Knowledge as Knowledge>::Question,
        meter: &Meter,
    ) -> Result<W::Knowledge, Stop> {
        let known = self.look_up(&position, seat);
        if let Some(knowledge) = known.filter(|known| known.answers(question)) {
            return Ok(knowledge);
        }
        let root = Visit {
            hash: self.table.exclusive().hash(&position, seat),
            known,
            position,
            seat,
            question,
        };
        let earlier_nodes = self.begin_or_resume(&root);
        let nodes_before = self.workers[0].nodes;
        let answer = self.run(pool, &root, meter);
        if matches!(answer, Err(Stop::Budget)) && meter.nodes_left() == 0 {
            let nodes = earlier_nodes + self.workers[0].nodes - nodes_before;
            self.pause(root, nodes, &pool.rules);
        }
        for worker in &mut self.workers {
            worker.clear(&self.busy);
        }
        answer
    }

    /// Gives the first thread its question. Returns the nodes that it has spent on that so far.
    fn begin_or_resume(&mut self, root: &Visit<P, W::Knowledge>) -> u64 {
        let is_same = |paused: &mut PausedSearch<P, W>| {
            let old = &paused.root;
            (&old.position, old.seat, old.question) == (&root.position, root.seat, root.question)
        };
        let Some(paused) = self.paused.take_if(is_same) else {
            self.workers[0].root = Some(root.clone());
            return 0;
        };
        self.workers[0] = paused.thread;
        paused.nodes
    }

    fn pause(
        &mut self,
        root: Visit<P, W::Knowledge>,
        nodes: u64,
        rules: &impl Rules<Position = P>,
    ) {
        let first = &mut self.workers[0];
        let longest = self.paused.as_ref().map_or(0, |paused| paused.nodes);
        if first.is_broken || nodes <= longest {
            return;
        }
        if let Some(fork) = first.walk.fork() {
            let mut thread = std::mem::replace(first, SearchThread::new(fork));
            thread.unmark(&self.busy);
            self.paused = Some(PausedSearch {
                bytes: thread.walk.bytes(rules),
                root,
                thread,
                nodes,
            });
        }
    }

    fn run<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        root: &Visit<P, W::Knowledge>,
        meter: &Meter,
    ) -> Result<W::Knowledge, Stop> {
        if !self.table.finish_resize(meter) {
            return Err(Stop::Budget);
        }
        let mut may_add_threads = meter.threads() > 1;
        let end_of_solo = self.workers[0].nodes + tuning::NODES_ALONE;
        let mut threads = 1;
        loop {
            if may_add_threads && self.workers[0].nodes >= end_of_solo {
                may_add_threads = false;
                threads = self.add_threads(pool, root, meter);
            }
            let free_bytes = match self.make_room(pool, threads, meter) {
                Some(bytes) => bytes,
                None if threads > 1 => {
                    threads = 1;
                    self.drop_helpers(pool);
                    continue;
                }
                None if self.paused.take().is_some() => continue,
                None => {
                    meter.give_up(Stopped::Memory);
                    return Err(Stop::Budget);
                }
            };
            if self.table.is_resizing() {
                return Err(Stop::Budget);
            }
            let most_nodes = if may_add_threads {
                end_of_solo - self.workers[0].nodes
            } else {
                u64::MAX
            };
            self.run_epoch(pool, threads, free_bytes, most_nodes, meter);
            if let Some(answer) = self.end_epoch(threads)? {
                return Ok(answer);
            }
            pool.watch_for_state()?;
        }
    }

    /// Gives each further thread the question, and returns how many threads there are now.
    fn add_threads(
        &mut self,
        pool: &mut RulesPool<impl Rules>,
        root: &Visit<P, W::Knowledge>,
        meter: &Meter,
    ) -> usize {
        if self.workers[0].walk.depth() > tuning::DEEPEST_SHARED {
            return 1;
        }
        while self.workers.len() < meter.threads() {
            let Some(fork) = self.workers[0].walk.fork() else {
                return 1;
            };
            self.workers.push(SearchThread::new(fork));
            self.busy = BusyCounts::new();
        }
        let threads = pool.copy_for_threads(meter);
        for worker in &mut self.workers[1..threads] {
            worker.root = Some(root.clone());
        }
        threads
    }

    fn drop_helpers(&mut self, pool: &mut RulesPool<impl Rules>) {
        pool.drop_helpers(0);
        for mut worker in self.workers.drain(1..) {
            worker.clear(&self.busy);
        }
    }

    /// Returns the bytes that the next epoch may take, unless there is no room for one.
    fn make_room<R: Rules<Position = P>>(
        &mut self,
        pool: &RulesPool<R>,
        threads: usize,
        meter: &Meter,
    ) -> Option<usize> {
        let line_bytes = |worker: &SearchThread<P, W>| worker.walk.bytes(&pool.rules);
        let lines: usize = self.workers.iter().map(line_bytes).sum();
        let beside = pool.bytes() + lines + self.paused_bytes();
        let memory = meter.memory();
        let free = |table_bytes| memory.saturating_sub(beside + table_bytes);
        let least_free = memory / tuning::LAST_SHARE;

        if self.table.is_crowded() {
            let most_bytes = memory.saturating_sub(beside + memory / tuning::SPARE_SHARE);
            self.table.grow(most_bytes, threads, meter);
        }
        // Forgetting frees no slots' memory, but only what the positions own.
        let may_free_enough = self.table.owned / 2 > least_free;
        let is_tight = free(self.table.bytes()) <= least_free;
        let must_forget = self.table.is_crowded() || (is_tight && may_free_enough);
        if must_forget && self.when_full == WhenFull::Forget && !self.table.is_resizing() {
            let heap_bytes = |position: &P| pool.rules.heap_bytes(position);
            self.table.forget_half(heap_bytes, meter);
        }
        meter.report_memory(beside + self.table.bytes());
        let free = free(self.table.bytes());
        let is_full = free <= least_free || (self.table.is_crowded() && !meter.is_spent());
        // Only half, since a stack may double, and one step may list very many moves.
        (!is_full).then_some(free / 2)
    }

    fn run_epoch<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        threads: usize,
        free_bytes: usize,
        most_nodes: u64,
        meter: &Meter,
    ) {
        let epoch = Epoch {
            meter,
            busy: &self.busy,
            known: pool.known,
            may_cycle: self.may_cycle,
            most_added: self.table.room().div_ceil(threads),
            most_bytes: free_bytes / threads,
            most_nodes,
            is_over: (threads > 1).then(AtomicBool::default),
        };
        if threads == 1 {
            return self.workers[0].work(&mut pool.rules, self.table.exclusive(), &epoch);
        }
        let all_rules = std::iter::once(&mut pool.rules).chain(&mut pool.helpers);
        let table = &self.table;
        work_together(self.workers.iter_mut().zip(all_rules), |(worker, rules)| {
            worker.work(rules, table.shared(), &epoch);
        });
    }

    /// Counts what the threads have added, and returns an answer if one of them has it.
    fn end_epoch(&mut self, threads: usize) -> Result<Option<W::Knowledge>, Stop> {
        let mut end = Ok(None);
        for worker in &mut self.workers[..threads] {
            let done = std::mem::take(&mut worker.done);
            self.table.len += done.added;
            self.table.owned += done.owned;
            let own_end = std::mem::replace(&mut worker.end, Ok(None));
            if precedence(&own_end) > precedence(&end) {
                end = own_end;
            }
        }
        end
    }
}

/// An epoch ends as the thread of the highest precedence did.
fn precedence<N>(end: &Result<Option<N>, Stop>) -> u8 {
    match end {
        Ok(None) => 0,
        Err(Stop::Budget) => 1,
        Ok(Some(_)) => 2,
        Err(Stop::Found(_)) => 3,
        Err(Stop::Failed(_)) => 4,
    }
}

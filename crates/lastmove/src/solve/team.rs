//! Runs a recursive search on all threads, over one table that grows as it fills.
//!
//! Every thread starts from the root, and puts off a move that another is searching (Weill's ABDADA,
//! 1996). A thread that is halted starts from the root again, and the table leads it back.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use hashbrown::HashMap;

use super::busy::BusyCounts;
use super::expansion::Stop;
use crate::answer::Convention;
use crate::collections::exact_table::{Entry, ExactTable, Key, Words, side_in};
use crate::machine::threads::{lock, work_together};
use crate::question::{Meter, Pacer};
use crate::saved::{Facts, Selection, TableFacts};

const FIRST_TABLE_BYTES: usize = 1 << 16;
const TABLE_GROWTH: usize = 4;

/// A thread looks at what the others have done each time that it has entered so many positions.
const NODES_BETWEEN_LOOKS: u64 = 64;

/// A search that may take fewer positions than this is not worth starting threads for.
const LEAST_NODES_FOR_THREADS: u64 = 1024;

/// How many threads a search on this meter should have.
pub(crate) fn threads_for(meter: &Meter) -> usize {
    if meter.nodes_left() < LEAST_NODES_FOR_THREADS {
        return 1;
    }
    meter.threads()
}

/// The table of a search, which is kept from one question to the next.
#[derive(Debug)]
pub(crate) struct Team<K, V> {
    table: ExactTable<K, V>,
    /// How many entries have been stored in it.
    stored: usize,
}

struct Shared<'a, K, V> {
    table: &'a ExactTable<K, V>,
    busy: BusyCounts,
    stored: AtomicUsize,
    /// At this many entries, the threads stop so that the table can grow.
    most_stored: usize,
    is_over: AtomicBool,
}

impl<K: Words, V: Words> Team<K, V> {
    pub fn new() -> Self {
        Self {
            table: ExactTable::with_bytes(0),
            stored: 0,
        }
    }

    /// Calls `search` on a thread for each worker, until one has the answer. It must pass on each
    /// stop that its [`Member`] gives it.
    pub fn run<W: Send, T: Send>(
        &mut self,
        workers: &mut [W],
        meter: &Meter,
        search: impl Fn(&mut W, &mut Member<K, V>) -> Result<T, Stop> + Sync,
    ) -> Result<T, Stop> {
        loop {
            let can_grow = self.fit_table(meter);
            let shared = Shared {
                table: &self.table,
                busy: match workers.len() {
                    1 => BusyCounts::default(),
                    _ => BusyCounts::new(),
                },
                stored: self.stored.into(),
                most_stored: if can_grow {
                    self.table.capacity()
                } else {
                    usize::MAX
                },
                is_over: false.into(),
            };
            let ending = Mutex::new(None);
            let has_company = workers.len() > 1;
            work_together(workers.iter_mut(), |worker| {
                let mut member = Member::new(&shared, has_company, meter);
                let ended = member.attempt(|member| search(worker, member));
                shared.is_over.store(true, Relaxed);
                let mut ending = lock(&ending);
                if ended.is_some() && !matches!(*ending, Some(Ok(_))) {
                    *ending = ended;
                }
            });
            self.stored = shared.stored.into_inner();
            if let Some(ending) = lock(&ending).take() {
                return ending;
            }
        }
    }

    /// Resizes the table for what it holds and for the memory. Returns whether it could grow further.
    fn fit_table(&mut self, meter: &Meter) -> bool {
        // While it grows, the old table and the new one are both held, which is 15/16 of the memory.
        let most = meter.memory() / 4 * 3;
        let bytes = self.table.bytes();
        let mut wanted = bytes.max(FIRST_TABLE_BYTES.min(most));
        if bytes > meter.memory() {
            wanted = most;
        } else if self.stored >= self.table.capacity() {
            wanted = wanted.max(Self::grown(bytes, most));
        }
        if wanted != bytes {
            self.table.resize(wanted, meter.threads());
        }
        meter.report_memory(self.table.bytes());
        Self::grown(self.table.bytes(), most) > self.table.bytes()
    }

    /// The next size. The sizes are such that the last one is `most`.
    fn grown(bytes: usize, most: usize) -> usize {
        let mut next = most;
        while next / TABLE_GROWTH >= 2 * bytes {
            next /= TABLE_GROWTH;
        }
        if next >= 2 * bytes { next } else { bytes }
    }
}

/// A team's table, whatever its entries are.
pub(crate) trait KeptTable {
    fn bytes(&self) -> usize;

    /// The entries that cost most to find, as facts about play under this convention.
    fn export(&mut self, selection: Selection, convention: Convention) -> Facts;

    /// Takes in those of the facts that are about this table.
    fn import(&mut self, facts: &[Facts], convention: Convention, meter: &Meter);
}

impl<K: Words, V: Words> KeptTable for Team<K, V> {
    fn bytes(&self) -> usize {
        self.table.bytes()
    }

    fn export(&mut self, selection: Selection, convention: Convention) -> Facts {
        let entries = TableFacts {
            key_words: K::LEN as u8,
            value_words: V::LEN as u8,
            words: self.table.list(selection.most_positions()),
        };
        let misere = convention.is_misere();
        Facts::Table { misere, entries }
    }

    fn import(&mut self, facts: &[Facts], convention: Convention, meter: &Meter) {
        for facts in facts {
            if let Facts::Table { misere, entries } = facts
                && *misere == convention.is_misere()
                && [entries.key_words, entries.value_words] == [K::LEN as u8, V::LEN as u8]
            {
                self.stored += entries.words.len() / ExactTable::<K, V>::LISTED_WORDS;
                while self.fit_table(meter) && self.stored >= self.table.capacity() {}
                self.table.add_words(&entries.words);
            }
        }
    }
}

/// Adds new entries to saved ones, and keeps the costliest. Returns whether any key is new.
pub(crate) fn merge_facts(kept: &mut TableFacts, new: &TableFacts) -> bool {
    let key_words = usize::from(kept.key_words);
    let entry_words = 1 + key_words + usize::from(kept.value_words);
    if (kept.key_words, kept.value_words) != (new.key_words, new.value_words) {
        return false;
    }
    let mut by_key = HashMap::new();
    let mut before = 0;
    for words in [&kept.words, &new.words] {
        before = by_key.len();
        for entry in words.chunks_exact(entry_words) {
            by_key.insert((side_in(entry[0]), &entry[1..=key_words]), entry);
        }
    }
    let has_gained = by_key.len() > before;
    let mut entries = Vec::from_iter(by_key.into_values());
    // The cost stands highest in a header.
    entries.sort_unstable_by(|a, b| b.cmp(a));
    entries.truncate(Selection::All.most_positions());
    kept.words = entries.concat();
    has_gained
}

/// One thread of a search.
pub(crate) struct Member<'a, K, V> {
    pub table: &'a ExactTable<K, V>,
    pub pacer: Pacer<'a>,
    shared: &'a Shared<'a, K, V>,
    has_company: bool,
    /// The positions from the root to here, each with the note that it had when it was entered.
    line: Vec<(Key<K>, u16)>,
    nodes: u64,
    /// Entries that `shared` has not been told of.
    stored: usize,
    /// The last stop was for the team's sake, and not for the budget's.
    is_halted: bool,
}

/// A position that is being searched.
#[must_use]
pub(crate) struct Entered {
    began: u64,
}

impl<'a, K: Words, V: Words> Member<'a, K, V> {
    fn new(shared: &'a Shared<'a, K, V>, has_company: bool, meter: &'a Meter) -> Self {
        Self {
            table: shared.table,
            pacer: meter.pacer(),
            shared,
            has_company,
            line: Vec::new(),
            nodes: 0,
            stored: 0,
            is_halted: false,
        }
    }

    /// `None` if the table must grow, or another thread has ended the search.
    fn attempt<T>(
        &mut self,
        mut search: impl FnMut(&mut Self) -> Result<T, Stop>,
    ) -> Option<Result<T, Stop>> {
        loop {
            let ended = search(self);
            for (key, _) in self.line.drain(..) {
                self.shared.busy.unmark(key.hash);
            }
            let must_end = self.must_end();
            if !std::mem::take(&mut self.is_halted) {
                return Some(ended);
            }
            if must_end {
                return None;
            }
        }
    }

    fn must_end(&mut self) -> bool {
        let stored = std::mem::take(&mut self.stored);
        let stored = stored + self.shared.stored.fetch_add(stored, Relaxed);
        stored >= self.shared.most_stored || self.shared.is_over.load(Relaxed)
    }

    #[inline(always)]
    pub fn has_company(&self) -> bool {
        self.has_company
    }

    /// Whether another thread seems to be searching this position.
    #[inline(always)]
    pub fn is_busy(&self, key: &Key<K>) -> bool {
        self.shared.busy.is_busy(key.hash)
    }

    /// Counts a position that is looked at, which takes about so many units of work.
    #[inline(always)]
    pub fn count(&mut self, work: usize) -> Result<(), Stop> {
        if self.pacer.is_spent_after(work) {
            return Err(Stop::Budget);
        }
        self.pacer.count_node();
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) && self.is_work_in_vain() {
            self.is_halted = true;
            return Err(Stop::Budget);
        }
        Ok(())
    }

    #[cold]
    fn is_work_in_vain(&mut self) -> bool {
        let table = self.table;
        let is_decided = |(key, note): &(Key<K>, u16)| {
            let entry = table.get(key);
            entry.is_some_and(|entry| entry.note != *note && entry.note != 0)
        };
        self.must_end() || self.line.iter().any(is_decided)
    }

    /// Counts a position, and marks it as being searched until `leave`. `note` is what the table has
    /// for it. A note of 0 says nothing, and any other change shows that another thread has decided it.
    #[inline(always)]
    pub fn enter(&mut self, key: &Key<K>, note: u16, work: usize) -> Result<Entered, Stop> {
        let began = self.nodes;
        self.count(work)?;
        if self.has_company {
            self.shared.busy.mark(key.hash);
            self.line.push((*key, note));
        }
        Ok(Entered { began })
    }

    #[inline(always)]
    pub fn leave(&mut self, entered: Entered, key: &Key<K>, note: u16, value: V) {
        if let Some((key, _)) = self.line.pop() {
            self.shared.busy.unmark(key.hash);
        }
        self.store(key, note, value, self.nodes - entered.began);
    }

    /// A note of 0 never replaces another.
    #[inline(always)]
    pub fn store(&mut self, key: &Key<K>, note: u16, value: V, nodes: u64) {
        let cost = 1 + nodes.max(1).ilog2();
        let entry = Entry { note, cost, value };
        self.table.put(key, entry, |old| note != 0 || old == 0);
        self.stored += 1;
    }
}
